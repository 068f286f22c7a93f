"""The kiosk's own screens."""

from dataclasses import replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.menus import CHOOSE_HOLD_MS
from buzzbox.modes.kiosk.attract import Slide
from buzzbox.modes.lobby.menu import join_view
from buzzbox.modes.lobby.parts import seating
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.boards import Body
from buzzbox.session.intervals import PIP
from buzzbox.session.match import Match, Stage
from buzzbox_engines.emblems import GOOD
from buzzbox_engines.events import JOIN, TABLE, Action, Key, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import Binding, Gesture, Item, View, any_key
from buzzbox_engines.widgets import Big, Picture, Text, heading, note
from buzzbox_engines.words import say

SERVICE_HOLD_MS = 2000  # shorter than a pause's hold, which would come first

HERE, SKIP = Action("here"), Action("skip")
PLAY = any_key(JOIN, say("press to play"))
HOSTS = View(
    (), (Binding(Key.A, Action("service"), say("service"), Gesture.HOLD, SERVICE_HOLD_MS),)
)
STILL_THERE = View(
    (Big(say("Still there?")), Text(say("The game ends in 15 s"))),
    any_key(HERE, say("press to go on")),
    lamp=True,
    sound=PIP,
)
ANOTHER = Item(say("Another game"), Action("another"))
STOP = Item(say("Stop playing"), Action("lobby"))


def attracting(capabilities: Capabilities, slide: Slide, match: Match | None) -> dict[Seat, View]:
    views = dict.fromkeys(capabilities.keys, View((Picture(slide.game.icon),), PLAY))
    if slide.body is not None:
        return views | {TABLE: View(slide.body, PLAY)}
    if match is None or match.stage is Stage.COUNTDOWN:
        return views | {TABLE: View((heading(slide.game.title), Text(say("Bots show how"))), PLAY)}
    view = match.state.view(TABLE)
    return views | {TABLE: view if view.large_labels else replace(view, bindings=(), menu=None)}


def gathering(lobby: Lobby, game: AnyGame, *, choice: bool) -> dict[Seat, View]:
    body = (heading(game.title), note(game.pitch), seating(lobby))
    keys = any_key(JOIN, say("others: press to join"))
    change = (Binding(Key.A, ANOTHER.action, say("change"), Gesture.HOLD, CHOOSE_HOLD_MS),) * choice
    keys = (Binding(Key.A, JOIN, say("join"), Gesture.TAP), *change) if choice else keys
    table = View(body, keys, sound=GOOD.again(len(lobby.people)))
    return _at_the_seats(lobby, View(body, change, lamp=True)) | {TABLE: table}


def teaching(lobby: Lobby, card: Body) -> dict[Seat, View]:
    view = View(card, any_key(SKIP, say("press to skip the rules")))
    return _at_the_seats(lobby, view) | {TABLE: view}


def _at_the_seats(lobby: Lobby, joined: View) -> dict[Seat, View]:
    return {
        seat: joined if seat in lobby.people else join_view(seat)
        for seat in lobby.capabilities.keys
    }
