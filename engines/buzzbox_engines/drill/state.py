"""Defines the state of a drill: the pupils at the seats, and the questions that are open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.counting import Grade, Mistake, Pupil, Skill
from buzzbox_engines.drill.options import ROUND_THE_TABLE, Kind, Options, is_a_tablet
from buzzbox_engines.drill.questions import Answer, Balance, Question
from buzzbox_engines.drill.syllabus import Topic
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.words import Message

GOAL_PERCENT = 70
REPEAT = Action("repeat")
MOST_ROUND_A_TABLE = 8


class Phase(Enum):
    """Names what the game is doing now."""

    HANDOVER = auto()
    PLAY = auto()
    RESULT = auto()  # of one group
    OVER = auto()


class Stage(Enum):
    """Names how far one question has got."""

    CUED = auto()  # on its way to a screen
    OPEN = auto()
    MARKED = auto()
    VOID = auto()


class InputMode(Enum):
    """Names the way in which an answer is given."""

    KEYS = auto()
    TAPS = auto()
    LIGHTS = auto()  # the choices light in turn
    BUZZ = auto()


class Miss(NamedTuple):
    """Holds a question that was missed, and what was said, if anything."""

    question: Question
    said: Answer | None


class Desk(NamedTuple):
    """Holds the pupil who is at a seat now, and how they are doing."""

    pupil: Pupil | None
    record: Mapping[Skill, tuple[int, int]]  # right and asked, in earlier lessons and this one
    here: bool = False
    quota: int = 0
    had: tuple[Topic | None, ...] = ()  # one for each new item
    before: Question | None = None  # the last of them
    missed: tuple[tuple[int, Question], ...] = ()  # each is due after that many new items
    repeats: int = 0  # missed items that have been set to come back
    known: Question | None = None  # the first that they got right
    had_easy_last: bool = False  # they have been given their easy last item
    missed_ahead: int = 0  # of the next year's questions
    setbacks: int = 0  # each miss adds one, up to a limit, and each right answer takes one away
    right: int = 0
    answered: int = 0
    thought_us: int = 0  # over all their answers, without the time that a voice took
    quiet_since_us: int | None = None  # when they were called, or last tapped too soon
    since_us: int = 0  # when they were called, or came, or began to rest
    is_resting: bool = False  # they have finished in a rolling lesson, so the seat is to be free
    misses: tuple[Miss, ...] = ()  # since their last right answer
    last_mistake: Mistake | None = None

    @property
    def unasked(self) -> int:
        return self.quota - len(self.had)


class Example(NamedTuple):
    """Holds a question of the guided round, and how it is to be answered."""

    question: Question
    input_mode: InputMode
    is_given_away: bool  # the tip says the answer
    needs_showing: bool  # so it does that too if this is a seat's first question


class Reading(NamedTuple):
    """Holds how far a voice has got with the latest thing that a turn has given it to say."""

    number: int = 0  # it goes up with each repeat, each number of `spot`, and the answer
    asked_us: int = 0
    since_us: int | None = None  # while the voice is speaking
    lasted_us: int = 0  # before that
    is_over: bool = False


class Turn(NamedTuple):
    """Holds a question on a screen. `spot` asks every seat; other kinds ask only its owner."""

    id: int
    owner: Seat
    seats: tuple[Seat, ...]
    question: Question
    again: bool
    input_mode: InputMode
    choices: tuple[Answer, ...] = ()
    slip: int = 0  # what the box says in place of the right number
    stage: Stage = Stage.CUED
    shown_us: int = 0
    until_us: int | None = None
    beat: int = 0  # how many times the light, or the box's count, has moved on
    taps: int = 0
    first_tap_us: int = 0
    grades: tuple[tuple[Seat, Grade], ...] = ()
    void_reason: Message | None = None
    reading: Reading = Reading()
    spoken_us: int = 0  # of the time since it was shown, in readings that have ended
    key_down: tuple[int, int] | None = None  # the time and beat of a press that may become a hold
    example: Example | None = None
    touched: tuple[int, ...] = ()  # the things that the pupil has counted so far, by their places

    @property
    def unanswered(self) -> tuple[Seat, ...]:
        if self.stage not in (Stage.CUED, Stage.OPEN):
            return ()
        done = dict(self.grades)
        return tuple(seat for seat in self.seats if seat not in done)

    @property
    def untouched(self) -> tuple[int, ...]:
        """Returns the places of the things that are still to be counted."""
        things = self.question.number if self.question.layout and self.unanswered else 0
        return tuple(place for place in range(things) if place not in self.touched)

    @property
    def counted(self) -> tuple[int, ...]:
        """Returns what the box has said so far. It counts on from its slip."""
        return (*self.question.shown, self.slip, self.slip + self.question.step)[: self.beat + 1]


@dataclass(frozen=True, slots=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    options: Options
    seed: int
    seats: tuple[Seat, ...]
    waiting: tuple[Pupil, ...]
    scores: Mapping[Seat, tuple[int, int]]  # right and asked, over all of a seat's pupils
    roster: tuple[Pupil, ...] = ()
    away: Mapping[int, Seat | None] = field(default_factory=dict)  # by id: the seat that they left
    closed: frozenset[Seat] = frozenset()  # seats whose tablets have gone
    replaced: frozenset[Seat] = frozenset()  # those of them for which a spare has come
    spares: frozenset[Seat] = frozenset()  # tablets that came late, and are in nobody's place yet
    untouched: frozenset[Seat] = frozenset()  # tablets whose last call nobody answered
    unfinished: Mapping[int, Desk] = field(default_factory=dict)  # of pupils who were cut off
    done: tuple[Desk, ...] = ()  # of those who have finished, and given up their seats
    desks: Mapping[Seat, Desk] = field(default_factory=dict)
    finished: Mapping[Seat, Desk] = field(default_factory=dict)  # each seat's last pupil to finish
    turns: Mapping[Seat, Turn] = field(default_factory=dict)  # by owner
    phase: Phase = Phase.HANDOVER
    until_us: int | None = None  # when a result is over, a group begins or a pupil is called
    last_owner: Seat = Seat(0)  # noqa: RUF009
    before: Question | None = None  # the table's last new question
    balance: Balance = field(default_factory=Balance)
    turns_begun: int = 0
    planned: int = 0  # first answers, from the groups that have begun
    stars: int = 0
    has_a_loudspeaker: bool = False  # the room's voice has been heard
    examples: tuple[Example, ...] = ()  # a guided round asks these, and no others
    winners: tuple[Seat, ...] | None = None

    @property
    def together(self) -> bool:
        """Says whether each seat works through its own questions on its own screen."""
        options = self.options
        if options.kind == Kind.SPOT or len(self.seats) == 1:
            return False
        if options.pace != "auto":
            return options.pace == "together"
        one_count = options.kind in ROUND_THE_TABLE and len(self.seats) <= MOST_ROUND_A_TABLE
        return options.own_screens and not one_count

    @property
    def is_rolling(self) -> bool:
        """Says whether each tablet takes its next pupil with no wait for the others."""
        options = self.options
        is_by_group = options.ranking or options.length
        on_tablets = is_a_tablet(self.seats[0], options)
        return bool(self.roster) and on_tablets and self.together and not is_by_group

    @property
    def called(self) -> tuple[Seat, ...]:
        """Returns the seats whose pupils have yet to come."""
        return tuple(seat for seat, desk in self.desks.items() if not desk.here)

    @property
    def goal(self) -> int:
        """Returns the goal in stars. It falls when a pupil turns out to be away."""
        options = self.options
        if self.examples:  # so that a guided round's last star is the one that reaches it
            return max(self.stars + self.stars_on_offer, 1)
        to_come = len(self.waiting) + len(
            self.desks if self.phase is Phase.HANDOVER else self.called
        )
        sharing = len(self.seats) if options.length and options.kind != Kind.SPOT else 1
        items = self.planned + to_come * (options.length or options.each) // sharing
        items -= sum(len(desk.had) for who, desk in self.unfinished.items() if who not in self.away)
        return max(items * GOAL_PERCENT // 100, 1)

    @property
    def stars_on_offer(self) -> int:
        """Counts the stars that this group can still win, if it misses nothing more."""
        items = sum(desk.quota - len(desk.had) + len(desk.missed) for desk in self.desks.values())
        return items * (len(self.desks) if self.options.kind == Kind.SPOT else 1) + sum(
            len(turn.seats) - sum(grade.right for _, grade in turn.grades)
            for turn in self.turns.values()
            if turn.stage is not Stage.MARKED
        )

    @property
    def is_opening(self) -> bool:
        """Says whether a guided round is still announcing its goal."""
        return self.phase is Phase.PLAY and not self.turns_begun

    @property
    def racing(self) -> tuple[Seat, ...]:
        return tuple(seat for turn in self.turns.values() for seat in turn.unanswered)

    @property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(
            Cue(
                turn.id,
                None if turn.input_mode is InputMode.BUZZ else turn.owner,
                must_be_read=True,
            )
            for turn in self.turns.values()
            if turn.stage is Stage.CUED
        )

    @property
    def deadline_us(self) -> int | None:
        due_us = (self.until_us, *(turn.until_us for turn in self.turns.values()))
        return min((at_us for at_us in due_us if at_us is not None), default=None)

    def turn_of(self, seat: Seat) -> Turn | None:
        if self.options.kind != Kind.SPOT:
            return self.turns.get(seat)
        return next((turn for turn in self.turns.values() if seat in turn.seats), None)

    def with_turn(self, turn: Turn) -> "State":
        return replace(self, turns={**self.turns, turn.owner: turn})

    def with_desk(self, seat: Seat, desk: Desk) -> "State":
        return replace(self, desks={**self.desks, seat: desk})
