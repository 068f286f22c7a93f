"""What `box.toml` may say."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from buzzbox.fittings import PIEZO, Fittings, Output
from buzzbox.timing.debounce import Settling
from buzzbox.timing.edges import HOST_KEY, PAUSE_KEY, Switch
from buzzbox_engines.events import DEFAULT_TIE_US, MS, TABLE, Key, Seat, first_seats

Pin = Annotated[int, Meta(ge=0, le=1023)]
Millis = Annotated[int, Meta(ge=1, le=400)]


class Oled(Struct, frozen=True):
    bus: Annotated[int, Meta(ge=0, le=255)] = 1
    address: Annotated[int, Meta(ge=0x08, le=0x77)] = 0x3C
    driver: Literal["ssd1306", "sh1106"] = "ssd1306"


class SeatConfig(Struct, frozen=True):
    keys: tuple[Pin, ...]
    lamp: Pin | None = None
    oled: Oled | None = None


class TableConfig(Struct, frozen=True):
    oled: Oled | None = None
    cue_lamp: Pin | None = None
    piezo: Pin | None = None
    host_key: Pin | None = None
    pause_key: Pin | None = None


class InputConfig(Struct, frozen=True):
    driver: Literal["gpiod", "gpiozero"] = "gpiod"
    chip: str | None = None
    pin_factory: Literal["lgpio", "rpigpio", "native"] = "lgpio"


class TimingConfig(Struct, frozen=True):
    tie_us: Annotated[int, Meta(ge=0, le=100_000)] = DEFAULT_TIE_US
    press_ms: Millis = Settling.press_us // MS
    gap_ms: Millis = Settling.gap_us // MS
    reach_ms: Millis = Settling.reach_us // MS
    release_ms: Millis = Settling.release_us // MS

    @property
    def settling(self) -> Settling:
        spans_ms = (self.press_ms, self.gap_ms, self.reach_ms, self.release_ms)
        return Settling(*(span_ms * MS for span_ms in spans_ms))


class BoxConfig(Struct, frozen=True):
    seat: tuple[SeatConfig, ...] = ()
    table: TableConfig = field(default_factory=TableConfig)
    input: InputConfig = field(default_factory=InputConfig)
    timing: TimingConfig = field(default_factory=TimingConfig)

    def seats(self) -> Iterator[tuple[Seat, SeatConfig]]:
        return zip(first_seats(len(self.seat)), self.seat, strict=True)

    @property
    def key_pins(self) -> dict[Switch, int]:
        pins: dict[Switch, int | None] = {
            Switch(seat, key): pin
            for seat, config in self.seats()
            for key, pin in zip(Key, config.keys, strict=False)
        }
        pins |= {HOST_KEY: self.table.host_key, PAUSE_KEY: self.table.pause_key}
        return {switch: pin for switch, pin in pins.items() if pin is not None}

    @property
    def lamp_pins(self) -> dict[Seat, int]:
        pins = {TABLE: self.table.cue_lamp} | {seat: each.lamp for seat, each in self.seats()}
        return {viewer: pin for viewer, pin in pins.items() if pin is not None}

    @property
    def oleds(self) -> dict[Seat, Oled]:
        oleds = {TABLE: self.table.oled} | {seat: each.oled for seat, each in self.seats()}
        return {viewer: oled for viewer, oled in oleds.items() if oled}

    @property
    def fittings(self) -> Fittings:
        outputs = {
            *(Output("lamp", viewer) for viewer in self.lamp_pins),
            *(Output("screen", viewer) for viewer in self.oleds),
            *([] if self.table.piezo is None else [PIEZO]),
        }
        keys = {seat: len(config.keys) for seat, config in self.seats()}
        return Fittings(keys, self.table.host_key is not None, frozenset(outputs))
