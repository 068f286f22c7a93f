"""Collects what the box may say aloud: in bots' games, on the rule cards, and as names."""

from contextlib import suppress
from itertools import islice

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.speech import can_be_read
from buzzbox.modes.screens import how_to_play_item
from buzzbox.session.looks import LOOKS
from buzzbox.session.players import BOT_NAMES
from buzzbox.session.setup import Setup
from buzzbox_engines import registry
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import TABLE, first_seats
from buzzbox_engines.options import SetupError, options_of
from buzzbox_engines.play import GameState

GAMES = (*registry.GAMES, *(game.with_a_pack for game in registry.GAMES if game.with_a_pack))
NAMES = (*(look.name for look in LOOKS), LOOKS[0]._replace(number=2).name, *BOT_NAMES)


def variants(game):
    """Yields each preset's options, and the same with one option at each of its steps."""
    for preset in game.presets:
        yield preset.options
        for name, option in options_of(game.options).items():
            values = (True, False) if isinstance(option.default, bool) else option.steps
            yield from ({**preset.options, name: value} for value in values if not option.per_seat)


def on_the_rule_cards(game):
    said = {game.title, game.pitch}
    for options in variants(game):
        with suppress(SetupError):
            setup = Setup(game, options, first_seats(2), (), Level.EASY)
            said.update(in_items([how_to_play_item(setup)]))
    return said


def in_a_game(game, options, steps, seed=1, paper=()):
    """Returns what the table and the first phone say, or get ready to, as easy bots play."""
    seats = first_seats(game.seats[:3][-1])
    opening = GameState.start(game, options, seats, seed, paper)
    said = set()
    for step in (opening, *islice(self_play(opening.state, Level.EASY, seed), steps)):
        for view in map(step.state.view, (TABLE, seats[0])):
            said.update(in_speeches(view.speech, view.own_speech))
            said.update(in_items(view.menu.items if view.menu else ()))
    return said


def in_speeches(*speeches):
    return [each for speech in speeches if speech for each in (*speech.sentences, *speech.expect)]


def in_items(items):
    return [each for item in items for each in (*in_speeches(item.speech), *in_items(item.items))]


def unreadable(messages):
    return {
        (language.code, language.spell(each), each.template)
        for each in messages
        for language in LANGUAGES.values()
        if not can_be_read(each, language) and any(map(str.isalnum, language.spell(each)))
    }
