"""A bot that takes a seat in mid-game has seen nothing so far, and must still play to the end."""

from itertools import islice

import pytest

from buzzbox.testing.playing import MOST_STEPS, bot_game
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import first_seats
from buzzbox_engines.registry import GAMES, game_named

FIESEN7 = [
    (game_named("fiesen7"), {"mode": mode, "clock_ms": 0, "cards_each": 4, "own_sounds": sounds})
    for mode in ("keys", "taps", "aloud")
    for sounds in (False, True)
]
CASES = [*((game, game.presets[0].options) for game in GAMES), *FIESEN7]


@pytest.mark.parametrize(("game", "options"), CASES, ids=lambda each: getattr(each, "id", ""))
def test_fresh_bots_finish_a_game_from_wherever_it_stands(game, options):
    steps = bot_game(game, options, first_seats(max(game.seats[0], 2)), seed=2)[:-1]
    handovers = 30 if game.id == "fiesen7" else 3  # there, it matters what a bot has seen
    for seed, (state, _) in enumerate(steps[:: max(len(steps) // handovers, 1)]):
        *_, last = islice(self_play(state, Level.EASY, seed), MOST_STEPS)
        assert last.state.over
