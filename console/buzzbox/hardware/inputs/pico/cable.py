"""A board's serial port, through `pyserial`. It never holds up the loop."""

import errno
import os
import sys
from asyncio import AbstractEventLoop
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from serial import Serial

from buzzbox.errors import PORT_BUSY, PartError, join_group
from buzzbox.hardware.inputs.pico.ports import find_pico

BAUD_RATE = 115_200  # USB ignores it, but 1200 can send a Pico to its boot ROM
MOST_BYTES_A_READ = 4096


def open_port(path: str) -> Serial:
    """Locked as `mpremote` locks it, so neither can spoil the other's conversation."""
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
    def __init__(self, board_id: str | None, path: str | None) -> None:
        if sys.platform == "win32":
            raise PartError("Windows cannot wait on a serial port.", "Run Buzzbox in WSL.")
        self.path = path or ""
        self._board_id, self._named_path = board_id, path
        self._port: Serial | None = None
        # Finding, opening and closing a port all wait on the device, for seconds if it is ill.
        self._errands = ThreadPoolExecutor(max_workers=1)
        self._opening: Future[Serial] | None = None
        self._watcher: tuple[AbstractEventLoop, Callable[[], None]] | None = None

    def connect(self) -> bool:
        if self._opening is None:
            self._opening = self._errands.submit(self._open)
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

    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None:
        self._watcher = (loop, wake)
        if self._port:
            loop.add_reader(self._port.fileno(), wake)

    def close(self) -> None:
        port, opening, self._port, self._opening = self._port, self._opening, None, None
        if port and self._watcher and not self._watcher[0].is_closed():
            self._watcher[0].remove_reader(port.fileno())
        if port:
            self._errands.submit(close_port, port)
        elif opening:
            self._errands.submit(lambda: close_port(opening.result()))

    def finish(self) -> None:
        """Closes it for good, and waits until the port is free."""
        self.close()
        self._errands.shutdown()

    def _open(self) -> Serial:
        self.path = self._named_path or find_pico(self._board_id, "Under [[board]], set id to").port
        return open_port(self.path)


def close_port(port: Serial) -> None:
    try:
        port.reset_output_buffer()  # or Linux waits 30 s for a hung board to take what is left
    finally:
        port.close()
