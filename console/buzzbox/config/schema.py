"""Defines what `box.toml` may say, and regroups its seats by device: GPIO chip, pads and Picos."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from buzzbox.config import devices, usb_keys
from buzzbox.core.capabilities import PIEZO, SPEAKER, Capabilities, Output
from buzzbox.core.debounce import Settling
from buzzbox.core.edges import HOST_KEY, PAUSE_KEY, Switch
from buzzbox.i18n.languages import ENGLISH
from buzzbox_engines.events import DEFAULT_TIE_US, MOST_SEATS, MS, TABLE, Key, Seat, first_seats
from buzzbox_engines.words import Message, say

# The bus of a multiplexer's first channel. A Pi 4 with a camera or a DSI display has a 22 already.
MULTIPLEXER_BASE = 32
OLD_MULTIPLEXER_BASE = 22  # a box.toml that counts from here works on a Pi that has not
MOST_DEBOUNCE_MS = 400
HIGHEST_LINE = 1023  # of any GPIO chip: a Pi's own end sooner

Pin = Annotated[int, Meta(ge=0, le=HIGHEST_LINE)]
PicoPin = Annotated[int, Meta(ge=0, le=devices.PICO_GPIOS - 1)]
BoardNumber = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Pixel = Annotated[int, Meta(ge=1, le=devices.MOST_PIXELS)]
Controller = Literal["ssd1306", "ssd1309", "sh1106"]
Millis = Annotated[int, Meta(ge=1, le=MOST_DEBOUNCE_MS)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """Describes a table of `box.toml`, in which an unknown key is an error."""


class Oled(Section, frozen=True):
    """Says where an OLED panel is, on I²C or else on SPI, and which chip drives it."""

    bus: Annotated[int, Meta(ge=0, le=255)] = 1
    address: Annotated[int, Meta(ge=0x08, le=0x77)] = 0x3C
    driver: Controller = "ssd1306"
    spi: Annotated[int, Meta(ge=0, le=1)] | None = None
    cs: Annotated[int, Meta(ge=0, le=2)] = 0
    dc: Pin | None = None
    reset: Pin | None = None
    height: Literal[64, 32] = 64

    @property
    def spi_device(self) -> devices.SpiDevice | None:
        return None if self.spi is None else devices.SpiDevice(self.spi, self.cs)


class Usb(Section, frozen=True):
    """Puts a seat on a Buzz! pad, on buttons of an arcade encoder, or on keys of any device."""

    kind: devices.Kind | None = None
    pad: Annotated[int, Meta(ge=1, le=devices.BUZZ_PADS)] | None = None
    buttons: tuple[Annotated[int, Meta(ge=1, le=devices.ENCODER_BUTTONS)], ...] = ()
    port: str | None = None
    id: str | None = None
    keys: tuple[str, ...] = ()

    @property
    def device(self) -> tuple[str, str | None]:
        return self.kind or _kind_of(self.id or ""), self.port

    @property
    def codes(self) -> list[tuple[int, Key]]:
        if self.pad:
            return list(devices.buzz_codes(self.pad).items())
        codes = [*map(devices.encoder_code, self.buttons), *map(_code_of, self.keys)]
        return list(zip(codes, Key, strict=False))


class TableOnUsb(Section, frozen=True):
    """Puts the host key and the pause key on a USB device."""

    id: str
    host_key: str | None = None
    pause_key: str | None = None
    port: str | None = None

    @property
    def device(self) -> tuple[str, str | None]:
        return _kind_of(self.id), self.port

    @property
    def key_names(self) -> dict[Switch, str]:
        names = {HOST_KEY: self.host_key, PAUSE_KEY: self.pause_key}
        return {switch: name for switch, name in names.items() if name is not None}

    @property
    def codes(self) -> list[tuple[int, Switch]]:
        return [(_code_of(name), switch) for switch, name in self.key_names.items()]


class StripConfig(Section, frozen=True):
    """Sets a WS2812 strip's greatest brightness, in percent, and the order of its colours."""

    brightness: Annotated[int, Meta(ge=1, le=100)] = 25
    order: Literal["grb", "rgb", "brg", "rbg", "gbr", "bgr"] = "grb"


class BoardConfig(Section, frozen=True):
    """Picks out one Pico, by its id or its serial port."""

    id: str | None = None
    port: str | None = None


class SeatOnPico(Section, frozen=True):
    """Puts a seat's keys on a Pico's pins."""

    keys: tuple[PicoPin, ...]
    board: BoardNumber | None = None


class TableOnPico(Section, frozen=True):
    """Puts the host key and the pause key on a Pico's pins."""

    host_key: PicoPin | None = None
    pause_key: PicoPin | None = None
    board: BoardNumber | None = None


class SeatConfig(Section, frozen=True):
    """Lists one seat's keys, lamp and panel."""

    keys: tuple[Pin, ...] = ()
    lamp: Pin | None = None
    oled: Oled | None = None
    usb: Usb | None = None
    pico: SeatOnPico | None = None
    lamp_active_low: bool | None = None
    pixels: tuple[Pixel, ...] = ()  # the first and the last of its run on the strip

    @property
    def key_count(self) -> int:
        if self.usb:
            return len(Key) if self.usb.pad else len(self.usb.buttons or self.usb.keys)
        return len(self.pico.keys if self.pico else self.keys)


class TableConfig(Section, frozen=True):
    """Lists the parts that all the seats share."""

    oled: Oled | None = None
    cue_lamp: Pin | None = None
    piezo: Pin | None = None
    host_key: Pin | None = None
    pause_key: Pin | None = None
    pico: TableOnPico | None = None
    speaker: bool | Annotated[str, Meta(max_length=255, pattern=r"^[^\x00]*$")] | None = None
    usb: TableOnUsb | None = None
    cue_lamp_active_low: bool | None = None
    cue_pixels: tuple[Pixel, ...] = ()

    @property
    def speaker_name(self) -> str | None:
        """Part of the sound device's name: empty for the default one, and None for no speaker."""
        if isinstance(self.speaker, str):
            return self.speaker.strip()
        return "" if self.speaker else None


class InputConfig(Section, frozen=True):
    """Chooses how the Pi's own pins are read."""

    driver: Literal["gpiod", "gpiozero", "rpigpio"] = "gpiod"
    chip: str | None = None
    pin_factory: Literal["lgpio", "rpigpio", "native"] = "lgpio"
    bound_us: Annotated[int, Meta(ge=1, le=100_000)] | None = None


class TimingConfig(Section, frozen=True):
    """Sets the tie band and the debounce times."""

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


class MqttConfig(Section, frozen=True):
    """Names the MQTT broker to which the live events are published."""

    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    topic: str = "buzzbox"
    username: str | None = None
    password: str | None = None
    tls: bool = False

    @property
    def port_in_use(self) -> int:
        return self.port or (8883 if self.tls else 1883)


class JournalConfig(Section, frozen=True):
    """Limits the room that saved games take."""

    cap_mb: Annotated[int, Meta(ge=1, le=1_000_000)] = 100


class UsbPlace(NamedTuple):
    """Gathers the keys and lamps of all the seats that one USB device serves."""

    name: Message
    kind: str  # "buzz" or "encoder", or else its id
    port: str | None
    codes: dict[int, Switch]
    lamps: dict[Seat, int]  # the number of each seat's Buzz! pad

    @property
    def colours(self) -> dict[int, tuple[Seat, int]]:
        """The seat and the place of each coloured button, by its code."""
        return {
            code: (seat, place)
            for seat, pad in self.lamps.items()
            for code, place in devices.colour_codes(pad).items()
        }


class BoardPlace(NamedTuple):
    """Gathers all the keys that one Pico serves."""

    name: Message
    board_id: str | None
    port: str | None
    key_pins: dict[Switch, int]


class BoxConfig(Section, frozen=True):
    """Describes a whole box, as its `box.toml` does."""

    seat: tuple[SeatConfig, ...] = ()
    table: TableConfig = field(default_factory=TableConfig)
    input: InputConfig = field(default_factory=InputConfig)
    timing: TimingConfig = field(default_factory=TimingConfig)
    board: tuple[BoardConfig, ...] = ()
    journal: JournalConfig = field(default_factory=JournalConfig)
    lang: str = ENGLISH.code
    mqtt: MqttConfig | None = None
    strip: StripConfig = field(default_factory=StripConfig)

    @property
    def is_only_mqtt(self) -> bool:
        """Whether it names a broker and no hardware, which is how the virtual box is given one."""
        return self.mqtt is not None and self == BoxConfig(mqtt=self.mqtt)

    def seats(self) -> Iterator[tuple[Seat, SeatConfig]]:
        return zip(first_seats(len(self.seat)), self.seat, strict=True)

    @property
    def key_pins(self) -> dict[Switch, int]:
        """The keys on the Pi's own pins."""
        pins: dict[Switch, int] = {}
        for seat, each in self.seats():
            pins |= _seat_keys(seat, each.keys)
        return pins | _table_keys(self.table)

    @property
    def lamp_pins(self) -> dict[Seat, int]:
        pins = {TABLE: self.table.cue_lamp} | {seat: each.lamp for seat, each in self.seats()}
        return {viewer: pin for viewer, pin in pins.items() if pin is not None}

    @property
    def low_lamp_pins(self) -> dict[Seat, int]:
        """Those of the lamps that are lit by a low pin."""
        is_low = {seat: each.lamp_active_low for seat, each in self.seats()}
        is_low[TABLE] = self.table.cue_lamp_active_low
        return {viewer: pin for viewer, pin in self.lamp_pins.items() if is_low[viewer]}

    @property
    def pixel_runs(self) -> dict[Seat, range]:
        """The pixels of the strip that each seat and the table have, counted from 0."""
        ends = {TABLE: self.table.cue_pixels} | {seat: each.pixels for seat, each in self.seats()}
        return {viewer: range(min(run) - 1, max(run)) for viewer, run in ends.items() if run}

    @property
    def strip_length(self) -> int:
        return max((run.stop for run in self.pixel_runs.values()), default=0)

    @property
    def oleds(self) -> dict[Seat, Oled]:
        fitted = {TABLE: self.table.oled} | {seat: each.oled for seat, each in self.seats()}
        return {viewer: oled for viewer, oled in fitted.items() if oled}

    @property
    def i2c_oleds(self) -> dict[Seat, Oled]:
        return {viewer: oled for viewer, oled in self.oleds.items() if oled.spi is None}

    @property
    def oled_pins(self) -> dict[tuple[str, int], list[Seat]]:
        """Whose panels are on each DC or RES pin, by its name and its GPIO. Panels may share."""
        pins: dict[tuple[str, int], list[Seat]] = {}
        for viewer, oled in self.oleds.items():
            for name, pin in ("DC", oled.dc), ("RES", oled.reset):
                if pin is not None:
                    pins.setdefault((name, pin), []).append(viewer)
        return pins

    @property
    def spi_devices(self) -> list[devices.SpiDevice]:
        """Every SPI device that a part is on, in order."""
        panels = [oled.spi_device for oled in self.oleds.values() if oled.spi_device]
        return sorted([*panels, devices.STRIP_DEVICE] if self.pixel_runs else panels)

    @property
    def spi_boot_lines(self) -> list[str]:
        """The lines of config.txt that make those devices: one for each bus."""
        return list({device.bus: device.boot_line for device in self.spi_devices}.values())

    @property
    def multiplexer_base(self) -> int | None:
        """The bus that this box expects its multiplexer's first channel to be, if it has one."""
        buses = [oled.bus for oled in self.oleds.values() if oled.bus >= OLD_MULTIPLEXER_BASE]
        if not buses:
            return None
        return OLD_MULTIPLEXER_BASE if min(buses) < MULTIPLEXER_BASE else MULTIPLEXER_BASE

    @property
    def board_places(self) -> list[BoardPlace]:
        """A box with one Pico needs no [[board]] section, and no board numbers."""
        boards = [(board.id and board.id.lower(), board.port) for board in self.board]
        places = []
        for number, (board_id, port) in enumerate(boards or [(None, None)], 1):
            pins: dict[Switch, int] = {}
            for seat, each in self.seats():
                if each.pico and (each.pico.board or 1) == number:
                    pins |= _seat_keys(seat, each.pico.keys)
            if self.table.pico and (self.table.pico.board or 1) == number:
                pins |= _table_keys(self.table.pico)
            name = say("Pico {number}", number=number) if len(boards) > 1 else say("Pico")
            places.append(BoardPlace(name, board_id, port, pins))
        return [place for place in places if place.key_pins or boards]

    @property
    def usb_places(self) -> list[UsbPlace]:
        places: dict[tuple[str, str | None], UsbPlace] = {}

        def place_of(kind: str, port: str | None) -> UsbPlace:
            number, name = 1 + sum(kind == other for other, _ in places), devices.usb_name(kind)
            name = say("{kind} #{number}", kind=name, number=number) if number > 1 else name
            return places.setdefault((kind, port), UsbPlace(name, kind, port, {}, {}))

        for seat, each in self.seats():
            if usb := each.usb:
                place = place_of(*usb.device)
                place.codes.update({code: Switch(seat, key) for code, key in usb.codes})
                if usb.pad:
                    place.lamps[seat] = usb.pad
        if self.table.usb:
            place_of(*self.table.usb.device).codes.update(self.table.usb.codes)
        return list(places.values())

    @property
    def capabilities(self) -> Capabilities:
        pads = frozenset(seat for place in self.usb_places for seat in place.lamps)
        outputs = {
            *(Output("lamp", viewer) for viewer in (*self.lamp_pins, *self.pixel_runs)),
            *(Output("lamp", seat) for seat in pads),
            *(Output("screen", viewer) for viewer in self.oleds),
        }
        if self.table.piezo is not None:
            outputs.add(PIEZO)
        if self.table.speaker_name is not None:
            outputs.add(SPEAKER)
        keys = {seat: each.key_count for seat, each in self.seats()}
        fitted = set(self.key_pins).union(*(place.key_pins for place in self.board_places))
        fitted.update(self.table.usb.key_names if self.table.usb else ())
        short = self.table.oled is not None and self.table.oled.height < Oled().height
        return Capabilities(
            keys,
            HOST_KEY in fitted,
            frozenset(outputs),
            PAUSE_KEY in fitted,
            pads=pads,
            short_table=short,
        )


def _kind_of(usb_id: str) -> str:
    usb_id = usb_id.strip().lower()
    return devices.KINDS.get(usb_id, usb_id)


def _code_of(name: str) -> int:
    return usb_keys.code_of(name) or 0  # validation refuses a name that has none


def _seat_keys(seat: Seat, pins: tuple[int, ...]) -> dict[Switch, int]:
    return {Switch(seat, key): pin for key, pin in zip(Key, pins, strict=False)}


def _table_keys(table: TableConfig | TableOnPico) -> dict[Switch, int]:
    pins = {HOST_KEY: table.host_key, PAUSE_KEY: table.pause_key}
    return {switch: pin for switch, pin in pins.items() if pin is not None}
