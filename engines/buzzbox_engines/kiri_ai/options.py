"""Defines the duel's options and presets."""

from dataclasses import dataclass

from buzzbox_engines.contract import Preset
from buzzbox_engines.options import option
from buzzbox_engines.words import say


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

    rules: str = option(
        "classic",
        say("Rules"),
        "One card a turn from a hand of five, or the published game's two a round.",
        words={"classic": say("classic"), "stances": say("stances")},
    )
    draws: bool = option(
        False, say("Both fall: draw"), "With classic, it is a draw if both fall together."
    )
    seven_spaces: bool = option(
        False,
        say("7 spaces (stances)"),
        "With stances, a longer field, and each picks where to start.",
    )


PRESETS = (
    Preset("classic", say("Classic rules"), {}),
    Preset("stances", say("Stances"), {"rules": "stances"}),
    Preset("seven", say("Stances, 7 spaces"), {"rules": "stances", "seven_spaces": True}),
)
