from buzzbox_engines.events import HOST
from tests.engines.fiesen7.dealing import DOUBLE, GUN, PHONE, SINGLE, Deal
from tests.playing import words_in


def deal(*stacks, **options):
    return Deal(*stacks, mode="aloud", **options)


def test_the_box_still_catches_wrong_turns_and_slow_flips():
    assert deal([DOUBLE], [], []).flips(1).flips(2).faults == [(2, "out_of_turn", 1)]
    assert deal([], []).flips(1).wait_for("fault") == {"seat": 2, "why": "hesitated", "cards": 1}


def test_an_accusation_shows_the_pile_and_the_right_call_and_the_accused_owns_up():
    table = deal([GUN], [SINGLE], [])
    table.flips(1).flips(2).accuses(3)
    table.wait(301)
    assert table.screen(3) == "1 gun 2 single It was 2"
    assert "Seat 2 said 2?" in words_in(table.state.view(2).menu.items[0].preview)
    table.act(3, "confirm", "miscount")
    assert table.faults == []
    table.act(2, "confirm", "miscount")
    assert (table.faults, table.next_leader()) == ([(2, "miscount", 2)], 2)


def test_a_false_accuser_takes_the_pile_and_leads():
    table = deal([PHONE], [], [], next_leads=True)
    table.flips(1).accuses(3)
    table.wait(301)
    table.act(HOST, "confirm", "right")
    assert (table.faults, table.next_leader()) == ([(3, "false_accusation", 1)], 3)


def test_accusers_within_300_ms_share_the_pile_and_the_last_card_leads():
    table = deal([], [], [], [])
    table.flips(1).flips(2).flips(3).accuses(2)
    table.wait(300)
    table.accuses(4)
    table.wait(us=1)
    table.accuses(1)
    table.act(3, "confirm", "right")
    assert table.faults == [(4, "false_accusation", 2), (2, "false_accusation", 1)]
    assert table.next_leader() == 4


def test_nobody_can_accuse_themselves():
    table = deal([], [])
    table.flips(1).accuses(1)
    assert table.told("accuse") == []


def test_an_accusing_hold_that_outlasts_the_next_flip_still_means_the_earlier_card():
    table = deal([], [], [])
    table.flips(1).flips(2).act(3, "accuse", 1)
    assert table.last("accuse") == {"seat": 3, "accused": 1}


def test_a_last_card_wins_after_three_seconds_with_no_accusation():
    table = deal([SINGLE], [SINGLE], exactly=True)
    flipped_us = table.flips(1).facts[-1].at_us
    assert table.flips(2).wait_for("end")["winners"] == (1,)
    assert table.now_us - flipped_us == 3_000_000


def test_a_false_accusation_of_a_last_card_wins_it():
    table = deal([SINGLE], [SINGLE], exactly=True)
    table.flips(1).accuses(2)
    table.wait(60_000)
    table.act(1, "confirm", "right")
    assert table.wait_for("end")["winners"] == (1,)
