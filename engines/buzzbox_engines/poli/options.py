"""Defines the options and presets of The Poli Have Come."""

from dataclasses import dataclass

from buzzbox_engines.contract import Preset
from buzzbox_engines.options import option
from buzzbox_engines.poli.cards import ACTION_CARDS, DECK, SIMPLE_DECK, Cards, in_order
from buzzbox_engines.words import say


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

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
    simple: bool = option(
        False, say("Fewer cards"), "Four spices, one kind of raid, no tasting, and a short deck."
    )

    @property
    def deck(self) -> Cards:
        return SIMPLE_DECK if self.simple else DECK

    @property
    def kinds(self) -> Cards:
        return in_order(set(self.deck))

    @property
    def action_cards(self) -> Cards:
        return tuple(card for card in ACTION_CARDS if card in self.deck)


PRESETS = (
    Preset("first", say("First game"), {"simple": True}),
    Preset("quick", say("Short deck"), {"set_aside": 24}),
    Preset("classic", say("Whole deck"), {}),
    Preset("sneaky", say("Sneaky raids"), {"quiet": True}),
)
