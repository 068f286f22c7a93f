"""A voice's reports at a whole box, and the keys that have a drill's question read again."""

import pytest

from buzzbox.session.commands import Pause, ReportSpeech, Resume
from buzzbox.session.events import Refused
from buzzbox_engines.events import HOST, MS
from tests.boxes import Box, one_key_box, three_key_box
from tests.rooms import Room


def report(box, *, finished):
    box.send(ReportSpeech(box.screen().speech.take, finished))


def speaks(box, ms):
    report(box, finished=False)
    box.wait(ms)
    report(box, finished=True)
    box.wait(50)


@pytest.mark.parametrize(
    ("config", "start"), [(three_key_box(1), 1), (one_key_box(1), 1), (one_key_box(1), 50)]
)
def test_holding_a_key_repeats_and_a_tap_is_timed_from_when_it_went_down(parts, config, start):
    box = Box(parts, config, "drill", start=start)
    speaks(box, 900)
    first = box.screen().speech.take
    box.hold(1, 900)
    assert box.screen().speech.take != first
    speaks(box, 900)
    box.wait(1800)  # the first choice is lit again
    assert box.told("answer") == []
    since_it_was_shown_us = box.clock.now_us - box.session.match.zero_us
    box.push(1, for_ms=500)
    answer = box.wait_for("answer")
    assert answer["took_us"] == pytest.approx(since_it_was_shown_us, abs=60 * MS)
    assert answer["spoken_us"] == pytest.approx(1800 * MS, abs=60 * MS)


def test_the_host_key_repeats_once_there_is_a_voice(parts):
    box = Box(parts, three_key_box(1), "drill")
    first = box.screen().speech
    box.tap(HOST)
    assert box.screen().speech == first
    speaks(box, 100)
    box.tap(HOST)
    assert (box.screen().speech.take != first.take, box.told("answer")) == (True, [])


def test_a_reading_that_a_pause_cuts_short_excuses_only_what_was_heard(parts):
    box = Box(parts, three_key_box(1), "drill")
    box.wait(100)
    take = box.screen().speech.take
    report(box, finished=False)
    box.wait(1000)
    box.send(Pause())
    box.wait(30_000)
    box.send(ReportSpeech(take, finished=True))
    box.send(Resume())
    box.wait(3000)
    box.tap(1)
    assert box.last("answer")["spoken_us"] == pytest.approx(1000 * MS, abs=60 * MS)


@pytest.mark.parametrize("game", [None, "slowest", "drill"])
def test_a_report_that_nobody_awaits_is_no_press_no_move_and_no_fault(parts, game):
    box = Box(parts, three_key_box(2), game)
    box.wait(100)
    before = box.session.pressed_us, box.session.match
    for seat in HOST, 1:
        box.send(ReportSpeech(987, finished=False), seat)
    box.wait(100)
    assert (box.session.pressed_us, box.session.match) == before
    assert not any(isinstance(event, Refused) for event in box.events)


def test_the_box_tells_the_drill_which_seats_are_tablets(parts):
    room = Room(parts)
    tablet, _ = room.crowd(2)
    room.start("drill", kind="dots")
    room.wait(500)
    assert room.screen().speech is None
    room.send(ReportSpeech(room.screen(tablet.seat).view.own_speech.take, False), tablet.seat)
    room.wait(2000)
    tablet.push()
    assert room.wait_for("answer")["spoken_us"] == pytest.approx(2000 * MS, abs=60 * MS)
