"""Opens the parts that a `box.toml` names. A missing part is an error, never a fake."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from gpiozero import LED, Factory, OutputDevice

from buzzbox.config.schema import BoardPlace, BoxConfig, UsbPlace
from buzzbox.core.capabilities import PIEZO, Capabilities, Output
from buzzbox.core.edges import KERNEL_STAMPED, Bound
from buzzbox.hardware import gpio
from buzzbox.hardware.inputs.pins import (
    HOLD_BACK_US,
    PYTHON_STAMPED,
    STAMPED_IN_PYTHON,
    PinKeys,
    RPiKeys,
)
from buzzbox.hardware.inputs.source import Source
from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.outputs.outputs import Lamp, Outputs, Writer
from buzzbox.hardware.outputs.panel import Panel, open_panel, root_bus
from buzzbox.hardware.outputs.piezo import Piezo
from buzzbox.hardware.outputs.speaker import Speaker
from buzzbox.hardware.outputs.spi import open_spi
from buzzbox.hardware.outputs.spi_panel import SPEED_HZ, PanelSpi, open_spi_panel
from buzzbox.hardware.outputs.strip import STRIP, Strip, open_strip
from buzzbox.session.session import Session
from buzzbox.sound.process import SoundProcess
from buzzbox_engines.events import Seat
from buzzbox_engines.words import Message, say

Clock = Callable[[], int]
Part = TypeVar("Part")

SPEAKER_AFTER_S = 0.3  # so that the first frame has the processor to itself
RESET_S = 0.01  # a panel's controller needs microseconds, but a module may have a capacitor there


def laptop_speaker() -> str | None:
    """Names the virtual box's sound device: the default one, unless BUZZBOX_SPEAKER says."""
    wanted = os.environ.get("BUZZBOX_SPEAKER", "").strip()
    return None if wanted.lower() == "off" else wanted


def open_speaker(
    wanted: str | None, folder: Path, parts: ExitStack, *, is_fitted: bool
) -> Speaker | None:
    """Starts a speaker, without waiting for it. Unlike the other parts, it may be missing."""
    if wanted is None:
        return None
    process = SoundProcess(wanted, folder, after_s=SPEAKER_AFTER_S, logs_failures=is_fitted)
    return Speaker(parts.enter_context(closing(process)), is_fitted=is_fitted)


class Hardware:
    """Opens a box's keys and outputs, or raises `PartError`. Closing `parts` closes them all."""

    def __init__(
        self, config: BoxConfig, clock: Clock, parts: ExitStack, factory: Factory | None = None
    ) -> None:
        self.config, self.clock = config, clock
        self._parts, self._factory = parts, factory
        self.pad_lamps: dict[Seat, Lamp] = {}  # filled in as the pads are opened
        self._oled_pins: dict[int, OutputDevice] = {}  # panels may share them
        self.replaced = False  # whether it stopped the box, to have its parts opened afresh

    def sources(self) -> list[Source]:
        """Opens every source of keys."""
        config = self.config
        sources = [
            self.open_part(say("GPIO keys"), Hardware.gpio_keys) if config.key_pins else None,
            *(self.open_part(p.name, partial(Hardware.pads, place=p)) for p in config.usb_places),
            *(
                self.open_part(p.name, partial(Hardware.board, place=p))
                for p in config.board_places
            ),
        ]
        return [source for source in sources if source]

    def outputs(self) -> Outputs:
        """Opens every output. Call it after `sources`, which opens the USB pads' lamps.

        That order also means that on a machine with no GPIO, the error names the keys.
        """
        config, writers = self.config, dict[object, Writer]()
        lamps, piezo, panels = dict(self.pad_lamps), None, {}
        for viewer in config.lamp_pins:
            name = Output("lamp", viewer).name
            if lamp := self.open_part(name, partial(Hardware.lamp, viewer=viewer)):
                lamps[viewer] = lamp
        if config.table.piezo is not None:
            piezo = self.open_part(PIEZO.name, partial(Hardware.piezo, pin=config.table.piezo))
        for viewer, oled in config.oleds.items():
            name = Output("screen", viewer).name
            if panel := self.open_part(name, partial(Hardware.panel, viewer=viewer)):
                bus = root_bus(oled.bus) if oled.spi is None else ("spi", oled.spi)
                panels[viewer] = (panel, writers.setdefault(bus, Writer()))
        strip = self.open_part(STRIP, Hardware.strip) if config.pixel_runs else None
        return Outputs(lamps, piezo, panels, self.clock, strip)

    def open_part(self, name: Message, opener: Callable[["Hardware"], Part]) -> Part | None:
        """Opens one part. `KioskHardware` overrides this and the next two, to do without it."""
        return opener(self)

    def working(self, capabilities: Capabilities) -> Capabilities:
        """Returns the capabilities less the parts that did not open."""
        return capabilities

    def watch(self, shell: RealTime, session: Session) -> None:
        """Starts to look out for the missing parts, of which there are none here."""

    def gpio_keys(self) -> Source:
        pins = {pin: switch for switch, pin in self.config.key_pins.items()}
        settings = self.config.input
        keys: Source
        with gpio.explaining_gpio_errors("keys"):
            if settings.driver != "gpiod":
                gpio.claim_registers(self._parts)
            if settings.driver == "gpiod":
                from buzzbox.hardware.inputs.kernel import KernelKeys  # gpiod exists only on Linux

                keys = KernelKeys(pins, settings.chip, self.clock())
            elif settings.driver == "rpigpio":
                from RPi import GPIO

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
        from buzzbox.hardware.inputs.pads import Pads  # it needs fcntl

        pads = Pads(place, self.clock())
        self.pad_lamps |= {seat: partial(pads.light, pad) for seat, pad in place.lamps.items()}
        return self._parts.enter_context(closing(pads))

    def board(self, place: BoardPlace) -> Source:
        from buzzbox.hardware.inputs.pico.serial_port import (
            open_board,  # pyserial is slow to import
        )

        return open_board(place, self.clock, self._parts)

    def lamp(self, viewer: Seat) -> Lamp:
        pin = self.config.lamp_pins[viewer]
        with gpio.explaining_gpio_errors(f"{Output('lamp', viewer).name} on GPIO{pin}"):
            if viewer in self.config.low_lamp_pins:
                from buzzbox.hardware.outputs.low_lamp import open_low_lamp  # it needs gpiod

                return open_low_lamp(self.config.input.chip, pin, self._parts)
            led = self._parts.enter_context(LED(pin, pin_factory=self._pin_factory()))
        return partial(setattr, led, "value")

    def strip(self) -> Strip:
        return open_strip(self.config, self._parts)

    def piezo(self, pin: int) -> Piezo:
        with gpio.explaining_gpio_errors(f"Piezo on GPIO{pin}"):
            oscillator = gpio.open_oscillator(pin, self._pin_factory())
        return self._parts.enter_context(closing(Piezo(oscillator)))

    def panel(self, viewer: Seat) -> Panel:
        name, oled = Output("screen", viewer).name, self.config.oleds[viewer]
        if oled.reset is not None and oled.reset not in self._oled_pins:
            reset = self._oled_pin(f"{name}'s RES", oled.reset)  # it starts low, which resets it
            time.sleep(RESET_S)
            reset.on()
            time.sleep(RESET_S)
        if oled.spi_device is None or oled.dc is None:
            return open_panel(name, oled, self._parts, self.config.multiplexer_base)
        port = open_spi(name, oled.spi_device, SPEED_HZ, self._parts)
        wire = PanelSpi(port, self._oled_pin(f"{name}'s DC", oled.dc))
        return open_spi_panel(name, oled, wire, self._parts)

    def _oled_pin(self, name: str, pin: int) -> OutputDevice:
        if pin not in self._oled_pins:
            with gpio.explaining_gpio_errors(f"{name} on GPIO{pin}"):
                device = OutputDevice(pin, pin_factory=self._pin_factory())
            self._oled_pins[pin] = self._parts.enter_context(device)
        return self._oled_pins[pin]

    def _pin_factory(self) -> Factory:
        if self._factory is None:
            self._factory = self._parts.enter_context(closing(gpio.open_factory(self.config.input)))
        return self._factory
