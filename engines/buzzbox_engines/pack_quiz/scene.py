"""Tells the pages of a quiz with a pack what to draw.

The TV, a phone and the host's page each get a part of their own. The TV's, which `board.py` makes,
sums up a crowd. A phone's holds only what it shows, so that it changes seldom.
"""

from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.pack_quiz import moves
from buzzbox_engines.pack_quiz.board import Board, Group, board_of, group
from buzzbox_engines.pack_quiz.hosting import MARKED
from buzzbox_engines.pack_quiz.options import STYLES
from buzzbox_engines.pack_quiz.sight import Asked, Controls, Kind, Own, Sight, Table
from buzzbox_engines.pack_quiz.state import Phase, State
from buzzbox_engines.questions import Style
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Name
from buzzbox_engines.words import Message, plain, say


class Clock(NamedTuple):
    """Holds the seconds that are left for an answer, and how many there were."""

    left: int
    of: int


class Turn(Enum):
    """Names what a player can do now, or is waiting for."""

    NAMING = auto()
    WAITING = auto()  # for a question
    READING = auto()
    ANSWERING = auto()
    LOCKED_IN = auto()
    TOO_LATE = auto()
    BUZZING = auto()  # anyone who does not have the floor, in `buzz`
    SPEAKING = auto()
    OWNING = auto()
    MARKED = auto()
    OUT = auto()


class Pupil(NamedTuple):
    """Holds a pupil's name, with the move that takes it or gives it up."""

    name: Name
    move: Action | None


class Result(NamedTuple):
    """Says what a question did for one player, and where that leaves their side."""

    right: bool
    took_us: int | None
    gain: int
    struck: bool
    team: int
    score: int
    place: int
    sides: int


class Contestant(NamedTuple):
    """Holds what a player's phone draws. A move that cannot be made now is None."""

    turn: Turn
    points: int
    said: str | None
    answers: tuple[Action, ...]
    may_buzz: bool
    answering: Message | None  # a name, since in a crowd a phone is not told who the others are
    show: Action | None
    marks: tuple[Action, Action] | None
    result: Result | None
    pupil: Pupil | None
    names: tuple[Pupil, ...]


class Ruling(NamedTuple):
    """Holds an answer that the host may overrule, or hide from the TV."""

    text: str
    right: bool
    hidden: bool
    by: Group
    overrule: Action
    hide: Action


class Desk(NamedTuple):
    """Holds what the host's page draws."""

    skip: Action | None
    speaker: Seat | None
    marks: tuple[Action, Action] | None
    answered: int
    playing: int
    rulings: tuple[Ruling, ...]
    pupils: dict[Seat, Pupil]


class Data(NamedTuple):
    """Holds all that the scene draws. At most one of the last three is there."""

    style: Style
    style_name: Message
    lives: int  # that each began with, or 0 where the score is in points
    title: str  # of the round, or else of the pack
    number: int
    length: int
    asked: Asked | None
    clock: Clock | None
    board: Board | None = None
    contestant: Contestant | None = None
    desk: Desk | None = None


def describe(sight: Sight) -> Data:
    asked, left = sight.asked, sight.seconds_left
    data = Data(
        style=sight.style,
        style_name=STYLES[sight.style],
        lives=sight.options.lives if sight.style is Style.LAST_ONE_OUT else 0,
        title=sight.round or sight.pack,
        number=sight.number,
        length=sight.length,
        asked=asked,
        clock=Clock(left, sight.seconds_allowed) if left else None,
    )
    if sight.table and sight.controls:
        return data._replace(desk=desk(sight, sight.table, sight.controls))
    if sight.table:
        return data._replace(board=board_of(sight, sight.table))
    me = sight.own and contestant(sight, sight.own)
    if not (me and me.turn in (Turn.ANSWERING, Turn.SPEAKING, Turn.OWNING)):
        data = data._replace(clock=None)
    return data._replace(contestant=me)


def contestant(sight: Sight, own: Own) -> Contestant:
    answering = sight.floor.answering if sight.floor and sight.phase not in MARKED else None
    return Contestant(
        turn=turn(sight, own),
        points=own.points,
        said=own.given.text if own.given else None,
        answers=moves.answers(sight),
        may_buzz=own.may_buzz,
        answering=seat_name(answering) if answering else None,
        show=moves.SHOW if moves.may_show(sight) else None,
        marks=moves.marks(sight),
        result=result(sight, own),
        pupil=None if own.pupil is None else Pupil(Name(own.pupil), moves.not_me(sight)),
        names=tuple(Pupil(Name(name), Action("name", at)) for at, name in own.names.items()),
    )


def turn(sight: Sight, own: Own) -> Turn:
    if own.names:
        return Turn.NAMING
    if not own.is_playing:
        return Turn.OUT
    if sight.asked is None:
        return Turn.WAITING
    if sight.phase in MARKED:
        return Turn.MARKED
    if own.may_answer and sight.asked.kind is Kind.SPOKEN:
        return Turn.OWNING if sight.phase is Phase.OWNING else Turn.SPEAKING
    if own.may_answer:
        return Turn.ANSWERING
    if sight.style is Style.BUZZ:
        return Turn.BUZZING
    if own.given:
        return Turn.LOCKED_IN
    return Turn.READING if sight.phase is Phase.READING else Turn.TOO_LATE


def result(sight: Sight, own: Own) -> Result | None:
    if own.standing is None:
        return None
    return Result(
        right=bool(own.given and own.given.right),
        took_us=own.given.took_us if own.given else None,
        gain=own.gain,
        struck=sight.struck,
        team=own.standing.team,
        score=own.standing.score,
        place=own.standing.place,
        sides=sight.sides,
    )


def desk(sight: Sight, table: Table, controls: Controls) -> Desk:
    # Their order leaves out who is right, so that overruling one moves none under the finger.
    commonest_first = sorted(table.said, key=lambda said: (-len(said.seats), said.seats))
    return Desk(
        skip=controls.skip,
        speaker=moves.speaker(sight),
        marks=moves.marks(sight),
        answered=len(table.answered),
        playing=len(table.answered) + len(table.awaited),
        rulings=tuple(
            Ruling(
                said.text,
                said.right,
                said.hidden,
                group(said.seats),
                overrule=Action("overrule", said.seats[0]),
                hide=Action("hide", said.seats[0]),
            )
            for said in (commonest_first if controls.may_overrule else ())
        ),
        pupils={
            seat: Pupil(Name(name), Action("unname", seat)) for seat, name in table.pupils.items()
        },
    )


def placings(state: State) -> list[Placing]:
    def worded(score: int) -> Message:
        has_lives = state.style is Style.LAST_ONE_OUT
        return say("Lives: {lives}", lives=score) if has_lives else plain(score)

    return [
        Placing(seat, each.place, worded(each.score), each.score)
        for each in state.standings
        for seat in each.members
    ]
