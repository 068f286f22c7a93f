"""A verdict depends on the stamps, and on nothing else."""

from contextlib import ExitStack

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from buzzbox.config.schema import BoxConfig, SeatConfig, TableConfig
from buzzbox.core.edges import Bound
from buzzbox.session.commands import SetTieBand
from buzzbox_engines.events import MS, first_seats
from tests.boxes import Box
from tests.console.session.sources import Wired

SEATS = first_seats(4)
# Crowded round the places where a microsecond decides: 100 ms, each other, and 3 s.
reaction = st.builds(
    int.__add__, st.sampled_from([100 * MS, 250 * MS, 3000 * MS]), st.integers(-150, 150)
)
reactions = st.fixed_dictionaries(dict.fromkeys(SEATS, reaction))
randoms = st.randoms(use_true_random=True)  # one seed, and not a draw for every shuffle
bounces = st.lists(st.integers(1, 2500), max_size=3, unique=True).map(
    lambda starts: sorted(at for start in starts for at in (2 * start, 2 * start + 1))
)


def by_the_rules(reactions_us):
    early = {seat for seat, after in reactions_us.items() if after < 100 * MS}
    absent = {seat for seat, after in reactions_us.items() if after > 3000 * MS}
    times = {seat: after for seat, after in reactions_us.items() if seat not in early | absent}
    first = {seat for seat in times if times[seat] - min(times.values()) <= 100}
    last = {seat for seat in times if max(times.values()) - times[seat] <= 100}
    losers = early or absent or last
    return times, first, set() if losers == set(SEATS) else losers


def verdict(result):
    return result["reactions_us"], set(result["first"]), set(result["losers"])


@pytest.mark.sweep
@given(reactions, bounces, st.lists(st.integers(0, 450 * MS), min_size=4, max_size=4), randoms)
def test_neither_delay_nor_delivery_order_changes_a_verdict(
    reactions_us, bounce_us, delays, random
):
    table = Wired("slowest", 4)
    table.poll_us = random.randrange(15 * MS, 45 * MS)
    for wire, delay_us in zip(table.wires.values(), delays, strict=True):
        wire.delay_us, wire.shuffle = delay_us, random.shuffle
    table.wires = dict(random.sample(list(table.wires.items()), 4))
    cue_us = table.wait_for_signal()
    for seat, after_us in reactions_us.items():
        table.press(seat, cue_us + after_us, bounce_us=bounce_us if seat % 2 else ())
    assert verdict(table.wait_for("round")) == by_the_rules(reactions_us)


@pytest.mark.sweep
@given(reactions, st.permutations(range(4, 28)))
@example(dict.fromkeys(SEATS[:3], 200 * MS) | {4: 300 * MS}, range(4, 28))
@settings(max_examples=40)
def test_which_seat_has_which_pin_does_not_change_a_verdict(reactions_us, pins):
    config = BoxConfig(tuple(SeatConfig((pin,)) for pin in pins[:4]), TableConfig(cue_lamp=pins[4]))
    with ExitStack() as parts:
        box = Box(parts, config, "slowest")
        box.wait_until(lambda: box.lit(-1))
        for seat in sorted(SEATS, key=lambda seat: pins[seat - 1]):  # as a kernel serves them
            box.push(seat, after_ms=reactions_us[seat] / MS)
        assert verdict(box.wait_for("round")) == by_the_rules(reactions_us)


@pytest.mark.sweep
@given(
    st.lists(st.tuples(st.sampled_from(SEATS), st.integers(0, 8)), min_size=1, max_size=12),
    st.lists(st.integers(0, 300 * MS), min_size=4, max_size=4),
)
@settings(max_examples=25)
def test_a_whole_run_of_faults_is_the_same_however_late_it_arrives(presses, delays_us):
    def facts(delays_us):
        table = Wired("fiesen7", 4, mode="aloud")
        table.poll_us = 25 * MS
        for wire, delay_us in zip(table.wires.values(), delays_us, strict=True):
            wire.delay_us = delay_us
        for seat, beat in {(table.last("start")["leader"], 0), *presses}:
            table.press(seat, table.zero_us + beat * 700 * MS + seat * 30)
        table.wait(14_000)
        return table.facts

    assert facts(delays_us) == facts([0] * 4)


def test_a_press_that_arrives_after_the_deadline_still_beats_it():
    table = Wired("slowest", 2)
    table.wires[2].delay_us = 400 * MS
    cue_us = table.wait_for_signal()
    table.press(1, cue_us + 200 * MS)
    table.press(2, cue_us + 2999 * MS)
    assert table.wait_for("round")["order"] == (1, 2)


def test_a_key_held_through_the_cue_has_not_reacted():
    table = Wired("slowest", 2)
    table.press(1, table.zero_us - 100 * MS, for_us=9500 * MS)
    table.press(2, table.wait_for_signal() + 200 * MS)
    assert table.wait_for("round")["absent"] == (1,)


def test_one_coarse_source_widens_the_band_for_every_seat():
    table = Wired("slowest", 3, bounds={3: Bound(5 * MS)})
    cue_us = table.wait_for_signal()
    for seat, after_ms in ((1, 200), (2, 204), (3, 400)):
        table.press(seat, cue_us + after_ms * MS)
    assert table.wait_for("round")["first"] == (1, 2)


def test_the_host_may_narrow_the_band():
    table = Wired("slowest", 2, bounds={2: Bound(5 * MS)})
    table.session.send(SetTieBand(1 * MS))
    cue_us = table.wait_for_signal()
    table.press(1, cue_us + 200 * MS)
    table.press(2, cue_us + 202 * MS)
    assert table.wait_for("round")["losers"] == (2,)


def test_presses_wait_for_a_late_report_of_when_the_cue_was_shown():
    table = Wired("slowest", 2)
    table.report_lag_us = 400 * MS
    cue_us = table.wait_for_signal()
    table.press(1, cue_us + 150 * MS)
    table.press(2, cue_us + 160 * MS)
    assert table.wait_for("round")["reactions_us"] == {1: 150 * MS, 2: 160 * MS}
