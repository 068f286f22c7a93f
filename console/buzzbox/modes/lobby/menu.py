"""The lobby as one tree of menus. The controls walk it; nothing here knows which page is open."""

from buzzbox.core.capabilities import Invitation
from buzzbox.modes.lobby.game_menu import game_item
from buzzbox.modes.lobby.parts import asked_first, page, seating
from buzzbox.modes.lobby.state import Lobby
from buzzbox_engines.events import JOIN, LEAVE, MS, Action, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import GAMES
from buzzbox_engines.seats import big_seat
from buzzbox_engines.views import Item, Menu, View, any_key
from buzzbox_engines.widgets import (
    Big,
    Name,
    Text,
    Widget,
    note,
)
from buzzbox_engines.words import Secret, milliseconds, plain, say


def welcome_view(lobby: Lobby) -> View:
    if invitation := lobby.capabilities.invitation:
        return View((note(say("Press a key, or go to")), *_way_in(invitation)))
    return View((Big(say("BUZZBOX")), Text(say("Press a key to join")), seating(lobby)))


def phones_item(lobby: Lobby) -> tuple[Item, ...]:
    if (invitation := lobby.capabilities.invitation) is None:
        return ()
    return (
        Item(say("Phones"), Action("phones"), (note(say("Phones: go to")), *_way_in(invitation))),
    )


def _way_in(invitation: Invitation) -> tuple[Widget, ...]:
    code = say("Code {code}", code=Secret(invitation.code, seen_on="unlocked pages"))
    address = f"{invitation.address}/seat"
    return (note(plain(address)) if len(address) <= 25 else Name(address), Big(code))


def join_view(seat: Seat) -> View:
    return View(big_seat(seat), any_key(JOIN, say("press to join")))


def lobby_menu(
    lobby: Lobby,
    band_us: int,
    last_game: AnyGame | None,
    first: tuple[Item, ...] = (),
    last: tuple[Item, ...] = (),
) -> Menu:
    leave = page(say("Leave"), LEAVE, say("Give up your seat"), seating(lobby))
    confirm = asked_first(say("Yes, switch off"), Action("off"))
    off = page(
        say("Switch off"), Action("ask-off"), say("Blank the screens and stop"), items=confirm
    )
    items = [*first, *(game_item(lobby, game) for game in GAMES), *last, leave, off]
    if band_us > MS or lobby.widest_band_us:
        about = say("Presses within {band} ms tie. Choose to change", band=milliseconds(band_us))
        items.insert(-1, page(say("Tie band"), Action("band"), about))
    start = (Action("game", last_game.id),) if last_game else ()
    start = () if first else start
    return Menu("lobby", tuple(items), start)
