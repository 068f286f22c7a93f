"""All that one picture in the terminal is made from."""

from dataclasses import dataclass
from typing import Literal

from buzzbox.core.display import Display
from buzzbox.i18n.languages import Language
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.words import Message

COLUMNS, ROWS = 80, 24


@dataclass(frozen=True)
class Snapshot:
    """The display, with the lamps and the piezo."""

    display: Display
    title: Message
    played_by: Literal["keyboard", "buttons", "bots"]
    lit: frozenset[Seat] = frozenset()
    sounding: bool = False
    pixels: bool = False
    viewer: Seat = TABLE  # whose screen is on the stage
    privacy: Seat | None = None  # who is about to be shown their secrets

    @property
    def language(self) -> Language:
        return self.display.screens[TABLE].language

    @property
    def keyboard(self) -> bool:
        return self.played_by == "keyboard"

    @property
    def typists(self) -> list[Seat]:
        return list(self.display.people) if self.keyboard else []
