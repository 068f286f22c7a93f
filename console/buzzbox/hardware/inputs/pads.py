"""Reads USB Buzz! pads and arcade encoders through `evdev`."""

import fcntl
import struct
import time
from asyncio import AbstractEventLoop
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from buzzbox.config.devices import BUZZ_PADS, NAMES, Kind
from buzzbox.core.edges import Batch, Bound, ColourPress, Edge, Switch
from buzzbox.errors import ALREADY_RUNNING, PartError, join_group
from buzzbox.hardware.inputs.source import Source
from buzzbox.hardware.inputs.usb import UsbDevice, usb_devices
from buzzbox_engines.events import MS, SECOND, Seat
from buzzbox_engines.words import Message, listed, say

POLLED_BOUND = Bound(10 * MS)  # the host asks the device this often, and one report has one stamp
HOLD_BACK_US = 4 * MS
LOOK_AGAIN_US = 500 * MS
EVIOCSCLOCKID = 0x400445A0
EV_SYN, EV_KEY, SYN_DROPPED = 0, 1, 3


class Pads(Source):
    """Reads the buttons of one USB device, and sets its lamps. It survives being unplugged."""

    def __init__(
        self,
        name: Message,
        kind: Kind,
        port: str | None,
        codes: Mapping[int, Switch],
        now_us: int,
        colours: Mapping[int, tuple[Seat, int]] | None = None,
    ) -> None:
        self.name, self.bound = name, POLLED_BOUND
        self.switches = set(codes.values())
        self._kind, self._port, self._codes = kind, port, codes
        self._colours = colours or {}
        self._presses: list[ColourPress] = []
        self._held: set[int] = set()
        self._edges: list[Edge] = []
        self._lit: dict[int, bool] = {}
        self._watermark_us = now_us - HOLD_BACK_US
        self._watcher: tuple[AbstractEventLoop, Callable[[], None]] | None = None
        self._device: Any = None
        self._connect(now_us)

    def read(self, now_us: int) -> Batch:
        lost = False
        if self._device is None and now_us >= (self.due_us or 0):
            self.due_us = now_us + LOOK_AGAIN_US
            with suppress(PartError):
                self._connect(now_us)
        if self._device is not None:
            try:
                lost = self._read_events(now_us)
                self._watermark_us = now_us - HOLD_BACK_US
            except OSError:  # unplugged
                lost = True
                self._disconnect()
                self._set_held(set(), now_us)
                self.due_us = now_us + LOOK_AGAIN_US
        edges, self._edges = self._edges, []
        presses, self._presses = self._presses, []
        outage = say("{part}: unplugged", part=self.name) if self._device is None else None
        return Batch(edges, self._watermark_us, self.bound, lost, outage, colours=presses)

    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None:
        self._watcher = (loop, wake)
        if self._device is not None:
            loop.add_reader(self._device.fd, wake)

    def light(self, pad: int, lit: bool) -> bool:
        """Sets a pad's lamp, now and after any replugging. Returns whether the lamp obeyed."""
        self._lit[pad] = lit
        with suppress(OSError):
            if path := self._found.lamp_file(pad):
                path.write_text(str(int(lit)))
                return True
        return False

    def close(self) -> None:
        for pad in self._lit:
            self.light(pad, False)
        self._disconnect()

    def _connect(self, now_us: int) -> None:
        self._found = found = self._find()
        try:
            self._device = _open(found)
            fcntl.flock(self._device.fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # This empties the queue too, so the keys that are down must be asked for after it.
            fcntl.ioctl(self._device.fd, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
            self._set_held(set(self._device.active_keys()), now_us)
        except BlockingIOError:
            self._disconnect()
            raise PartError(f"{self.name}: in use.", ALREADY_RUNNING) from None
        except OSError as error:
            self._disconnect()
            fix = join_group("input") if isinstance(error, PermissionError) else "Plug it in again."
            problem = f"{self.name}: cannot open {found.node}: {error.strerror}."
            raise PartError(problem, fix) from None
        self.due_us = None
        if self._watcher:
            self.watch(*self._watcher)
        if self._kind == "buzz":
            self._restore_lamps()

    def _find(self) -> UsbDevice:
        of_kind = [device for device in usb_devices() if device.kind == self._kind]
        ports = listed(repr(device.port) for device in of_kind)
        found = [device for device in of_kind if self._port in (None, device.port)]
        if len(found) == 1:
            return found[0]
        if not of_kind:
            raise PartError(f"{self.name}: not plugged in.", "Plug it into a USB port.")
        problem = "there are several" if found else f"none is at port {self._port!r}"
        raise PartError(f"{self.name}: {problem}.", f"Set the seat's usb port to one of: {ports}.")

    def _restore_lamps(self) -> None:
        # A wireless receiver says nothing until it has been written to, so each lamp is blinked.
        obeyed = []
        for pad in range(1, BUZZ_PADS + 1):
            lit = self._lit.get(pad, False)
            obeyed += [self.light(pad, not lit), self.light(pad, lit)]
        self.caveat = None if all(obeyed) else f"{self.name}: the lamps cannot be set."

    def _disconnect(self) -> None:
        device, self._device = self._device, None
        if device is not None:
            if self._watcher and not self._watcher[0].is_closed():
                self._watcher[0].remove_reader(device.fd)
            with suppress(OSError):
                device.close()

    def _read_events(self, now_us: int) -> bool:
        """Empties the kernel's queue, and returns whether it had overflowed."""
        lost = False
        while event := self._device.read_one():
            at_us = event.sec * SECOND + event.usec
            now_us = max(now_us, at_us)
            if (event.type, event.code) == (EV_SYN, SYN_DROPPED):
                lost = True
            elif event.type == EV_KEY and event.value:
                self._set_held(self._held | {event.code}, at_us)
            elif event.type == EV_KEY:
                self._set_held(self._held - {event.code}, at_us)
        if lost:
            self._set_held(set(self._device.active_keys()), now_us)
        return lost

    def _set_held(self, codes: set[int], at_us: int) -> None:
        """Makes edges for what changed. A key with two buttons is closed while either is down."""
        before = {self._codes[code] for code in self._held if code in self._codes}
        after = {self._codes[code] for code in codes if code in self._codes}
        pressed = sorted((codes - self._held) & self._colours.keys())
        self._presses += [ColourPress(at_us, *self._colours[code]) for code in pressed]
        self._held = codes
        self._edges += [Edge(at_us, switch, switch in after) for switch in sorted(before ^ after)]


def _open(found: UsbDevice) -> Any:
    try:
        import evdev
    except ImportError:
        fix = "Install it: `sudo apt install python3-evdev`, or `pip install evdev`."
        raise PartError(f"{NAMES[found.kind]}: USB pads need the evdev module.", fix) from None
    return evdev.InputDevice(found.node)
