"""Finds and opens a Pico's serial port, through `pyserial`, and says what to do when that fails.

A board is found by its USB id, which writes nothing to any device.
"""

import errno
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from serial import Serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from buzzbox.config.schema import BoardPlace
from buzzbox.errors import PORT_BUSY, PartError, join_group
from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.inputs.pico.board import Board, BoardError, Fault
from buzzbox.hardware.inputs.pico.lines import VERSION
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

BAUD_RATE = 115_200  # USB ignores it, but 1200 can send a Pico to its boot ROM
MOST_BYTES_A_READ = 4096

POLL_S = 0.0002  # it adds to the first round trips, so it is short


class Pico(NamedTuple):
    """Identifies a Pico with MicroPython that is plugged in."""

    board_id: str  # MicroPython gives `machine.unique_id()` as its USB serial number
    port: str


def picos() -> list[Pico]:
    return sorted(
        Pico((port.serial_number or "").lower(), _stable_path(port.device))
        for port in _serial_ports()
        if (port.vid, port.pid) == (RASPBERRY_PI, MICROPYTHON)
    )


def find_pico(board_id: str | None, how_to_choose: str) -> Pico:
    """Returns the Pico with this id, or the only one if no id is given. Raises `PartError`."""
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


def _stable_path(device: str) -> str:
    """Returns the port's link in by-id: `ttyACM0` may be another device when it is opened."""
    links = (link for link in BY_ID.glob("*") if link.resolve() == Path(device).resolve())
    return str(next(links, device))


def _usb_ids() -> Iterator[tuple[int, int]]:
    for vendor in USB_DEVICES.glob("*/idVendor"):
        with suppress(OSError):
            yield int(vendor.read_text(), 16), int(vendor.with_name("idProduct").read_text(), 16)


def open_port(path: str) -> Serial:
    """Opens a port and locks it as `mpremote` does, so that neither can disturb the other."""
    try:
        return Serial(path, BAUD_RATE, timeout=0, exclusive=True)
    except Exception as error:  # SerialException, OSError, termios.error, or a ValueError
        number = getattr(error, "errno", None)
    if number in (errno.EACCES, errno.EPERM):
        raise PartError(f"no permission to open {path}.", join_group("dialout"))
    if number in (errno.EAGAIN, errno.EBUSY):
        raise PartError(f"{path} is in use.", PORT_BUSY)
    problem = f"there is no {path}." if number == errno.ENOENT else f"{path} is not a serial port."
    raise PartError(problem, "Plug the board in, or name no port and let it be found.")


class SerialCable:
    """Carries a `Board`'s bytes over a serial port, without ever holding up the loop."""

    def __init__(self, board_id: str | None, path: str | None) -> None:
        if sys.platform == "win32":
            raise PartError("Windows cannot wait on a serial port.", "Run Buzzbox in WSL.")
        self.path = path or ""
        self._board_id, self._named_path = board_id, path
        self._port: Serial | None = None
        # Finding, opening and closing a port all wait on the device, for seconds if it is ill.
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._opening: Future[Serial] | None = None
        self._watcher: tuple[EventLoop, Callable[[], None]] | None = None

    def connect(self) -> bool:
        if self._opening is None:
            self._opening = self._worker.submit(self._open)
        elif self._opening.done():
            opening, self._opening = self._opening, None
            self._port = opening.result()
            if self._watcher:
                self.watch(*self._watcher)
        return self._port is not None

    def read(self) -> bytes:
        return self._port.read(MOST_BYTES_A_READ) if self._port else b""

    def write(self, data: bytes) -> None:
        # pyserial's own write spins while the buffer is full. The protocol survives a lost line.
        if self._port:
            with suppress(BlockingIOError):
                os.write(self._port.fileno(), data)

    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None:
        self._watcher = (loop, wake)
        if self._port:
            loop.add_reader(self._port.fileno(), wake)

    def close(self) -> None:
        port, opening, self._port, self._opening = self._port, self._opening, None, None
        if port and self._watcher:
            self._watcher[0].remove_reader(port.fileno())
        if port:
            self._worker.submit(close_port, port)
        elif opening:
            self._worker.submit(lambda: close_port(opening.result()))

    def finish(self) -> None:
        """Closes it for good, and waits until the port is free."""
        self.close()
        self._worker.shutdown()

    def _open(self) -> Serial:
        self.path = self._named_path or find_pico(self._board_id, "Under [[board]], set id to").port
        return open_port(self.path)


def close_port(port: Serial) -> None:
    try:
        port.reset_output_buffer()  # or Linux waits 30 s for a hung board to take what is left
    finally:
        port.close()


def open_board(place: BoardPlace, clock: Callable[[], int], parts: ExitStack) -> Board:
    """Opens a board, and waits until its clock is known. Raises `PartError`."""
    pins = {pin: switch for switch, pin in place.key_pins.items()}
    try:
        cable = SerialCable(place.board_id, place.port)
        parts.callback(cable.finish)
        board = Board(place.name, pins, place.board_id, cable, clock)
        while not (board.session and board.session.timeline):
            time.sleep(POLL_S)
            board.poll()
            if board.error:
                raise _explained(board.error, cable.path, place)
    except PartError as error:
        raise PartError(f"{place.name}: {error.problem}", error.fix) from None
    return board


def _explained(error: BoardError, path: str, place: BoardPlace) -> PartError:
    command = "buzzbox firmware install"
    if place.port:
        command += f" --port {shlex.quote(place.port)}"
    elif place.board_id:
        command += f" --id {shlex.quote(place.board_id)}"
    install = f"Run `{command}`."
    match error.fault:
        case Fault.SILENT:
            fix = f"{install} If you have, unplug the board and plug it in again."
            if place.port:  # a board that was found by its USB id has MicroPython
                fix += f" {IF_NO_MICROPYTHON}"
            return PartError(f"no Buzzbox firmware answers on {path}.", fix)
        case Fault.WRONG_VERSION:
            problem = f"its firmware speaks protocol {error.detail}, and this Buzzbox {VERSION}."
            return PartError(problem, install)
        case Fault.WRONG_BOARD:
            problem = f"the board on {path} is {error.detail}, not {place.board_id}."
            return PartError(problem, "Change its id or its port under [[board]].")
        case Fault.BAD_CLOCK:
            return PartError("its clock does not keep time with this machine's.", install)
    return PartError(f"the board on {path} went away as it started.", "Try another USB cable.")
