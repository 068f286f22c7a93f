"""The console's own views round a game: the countdown, the pause and the result."""

from buzzbox.core.capabilities import Capabilities
from buzzbox.modes.lobby.parts import how_to_play_item
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.match import Match, Stage
from buzzbox_engines.events import HOST, JOIN, TABLE, Action, Seat
from buzzbox_engines.seats import seat_name, seat_names
from buzzbox_engines.views import Item, Menu, Sound, View, any_key
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import Message, plain, say

PIP = Sound(((880, 60),))
RESUME = Item(say("Resume"), Action("resume"))
REMATCH = Item(say("Rematch"), Action("rematch"))
AGAIN = Item(say("Again"), REMATCH.action)
SIGN = Item(say("Sign a high score"), Action("sign"))
LOBBY = Item(say("Lobby"), Action("lobby"))
QUIT = Item(say("Quit to the lobby"), Action("lobby"))


def match_view(
    match: Match, viewer: Seat, lobby: Lobby, members: tuple[Seat, ...], ways_on: tuple[Item, ...]
) -> View:
    """Members who are only waiting get the menus too, since the players may have gone."""
    game, in_a_menu = match.setup.game, match.stage in (Stage.PAUSED, Stage.DONE)
    if viewer not in (TABLE, HOST, *(members if in_a_menu else match.setup.people)):
        return _onlookers_view(match, viewer, lobby)
    match match.stage:
        case Stage.COUNTDOWN:
            body = (heading(game.title), Big(plain(match.countdown)), note(game.pitch))
            return View(body, sound=PIP.again(match.countdown))
        case Stage.PAUSED:
            return View(
                (heading(say("Paused")),), menu=_pause_menu(match, lobby.capabilities, ways_on)
            )
        case Stage.DONE:
            return View((heading(_result(match)),), menu=Menu("result", ways_on))
    return match.state.view(viewer)


def _result(match: Match) -> Message:
    game, winners = match.setup.game, match.state.inner.winners
    if game.takes_a_class:
        return say("Well done, everyone!")
    if len(match.state.seats) == 1 and not game.brings_an_opponent:
        return game.title
    if not winners:
        return say("No winner")
    if {*winners} <= {*match.setup.bots}:  # whose seats may not be on this box at all
        return say("Won by a bot")
    return say("Won by {who}", who=seat_names(winners))


def somebody_left(match: Match) -> tuple[Item, ...]:
    seats = tuple(
        Item(
            say("{who}: a bot plays", who=seat_name(seat)),
            Action("left", seat),
            closes=True,
            then=RESUME.action,
        )
        for seat in match.may_leave
    )
    return (Item(say("Somebody left"), Action("who-left"), items=seats),) if seats else ()


def pause_hint(capabilities: Capabilities) -> Message:
    """For a table that has been idle for so long that any one player may pause."""
    return say("Stuck? Pause the game") if capabilities.pause_key else say("Stuck? Hold to pause")


def _onlookers_view(match: Match, seat: Seat, lobby: Lobby) -> View:
    """A bot's seat shows its lamp and none of its secrets, and a person may claim it."""
    game, taken = match.setup.game, seat in match.setup.bots
    lamp = taken and match.stage in (Stage.RUNNING, Stage.APPLAUSE) and match.state.view(seat).lamp
    if seat not in lobby.people:
        body = (heading(game.title), *[Text(say("A bot plays here"))] * taken)
        return View(body, any_key(JOIN, say("press to join")), lamp=lamp)
    soon = game.admit and not taken
    when = say("You are in the next round") if soon else say("You are in the next game")
    return View((heading(game.title), Text(when)), lamp=lamp)


def _pause_menu(match: Match, capabilities: Capabilities, ways_on: tuple[Item, ...]) -> Menu:
    items = (
        RESUME,
        *match.state.view(HOST).pause_items,
        how_to_play_item(match.setup, capabilities),
        *ways_on,
    )
    return Menu("pause", items)
