"""The guided round, played by people who do only what the tips say."""

import re
from itertools import islice

import pytest

from buzzbox_engines.agent_p import GAME
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import SECOND, TABLE, Tick
from buzzbox_engines.play import GameState
from tests.boxes import one_key_box, three_key_box
from tests.learners import Learners

LABELS = {"roll again": "Reroll", "reroll": "Reroll", "keep your": "Keep", "pick": "The map"}


def follow_the_tips(box, before_obeying=lambda seat, label: None):
    while box.is_learning:
        asked = [seat for seat in box.people if box.screen(seat).view.menu]
        if not asked:
            box.wait(500)
            continue
        tip = box.read_the_tip(asked[0]).lower()
        area = re.search(r"area (\d)", tip)
        label = f"Area {area[1]}" if area else next(LABELS[k] for k in LABELS if k in tip)
        before_obeying(asked[0], label)
        box.choose(asked[0], label)


def test_one_key_is_chased_and_shot_at_and_keeps_the_map_in_about_a_minute(parts):
    box = Learners(parts, one_key_box(1), "agent-p", hard=True)
    follow_the_tips(box)
    assert 40 < box.took_s < 90
    assert [each["holder"] for each in box.told("relic")] == [1, 1]
    assert (len(box.told("chase")), len(box.told("gun"))) == (1, 1)
    # Two relics, and two keystones that fit the first.
    assert [box.state.screen.world.score(who) for who in (1, "P")] == [3 + 3 + 2 + 2, 0]
    assert box.tips(1)[0] == "Outscore P, the spy, in 8 rounds"
    assert all(stayed_s >= 0.06 * len(tip) for tip, stayed_s in box.stays_s(1))


@pytest.mark.sweep
def test_two_both_act_and_a_wrong_answer_gets_a_reason_and_another_go(parts):
    box, corrections = Learners(parts, three_key_box(2), "agent-p", soft_damage=True), []

    def err(seat, label):
        wrong = {"Reroll": "Keep", "Keep": "Reroll", "The map": "Gadget"}.get(label, "Area 5")
        box.choose(seat, wrong)
        corrections.append((seat, box.tip(seat)))

    follow_the_tips(box, err)
    assert corrections == [
        (1, "For this practice, choose area 2"),
        (2, "For this practice, choose area 1"),
        (1, "For this practice, choose area 3"),
        (2, "For this practice, choose area 3"),
        (1, "P's 4 beats a 2. Roll again"),
        (2, "A 6 is hard to beat. Keep your roll"),
        (1, "Only the map wins a relic. Pick it"),
    ]
    assert [each["holder"] for each in box.told("relic")] == [1, 1]
    assert any(tip.endswith(": Pick the map!") for tip in box.tips(TABLE))
    assert not any("Pick the map" in tip for tip in box.tips(2))


def test_whoever_is_idle_is_answered_for_after_twenty_seconds():
    state = GameState.start(GAME, {}, (1, 2), 1, guided=True).state
    state = state.step(Tick(state.deadline_us)).state
    assert not state.inner.screen.world.places
    state = state.step(Tick(state.at_us + 20 * SECOND)).state
    assert state.inner.screen.world.places == {1: 2, 2: 1}


def test_a_bot_that_takes_a_leaver_s_seat_plays_along():
    state = GameState.start(GAME, {}, (1, 2), 1, guided=True).state
    *_, last = islice(self_play(state, Level.EASY, 1), 60)
    assert last.state.over


def test_no_press_hurries_a_tip_away(parts):
    box = Learners(parts, one_key_box(1), "agent-p")
    box.tap(1)
    assert "Outscore P" in box.tip(1)


@pytest.mark.parametrize("seats", [1, pytest.param(2, marks=pytest.mark.sweep)])
def test_the_companion_has_a_dry_run_of_one_round(parts, seats):
    box = Learners(parts, one_key_box(seats), "agent-p", mode="companion")
    while box.is_learning:
        tip = box.read_the_tip()
        assert tip
        box.choose(1, "1\N{NO-BREAK SPACE}gadget") if "Try 1" in tip else box.hold(1)
    assert len(box.told("relic")) == 1
    assert box.told("gun")
    assert any("Undo" in tip for tip in box.tips())
