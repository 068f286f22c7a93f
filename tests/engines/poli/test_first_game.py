"""The first preset, the rule cards, the seat's menu, and what a mistake is told."""

from collections import Counter

import pytest

from buzzbox_engines import actions
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import SECOND, TABLE, Action
from buzzbox_engines.poli import GAME
from buzzbox_engines.views import View
from tests.engines.poli.dealing import (
    BOSS,
    CITRUS,
    DOG,
    NORI,
    POLI,
    POPPY,
    RAINBOW,
    SANSHO,
    SESAME,
    Deal,
)
from tests.engines.poli.presses import tally
from tests.playing import Play, words_in
from tests.screens import assert_view_fits

NOT_IN_PLAY = ("chili", "nori", "ginger", "dog", "boss", "taste", "seven")
# Turns and presses in the first 24 games, with the menu at eaacc43, which went in the cards' order.
BEFORE = {"first": (83, 379), "classic": (159, 1060)}


@pytest.mark.parametrize(("seats", "turns"), [(3, 5), (4, 4), (5, 3), (6, 3)])
def test_the_first_game_gives_everyone_as_many_turns_with_six_kinds_of_card(seats, turns):
    table = Play("poli", seats, simple=True)
    state = table.state.inner
    cards = {*state.deck, *state.discards, *state.sandbox}
    assert cards == {SANSHO, CITRUS, SESAME, POPPY, RAINBOW, POLI}
    table.wait_for("end")
    assert Counter(each["seat"] for each in table.told("turn")) == dict.fromkeys(state.seats, turns)


def test_setting_most_of_a_short_deck_aside_leaves_everyone_a_turn():
    table = Play("poli", 6, simple=True, set_aside=40)
    table.wait_for("end")
    assert len(table.told("turn")) == 6


def test_in_the_first_game_only_a_turn_with_something_to_ship_waits_for_its_player():
    table = Deal([SESAME], [POPPY], [], simple=True)
    table.act(1, "browse")
    table.wait_for("turn")
    assert table.now_us == 4 * SECOND
    table.wait_for("turn")  # seat 2 drew two more poppies
    assert table.now_us == 24 * SECOND


def test_the_first_game_neither_shows_nor_explains_what_is_not_in_play():
    cards = GAME.how_to_play(GAME.read_options({"simple": True}))
    shown = [f"{card.words} {words_in(card.panel)}" for card in cards]
    for state, facts in self_play(Play("poli", 3, simple=True).state, Level.NORMAL, 1):
        if any(fact.name in ("raid", "seize", "swap") for fact in facts) or state.inner.raid:
            for view in map(state.view, (TABLE, *state.seats)):
                shown += repr(view.actions), repr(view.scene.data).replace("taste=", "")
    text = " ".join(shown).lower().replace("seven=", "").replace("seven_points=none", "")
    assert "'name'" in text
    assert [word for word in NOT_IN_PLAY if word in text] == []


@pytest.mark.parametrize("simple", [False, True])
@pytest.mark.parametrize("quiet", [False, True])
def test_the_rule_cards_tell_of_silent_raids_only_where_there_are_any(simple, quiet):
    cards = GAME.how_to_play(GAME.read_options({"simple": simple, "quiet": quiet}))
    assert any("silence" in str(card.words) for card in cards) == (quiet or not simple)
    for card in cards:
        assert_view_fits(View(card.panel))


@pytest.mark.sweep
@pytest.mark.parametrize("preset", BEFORE)
def test_a_usual_turn_takes_at_most_half_the_presses_that_it_did(preset):
    turns, _, presses = tally(preset, 24)
    turns_before, presses_before = BEFORE[preset]
    assert presses.total() / turns <= presses_before / turns_before / 2


def test_the_cursor_waits_on_a_swap_that_gains_or_else_on_nothing():
    table = Deal([], [NORI, NORI, POPPY], [RAINBOW, RAINBOW])
    assert table.state.view(2).menu.start == (Action("take", "4 rainbow"),)
    assert table.state.view(3).menu.start == (Action("browse"),)


def test_equal_cards_in_the_sandbox_are_one_entry():
    table = Deal([], [POPPY], [])
    table.rig(sandbox=(NORI, CITRUS, NORI, NORI, CITRUS))
    labels = [str(item.label) for item in table.state.view(2).menu.items]
    assert labels == ["Get nori for poppy", "Get citrus for poppy", "Just watching"]


def test_the_last_shipment_that_a_hand_can_make_ends_the_turn_too():
    table = Deal([NORI] * 4 + [SESAME] * 5, [], [])
    for _ in range(2):
        assert "YOUR TURN" in table.screen(1)
        table.act(1, *table.state.view(1).menu.start[0])
    assert [each["points"] for each in table.told("ship")] == [10, 6]
    assert (table.wait_for("turn"), table.now_us) == ({"seat": 2}, 4 * SECOND)


def test_a_program_may_still_ship_and_then_end_its_turn():
    table = Deal([NORI] * 4, [], [])
    for action in Action("ship", "nori nori nori nori"), Action("end-turn"):
        table.wait(5000)
        assert action in actions(table.state, 1)
        table.act(1, *action)
    table.wait(1)
    assert [each["points"] for each in table.told("ship")] == [6]
    assert (table.state.inner.turn, table.state.inner.turn_since_us) == (2, 10 * SECOND)


@pytest.mark.parametrize(
    ("how", "card", "keys"), [("announce", BOSS, "B+C"), ("sneak", DOG, "A+B")]
)
def test_a_wrong_gesture_is_told_the_right_one(how, card, keys):
    table = Deal([card], [], [])
    table.raids(1, card, how)
    table.gestures(POLI, 2)
    assert f"No! {card} is {keys}" in table.screen(2)
    assert table.state.view(2).scene.data.own.fumbled == card


def test_a_guess_a_late_raid_and_a_lost_swap_are_each_told_why():
    table = Deal([DOG], [POPPY, BOSS], [SESAME])
    table.takes(2, RAINBOW)
    table.wait(1)
    table.takes(3, RAINBOW)
    table.wait(1)
    assert "That card had just gone" in table.screen(3)
    table.gestures(DOG, 3)
    assert "Locked: no raid was on" in table.screen(3)
    table.raids(1, DOG, "sneak")
    table.act(2, "announce", BOSS)
    assert "Too late: a raid was on" in table.screen(2)
