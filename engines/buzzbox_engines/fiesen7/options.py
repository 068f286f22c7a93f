"""Defines the options and presets of Die fiesen 7."""

from collections.abc import Mapping
from dataclasses import dataclass

from buzzbox_engines.contract import Kit, Needs, Preset, ShortGame
from buzzbox_engines.events import Seat
from buzzbox_engines.fiesen7.cards import deck
from buzzbox_engines.options import SetupError, Value, option
from buzzbox_engines.words import say


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

    mode: str = option(
        "keys",
        say("Call with"),
        "Pick each call from three, tap it out (the default with one key), or say it aloud.",
        words={"keys": say("keys"), "taps": say("taps"), "aloud": say("aloud")},
    )
    cards_each: int = option(
        0,
        say("Cards each"),
        "How many are dealt to each seat.",
        steps=(5, 8, 12, 0),
        limits=(1, 55),
        zero=say("all"),
    )
    clock_ms: int = option(
        3000,
        say("Time to answer"),
        "The time to flip, and the time to call.",
        steps=(2000, 3000, 5000, 8000, 0),
        limits=(1000, 60_000),
        zero=say("no clock"),
    )
    hints: bool = option(False, say("Hints"), "Show the count and whose turn it is.")
    kids: bool = option(False, say("No doubles"), "Leave out double and double_phone.")
    recap: bool = option(
        True, say("Recap"), "After a pause or a void, recall the count and the turn.", rare=True
    )
    own_sounds: bool = option(
        False, say("Own sounds"), "A round's first phone card picks a word to replace the cough."
    )
    first_card_penalty: bool = option(
        False,
        say("1st card fine"),
        "A leader who gets the first card wrong also takes everyone's top card.",
        rare=True,
    )
    next_leads: bool = option(
        False, say("Next leads"), "After a fault the next seat leads, not the offender.", rare=True
    )
    hold_ms: int = option(
        400,
        say("Long press"),
        "How long a hold is: a cough with taps, an accusation aloud.",
        steps=(300, 400, 500),
        limits=(200, 1500),
        rare=True,
    )
    quiet_ms: int = option(
        600,
        say("Wait for taps"),
        "With taps, the quiet that closes a call. Longer than hold_ms.",
        steps=(600, 800, 1200),
        limits=(300, 3000),
        rare=True,
    )


PRESETS = (
    Preset("quick", say("Quick: 8 cards"), {"cards_each": 8}),
    Preset("practice", say("Practice: hints"), {"cards_each": 8, "clock_ms": 0, "hints": True}),
    Preset("kids", say("Kids"), {"cards_each": 8, "clock_ms": 8000, "hints": True, "kids": True}),
    Preset(
        "nasty", say("Nasty"), {"cards_each": 12, "own_sounds": True, "first_card_penalty": True}
    ),
    Preset("full", say("Full deck"), {}),
)
FOR_A_NIGHT = (ShortGame(PRESETS[0], 5, 12), ShortGame(PRESETS[3], 10, 20))


def defaults_for(kit: Kit) -> Mapping[str, Value]:
    return {} if kit.keys == 3 else {"mode": "taps"}


def needs(options: Options) -> Needs:
    return Needs(keys=3 if options.mode == "keys" else 1, screen=True)


def check(options: Options, seats: tuple[Seat, ...], content: object = None) -> None:
    most = len(deck(kids=options.kids)) // len(seats)
    if options.cards_each > most:
        raise SetupError(
            f"cards_each can be {most} at most with {len(seats)} seats.",
            say("There are only {most} cards each for {count} seats", most=most, count=len(seats)),
        )
    if options.mode == "taps" and options.quiet_ms <= options.hold_ms:
        raise SetupError(
            "quiet_ms must be longer than hold_ms.",
            say("The wait for taps must be longer than a long press"),
        )
