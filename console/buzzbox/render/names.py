"""Puts names in place of seats' and teams' numbers, on a panel or in a terminal.

A name is never cut. Whoever draws tries the screen with all of them, then with the short ones, and
at last with numbers alone. That is done on the drawing's own thread, so no lamp waits for it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from buzzbox.core.display import Names, Screen
from buzzbox.i18n.languages import Language
from buzzbox.i18n.naming import Naming
from buzzbox.i18n.text import left_to_right, runs_right_to_left
from buzzbox.render.bitmaps import WIDTH, width_of
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL, covers
from buzzbox_engines.words import Message

SHORT = WIDTH // 4  # pixels of the smallest type, or about six letters


def named_first(screen: Screen) -> Iterator[Screen]:
    """Yields the ways to draw a screen, with the most names first and with none last."""
    if names := screen.names:
        for widest in WIDTH, SHORT:
            rewording = _NamesThatFit(names, screen.language, widest)
            yield replace(screen, language=screen.language._replace(rewording=rewording))
    yield screen


@dataclass(frozen=True)
class _NamesThatFit:
    """Rewords a message with those names that are no wider than `widest`."""

    names: Names
    language: Language
    widest: int

    def __call__(self, message: Message) -> Message:
        return Naming(self._of_seat, self._of_team)(message)

    def _of_seat(self, seat: int) -> Message | None:
        name = self.names.seats.get(seat)
        return name if name and self._can_draw(name) else None

    def _of_team(self, team: int) -> Message | None:
        name = self.names.teams[team - 1]
        return name if self._can_draw(name) else None

    def _can_draw(self, name: Message) -> bool:
        text = self.language.spell(name)
        if runs_right_to_left(text) and not self.language.right_to_left:
            return False  # it would turn its whole line round
        letters = left_to_right(text)
        has_every_letter = all(covers(font, letters) for font in (SMALL, NORMAL, BOLD, LARGE))
        return has_every_letter and width_of(text, SMALL) <= self.widest
