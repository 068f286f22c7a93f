"""Finds out how a box is wired by asking for each button to be pressed."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import count
from typing import NamedTuple

import gpiod

from buzzbox.config.devices import BUZZ_PADS, ENCODER_BUTTONS, NAMES, buzz_codes, encoder_code
from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig, Usb
from buzzbox.core.debounce import Settling
from buzzbox.core.edges import HOST_KEY, Stroke, Switch
from buzzbox.core.lane import Lane
from buzzbox.errors import InputError, PartError
from buzzbox.hardware.inputs import usb
from buzzbox.hardware.inputs.kernel import KernelKeys, find_chip
from buzzbox.hardware.inputs.pads import Pads
from buzzbox.hardware.inputs.source import Source
from buzzbox.hardware.outputs.panel import ADDRESSES, open_panel
from buzzbox.hardware.wiring import Clock
from buzzbox.setup.checks import KeyListener
from buzzbox.setup.stdio import tell, typed_line
from buzzbox_engines.events import MOST_SEATS, MS, SECOND, Key, Seat, first_seats
from buzzbox_engines.words import plain

# GPIO0 to 3 are I²C, and 14 and 15 the serial console. Listening to a pin would take it from them.
USABLE_PINS = [pin for pin in range(4, 28) if pin not in (14, 15)]
PRESS_TIMEOUT_US = 60 * SECOND
SETTLE_US = 200 * MS


class Button(NamedTuple):
    """Identifies a physical button, before it is known whose key it is."""

    device: usb.UsbDevice | None  # None for a GPIO pin
    number: int  # the pin, an encoder's button, or a whole Buzz! pad

    def __str__(self) -> str:
        if self.device is None:
            return f"GPIO{self.number}"
        return f"{'Buzz! pad' if self.device.kind == 'buzz' else 'encoder button'} {self.number}"


class WiringLearner:
    """Listens to every free pin and USB pad, and builds a `BoxConfig` from the presses."""

    def __init__(self, clock: Clock, parts: ExitStack) -> None:
        self._parts = parts
        # Sources want switches, so each button gets a made-up one.
        self._buttons: dict[Switch, Button] = {}
        self._numbers = count(1)
        self._taken: dict[Button, Switch] = {}
        sources = [parts.enter_context(closing(source)) for source in self._open(clock)]
        self._listener = KeyListener(sources, clock)
        self._lanes = {s: Lane(s.name, s.switches, s.bound, Settling()) for s in sources}

    def learn(self, seats: int | None, keys: int) -> BoxConfig:
        for button in self._presses(SETTLE_US):
            if button:
                tell(f"{button} is closed already. If it is a key, check its wiring.")
        places = []
        for seat in first_seats(seats or MOST_SEATS):
            if not (place := self._seat(seat, keys, may_stop=seats is None and seat > 1)):
                break
            places.append(place)
        host = self._ask(HOST_KEY, "or Enter if there is none", like=Button(None, 0))
        table = TableConfig(self._find_oled(), host_key=host.number if host else None)
        return BoxConfig(tuple(places), table)

    def _open(self, clock: Clock) -> Iterator[Source]:
        devices = list(usb.usb_devices())
        try:
            with gpiod.Chip(find_chip(None)) as chip:
                free = [pin for pin in USABLE_PINS if not chip.get_line_info(pin).used]
            yield KernelKeys({pin: self._new_switch(None, pin) for pin in free}, None, clock())
        except PartError as error:
            if not devices:
                problem = f"no USB pad is plugged in, and {error.problem}"
                raise PartError(problem, error.fix) from None
        for device in devices:
            if device.kind == "buzz":
                pads = {pad: self._new_switch(device, pad) for pad in range(1, BUZZ_PADS + 1)}
                codes = {code: pads[pad] for pad in pads for code in buzz_codes(pad)}
            else:
                buttons = range(1, ENCODER_BUTTONS + 1)
                codes = {encoder_code(n): self._new_switch(device, n) for n in buttons}
            yield Pads(NAMES[device.kind], device.kind, device.port, codes, clock())

    def _new_switch(self, device: usb.UsbDevice | None, number: int) -> Switch:
        switch = Switch(Seat(next(self._numbers)), Key.A)
        self._buttons[switch] = Button(device, number)
        return switch

    def _seat(self, seat: Seat, keys: int, *, may_stop: bool) -> SeatConfig | None:
        first = self._ask(Switch(seat, Key.A), "or Enter if that was all" if may_stop else None)
        if first is None:
            return None
        device, numbers = first.device, [first.number]
        if device and device.kind == "buzz":
            return SeatConfig(usb=Usb("buzz", first.number, port=_port_if_needed(device)))
        for key in list(Key)[1:keys]:
            if button := self._ask(Switch(seat, key), None, like=first):
                numbers.append(button.number)
        if device:
            return SeatConfig(usb=Usb("encoder", None, tuple(numbers), _port_if_needed(device)))
        return SeatConfig(tuple(numbers))

    def _ask(
        self, switch: Switch, way_out: str | None, like: Button | None = None
    ) -> Button | None:
        """Returns the button pressed for a key, which must be on the same device as `like`."""
        tell(f"{switch.name}: press it, {way_out}." if way_out else f"{switch.name}: press it.")
        for button in self._presses(PRESS_TIMEOUT_US):
            if button is None:
                if typed_line(wait=False) is not None and way_out:
                    return None
            elif button in self._taken:
                tell(f"  That is {button}, which is {self._taken[button].name} already.")
            elif like and button.device != like.device:
                place = "the same encoder" if like.device else "a GPIO pin"
                tell(f"  That is {button}. It must be on {place}.")
            else:
                tell(f"  {button}")
                self._taken[button] = switch
                return button
        if way_out:
            return None
        raise InputError(f"{switch.name}: no press came in a minute, so nothing was written.")

    def _presses(self, for_us: int) -> Iterator[Button | None]:
        """Yields each button pressed, and None between reads, so the caller can check for Enter."""
        for source, batch in self._listener.batches(for_us):
            for stroke in self._lanes[source].feed(batch):
                if isinstance(stroke, Stroke) and stroke.down:
                    yield self._buttons[stroke.switch]
            yield None

    def _find_oled(self) -> Oled:
        for oled in (Oled(address=address) for address in ADDRESSES):
            with suppress(PartError):
                open_panel(plain("OLED"), oled, self._parts)
                tell(f"Found an OLED at {oled.address:#04x}.")
                return oled
        tell("No OLED answers yet. The file expects one at 0x3c on bus 1.")
        return Oled()


def _port_if_needed(device: usb.UsbDevice) -> str | None:
    """Returns the device's port if it has a twin. The only one of its kind may use any port."""
    alike = sum(other.kind == device.kind for other in usb.usb_devices())
    return device.port if alike > 1 else None
