"""Ten times the work, beside the smaller run. Each time is the best of three."""

import io
import random
import time
from contextlib import ExitStack, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from buzzbox.cli.main import buzzbox
from buzzbox.core.edges import EXACT
from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock, virtual_config
from buzzbox.hardware.virtual.demo import Demo
from buzzbox.render import bitmaps, widgets
from buzzbox.render.frame import frame
from tests.benchmarks.figures import ratio
from tests.boxes import session_of

SMALL_CAPTURE_PRESSES = 10_000


def judging_ms(presses, shuffled=False):
    dice, rows = random.Random(1), []
    for press in range(presses):
        for after_us, level in ((0, 1), (300, 0), (900, 1), (60_000, 0)):
            rows.append(f"{press * 20_000 + after_us},{press % 6 + 1},A,{level}")
    dice.shuffle(rows) if shuffled else rows.sort(key=lambda row: int(row.split(",")[0]))
    with TemporaryDirectory() as folder:
        path = Path(folder, "race.csv")
        path.write_text("\n".join(["at_us,seat,key,level", *rows]))
        started = time.process_time()
        with redirect_stdout(io.StringIO()):
            buzzbox.main(["judge", str(path), "--json"], standalone_mode=False)
        return (time.process_time() - started) * 1000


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


def best(measure, small):
    runs = [(measure(10 * small), measure(small)) for _ in range(3)]
    return map(min, zip(*runs, strict=True))


def figures():
    yield ratio("judging ten times the capture", *best(judging_ms, SMALL_CAPTURE_PRESSES), "ms", 12)
    shuffled = best(partial(judging_ms, shuffled=True), SMALL_CAPTURE_PRESSES)
    yield ratio("  with its rows shuffled", *shuffled, "ms", 12)._replace(target="", met=True)
    yield ratio("cost per round, ten times the game's length", *best(us_per_round, 9), "us", 1.1)
