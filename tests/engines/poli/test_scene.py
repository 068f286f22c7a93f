from itertools import islice

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import TABLE, Action
from buzzbox_engines.poli.rules import swap_action
from tests.engines.poli.dealing import (
    BOSS,
    CHILI,
    CITRUS,
    DOG,
    GINGER,
    NORI,
    POLI,
    POPPY,
    RAINBOW,
    SANSHO,
    SESAME,
    SEVEN,
    Deal,
)
from tests.playing import Play

NORI_PLACE = 3


def shown(table, viewer=TABLE):
    return table.state.view(viewer).scene.data


def actions_in(value):
    if isinstance(value, Action):
        return {value}
    return set().union(*map(actions_in, value)) if isinstance(value, tuple) else set()


def test_a_phone_names_the_card_that_it_gives():
    table = Deal([], [SESAME, SESAME, POPPY], [])
    table.act(2, *swap_action(NORI_PLACE, NORI, SESAME))
    assert table.wait_for("swap") == {"seat": 2, "took": NORI, "gave": SESAME}


@pytest.mark.parametrize(
    ("seat", "place", "wanted", "gift"),
    [
        (2, 3, CHILI, POPPY),
        (2, 3, NORI, BOSS),
        (2, 3, NORI, NORI),
        (2, 7, NORI, POPPY),
        (1, 3, NORI, POPPY),
    ],
    ids=["not there", "not held", "like for like", "no such place", "on turn"],
)
def test_these_swaps_are_refused(seat, place, wanted, gift):
    table = Deal([POPPY], [POPPY, NORI], [])
    table.act(seat, *swap_action(place, wanted, gift))
    table.wait(1)
    assert table.told("swap") == []


@pytest.mark.parametrize("apart_us", [0, 101, 300_000])
def test_of_two_phones_after_one_card_the_loser_does_not_get_what_replaced_it(apart_us):
    table = Deal([], [CHILI], [CHILI])
    table.act(2, *swap_action(NORI_PLACE, NORI, CHILI))
    table.wait(us=apart_us)
    table.act(3, *swap_action(NORI_PLACE, NORI, CHILI))
    table.wait(1)
    assert len(table.told("swap")) == 1
    assert {table.hand(2), table.hand(3)} == {(NORI,), (CHILI,)}
    assert table.hand(2) == (NORI,) or apart_us == 0


def test_a_phone_has_every_move_that_keys_have_and_no_gesture():
    names = set()
    for seed in range(3):
        start = Play("poli", 4, seed, quiet=seed % 2).state
        for state, _ in islice(self_play(start, Level.NORMAL, seed), 2000):
            view = state.view(1)
            offered = actions_in(view.scene.data)
            # A phone's one swap does the work of these two.
            moves = {a for a in view.untimed if a.name not in ("take", "offer")}
            assert offered == moves - {
                Action("ship", a.value) for a in moves if a.name == "ship-and-end"
            }
            names |= {action.name for action in offered}
    assert names >= {"swap", "ship", "taste", "peek", "announce", "sneak", "seize", "name"}
    assert "gesture" not in names


@pytest.mark.parametrize(("card", "options"), [(DOG, {}), (BOSS, {"quiet": True})])
def test_the_tv_shows_nothing_of_a_silent_raid_until_it_is_judged(card, options):
    table = Deal([card, NORI], [POLI], [], **options)
    before = shown(table)
    table.act(1, "sneak", card)
    assert shown(table) == before
    table.wait_for("raid")
    table.act(2, "announce", POLI)
    table.gestures(card, 2)
    assert shown(table) == before
    assert shown(table, 2).raid.wasted
    table.gestures(card, 3)
    table.wait_for("slowest")
    assert [trader.hand_size for trader in shown(table).traders] == [1, 0, 0]


def test_a_void_does_not_tell_the_tv_whose_silent_card_it_was():
    table = Deal([DOG], [], [])
    table.raids(1, DOG, "sneak")
    table.void()
    data = shown(table)
    assert (str(data.void_reason), data.raid) == ("a loose wire", None)
    assert data.traders[0].hand_size == 1


def test_a_verdict_has_each_time_and_gap_and_who_never_answered():
    table = Deal([POLI], [], [], [])
    table.raids(1, POLI)
    table.gestures(POLI, 4, 2, apart_ms=300)
    table.wait_for("slowest")
    raid = shown(table).raid
    assert raid.reactions == ((4, 300_000, 0), (2, 600_000, 300_000), (3, None, 0))
    assert (raid.victim, raid.tied) == (3, False)


def test_cards_from_a_hand_are_face_down_to_all_but_the_two():
    table = Deal([POLI], [SESAME, RAINBOW, DOG], []).catches(2)
    table.seizes("name", SESAME)
    seen = [shown(table, viewer).moves[-1].cards for viewer in (1, 2, 3, TABLE)]
    assert seen == [(SESAME, RAINBOW)] * 2 + [(None, None)] * 2


def test_the_robber_is_told_what_each_shipped_card_would_cost_and_the_tv_what_it_did():
    table = Deal([POLI], [], [], shipped={2: ((CITRUS,) * 5, SEVEN)}).catches(2)
    five, *seven = shown(table, 1).own.loot.openings
    assert [five.points_lost, *{each.points_lost for each in seven}] == [10 - 6, 30]
    table.seizes(*five.action)
    move = shown(table).moves[-1]
    assert (move.kind, move.cards, move.points) == ("rob_shipment", (CITRUS,), 4)


def test_the_last_scoring_accounts_for_every_point_and_ends_with_the_winner():
    hands = [GINGER] * 4 + [DOG], [], [SANSHO] * 2
    table = Deal(*hands, deck=(POPPY,), shipped={1: ((NORI,) * 3,), 3: ((CHILI,) * 3,)})
    table.wait_for("end")
    assert shown(table).finale == (
        (2, 0, 0, (), (POPPY,)),
        (3, 3, 0, (), (SANSHO, SANSHO)),
        (1, 3, 6, (((GINGER,) * 4, 6),), (DOG,)),
    )
    placings = [(who, place, str(score)) for who, place, score, *_ in table.state.placings]
    assert placings == [(1, 1, "Points: 9"), (3, 2, "Points: 3"), (2, 3, "Points: 0")]
