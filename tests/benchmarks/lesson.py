"""A lesson on four tablets with the teacher's page open: a huge class beside a usual one."""

import time
from contextlib import ExitStack
from unittest.mock import patch

from buzzbox.classroom.lesson import SchoolClass
from buzzbox_engines.counting import Pupil
from tests.benchmarks.figures import medians, ratio
from tests.rooms import Room

PRESSES = 40  # at each tablet: enough for its first pupil to finish, and its second


def ms_per_press(size):
    pupils = tuple(Pupil(number, f"Pupil {number}") for number in range(1, size + 1))
    with ExitStack() as parts, patch("tests.boxes.assert_fits"):
        room = Room(parts, classes=(SchoolClass(7, "Oak", pupils),))
        tablets = room.crowd(4)
        room.host("lesson", game="drill", preset="reception", class_id=7)
        room.wait_until(lambda: room.session.running)
        started = time.process_time()
        for _ in range(PRESSES):
            for tablet in tablets:
                tablet.push()
            room.wait(2500)
        assert len(room.told("call")) > len(tablets)
        return (time.process_time() - started) * 1000 / PRESSES / len(tablets)


def figures():
    ms_per_press(30)  # fills the caches
    times_ms = medians(lambda: (ms_per_press(2000), ms_per_press(30)))
    yield ratio("a table's turn in a class of 2,000, beside 30", *times_ms, "ms", 2)
