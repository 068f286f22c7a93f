"""Races through the real firmware and the table: the right verdict, or none and the reason why."""

import pytest

from buzzbox.inputs.pico.faults import Fault
from buzzbox.inputs.pins import PinKeys
from buzzbox.outputs.frame import frame
from buzzbox.table.scene import Screen
from buzzbox.timing.edges import KERNEL_STAMPED, Switch
from buzzbox.virtual.bench import VirtualClock
from buzzbox.virtual.pins import MockPins
from buzzbox_engines.common import void_view
from buzzbox_engines.events import MS, SECOND, Key
from buzzbox_engines.words import plain
from tests.console.inputs.pico.rigs import Pico, PicoTable, press
from tests.firmware.wire import WRAP, line


def one_board(game="slowest", **board):
    pico = Pico(clock := VirtualClock(), (1, 2), **board)
    return pico, PicoTable(clock, [pico], game, **({"lives": 9} if game else {}))


def two_boards(game="slowest"):
    clock = VirtualClock()
    left = Pico(clock, (1, 2), "Pico 1", drift_ppm=100)
    right = Pico(clock, (3,), "Pico 2", board_id="0b", drift_ppm=-100, start_count=WRAP // 2)
    right.down.delay_us = lambda: 3 * MS
    return left, right, PicoTable(clock, [left, right], game, **({"lives": 9} if game else {}))


def race(table, pico, after_us):
    cue_us = table.wait_for_the_cue()
    press(pico, {seat: cue_us + 200 * MS + us for seat, us in after_us.items()})
    return table.wait_for("round")


@pytest.mark.parametrize(("apart_us", "losers"), [(3, (1,)), (-3, (2,)), (2, (1, 2)), (0, (1, 2))])
def test_on_one_board_only_two_microseconds_tie_however_slow_the_cable(apart_us, losers):
    pico, table = one_board()
    pico.up.delay_us = lambda: 5 * MS
    assert race(table, pico, {1: apart_us, 2: 0})["losers"] == losers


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
    pico.board._start_count += 30 * SECOND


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


def test_a_board_that_stays_away_is_named_for_what_it_is_now_and_later_let_back_in():
    left, right, table = two_boards()
    table.wait_for_the_cue()
    unplug(right, table.clock())
    table.wait_for("void")
    reflash(right, table.clock())
    right.plugged_in = True
    assert race(table, left, {1: 0, 2: 10})["absent"] == (3,)
    reasons = [void["reason"] for void in table.told("void")]
    assert reasons == ["Pico 2: unplugged", "Pico 2: wrong firmware"]
    mend(right)
    for _ in range(3):
        cue_us = table.wait_for_the_cue()
        press(right, {3: cue_us + 200 * MS})
        press(left, {1: cue_us + 210 * MS, 2: cue_us + 220 * MS})
        verdict = table.wait_for("round")
    assert verdict["order"] == (3, 1, 2)


def test_a_key_that_is_down_when_its_board_goes_is_not_left_held():
    left, _, table = two_boards()
    table.wait_for_the_cue()
    left.board.set_keys(table.clock() + 200 * MS, 0b110)  # held for 3 s, these two would pause
    table.wait(300)
    unplug(left, table.clock())
    table.wait(4000)
    assert table.told("pause") == []


@pytest.mark.parametrize("behind_us", [-9000, -1000, -10, 10, 1000, 9000])
def test_between_two_boards_the_last_is_never_cleared_and_a_clear_gap_is_judged(behind_us):
    left, right, table = two_boards()
    at_us = table.wait_for_the_cue() + 300 * MS
    press(left, {1: at_us - 100 * MS, 2: at_us})
    press(right, {3: at_us + behind_us})  # its cable makes its stamps 1.35 ms late
    last = 3 if behind_us > 0 else 2
    assert table.wait_for("round")["losers"] == ((last,) if abs(behind_us) > 5000 else (2, 3))


@pytest.mark.parametrize(("behind_us", "losers"), [(-300, (1, 2)), (6000, (1,)), (-6000, (2,))])
def test_against_a_gpio_key_the_boards_sync_counts(parts, behind_us, losers):
    clock, pins = VirtualClock(), MockPins()
    keys = PinKeys({17: Switch(2, Key.A)}, pins, KERNEL_STAMPED, hold_back_us=0)
    parts.callback(keys.close)
    pico = Pico(clock, (1,))
    pico.down.delay_us = lambda: 3 * MS
    table = PicoTable(clock, [pico], others=[keys])
    table.turn = lambda now_us: (pins.drive(now_us), table.station.turn(now_us))[1]
    at_us = table.wait_for_the_cue() + 300 * MS
    pins.schedule(17, [(at_us, True), (at_us + 60 * MS, False)])
    press(pico, {1: at_us + behind_us})
    assert table.wait_for("round")["losers"] == losers


def test_a_press_and_a_deadline_wait_for_a_round_trip_and_not_for_the_heartbeat():
    pico, table = one_board(tick_us=MS)
    press(pico, {1: (at_us := table.wait_for_the_cue() + 234_567), 2: at_us})
    table.wait_for("round")
    assert table.clock() - at_us <= 6 * MS  # 3 ms of that is the debounce
    deadline_us = table.wait_for_the_cue() + 3 * SECOND
    table.wait_until(lambda: "No verdict" in table.reads() or len(table.told("round")) > 1)
    assert 0 <= table.clock() - deadline_us <= 2 * MS


def test_two_idle_boards_do_not_keep_each_other_awake():
    *picos, table = two_boards(game=None)
    table.wait(1000)
    turns, sessions = table.turns, [pico.source.session for pico in picos]
    table.wait(10_000)
    assert table.turns - turns <= 10 * 2 * (10 + 5)  # each second, ten heartbeats and five pings
    assert [pico.source.session for pico in picos] == sessions
