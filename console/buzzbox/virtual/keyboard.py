"""The keyboard as a box's keys. A terminal reports no releases, so each keystroke is a pulse."""

import re
from collections.abc import Iterator

from buzzbox.timing.edges import HOST_KEY, PAUSE_KEY, Bound, Switch
from buzzbox.virtual.bench import Bench
from buzzbox_engines.events import HOST, MS, Key, Seat
from buzzbox_engines.views import Gesture

BOUND = Bound(5 * MS)  # stamped in Python, on reading
PULSE_US = 30 * MS
LIFT_US = 30 * MS
# Held keys repeat every 25 to 85 ms, and nobody taps one key that fast.
REPEAT_WITHIN_US = 90 * MS

SEAT_KEYS = ("asd", "jkl", "zxc", "bnm", "ert", "uio", "fgh", "789")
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
_IN_MENUS = {"A": Key.A, "D": Key.A, "B": Key.B, "C": Key.B, "\r": Key.C, "\n": Key.C}
_KEYSTROKE = re.compile(r"\x1b\[[0-9;]*[@-~]|\x1bO.|.", re.DOTALL)


def keystrokes(typed: str) -> Iterator[str]:
    return (found[0] for found in _KEYSTROKE.finditer(typed))


def key_name(switch: Switch, gesture: Gesture) -> str:
    table = _HOLDS if gesture is Gesture.HOLD else _TAPS
    letter = next(letter for letter, each in table.items() if each == switch)
    return "Space" if letter == " " else f"Shift+{letter}" if letter.isupper() else letter


class Keyboard:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._switches = set(bench.config.key_pins)
        self._typed_us: dict[str, int] = {}
        self._free_us: dict[Switch, int] = {}

    def type(self, keystroke: str, at_us: int) -> None:
        """Give every keystroke of one read the same time: their order in it means nothing."""
        switch = _TAPS.get(keystroke) or _HOLDS.get(keystroke) or self._menu_key(keystroke)
        if switch is None or switch not in self._switches:
            return
        last_us, self._typed_us[keystroke] = self._typed_us.get(keystroke), at_us
        if last_us is not None and at_us - last_us < REPEAT_WITHIN_US:
            return
        for_us = PULSE_US + (self._hold_us(switch) if keystroke in _HOLDS else 0)
        start_us = max(at_us, self._free_us.get(switch, at_us))  # a hold may not be over yet
        self._free_us[switch] = start_us + for_us + LIFT_US
        self._bench.push(switch, start_us, for_us)

    def _hold_us(self, switch: Switch) -> int:
        keys = self._bench.station.scene.screens[switch.seat].keys
        holds_ms = (key.hold_ms for key in keys if key.key == switch.key and key.hold_ms)
        return next(holds_ms, 0) * MS

    def _menu_key(self, keystroke: str) -> Switch | None:
        """In menus, the arrows and Enter stand for the first person's keys."""
        scene = self._bench.station.scene
        key = _IN_MENUS.get(keystroke[-1])
        seat = next((seat for seat in scene.people if scene.screens[seat].page), None)
        return Switch(seat, key) if seat and key else None
