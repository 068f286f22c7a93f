"""What the pages are told."""

import pytest

from buzzbox_engines.events import TABLE
from buzzbox_engines.fiesen7.scene import describe, placings
from tests.engines.fiesen7.dealing import DOUBLE, GUN, PHONE, SINGLE, Deal


def told(table, viewer=TABLE):
    return describe(table.state.look(viewer))


def counts(table):
    return [card.numbers and str(card.numbers) for card in told(table).replay]


def test_each_player_is_told_whose_card_and_whose_double_they_follow():
    def follows(table):
        return [(sitter.after, sitter.after_double) for sitter in told(table).sitters]

    assert follows(Deal([], [], [], [])) == [(4, 3), (1, 4), (2, 1), (3, 2)]
    assert follows(Deal([], [])) == [(2, 1), (1, 2)]
    assert follows(Deal([], [], kids=True)) == [(2, None), (1, None)]


def test_fewest_cards_is_ahead_unless_all_are_level():
    table = Deal([], [], [])
    assert [sitter.ahead for sitter in told(table).sitters] == [False, False, False]
    assert [sitter.ahead for sitter in told(table.flips(1)).sitters] == [True, False, False]


def test_a_call_is_told_only_while_it_echoes():
    table = Deal([DOUBLE], [], [])
    table.flips(1).says(1, 2)
    assert str(told(table).top.said) == "1, 2"
    table.wait(600)
    assert told(table).top.said is None


def test_the_pile_looks_the_same_however_long_the_round_has_run():
    table = Deal([GUN] * 3, [GUN] * 3)
    sizes = [len(told(table.flips(seat)).under) for seat in (1, 2, 1, 2, 1)]
    assert sizes == [0, 1, 2, 2, 2]


def test_whoever_is_due_is_told_the_same_as_everyone_else():
    table = Deal([], [], [])
    table.flips(1).says(1)
    assert told(table, 2) == told(table, 3) == told(table)
    assert (told(table).announced, told(table).hint, told(table).caller) == (None, None, None)


@pytest.mark.parametrize(("mode", "caller"), [("keys", 1), ("taps", 1), ("aloud", None)])
def test_a_guns_owner_is_offered_the_trap_unless_calls_are_spoken(mode, caller):
    assert told(Deal([GUN], [], mode=mode).flips(1)).caller == caller


def test_a_fault_is_replayed_card_by_card_with_the_right_count():
    table = Deal([DOUBLE, SINGLE], [], [PHONE])
    table.flips(1).says(1, 2)
    table.flips(3).says("cough")
    table.flips(1).says(3)
    assert counts(table) == ["1, 2", None, None]
    table.wait(500)
    data = told(table)
    assert counts(table) == ["1, 2", "3", "4"]
    assert [card.skipped for card in data.replay] == [2, None, None]
    assert (str(data.slip.said), str(data.slip.right)) == ("3", "4")
    assert [sitter.took for sitter in data.sitters] == [3, 0, 0]


def test_a_press_out_of_turn_says_who_was_due():
    table = Deal([DOUBLE], [], [])
    table.flips(1).says(1, 2)
    slip = told(table.flips(2)).slip
    assert (slip.seats, slip.due, slip.call_was_due) == ((2,), 3, False)


def test_a_verdict_keeps_its_rounds_word_until_the_next_flip():
    table = Deal([PHONE], [PHONE], own_sounds=True)
    word = str(told(table.flips(1)).choices[0].words)
    table.act(1, "word", 0)
    table.flips(2).says("cough")
    assert table.next_leader() == 2
    assert str(told(table).slip.right) == word != "ahem"
    assert told(table.flips(2)).slip is None


@pytest.mark.parametrize(("option", "took"), [(True, 3), (False, 1)])
def test_the_first_card_fine_is_named(option, took):
    table = Deal([], [], [], first_card_penalty=option)
    table.flips(1).says(2)
    assert (told(table).slip.fined, told(table).sitters[0].took) == (option, took)


def test_a_shared_pile_shows_each_share():
    table = Deal([], [], [], [], mode="aloud")
    table.flips(1).flips(2).flips(3).accuses(2)
    table.accuses(4)
    table.wait(301)
    table.act(3, "confirm", "right")
    assert [sitter.took for sitter in told(table).sitters] == [0, 1, 0, 2]


def test_the_podium_goes_by_fewest_cards():
    table = Deal([SINGLE], [SINGLE] * 3, [SINGLE] * 2, exactly=True)
    table.flips(1).says(1)
    assert [(each.who, each.place, str(each.score)) for each in placings(table.state.inner)] == [
        (1, 1, "Out of cards!"),
        (3, 2, "Cards left: 2"),
        (2, 3, "Cards left: 3"),
    ]
