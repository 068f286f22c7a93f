"""Works out which wire goes to which physical pin of a box, and writes that as text."""

from typing import Literal, NamedTuple

from buzzbox.config.devices import (
    CONFIG_TXT,
    PICO_HEADER,
    SPI_MOSI,
    SPI_SCLK,
    SPI_SELECTS,
    STRIP_DEVICE,
    pi_header,
    pins_named,
)
from buzzbox.config.schema import BoardPlace, BoxConfig, Oled, TableOnUsb, Usb
from buzzbox.core.capabilities import Output
from buzzbox.hardware.outputs.panel import I2C_FAST, I2C_ON, multiplexer_line
from buzzbox.setup.lights import CORE_CLOCKS, low_lamp_lines, most_milliamps
from buzzbox.setup.stdio import USUAL_COLUMNS, wrapped
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.words import listed

Kind = Literal["power", "ground", "i2c", "spi", "key", "output"]

HEADERS_BUS = 1
POWER_PIN, SDA_PIN, SCL_PIN, RAIL_PIN, I2C_GROUND_PIN = 1, 3, 5, 6, 9
SPI_POWER_PIN, SPI_GROUND_PIN = 17, 20
CHANNELS = 8

ACROSS = 3  # so that a seat with three keys is one row
PI_PINS = "Pin 1 is nearest the SD card, in the inner row. Odd pins are in that row."
PICO_PINS = "With USB at the top, pins 1 to 20 go down the left, and 21 to 40 up the right."


class Wire(NamedTuple):
    """Says which pin of a header one part is wired to."""

    part: str
    pin: int | None  # physical, and unknown on a chip that is not a Pi's
    name: str  # such as GPIO17
    kind: Kind


def wires(config: BoxConfig) -> list[Wire]:
    """Returns the wires on the Pi's header."""

    def on_gpio(part: object, gpio: int, kind: Kind) -> Wire:
        pins = pins_named(f"GPIO{gpio}", pi_header()) if is_a_pi(config) else []
        return Wire(str(part), pins[0] if pins else None, f"GPIO{gpio}", kind)

    def on_pin(part: str, pin: int, kind: Kind) -> Wire:
        return Wire(part, pin if is_a_pi(config) else None, pi_header()[pin], kind)

    found = [on_gpio(key.name, gpio, "key") for key, gpio in config.key_pins.items()]
    found += [on_gpio(Output("lamp", v).name, p, "output") for v, p in config.lamp_pins.items()]
    if config.table.piezo is not None:
        found.append(on_gpio("Piezo", config.table.piezo, "output"))
    if config.pixel_runs:
        found.append(on_gpio("Strip DIN", SPI_MOSI[STRIP_DEVICE.bus], "output"))
    if found:
        found.append(on_pin("Ground rail", RAIL_PIN, "ground"))
    on_spi = {viewer: oled.spi_device for viewer, oled in config.oleds.items() if oled.spi_device}
    if on_spi and is_a_pi(config):
        found += [on_pin("SPI OLED VCC", SPI_POWER_PIN, "power")]
        found += [on_pin("SPI OLED GND", SPI_GROUND_PIN, "ground")]
        for bus in sorted({device.bus for device in on_spi.values()}):
            found.append(on_gpio(f"SPI{bus} OLED DIN", SPI_MOSI[bus], "spi"))
            found.append(on_gpio(f"SPI{bus} OLED CLK", SPI_SCLK[bus], "spi"))
        for viewer, (bus, select) in on_spi.items():
            found.append(on_gpio(f"{_whose([viewer])} CS", SPI_SELECTS[bus][select], "spi"))
    for (name, gpio), viewers in config.oled_pins.items():
        found.append(on_gpio(f"{_whose(viewers)} {name}", gpio, "output"))
    if is_a_pi(config) and any(_through_the_header(config, o) for o in config.i2c_oleds.values()):
        to = "Multiplexer" if multiplexed(config) else "OLED"
        found += [
            on_pin(f"{to} VCC", POWER_PIN, "power"),
            on_pin(f"{to} GND", I2C_GROUND_PIN, "ground"),
            on_pin(f"{to} SDA", SDA_PIN, "i2c"),
            on_pin(f"{to} SCL", SCL_PIN, "i2c"),
        ]
    return found


def _whose(viewers: list[Seat]) -> str:
    if len(viewers) > 1:
        return "Shared OLED"
    return "Table OLED" if viewers[0] == TABLE else f"Seat {viewers[0]} OLED"


def pico_wires(place: BoardPlace) -> list[Wire]:
    """Returns the wires on one Pico's header."""

    def on(part: object, name: str, kind: Kind) -> Wire:
        return Wire(str(part), pins_named(name, PICO_HEADER)[0], name, kind)

    keys = (on(key.name, f"GP{gp}", "key") for key, gp in place.key_pins.items())
    return [*keys, on("Ground rail", "GND", "ground")]


def remarks(config: BoxConfig) -> list[str]:
    """Returns the advice that the pins' numbers do not give, a line at a time."""
    lines = []
    if config.key_pins or config.board_places:
        lines.append("Each key's other leg goes to the ground rail. It needs no resistor.")
    if wires(config) or config.board_places:
        lines.append("Any GND pin will do for any ground wire.")
    lines += _about_lights(config)
    if config.table.piezo is not None:
        lines.append("The piezo is a passive one: pin, 100 ohms, piezo, ground.")
    lines += _about_oleds(config)
    for seat, each in config.seats():
        if each.usb and each.usb.pad:
            lines.append(f"Seat {seat} is Buzz! pad {each.usb.pad}: red or blue, orange, green.")
        elif each.usb and each.usb.id:
            lines.append(f"Seat {seat} is on {_usb_device(each.usb)}: {listed(each.usb.keys)}.")
        elif each.usb:
            where = f"the encoder at {each.usb.port or 'any USB port'}"
            lines.append(f"Seat {seat} is on {where}: button {listed(each.usb.buttons)}.")
    if usb := config.table.usb:
        lines += [f"{key.name} is on {_usb_device(usb)}: {n}." for key, n in usb.key_names.items()]
    return lines


def _usb_device(usb: Usb | TableOnUsb) -> str:
    return f"USB device {usb.id} at {usb.port or 'any port'}"


def _about_lights(config: BoxConfig) -> list[str]:
    lines = []
    if config.lamp_pins.keys() - config.low_lamp_pins.keys():
        lines.append("A lamp is an LED: pin, 330 ohms, long leg; short leg to ground.")
    if low := listed(f"GPIO{pin}" for pin in config.low_lamp_pins.values()):
        lines.append(
            f"Lit by a low pin: {low}. Wire it to IN of a relay board made for 3.3 V, "
            "or to an LED: pin, 330 ohms, short leg; long leg to 3V3."
        )
    if config.pixel_runs:
        runs = listed(
            f"{run.start + 1}-{run.stop} {'the table' if viewer == TABLE else f'seat {viewer}'}"
            for viewer, run in sorted(config.pixel_runs.items(), key=lambda each: each[1].start)
        )
        lines += [
            "The strip's DIN takes its pin through a 74AHCT125 and 330 ohms. It needs 5 V at "
            f"{most_milliamps(config)} mA, from a supply whose ground joins the rail.",
            f"Its pixels, from the DIN end: {runs}.",
        ]
    return lines


def is_a_pi(config: BoxConfig) -> bool:
    return config.input.chip is None or config.input.chip.startswith(("pinctrl-bcm", "pinctrl-rp1"))


def multiplexed(config: BoxConfig) -> bool:
    return any(_channel(config, oled) is not None for oled in config.oleds.values())


def _about_oleds(config: BoxConfig) -> list[str]:
    lines, channels = [], []
    for viewer, oled in config.i2c_oleds.items():
        whose = "the table" if viewer == TABLE else f"seat {viewer}"
        if (channel := _channel(config, oled)) is not None:
            channels.append(f"SD{channel} and SC{channel} for {whose}")
        alone_on_the_header = oled.bus == HEADERS_BUS and len(config.i2c_oleds) == 1
        if oled.address != Oled().address or (channel is None and not alone_on_the_header):
            lines.append(f"The OLED of {whose} is at {oled.address:#04x} on I2C bus {oled.bus}.")
    if channels:
        lines.append("On the multiplexer, A0, A1 and A2 go to ground, and RESET to 3V3.")
        in_order = [(TABLE, 0), *((seat, seat) for seat, _ in config.seats())]
        as_wired = [(viewer, _channel(config, oled)) for viewer, oled in config.oleds.items()]
        if len(channels) > 2 and as_wired == in_order:
            channels[2:] = ["and so on"]
        lines.append("Each OLED takes 3V3 and ground, and SDA and SCL from a channel of its own:")
        lines.append(f"{listed(channels)}.")
    if on_spi := [oled for oled in config.oleds.values() if oled.spi_device]:
        lines.append("On an SPI OLED, DIN may be marked SDA, MOSI or D1, and CLK SCL, SCK or D0.")
        if any(oled.reset is None for oled in on_spi):
            lines.append("An SPI OLED with no `reset` needs its RES pin, if it has one, on 3V3.")
    return [*lines, "Keep the wires from the Pi to an OLED under 1 m."] if config.oleds else []


def _channel(config: BoxConfig, oled: Oled) -> int | None:
    if config.multiplexer_base is None:
        return None
    channel = oled.bus - config.multiplexer_base
    return channel if 0 <= channel < CHANNELS else None


def _through_the_header(config: BoxConfig, oled: Oled) -> bool:
    return oled.bus == HEADERS_BUS or _channel(config, oled) is not None


def wiring_text(config: BoxConfig) -> str:
    """Returns the whole plan as text. Every preset's fits an 80x24 terminal."""
    lines, notes = [], []
    if on_the_pi := wires(config):
        lines += _table("Part", on_the_pi)
        if is_a_pi(config):
            notes.append(PI_PINS)
    for place in config.board_places:
        lines += _table(f"On {place.name}", pico_wires(place))
    if config.board_places:
        notes.append(PICO_PINS)
    notes += remarks(config)
    if is_a_pi(config):
        notes += _about_config_txt(config)
    return "\n".join([*lines, *(line for note in notes for line in wrapped(note, USUAL_COLUMNS))])


def _about_config_txt(config: BoxConfig) -> list[str]:
    """Lists every line that the file needs in one place, so that none is missed."""
    settings = ([I2C_ON, I2C_FAST] if config.i2c_oleds else []) + config.spi_boot_lines
    if config.multiplexer_base and multiplexed(config):
        settings.append(multiplexer_line(config.multiplexer_base))
    settings += low_lamp_lines(config)
    lines = [f"In {CONFIG_TXT}, a line each: {' '.join(f'`{s}`' for s in settings)}"]
    if config.pixel_runs:
        lines.append(f"For the strip, also {CORE_CLOCKS}.")
    return lines if settings else []


def _table(title: str, rows: list[Wire]) -> list[str]:
    cells = [f"{wire.part:<15} {wire.pin or '?':>2} {wire.name:<6}" for wire in rows]
    cells = [f"{title:<15}Pin {'Name':<6}"] * ACROSS + cells
    return ["  ".join(cells[at : at + ACROSS]).rstrip() for at in range(0, len(cells), ACROSS)]
