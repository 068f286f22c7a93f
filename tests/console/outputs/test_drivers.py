from contextlib import closing
from threading import Event

import pytest

from buzzbox.core.capabilities import PIEZO
from buzzbox.core.display import Display, Levels, Report, Screen, Signal
from buzzbox.hardware.outputs.outputs import Outputs, Writer
from buzzbox.hardware.outputs.piezo import GpiozeroOscillator, Piezo
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fakes import MockPins
from buzzbox.render.frame import OverflowingError, frame
from buzzbox_engines.events import MS, TABLE
from buzzbox_engines.views import Sound, View
from buzzbox_engines.widgets import Big, Text
from buzzbox_engines.words import plain


def test_the_piezo_plays_each_note_once():
    pins, tune, heard = MockPins(), Sound(((1760, 50), (0, 10), (233, 20))), []
    with closing(Piezo(GpiozeroOscillator(18, pins))) as piezo:
        for now_ms in (0, 49, 50, 60, 80, 500):
            piezo.play(tune, now_ms * MS)
            heard.append(pins.pin(18).frequency)
        assert (heard, piezo.due_us) == ([1760, 1760, None, 233, None, None], None)
        piezo.play(tune.again(1), 600 * MS)
        assert pins.pin(18).frequency == 1760


class SlowOscillator(GpiozeroOscillator):
    """Its tones reach the pin only from 20 ms on."""

    def __init__(self, pins, clock):
        super().__init__(18, pins)
        self._clock = clock

    def has_begun(self):
        return self._clock() >= 20 * MS


def display_of(sound, *signals, volume=3):
    return Display(
        {TABLE: Screen(View(sound=sound))}, signals, (), (), levels=Levels(volume=volume)
    )


@pytest.mark.parametrize(
    ("notes", "heard_ms"), [(((1760, 15),), 20), (((0, 50), (1760, 15)), 50)], ids=["late", "rest"]
)
def test_a_piezo_cue_and_its_note_both_count_from_the_first_tone(parts, notes, heard_ms):
    pins, clock = MockPins(), VirtualClock()
    piezo = parts.enter_context(closing(Piezo(SlowOscillator(pins, clock))))
    outputs, display = Outputs({}, piezo, {}, clock), display_of(Sound(notes), Signal(7, PIEZO))
    outputs.show(display)
    while outputs.due_us is not None:
        clock.now_us = outputs.due_us
        outputs.show(display)
    assert list(outputs.reports) == [Report(PIEZO, heard_ms * MS, (7,))]
    assert (clock.now_us, pins.pin(18).frequency) == ((heard_ms + 15) * MS, None)


@pytest.mark.parametrize("sound", [None, Sound(((880, 60),))], ids=["no sound", "an old sound"])
def test_a_piezo_cue_is_heard_whatever_the_view_and_the_volume(parts, sound):
    pins, clock = MockPins(), VirtualClock()
    piezo = parts.enter_context(closing(Piezo(GpiozeroOscillator(18, pins))))
    outputs = Outputs({}, piezo, {}, clock)
    outputs.show(display_of(sound, volume=0))
    clock.now_us = 100 * MS
    outputs.show(display_of(sound, volume=0))
    assert pins.pin(18).frequency is None
    outputs.show(display_of(sound, Signal(7, PIEZO), volume=0))
    assert pins.pin(18).frequency
    assert list(outputs.reports) == [Report(PIEZO, 100 * MS, (7,))]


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
