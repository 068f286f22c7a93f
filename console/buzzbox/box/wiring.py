"""Opens the parts that a box's description names. A missing part is an error, never a fake."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from gpiozero import LED, Factory

from buzzbox.box.config import BoardPlace, BoxConfig, UsbPlace
from buzzbox.box.gpio import naming_gpio_faults, open_factory
from buzzbox.box.i2c import open_panel, wire_of
from buzzbox.fittings import Output
from buzzbox.inputs.callbacks import HOLD_BACK_US, PYTHON_STAMPED, STAMPED_IN_PYTHON
from buzzbox.inputs.pins import PinKeys
from buzzbox.inputs.source import Source
from buzzbox.outputs.outputs import Lamp, Outputs
from buzzbox.outputs.panel import Panel
from buzzbox.outputs.piezo import Piezo
from buzzbox.outputs.writer import Writer
from buzzbox.timing.edges import KERNEL_STAMPED, Bound
from buzzbox_engines.events import Seat

Clock = Callable[[], int]


class Hardware:
    """Each method opens a part, or raises `PartError`. Closing `parts` closes them all."""

    def __init__(
        self, config: BoxConfig, clock: Clock, parts: ExitStack, factory: Factory | None = None
    ) -> None:
        self.config, self.clock = config, clock
        self._parts, self._factory = parts, factory
        self.pad_lamps: dict[Seat, Lamp] = {}  # filled in as the pads are opened

    def sources(self) -> list[Source]:
        gpio = [self.gpio_keys()] if self.config.key_pins else []
        pads = map(self.pads, self.config.usb_places)
        return [*gpio, *pads, *map(self.board, self.config.board_places)]

    def outputs(self) -> Outputs:
        """After `sources`: on a machine with no GPIO, it is the keys that should be named."""
        config, writers = self.config, dict[int, Writer]()
        lamps = self.pad_lamps | {viewer: self.lamp(viewer) for viewer in config.lamp_pins}
        piezo = None if config.table.piezo is None else self.piezo(config.table.piezo)
        panels = {
            viewer: (self.panel(viewer), writers.setdefault(wire_of(oled.bus), Writer()))
            for viewer, oled in config.oleds.items()
        }
        return Outputs(lamps, piezo, panels, self.clock)

    def gpio_keys(self) -> Source:
        pins = {pin: switch for switch, pin in self.config.key_pins.items()}
        settings = self.config.input
        keys: Source
        with naming_gpio_faults("keys"):
            if settings.driver == "gpiod":
                from buzzbox.inputs.kernel import KernelKeys  # gpiod exists only on Linux

                keys = KernelKeys(pins, settings.chip, self.clock())
            elif settings.driver == "rpigpio":
                from RPi import GPIO

                from buzzbox.inputs.rpigpio import RPiKeys

                keys = RPiKeys(GPIO, pins, self.clock)
            elif settings.pin_factory == "lgpio":  # it passes on the kernel's stamps
                keys = PinKeys(pins, self._pin_factory(), KERNEL_STAMPED, HOLD_BACK_US)
            else:
                keys = PinKeys(pins, self._pin_factory(), PYTHON_STAMPED, HOLD_BACK_US)
                keys.caveat = f"gpiozero's {settings.pin_factory} factory {STAMPED_IN_PYTHON}"
        if settings.bound_us is not None:
            keys.bound = Bound(settings.bound_us)
        return self._parts.enter_context(closing(keys))

    def pads(self, place: UsbPlace) -> Source:
        from buzzbox.inputs.pads import Pads  # it needs fcntl

        pads = Pads(place.name, place.kind, place.port, place.codes, self.clock())
        self.pad_lamps |= {seat: partial(pads.light, pad) for seat, pad in place.lamps.items()}
        return self._parts.enter_context(closing(pads))

    def board(self, place: BoardPlace) -> Source:
        from buzzbox.box.pico import open_board  # pyserial is slow to import

        return open_board(place, self.clock, self._parts)

    def lamp(self, viewer: Seat) -> Lamp:
        pin = self.config.lamp_pins[viewer]
        with naming_gpio_faults(f"{Output('lamp', viewer).name} on pin {pin}"):
            led = self._parts.enter_context(LED(pin, pin_factory=self._pin_factory()))
        return partial(setattr, led, "value")

    def piezo(self, pin: int) -> Piezo:
        with naming_gpio_faults(f"Piezo on pin {pin}"):
            return self._parts.enter_context(closing(Piezo(pin, self._pin_factory())))

    def panel(self, viewer: Seat) -> Panel:
        return open_panel(Output("screen", viewer).name, self.config.oleds[viewer], self._parts)

    def _pin_factory(self) -> Factory:
        if self._factory is None:
            self._factory = self._parts.enter_context(closing(open_factory(self.config.input)))
        return self._factory
