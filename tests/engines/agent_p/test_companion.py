"""The companion, worked by a box's keys, and what it offers."""

from itertools import islice

import pytest

from buzzbox.modes.choices import Choice, Choices
from buzzbox_engines.agent_p import GAME
from buzzbox_engines.agent_p.rules import UNDO
from buzzbox_engines.bots import self_play
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Act
from buzzbox_engines.options import SetupError
from tests.boxes import Box, one_key_box, session_of, three_key_box
from tests.engines.cases import few_then_many
from tests.playing import Play
from tests.screens import assert_view_fits


@pytest.fixture
def loaded(monkeypatch):
    """P's cards come in order, and every die shows 1 but the d4, which shows 3."""
    monkeypatch.setattr(Dice, "shuffled", lambda dice, things: tuple(things))
    monkeypatch.setattr(Dice, "between", lambda dice, low, high: 3 if high == 4 else low)


@pytest.mark.sweep
@pytest.mark.usefixtures("loaded")
@pytest.mark.parametrize("config", [one_key_box(1), three_key_box(1)], ids=["one key", "three"])
def test_three_rounds_through_the_keys_with_a_wrong_entry_undone(parts, config):
    box = Box(parts, config, "agent-p", mode="companion")

    def sees(words, *chooses):
        assert words in box.reads().replace("\u00a0", " ")
        box.choose(1, *(chooses or ["Done"]))

    sees("Find P a pawn")
    sees("The box keeps P's cards and stamina")

    sees("Round 1: where did you paddle?", "Area 2")  # a slip: it was 5
    sees("P played 1, and spent 1 stamina chasing you Put P in area 2", "Undo")
    assert "P, stamina 1" in box.reads().replace("\u00a0", " ")
    sees("Round 1: where did you paddle?", "Area 5")
    sees("Put P in area 2")
    sees("P takes all that lies in areas 1 and 2 How many gadgets?", "None")
    sees("How much stamina?", "4\u00a0stamina")
    sees("You kept the map")

    sees("P, stamina 4", "Area 3")
    sees("P played 2, and spent 1 stamina chasing you Put P in area 3")
    sees("P takes all in area 2", "None")
    sees("How much stamina?", "None")
    sees("d6: 1, d4: 3", "Rolled 4")
    sees("You may pick one thing", "Stamina")
    sees("P takes all of them", "2\u00a0stamina")
    sees("Give P a blue gem")
    sees("d6: 1 < d4: 3 P hit you!")
    sees("Use a Bird", "No")
    sees("can hold 3 stamina Give P the map. Damage cube on 4")
    sees("Is a fake map played?", "No")
    sees("P has the map: give him a relic, face up Put P's keystones on his relics")

    sees("You, ♥ 2 P, stamina 2, relics 1, map", "More", "Snake")
    sees("Remove the cube. Take 1 stamina")
    sees("Round 3: where did you paddle?", "Area 3")
    sees("P played card 3 Put P in area 3")
    sees("What did you roll?", "Rolled 3")
    sees("Give him the map")
    sees("You may pick one thing", "Keystones")
    sees("Give him every keystone")
    sees("You may pick one thing", "Nothing")
    sees("Is a fake map played?", "Play a fake map")
    sees("Odd. P is not fooled Discard the fake map")
    sees("Is a fake map played?", "No")
    sees("give him a relic")

    sees("You, ♥ 3 P, stamina 2, relics 2, map", "More", "End the game")
    sees("Who won?", "P")
    sees("Is that right? P won!")
    assert box.last("end")["winners"] == ("P",)
    assert [fact["p"] for fact in box.told("kayak")] == [1, 1, 2, 3]
    assert box.told("undo") == [{"facts": 2}]  # his card, and the chase


def companion_states(seats, seed, **options):
    state = Play("agent-p", seats, seed, mode="companion", **options).state
    return [state, *(step.state for step in self_play(state, Level.NORMAL, seed))]


@pytest.mark.parametrize("seed", range(5))
def test_every_step_can_be_undone_back_to_the_start_and_the_dice_do_not_change(seed):
    *states, _ = companion_states(2, seed)
    state = states[-1]
    for earlier in reversed(states[:-1]):
        assert UNDO in state.view(2).actions
        state = state.step(Act(state.at_us, 2, UNDO)).state
        assert state.inner.progress == earlier.inner.progress
    assert UNDO not in state.view(2).actions


@pytest.mark.parametrize(("seats", "areas"), [(1, 3), (2, 3), (2, 9)])
@few_then_many(8, 40)
def test_an_impossible_entry_is_never_on_offer(seats, areas, games):
    offered = set()
    for seed in range(games):
        states = companion_states(seats, seed, areas=areas, hard=True)
        gone = set()  # what cannot be left, since he has already had his pick of it
        for state in islice(states, len(states) - 1):
            world, news, facts, choices, _ = state.inner.screen
            for fact in facts:
                kinds = ["map", "gadget", "keystone", "stamina"]
                if fact.name == "pick":
                    gone = set(kinds[: kinds.index(fact.fields["took"][0]) + 1])
                elif fact.name == "scramble":
                    gone = set()
            for name, value in choices.get(1, ()):
                offered.add(name)
                player = world.players.get(value)
                match name:
                    case "went":
                        assert 1 <= value <= areas
                    case "rolled":
                        assert 1 <= value <= 6
                    case "left":
                        assert value not in gone
                        assert value != "map" or world.map_place == world.his_place
                    case "fake":
                        assert value != world.holder
                        assert player.health.damage < 3
                    case "snake" | "chameleon":
                        assert player.relics
                        assert player.health.damage in (1, 2)
                    case "monkey" | "bird":
                        assert player.relics
                        assert name == "bird" or world.places[value] == world.his_place
                    case "seat" if "map?" in str(news.text) and world.round:
                        assert world.places[value] == world.map_place
            assert len(choices.get(1, "no question")) > 1
    assert offered >= {"went", "rolled", "left", "fake", "snake", "chameleon", "monkey", "bird"}


def test_the_solo_rule_is_announced_with_the_card_that_must_stay_out(loaded):
    game = Play("agent-p", 1, mode="companion", areas=9)
    while "3 rounds with the map" not in game.screen():
        assert len(game.facts) < 1000, "it was never announced"
        went = game.state.inner.screen.choices.get(1, [("onward", 0)])[0]
        game.act(1, *(("went", 9) if went[0] == "went" else went))
    assert "Take back one kayak card, but not the 9" in game.screen()
    assert len(game.told("kayak")) == 3


def test_no_bot_sits_in_on_a_real_game():
    capabilities = one_key_box(1).capabilities
    choices = {GAME.id: Choice(GAME.preset("companion"))}
    assert Choices(capabilities, (1,), bots=2, by_game=choices).setup(GAME).bots == ()
    with pytest.raises(SetupError, match="a person at every seat"):
        session_of(capabilities, GAME, bots=1, mode="companion")


@pytest.mark.parametrize("question", ["Who got the map?", "Who took the map?"])
def test_the_questions_between_two_players_fit(question):
    states = (state for seed in range(60) for state in companion_states(2, seed, areas=3))
    asked = next(state for state in states if question in str(state.inner.screen.news.text))
    assert_view_fits(asked.view(1))
