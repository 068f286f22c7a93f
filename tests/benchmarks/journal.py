"""Start-up and `history` with 100,000 stored games beside 100, and verdicts on a stalled disk."""

import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from buzzbox.storage.database import FILE
from tests.benchmarks import lamp
from tests.benchmarks.figures import percentile, ratio
from tests.benchmarks.footprint import BOX, MAIN, ms_to_first_output, write_box
from tests.boxes import one_key_box, session_of
from tests.console.storage.playing_fast import play_a_game
from tests.remembering import memory_in

REPLAYS = 20_000  # nearly what the usual cap has room for
STALL_S = 2


def fill(folder, games):
    """One game, copied. Each copy has a high score, which is the worst case."""
    with ExitStack() as parts:
        play_a_game(
            session_of(one_key_box().capabilities, seed=1, memory=memory_in(folder, parts)), 5
        )
    ids = "WITH RECURSIVE ids(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM ids WHERE n < ?)"
    copies = (
        "games SELECT n, game, rules, seed, options, people, bots, level, started, stand_ins "
        "FROM ids, games",
        "results SELECT n, ending, winners, length_us FROM ids, results",
        "scores SELECT n, 1, 'slowest', date('now', -(n / 50) || ' days'), n, 'ABC' FROM ids",
        f"steps SELECT NULL, n, number, event, facts FROM ids, steps WHERE n > {games - REPLAYS}",
    )
    with closing(sqlite3.connect(folder / FILE)) as db, db:
        for copy in copies:
            db.execute(f"{ids} INSERT INTO {copy}", (games,))


def scaling():
    with TemporaryDirectory() as large, TemporaryDirectory() as small:
        for folder, games in (large, 100_000), (small, 100):
            write_box(folder)
            fill(Path(folder, "data"), games)
        for name, command in ("start-up", (BOX,)), ("history", (MAIN, "history")):
            pairs = [
                [ms_to_first_output(folder, *command) for folder in (large, small)]
                for _ in range(9)
            ]
            medians = map(median, zip(*pairs, strict=True))
            yield ratio(f"{name} with 100,000 games, and with 100", *medians, "ms", 2, True)


def lamp_delays_us(*, stalls):
    """Another program holds the database's write lock for two seconds in every two and a half."""
    with TemporaryDirectory() as folder, ExitStack() as parts:
        memory, playing = memory_in(Path(folder), parts), [True]
        memory.journal.flush()
        memory.journal.start()

        def stall():
            with closing(sqlite3.connect(Path(folder, FILE))) as db:
                while stalls and playing:
                    db.execute("BEGIN IMMEDIATE")
                    time.sleep(STALL_S)
                    db.rollback()
                    time.sleep(0.5)

        (thread := Thread(target=stall)).start()
        ours_us, _ = lamp.delays_us(500, memory)
        playing.clear()
        thread.join()
    return ours_us


def figures():
    yield from scaling()
    stalled, sound = lamp_delays_us(stalls=True), lamp_delays_us(stalls=False)
    p99s = (percentile(spans_us, 0.99) for spans_us in (stalled, sound))
    yield ratio("press to lamp, p99: disk stalled for 2 s, and sound", *p99s, "us", 2)
    slowest = (max(stalled) / 1000, STALL_S * 1000)
    yield ratio("the slowest of those presses, and the stall", *slowest, "ms", 0.05, True)
