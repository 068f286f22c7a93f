"""Builds one game's entry in the lobby, and the pages that it opens."""

from collections.abc import Sequence

from buzzbox.modes.choices import AddBots, Choices, ChoosePreset, NextLevel, StartGame, StepOption
from buzzbox.modes.learn import LearnGame
from buzzbox.modes.people import who_plays_items
from buzzbox.modes.screens import Body, how_to_play_item, seating
from buzzbox.session.commands import ShowToPlayers
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST
from buzzbox_engines.options import Option, SetupError, Value, of_seat, options_of
from buzzbox_engines.play import AnyGame
from buzzbox_engines.seats import seat_name
from buzzbox_engines.teams import TEAMS, takes_the_players_teams
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import Picture, Text, heading, note, row
from buzzbox_engines.words import Message, plain, say

LEVELS = {Level.EASY: say("easy"), Level.NORMAL: say("normal"), Level.HARD: say("hard")}


def game_item(choices: Choices, setup: Setup, more_ways_to_start: tuple[Item, ...] = ()) -> Item:
    game, capabilities = setup.game, choices.capabilities
    start, count = _start_item(choices, setup), len(setup.bots)
    presets = tuple(
        Item(preset.label, ChoosePreset(game.id, preset.id), closes=True, then=start.action)
        for preset in game.presets
    )
    bots = (
        Item(say("Add a bot ({bots})", bots=count), AddBots(game.id, 1)),
        Item(say("Remove a bot ({bots})", bots=count), AddBots(game.id, -1)),
        Item(say("Level: {level}", level=LEVELS[choices.level]), NextLevel()),
    )
    ways = (*more_ways_to_start, start) if game.is_practice else (start, *more_ways_to_start)
    may_learn = game.guide and not start.preview  # which would say why it cannot start
    items = (
        *ways,  # a drill is more often for a class than not
        *who_plays_items(choices, game),
        how_to_play_item(setup),
        *([Item(say("Learn it"), LearnGame(game.id))] if may_learn else []),
        Item(rules_label(choices, game), ShowToPlayers("presets"), items=presets),
        Item(say("Bots: {bots}", bots=count), ShowToPlayers("bots"), items=bots),
        Item(say("Options"), ShowToPlayers("options"), items=option_items(setup)),
    )
    missing = setup.missing(capabilities)
    # One that follows a game on a real table must say so before anybody starts it.
    pitch = rules_label(choices, game) if setup.needs.no_bots else game.pitch
    about = _needs(missing) if missing else pitch
    preview: Body = (heading(game.title), row(Picture(game.icon), note(about)))
    if not missing:
        preview += (seating(capabilities, choices.people),)
    return Item(game.title, ShowToPlayers(game.id), preview, items)


def for_one_key(games: Sequence[AnyGame], choices: Choices, items: Sequence[Item]) -> list[Item]:
    """Arranges the games' entries for a key that cannot go back, so that none is far away.

    Those that ask questions share the first entry, and those that cannot be played come last.
    """
    by_id = {game.id: item for game, item in zip(games, items, strict=True)}
    games = sorted(games, key=lambda game: bool(choices.setup(game).missing(choices.capabilities)))
    questions = tuple(by_id[game.id] for game in games if game.asks_questions)
    if len(questions) in (0, 1, len(games)):
        return [by_id[game.id] for game in games]
    label = say("Quizzes and drills")
    preview = (heading(label), *(note(item.label) for item in questions))
    shared = Item(label, ShowToPlayers("questions"), preview, questions, verb=say("open"))
    return [shared, *(by_id[game.id] for game in games if not game.asks_questions)]


def rules_label(choices: Choices, game: AnyGame) -> Message:
    choice = choices.choice(game)
    if choice.changes:
        return say("Your own rules")
    return choice.preset.label if choice.preset else say("Rule book")


def _start_item(choices: Choices, setup: Setup) -> Item:
    start, joined = StartGame(setup.game.id), len(choices.people)
    if why := _why_not(choices, setup):
        refusal = say("Can't start")
        return Item(refusal, start, (heading(refusal), Text(why)), closes=True, verb=say("back"))
    if setup.host != HOST:
        return Item(say("Start: {who} hosts", who=seat_name(setup.host)), start)
    if len(setup.people) < joined:
        return Item(say("Start: {count} of {all} play", count=len(setup.people), all=joined), start)
    return Item(say("Start: {count} playing", count=len(setup.people + setup.bots)), start)


def _why_not(choices: Choices, setup: Setup) -> Message | None:
    if missing := setup.missing(choices.capabilities):
        return _needs(missing)
    try:
        setup.check(choices.capabilities)
    except SetupError as problem:
        return problem.why
    return None


def _needs(missing: Message) -> Message:
    return say("Needs {missing}", missing=missing)


def option_items(setup: Setup) -> tuple[Item, ...]:
    options, values = options_of(setup.game.options), setup.game.read_options(setup.options)
    items = {
        name: _option_item(setup, name, option, getattr(values, name))
        for name, option in options.items()
        if name != TEAMS or not takes_the_players_teams(setup.game)
    }
    rare = tuple(item for name, item in items.items() if options[name].rare)
    common = tuple(item for name, item in items.items() if not options[name].rare)
    return (*common, Item(say("More"), ShowToPlayers("more"), items=rare)) if rare else common


def _option_item(setup: Setup, name: str, option: Option, value: Value) -> Item:
    if not isinstance(value, tuple):
        label = say("{label}: {value}", label=option.label, value=_worded(name, option, value))
        return Item(label, StepOption(setup.game.id, name))
    seats = []
    for seat in sorted(setup.people + setup.bots):
        words = _worded(name, option, of_seat(value, seat))
        label = say("{who}: {value}", who=seat_name(seat), value=words)
        seats.append(Item(label, StepOption(setup.game.id, name, seat)))
    return Item(option.label, ShowToPlayers(name), items=tuple(seats))


def _worded(name: str, option: Option, value: int | str) -> Message:
    if isinstance(value, bool):
        return say("on") if value else say("off")
    if isinstance(value, str):
        return option.words[value]
    if value == 0 and option.zero:
        return option.zero
    if name.endswith("_ms"):
        return _span(value)
    return _span(value * 1000) if name.endswith("_s") else plain(value)


def _span(ms: int) -> Message:
    seconds, rest = divmod(ms, 1000)
    if seconds and not rest:
        return say("{seconds} s", seconds=seconds)
    return say("{time} ms", time=ms)
