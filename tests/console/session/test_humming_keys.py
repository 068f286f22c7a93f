"""A key whose cable picks up mains hum, at a live table."""

import pytest

from buzzbox.core.edges import Edge, Switch
from buzzbox_engines.events import MS, SECOND, Key
from tests.console.session.sources import Wired
from tests.console.session.test_voids import notices
from tests.hum import hum_us, some_hums


def hums(table, seat, from_us, for_us, **hum):
    stamps_us, switch = hum_us(from_us, for_us, **hum), Switch(seat, Key.A)
    table.wires[seat].edges += [Edge(at, switch, n % 2 == 0) for n, at in enumerate(stamps_us)]


def armed_quiz():
    table = Wired("quiz", 3)  # seat 1 hosts
    table.press(1, table.zero_us + 100 * MS)
    return table, table.wait_for_signal()


@some_hums
@pytest.mark.parametrize("after_ms", [-50, 150])
def test_hum_is_neither_first_in_a_race_nor_a_false_start(hum, after_ms):
    table = Wired("slowest", 3)
    table.cue_delay_us = dict.fromkeys(table.cue_delay_us, 60 * MS)  # so hum can begin before it
    cue_us = table.wait_for_signal()
    hums(table, 1, cue_us + after_ms * MS, SECOND, **hum)
    table.press(2, cue_us + 400 * MS)
    table.press(3, cue_us + 155 * MS)
    verdict = table.wait_for("round")
    assert (verdict["order"], verdict["early"], verdict["absent"]) == ((3, 2), (), (1,))


@some_hums
def test_the_first_pulse_does_not_win_a_buzz(hum):
    table, cue_us = armed_quiz()
    hums(table, 2, cue_us + 150 * MS, SECOND, **hum)
    table.press(3, cue_us + 160 * MS)
    table.wait(2000)
    assert [buzz["seat"] for buzz in table.told("buzz")] == [3]


def test_a_humming_key_is_named_as_faulty_and_works_again_when_the_hum_has_stopped():
    table, cue_us = armed_quiz()
    hums(table, 2, cue_us + 150 * MS, 5 * SECOND)
    assert notices(table) == {"Seat 2 key A is faulty"}
    table.wait(1200)
    assert notices(table) == set()
    table.press(2, table.now_us + 100 * MS)
    assert table.wait_for("buzz")["seat"] == 2


@pytest.mark.parametrize("held_ms", [0, 100])
def test_hum_is_no_hold_even_if_it_begins_under_a_finger(held_ms):
    table = Wired("quiz", 3)  # a tap of the host's key would arm the buzzers, and a hold pause
    start_us = table.zero_us + 100 * MS
    if held_ms:
        table.press(1, start_us, for_us=held_ms * MS)
    hums(table, 1, start_us + (held_ms + 10) * MS, 5 * SECOND)
    table.wait(12_000)
    assert table.told("arm") == table.told("pause") == []
