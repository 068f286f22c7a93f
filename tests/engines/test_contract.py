"""What every game promises, under every preset and every option."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from buzzbox.testing import contract
from buzzbox.testing.playing import bot_game, states_of, viewers
from buzzbox_engines import registry
from buzzbox_engines.bots import GameWithBots
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE, first_seats
from buzzbox_engines.options import SetupError, options_of
from buzzbox_engines.play import GameState, with_variants
from buzzbox_engines.registry import GAMES
from tests.engines.cases import RIVALRY, every_case, every_game, every_other_case
from tests.engines.hidden import WITH_OTHER_SECRETS
from tests.screens import LANGUAGES_DRAWN


@every_game
@pytest.mark.parametrize("level", Level)
def test_bots_play_it_to_the_end(game, options, seats, level):
    contract.bots_play_it_to_the_end(game, options, seats, level)


@every_other_case
def test_hard_bots_play_it_to_the_end(game, options, seats):
    """The other checks of these cases play them with easy and normal bots."""
    contract.bots_play_it_to_the_end(game, options, seats, Level.HARD)


@every_game
def test_its_rules_are_pure(game, options, seats):
    contract.its_rules_are_pure(game, options, seats)


SIMULATE = """
import sys
from buzzbox.cli.main import buzzbox
from buzzbox_engines import game_ids

for game in game_ids():
    options = ["--facts", "--games", "2", "--seed", sys.argv[1]]
    buzzbox(["simulate", game, *options], standalone_mode=False)
    print("-----")
"""


@pytest.mark.sweep
def test_a_seed_gives_one_game_in_every_process():
    def played(seed, hashes):
        environment = {**os.environ, "PYTHONHASHSEED": hashes}
        output = subprocess.check_output([sys.executable, "-c", SIMULATE, seed], env=environment)
        return output.split(b"-----")[:-1]

    runs = zip(registry.GAMES, played("5", "1"), played("5", "2"), played("6", "1"), strict=True)
    for game, first, again, other_seed in runs:
        assert first == again != other_seed, game.id


@every_game
def test_any_key_at_any_moment_is_safe_and_the_game_still_ends(game, options, seats):
    contract.any_key_at_any_moment_is_safe(game, options, seats)


@every_other_case
def test_any_key_is_safe_whatever_the_options(game, options, seats):
    contract.any_key_at_any_moment_is_safe(game, options, seats, seeds=[1])


@every_case
def test_bots_do_only_what_their_view_offers(game, options, seats):
    contract.bots_do_only_what_their_view_offers(game, options, seats)


@every_game
def test_no_view_leaks_a_secret(game, options, seats):
    assert_secrets_are_kept(game, seats, states_of(game, options, seats))


@every_other_case
def test_no_option_makes_a_view_leak_a_secret(game, options, seats):
    assert_secrets_are_kept(game, seats, states_of(game, options, seats)[::3])


def assert_secrets_are_kept(game, seats, states):
    change = WITH_OTHER_SECRETS[game.id]
    for state in states:
        views = {viewer: state.view(viewer) for viewer in viewers(seats)}
        assert contract.no_view_leaks_a_secret(state, views, change) or state.over
        contract.its_sounds_are_known(game, views)
        assert_no_phone_sounds_a_secret(views, replace(state, inner=change(state.inner, TABLE)))


def assert_no_phone_sounds_a_secret(views, other):
    """Its neighbours hear it, so it may not even play what its owner knows."""
    seat = other.seats[0]
    if other.game.id != "drill":  # whose tablets tell each pupil at once how they did
        assert other.view(seat).own_sound == views[seat].own_sound


@pytest.mark.parametrize("mode", ["keys", "taps", "aloud"])
def test_nothing_heard_in_fiesen7_tells_whose_turn_it_is_even_with_hints(mode):
    def heard(state):
        table, own = state.view(TABLE), [state.view(seat).own_sound for seat in state.seats]
        return table.sound, table.speech, table.music, own

    seats, options = first_seats(3), {"mode": mode, "cards_each": 5, "hints": True}
    for state, *_ in bot_game(registry.game_named("fiesen7"), options, seats, 1, Level.EASY):
        other = replace(state.inner, due=state.inner.due % 3 + 1)
        assert heard(replace(state, inner=other)) == heard(state)


@every_game
def test_a_sample_of_screens_fits(game, options, seats):
    contract.its_screens_fit(game, options, states_of(game, options, seats)[::11], LANGUAGES_DRAWN)


@pytest.mark.sweep
@every_case
def test_no_screen_overflows(game, options, seats):
    contract.its_screens_fit(game, options, states_of(game, options, seats), LANGUAGES_DRAWN)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_lobby_offers_only_values_that_are_allowed(game):
    for name, option in options_of(game.options).items():
        for value in option.steps:
            assert option.read(name, value) in (value, (value,))


@pytest.mark.parametrize("game", with_variants(GAMES), ids=lambda game: game.id)
def test_its_check_refuses_just_what_cannot_start(game):
    def refusal(attempt, *arguments):
        try:
            attempt(*arguments)
        except SetupError as error:
            return str(error)
        return None

    offered = options_of(game.options).items()
    changes = [{name: value} for name, option in offered for value in option.steps]
    counts = (game.seats[0], min(game.seats[-1], 8))
    for preset, change, count in product(game.presets, changes, counts):
        options, seats = game.read_options({**preset.options, **change}), first_seats(count)
        assert refusal(game.check, options, seats, None) == refusal(game.start, options, seats, 0)


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_hard_bot_beats_an_easy_one(game):
    winners = []
    for seed in range(40):
        seats = first_seats(max(game.seats[0], 2))
        options = {**game.presets[0].options, **RIVALRY.get(game.id, {})}
        state = GameState.start(game, options, seats, seed).state
        easy = GameWithBots.gather(state, (HOST, *seats[1:]), Level.EASY, seed).bots
        with_bots = GameWithBots(
            state, easy + GameWithBots.gather(state, (1,), Level.HARD, seed).bots
        )
        while not (state := with_bots.state).over:
            event = with_bots.next_event_alone()
            with_bots, _ = with_bots.step(event)
        winners += [state.inner.winners] * (state.inner.winners != ("P",))
    assert winners.count((1,)) > len(winners) * 2 / 3 > 10
