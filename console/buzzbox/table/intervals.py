"""The console's own views round a game: the countdown, the pause and the result."""

from buzzbox.fittings import Fittings
from buzzbox.lobby.menu import how_to_play_item
from buzzbox.lobby.state import Lobby
from buzzbox.table.match import Match, Stage
from buzzbox_engines.common import seat_names
from buzzbox_engines.events import HOST, JOIN, TABLE, Action, Seat
from buzzbox_engines.views import Item, Menu, Sound, View, any_key
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import plain, say

PIP = Sound(((880, 60),))
REMATCH = Item(say("Rematch"), Action("rematch"))
SIGN = Item(say("Sign a high score"), Action("sign"))
LOBBY = Item(say("Lobby"), Action("lobby"))
QUIT = Item(say("Quit to the lobby"), Action("lobby"))


def match_view(match: Match, viewer: Seat, lobby: Lobby, ways_on: tuple[Item, ...]) -> View:
    game = match.setup.game
    if viewer not in (TABLE, HOST, *match.state.seats):
        if viewer not in lobby.people:
            return View((heading(game.title),), any_key(JOIN, say("press to join")))
        when = say("You are in the next round") if game.admit else say("You sit this game out")
        return View((heading(game.title), Text(when)))
    match match.stage:
        case Stage.COUNTDOWN:
            body = (heading(game.title), Big(plain(match.countdown)), note(game.pitch))
            return View(body, sound=PIP.again(match.countdown))
        case Stage.PAUSED:
            return View((heading(say("Paused")),), menu=_pause_menu(match, lobby.fittings, ways_on))
        case Stage.DONE:
            winners = match.state.inner.winners
            result = say("Won by {who}", who=seat_names(winners)) if winners else say("No winner")
            unopposed = len(match.state.seats) == 1 and not game.brings_an_opponent
            result = game.title if unopposed or game.takes_a_class else result
            return View((heading(result),), menu=Menu("result", ways_on))
    return match.state.view(viewer)


def _pause_menu(match: Match, fittings: Fittings, ways_on: tuple[Item, ...]) -> Menu:
    items = (
        Item(say("Resume"), Action("resume")),
        *match.state.view(HOST).pause_items,
        how_to_play_item(match.setup, pause_key=fittings.pause_key),
        *ways_on,
    )
    return Menu("pause", items)
