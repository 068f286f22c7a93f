"""Pieces that the lobby, the pause menu and the kiosk share."""

from dataclasses import replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.setup import Setup
from buzzbox_engines.events import HOST, Action
from buzzbox_engines.views import BACK, Item
from buzzbox_engines.widgets import (
    Shape,
    Text,
    Tile,
    Tiles,
    Widget,
    heading,
    note,
)
from buzzbox_engines.words import Message, plain, say

MOST_DISCS = 8


def how_to_play_item(setup: Setup, capabilities: Capabilities) -> Item:
    pausing: tuple[Widget, ...] = (
        heading(say("To pause")),
        Text(_how_to_pause(setup, capabilities)),
    )
    if not capabilities.pause_key:  # the holding press counts as a move
        pausing += (note(say("Best between rounds")),)
    cards = (*setup.game.how_to_play(setup.game.read_options(setup.options)), pausing)
    pages = tuple(
        Item(
            say("Page {number}", number=number),
            Action("read", number),
            card,
            closes=True,
            verb=say("done"),
        )
        for number, card in enumerate(cards, 1)
    )
    return Item(say("How to play"), Action("how"), items=pages)


def _how_to_pause(setup: Setup, capabilities: Capabilities) -> Message:
    if capabilities.pause_key:
        return say("Press the pause key")
    if capabilities.host_key or setup.host != HOST:
        return say("The host holds their key for 3 s")
    if len(setup.people) == 1:
        return say("Hold your first key for 3 s")
    return say("Two players hold their first keys for 3 s")


def asked_first(yes: Message, action: Action) -> tuple[Item, ...]:
    """No comes first, so that a double press does no harm."""
    return (replace(BACK, label=say("No")), Item(yes, action, closes=True))


def page(
    label: Message, action: Action, about: Message, *more: Widget, items: tuple[Item, ...] = ()
) -> Item:
    return Item(label, action, (heading(label), Text(about), *more), items)


def seating(lobby: Lobby) -> Widget:
    if len(lobby.capabilities.keys) > MOST_DISCS:
        return note(
            say(
                "{joined} of {all} joined",
                joined=len(lobby.people),
                all=len(lobby.capabilities.keys),
            )
        )
    seats = lobby.capabilities.keys
    return Tiles(
        tuple(Tile(plain(seat), marked=seat in lobby.people) for seat in seats), shape=Shape.DISC
    )
