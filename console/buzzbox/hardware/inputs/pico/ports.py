"""Finds a board's serial port by its USB id, which writes nothing to any device."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from buzzbox.errors import PartError
from buzzbox_engines.words import listed

RASPBERRY_PI = 0x2E8A
MICROPYTHON = 0x0005
BOOTSEL = (0x0003, 0x000F)  # the RP2040's and the RP2350's boot ROMs, which are disks, not ports
OTHER_FIRMWARE = ((RASPBERRY_PI, 0x0009), (RASPBERRY_PI, 0x000A), (0x239A, 0x80F4))
BY_ID = Path("/dev/serial/by-id")
USB_DEVICES = Path("/sys/bus/usb/devices")
COPY_MICROPYTHON = (
    "copy MicroPython's .uf2 file from micropython.org/download onto the disk that it shows"
)
GET_MICROPYTHON = f"hold BOOTSEL while you plug it in, {COPY_MICROPYTHON}, and try again."
IF_NO_MICROPYTHON = f"If it has no MicroPython yet, {GET_MICROPYTHON}"


class Pico(NamedTuple):
    board_id: str  # MicroPython gives `machine.unique_id()` as its USB serial number
    port: str


def picos() -> list[Pico]:
    return sorted(
        Pico((port.serial_number or "").lower(), _lasting_name(port.device))
        for port in _serial_ports()
        if (port.vid, port.pid) == (RASPBERRY_PI, MICROPYTHON)
    )


def find_pico(board_id: str | None, how_to_choose: str) -> Pico:
    """The one with this id, or else the only one."""
    plugged_in = picos()
    found = [pico for pico in plugged_in if board_id in (None, pico.board_id)]
    if len(found) == 1:
        return found[0]
    if plugged_in:
        problem = "several Picos are plugged in" if found else f"no Pico has the id {board_id}"
        ids = listed(pico.board_id for pico in plugged_in)
        raise PartError(f"{problem}.", f"{how_to_choose} one of: {ids}.")
    if any((RASPBERRY_PI, product) in _usb_ids() for product in BOOTSEL):
        raise PartError("the Pico is in BOOTSEL mode.", f"Now {COPY_MICROPYTHON}, and try again.")
    if any((port.vid, port.pid) in OTHER_FIRMWARE for port in _serial_ports()):
        raise PartError("the Pico has no MicroPython.", f"Unplug it, {GET_MICROPYTHON}")
    fix = f"Plug it in, with a cable that carries data. {IF_NO_MICROPYTHON}"
    raise PartError("no Pico was found.", fix)


def _serial_ports() -> Sequence[ListPortInfo]:
    try:
        return list_ports.comports()
    except (OSError, TypeError):  # pyserial's, when a device is unplugged as it reads about it
        return []


def _lasting_name(device: str) -> str:
    """`ttyACM0` may be another device by the time that it is opened."""
    links = (link for link in BY_ID.glob("*") if link.resolve() == Path(device).resolve())
    return str(next(links, device))


def _usb_ids() -> Iterator[tuple[int, int]]:
    for vendor in USB_DEVICES.glob("*/idVendor"):
        with suppress(OSError):
            yield int(vendor.read_text(), 16), int(vendor.with_name("idProduct").read_text(), 16)
