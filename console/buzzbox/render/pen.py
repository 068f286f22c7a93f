"""Writes messages on a panel, in one language."""

from typing import NamedTuple

from buzzbox.i18n.languages import Language
from buzzbox.render import ink
from buzzbox.render.fonts import BOLD, NORMAL, SMALL, Font
from buzzbox.render.ink import Bitmap
from buzzbox_engines.widgets import Face, Icon, Size
from buzzbox_engines.words import Message

FONTS = {Size.BOLD: (BOLD, NORMAL, SMALL), Size.NORMAL: (NORMAL, SMALL), Size.SMALL: (SMALL,)}


class Pen(NamedTuple):
    language: Language
    largest: Size = Size.BOLD  # a view that does not fit is drawn again with a finer pen
    widest: int | None = None  # as a last resort, a longer line is shortened to this many pixels

    @property
    def is_finest(self) -> bool:
        return self.largest is Size.SMALL

    def fonts(self, size: Size) -> tuple[Font, ...]:
        """Largest first."""
        return min(FONTS[size], FONTS[self.largest], key=len)

    def line(self, face: Face, font: Font) -> Bitmap:
        return ink.icon(face) if isinstance(face, Icon) else ink.line(self._words(face, font), font)

    def tight(self, face: Face, font: Font) -> Bitmap:
        if isinstance(face, Icon):
            return ink.icon(face)
        return ink.tight(self._words(face, font), font)

    def spell(self, message: Message) -> str:
        return self.language.spell(message)

    def mirrored(self, x: int, width: int, room: int) -> int:
        """Where something goes that would be at `x`, if the language ran from the left."""
        return room - x - width if self.language.right_to_left else x

    def _words(self, message: Message, font: Font) -> str:
        words = self.spell(message)
        return words if self.widest is None else ink.shortened(words, font, self.widest)
