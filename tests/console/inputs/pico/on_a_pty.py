"""The simulated board in real time on a pty, and the USB ids by which it would be found."""

import os
import select
import threading
import tty
from contextlib import suppress

from serial.tools.list_ports_common import ListPortInfo

from buzzbox.hardware.inputs.pico import serial_port
from buzzbox.hardware.loop import monotonic_us
from tests.firmware.simulated import BOARD_ID, SimulatedBoard

MICROPYTHON, ARDUINO = "2e8a:0005", "2341:0043"


class Pty:
    """A serial device that says nothing."""

    def __enter__(self):
        self.device, self.host = os.openpty()
        tty.setraw(self.host)
        os.set_blocking(self.device, False)
        self.port = os.ttyname(self.host)
        return self

    def __exit__(self, *_):
        for end in filter(None, (self.device, self.host)):
            os.close(end)
        self.device = self.host = None

    def heard(self, within_s=0):
        ready = select.select([self.device], [], [], within_s)[0]
        return os.read(self.device, 4096) if ready else b""


class ServedPty(Pty):
    """A serial device whose `answer` is called on a thread, with whatever has come."""

    def __init__(self):
        self._off, self._thread = threading.Event(), threading.Thread(target=self._serve)

    def __enter__(self):
        super().__enter__()
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._off.set()
        self._thread.join()
        super().__exit__()

    def _serve(self):
        while not self._off.is_set():
            with suppress(BlockingIOError):
                os.write(self.device, self.answer(self.heard(within_s=0.005)))


class PtyBoard(ServedPty):
    def __init__(self, board_id=BOARD_ID):
        super().__init__()
        self.board = SimulatedBoard(board_id, now_us=monotonic_us())
        self.alter = lambda data: data  # what it sends
        self._pins, self._lock = 0, threading.Lock()

    def set(self, pin, closed, after_us=0):
        with self._lock:
            self._pins = self._pins & ~(1 << pin) | closed << pin
            self.board.set_keys(monotonic_us() + after_us, self._pins)

    def forget_the_session(self):
        with self._lock:
            self.board.reset(monotonic_us())

    def answer(self, data):
        with self._lock:
            self.board.receive(data)
            return self.alter(self.board.run(monotonic_us()))


class UsbPorts:
    """All that is plugged in, as pyserial and sysfs would list it."""

    def __init__(self, monkeypatch, folder):
        self.listed, self._folder = [], folder
        monkeypatch.setattr(serial_port.list_ports, "comports", lambda: list(self.listed))
        monkeypatch.setattr(serial_port, "BY_ID", folder / "by-id")
        monkeypatch.setattr(serial_port, "USB_DEVICES", folder / "usb")

    def plug(self, port, serial_number=BOARD_ID, usb_id=MICROPYTHON):
        found = ListPortInfo(port)
        found.vid, found.pid = (int(half, 16) for half in usb_id.split(":"))
        found.serial_number = serial_number
        self.listed.append(found)

    def plug_in_bootsel_mode(self):
        (device := self._folder / "usb/1-1").mkdir(parents=True)
        (device / "idVendor").write_text("2e8a\n")
        (device / "idProduct").write_text("0003\n")
