"""Gives each viewer of a quiz with a pack their view."""

from dataclasses import replace

from buzzbox_engines.common import winners_view
from buzzbox_engines.emblems import BAD, GOOD
from buzzbox_engines.events import Action
from buzzbox_engines.pack_quiz import art, host_screens, keys, moves, seat_screens, table_screens
from buzzbox_engines.pack_quiz.reading import title
from buzzbox_engines.pack_quiz.sight import Sight
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Style
from buzzbox_engines.views import Sound, View
from buzzbox_engines.widgets import heading
from buzzbox_engines.words import say


def draw(sight: Sight) -> View:
    if sight.phase is Phase.OVER:
        return ending(sight)
    if sight.table and sight.controls:
        view = host_screens.draw(sight, sight.table, sight.controls)
    elif sight.table:
        return table_screens.draw(sight, sight.table)
    elif sight.own and sight.own.keys:
        view = seat_screens.draw(sight, sight.own)
    else:
        return phone(sight)
    return replace(view, answers=moves.answers_taken(sight), touches=touches(sight))


def phone(sight: Sight) -> View:
    """A scene draws a phone's page, so this is little but its moves: there may be two hundred."""
    body = (heading(title(sight) if sight.number else say("Find your name")),)
    bindings = keys.BUZZING if sight.own and sight.own.may_buzz else ()
    answers, sound = moves.answers_taken(sight), own_sound(sight)
    return View(body, bindings, answers=answers, touches=touches(sight), own_sound=sound)


def own_sound(sight: Sight) -> Sound | None:
    """Neighbours hear it too, so it tells right from wrong only once the table does."""
    own = sight.own
    if own is None or own.given is None or sight.struck or sight.phase is Phase.STANDINGS:
        return None
    if sight.phase is Phase.REVEAL:
        return GOOD if own.given.right or own.gain > 0 else BAD
    return BAD if sight.style is Style.BUZZ else art.LOCKED_IN


def ending(sight: Sight) -> View:
    firsts = [each for each in sight.table.standings if each.place == 1] if sight.table else []
    one_team = len(firsts) == 1 and firsts[0].team
    name = table_screens.side_name(firsts[0]) if one_team else None
    return winners_view(sight.winners, sight.viewer, name)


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
