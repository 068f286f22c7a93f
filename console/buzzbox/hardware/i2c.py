"""Opens a panel on its I²C bus, and says how to mend it when that fails."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path

from luma.core.error import DevicePermissionError

from buzzbox.config.schema import MULTIPLEXER_BASE, OLD_MULTIPLEXER_BASE, Oled
from buzzbox.errors import PartError, join_group
from buzzbox.hardware.outputs.panel import NOTHING, WIRE_FAULTS, Panel, PanelWire
from buzzbox_engines.words import Message

BUSES = Path("/sys/bus/i2c/devices")
CONFIG_TXT = "/boot/firmware/config.txt"
I2C_ON = "dtparam=i2c_arm=on"
I2C_FAST = "dtparam=i2c_arm_baudrate=400000"
ADDRESSES = (0x3C, 0x3D)
RENUMBER = (
    f"A Pi 4 with a camera or a DSI display has a bus {OLD_MULTIPLEXER_BASE} of its own. On one, "
    f"add {MULTIPLEXER_BASE - OLD_MULTIPLEXER_BASE} to each multiplexed `bus` in box.toml, set "
    f"`base={MULTIPLEXER_BASE}` in {CONFIG_TXT} or run the installer again, and reboot."
)


def multiplexer_line(base: int) -> str:
    return f"dtoverlay=i2c-mux,pca9548,base={base}"


def open_panel(
    name: Message, oled: Oled, parts: ExitStack, multiplexer_base: int | None = None
) -> Panel:
    try:
        wire = PanelWire(port=oled.bus, address=oled.address)
    except DevicePermissionError:
        problem = f"{name}: no permission to open /dev/i2c-{oled.bus}."
        raise PartError(problem, join_group("i2c")) from None
    except WIRE_FAULTS:
        fix = "Switch I2C on with `sudo raspi-config nonint do_i2c 0`, and reboot."
        if multiplexer_base and oled.bus >= multiplexer_base:
            line = multiplexer_line(multiplexer_base)
            fix += f" The multiplexer must be wired, with `{line}` in {CONFIG_TXT}"
            fix += " in place of a line with any other base."
            fix += f" {RENUMBER}" if multiplexer_base == OLD_MULTIPLEXER_BASE else ""
        raise PartError(f"{name}: there is no I2C bus {oled.bus}.", fix) from None
    parts.callback(wire.cleanup)
    if _answers(oled.bus, oled.address):  # asked first, as a luma device leaks even if it fails
        with suppress(*WIRE_FAULTS):
            return parts.enter_context(closing(Panel(oled.driver, wire)))
    fix = "Check its four wires: VCC, GND, SDA and SCL."
    if oled.bus == OLD_MULTIPLEXER_BASE == wire_of(oled.bus):
        fix += f" This bus is no multiplexer's channel. {RENUMBER}"
    for other in ADDRESSES:
        if other != oled.address and _answers(oled.bus, other):
            fix += f" Something answers at {other:#04x}: if that is it, set its address so."
    raise PartError(f"{name}: nothing answers at {oled.address:#04x} on I2C bus {oled.bus}.", fix)


def _answers(bus: int, address: int) -> bool:
    wire = PanelWire(port=bus, address=address)
    try:
        wire.command(NOTHING)
    except WIRE_FAULTS:
        return False
    finally:
        wire.cleanup()
    return True


def wire_of(bus: int) -> int:
    """A multiplexer's channels are buses of their own, but sit under the one that feeds them."""
    if not (folder := BUSES / f"i2c-{bus}").exists():
        return 1 if bus >= OLD_MULTIPLEXER_BASE else bus  # as the presets wire it
    ancestors = folder.resolve().parts
    return next(int(part[4:]) for part in ancestors if part[:4] == "i2c-" and part[4:].isdigit())


def speed_hz(wire: int) -> int | None:
    try:
        return int.from_bytes((BUSES / f"i2c-{wire}/of_node/clock-frequency").read_bytes())
    except OSError:
        return None
