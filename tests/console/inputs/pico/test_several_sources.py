"""Boards beside each other, and beside GPIO keys: between clocks, the sync bounds count."""

import pytest

from buzzbox.core.edges import KERNEL_STAMPED, Switch
from buzzbox.hardware.inputs.pins import PinKeys
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fakes import MockPins
from buzzbox_engines.events import HOST, MS, Action, Key
from tests.console.inputs.pico.rigs import Pico, PicoTable, press, race
from tests.firmware.wire import WRAP, line


def two_boards(game="slowest"):
    clock = VirtualClock()
    left = Pico(clock, (1, 2), "Pico 1", drift_ppm=100)
    right = Pico(clock, (3,), "Pico 2", board_id="0b", drift_ppm=-100, start_count=WRAP // 2)
    right.down.delay_us = lambda: 3 * MS
    options = {"lives": 9} if game == "slowest" else {}
    return left, right, PicoTable(clock, [left, right], game, **options)


@pytest.mark.sweep
def test_a_board_that_stays_away_is_named_for_what_it_is_now_and_later_let_back_in():
    left, right, table = two_boards()
    table.wait_for_the_cue()
    right.plugged_in = False
    table.wait_for("void")
    right.down.alter = lambda data: line("H 2")
    right.plugged_in = True
    assert race(table, left, {1: 0, 2: 10})["absent"] == (3,)
    reasons = [void["reason"] for void in table.told("void")]
    assert reasons == ["Pico 2: unplugged", "Pico 2: wrong firmware"]
    right.down.alter = lambda data: data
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
    left.plugged_in = False
    table.wait(4000)
    assert table.told("pause") == []


@pytest.mark.parametrize("behind_us", [-9000, -1000, -10, 10, 1000, 9000])
def test_between_two_boards_the_last_is_never_cleared_and_a_clear_gap_is_judged(behind_us):
    left, right, table = two_boards()
    at_us = table.wait_for_the_cue() + 300 * MS
    press(left, {1: at_us - 100 * MS, 2: at_us})
    press(right, {3: at_us + behind_us})  # its cable makes its stamps 1.35 ms late
    last = 3 if behind_us > 0 else 2
    losers = table.wait_for("round")["losers"]
    assert losers == (last,) if abs(behind_us) > 5000 else losers in ((last,), (2, 3))


@pytest.mark.parametrize(("behind_us", "first"), [(-300, (1, 2)), (6000, (2,)), (-6000, (1,))])
def test_against_a_gpio_key_the_boards_sync_counts(parts, behind_us, first):
    clock, pins = VirtualClock(), MockPins()
    keys = PinKeys({17: Switch(2, Key.A)}, pins, KERNEL_STAMPED, hold_back_us=0)
    parts.callback(keys.close)
    pico = Pico(clock, (1,))
    pico.down.delay_us = lambda: 3 * MS
    table = PicoTable(clock, [pico], others=[keys])
    table.turn = lambda now_us: (pins.drive(now_us), table.pipeline.turn(now_us))[1]
    at_us = table.wait_for_the_cue() + 300 * MS
    pins.schedule(17, [(at_us, True), (at_us + 60 * MS, False)])
    press(pico, {1: at_us + behind_us})
    assert table.wait_for("round")["first"] == first


def test_two_idle_boards_do_not_keep_each_other_awake():
    *picos, table = two_boards(game=None)
    table.wait(1000)
    turns, sessions = table.turns, [pico.source.session for pico in picos]
    table.wait(10_000)
    assert table.turns - turns <= 10 * 2 * (10 + 5)  # each second, ten heartbeats and five pings
    assert [pico.source.session for pico in picos] == sessions


def test_a_board_whose_cable_has_slowed_since_its_last_press_is_still_waited_for():
    left, right, table = two_boards("quiz")
    right.down.delay_us = lambda: 300
    table.wait(3000)
    press(right, {3: table.clock() + MS})
    table.wait(200)
    right.down.delay_us = lambda: 8 * MS  # so its stamps come to be 4 ms late
    table.wait(30_000)
    table.pipeline.dispatcher.submit(Action("arm"), HOST, table.clock())
    table.wait(500)
    press(right, {3: table.clock() + 10 * MS})
    press(left, {2: table.clock() + 11 * MS})
    assert table.wait_for("answer")["tied"] == (2, 3)
