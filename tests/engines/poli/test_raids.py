import pytest

from buzzbox_engines.events import TABLE, Shown
from buzzbox_engines.poli.raids import open_action
from tests.engines.poli.dealing import (
    BOSS,
    CHILI,
    DOG,
    NORI,
    POLI,
    POPPY,
    RAINBOW,
    SESAME,
    SEVEN,
    Deal,
)
from tests.screens import assert_view_fits


def test_a_raid_starts_250_ms_after_its_card_and_robs_the_slowest():
    table = Deal([], [BOSS], [], [])
    table.raids(2, BOSS)
    assert (table.now_us, table.last("raid")) == (250_000, {"user": 2, "card": BOSS})
    table.gestures(BOSS, 4, 1, 3)
    assert table.wait_for("slowest")["seat"] == 3
    for viewer in (1, 2, 3, 4, TABLE):
        assert "4 100.000  1 200.000 +100.000 3 300.000 +200.000" in table.screen(viewer)


def test_a_second_card_within_250_ms_sends_both_back():
    table = Deal([POLI], [DOG], [])
    table.act(1, "announce", POLI)
    table.wait(249)
    table.act(2, "sneak", DOG)
    table.wait(1000)
    assert (table.told("raid"), table.hand(1), table.hand(2)) == ([], (POLI,), (DOG,))


def test_a_card_played_during_a_raid_is_discarded_with_no_effect():
    table = Deal([DOG], [POLI], [])
    table.raids(1, DOG, "sneak")
    table.act(2, "announce", POLI)
    table.wait_for("seize")
    assert (len(table.told("raid")), table.state.inner.discards) == (1, (POLI, DOG))


@pytest.mark.parametrize(("card", "keys"), [(POLI, "AC"), (BOSS, "BC"), (DOG, "AB")])
def test_an_announced_card_is_on_every_screen_with_its_keys_and_a_sound(card, keys):
    table = Deal([card], [], [])
    table.raids(1, card)
    for viewer in (2, 3, TABLE):
        shout, discs, _ = table.state.view(viewer).body
        assert str(shout.message) == f"{card.upper()}!"
        assert "".join(str(tile.face) for tile in discs.tiles if tile.marked) == keys
    [chord] = [key for key in table.state.view(2).bindings if key.action.value == card]
    assert (chord.key + chord.partner, bool(table.state.view(TABLE).sound)) == (keys, True)


@pytest.mark.parametrize(("card", "options"), [(DOG, {}), (POLI, {"quiet": True})])
def test_a_silent_card_is_an_icon_in_a_corner_and_nothing_else_changes(card, options):
    table = Deal([card], [SESAME], [], **options)
    own, shared = table.state.view(2), table.state.view(TABLE)
    table.raids(1, card, "sneak")
    now = table.state.view(2)
    assert (str(now.badge.text), now.body, now.menu, now.lamp) == (
        card,
        own.body,
        own.menu,
        own.lamp,
    )
    assert table.state.view(TABLE) == shared


def test_without_quiet_only_the_dog_can_sneak():
    table = Deal([POLI], [], [])
    table.act(1, "sneak", POLI)
    table.wait(1000)
    assert (table.told("raid"), table.hand(1)) == ([], (POLI,))


def test_the_dog_is_timed_from_each_seats_own_screen():
    table = Deal([DOG], [], [])
    table.shows_cues = False
    table.raids(1, DOG, "sneak")
    for cue in table.state.cues:
        table.send(Shown(table.now_us, cue.id))
        table.wait(100)
    table.gestures(DOG, 2, 3, apart_ms=50)
    assert table.wait_for("slowest") == {"seat": 2, "times_us": {3: 200_000, 2: 250_000}}


@pytest.mark.parametrize(("card", "allowed_ms"), [(POLI, 5000), (BOSS, 5000), (DOG, 10_000)])
def test_no_gesture_in_the_time_allowed_is_slower_than_any(card, allowed_ms):
    table = Deal([card], [], [])
    table.raids(1, card)
    assert table.gestures(card, 2, apart_ms=allowed_ms)
    assert table.told("slowest") == []
    table.wait(us=1)
    assert table.last("slowest")["seat"] == 3


@pytest.mark.parametrize("gesturing", [(), (1, 2, 4)])
def test_among_tied_seats_the_victim_is_the_first_clockwise_from_the_user(gesturing):
    table = Deal([], [], [POLI], [])
    table.raids(3, POLI)
    for seat in gesturing:
        table.act(seat, "gesture", POLI)
    assert table.wait_for("slowest")["seat"] == 4


def test_a_wrong_gesture_locks_for_one_second_and_trying_again_does_not_renew_it():
    table = Deal([POLI], [], [])
    table.raids(1, POLI)
    assert not table.gestures(BOSS, 2)
    assert not table.gestures(POLI, 2, apart_ms=999)
    assert table.gestures(POLI, 2, apart_ms=1)


def test_a_gesture_with_no_card_up_locks_for_five_seconds():
    table = Deal([DOG], [], [])
    assert not table.gestures(DOG, 2, apart_ms=0)
    table.raids(1, DOG, "sneak")
    assert not table.gestures(DOG, 2, apart_ms=4749)
    assert table.gestures(DOG, 2, apart_ms=1)


def test_turns_and_swaps_go_on_during_a_raid():
    table = Deal([DOG], [], [SESAME])
    table.raids(1, DOG, "sneak")
    table.act(1, "end-turn")
    table.takes(3, NORI)
    table.wait_for("turn")
    assert (table.hand(3), table.told("slowest")) == ((NORI,), [])


def test_a_void_raid_is_run_again():
    table = Deal([POLI], [], [])
    table.raids(1, POLI)
    table.gestures(POLI, 2)
    table.void()
    table.wait(2500)
    table.gestures(POLI, 3, 2)
    assert (table.wait_for("slowest")["seat"], len(table.told("raid"))) == (2, 1)


@pytest.mark.parametrize(("hand", "taken"), [([NORI] * 3, 2), ([NORI], 1)])
def test_random_takes_two_cards_or_the_one_there_is(hand, taken):
    table = Deal([POLI], hand, [], shipped={2: ((CHILI,) * 3,)}).catches(2)
    assert table.seizes("seize") == table.hand(1) == (NORI,) * taken
    assert len(table.hand(2)) == len(hand) - taken


@pytest.mark.parametrize(
    ("named", "taken"),
    [(NORI, (NORI, NORI, RAINBOW)), (SESAME, (RAINBOW,)), (DOG, (DOG,)), (BOSS, ())],
)
def test_naming_takes_all_of_a_name_and_a_spice_takes_the_rainbows_too(named, taken):
    table = Deal([POLI], [NORI, NORI, RAINBOW, DOG, CHILI], []).catches(2)
    assert table.seizes("name", named) == table.hand(1) == taken
    assert (table.last("seize")["method"], table.last("seize")["named"]) == ("name", named)


@pytest.mark.parametrize(
    ("shipment", "card", "stays", "returns"),
    [
        ((NORI,) * 4, NORI, ((NORI,) * 3,), ()),
        ((NORI,) * 3, NORI, (), (NORI, NORI)),
        ((NORI, RAINBOW, RAINBOW, RAINBOW), NORI, (), (RAINBOW,) * 3),
        (SEVEN, CHILI, (), SEVEN[1:]),
    ],
    ids=["scored again", "two left", "rainbows only", "a broken seven"],
)
def test_a_card_from_a_shipment(shipment, card, stays, returns):
    table = Deal([POLI], [], [], shipped={2: (shipment,)}).catches(2)
    assert table.seizes(*open_action(0, card)) == table.hand(1) == (card,)
    assert (table.shipments(2), table.hand(2)) == (stays, returns)


def test_a_victim_left_with_nothing_draws_one_and_the_card_is_discarded():
    table = Deal([POLI], [NORI], []).catches(2)
    table.seizes("seize")
    assert (table.hand(2), table.state.inner.discards) == ((POPPY,), (POLI,))


def test_only_the_user_chooses_and_after_15_seconds_it_is_random():
    table = Deal([POLI], [NORI], []).catches(2)
    slowest_us = next(fact.at_us for fact in table.facts if fact.name == "slowest")
    table.act(3, "name", NORI)
    assert table.wait_for("seize")["method"] == "random"
    assert table.now_us - slowest_us == 15_000_000


def test_only_the_robber_and_the_robbed_see_what_was_taken():
    table = Deal([POLI], [SESAME, DOG], []).catches(2)
    table.seizes("name", DOG)
    table.takes(2, NORI)
    table.wait_for("swap")
    assert "Seat 1 took dog" in table.screen(2)
    assert "dog" not in table.screen(3) + table.screen()


def test_the_longest_loot_fits_beside_the_hand_and_names_the_robber():
    table = Deal([POLI], [NORI, *[SESAME, RAINBOW] * 4], []).catches(2)
    table.seizes("name", SESAME)
    assert table.screen(2).endswith("Seat 1 took sesame\u00d74, rainbow\u00d74")
    assert table.screen(3).endswith("Seat 1 took 8 from Seat 2")
    assert_view_fits(table.state.view(2))


def test_the_score_beside_anothers_turn_says_whose_it_is():
    table = Deal([], [], [], shipped={1: (SEVEN,)})
    assert table.screen(2).endswith("Seat 1's turn. You: 0pts")
