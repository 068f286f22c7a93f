"""Defines the state of a game of Last one loses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Cue
from buzzbox_engines.events import Key, Seat
from buzzbox_engines.race import Race
from buzzbox_engines.slowest.options import Options
from buzzbox_engines.words import Message

SOLO_ROUNDS = 5


class Phase(Enum):
    """Names what the game is doing now."""

    READY = auto()
    DECOY = auto()
    GO = auto()
    VERDICT = auto()
    TIMES = auto()
    VOID = auto()
    RESTING = auto()  # nobody is pressing, so it waits until somebody does
    OVER = auto()


class Lesson(NamedTuple):
    """Says how far a guided round has got."""

    race: int  # from 0
    repeats: int


@dataclass(frozen=True, slots=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    options: Options
    seed: int
    losses: Mapping[Seat, int]
    race: Race
    phase: Phase = Phase.READY
    until_us: int = 0  # when this phase ends
    ready_at_us: int = 0  # when this attempt began
    cue_at_us: int = 0
    key: Key | None = None  # the one to press, under `choice`
    attempt: int = 0  # counts replayed and void rounds too
    played: int = 0
    empty_rounds: int = 0  # in a row, with no press at all
    losers: tuple[Seat, ...] = ()
    wrong_key: tuple[Seat, ...] = ()  # of this attempt's false starts, those that were in time
    fooled: tuple[Seat, ...] = ()  # and those that came after the duck
    duck_has_come: bool = False
    lesson: Lesson | None = None
    times_us: Mapping[Seat, tuple[int, ...]] = field(default_factory=dict)  # in the whole game
    out_in_round: Mapping[Seat, int] = field(default_factory=dict)
    band_us: int = 0  # the widest of any round
    void_reason: Message | None = None
    winners: tuple[Seat, ...] | None = None

    @property
    def solo(self) -> bool:
        return len(self.losses) == 1

    @property
    def rounds(self) -> int:
        """Returns the number of rounds to play, or 0 in a knockout."""
        return self.options.rounds or (SOLO_ROUNDS if self.solo else 0)

    @property
    def still_in(self) -> tuple[Seat, ...]:
        lives = self.options.lives
        return tuple(seat for seat, lost in self.losses.items() if self.rounds or lost < lives)

    @property
    def leaders(self) -> tuple[Seat, ...]:
        fewest = min(self.losses.values())
        return tuple(seat for seat in self.still_in if self.losses[seat] == fewest)

    @property
    def tie_break_us(self) -> dict[Seat, int]:
        """Returns the leaders' mean times, quickest first, if those are to decide the game."""
        if not self.options.tie_break or len(self.leaders) == 1:
            return {}
        timed = ((seat, times) for seat in self.leaders if (times := self.times_us.get(seat)))
        means_us = sorted((sum(times) // len(times), seat) for seat, times in timed)
        return {seat: mean_us for mean_us, seat in means_us}

    @property
    def racing(self) -> tuple[Seat, ...]:
        return self.race.seats if self.phase in (Phase.READY, Phase.DECOY, Phase.GO) else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        if self.phase is Phase.GO and self.race.cue_us is None:
            return (Cue(self.attempt, must_be_read=self.options.choice),)
        return ()

    @property
    def deadline_us(self) -> int | None:
        if self.phase is Phase.RESTING:
            return None
        return self.race.last_known_us if self.phase is Phase.GO else self.until_us
