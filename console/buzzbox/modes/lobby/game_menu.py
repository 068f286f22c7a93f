"""One game's entry in the lobby, and the page that it opens."""

from buzzbox.modes.lobby.option_menu import option_items
from buzzbox.modes.lobby.parts import how_to_play_item, seating
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, Action
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import (
    Name,
    Picture,
    Text,
    Widget,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, say

LEVELS = {Level.EASY: say("easy"), Level.NORMAL: say("normal"), Level.HARD: say("hard")}


def game_item(lobby: Lobby, game: AnyGame) -> Item:
    setup, choice = lobby.setup(game), lobby.choice(game)
    missing, start = setup.missing(lobby.capabilities), _start_item(lobby, setup)
    presets = tuple(
        Item(
            preset.label, Action("preset", f"{game.id}/{preset.id}"), closes=True, then=start.action
        )
        for preset in game.presets
    )
    chosen = choice.preset.label if choice.preset else say("Rule book")
    chosen = say("Your own rules") if choice.changes else chosen
    bots = (
        Item(say("Add a bot ({bots})", bots=len(setup.bots)), Action("add-bot", game.id)),
        Item(say("Remove a bot ({bots})", bots=len(setup.bots)), Action("remove-bot", game.id)),
        Item(say("Level: {level}", level=LEVELS[lobby.level]), Action("level")),
    )
    items = (
        start,
        *_class_items(lobby, game, chosen),
        how_to_play_item(setup, lobby.capabilities),
        Item(chosen, Action("presets"), items=presets),
        Item(say("Bots: {bots}", bots=len(setup.bots)), Action("bots"), items=bots),
        Item(say("Options"), Action("options"), items=option_items(setup)),
    )
    about = _needs(missing) if missing else game.pitch
    preview: tuple[Widget, ...] = (heading(game.title), row(Picture(game.icon), note(about)))
    preview += () if missing else (seating(lobby),)
    return Item(game.title, Action("game", game.id), preview, items)


def _start_item(lobby: Lobby, setup: Setup) -> Item:
    action = Action("start", setup.game.id)
    if why := _why_not(lobby, setup):
        refusal = say("Can't start")
        return Item(refusal, action, (heading(refusal), Text(why)), closes=True, verb=say("back"))
    if setup.host != HOST:
        return Item(say("Start: {who} hosts", who=seat_name(setup.host)), action)
    if len(setup.people) < len(lobby.people):
        return Item(
            say("Start: {count} of {all} play", count=len(setup.people), all=len(lobby.people)),
            action,
        )
    return Item(say("Start: {count} playing", count=len(setup.people + setup.bots)), action)


def _why_not(lobby: Lobby, setup: Setup) -> Message | None:
    if missing := setup.missing(lobby.capabilities):
        return _needs(missing)
    try:
        setup.start(lobby.capabilities, seed=0)
    except SetupError as problem:
        return problem.why
    return None


def _needs(missing: Message) -> Message:
    return say("Needs {missing}", missing=missing)


def _class_items(lobby: Lobby, game: AnyGame, rules: Message) -> tuple[Item, ...]:
    if not game.takes_a_class:
        return ()
    items = tuple(
        Item(
            say("Start with a class"),
            Action("lesson", f"{game.id}/{each.id}"),
            (
                note(say("Start with")),
                Name(each.name),
                note(say("{count} pupils", count=len(each.pupils))),
                note(rules),
            ),
            verb=say("start"),
        )
        for each in lobby.classes
        if each.pupils
    )
    return (
        items
        if len(items) < 2
        else (Item(say("Start with a class"), Action("classes"), items=items),)
    )
