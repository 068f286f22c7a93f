"""Fakes the hardware at the pin and the I²C byte, so that the real drivers run on it."""

import errno
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from heapq import heappop, heappush
from importlib import import_module
from itertools import count
from types import ModuleType
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin
from gpiozero.pins.pi import PiPin
from PIL import Image, ImageOps

from buzzbox.config.schema import Controller
from buzzbox.render.bitmaps import HEIGHT, WIDTH, Bitmap
from buzzbox_engines.events import SECOND

COMPUTE_MODULE_3 = "a020a0"  # the board that gpiozero knows with the most pins
PINS = range(46)

DATA = 0x40
STATUS_OFF = 0x40  # the status byte's bit for a display that is switched off
PAGES = HEIGHT // 8
# How many argument bytes follow a command. The SH1106 has no windows, and ignores 0x20 to 0x22.
ARGUMENTS = dict.fromkeys((0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
SSD1306_ARGUMENTS = ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2}
SSD1309_ARGUMENTS = {code: n for code, n in SSD1306_ARGUMENTS.items() if code != 0x8D}  # no pump
COMMANDS = {"sh1106": ARGUMENTS, "ssd1306": SSD1306_ARGUMENTS, "ssd1309": SSD1309_ARGUMENTS}


class _TimedPin(MockPWMPin):  # type: ignore[misc]
    on_level: tuple[Callable[[bool], None], ...] = ()  # the parts that are wired to it

    def _call_when_changed(self) -> None:
        # A mock pin would stamp with the real clock.
        PiPin._call_when_changed(self, self.factory.ticks(), self._state)

    def _change_state(self, value: Any) -> Any:
        del self.states[:-1]  # or it would remember every edge for ever
        for listener in self.on_level:
            listener(bool(value))
        return super()._change_state(value)


class MockPins(MockFactory):  # type: ignore[misc]
    """Drives gpiozero's mock pins to a timetable, and stamps each edge with its planned time."""

    def __init__(self) -> None:
        super().__init__(COMPUTE_MODULE_3, _TimedPin)
        self._timetable: list[tuple[int, int, int, bool]] = []
        self._entries = count()
        self._stamp_us = 0

    def ticks(self) -> float:
        return self._stamp_us / SECOND

    def schedule(self, pin: int, edges: Iterable[tuple[int, bool]]) -> None:
        """Plans edges on a pin. Each is a time, and whether the key closes then."""
        for at_us, closed in edges:
            heappush(self._timetable, (at_us, next(self._entries), pin, closed))

    def wire_to_reset(self, pin: int, panel: "FakePanel") -> None:
        """Holds a panel in reset until this pin is driven high."""
        panel.set_reset_pin(False)
        self.pin(pin).on_level += (panel.set_reset_pin,)

    @property
    def due_us(self) -> int | None:
        return self._timetable[0][0] if self._timetable else None

    def drive(self, now_us: int) -> None:
        """Makes every edge that is due, each stamped with its own time."""
        while self._timetable and self._timetable[0][0] <= now_us:
            self._stamp_us, _, number, closed = heappop(self._timetable)
            pin = self.pin(number)
            if closed:
                pin.drive_low()
            else:
                pin.drive_high()


class FakePanel:
    """Stands in for an OLED, and decodes its controller's commands pixel for pixel."""

    def __init__(self, controller: Controller, height: int = HEIGHT) -> None:
        self._height = height
        self.plugged_in = True
        self.tells_status = True  # on some modules, reading gives nothing of use
        self._controller = controller
        self.on_change: Callable[[], None] = lambda: None
        self.bytes_heard = 0
        self.cut_after: int | None = None  # bytes until its wire comes loose
        self._arguments = COMMANDS[controller]
        self._stride, self._margin = (WIDTH + 4, 2) if controller == "sh1106" else (WIDTH, 0)
        self.lose_power()

    def lose_power(self) -> None:
        """Resets it as a dip in power does: off, with no settings, and noise in its memory."""
        self._memory = bytearray(b"\x5a" * self._stride * PAGES)
        self._on = self._columns_remapped = self._rows_remapped = False
        self._charge_pump = self._controller != "ssd1306"  # which is dark until told to run it
        self._rows, self._rows_alternate = HEIGHT, True
        self._by_page = True
        self.contrast = 0x7F
        self._columns, self._pages = range(self._stride), range(PAGES)
        self._column = self._page = 0

    def set_reset_pin(self, is_high: bool) -> None:
        """While its RES pin is low, it forgets everything and hears nothing."""
        self.plugged_in = is_high
        if not is_high:
            self.lose_power()

    def write(self, control: int, payload: bytes) -> None:
        if self.cut_after is not None:
            self.cut_after -= len(payload)
            if self.cut_after < 0:
                self.cut_after, self.plugged_in = None, False
                self.lose_power()
        if not self.plugged_in:
            raise OSError(errno.EIO, "Input/output error")
        self.bytes_heard += 2 + len(payload)  # with the address and the control byte
        before = self._appearance()
        if control == DATA:
            self._store(payload)
        else:
            stream = iter(payload)
            for code in stream:
                self._run_command(code, [next(stream) for _ in range(self._arguments.get(code, 0))])
        if self._appearance() != before:
            self.on_change()

    def read_status(self) -> int:
        if not self.plugged_in:
            raise OSError(errno.EIO, "Input/output error")
        self.bytes_heard += 4  # the address twice, the control byte and the answer
        if not self.tells_status:
            return 0xFF
        return 0 if self._on else STATUS_OFF

    def _appearance(self) -> tuple[object, ...]:
        settings = (self._on, self._charge_pump, self._columns_remapped, self._rows_remapped)
        return (*settings, self.contrast, bytes(self._memory))

    @property
    def picture(self) -> Bitmap:
        """The image that someone looking at it would see."""
        image = Image.new("1", (WIDTH, self._rows))
        for page in range(self._rows // 8 if self._on and self._charge_pump else 0):
            start = page * self._stride + self._margin
            # A byte is a column of eight pixels, with the lowest bit on top.
            strip = Image.frombytes("1", (8, WIDTH), bytes(self._memory[start : start + WIDTH]))
            image.paste(strip.transpose(Image.Transpose.ROTATE_90), (0, page * 8))
        # Glass of 64 rows is wired from alternate sides, and glass of 32 in order.
        if (self._rows, self._rows_alternate) != (self._height, self._height == HEIGHT):
            image = image.resize((WIDTH, self._height // 2)).resize((WIDTH, self._height))
        # The glass is mounted upside down, which the set-up commands make up for.
        image = image if self._columns_remapped else ImageOps.mirror(image)
        return image if self._rows_remapped else ImageOps.flip(image)

    def _run_command(self, code: int, arguments: list[int]) -> None:
        match code, arguments:
            case 0xAE | 0xAF, _:
                self._on = code == 0xAF
            case 0xA0 | 0xA1, _:
                self._columns_remapped = code == 0xA1
            case 0xC0 | 0xC8, _:
                self._rows_remapped = code == 0xC8
            case 0x81, [contrast]:
                self.contrast = contrast
            case 0xA8, [last_row]:
                self._rows = last_row + 1
            case 0xDA, [wiring]:
                self._rows_alternate = bool(wiring & 0x10)
            case 0x8D, [setting] if self._controller == "ssd1306":
                self._charge_pump = bool(setting & 0x04)
            case 0x20, [mode]:
                self._by_page = mode == 2
            case 0x21, [first, last]:
                self._columns, self._column = range(first, last + 1), first
            case 0x22, [first, last]:
                self._pages, self._page = range(first, last + 1), first
            case _ if code < 0x10:
                self._column = self._column & 0xF0 | code
            case _ if code < 0x20:
                self._column = self._column & 0x0F | (code & 0x0F) << 4
            case _ if 0xB0 <= code < 0xB0 + PAGES:
                self._page = code - 0xB0

    def _store(self, data: bytes) -> None:
        while data:
            run = data[: self._columns.stop - self._column]
            start = self._page * self._stride + self._column
            self._memory[start : start + len(run)] = run
            data, self._column = data[len(run) :], self._column + len(run)
            if self._column >= self._columns.stop:
                self._column = self._columns.start
                if not self._by_page:
                    self._page = self._page + 1 if self._page + 1 in self._pages else self._pages[0]


class FakeBus:
    """Stands in for `smbus2.SMBus`, so luma takes the very path that it takes on a Pi."""

    def __init__(self, panels: Mapping[tuple[int, int], FakePanel], number: int) -> None:
        self._panels = {address: panel for (bus, address), panel in panels.items() if bus == number}
        if not self._panels:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", f"/dev/i2c-{number}")

    def write_i2c_block_data(self, address: int, control: int, data: Iterable[int]) -> None:
        self._at(address).write(control, bytes(data))

    def read_byte_data(self, address: int, control: int) -> int:
        return self._at(address).read_status()

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            self.write_i2c_block_data(message.addr, bytes(message)[0], bytes(message)[1:])

    def close(self) -> None:
        """Does nothing, as nothing was opened."""

    def _at(self, address: int) -> FakePanel:
        if address not in self._panels:
            raise OSError(errno.EIO, "Input/output error")
        return self._panels[address]


@contextmanager
def fake_buses(panels: Mapping[tuple[int, int], FakePanel]) -> Iterator[None]:
    """Puts these panels, by bus and address, on the I²C buses that are opened meanwhile."""
    smbus2 = vars(_import_smbus2())  # not with `unittest.mock`, which would load asyncio
    real, smbus2["SMBus"] = smbus2["SMBus"], lambda number: FakeBus(panels, number)
    try:
        yield
    finally:
        smbus2["SMBus"] = real


def _import_smbus2() -> ModuleType:
    """Lets smbus2 load on Windows, which has no `fcntl`. Only a real bus would call its `ioctl`."""
    try:
        return import_module("smbus2")
    except ModuleNotFoundError:
        sys.modules["fcntl"] = fcntl = ModuleType("fcntl")
        vars(fcntl)["ioctl"] = None
        try:
            return import_module("smbus2")
        finally:
            del sys.modules["fcntl"]
