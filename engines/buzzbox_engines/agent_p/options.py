"""Defines Agent P's options and presets."""

from dataclasses import dataclass

from buzzbox_engines.contract import Needs, Preset
from buzzbox_engines.options import option
from buzzbox_engines.words import say

RIVER_AREAS = 5


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

    mode: str = option(
        "river",
        say("Mode"),
        "A whole game over our own base game, or P beside a real copy of Relic Raiders.",
        words={"river": say("river"), "companion": say("companion")},
    )
    hard: bool = option(False, say("Hard"), "P's gun also hits when the dice are equal.")
    areas: int = option(
        RIVER_AREAS,
        say("Companion areas"),
        "With companion, how many areas are on the table. The river always has five.",
        steps=(3, 4, 5, 6, 7, 8, 9),
        limits=(3, 9),
    )
    soft_damage: bool = option(
        False, say("Soft damage"), "Hits cap stamina at 4 and then 1, instead of 3 and then 0."
    )

    @property
    def river(self) -> bool:
        return self.mode == "river"

    @property
    def area_numbers(self) -> range:
        return range(1, (RIVER_AREAS if self.river else self.areas) + 1)


PRESETS = (
    Preset("river", say("The river"), {}),
    Preset("hard", say("The river, hard"), {"hard": True}),
    Preset("companion", say("Board game companion"), {"mode": "companion"}),
)


def needs(options: Options) -> Needs:
    return Needs(own_screens=True) if options.river else Needs(screen=True, no_bots=True)
