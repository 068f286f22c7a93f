"""Defines the state of a game of The Poli Have Come."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import SECOND, Act, Seat
from buzzbox_engines.poli.cards import Card, Cards, in_order, without
from buzzbox_engines.poli.options import Options
from buzzbox_engines.race import Race, Verdict
from buzzbox_engines.words import Message

SHORTEST_TURN_US = 4 * SECOND
IDLE_TURN_US = 20 * SECOND
TIME_ALLOWED_US = {Card.POLI: 5 * SECOND, Card.BOSS: 5 * SECOND, Card.DOG: 10 * SECOND}
UNHURRIED_US = 3600 * SECOND  # what the rules' clocks allow in a guided round, which has its own
PATIENCE_US = 18 * SECOND  # before a guided round does a task for its player
IDLE_PATIENCE_US = 8 * SECOND  # if it did their last one too, and they have not stirred since
CUE_IDS_A_RAID = 100  # a loud raid has one cue, and a silent one has one for each seat
MOVES_KEPT = 6


class Stage(Enum):
    """Names how far a raid has got."""

    LAID = auto()  # a second card may still send it back
    RACING = auto()
    VOID = auto()
    TIMES = auto()
    SEIZING = auto()


@dataclass(frozen=True, slots=True)
class Raid:
    """Holds a raid: who laid which card, and the race to answer it."""

    user: Seat
    card: Card
    loud: bool
    until_us: int
    race: Race  # on the game's clock; each seat's own start is taken off as a handicap
    stage: Stage = Stage.LAID
    number: int = 0
    shown_us: Mapping[Seat, int] = field(default_factory=dict)
    victim: Seat | None = None
    void_reason: Message | None = None
    wasted: tuple[Seat, ...] = ()  # who laid a card too late, once for each card
    unhurried: bool = False

    @property
    def cues(self) -> tuple[Cue, ...]:
        unshown = [seat for seat in self.race.seats if seat not in self.shown_us]
        first = self.number * CUE_IDS_A_RAID
        if self.stage is not Stage.RACING or not unshown:
            return ()
        return (Cue(first),) if self.loud else tuple(Cue(first + seat, seat) for seat in unshown)

    @property
    def deadline_us(self) -> int | None:
        if self.stage is not Stage.RACING:
            return self.until_us
        if self.cues:
            return None
        waiting = [
            self.last_chance_us(seat) for seat in self.race.seats if self.race.waits_for(seat)
        ]
        return max(waiting) + 1 if waiting else self.race.last_known_us

    def last_chance_us(self, seat: Seat) -> int:
        return self.shown_us[seat] + (
            UNHURRIED_US if self.unhurried else TIME_ALLOWED_US[self.card]
        )

    @property
    def verdict(self) -> Verdict:
        starts_us = {seat: -at_us for seat, at_us in self.shown_us.items()}
        return replace(self.race, handicaps_us=starts_us).verdict


class News(NamedTuple):
    """Tells the latest thing that happened, with more detail for those whom it concerns."""

    number: int
    turn: int
    kind: str
    words: Message
    insiders: tuple[Seat, ...] = ()
    detail: Message | None = None


class Move(NamedTuple):
    """Records something that a player did, so that the pages can act it out."""

    kind: Literal["swap", "ship", "taste", "clash", "rob_hand", "rob_shipment"]
    seat: Seat
    cards: tuple[Card | None, ...] = ()  # None is face down. A swap has the taken, then the given
    other: Seat | None = None  # who was robbed, or clashed with
    place: int | None = None  # in the sandbox
    points: int = 0  # that were shipped, or that the robbed lost
    number: int = 0
    turn: int = 0


class LastCall(NamedTuple):
    """Holds what became of one hand when the deck ran out."""

    shipped: tuple[Cards, ...]
    left: Cards


class Step(Enum):
    """Names a part of the guided round."""

    AIM = auto()
    TURNS = auto()
    WARNING = auto()
    RAID = auto()
    LOSS = auto()
    RAID_BACK = auto()
    SILENCE = auto()
    LAST_CALL = auto()
    WINNING = auto()


class Task(Enum):
    """Names what the guided round asks of one seat, by the actions that would do it."""

    SWAP = ("take", "swap")
    SHIP = ("ship-and-end",)
    RAID = ("announce",)
    ANSWER = ("gesture",)
    ROB = ("seize", "name", "open")


class Lesson(NamedTuple):
    """Holds how far a guided round has got."""

    step: Step
    until_us: int | None = None  # when a step that is only read gives way to the next
    tasks: Mapping[Seat, Task] = {}
    swapped: tuple[Seat, ...] = ()
    slipped: tuple[Seat, ...] = ()  # who have had a wrong go at their task
    asked_us: Mapping[Seat, int] = {}  # when each task was set
    idle: tuple[Seat, ...] = ()

    def help_us(self, seat: Seat) -> int:
        return self.asked_us[seat] + (IDLE_PATIENCE_US if seat in self.idle else PATIENCE_US)

    @property
    def deadline_us(self) -> int | None:
        return min(map(self.help_us, self.tasks), default=self.until_us)


@dataclass(frozen=True, slots=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    options: Options
    seed: int
    deck: Cards
    sandbox: Cards
    discards: Cards
    hands: Mapping[Seat, Cards]
    shipments: Mapping[Seat, tuple[Cards, ...]]
    turn: Seat
    turns: int = 0
    turn_since_us: int = 0
    pressed_us: int = 0  # by the seat on turn
    turn_is_done: bool = False
    claims: tuple[Act, ...] = ()  # on the sandbox, held until a tie can be ruled out
    offers: Mapping[Seat, Card] = field(default_factory=dict)
    peeks: Mapping[Seat, tuple[Seat, Cards]] = field(default_factory=dict)
    locked_until_us: Mapping[Seat, int] = field(default_factory=dict)
    fumbled: Mapping[Seat, Card | None] = field(default_factory=dict)  # the raid, at the last lock
    beaten: tuple[Seat, ...] = ()  # to a sandbox card, at their last try in this turn
    raid: Raid | None = None
    raids: int = 0
    news: News | None = None
    moves: tuple[Move, ...] = ()  # the last few, oldest first
    last_calls: Mapping[Seat, LastCall] = field(default_factory=dict)
    winners: tuple[Seat, ...] | None = None
    lesson: Lesson | None = None

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self.hands)

    @property
    def racing(self) -> tuple[Seat, ...]:
        return self.seats if self.raid and self.raid.stage is Stage.RACING else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return self.raid.cues if self.raid else ()

    @property
    def turn_ends_us(self) -> int | None:
        if not self.deck:
            return None
        if self.turn_is_done:
            return self.turn_since_us + SHORTEST_TURN_US
        return self.pressed_us + (UNHURRIED_US if self.lesson else IDLE_TURN_US)

    @property
    def claims_judged_us(self) -> int | None:
        return self.claims[0].at_us + self.claims[0].band_us + 1 if self.claims else None

    @property
    def deadline_us(self) -> int | None:
        raid_us = self.raid.deadline_us if self.raid else None
        lesson_us = self.lesson.deadline_us if self.lesson else None
        clocks_us = (self.claims_judged_us, raid_us, self.turn_ends_us, lesson_us)
        running_us = [at_us for at_us in clocks_us if at_us is not None]
        return min([*running_us, *self.locked_until_us.values()], default=None)

    def with_hand(self, seat: Seat, *, gains: Cards = (), loses: Cards = ()) -> "State":
        hand = in_order((*without(self.hands[seat], loses), *gains))
        return replace(self, hands={**self.hands, seat: hand})

    def drawing(self, seat: Seat, count: int) -> "State":
        return replace(self.with_hand(seat, gains=self.deck[:count]), deck=self.deck[count:])

    def recording(self, move: Move) -> "State":
        number = self.moves[-1].number + 1 if self.moves else 1
        moves = (*self.moves, move._replace(number=number, turn=self.turns))
        return replace(self, moves=moves[-MOVES_KEPT:])

    def telling(
        self,
        kind: str,
        words: Message,
        insiders: tuple[Seat, ...] = (),
        detail: Message | None = None,
    ) -> "State":
        last = self.news
        if (
            last
            and last.kind == "seize"
            and kind in ("swap", "taste")
            and self.turns <= last.turn + 1
        ):
            return self  # the robbed need time to read what they lost
        number = last.number + 1 if last else 0
        return replace(self, news=News(number, self.turns, kind, words, insiders, detail))
