"""Opens the parts that a box's description names. A missing part is an error, never a fake."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

from gpiozero import LED, Factory

from buzzbox.box.config import BoxConfig
from buzzbox.errors import InputError
from buzzbox.fittings import Output
from buzzbox.inputs.pins import CALLBACK_HOLD_BACK_US, KERNEL_STAMPED, PYTHON_STAMPED, PinKeys
from buzzbox.inputs.source import Source
from buzzbox.outputs.outputs import Outputs
from buzzbox.outputs.panel import WIRE_FAULTS, Panel
from buzzbox.outputs.piezo import Piezo
from buzzbox.outputs.writer import Writer

Clock = Callable[[], int]

I2C_BUSES = Path("/sys/bus/i2c/devices")
FACTORIES = {"lgpio": "LGPIOFactory", "rpigpio": "RPiGPIOFactory", "native": "NativeFactory"}


def open_hardware(config: BoxConfig, clock: Clock, parts: ExitStack) -> tuple[Source, Outputs]:
    """Keys come first: on a machine with no GPIO, that is the thing to say."""

    @cache
    def factory() -> Factory:
        name = config.input.pin_factory
        module = import_module(f"gpiozero.pins.{name}")
        return parts.enter_context(closing(getattr(module, FACTORIES[name])()))

    pins = {pin: switch for switch, pin in config.key_pins.items()}
    keys: Source
    with _naming("keys"):
        if config.input.driver == "gpiod":
            from buzzbox.inputs.kernel import KernelKeys  # gpiod exists only on Linux

            keys = KernelKeys(pins, config.input.chip, clock())
        else:
            bound = KERNEL_STAMPED if config.input.pin_factory == "lgpio" else PYTHON_STAMPED
            keys = PinKeys(pins, factory(), bound, CALLBACK_HOLD_BACK_US)
    parts.callback(keys.close)
    return keys, open_outputs(config, factory, clock, parts)


def open_outputs(
    config: BoxConfig, factory: Callable[[], Factory], clock: Clock, parts: ExitStack
) -> Outputs:
    lamps, piezo, panels = {}, None, {}
    for viewer, pin in config.lamp_pins.items():
        with _naming(f"{Output('lamp', viewer).name} on pin {pin}"):
            lamps[viewer] = parts.enter_context(LED(pin, pin_factory=factory()))
    if config.table.piezo is not None:
        with _naming(f"Piezo on pin {config.table.piezo}"):
            piezo = parts.enter_context(closing(Piezo(config.table.piezo, factory())))
    writers: dict[int, Writer] = {}
    for viewer, oled in config.oleds.items():
        try:
            panel = parts.enter_context(closing(Panel(oled.driver, oled.bus, oled.address)))
        except WIRE_FAULTS as error:
            where = f"{Output('screen', viewer).name} at {oled.address:#04x} on bus {oled.bus}"
            raise InputError(f"{where}: {error}.") from None
        panels[viewer] = (panel, writers.setdefault(wire_of(oled.bus), Writer()))
    return Outputs(lamps, piezo, panels, clock)


def wire_of(bus: int) -> int:
    """A multiplexer's channels are buses of their own, but sit under the one that feeds them."""
    ancestors = (I2C_BUSES / f"i2c-{bus}").resolve().parts
    return next(int(part[4:]) for part in ancestors if part[:4] == "i2c-" and part[4:].isdigit())


@contextmanager
def _naming(part: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except ImportError as error:
        raise InputError(f"{part}: GPIO needs the {error.name} module, which is missing.") from None
    except Exception as error:  # each pin library has errors of its own, with no common base
        raise InputError(f"{part}: GPIO is not available: {error}.") from None
