"""Checks that a game keeps the contract. Only `check_game` is public, and it needs no pytest."""

import re
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.plugins.guard import guarded
from buzzbox.plugins.loading import problem_with_id
from buzzbox.plugins.problems import in_words
from buzzbox.testing import contract
from buzzbox.testing.contract import OtherSecrets
from buzzbox.testing.playing import (
    first_preset,
    option_variants,
    playable,
    preset_variants,
    states_of,
    viewers,
)
from buzzbox.testing.translations import gaps_in_translations, messages_in
from buzzbox_engines.contract import GameError, Level
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.options import SetupError, options_of
from buzzbox_engines.play import AnyGame, GameState
from buzzbox_engines.registry import GAMES
from buzzbox_engines.words import Message

__all__ = ["check_game"]


def check_game(game: AnyGame, with_other_secrets: OtherSecrets | None = None) -> None:
    """Plays a game under each preset and option, and raises `AssertionError` at its first fault.

    To look for leaks it needs `with_other_secrets(state, viewer)`, which returns the state with
    all that this viewer may not know changed. A gap in its translations is only a warning.
    """
    __tracebackhide__ = True  # pytest then shows the message, and none of this
    try:
        if problem := problem_with_id(game.id, GAMES):
            raise GameError(problem)
        module = sys.modules.get(getattr(game.draw, "__module__", ""))
        game = guarded(game, Path(getattr(module, "__file__", game.id)), _raise)
    except (GameError, SetupError) as error:
        raise AssertionError(f"The game cannot be loaded: {in_words(error)}") from None
    cases = [*playable(game, (*preset_variants(game), *option_variants(game, {}, {})))]
    if not any(playable(game, first_preset(game))):
        raise AssertionError(f"{game.id} refuses to start with its first preset.")
    messages = {*messages_in((game, options_of(game.options)))}
    for options, seats in cases:
        try:
            messages |= _check(game, options, seats, with_other_secrets)
        except (AssertionError, GameError) as error:
            case = f"With {len(seats)} at the table, and the options {dict(options)}"
            raise AssertionError(f"{case}: {error}") from error.__cause__
    for gap in gaps_in_translations(messages):
        warnings.warn(gap, stacklevel=2)


def _check(
    game: AnyGame,
    options: Mapping[str, object],
    seats: tuple[Seat, ...],
    change: OtherSecrets | None,
) -> set[Message]:
    """Checks one way of playing the game, and returns the messages that it showed."""
    for level in Level:
        contract.bots_play_it_to_the_end(game, options, seats, level)
    contract.its_rules_are_pure(game, options, seats)
    contract.any_key_at_any_moment_is_safe(game, options, seats)
    contract.bots_do_only_what_their_view_offers(game, options, seats)
    states = _unlike(states_of(game, options, seats))
    messages = {*messages_in(game.how_to_play(game.read_options(options)))}
    for state in states:
        views = {viewer: state.view(viewer) for viewer in viewers(seats)}
        if change:
            contract.no_view_leaks_a_secret(state, views, change)
        contract.its_sounds_are_known(game, views)
        contract.its_scenes_data_can_be_sent(views)
        messages.update(messages_in(views))
    if change and all(change(s.inner, v) == s.inner for s in states for v in (TABLE, *seats)):
        raise AssertionError("with_other_secrets changes nothing, so it could show no leak.")
    contract.its_screens_fit(game, options, states, [*LANGUAGES.values()])
    contract.its_entry_in_the_lobby_fits(game, options, seats, [*LANGUAGES.values()])
    return messages


def _unlike(states: list[GameState]) -> list[GameState]:
    """Keeps each state whose views have new words or widgets, and every tenth of the rest."""
    seen, kept = set[object](), []
    for at, state in enumerate(states):
        views = repr([state.view(viewer).body for viewer in (TABLE, state.seats[0])])
        if (kind := re.sub(r"\d|True|False", "", views)) not in seen or at % 10 == 0:
            seen.add(kind)
            kept.append(state)
    return kept


def _raise(error: GameError) -> NoReturn:
    raise AssertionError(str(error)) from error.__cause__
