"""Mains hum is never a press, and a press is never taken for hum."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox.config.schema import TimingConfig
from buzzbox.core.debounce import Settling
from buzzbox.core.edges import EXACT, Batch, Hum, Stroke
from buzzbox.core.hum import hum_hertz
from buzzbox.core.lane import Lane
from buzzbox.hardware.pipeline import NO_BOUNCE
from buzzbox_engines.events import MS, SECOND
from buzzbox_engines.words import plain
from tests.console.core.test_debounce import KEY, LONG_AFTER_US, spans, toggles
from tests.hum import every_hum, hum_us

USUAL = Settling()


def heard(stamps_us, settling=USUAL, until_us=LONG_AFTER_US):
    lane = Lane(plain("keys"), [KEY], EXACT, settling)
    return lane.feed(Batch(toggles(stamps_us), until_us, EXACT))


def press(from_us, until_us):
    return [Stroke(from_us, KEY, True), Stroke(until_us, KEY, False)]


@every_hum
@pytest.mark.parametrize("timing", [{}, {"press_ms": 1, "release_ms": 5}, {"gap_ms": 30}], ids=str)
def test_hum_gives_no_stroke_and_is_known_after_100_ms(hum, timing):
    stamps_us = hum_us(SECOND, SECOND, **hum)
    began, ended = heard(stamps_us, TimingConfig(**timing).settling)
    assert (type(began), began.humming) == (Hum, True)
    assert 100 * MS < began.at_us - stamps_us[0] <= 122 * MS  # at the next pulse
    assert ended == Hum(stamps_us[-1] + SECOND, KEY, False)


@every_hum
def test_its_frequency_can_be_told(hum):
    assert hum_hertz(toggles(hum_us(SECOND, 400 * MS, **hum))) == hum["hertz"]


def test_chatter_and_other_rhythms_are_not_called_mains():
    dice = random.Random(1)
    for _ in range(100):
        assert hum_hertz(toggles(sorted(dice.sample(range(400 * MS), 50)))) is None
    for hertz in (25, 40, 75, 200):
        assert hum_hertz(toggles(hum_us(0, SECOND, hertz, width_us=2 * MS))) is None


@pytest.mark.parametrize("for_ms", [40, 60, 100])
def test_a_few_cycles_of_hum_are_no_press_and_no_fault(for_ms):
    assert heard([*hum_us(0, for_ms * MS), 300_000, 350_000]) == press(300_000, 350_000)


def test_a_finger_that_lands_in_hum_does_not_get_its_stamp():
    assert heard([*hum_us(0, 80 * MS), 75_000, 150_000]) == press(75_000, 150_000)


def test_a_key_works_again_once_it_has_been_open_for_a_second():
    stamps_us = hum_us(0, SECOND)  # the last pulse ends at 984 ms
    assert heard([*stamps_us, 1_984_000, 2_100_000])[2:] == press(1_984_000, 2_100_000)
    assert heard([*stamps_us, 1_983_999, 2_100_000])[1:] == [Hum(3_100_000, KEY, False)]


@pytest.mark.parametrize(
    ("bounce_us", "believed_us"),
    [([], 12_000), ([4000, 4500], 12_500), ([7000, 10_000, 11_000, 12_000], 23_000)],
)
def test_a_press_is_believed_after_12_ms_closed_and_keeps_its_first_edge(bounce_us, believed_us):
    assert heard([0, *bounce_us], until_us=believed_us - 1) == []
    assert heard([0, *bounce_us], until_us=believed_us) == [Stroke(0, KEY, True)]


def test_a_dirty_contact_that_breaks_for_a_moment_in_every_cycle_is_a_press():
    breaks_us = [at_us + us for at_us in range(9500, 490_000, 10_000) for us in (0, 500)]
    assert heard([0, *breaks_us, 500_000]) == press(0, 500_000)


def test_a_lone_short_tap_counts_once_no_second_pulse_has_come():
    assert heard([0, 4000], until_us=27_999) == []
    assert heard([0, 4000], until_us=28_000) == press(0, 4000)


def test_a_phone_waits_for_nothing_and_never_hums():
    assert heard([5], NO_BOUNCE, until_us=6) == [Stroke(5, KEY, True)]
    stamps_us = hum_us(0, SECOND)
    assert [stroke.at_us for stroke in heard(stamps_us, NO_BOUNCE)] == stamps_us


def test_a_box_with_short_wires_can_turn_the_wait_off():
    assert heard([0], TimingConfig(hum_ms=0).settling, until_us=3000) == [Stroke(0, KEY, True)]


def test_a_source_that_fails_while_a_press_is_in_doubt_leaves_no_key_down():
    lane = Lane(plain("keys"), [KEY], EXACT, USUAL)
    lane.feed(Batch(toggles([0]), 5000, EXACT))
    _, *strokes = lane.feed(Batch([], 6000, EXACT, outage=plain("unplugged")))
    assert (strokes, lane.due_us) == (press(0, 6000), None)


@given(spans | st.lists(st.integers(500, 13_000), max_size=60), st.integers(200, 30_000))
def test_it_does_not_matter_how_edges_are_batched_and_the_watermark_holds(spans_us, every_us):
    stamps_us = [sum(spans_us[: place + 1]) for place in range(len(spans_us))]
    lane, found, edges = Lane(plain("keys"), [KEY], EXACT, USUAL), [], toggles(stamps_us)
    for now_us in range(every_us, sum(spans_us) + 60_000, every_us):
        promised_us = lane.watermark_us
        batch = [edge for edge in edges if now_us - every_us <= edge.at_us < now_us]
        new = lane.feed(Batch(batch, now_us, EXACT))
        assert all(event.at_us >= promised_us for event in new)
        assert now_us - 150_000 <= lane.watermark_us <= now_us
        found += new
    assert found == heard(stamps_us, until_us=now_us)
    downs = [event.down for event in found if isinstance(event, Stroke)]
    assert downs == [place % 2 == 0 for place in range(len(downs))]
