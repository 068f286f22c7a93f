"""Runs the service menu's tests of keys, lamps and panels, and shows its PIN, each for a while."""

from typing import Protocol

from buzzbox.core.capabilities import SOUNDERS, Capabilities, Output
from buzzbox.core.edges import Switch
from buzzbox.session.commands import Command
from buzzbox_engines.emblems import GO, GOOD
from buzzbox_engines.events import HOST, SECOND, TABLE, Key, Seat
from buzzbox_engines.views import Binding, View, any_key
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import Secret, listed, plain, say

MOST_KEYS_LISTED = 11


class TryKey(Command, frozen=True):
    """Says that this key of the sender's has been pressed."""

    key: Key


class StopTest(Command, frozen=True):
    """Goes back to the service menu."""


STOP = any_key(StopTest(), say("stop"))


class PartTest(Protocol):
    """Shows a page that takes the service menu's place, until a key or its own time ends it."""

    due_us: int

    def view(self, viewer: Seat) -> View: ...

    def goes_on_at(self, at_us: int) -> bool: ...


class KeyTest:
    """Names each key as it is pressed, and lists those that are still to try."""

    PATIENCE_US = 10 * SECOND

    def __init__(self, capabilities: Capabilities, at_us: int) -> None:
        self.due_us = at_us + self.PATIENCE_US
        self._untried = capabilities.seat_switches
        self._last: Switch | None = None
        self._presses = 0

    def view(self, viewer: Seat) -> View:
        names = [f"{seat}{key}" for seat, key in self._untried]
        keys = listed(names[:MOST_KEYS_LISTED])
        if len(names) > MOST_KEYS_LISTED:
            keys += "..."
        left = say("To try: {keys}", keys=keys) if names else say("Every key works")
        last = self._last.name if self._last else say("Press every key")
        bindings = tuple(Binding(key, TryKey(key), say("ends in 10 s")) for key in Key)
        return View(
            (heading(last), Text(left)),
            STOP if viewer == HOST else bindings,
            lamp=self._last is not None and viewer == self._last.seat,
            sound=GOOD.again(self._presses) if self._last else None,
        )

    def pressed(self, switch: Switch, at_us: int) -> None:
        self._last, self._presses = switch, self._presses + 1
        self._untried = [each for each in self._untried if each != switch]
        self.due_us = at_us + self.PATIENCE_US

    def goes_on_at(self, at_us: int) -> bool:
        return False


class _Turns:
    """A test that goes through a number of turns by itself."""

    def __init__(self, turns: int, each_us: int, at_us: int) -> None:
        self.due_us, self.turn = at_us + each_us, 0
        self._turns, self._each_us = turns, each_us

    def goes_on_at(self, at_us: int) -> bool:
        self.due_us, self.turn = at_us + self._each_us, self.turn + 1
        return self.turn < self._turns


class LampTest(_Turns):
    """Lights each lamp in turn, and then sounds the piezo and the speaker."""

    def __init__(self, capabilities: Capabilities, at_us: int) -> None:
        self._parts = sorted(output for output in capabilities.outputs if output.kind != "screen")
        super().__init__(len(self._parts), 3 * SECOND // 2, at_us)

    @property
    def sounder(self) -> Output | None:
        return (
            self._parts[self.turn] if self._parts and self._parts[self.turn] in SOUNDERS else None
        )

    def view(self, viewer: Seat) -> View:
        if not self._parts:
            return View((Text(say("This box has no lamp or piezo")),), STOP)
        part = self._parts[self.turn]
        body = (note(say("This should be on:")), heading(part.name))
        sound = GO.again(self.turn) if self.sounder else None
        return View(body, STOP, lamp=part == Output("lamp", viewer), sound=sound)


class PanelTest(_Turns):
    """Shows whose panel is which, then every pixel on, then every pixel off."""

    def __init__(self, capabilities: Capabilities, at_us: int) -> None:
        super().__init__(3, 3 * SECOND, at_us)

    def view(self, viewer: Seat) -> View:
        if self.turn:
            return View(inverted=self.turn == 1)
        whose = say("Table") if viewer in (TABLE, HOST) else plain(viewer)
        return View((Big(whose), note(say("Next: all lit, all dark"))), STOP)


class PinPage(_Turns):
    """Shows the PIN for a few seconds, or with none, the way to get it."""

    def __init__(self, pin: str | None, at_us: int) -> None:
        super().__init__(1, 10 * SECOND, at_us)
        self._pin = pin

    def view(self, viewer: Seat) -> View:
        if self._pin is None:
            # Translators: buzzbox pin is a command, and stays as it is.
            return View((Text(say("Choose this with the host key, or run: buzzbox pin")),), STOP)
        if viewer not in (TABLE, HOST):
            return View((Text(say("The host is busy with the box")),), STOP)
        return View((heading(say("PIN: {pin}", pin=Secret(self._pin, seen_on="no page"))),), STOP)
