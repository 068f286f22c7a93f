from dataclasses import dataclass

from buzzbox_engines.contract import Preset
from buzzbox_engines.options import option
from buzzbox_engines.words import say


@dataclass(frozen=True)
class Options:
    quiet: bool = option(
        False, say("Quiet raids"), "poli and boss may be laid down silently, like the dog."
    )
    set_aside: int = option(
        0,
        say("Cards set aside"),
        "Taken from the deck unseen, for a shorter game.",
        steps=(0, 12, 24),
        limits=(0, 40),
    )


PRESETS = (
    Preset("quick", say("Short deck"), {"set_aside": 24}),
    Preset("classic", say("Whole deck"), {}),
    Preset("sneaky", say("Sneaky raids"), {"quiet": True}),
)
