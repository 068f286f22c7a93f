"""Defines the state of a game of Die fiesen 7."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import MS, Act, Seat, seat_after
from buzzbox_engines.fiesen7.cards import COUGH, Call, Card, Played, Why
from buzzbox_engines.fiesen7.options import Options
from buzzbox_engines.words import Message


class Phase(Enum):
    """Names what the game is doing now."""

    LEAD = auto()  # waiting, with no clock, for a round's first flip
    FLIP = auto()
    CALL = auto()
    WORD = auto()  # picking the round's own sound
    LAST_CARD = auto()  # it wins unless its owner speaks, or is accused
    ACCUSED = auto()  # others may still join the accusation
    CONFIRM = auto()
    REVIEW = auto()
    VOID = auto()
    RECAP = auto()  # after a void: the count and the turn, until whoever is due is ready
    OVER = auto()


class Fault(NamedTuple):
    """Records who was at fault and why, with the cards that show it."""

    seats: tuple[Seat, ...]
    why: Why
    cards: int
    last_cards: tuple[Played, ...]
    shares: tuple[int, ...]  # how many of the cards each of `seats` took
    fined: bool  # some of them came from the other stacks
    due: Seat  # who was to flip or call
    call_was_due: bool
    sound: str  # the round's word for a phone


class Lesson(NamedTuple):
    """Holds how far a guided round has got."""

    last_tips: tuple[Message, ...]  # those still to be given once the last card is down
    help_us: int | None  # when the move that is due will be made for its player
    until_us: int | None = None  # when a tip that asks for no press has been read
    mistake: Fault | None = None  # what that tip is about


@dataclass(frozen=True, slots=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    options: Options
    seed: int
    stacks: Mapping[Seat, tuple[Card, ...]]  # top card first
    due: Seat  # who must flip or call
    phase: Phase = Phase.LEAD
    since_us: int = 0  # when the turn last passed, or the top card was shown
    until_us: int | None = None  # when this phase's clock runs out
    pile: tuple[Played, ...] = ()
    flips: int = 0  # in the whole game
    sound: str = COUGH
    cue_id: int = 0
    unseen: bool = False  # the top card has not reached the screen yet
    choices: tuple[Call, ...] = ()
    taps: int = 0
    cut_in: Seat | None = None  # flipped while a call was being tapped out
    echo_until_us: int | None = None
    jumps: tuple[Act, ...] = ()  # presses out of turn, held until a tie can be ruled out
    accusers: tuple[Seat, ...] = ()
    accused_card: int = 0  # its place in the pile
    fault: Fault | None = None
    reviewed: int = 0  # cards of the replay shown so far
    void: tuple[Message, Phase] | None = None  # why, and what to go back to
    winners: tuple[Seat, ...] | None = None
    lesson: Lesson | None = None  # only in a guided round

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self.stacks)

    @property
    def emptied(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, stack in self.stacks.items() if not stack)

    @property
    def top(self) -> Played:
        return self.pile[-1]

    @property
    def position(self) -> int:
        """Returns the next card's position in the count."""
        return self.top.position + self.top.card.counts if self.pile else 0

    @property
    def next_to_flip(self) -> Seat:
        return seat_after(self.seats, self.top.seat, self.top.card.counts)

    @property
    def racing(self) -> tuple[Seat, ...]:
        running = self.phase in (Phase.FLIP, Phase.CALL, Phase.LAST_CARD, Phase.ACCUSED)
        return self.seats if running else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        if self.unseen and self.racing:
            return (Cue(self.cue_id, self.top.seat, must_be_read=True),)
        return ()

    @property
    def jumps_judged_us(self) -> int | None:
        return self.jumps[0].at_us + self.jumps[0].band_us + 1 if self.jumps else None

    @property
    def deadline_us(self) -> int | None:
        if self.jumps:
            return self.jumps_judged_us
        guiding = (self.lesson.until_us, self.lesson.help_us) if self.lesson else ()
        clocks = (self.until_us, self.echo_until_us, *guiding)
        return min((at for at in clocks if at is not None), default=None)

    def made_too_soon(self, act: Act) -> bool:
        """Says whether a press that was delayed on its way was made before it was legal."""
        return act.made_us < self.since_us

    def may_flip(self, act: Act) -> bool:
        due = self.phase in (Phase.LEAD, Phase.FLIP) and act.seat == self.due
        return due and not self.made_too_soon(act)

    def clock_from(self, at_us: int) -> int | None:
        return at_us + self.options.clock_ms * MS if self.options.clock_ms else None
