"""Defines the options and presets of Last one loses."""

from dataclasses import dataclass

from buzzbox_engines.contract import Needs, Preset, ShortGame
from buzzbox_engines.events import Seat
from buzzbox_engines.options import check_per_seat, option
from buzzbox_engines.words import say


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


def check(options: Options, seats: tuple[Seat, ...], content: object = None) -> None:
    check_per_seat("handicap_ms", options.handicap_ms, seats)
