"""Drives SSD1306, SSD1309 and SH1106 OLED panels through luma, and opens those on I²C."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path
from typing import Protocol

from luma.core.error import DevicePermissionError
from luma.core.error import Error as LumaError
from luma.core.interface import serial
from luma.oled.device import sh1106, ssd1306, ssd1309
from PIL.Image import Transpose

from buzzbox.config.devices import CONFIG_TXT
from buzzbox.config.schema import MULTIPLEXER_BASE, OLD_MULTIPLEXER_BASE, Controller, Oled
from buzzbox.errors import PartError, join_group
from buzzbox.render.bitmaps import HEIGHT, WIDTH, Bitmap
from buzzbox_engines.words import Message

DEVICES = {"ssd1306": ssd1306, "ssd1309": ssd1309, "sh1106": sh1106}
WIRE_ERRORS = (LumaError, OSError)  # luma lets most I²C errors through as they are

PAGE_ADDRESSING = (0x20, 0x02)  # the SH1106 knows no other; so one way of drawing serves both
SET_PAGE, SET_LOW_COLUMN, SET_HIGH_COLUMN = 0xB0, 0x00, 0x10
DISPLAY_OFF, DISPLAY_ON, NOTHING = 0xAE, 0xAF, 0xE3
DIM = (0x81, 0x08)  # the contrast command, and nearly its lowest
STATUS_OFF = 0x40  # the status byte's bit for a display that is switched off
SH1106_MARGIN = 2  # its memory is 132 columns wide

# A new window costs seven bytes on the wire, so a gap of up to seven is cheaper sent than skipped.
_CHANGED = re.compile(rb"[^\0]+(?:\0{1,7}[^\0]+)*")

BUSES = Path("/sys/bus/i2c/devices")
I2C_ON = "dtparam=i2c_arm=on"
I2C_FAST = "dtparam=i2c_arm_baudrate=400000"
ADDRESSES = (0x3C, 0x3D)
RENUMBER = (
    f"A Pi 4 with a camera or a DSI display has a bus {OLD_MULTIPLEXER_BASE} of its own. On one, "
    f"add {MULTIPLEXER_BASE - OLD_MULTIPLEXER_BASE} to each multiplexed `bus` in box.toml, set "
    f"`base={MULTIPLEXER_BASE}` in {CONFIG_TXT} or run the installer again, and reboot."
)


class Wire(Protocol):
    """Carries bytes to a panel, over I²C or SPI."""

    def command(self, *codes: int) -> None: ...

    def data(self, data: Sequence[int]) -> None: ...

    def says_off(self) -> bool: ...


class PanelI2C(serial.i2c):  # type: ignore[misc]
    """Adds reading to luma's I²C interface, which only writes."""

    def says_off(self) -> bool:
        return bool(self._bus.read_byte_data(self._addr, self._cmd_mode) & STATUS_OFF)


class _Recording:
    """Stands in for a wire, and keeps what luma sends to it."""

    def __init__(self) -> None:
        self.writes: list[tuple[bool, Sequence[int]]] = []  # each with whether it is a command

    def command(self, *codes: int) -> None:
        self.writes.append((True, codes))

    def data(self, data: Sequence[int]) -> None:
        self.writes.append((False, bytes(data)))

    def cleanup(self) -> None:
        """Does nothing. luma calls it at exit."""


@cache
def _opening(controller: Controller, height: int) -> Sequence[tuple[bool, Sequence[int]]]:
    """Returns how luma sets up and clears such a panel. Each luma device leaks 324 KB."""
    recording = _Recording()
    device = DEVICES[controller](recording, height=height)
    device.persist = True  # or luma would clear it at exit
    return recording.writes


class Panel:
    """Drives one OLED. It remembers the picture, to send only changes or to put it back.

    A dip in power wipes a panel's set-up and memory and switches it off, with no error on the wire.
    A panel that `tells_status` is asked before each use. Any other can only be sent it all.
    """

    def __init__(self, controller: Controller, wire: Wire, height: int = HEIGHT) -> None:
        """Raises one of `WIRE_ERRORS` if nothing answers on the wire."""
        self._wire, self._margin = wire, SH1106_MARGIN if controller == "sh1106" else 0
        self.height, self.pages = height, height // 8  # a controller's page is eight rows
        opening = _opening(controller, height)
        for is_a_command, codes in opening:
            if is_a_command:
                wire.command(*codes)
            else:
                wire.data(codes)
        (_switch_off, *settings), contrast = (codes for _, codes in opening[:2])
        addressing = () if controller == "sh1106" else PAGE_ADDRESSING
        self._settings = (*settings, *addressing)
        self._bright, self._dim = contrast, False
        self._showing: bytes | None = bytes(WIDTH * self.pages)  # luma has cleared it
        self._set_up()
        self.tells_status = self._status_follows_the_switch()

    def show(self, image: Bitmap, *, dim: bool = False) -> bool:
        """Sends an image, and returns whether it got there. A loose wire must not stop the game."""
        before, wanted = self._showing, packed(image)
        was_dim, self._showing, self._dim = self._dim, None, dim
        try:
            if before is None or self._lost_power():
                self._send_whole(wanted)
            else:
                if dim != was_dim:
                    self._wire.command(*self._contrast)
                self._send(wanted, changed_runs(before, wanted))
        except WIRE_ERRORS:
            return False
        self._showing = wanted
        return True

    def switch_on(self) -> None:
        """Sends the set-up without the picture: enough for the next change to be seen."""
        try:
            self._set_up()
            self._wire.command(DISPLAY_ON)
        except WIRE_ERRORS:
            self._showing = None

    def refresh(self, pages: Sequence[int]) -> bool:
        """Sends these pages again, which changes nothing on a sound panel. False if that fails.

        All the pages in order, at once or not, put right a panel that has been wiped.
        """
        picture, self._showing = self._showing, None
        if picture is None:
            return False
        try:
            if self._lost_power():
                self._send_whole(picture)
            else:
                if 0 in pages:
                    self._set_up()
                self._send(picture, ((page * WIDTH, (page + 1) * WIDTH) for page in pages))
                # Switching on a panel that tells its status would hide a dip since the set-up.
                if self.pages - 1 in pages and not self.tells_status:
                    self._wire.command(DISPLAY_ON)
        except WIRE_ERRORS:
            return False
        self._showing = picture
        return True

    def close(self) -> None:
        """Blanks the panel, which would otherwise keep its last picture and burn it in."""
        with suppress(*WIRE_ERRORS):
            self._wire.command(DISPLAY_OFF)

    @property
    def _contrast(self) -> Sequence[int]:
        return DIM if self._dim else self._bright

    def _status_follows_the_switch(self) -> bool:
        """Tests, while the panel is blank, whether its status can be read. Not every one can."""
        answers = []
        for switch in (DISPLAY_OFF, DISPLAY_ON):
            self._wire.command(switch)
            with suppress(*WIRE_ERRORS):
                answers.append(self._wire.says_off())
        return answers == [True, False]

    def _lost_power(self) -> bool:
        return self.tells_status and self._wire.says_off()

    def _set_up(self) -> None:
        # A command that was cut short may still be waiting for its arguments.
        for codes in ((NOTHING, NOTHING), self._settings, self._contrast):
            self._wire.command(*codes)

    def _send_whole(self, picture: bytes) -> None:
        self._set_up()
        self._send(picture, changed_runs(None, picture))
        self._wire.command(DISPLAY_ON)

    def _send(self, picture: bytes, runs: Iterable[tuple[int, int]]) -> None:
        for start, end in runs:
            page, column = start // WIDTH, start % WIDTH + self._margin
            low, high = SET_LOW_COLUMN | column & 0x0F, SET_HIGH_COLUMN | column >> 4
            self._wire.command(SET_PAGE | page, low, high)
            self._wire.data(picture[start:end])


def packed(image: Bitmap) -> bytes:
    """Returns the controller's bytes: page by page, each a column with its lowest bit on top."""
    columns = image.transpose(Transpose.ROTATE_270).tobytes()
    pages = image.height // 8
    return b"".join([columns[page::pages] for page in reversed(range(pages))])


def changed_runs(before: bytes | None, after: bytes) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each run of bytes to send. No run crosses a page."""
    changes = b"\1" * len(after)
    if before is not None:
        changes = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(len(after))
    for start in range(0, len(after), WIDTH):
        yield from (run.span() for run in _CHANGED.finditer(changes, start, start + WIDTH))


def multiplexer_line(base: int) -> str:
    """Returns the line of config.txt that numbers a multiplexer's buses from `base`."""
    return f"dtoverlay=i2c-mux,pca9548,base={base}"


def open_panel(
    name: Message, oled: Oled, parts: ExitStack, multiplexer_base: int | None = None
) -> Panel:
    """Opens a panel, or raises a `PartError` that says how to mend it."""
    try:
        i2c = PanelI2C(port=oled.bus, address=oled.address)
    except DevicePermissionError:
        problem = f"{name}: no permission to open /dev/i2c-{oled.bus}."
        raise PartError(problem, join_group("i2c")) from None
    except WIRE_ERRORS:
        fix = "Switch I2C on with `sudo raspi-config nonint do_i2c 0`, and reboot."
        if multiplexer_base and oled.bus >= multiplexer_base:
            line = multiplexer_line(multiplexer_base)
            fix += f" The multiplexer must be wired, with `{line}` in {CONFIG_TXT}"
            fix += " in place of a line with any other base."
            if multiplexer_base == OLD_MULTIPLEXER_BASE:
                fix += f" {RENUMBER}"
        raise PartError(f"{name}: there is no I2C bus {oled.bus}.", fix) from None
    parts.callback(i2c.cleanup)
    with suppress(*WIRE_ERRORS):
        return parts.enter_context(closing(Panel(oled.driver, i2c, oled.height)))
    fix = "Check its four wires: VCC, GND, SDA and SCL."
    if oled.reset is not None:
        fix += f" Its RES goes to GPIO{oled.reset}."
    elif oled.driver == "ssd1309":
        fix += " If it has a RES pin, wire that to a free GPIO, and name it as `reset`."
    if oled.bus == OLD_MULTIPLEXER_BASE == root_bus(oled.bus):
        fix += f" This bus is no multiplexer's channel. {RENUMBER}"
    for other in ADDRESSES:
        if other != oled.address and _answers(oled.bus, other):
            fix += f" Something answers at {other:#04x}: if that is it, set its address so."
    raise PartError(f"{name}: nothing answers at {oled.address:#04x} on I2C bus {oled.bus}.", fix)


def _answers(bus: int, address: int) -> bool:
    i2c = PanelI2C(port=bus, address=address)
    try:
        i2c.command(NOTHING)
    except WIRE_ERRORS:
        return False
    finally:
        i2c.cleanup()
    return True


def root_bus(bus: int) -> int:
    """Returns the bus that feeds a multiplexer's channel. Any other bus is its own root."""
    if not (folder := BUSES / f"i2c-{bus}").exists():
        return 1 if bus >= OLD_MULTIPLEXER_BASE else bus  # as the presets wire it
    ancestors = folder.resolve().parts
    return next(int(part[4:]) for part in ancestors if part[:4] == "i2c-" and part[4:].isdigit())


def speed_hz(bus: int) -> int | None:
    """Returns the clock rate of a bus, if the kernel tells it."""
    try:
        return int.from_bytes((BUSES / f"i2c-{bus}/of_node/clock-frequency").read_bytes())
    except OSError:
        return None
