"""Reads USB devices through `evdev`: Buzz! pads, arcade encoders, keyboards and gamepads."""

import errno
import fcntl
import os
import signal
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from buzzbox.config.devices import BUZZ_PADS, NAMES
from buzzbox.config.schema import UsbPlace
from buzzbox.config.usb_keys import AXES, CODES, CTRL, ENTER, axis_ends, name_of
from buzzbox.core.edges import Batch, Bound, ColourPress, Edge
from buzzbox.errors import ALREADY_RUNNING, PartError, join_group
from buzzbox.extras import missing_library
from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.inputs.source import Source
from buzzbox.hardware.inputs.usb import Node, UsbDevice, usb_devices
from buzzbox_engines.events import MS, SECOND
from buzzbox_engines.words import listed, say

POLL_US = 10 * MS  # the host asks a slow device this often, and one report has one stamp
SCAN_US = 10 * MS  # an allowance for a device's own scanning and debouncing, which nothing can see
HOLD_BACK_US = 4 * MS
LOOK_AGAIN_US = 500 * MS
EVIOCSCLOCKID = 0x400445A0
EV_SYN, EV_KEY, EV_ABS, SYN_DROPPED, AUTO_REPEAT = 0, 1, 3, 3, 2
# How far from the middle of its travel an axis closes, and opens again. They differ, so that a
# trembling finger makes one press.
AXIS_CLOSES, AXIS_OPENS = 0.5, 0.25


class OpenNode:
    """Reads one file of /dev/input, and keeps the set of its keys and axis ends that are `held`."""

    def __init__(self, node: Node, device: Any) -> None:
        self.device = device
        self.held: set[int] = set()
        self.overflowed = False
        self._axes = [axis for axis in AXES.values() if axis_ends(axis)[0] in node.codes]
        self._travel: dict[int, tuple[int, int]] = {}

    def ask_afresh(self) -> None:
        self.held = set(self.device.active_keys())
        for axis in self._axes:
            info = self.device.absinfo(axis)
            self._travel[axis] = (info.min, info.max)
            self._move(axis, info.value)

    def changes(self) -> Iterator[tuple[int, set[int]]]:
        """Empties the kernel's queue, and yields each change's stamp with what is then held."""
        while event := self.device.read_one():
            before = self.held
            if (event.type, event.code) == (EV_SYN, SYN_DROPPED):
                self.overflowed = True
            elif event.type == EV_KEY and event.value != AUTO_REPEAT:
                self.held = before | {event.code} if event.value else before - {event.code}
            elif event.type == EV_ABS and event.code in self._travel:
                self._move(event.code, event.value)
            if self.held != before:
                yield event.sec * SECOND + event.usec, self.held

    def _move(self, axis: int, value: int) -> None:
        low, high = self._travel[axis]
        position = (2 * value - low - high) / max(high - low, 1)  # from -1 to 1
        for end, pushed in zip(axis_ends(axis), (-position, position), strict=True):
            is_held = pushed > (AXIS_OPENS if end in self.held else AXIS_CLOSES)
            self.held = self.held | {end} if is_held else self.held - {end}


class Pads(Source):
    """Reads the buttons of one USB device, and sets its lamps. It survives being unplugged."""

    def __init__(self, place: UsbPlace, now_us: int, *, grabs: bool = True) -> None:
        self.name, self.switches = place.name, set(place.codes.values())
        self.is_debounced = place.kind not in NAMES
        self._place, self._codes, self._colours = place, place.codes, place.colours
        self._grabs, self._has_grabbed = grabs, False
        self._presses: list[ColourPress] = []
        self.held: set[int] = set()
        self._edges: list[Edge] = []
        self._lit: dict[int, bool] = {}
        self._watermark_us = now_us - HOLD_BACK_US
        self._watcher: tuple[EventLoop, Callable[[], None]] | None = None
        self._nodes: list[OpenNode] = []
        self._connect(now_us)

    def read(self, now_us: int) -> Batch:
        lost = False
        if not self._nodes and now_us >= (self.due_us or 0):
            self.due_us = now_us + LOOK_AGAIN_US
            with suppress(PartError):
                self._connect(now_us)
        if self._nodes:
            try:
                lost = self._read_events(now_us)
                self._update_grab()
                self._watermark_us = now_us - HOLD_BACK_US
            except OSError:  # unplugged
                lost = True
                self._disconnect()
                self._set_held(set(), now_us)
                self.due_us = now_us + LOOK_AGAIN_US
        edges, self._edges = self._edges, []
        presses, self._presses = self._presses, []
        outage = None if self._nodes else say("{part}: unplugged", part=self.name)
        return Batch(edges, self._watermark_us, self.bound, lost, outage, colours=presses)

    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None:
        self._watcher = (loop, wake)
        for node in self._nodes:
            loop.add_reader(node.device.fd, wake)

    def grab(self, *, grabs: bool) -> None:
        """Says whether to keep the device's presses from the console and every other program."""
        self._grabs = grabs
        with suppress(OSError):  # the next read finds that it has gone
            self._update_grab()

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
            for node in found.nodes:
                if not node.codes.isdisjoint(self._codes):
                    self._open(node)
            self._set_held(self._held_on_any_node(), now_us)
            self._update_grab()
        except OSError as error:
            self._disconnect()
            raise self._explained(error, node) from None
        scan_us = SCAN_US if self.is_debounced else 0
        self.bound, self.due_us = Bound(max(POLL_US, found.poll_us()) + scan_us), None
        if self._watcher:
            self.watch(*self._watcher)
        if found.kind == "buzz":
            self._restore_lamps()

    def _open(self, node: Node) -> None:
        try:
            import evdev
        except ImportError:
            raise missing_library("evdev", str(self.name)) from None
        opened = OpenNode(node, evdev.InputDevice(node.path))
        self._nodes.append(opened)
        fcntl.flock(opened.device.fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # This empties the queue too, so the keys that are down must be asked for after it.
        fcntl.ioctl(opened.device.fd, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        opened.ask_afresh()

    def _explained(self, error: OSError, node: Node) -> PartError:
        if isinstance(error, BlockingIOError):
            return PartError(f"{self.name}: in use.", ALREADY_RUNNING)
        if error.errno == errno.EBUSY:
            fix = "Stop that program, which may be one that remaps keys."
            return PartError(f"{self.name}: another program has grabbed it.", fix)
        fix = join_group("input") if isinstance(error, PermissionError) else "Plug it in again."
        return PartError(f"{self.name}: cannot open {node.path}: {error.strerror}.", fix)

    def _find(self) -> UsbDevice:
        plugged_in, port = usb_devices(), self._place.port
        of_kind = [device for device in plugged_in if device.kind == self._place.kind]
        found = [device for device in of_kind if port in (None, device.port)]
        if not of_kind:
            others = listed(f"{device.id} ({device.name!r})" for device in plugged_in)
            fix = "Plug it into a USB port." + (
                f" These are plugged in: {others}." if others else ""
            )
            raise PartError(f"{self.name}: not plugged in.", fix)
        if len(found) != 1:
            problem = "there are several" if found else f"none is at port {port!r}"
            ports = listed(repr(device.port) for device in of_kind)
            raise PartError(f"{self.name}: {problem}.", f"Set its usb port to one of: {ports}.")
        if lacking := sorted(self._codes.keys() - found[0].codes):
            problem = f"{self.name}: it has no key {listed(map(name_of, lacking))}."
            raise PartError(problem, "`buzzbox init --learn` finds out what its keys are called.")
        return found[0]

    def _update_grab(self) -> None:
        if self._grabs == self._has_grabbed:
            return
        # A desktop that never saw the release of the Enter that started us would repeat it.
        if self._grabs and self.held & ENTER:
            return
        for node in self._nodes:
            (node.device.grab if self._grabs else node.device.ungrab)()
        self._has_grabbed = self._grabs

    def _restore_lamps(self) -> None:
        # A wireless receiver says nothing until it has been written to, so each lamp is blinked.
        obeyed = []
        for pad in range(1, BUZZ_PADS + 1):
            lit = self._lit.get(pad, False)
            obeyed += [self.light(pad, not lit), self.light(pad, lit)]
        self.caveat = None if all(obeyed) else f"{self.name}: the lamps cannot be set."

    def _disconnect(self) -> None:
        nodes, self._nodes, self._has_grabbed = self._nodes, [], False
        for node in nodes:
            if self._watcher:
                self._watcher[0].remove_reader(node.device.fd)
            with suppress(OSError):
                node.device.close()

    def _read_events(self, now_us: int) -> bool:
        """Takes every node's changes in stamp order. Returns whether any were lost."""
        held = {node: node.held for node in self._nodes}
        changes = [(*change, node) for node in self._nodes for change in node.changes()]
        for at_us, codes, node in sorted(changes, key=lambda change: change[0]):
            now_us, held[node] = max(now_us, at_us), codes
            self._set_held(set().union(*held.values()), at_us)
            self._pass_on_ctrl_c()
        if lost := any(node.overflowed for node in self._nodes):
            for node in self._nodes:
                node.overflowed = False
                node.ask_afresh()
            self._set_held(self._held_on_any_node(), now_us)
        return lost

    def _held_on_any_node(self) -> set[int]:
        return {code for node in self._nodes for code in node.held}

    def _pass_on_ctrl_c(self) -> None:
        """The grabbed keyboard may be the only one. No seat's key counts, and no service stops."""
        spare = self.held - self._codes.keys()
        if self._has_grabbed and spare & CTRL and CODES["c"] in spare and os.isatty(0):
            signal.raise_signal(signal.SIGINT)

    def _set_held(self, codes: set[int], at_us: int) -> None:
        """Makes edges for what changed. A key with two buttons is closed while either is down."""
        before = {self._codes[code] for code in self.held if code in self._codes}
        after = {self._codes[code] for code in codes if code in self._codes}
        pressed = sorted((codes - self.held) & self._colours.keys())
        self._presses += [ColourPress(at_us, *self._colours[code]) for code in pressed]
        self.held = codes
        self._edges += [Edge(at_us, switch, switch in after) for switch in sorted(before ^ after)]
