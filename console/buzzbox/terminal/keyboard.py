"""Turns keystrokes into presses of a virtual box's keys.

A terminal reports no releases, so each keystroke is a pulse.
"""

import re
import unicodedata
from collections.abc import Iterator

from buzzbox.core.display import Display
from buzzbox.core.edges import HOST_KEY, PAUSE_KEY, Bound, Switch
from buzzbox.hardware.virtual.box import VirtualBox
from buzzbox.session.attendance import PAUSE_HOLD_US
from buzzbox_engines.events import HOST, MS, TABLE, Key, Seat
from buzzbox_engines.views import Binding, Gesture

BOUND = Bound(5 * MS)  # stamped in Python, on reading
PULSE_US = 30 * MS
LIFT_US = 30 * MS
# Held keys repeat every 25 to 85 ms, and nobody taps one key that fast.
REPEAT_WITHIN_US = 90 * MS

SEAT_KEYS = ("asd", "jkl", "zxc", "bnm", "ert", "uio", "fgh", "789")
_PERSIAN_LAYOUT = str.maketrans("شسیتنمظطزذدپثقفعهخبلا۷۸۹ح", "".join(SEAT_KEYS) + "p")  # ISIRI 9147
_SHIFTED_DIGITS = str.maketrans("789", "&*(")
_TAPS = {
    letter: Switch(Seat(number), key)
    for number, letters in enumerate(SEAT_KEYS, 1)
    for letter, key in zip(letters, Key, strict=True)
} | {" ": HOST_KEY, "p": PAUSE_KEY, "P": PAUSE_KEY, "\x1b": PAUSE_KEY}
_HOLDS = {
    letter.upper().translate(_SHIFTED_DIGITS): switch
    for letter, switch in _TAPS.items()
    if switch.seat != HOST
} | {"-": HOST_KEY}
# Where a game has chords, the shifted keys make those instead of holds.
_CHORDS = {Key.A: (Key.A, Key.B), Key.B: (Key.A, Key.C), Key.C: (Key.B, Key.C)}
_IN_MENUS = {"A": Key.A, "D": Key.A, "B": Key.B, "C": Key.B, "\r": Key.C, "\n": Key.C}
_KEYSTROKE = re.compile(r"\x1b\[[0-9;]*[@-~]|\x1bO.|.", re.DOTALL)


def keystrokes(typed: str) -> Iterator[str]:
    """Splits typed text. Persian and full-width letters count as the keys that they are on."""
    typed = unicodedata.normalize("NFKC", typed).translate(_PERSIAN_LAYOUT)
    return (found[0] for found in _KEYSTROKE.finditer(typed))


def key_name(seat: Seat, binding: Binding) -> str:
    """Returns what a seat must type for a binding, such as "a" or "Shift+A"."""

    def letter(table: dict[str, Switch], key: Key) -> str:
        return next(letter for letter, each in table.items() if each == Switch(seat, key))

    if binding.partner:
        pair = (binding.key, binding.partner)
        own = next(key for key, chord in _CHORDS.items() if set(chord) == set(pair))
        return f"{'+'.join(letter(_TAPS, key) for key in pair)}/{_with_shift(letter(_HOLDS, own))}"
    name = letter(_HOLDS if binding.gesture is Gesture.HOLD else _TAPS, binding.key)
    return "Space" if name == " " else _with_shift(name)


def _with_shift(letter: str) -> str:
    return f"Shift+{letter}" if letter.isupper() else letter


class Keyboard:
    """Presses the keys of a virtual box as keystrokes arrive."""

    def __init__(self, box: VirtualBox) -> None:
        self._box = box
        self._switches = set(box.config.key_pins)
        self.privacy = PrivacyScreen()
        self._typed_us: dict[str, int] = {}
        self._free_us: dict[Switch, int] = {}

    def type(self, keystroke: str, at_us: int) -> None:
        """Presses a keystroke's key. Give all of one read the same time: their order is chance."""
        switch = _TAPS.get(keystroke) or _HOLDS.get(keystroke) or self._menu_key(keystroke)
        if keystroke in "pP" and PAUSE_KEY not in self._switches:
            self._hold_to_pause(at_us)
        if switch is None or switch not in self._switches:
            return
        last_us, self._typed_us[keystroke] = self._typed_us.get(keystroke), at_us
        if last_us is not None and at_us - last_us < REPEAT_WITHIN_US:
            return
        display, shifted = self._box.pipeline.display, keystroke in _HOLDS
        if shifted and any(key.partner for key in display.screens[switch.seat].keys):
            for key in _CHORDS[switch.key]:
                self._pulse(switch._replace(key=key), at_us, PULSE_US)
        elif self.privacy.lets_through(switch.seat, display):
            self._pulse(switch, at_us, PULSE_US + (self._hold_us(switch) if shifted else 0))

    def _hold_to_pause(self, at_us: int) -> None:
        """Has two people hold their keys, which is how a box with no pause key is paused."""
        for seat in self._box.pipeline.display.people[:2]:
            switch = Switch(seat, Key.A)
            if switch in self._switches and self._free_us.get(switch, at_us) <= at_us:
                self._pulse(switch, at_us, PULSE_US + PAUSE_HOLD_US)

    def _pulse(self, switch: Switch, at_us: int, for_us: int) -> None:
        start_us = max(at_us, self._free_us.get(switch, at_us))  # a hold may not be over yet
        self._free_us[switch] = start_us + for_us + LIFT_US
        self._box.push(switch, start_us, for_us)

    def _hold_us(self, switch: Switch) -> int:
        keys = self._box.pipeline.display.screens[switch.seat].keys
        holds_ms = (key.hold_ms for key in keys if key.key == switch.key and key.hold_ms)
        return next(holds_ms, 0) * MS

    def _menu_key(self, keystroke: str) -> Switch | None:
        """Returns the first person's key that an arrow or Enter stands for in a menu."""
        display = self._box.pipeline.display
        key = _IN_MENUS.get(keystroke[-1])
        looking = [self.privacy.viewer(display)] if display.secret else (*display.people, Seat(1))
        seat = next(
            (seat for seat in looking if seat != TABLE and display.screens[seat].page), None
        )
        has_three_keys = seat and Switch(seat, Key.C) in self._switches
        return Switch(seat, key) if seat and key and has_three_keys else None


def open_viewer(display: Display) -> Seat:
    """With nothing to hide, the table is shown, unless someone has a menu that it has not."""
    choosing = [seat for seat in display.people if display.screens[seat].page]
    if display.screens[TABLE].page or not choosing:
        return TABLE
    return display.chooser if display.chooser in choosing else choosing[0]


class PrivacyScreen:
    """Shares one terminal between people who have secrets from each other.

    A seat's first press warns the others to look away. Its second shows that seat's screen.
    """

    def __init__(self) -> None:
        self.asking: Seat | None = None
        self._looking = TABLE

    def viewer(self, display: Display) -> Seat:
        """Returns whose screen to show: the table's again, once they have nothing to choose."""
        if display.secret and len(display.people) == 1:
            return display.people[0]
        if not display.secret:
            self._looking, self.asking = TABLE, None
            return open_viewer(display)
        if not display.screens[self._looking].page:
            self._looking = TABLE
        if self.asking and not display.screens[self.asking].page:
            self.asking = None
        return self._looking

    def lets_through(self, seat: Seat, display: Display) -> bool:
        """Tells whether a press reaches the game. On a hidden menu, it asks to see it instead."""
        if not display.secret or not display.screens[seat].page or seat == self.viewer(display):
            return True
        self._looking, self.asking = (seat, None) if seat == self.asking else (TABLE, seat)
        return False
