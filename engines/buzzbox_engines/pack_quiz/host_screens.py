"""Draws what the host sees, with the host's key and the entries of the pause menu."""

from functools import lru_cache

from buzzbox_engines.events import MOST_PLAYERS, Action, Seat
from buzzbox_engines.pack_quiz import keys, moves, reading, table_screens
from buzzbox_engines.pack_quiz.sight import Controls, Sight, Table
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.seats import seat_name
from buzzbox_engines.teams import team_name
from buzzbox_engines.views import Binding, Item, View, ending_item, hold, tap
from buzzbox_engines.widgets import heading, note
from buzzbox_engines.words import say


def draw(sight: Sight, table: Table, controls: Controls) -> View:
    """The host sees the table's screen, but for the answer while someone is saying theirs."""
    body: reading.Body
    bindings: tuple[Binding, ...] = (tap(controls.skip, say("Next")),) if controls.skip else ()
    if sight.asked and (seat := moves.speaker(sight)):
        answer = reading.answer(sight, " / ".join(sight.asked.answers))
        body = (reading.status(sight, seat_name(seat)), note(say("The answer")), answer)
        bindings = keys.marking(seat)
    elif sight.phase is Phase.NAMING:
        body = (heading(say("Find your name")), table_screens.named(table))
    else:
        body = table_screens.draw(sight, table).body
    if controls.is_the_last_chance and controls.undo:
        bindings = (hold(controls.undo[1], say("undo")),)
    return View(body, bindings, pause_items=pause_items(table, controls))


def pause_items(table: Table, controls: Controls) -> tuple[Item, ...]:
    scores = (item for seat, points in table.points.items() for item in _mending(seat, points))
    teams = (_changing_team(seat, team) for seat, team in table.teams.items())
    return (
        *([Item(*controls.undo)] if controls.undo else []),
        Item(say("Scores"), Action("scores"), items=tuple(scores)),
        Item(say("Teams"), Action("teams"), items=tuple(teams)),
        ending_item(say("End the quiz")),
    )


# The host's view is drawn at every answer, and between reveals none of these entries changes.


@lru_cache(maxsize=2 * MOST_PLAYERS)
def _mending(seat: Seat, points: int) -> tuple[Item, ...]:
    return tuple(
        Item(
            say("{who}: {points}  {change}", who=seat_name(seat), points=points, change=sign),
            Action(name, seat),
        )
        for sign, name in (("+", "add"), ("-", "deduct"))
    )


@lru_cache(maxsize=2 * MOST_PLAYERS)
def _changing_team(seat: Seat, team: int) -> Item:
    side = team_name(team) if team else say("alone")
    return Item(say("{who}: {team}", who=seat_name(seat), team=side), Action("team", seat))
