import pytest

from buzzbox_engines.agent_p import GAME
from buzzbox_engines.agent_p.rules import ONWARD
from buzzbox_engines.bots import Bot
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Act
from buzzbox_engines.play import GameState


def share_won(games, *, at_random=False, **options):
    """The bot is `simulate`'s, but is not woken for news."""
    wins = 0
    for seed in range(games):
        state = GameState.start(GAME, options, (1,), seed).state.inner
        memory, dice = Bot.seated(GAME, 1, Level.NORMAL, seed).memory, Dice(seed)
        while state.winners is None:
            action = ONWARD
            if choices := state.screen.choices.get(1):
                sight = GAME.look(state, 1)
                action = dice.pick(choices) if at_random else GAME.think(memory, sight).action
            state = GAME.step(state, Act(0, 1, action)).state
        wins += state.winners == (1,)
    return wins / games


def test_the_default_bot_wins_some_games_and_more_than_chance():
    assert share_won(20, at_random=True) < 0.3 <= share_won(40) <= 0.7


@pytest.mark.sweep
def test_the_default_bot_wins_about_half_fewer_on_hard_and_far_more_than_chance():
    usual = share_won(700)  # its standard error is 0.02
    assert 0.4 <= usual <= 0.6
    assert share_won(500, hard=True) < usual - 0.05
    assert share_won(100, at_random=True) < usual - 0.25
