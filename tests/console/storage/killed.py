"""Kills a box again and again on one data folder, and prints what each life claimed and left.

Each life is a fork, so that it is killed while it works and not while it imports.
"""

import json
import os
import random
import signal
import sqlite3
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from shutil import copytree, rmtree
from unittest.mock import patch

from buzzbox.session.match import Stage
from buzzbox.storage.history import standing, steps_of

# Importing luma starts idle threads, and qemu-user cannot fork a process that has any.
with patch("threading.Thread.start"):
    from tests.boxes import one_key_box, session_of
    from tests.console.storage.playing_fast import play_to
    from tests.remembering import games_in, memory_in

CAP_BYTES = 500_000  # small, so that some kills land while old replays are being dropped


def live(folder, life, pipe):
    capabilities = one_key_box().capabilities
    memory = memory_in(folder, ExitStack(), capabilities, CAP_BYTES)
    writer = memory.journal
    writer.start()
    for seed in range(1000 * life, 1000 * life + 1000):
        play_to(Stage.APPLAUSE, session_of(capabilities, seed=seed, memory=memory))
        while writer.behind:  # in place of four seconds of applause
            time.sleep(0.0002)
        os.write(pipe, f"{seed}\n".encode())


def kill_once(folder, life, after_s):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            live(folder, life, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as claims:
        first = claims.readline() if life % 4 else ""  # every fourth may die while it starts
        time.sleep(after_s)
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return [int(seed) for seed in (first + claims.read()).split()]


def examine(folder):
    """A copy, so that the next life meets the log just as this one left it."""
    copy = copytree(folder, folder.with_name("copy"))
    games = games_in(copy)
    with closing(sqlite3.connect(copy / "buzzbox.db")) as db:
        verdict = db.execute("PRAGMA integrity_check").fetchone()[0]
        recent = [game for game in games[-3:] if game.ending == "finished"]
        whole = all(standing(steps_of(db, g.id))[-1].facts[-1].name == "end" for g in recent)
    rmtree(copy)
    return verdict, whole, {game.seed for game in games if game.ending == "finished"}


if __name__ == "__main__":
    folder, dice, claimed = Path(sys.argv[1]), random.Random(1), set()
    folder.mkdir()
    for life in range(int(sys.argv[2])):
        claimed.update(kill_once(folder, life, dice.random() * 0.02))
        verdict, whole, finished = examine(folder)
        print(json.dumps([verdict, whole, sorted(claimed - finished), len(claimed)]), flush=True)
