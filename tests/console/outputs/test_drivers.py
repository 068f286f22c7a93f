from contextlib import closing
from threading import Event

import pytest

from buzzbox.outputs.frame import OverflowingError, frame
from buzzbox.outputs.piezo import Piezo
from buzzbox.outputs.writer import Writer
from buzzbox.table.scene import Screen
from buzzbox.virtual.pins import MockPins
from buzzbox_engines.events import MS
from buzzbox_engines.views import Sound, View
from buzzbox_engines.widgets import Big, Text
from buzzbox_engines.words import plain


def test_the_piezo_plays_each_note_once():
    pins, tune, heard = MockPins(), Sound(((1760, 50), (0, 10), (233, 20))), []
    with closing(Piezo(18, pins)) as piezo:
        for now_ms in (0, 49, 50, 60, 80, 500):
            piezo.play(tune, now_ms * MS)
            heard.append(pins.pin(18).frequency)
        assert (heard, piezo.due_us) == ([1760, 1760, None, 233, None, None], None)
        piezo.play(tune.again(1), 600 * MS)
        assert pins.pin(18).frequency == 1760


def test_a_busy_wire_takes_more_work_at_once_keeps_the_newest_and_serves_the_table_first():
    writer, done = Writer(), []
    begun, may_finish, finished = Event(), Event(), Event()
    writer.start(done.append)
    writer.submit("slow", lambda: (begun.set(), may_finish.wait(20)))
    assert begun.wait(20)
    writer.submit("seat", lambda: done.append("old seat"), rank=2)
    writer.submit("seat", lambda: (done.append("new seat"), finished.set()), rank=2)
    writer.submit("table", lambda: done.append("table"), rank=1)
    may_finish.set()
    assert finished.wait(20)
    writer.stop()
    assert done == ["table", "new seat"]


@pytest.mark.parametrize("widget", [Big(plain("w" * 27)), Text(plain("many words " * 20))])
def test_the_overflow_check_can_fail(widget):
    with pytest.raises(OverflowingError):
        frame(Screen(View((widget,))), strict=True)
