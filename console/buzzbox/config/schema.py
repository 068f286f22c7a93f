"""What `box.toml` may say. `places.py` works out what follows from it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from buzzbox.config import places
from buzzbox.core.capabilities import Capabilities
from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Switch
from buzzbox.hardware.inputs import usb
from buzzbox.hardware.inputs.pico.lines import PINS
from buzzbox.i18n.languages import ENGLISH
from buzzbox_engines.events import DEFAULT_TIE_US, MOST_SEATS, MS, Key, Seat, first_seats

# The bus of a multiplexer's first channel. A Pi 4 with a camera or a DSI display has a 22 already.
MULTIPLEXER_BASE = 32
OLD_MULTIPLEXER_BASE = 22  # a box.toml that counts from here works on a Pi that has not
MOST_DEBOUNCE_MS = 400
HIGHEST_LINE = 1023  # of any GPIO chip: a Pi's own end sooner

Pin = Annotated[int, Meta(ge=0, le=HIGHEST_LINE)]
PicoPin = Annotated[int, Meta(ge=0, le=PINS - 1)]
BoardNumber = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Millis = Annotated[int, Meta(ge=1, le=MOST_DEBOUNCE_MS)]


class Oled(Struct, frozen=True):
    bus: Annotated[int, Meta(ge=0, le=255)] = 1
    address: Annotated[int, Meta(ge=0x08, le=0x77)] = 0x3C
    driver: Literal["ssd1306", "sh1106"] = "ssd1306"


class Usb(Struct, frozen=True):
    kind: usb.Kind
    pad: Annotated[int, Meta(ge=1, le=usb.BUZZ_PADS)] | None = None
    buttons: tuple[Annotated[int, Meta(ge=1, le=usb.ENCODER_BUTTONS)], ...] = ()
    port: str | None = None


class BoardConfig(Struct, frozen=True):
    id: str | None = None
    port: str | None = None


class SeatOnPico(Struct, frozen=True):
    keys: tuple[PicoPin, ...]
    board: BoardNumber | None = None


class TableOnPico(Struct, frozen=True):
    host_key: PicoPin | None = None
    pause_key: PicoPin | None = None
    board: BoardNumber | None = None


class SeatConfig(Struct, frozen=True):
    keys: tuple[Pin, ...] = ()
    lamp: Pin | None = None
    oled: Oled | None = None
    usb: Usb | None = None
    pico: SeatOnPico | None = None

    @property
    def key_count(self) -> int:
        if self.usb:
            return len(Key) if self.usb.pad else len(self.usb.buttons)
        return len(self.pico.keys if self.pico else self.keys)


class TableConfig(Struct, frozen=True):
    oled: Oled | None = None
    cue_lamp: Pin | None = None
    piezo: Pin | None = None
    host_key: Pin | None = None
    pause_key: Pin | None = None
    pico: TableOnPico | None = None


class InputConfig(Struct, frozen=True):
    driver: Literal["gpiod", "gpiozero", "rpigpio"] = "gpiod"
    chip: str | None = None
    pin_factory: Literal["lgpio", "rpigpio", "native"] = "lgpio"
    bound_us: Annotated[int, Meta(ge=1, le=100_000)] | None = None


class TimingConfig(Struct, frozen=True):
    tie_us: Annotated[int, Meta(ge=0, le=100_000)] = DEFAULT_TIE_US
    press_ms: Millis = Settling.press_us // MS
    gap_ms: Millis = Settling.gap_us // MS
    reach_ms: Millis = Settling.reach_us // MS
    release_ms: Millis = Settling.release_us // MS
    hum_ms: Annotated[int, Meta(ge=0, le=20)] = Settling.hum_us // MS

    @property
    def settling(self) -> Settling:
        spans_ms = (self.press_ms, self.gap_ms, self.reach_ms, self.release_ms, self.hum_ms)
        return Settling(*(span_ms * MS for span_ms in spans_ms))


class JournalConfig(Struct, frozen=True):
    cap_mb: Annotated[int, Meta(ge=1, le=1_000_000)] = 100


class BoxConfig(Struct, frozen=True):
    seat: tuple[SeatConfig, ...] = ()
    table: TableConfig = field(default_factory=TableConfig)
    input: InputConfig = field(default_factory=InputConfig)
    timing: TimingConfig = field(default_factory=TimingConfig)
    board: tuple[BoardConfig, ...] = ()
    journal: JournalConfig = field(default_factory=JournalConfig)
    lang: str = ENGLISH.code

    def seats(self) -> Iterator[tuple[Seat, SeatConfig]]:
        return zip(first_seats(len(self.seat)), self.seat, strict=True)

    @property
    def key_pins(self) -> dict[Switch, int]:
        return places.key_pins(self)

    @property
    def lamp_pins(self) -> dict[Seat, int]:
        return places.lamp_pins(self)

    @property
    def oleds(self) -> dict[Seat, Oled]:
        return places.oleds(self)

    @property
    def multiplexer_base(self) -> int | None:
        """The bus that this box expects its multiplexer's first channel to be, if it has one."""
        buses = [oled.bus for oled in self.oleds.values() if oled.bus >= OLD_MULTIPLEXER_BASE]
        if not buses:
            return None
        return OLD_MULTIPLEXER_BASE if min(buses) < MULTIPLEXER_BASE else MULTIPLEXER_BASE

    @property
    def board_places(self) -> list[places.BoardPlace]:
        return places.board_places(self)

    @property
    def usb_places(self) -> list[places.UsbPlace]:
        return places.usb_places(self)

    @property
    def capabilities(self) -> Capabilities:
        return places.capabilities(self)
