"""Cues, and the races on which no verdict may be given."""

import pytest

from buzzbox.core.capabilities import CUE_LAMP, PIEZO, TABLE_SCREEN, Output
from buzzbox.core.edges import Edge, Switch
from buzzbox_engines.events import MS, TABLE
from tests.console.session.sources import Wired


def race(table, reactions_ms):
    cue_us = table.wait_for_signal()
    for seat, after_ms in reactions_ms.items():
        table.press(seat, cue_us + after_ms * MS)
    return table.wait_for("round")


def notices(table):
    seen = set()
    for _ in range(10):
        table.wait(500)
        seen.add(str(table.dispatcher.display.screens[TABLE].notice))
    return seen - {"None"}


@pytest.mark.parametrize(
    ("outputs", "options", "carrier"),
    [
        ((PIEZO, TABLE_SCREEN, CUE_LAMP), {}, CUE_LAMP),
        ((PIEZO, TABLE_SCREEN), {}, TABLE_SCREEN),
        ((PIEZO, Output("screen", 1), Output("lamp", 1)), {}, PIEZO),
        ((TABLE_SCREEN, CUE_LAMP), {"choice": True}, TABLE_SCREEN),
    ],
)
def test_a_race_is_cued_on_the_first_fitted_of_lamp_screen_and_tone(outputs, options, carrier):
    table = Wired("slowest", 2, outputs=outputs, **options)
    table.wait_for_signal()
    assert table.signals[0].output == carrier


@pytest.mark.parametrize("has_own", [True, False])
def test_a_question_is_timed_from_the_seats_own_screen_or_else_the_tables(has_own):
    own = [Output("screen", seat) for seat in (1, 2)]
    table = Wired("fiesen7", 2, outputs=(CUE_LAMP, TABLE_SCREEN, *own[: 2 * has_own]))
    leader = table.last("start")["leader"]
    table.press(leader, table.zero_us + 10 * MS)
    table.wait_for_signal()
    assert table.signals[0].output == (own[leader - 1] if has_own else TABLE_SCREEN)


def test_a_slow_panel_costs_nobody_time_and_the_tone_waits_for_it():
    table = Wired("slowest", 2, outputs=(TABLE_SCREEN, PIEZO))
    table.cue_delay_us[TABLE_SCREEN] = 93 * MS
    cue_us = table.wait_for_signal()
    assert table.dispatcher.display.screens[TABLE].view.sound is None
    table.press(1, cue_us + 99 * MS)
    table.press(2, cue_us + 200 * MS)
    table.wait_for("cue")
    assert table.dispatcher.display.screens[TABLE].view.sound
    result = table.wait_for("round")
    assert (result["early"], result["reactions_us"]) == ((1,), {2: 200 * MS})


def test_a_cue_never_shown_voids_the_race_and_after_two_the_next_output_gives_it():
    table = Wired("slowest", 2)
    table.cue_delay_us[CUE_LAMP] = None
    table.wait_for_signal()
    asked_us = table.now_us
    table.wait_for("void")
    assert table.now_us - asked_us == 500 * MS
    assert "Table lamp missed its cue" in table.reads()
    table.wait_for("void")
    assert race(table, {1: 200, 2: 300})["losers"] == (2,)
    assert [signal.output for signal in table.signals] == [CUE_LAMP, CUE_LAMP, TABLE_SCREEN]


def test_lost_edges_void_a_race_that_would_have_been_decided():
    table = Wired("slowest", 2, lives=1)
    cue_us = table.wait_for_signal()
    table.press(1, cue_us + 200 * MS)
    table.press(2, cue_us + 201 * MS)
    table.wait(190)
    table.poll_us, table.wires[2].drops = 100 * MS, True
    table.wait_for("void")
    assert (table.told("round"), table.reads()) == ([], "No verdict Pad 2: presses lost Once more!")
    assert race(table, {1: 300, 2: 200})["losers"] == (1,)


def test_an_edge_behind_the_watermark_voids_the_race():
    table = Wired("slowest", 2)
    cue_us = table.wait_for_signal()
    table.wait(300)
    table.wires[2].edges.append(Edge(cue_us + 150 * MS, Switch(2, "A"), True))
    assert table.wait_for("void") == {"reason": "Pad 2: a press came late"}


def test_a_lost_source_voids_two_races_and_then_play_goes_on_without_it():
    table = Wired("slowest", 3, lives=9)
    table.wait(2500)
    table.wires[3].silent = True
    table.wait(500)
    assert table.told("void") == []
    assert race(table, {1: 200, 2: 300})["absent"] == (3,)
    assert table.told("void") == [{"reason": "Pad 3: lost"}] * 2
    assert notices(table) == {"Pad 3: lost"}


def test_a_source_that_comes_back_is_let_in_again():
    table = Wired("slowest", 3, lives=9)
    table.wires[3].silent = True
    race(table, {1: 200, 2: 300})
    table.wires[3].silent = False
    absences = [race(table, {1: 200, 2: 300, 3: 250})["absent"] for _ in range(3)]
    assert (absences[0], absences[-1]) == ((3,), ())


def test_voids_that_are_not_in_a_row_virtual_nobody():
    table = Wired("slowest", 2, lives=9)
    for _ in range(3):
        table.wait_for("cue")
        table.wires[2].drops = True
        table.wait_for("void")
        assert race(table, {1: 300, 2: 200})["order"] == (2, 1)


def test_a_seat_that_is_out_holds_nobody_up_and_voids_nothing():
    table = Wired("slowest", 3, lives=1)
    race(table, {1: 200, 2: 300, 3: 400})
    table.wires[3].delay_us = 450 * MS
    cue_us = table.wait_for_signal()
    table.wires[3].drops = True
    table.press(1, cue_us + 200 * MS)
    table.press(2, cue_us + 210 * MS)
    table.wait_for("round")
    assert table.now_us - cue_us <= 230 * MS
    assert table.told("void") == []


def test_a_stuck_key_is_shown_as_faulty_until_it_has_been_open_for_a_second():
    table = Wired("quiz", 3)
    table.press(2, 100 * MS, for_us=16_000 * MS, key="B")
    table.wait(5000)
    assert notices(table) == set()
    assert notices(table) == {"Seat 2 key B is faulty"}
    table.wait(2200)
    assert notices(table) == set()


@pytest.mark.parametrize(("every_us", "heard"), [(39_000, []), (40_000, [2])])
def test_a_key_that_gives_over_25_presses_a_second_is_ignored(every_us, heard):
    table = Wired("quiz", 3, lockout_ms=0)
    for press in range(100):
        table.press(2, table.zero_us + press * every_us, for_us=10 * MS)
    table.press(1, table.zero_us + 2000 * MS)
    table.wait(6500)
    assert [buzz["seat"] for buzz in table.told("buzz")] == heard
    table.press(2, table.now_us + 1000 * MS)
    table.wait(1100)
    assert [buzz["seat"] for buzz in table.told("buzz")] == [2]


def test_a_key_that_sticks_is_not_taken_for_a_tap():
    table = Wired("quiz", 3)  # seat 1 hosts, and a tap of its key would arm the buzzers
    table.press(1, table.zero_us + 100 * MS, for_us=12_000 * MS)
    table.wait(16_000)
    assert table.told("arm") == []
