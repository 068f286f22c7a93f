"""What the duel's pages are told."""

import pytest

from buzzbox_engines.events import TABLE
from buzzbox_engines.kiri_ai.duel import Blow, Card, Play, Stance
from tests.engines.kiri_ai.duelling import Duel

HEAVEN, EARTH = Stance.HEAVEN, Stance.EARTH
APPROACH, RETREAT, CHARGE, CHANGE = ("step", 1), ("step", -1), ("rush", 2), ("rush", 0)


def data(duel, viewer=TABLE):
    return duel.state.view(viewer).scene.data


def opening(duel, seat, play):
    every = data(duel, seat).own.openings
    return next(each for each in every if (each.first.deed.card, each.first.deed.steps) == play)


def second(duel, seat, first, play):
    every = opening(duel, seat, first).seconds
    return next(each for each in every if (each.deed.card, each.deed.steps) == play)


def test_a_second_card_reaches_from_where_the_first_leaves_you():
    duel = Duel(rules="stances")
    alone = opening(duel, 1, ("high", 0)).first.deed
    charged = second(duel, 1, CHARGE, ("high", 0)).deed
    assert (alone.reach, alone.blow) == ((3,), Blow.TOO_FAR)
    assert (charged.reach, charged.blow) == ((5,), Blow.HIT)
    assert second(duel, 2, CHARGE, ("high", 0)).deed.reach == (1,)


def test_a_second_card_is_played_from_the_stance_that_the_first_leaves():
    duel = Duel(rules="stances", specials=("kesa", "counter"))
    for first in CHANGE, ("kesa", 0):
        assert second(duel, 1, first, ("high", 0)).deed.blow is Blow.WRONG_STANCE
        assert second(duel, 1, first, ("low", 0)).deed.reach == (2,)


def test_a_reach_ends_at_the_edge_of_the_field():
    duel = Duel(field={"places": (1, 3)})
    duel.give(2, "leg", 0)
    assert opening(duel, 2, ("leg", 0)).first.deed.reach == (2, 1)


def test_one_action_plays_both_cards_and_replaces_a_first():
    duel = Duel(rules="stances")
    duel.picks(1, "low")
    both = second(duel, 1, CHARGE, ("high", 0)).action
    assert both in duel.state.view(1).touches
    duel.act(1, *both)
    assert duel.samurai(1).chosen == (Play(Card.RUSH, 2), Play(Card.HIGH))
    assert [fighter.ready for fighter in data(duel).fighters] == [True, False]


@pytest.mark.parametrize(
    "cards", ["0 step 1, 0 step -1", "3 low 0, 3 low 0", "2 high 0, 3 low 0", "3 low 0", ""]
)
def test_a_pair_needs_two_different_cards_that_are_not_locked(cards):
    duel = Duel(rules="stances")
    duel.turn(["low", "high"], ["low", "high"])
    duel.act(1, "play-both", cards)
    assert duel.samurai(1).chosen == ()


def test_classic_takes_no_pair():
    duel = Duel()
    duel.give(1, "head", 0)
    duel.give(1, "leg", 1)
    duel.act(1, "play-both", "0 head 0, 1 leg 0")
    assert duel.samurai(1).chosen == ()


def test_the_second_pair_is_not_told_until_it_is_turned_over():
    duel = Duel(rules="stances")
    duel.picks(1, CHARGE, "high")
    duel.picks(2, RETREAT, "low")
    assert [[deed.card for deed in each.deeds] for each in data(duel).exchanges] == [
        [Card.RUSH, Card.STEP]
    ]


def test_only_the_last_round_is_kept_while_the_next_is_chosen():
    duel = Duel(rules="stances")
    duel.turn(["low", "balanced"], ["low", "balanced"])
    duel.turn([CHARGE, "high"], [RETREAT, "low"])
    charge, strike = data(duel).exchanges
    assert [(deed.start, deed.end) for deed in charge.deeds] == [(1, 3), (5, 5)]
    assert [(deed.blow, deed.lives_lost) for deed in strike.deeds] == [
        (Blow.HIT, 0),
        (Blow.WRONG_STANCE, 1),
    ]


@pytest.mark.parametrize(
    ("facing", "left", "right", "waits"),
    [
        ((EARTH, HEAVEN), CHARGE, APPROACH, 0),
        ((HEAVEN, HEAVEN), CHARGE, APPROACH, 1),
        ((HEAVEN, HEAVEN), RETREAT, APPROACH, None),
        ((HEAVEN, EARTH), "high", APPROACH, None),
    ],
)
def test_moves_are_shown_in_the_order_that_they_are_made(facing, left, right, waits):
    duel = Duel(rules="stances", field={"stances": facing})
    duel.turn([left, "low"], [right, "low"])
    assert data(duel).exchanges[0].moves_second == waits


def test_the_classic_starter_is_shown_to_move_first():
    duel = Duel(starter=2)
    duel.picks(1, ("move", 1))
    duel.picks(2, ("move", 1))
    assert data(duel).exchanges[0].moves_second == 0
    duel.wait(10_000)
    assert data(duel).exchanges[0].moves_second == 0
    assert [fighter.moves_first for fighter in data(duel).fighters] == [True, False]


def test_locked_and_spent_cards_keep_their_places_in_the_hand():
    duel = Duel(rules="stances", specials=("kesa", "counter"))
    duel.turn(["kesa", APPROACH], ["low", "high"])
    hand = data(duel, 1).own.hand
    assert [held.card for held in hand] == ["step", "rush", "high", "low", "balanced", "kesa"]
    assert [held.card for held in hand if held.locked] == ["step"]
    assert [held.card for held in hand if held.spent] == ["kesa"]


def test_starting_spaces_are_counted_from_each_end():
    duel = Duel(rules="stances", seven_spaces=True)
    assert [fighter.may_start_on for fighter in data(duel).fighters] == [(2, 3, 4), (6, 5, 4)]


@pytest.mark.parametrize(("draws", "places"), [(False, [(2, 1), (1, 2)]), (True, [(1, 1), (2, 1)])])
def test_when_both_fall_the_podium_follows_the_tie_rule(draws, places):
    duel = Duel(field={"places": (3, 4), "lives": (1, 1)}, starter=1, draws=draws)
    duel.turn("head", "leg")
    assert [placing[:2] for placing in duel.state.placings] == places
