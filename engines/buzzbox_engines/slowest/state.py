"""Defines the options and presets of Last one loses, and the state of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.contract import Cue, Needs, Preset, ShortGame
from buzzbox_engines.events import (
    Key,
    Seat,
)
from buzzbox_engines.options import option
from buzzbox_engines.race import Race
from buzzbox_engines.words import Message, say


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

    lives: int = option(
        3, say("Lives"), "Rounds that a seat may lose.", steps=(1, 2, 3, 5), limits=(1, 9)
    )
    rounds: int = option(
        0,
        say("Rounds"),
        "Play this many with nobody knocked out; the fewest losses wins.",
        steps=(0, 5, 10, 20),
        limits=(1, 99),
        zero=say("knockout"),
    )
    tie_break: bool = option(
        False, say("Break ties"), "With rounds, the quickest mean time settles equal losses."
    )
    decoys: bool = option(False, say("Decoys"), "A different signal may come first: ignore it.")
    choice: bool = option(
        False, say("Name a key"), "The cue names A, B or C; a wrong key is a false start."
    )
    handicap_ms: tuple[int, ...] = option(
        (),
        say("Handicap"),
        "Added to a seat's time, so that children can play adults.",
        steps=(0, 50, 100, 150, 200, 300),
        limits=(0, 2000),
        rare=True,
    )


PRESETS = (
    Preset("classic", say("Three lives"), {}),
    Preset("tricky", say("With decoys"), {"decoys": True}),
    Preset("party", say("Party: 10 rounds"), {"rounds": 10}),
)
_TEN_ROUNDS = {"rounds": 10, "tie_break": True}
FOR_A_NIGHT = (
    ShortGame(Preset("party", say("Party: 10 rounds"), _TEN_ROUNDS), 73),
    ShortGame(Preset("tricky", say("With decoys"), {"decoys": True}), 0, 17),
    ShortGame(Preset("choice", say("Name a key"), {**_TEN_ROUNDS, "choice": True}), 76),
)


def needs(options: Options) -> Needs:
    return Needs(keys=3, table_screen=True) if options.choice else Needs(signal=True)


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
