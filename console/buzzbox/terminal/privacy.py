"""Shares one terminal between people who have secrets from each other."""

from buzzbox.core.display import Display
from buzzbox_engines.events import TABLE, Seat


class PrivacyScreen:
    """A first press asks for the stage and warns the others. A second shows that seat's screen."""

    def __init__(self) -> None:
        self.asking: Seat | None = None
        self._looking = TABLE

    def viewer(self, display: Display) -> Seat:
        """Whose screen to show. Once they have nothing to choose, it is the table's again."""
        if display.secret and len(display.people) == 1:
            return display.people[0]
        if not display.secret or not display.screens[self._looking].page:
            self._looking = TABLE
        if not display.secret or (self.asking and not display.screens[self.asking].page):
            self.asking = None
        return self._looking

    def lets_through(self, seat: Seat, display: Display) -> bool:
        """Nobody works a menu that they cannot see."""
        if not display.secret or not display.screens[seat].page or seat == self.viewer(display):
            return True
        self._looking, self.asking = (seat, None) if seat == self.asking else (TABLE, seat)
        return False
