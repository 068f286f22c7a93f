"""Ten times the work, beside the smaller run, and the memory that the largest captures take."""

import io
import random
import time
from contextlib import ExitStack, contextmanager, redirect_stdout
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from buzzbox.cli.main import buzzbox
from buzzbox.core.edges import EXACT
from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock, virtual_config
from buzzbox.hardware.virtual.demo import Demo
from buzzbox.render import bitmaps, widgets
from buzzbox.render.frame import frame
from buzzbox.textfiles import MB
from tests.benchmarks.figures import RUNS, SMALL_PI_MB, medians, ratio
from tests.benchmarks.footprint import MAIN, peak_mb
from tests.boxes import session_of

SMALL_CAPTURE_EDGES = 40_000
LARGE_CAPTURE_BYTES = 49 * MB
HEADER = "at_us,seat,key,level\n"


def bouncing_rows():
    """Yields the rows of six seats that press in turn for ever, with a bounce in each press."""
    for press in count():
        for after_us, level in ((0, 1), (300, 0), (900, 1), (60_000, 0)):
            yield f"{press * 20_000 + after_us},{press % 6 + 1},A,{level}\n"


def shuffled(rows):
    random.Random(1).shuffle(rows)
    return rows


def by_stamp(rows):
    return sorted(rows, key=lambda row: int(row.split(",")[0]))


@contextmanager
def capture(rows, title=""):
    with TemporaryDirectory() as folder:
        path = Path(folder, "race.csv")
        path.write_text(title + HEADER + "".join(rows), "cp1252")
        yield str(path)


def judging_ms(path):
    started = time.process_time()
    with redirect_stdout(io.StringIO()):
        buzzbox.main(["judge", path, "--json"], standalone_mode=False)
    return (time.process_time() - started) * 1000


def large_and_small_ms(arranged):
    many, few = (list(islice(bouncing_rows(), times * SMALL_CAPTURE_EDGES)) for times in (10, 1))
    with capture(arranged(many)) as large, capture(arranged(few)) as small:
        return medians(lambda: (judging_ms(large), judging_ms(small)))


def filling_a_large_capture(rows):
    kept, size = [], 0
    while size < LARGE_CAPTURE_BYTES:
        kept.append(row := next(rows))
        size += len(row)
    return kept


def judging_mb(path):
    return peak_mb(MAIN, "judge", path, "--json")


def us_per_round(rounds):
    for cached in (frame, widgets.draw, bitmaps.text_line):
        cached.cache_clear()  # or the short game would find its frames ready drawn
    config, clock, facts = virtual_config(6, seat_panels=True), VirtualClock(), []
    with ExitStack() as parts:
        session = session_of(config.capabilities, "slowest", on_fact=facts.append, rounds=rounds)
        demo = Demo(VirtualBox(config, session, EXACT, clock, parts), 1)
        started = time.process_time()
        demo.run_in_virtual_time(clock)
        return (time.process_time() - started) / sum(fact.name == "round" for fact in facts) * 1e6


def headline():
    yield ratio("judge on ten times the edges, shuffled", *large_and_small_ms(shuffled), "ms", 12)
    with capture(shuffled(filling_a_large_capture(bouncing_rows()))) as path:
        (peak,) = medians(lambda: [judging_mb(path)], at_once=RUNS)
    yield ratio("judge on a 49 MB capture, shuffled", peak, SMALL_PI_MB, "MB", 1, required=True)


def densest_capture():
    """The most rows that fit, all of one key, under a title whose encoding must be detected."""
    rows = cycle(f"{at_us},1,A,{at_us % 2}\n" for at_us in shuffled([*range(10)]))
    with capture(filling_a_large_capture(rows), title="Rückspiel\n") as path:
        peak = judging_mb(path)
    return ratio("judge on 49 MB of the shortest rows", peak, SMALL_PI_MB, "MB", 1, required=True)


def figures():
    yield from headline()
    yield densest_capture()
    yield ratio("judge on ten times the edges, in order", *large_and_small_ms(by_stamp), "ms", 12)
    rounds_us = medians(lambda: (us_per_round(90), us_per_round(9)))
    yield ratio("cost per round, ten times the game's length", *rounds_us, "us", 1.1)
