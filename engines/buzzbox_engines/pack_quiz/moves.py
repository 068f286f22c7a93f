"""Lists the moves that a sight offers, for the panels, the scene and the bots alike."""

from buzzbox_engines.events import Action, Seat
from buzzbox_engines.pack_quiz.answering import choosing
from buzzbox_engines.pack_quiz.sight import Kind, Sight
from buzzbox_engines.pack_quiz.state import Phase

BUZZ, STEP, SHOW = Action("buzz"), Action("step"), Action("show")


def answers(sight: Sight) -> tuple[Action, ...]:
    """Gives one for each choice, in order, or else the one that a phone sends with its text."""
    return answers_taken(sight) if sight.own and sight.own.may_answer else ()


def answers_taken(sight: Sight) -> tuple[Action, ...]:
    """Gives them for a moment longer, since one that was made in time may be on its way."""
    asked, own = sight.asked, sight.own
    if not (asked and own) or asked.kind is Kind.SPOKEN:
        return ()
    if not (own.may_answer or (sight.phase is Phase.CLOSING and not own.given)):
        return ()
    if asked.kind is Kind.CHOICE:
        return tuple(choosing(sight.number, at) for at in range(len(asked.choices)))
    return (Action("type", sight.number),)


def steps(keys: int, choices: int) -> bool:
    """A seat with fewer keys than choices taps its way through them. A phone has no keys."""
    return 0 < keys < choices


def digit(sign: str) -> Action:
    return Action("digit", sign)


def speaker(sight: Sight) -> Seat | None:
    """Returns whoever is giving an answer aloud, or waiting for it to be marked."""
    is_spoken = sight.asked is not None and sight.asked.kind is Kind.SPOKEN
    if is_spoken and sight.floor and sight.phase in (Phase.ANSWERING, Phase.OWNING):
        return sight.floor.answering
    return None


def marks(sight: Sight) -> tuple[Action, Action] | None:
    """Gives right and wrong: to the host, and to the speaker once the answer has been shown."""
    seat = speaker(sight)
    if seat and (sight.controls or (seat == sight.viewer and sight.phase is Phase.OWNING)):
        return Action("right", seat), Action("wrong", seat)
    return None


def may_show(sight: Sight) -> bool:
    """With no host to mark it, the speaker asks for the answer."""
    return speaker(sight) == sight.viewer and sight.phase is Phase.ANSWERING and not sight.hosted


def not_me(sight: Sight) -> Action | None:
    named = sight.own is not None and sight.own.pupil is not None
    return Action("unname", sight.viewer) if named and sight.phase is Phase.NAMING else None
