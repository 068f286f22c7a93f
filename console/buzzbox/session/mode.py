"""Defines the base class of the modes, such as the lobby, a night and the kiosk."""

from buzzbox.core.display import Hint, Levels
from buzzbox.session.commands import Command
from buzzbox.session.events import Event
from buzzbox_engines.events import Seat
from buzzbox_engines.views import View

Views = dict[Seat, View]


class Mode:
    """Decides what the box does between matches, by sending commands to its session.

    A mode overrides what it needs. One that is opened as an overlay has every screen for a while.
    """

    def handle(self, command: Command, seat: Seat) -> bool:
        """Returns whether it has dealt with the command, which the session has already allowed."""
        return False

    def on_event(self, event: Event) -> None:
        """Hears of all that happens, in order."""

    def views(self) -> Views | None:
        """Returns what each viewer is shown, or None to leave that to the next mode."""
        return None

    @property
    def due_us(self) -> int | None:
        """When it next needs a `tick`."""
        return None

    def tick(self) -> None:
        """Does what was due."""

    def poll(self) -> bool:
        """Looks at what may change by itself, and returns whether its views have changed."""
        return False

    def hints(self) -> list[Hint]:
        return []

    def levels(self) -> Levels | None:
        """Returns how bright and loud the box should be, if not as usual."""
        return None
