"""Draws the views of a quiz with a pack, the keys that go with them, and how to play."""

from dataclasses import replace

from buzzbox_engines.common import winners_view
from buzzbox_engines.events import Action
from buzzbox_engines.pack_quiz import moves
from buzzbox_engines.pack_quiz.sight import Sight
from buzzbox_engines.pack_quiz.state import STYLES, Options, Phase
from buzzbox_engines.questions import Style
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item, View, any_key
from buzzbox_engines.widgets import Widget, heading
from buzzbox_engines.words import say


def draw(sight: Sight) -> View:
    if sight.phase is Phase.OVER:
        return winners_view(sight.winners, sight.viewer)
    view = View((heading(say("Question {number}", number=sight.number)),))
    if sight.own and sight.own.may_buzz:
        view = replace(view, bindings=any_key(moves.BUZZ, say("buzz")))
    return replace(
        view, answers=moves.answers(sight), touches=touches(sight), pause_items=pause_items(sight)
    )


def touches(sight: Sight) -> tuple[Action, ...]:
    """Lists what a page may ask for that needs no stamp."""
    offered = [*(moves.marks(sight) or ()), moves.not_me(sight)]
    offered += [moves.SHOW] if moves.may_show(sight) else []
    offered += [Action("name", pupil) for pupil in (sight.own.names if sight.own else ())]
    if sight.controls and sight.table:
        offered += [sight.controls.skip, *(Action("unname", seat) for seat in sight.table.pupils)]
        for said in sight.table.said if sight.controls.may_overrule else ():
            offered += [Action("overrule", said.seats[0]), Action("hide", said.seats[0])]
    return tuple(filter(None, offered))


def pause_items(sight: Sight) -> tuple[Item, ...]:
    if not (sight.controls and sight.table):
        return ()
    scores = tuple(
        Item(
            say("{who}: {points}  {change}", who=seat_name(seat), points=points, change=sign),
            Action(name, seat),
        )
        for seat, points in sight.table.points.items()
        for sign, name in (("+", "add"), ("-", "deduct"))
    )
    teams = tuple(
        Item(
            say(
                "{who}: {team}",
                who=seat_name(seat),
                team=say("Team {team}", team=team) if team else say("alone"),
            ),
            Action("team", seat),
        )
        for seat, team in sight.table.teams.items()
    )
    return (
        *([Item(say("Undo"), moves.UNDO)] if sight.controls.can_undo else []),
        Item(say("Scores"), Action("scores"), items=scores),
        Item(say("Teams"), Action("teams"), items=teams),
        Item(say("End the quiz"), moves.END),
    )


def how_to_play(options: Options) -> tuple[tuple[Widget, ...], ...]:
    return ((heading(STYLES[Style(options.style)]),),)
