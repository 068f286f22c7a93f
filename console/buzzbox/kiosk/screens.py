"""The kiosk's own screens."""

from dataclasses import replace

from buzzbox.fittings import Fittings
from buzzbox.kiosk.attract import Slide
from buzzbox.lobby.menu import join_view, seating
from buzzbox.lobby.state import Lobby
from buzzbox.table.intervals import PIP
from buzzbox.table.match import Match, Stage
from buzzbox_engines.common import GOOD
from buzzbox_engines.events import JOIN, TABLE, Action, Key, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import Binding, Gesture, Item, View, any_key
from buzzbox_engines.widgets import Big, Picture, Text, heading, note
from buzzbox_engines.words import say

SERVICE_HOLD_MS = 2000  # shorter than a pause's hold, which would come first

PLAY = any_key(JOIN, say("press to play"))
HOSTS = View(
    (), (Binding(Key.A, Action("service"), say("service"), Gesture.HOLD, SERVICE_HOLD_MS),)
)
STILL_THERE = View(
    (Big(say("Still there?")), Text(say("The game ends in 15 s"))),
    any_key(Action("here"), say("press to go on")),
    lamp=True,
    sound=PIP,
)
AGAIN = Item(say("Again"), Action("rematch"))
ANOTHER = Item(say("Another game"), Action("another"))
STOP = Item(say("Stop playing"), Action("lobby"))


def attracting(fittings: Fittings, slide: Slide, match: Match | None) -> dict[Seat, View]:
    views = dict.fromkeys(fittings.keys, View((Picture(slide.game.icon),), PLAY))
    if slide.body is not None:
        return views | {TABLE: View(slide.body, PLAY)}
    if match is None or match.stage is Stage.COUNTDOWN:
        return views | {TABLE: View((heading(slide.game.title), Text(say("Bots show how"))), PLAY)}
    view = match.state.view(TABLE)
    if (view.bindings or view.menu) and not view.large_labels:  # only then is there room
        view = replace(view, bindings=PLAY, menu=None)
    return views | {TABLE: view}


def gathering(lobby: Lobby, game: AnyGame) -> dict[Seat, View]:
    body = (heading(game.title), note(game.pitch), seating(lobby))
    join = any_key(JOIN, say("others: press to join"))
    table = View(body, join, sound=GOOD.again(len(lobby.people)))
    seats = {
        seat: View(body, lamp=True) if seat in lobby.people else join_view(seat)
        for seat in lobby.fittings.keys
    }
    return seats | {TABLE: table}
