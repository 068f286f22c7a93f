"""An SSD1306 or SH1106 panel, through luma, sent only the parts of a frame that have changed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c
from luma.oled.device import sh1106, ssd1306
from PIL.Image import Transpose

from buzzbox.render.ink import HEIGHT, WIDTH, Bitmap

Controller = Literal["ssd1306", "sh1106"]
WIRE_FAULTS = (LumaError, OSError)  # luma lets most I²C errors through as they are

PAGES = HEIGHT // 8
PAGE_ADDRESSING = (0x20, 0x02)  # the SH1106 knows no other; so one way of drawing serves both
SET_PAGE, SET_LOW_COLUMN, SET_HIGH_COLUMN = 0xB0, 0x00, 0x10
DISPLAY_OFF, DISPLAY_ON, NOTHING = 0xAE, 0xAF, 0xE3
DIM = (0x81, 0x08)  # the contrast command, and nearly its lowest
STATUS_OFF = 0x40  # the status byte's bit for a display that is switched off
SH1106_MARGIN = 2  # its memory is 132 columns wide

# A new window costs seven bytes on the wire, so a gap of up to seven is cheaper sent than skipped.
_CHANGED = re.compile(rb"[^\0]+(?:\0{1,7}[^\0]+)*")


class PanelWire(i2c):  # type: ignore[misc]
    """Adds reading to luma's I²C interface, which only writes."""

    def says_off(self) -> bool:
        return bool(self._bus.read_byte_data(self._addr, self._cmd_mode) & STATUS_OFF)


class _Eavesdropper:
    """Passes luma's set-up on, and keeps it. A second device object would leak 324 KB."""

    def __init__(self, wire: Any) -> None:
        self._wire = wire
        self.commands: list[Sequence[int]] = []

    def command(self, *codes: int) -> None:
        self.commands.append(codes)
        self._wire.command(*codes)

    def data(self, data: Sequence[int]) -> None:
        self._wire.data(data)


class Panel:
    """Remembers what the glass should show, so that it can send changes alone, or put it back.

    A dip in power wipes a panel's set-up and memory and switches it off, with no error on the
    wire. A panel that `tells_status` is asked before each use. Any other can only be sent it all.
    """

    def __init__(self, controller: Controller, wire: PanelWire) -> None:
        """Raises one of `WIRE_FAULTS` if nothing answers on the wire."""
        self._wire, self._margin = wire, SH1106_MARGIN if controller == "sh1106" else 0
        heard = _Eavesdropper(wire)
        (sh1106 if controller == "sh1106" else ssd1306)(heard).persist = True
        (_switch_off, *settings), contrast = heard.commands[:2]
        addressing = PAGE_ADDRESSING if controller == "ssd1306" else ()
        self._settings = (*settings, *addressing)
        self._bright, self._dim = contrast, False
        self._showing: bytes | None = bytes(WIDTH * PAGES)  # luma has cleared it
        self._set_up()
        self.tells_status = self._status_follows_the_switch()

    def show(self, image: Bitmap, *, dim: bool = False) -> bool:
        """Returns whether the image got there. A loose wire must not stop the game."""
        before, wanted = self._showing, packed(image)
        was_dim, self._showing, self._dim = self._dim, None, dim
        try:
            if before is None or self._is_wiped():
                self._send_whole(wanted)
            else:
                if dim != was_dim:
                    self._wire.command(*self._contrast)
                self._send(wanted, changed_runs(before, wanted))
        except WIRE_FAULTS:
            return False
        self._showing = wanted
        return True

    def switch_on(self) -> None:
        """Sends the set-up without the picture: enough for the next change to be seen."""
        try:
            self._set_up()
            self._wire.command(DISPLAY_ON)
        except WIRE_FAULTS:
            self._showing = None

    def refresh(self, pages: Sequence[int]) -> bool:
        """Sends these pages again, which changes nothing on a sound panel. False if that fails.

        All the pages in order, at once or not, put right a panel that has been wiped.
        """
        picture, self._showing = self._showing, None
        if picture is None:
            return False
        try:
            if self._is_wiped():
                self._send_whole(picture)
            else:
                if 0 in pages:
                    self._set_up()
                self._send(picture, ((page * WIDTH, (page + 1) * WIDTH) for page in pages))
                # Switching on a panel that tells its status would hide a dip since the set-up.
                if PAGES - 1 in pages and not self.tells_status:
                    self._wire.command(DISPLAY_ON)
        except WIRE_FAULTS:
            return False
        self._showing = picture
        return True

    def close(self) -> None:
        """Blanks it: a panel would keep its last picture, and burn it in."""
        with suppress(*WIRE_FAULTS):
            self._wire.command(DISPLAY_OFF)

    @property
    def _contrast(self) -> Sequence[int]:
        return DIM if self._dim else self._bright

    def _status_follows_the_switch(self) -> bool:
        """Not every module can be read, so each is tried once, while it is still blank."""
        answers = []
        for switch in (DISPLAY_OFF, DISPLAY_ON):
            self._wire.command(switch)
            with suppress(*WIRE_FAULTS):
                answers.append(self._wire.says_off())
        return answers == [True, False]

    def _is_wiped(self) -> bool:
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
    """As the controller holds it: page by page, each byte a column with its lowest bit on top."""
    columns = image.transpose(Transpose.ROTATE_270).tobytes()
    return b"".join([columns[page::PAGES] for page in reversed(range(PAGES))])


def changed_runs(before: bytes | None, after: bytes) -> Iterator[tuple[int, int]]:
    changes = b"\1" * len(after)
    if before is not None:
        changes = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(len(after))
    for start in range(0, len(after), WIDTH):
        yield from (run.span() for run in _CHANGED.finditer(changes, start, start + WIDTH))
