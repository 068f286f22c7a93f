"""Finds USB devices that have keys, through sysfs, which is quick and needs no permission."""

import re
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from buzzbox.config.devices import KINDS
from buzzbox.config.usb_keys import AXES, axis_ends

INPUT_CLASS = Path("/sys/class/input")
BUS_USB = "0003"
# The properties of a touch pad, a touch screen and a motion sensor, whose axes are no keys.
NOT_STICKS = {0, 1, 6}
WORD_BITS = 8 * struct.calcsize("l")


class Node(NamedTuple):
    """Describes one of a device's files in /dev/input. A keyboard often has two or three."""

    event: str
    codes: frozenset[int]  # of its keys, and of its axes' ends

    @property
    def path(self) -> Path:
        return Path("/dev/input") / self.event


class UsbDevice(NamedTuple):
    """Describes a keyboard, gamepad, encoder or set of buzzers that is plugged in."""

    id: str  # its vendor and product, such as 046d:c31c
    port: str  # the only thing that tells two of a kind apart
    name: str
    nodes: tuple[Node, ...] = ()

    @property
    def kind(self) -> str:
        """The name that `box.toml` has for its kind, or else its id."""
        return KINDS.get(self.id, self.id)

    @property
    def codes(self) -> set[int]:
        return {code for node in self.nodes for code in node.codes}

    def lamp_file(self, pad: int) -> Path | None:
        leds = INPUT_CLASS / self.nodes[0].event / "device/device/leds"
        return next(leds.glob(f"*::buzz{pad}/brightness"), None)

    def poll_us(self) -> int:
        """Returns how often the host asks it for news, or 0 if sysfs does not say."""
        intervals_us = [0]
        for node in self.nodes:
            driver = (INPUT_CLASS / node.event / "device/device").resolve()
            # A HID device hangs below the USB interface. An Xbox pad's driver is on the interface.
            for endpoint in (*driver.glob("ep_8?"), *driver.parent.glob("ep_8?")):
                with suppress(OSError):
                    if every := re.match(r"(\d+)(m|u)s", (endpoint / "interval").read_text()):
                        intervals_us.append(int(every[1]) * (1000 if every[2] == "m" else 1))
        return max(intervals_us)


def usb_devices() -> list[UsbDevice]:
    found: dict[tuple[str, str], UsbDevice] = {}
    for folder in sorted(INPUT_CLASS.glob("event*")):
        with suppress(OSError):  # unplugged just now
            if _read(folder, "id/bustype") == BUS_USB and (codes := _codes(folder)):
                usb_id = f"{_read(folder, 'id/vendor')}:{_read(folder, 'id/product')}"
                port = re.sub(r"/input\d+", "", _read(folder, "phys"))
                device = found.get((usb_id, port)) or UsbDevice(usb_id, port, _read(folder, "name"))
                nodes = (*device.nodes, Node(folder.name, codes))
                found[usb_id, port] = device._replace(nodes=nodes)
    return list(found.values())


def _codes(folder: Path) -> frozenset[int]:
    axes = _bits(folder, "capabilities/abs") & set(AXES.values())
    if _bits(folder, "properties") & NOT_STICKS:
        axes = set()
    return frozenset(_bits(folder, "capabilities/key").union(*map(axis_ends, axes)))


def _bits(folder: Path, name: str) -> set[int]:
    """Reads one of the kernel's bitmaps, which is words in hex with the highest first."""
    bitmap = 0
    for word in _read(folder, name).split():
        bitmap = bitmap << WORD_BITS | int(word, 16)
    return {bit for bit in range(bitmap.bit_length()) if bitmap >> bit & 1}


def _read(folder: Path, name: str) -> str:
    return (folder / "device" / name).read_text(errors="replace").strip()
