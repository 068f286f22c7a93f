"""An aside takes over every screen and key for a while, and then gives them back."""

from collections.abc import Callable
from typing import Protocol

from buzzbox.session.boards import in_words
from buzzbox.session.scores import Score
from buzzbox_engines.events import HOST, SECOND, TABLE, Act, Action, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import Big, Text, Widget, heading, note
from buzzbox_engines.words import plain, say

INITIALS = 3
GROUPS = ("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXYZ")
# A kiosk would show them to passers-by for weeks.
NOT_ON_OFFER = {
    "ASS",
    "COK",
    "CUM",
    "DIK",
    "FAG",
    "FCK",
    "FUC",
    "FUK",
    "KKK",
    "NAZ",
    "NIG",
    "SEX",
    "TIT",
}


class Aside(Protocol):
    open: bool

    def view(self, viewer: Seat) -> View: ...

    def act(self, act: Act) -> None: ...

    def due_us(self, pressed_us: int) -> int:
        """When it needs a `tick`, given the time of the last press."""

    def tick(self, at_us: int) -> None: ...


class Signing:
    """One seat puts three letters to its high score. In groups, each takes six presses, not 14."""

    PATIENCE_US = 20 * SECOND

    def __init__(
        self, score: Score, on_signed: Callable[[Score, str], None], last: str | None
    ) -> None:
        self.open = True
        self._score, self._on_signed, self._last, self._letters = score, on_signed, last, ""

    def view(self, viewer: Seat) -> View:
        seat, letters = self._score.seat, self._letters
        title = say("{who}: {score}", who=seat_name(seat), score=in_words(self._score))
        if viewer not in (seat, TABLE, HOST):
            return View((heading(title), Text(say("A high score is being signed"))))

        def written(more: str) -> tuple[Widget, ...]:
            return (note(title), Big(plain((letters + more).ljust(INITIALS, "_"))))

        def writing(more: str) -> Item:
            return Item(plain(more), Action("letter", more), written(more), verb=say("write"))

        items = [writing(self._last)] if self._last and not letters else []
        for group in GROUPS:
            allowed = [each for each in group if letters + each not in NOT_ON_OFFER]
            label = plain(" ".join(allowed))
            preview = (*written(""), heading(label))
            items.append(Item(label, Action("letters", group), preview, (*map(writing, allowed),)))
        way_back = say("Rub out") if letters else say("Leave it")
        items.append(Item(way_back, Action("rub-out"), (note(title), Big(way_back))))
        return View(menu=Menu(f"initials-{len(letters)}", tuple(items)))

    def act(self, act: Act) -> None:
        if act.action.name != "letter":
            self.open, self._letters = bool(self._letters), self._letters[:-1]
            return
        self._letters += str(act.action.value)
        if len(self._letters) == INITIALS:
            self._close()

    def due_us(self, pressed_us: int) -> int:
        return pressed_us + self.PATIENCE_US

    def tick(self, at_us: int) -> None:
        self._close()

    def _close(self) -> None:
        self.open = False
        if self._letters:
            self._on_signed(self._score, self._letters.ljust(INITIALS, "-"))
