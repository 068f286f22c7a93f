"""Races through the real firmware and the table: the right verdict, or none and the reason why."""

import pytest

from buzzbox.core.debounce import Settling
from buzzbox.core.display import Screen
from buzzbox.core.edges import EXACT, Batch, Switch
from buzzbox.core.lane import Lane, Trouble
from buzzbox.hardware.inputs.pico.board import Fault
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.render.frame import frame
from buzzbox_engines.common import void_view
from buzzbox_engines.events import MS, SECOND, Key
from buzzbox_engines.words import plain
from tests.console.inputs.pico.rigs import Pico, PicoTable, press, race
from tests.firmware.wire import WRAP, line


def one_board(**board):
    pico = Pico(clock := VirtualClock(), (1, 2), **board)
    return pico, PicoTable(clock, [pico], lives=9)


@pytest.mark.parametrize(("apart_us", "first"), [(3, (2,)), (-3, (1,)), (2, (1, 2)), (0, (1, 2))])
def test_on_one_board_only_two_microseconds_tie_however_slow_the_cable(apart_us, first):
    pico, table = one_board()
    pico.up.delay_us = lambda: 5 * MS
    assert race(table, pico, {1: apart_us, 2: 0})["first"] == first


def test_a_wrap_between_two_presses_changes_nothing():
    _, rehearsal = one_board()
    wrap_us = rehearsal.wait_for_the_cue() + 250 * MS
    pico, table = one_board(start_count=WRAP - wrap_us)
    table.wait_for_the_cue()
    press(pico, {2: wrap_us - 2, 1: wrap_us + 2})
    verdict = table.wait_for("round")
    assert (verdict["losers"], table.told("void")) == ((1,), [])
    assert verdict["reactions_us"][1] - verdict["reactions_us"][2] == 4


def reset(pico, now_us):
    pico.board.reset(now_us)


def unplug(pico, now_us):
    pico.plugged_in = False


def overrun(pico, now_us):
    for edge in range(1, 5000):
        pico.board.set_keys(now_us + edge, edge % 2 << 5)


def reflash(pico, now_us):
    pico.down.alter = lambda data: line("H 2 e661410403724a2c and more")


def swap(pico, now_us):
    pico.down.alter = lambda data: line("H 1 0123 1 0 4")


def forget(pico, now_us):
    pico.board.receive(line("S 1") + line("S 2"))


def leap(pico, now_us):
    pico.board._start_count += SECOND


def hang(pico, now_us):
    pico.down.alter = lambda data: b""


def mend(pico):
    pico.plugged_in, pico.down.alter = True, lambda data: data


@pytest.mark.parametrize(
    ("spoil", "reason", "within_ms"),
    [
        (reset, "Pico: was reset", 20),
        (unplug, "Pico: unplugged", 20),
        (overrun, "Pico: presses lost", 20),
        (reflash, "Pico: wrong firmware", 120),
        (swap, "Pico: another board", 120),
        (forget, "Pico: link timed out", 20),
        (leap, "Pico: clock jumped", 120),
        (hang, "Pico: lost", 520),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_fault_voids_the_race_with_its_own_reason_and_the_next_is_right(spoil, reason, within_ms):
    pico, table = one_board()
    press(pico, {1: table.wait_for_the_cue() + 150 * MS})
    table.wait(300)
    spoil(pico, spoilt_us := table.clock())
    press(pico, {2: spoilt_us + 6 * MS})
    table.wait_for("void")
    assert table.clock() - spoilt_us <= within_ms * MS
    assert (table.reads(), table.told("round")) == (f"No verdict {reason} Once more!", [])
    table.wait(300)
    mend(pico)
    assert race(table, pico, {1: 3, 2: 0})["losers"] == (1,)
    assert table.told("void") == [{"reason": reason}]


@pytest.mark.parametrize("fault", Fault)
def test_every_reason_fits_the_panel(fault):
    assert frame(Screen(void_view(fault.of(plain("Pico 40")))), strict=True).getbbox()


def test_a_race_that_opens_while_the_board_is_away_is_void_although_it_is_soon_back():
    pico, table = one_board()
    race(table, pico, {1: 0, 2: 10})
    opens_us = table.clock() + 4 * SECOND  # the verdict and the times are shown until then
    table.wait(3900)
    unplug(pico, table.clock())
    table.wait(50)
    mend(pico)
    press(pico, {1: opens_us + 50 * MS})  # a false start that nobody hears
    table.wait(1000)
    assert table.told("void") == [{"reason": "Pico: unplugged"}]


def test_a_race_opened_in_the_last_moments_of_a_gap_is_void_too():
    lane = Lane(plain("Pico"), [Switch(1, Key.A)], EXACT, Settling())
    lane.feed(Batch([], 1000, EXACT, outage=(reason := plain("Pico: unplugged"))))
    assert lane.feed(Batch([], 300_000, EXACT)) == [Trouble(300_000, lane.name, reason)]


def test_a_press_and_a_deadline_wait_for_a_round_trip_and_not_for_the_heartbeat():
    pico, table = one_board(tick_us=MS)
    press(pico, {1: (at_us := table.wait_for_the_cue() + 234_567), 2: at_us})
    table.wait_for("round")
    assert table.clock() - at_us <= 15 * MS  # 12 ms of that tells a press from hum
    deadline_us = table.wait_for_the_cue() + 3 * SECOND
    table.wait_until(lambda: "No verdict" in table.reads() or len(table.told("round")) > 1)
    assert 0 <= table.clock() - deadline_us <= 2 * MS
