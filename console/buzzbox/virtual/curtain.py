"""Shares one terminal between people who have secrets from each other."""

from buzzbox.table.scene import Scene
from buzzbox_engines.events import TABLE, Seat


class Curtain:
    """A first press asks for the stage and warns the others. A second shows that seat's screen."""

    def __init__(self) -> None:
        self.asking: Seat | None = None
        self._looking = TABLE

    def viewer(self, scene: Scene) -> Seat:
        """Whose screen to show. Once they have nothing to choose, it is the table's again."""
        if scene.secret and len(scene.people) == 1:
            return scene.people[0]
        if not scene.secret or not scene.screens[self._looking].page:
            self._looking = TABLE
        if not scene.secret or (self.asking and not scene.screens[self.asking].page):
            self.asking = None
        return self._looking

    def lets_through(self, seat: Seat, scene: Scene) -> bool:
        """Nobody works a menu that they cannot see."""
        if not scene.secret or not scene.screens[seat].page or seat == self.viewer(scene):
            return True
        self._looking, self.asking = (seat, None) if seat == self.asking else (TABLE, seat)
        return False
