"""Tells a viewer everything but where the box will slip, and how other pupils are doing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.counting import Grade, Pupil
from buzzbox_engines.drill import groups, readings
from buzzbox_engines.drill.dealing import has_more
from buzzbox_engines.drill.options import Options
from buzzbox_engines.drill.questions import Answer, Question
from buzzbox_engines.drill.state import Desk, InputMode, Phase, Stage, State, Turn
from buzzbox_engines.events import HOST, TABLE, Seat
from buzzbox_engines.words import Message


class Occupant(NamedTuple):
    """Says who is at a seat."""

    seat: Seat
    pupil: int | None
    name: str | None
    called: bool  # and has yet to say that they are here
    here: bool = True
    reading: str = ""  # of the name
    badge: int | None = None


class Progress(NamedTuple):
    """Says how a pupil is doing, which only their own seat is told."""

    stars: int
    misses: int
    finished: bool  # or out of lives
    done: int  # of their new items
    quota: int
    has_improved: bool  # they have a larger share right than in their earlier lessons
    badge: int | None


class Presence(Enum):
    """Says where a pupil is in the lesson."""

    WAITING = auto()
    SEATED = auto()
    FINISHED = auto()
    AWAY = auto()


class RegisterEntry(NamedTuple):
    """Holds one line of the register, which only the host sees."""

    pupil: int
    name: str
    presence: Presence
    seat: Seat | None


@dataclass(frozen=True)
class Register:
    """Says where each pupil is. A class may be huge, so lines are made only when read."""

    roster: tuple[Pupil, ...]
    waiting: tuple[Pupil, ...]
    away: frozenset[int]
    seats: Mapping[int, Seat] = field(hash=False)  # of those who have yet to finish

    def __iter__(self) -> Iterator[RegisterEntry]:
        presence = dict.fromkeys(self.seats, Presence.SEATED)
        presence |= {pupil.id: Presence.WAITING for pupil in self.waiting}
        presence |= dict.fromkeys(self.away, Presence.AWAY)
        for each in self.roster:
            where = presence.get(each.id, Presence.FINISHED)
            yield RegisterEntry(each.id, each.name, where, self.seats.get(each.id))


class QuestionSight(NamedTuple):
    """Holds what a viewer may know of the question on screen."""

    id: int
    who: Occupant | None  # None when it is for everyone
    stage: Stage
    input_mode: InputMode
    question: Question | None  # anyone may work out its answer. None while the box counts
    counted: tuple[int, ...]
    choices: tuple[Answer, ...]
    beat: int
    taps: int
    grades: tuple[Grade, ...]  # the viewer's own; for the table, everyone's once it is marked
    void_reason: Message | None
    is_an_example: bool = False  # of the guided round
    is_given_away: bool = False
    touched: tuple[int, ...] = ()
    untouched: tuple[int, ...] = ()

    @property
    def can_be_repeated(self) -> bool:
        is_open = self.stage in (Stage.CUED, Stage.OPEN)
        return is_open and self.input_mode is not InputMode.BUZZ and not self.taps


class Aloud(NamedTuple):
    """Holds the question that a voice is on, and how fully it is to be put."""

    asked: QuestionSight
    take: int
    names_them: bool  # the voice serves several pupils
    is_their_first: bool
    is_a_repeat: bool
    variety: int  # picks the praise


class Standing(NamedTuple):
    """Holds one seat's line in the ranking."""

    seat: Seat
    misses: int
    mean_us: int


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    options: Options
    phase: Phase
    stars: int
    goal: int
    occupants: tuple[Occupant, ...]  # a seat is told only of its own
    asked: QuestionSight | None
    watched: QuestionSight | None = (
        None  # another seat's turn, as the table shows it but with no name
    )
    register: Register | None = None  # for the host alone
    teams: tuple[tuple[int, int], ...] = ()  # each one's percentage
    ranking: tuple[Standing, ...] = ()
    winners: tuple[Seat, ...] = ()
    has_a_class: bool = False
    to_come: int = 0  # pupils who have yet to be given a seat
    progress: Progress | None = None
    aloud: Aloud | None = None  # for the table, the room's voice; for a tablet, its own
    has_a_loudspeaker: bool = False
    together: bool = False
    is_opening: bool = False
    next_badge: int | None = None  # of the pupil to whom this seat is about to pass
    played: tuple[int, ...] = ()  # at the end, the badges of those who took part


def look(state: State, viewer: Seat) -> Sight:
    occupants: tuple[Occupant, ...]
    if viewer > 0:
        occupants = (occupant_of(state, viewer),) if viewer in state.desks else ()
        turn = state.turn_of(viewer)
    else:
        occupants = tuple(occupant_of(state, seat) for seat in state.desks)
        turn = table_turn(state)
    question = question_sight(state, turn, viewer) if turn else None
    sight = Sight(
        viewer,
        state.options,
        state.phase,
        state.stars - sum(grade.right for grade in unrevealed(state).values()),
        state.goal,
        occupants,
        question,
        has_a_class=bool(state.roster),
        to_come=len(state.waiting),
        progress=progress_of(state, viewer),
        aloud=None if viewer == HOST else aloud_for(state, viewer),
        has_a_loudspeaker=state.has_a_loudspeaker,
        together=state.together,
        is_opening=state.is_opening,
        next_badge=next_badge(state, viewer),
    )
    if viewer == HOST:
        sight = sight._replace(register=register(state) if state.roster else None)
    elif viewer > 0 and groups.is_called(state, viewer):  # though the others may be at work
        return sight._replace(phase=Phase.HANDOVER)
    elif occupants and not turn and (other := table_turn(state)):
        who = Occupant(other.owner, None, None, called=False)
        sight = sight._replace(watched=question_sight(state, other, TABLE)._replace(who=who))
    if state.phase in (Phase.HANDOVER, Phase.PLAY):
        return sight
    order = groups.ranked(state) if state.options.ranking else []
    return sight._replace(
        teams=tuple((team, int(100 * share)) for team, share in groups.team_shares(state).items()),
        ranking=tuple(Standing(seat, *standing) for standing, seat in order),
        winners=state.winners or (),
        played=played(state) if viewer <= 0 and state.phase is Phase.OVER else (),
    )


def played(state: State) -> tuple[int, ...]:
    desks = (*state.done, *state.desks.values(), *state.unfinished.values())
    came = {desk.pupil.id for desk in desks if desk.pupil and desk.here}
    return tuple(p.badge for p in state.roster if p.id in came and p.badge is not None)


def aloud_for(state: State, viewer: Seat) -> Aloud | None:
    turn = readings.turn_read_by(state, HOST if viewer == TABLE else viewer)
    if turn is None:
        return None
    earlier = state.desks[turn.owner].answered - (turn.owner in dict(turn.grades))
    takes_turns = not state.together and len(state.desks) > 1
    return Aloud(
        question_sight(state, turn, viewer),
        readings.take_of(state, turn),
        names_them=takes_turns or readings.waits_to_be_asked(state, turn),
        is_their_first=earlier == 0,
        is_a_repeat=turn.reading.number > 0,
        variety=earlier + turn.owner if state.together else turn.id,
    )


def table_turn(state: State) -> Turn | None:
    return None if state.together else next(iter(state.turns.values()), None)


def unrevealed(state: State) -> dict[Seat, Grade]:
    """Returns the marks that `spot` holds back. A star would tell the others to press too."""
    turn = table_turn(state)
    return dict(turn.grades) if turn and turn.stage is not Stage.MARKED else {}


def progress_of(state: State, seat: Seat) -> Progress | None:
    """At the end, a seat that sat the last group out tells of the pupil who had it before."""
    desk = state.desks.get(seat)
    if state.phase is Phase.OVER and not (desk and desk.answered):
        desk = state.finished.get(seat, desk)
    if desk is None:
        return None
    stars, misses = desk.right, desk.answered - desk.right
    if grade := unrevealed(state).get(seat):
        stars, misses = stars - grade.right, misses - (not grade.right)
    turn = state.turn_of(seat)
    busy = state.phase is Phase.HANDOVER or not desk.here or turn or has_more(state, desk)
    is_on_one = turn and turn.owner == seat and not turn.again and turn.stage is not Stage.MARKED
    return Progress(
        stars,
        misses,
        finished=not busy,
        done=len(desk.had) - bool(is_on_one),
        quota=desk.quota,
        has_improved=not busy and has_improved(desk),
        badge=desk.pupil.badge if desk.pupil else None,
    )


def has_improved(desk: Desk) -> bool:
    """Compares today with earlier lessons, in the skills that were asked today."""
    practice = desk.pupil.practice if desk.pupil else {}
    before = [tally for skill, tally in practice.items() if tally != desk.record.get(skill)]
    right, asked = sum(right for right, _ in before), sum(asked for _, asked in before)
    return desk.right * asked > right * desk.answered


def next_badge(state: State, seat: Seat) -> int | None:
    pupil = groups.next_at(state, seat) if seat > 0 else None
    return pupil.badge if pupil else None


def register(state: State) -> Register:
    desks = ((at, desk) for at, desk in state.desks.items() if not groups.has_finished(state, at))
    seats = {desk.pupil.id: seat for seat, desk in desks if desk.pupil}
    return Register(state.roster, state.waiting, frozenset(state.away), seats)


def occupant_of(state: State, seat: Seat) -> Occupant:
    if (pupil := state.desks[seat].pupil) is None:
        return Occupant(seat, None, None, called=False)
    called = groups.is_called(state, seat)
    return Occupant(
        seat, pupil.id, pupil.name, called, state.desks[seat].here, pupil.reading, pupil.badge
    )


def question_sight(state: State, turn: Turn, viewer: Seat) -> QuestionSight:
    spot, marked = turn.input_mode is InputMode.BUZZ, turn.stage is Stage.MARKED
    is_new = not spot and len(state.desks[turn.owner].had) == 1
    example = turn.example
    return QuestionSight(
        id=turn.id,
        who=None if spot else occupant_of(state, turn.owner),
        stage=turn.stage,
        input_mode=turn.input_mode,
        question=turn.question._replace(topic=None) if marked or not spot else None,
        counted=turn.counted if spot else (),
        choices=turn.choices,
        beat=turn.beat,
        taps=turn.taps,
        grades=tuple(
            grade for seat, grade in turn.grades if seat == viewer or (viewer <= 0 and marked)
        ),
        void_reason=turn.void_reason,
        touched=turn.touched if turn.unanswered else (),
        untouched=turn.untouched,
        is_an_example=example is not None,
        is_given_away=bool(
            example and (example.is_given_away or turn.again or (is_new and example.needs_showing))
        ),
    )
