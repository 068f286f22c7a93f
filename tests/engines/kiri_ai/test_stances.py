import pytest

from buzzbox_engines.kiri_ai.duel import Stance
from tests.engines.kiri_ai.duelling import Duel

H, E = Stance.HEAVEN, Stance.EARTH
APPROACH, RETREAT, CHARGE, CHANGE = ("step", 1), ("step", -1), ("rush", 2), ("rush", 0)


def duel_at(places=(1, 5), stances=(H, H), lives=(2, 2), specials=("kesa", "counter")):
    field = {"places": places, "stances": stances, "lives": lives}
    return Duel(field=field, specials=specials, rules="stances")


def first(places, stances, left, right):
    """What comes of one pair of cards."""
    specials = [play if play in ("kesa", "zan_tetsu") else "counter" for play in (left, right)]
    pairs = ([play, "high" if play == "low" else "low"] for play in (left, right))
    return duel_at(places, stances, specials=specials).turn(*pairs)


def test_the_opening_has_five_spaces_heaven_two_lives_and_different_specials():
    for seed in range(10):
        duel = Duel(seed, rules="stances")
        assert duel.field == (5, (1, 5), (2, 2), (H, H))
        specials = {duel.samurai(seat).hand[-1] for seat in (1, 2)}
        assert len(specials & {"kesa", "zan_tetsu", "counter"}) == 2


@pytest.mark.parametrize(
    ("places", "stances", "left", "right", "after"),
    [
        ((1, 5), (H, H), APPROACH, RETREAT, (2, 5)),
        ((1, 5), (H, H), CHARGE, CHARGE, (3, 3)),
        ((2, 4), (H, H), CHARGE, CHARGE, (3, 3)),
        ((1, 4), (H, H), CHARGE, CHARGE, (2, 3)),
        ((2, 3), (E, E), APPROACH, APPROACH, (2, 3)),
        ((3, 3), (H, H), APPROACH, RETREAT, (4, 4)),
        ((2, 4), (H, H), APPROACH, CHARGE, (2, 2)),
        ((2, 4), (H, E), APPROACH, CHARGE, (3, 3)),
        ((2, 3), (H, H), CHARGE, RETREAT, (3, 4)),
        ((2, 3), (E, H), CHARGE, RETREAT, (4, 4)),
        ((2, 3), (H, H), CHARGE, CHANGE, (3, 3)),
    ],
    ids=[
        "the edge",
        "sharing a space",
        "equal moves meet in the middle",
        "with no middle each stops short",
        "neighbours stay",
        "approach and retreat go together",
        "charge before approach",
        "heaven before earth",
        "charge before retreat",
        "heaven retreats before earth charges",
        "no passing",
    ],
)
def test_moves(places, stances, left, right, after):
    assert first(places, stances, left, right)["after"] == after


@pytest.mark.parametrize(
    ("card", "hits", "ends_in"),
    [
        ("high", {(H, 2)}, None),
        ("low", {(E, 1)}, None),
        ("balanced", {(H, 0), (E, 0)}, None),
        ("kesa", {(H, 0), (H, 1)}, E),
        ("zan_tetsu", {(E, 2), (E, 3)}, H),
    ],
)
def test_each_strike_from_each_stance_at_each_distance(card, hits, ends_in):
    for stance in (H, E):
        for distance in range(5):
            reveal = first((1, 1 + distance), (stance, H), card, CHANGE)
            assert reveal["lives"] == (2, 1 if (stance, distance) in hits else 2)
            assert reveal["stances"] == (ends_in or stance, E)


def test_moves_resolve_before_attacks():
    assert first((1, 4), (H, H), "high", APPROACH)["lives"] == (2, 1)
    assert first((1, 3), (H, H), "high", RETREAT)["lives"] == (2, 2)


def test_two_hits_at_once_cancel():
    reveal = first((1, 3), (H, H), "high", "high")
    assert (reveal["lives"], reveal["blows"]) == ((2, 2), ("parried", "parried"))


@pytest.mark.parametrize(("right", "lives"), [(3, (1, 2)), (4, (2, 2))])
def test_a_counter_turns_back_only_a_hit_that_would_land(right, lives):
    assert first((1, right), (H, H), "high", "counter")["lives"] == lives


def test_the_pairs_resolve_in_order_and_the_second_hit_loses():
    duel = duel_at((1, 3))
    duel.turn(["high", "kesa"], [CHANGE, APPROACH])
    assert [reveal["lives"] for reveal in duel.told("reveal")] == [(2, 1), (2, 0)]
    assert duel.last("end") == {"winners": (1,)}


def test_a_deciding_first_card_ends_it_before_the_second():
    duel = duel_at((1, 3), lives=(1, 1))
    duel.turn(["high", "low"], [CHANGE, "low"])
    assert (len(duel.told("reveal")), duel.last("end")) == (1, {"winners": (1,)})


def test_two_different_cards_and_the_second_is_locked_for_a_round_with_both_halves():
    duel = duel_at()
    duel.picks(1, RETREAT)
    assert APPROACH not in duel.on_offer(1)
    duel.act(1, "take-back")
    duel.turn(["low", RETREAT], ["low", "high"])
    assert not {APPROACH, RETREAT} & duel.on_offer(1).keys()
    assert ("low", 0) in duel.on_offer(1)
    assert "can't play high" in duel.screen(1)
    duel.turn(["high", "low"], ["low", "balanced"])
    assert RETREAT in duel.on_offer(1)


def test_a_special_is_used_once_and_played_second_locks_nothing():
    duel = duel_at()
    duel.turn(["low", "kesa"], ["counter", "low"])
    five = {"step", "rush", "high", "low", "balanced"}
    assert {play.card for play in duel.on_offer(1)} == five
    assert {play.card for play in duel.on_offer(2)} == five - {"low"}


@pytest.mark.parametrize(("lives", "winners"), [((2, 1), (1,)), ((2, 2), ())])
def test_after_60_rounds_fewer_hits_taken_wins(lives, winners):
    duel = duel_at(lives=lives)
    for number in range(60):
        assert not duel.told("end")
        plays = ["balanced", ("high", "low")[number % 2]]
        duel.turn(plays, plays)
    assert duel.last("end") == {"winners": winners}


def test_on_seven_spaces_each_sees_their_special_and_secretly_picks_a_start():
    duel = Duel(specials=("kesa", "counter"), rules="stances", seven_spaces=True)
    items, before = duel.state.view(1).menu.items, duel.state.view(2)
    assert [item.action.value for item in items] == [f"{s} {n}" for s in (H, E) for n in (2, 3, 4)]
    assert str(items[0].preview[0].message) == "Your special: kesa"
    duel.act(1, "start", "earth 4")
    assert duel.state.view(2) == before
    duel.act(2, "start", "heaven 2")
    assert duel.field == (7, (4, 6), (2, 2), (E, H))
