"""The lobby's screens, with what the box remembers added to them."""

from dataclasses import replace

from buzzbox.modes.lobby.language import LANGUAGE
from buzzbox.modes.lobby.menu import join_view, lobby_menu, phones_item, welcome_view
from buzzbox.modes.lobby.parts import page
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.boards import scores_item, tally_board
from buzzbox.session.memory import Memory
from buzzbox.session.setup import Setup
from buzzbox_engines.events import HOST, TABLE, Action, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import game_named
from buzzbox_engines.seats import seat_names
from buzzbox_engines.views import Item, View
from buzzbox_engines.widgets import Name, Text, Widget, heading
from buzzbox_engines.words import say

SERVICE = page(say("Service"), Action("service"), say("Test the parts. Set the volume and date"))


def lobby_views(
    lobby: Lobby, memory: Memory, band_us: int, last_game: AnyGame | None
) -> dict[Seat, View]:
    shared = welcome_view(lobby)
    if lobby.people:
        scores = scores_item(memory.tally, memory.high_scores, memory.today)
        first = _resume(memory)
        last: tuple[Item, ...] = (
            replace(scores, preview=tally_board(memory.tally)),
            LANGUAGE,
            SERVICE,
        )
        last = (*phones_item(lobby), *last)
        lesson = _same_as_last_time(lobby, memory)
        first, last = (first + lesson, last) if memory.lesson_was_last else (first, lesson + last)
        shared = View(menu=lobby_menu(lobby, band_us, last_game, first, last))
    inside = (TABLE, HOST, *lobby.people)
    return {v: shared if v in inside else join_view(v) for v in lobby.capabilities.viewers}


def chosen_setup(lobby: Lobby, memory: Memory, action: Action, seat: Seat = HOST) -> Setup | None:
    match action.name, str(action.value).split("/"):
        case "start", [game_id] if lobby.people:
            return lobby.setup(game_named(game_id), seat)
        case "lesson", [game_id, ""]:
            return lobby.lesson(game_named(game_id), None)
        case "lesson", [game_id, class_id]:
            for school_class in lobby.classes:
                if str(school_class.id) == class_id:
                    return lobby.lesson(game_named(game_id), school_class)
        case "last-lesson", _ if last := memory.last_lesson:
            seated = {*last.people} <= lobby.capabilities.keys.keys()
            return (
                lobby.up_to_date(last) if seated and not last.missing(lobby.capabilities) else None
            )
    return None


def _same_as_last_time(lobby: Lobby, memory: Memory) -> tuple[Item, ...]:
    action, label = Action("last-lesson"), say("Same as last time")
    if (setup := chosen_setup(lobby, memory, action)) is None:
        return ()
    preview: tuple[Widget, ...] = (heading(label), Text(setup.game.title))
    if school_class := setup.school_class:
        if not school_class.pupils:
            return ()
        preview += (Name(school_class.name),)
    return (Item(label, action, preview, verb=say("start")),)


def _resume(memory: Memory) -> tuple[Item, ...]:
    if memory.unfinished is None:
        return ()
    setup = memory.unfinished.setup
    about = say(
        "{game} was cut off, with {who}", game=setup.game.title, who=seat_names(setup.people)
    )
    return (page(say("Resume"), Action("take-up"), about),)
