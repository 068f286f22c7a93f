"""Finds out how a box is wired by asking for each button to be pressed."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from buzzbox.config import devices, schema
from buzzbox.config.devices import BUTTON_OF, PAD_OF
from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig, Usb
from buzzbox.config.usb_keys import CTRL, ENTER, FIRST_AXIS, name_of
from buzzbox.core.debounce import Settling
from buzzbox.core.edges import HOST_KEY, Stroke, Switch
from buzzbox.core.lane import Lane
from buzzbox.errors import InputError, PartError
from buzzbox.hardware.gpio import explaining_gpio_errors
from buzzbox.hardware.inputs.pads import Pads
from buzzbox.hardware.inputs.pico.serial_port import Pico, open_board, picos
from buzzbox.hardware.inputs.source import Source, settling_for
from buzzbox.hardware.inputs.usb import UsbDevice, usb_devices
from buzzbox.hardware.outputs.panel import ADDRESSES, open_panel
from buzzbox.hardware.wiring import Clock
from buzzbox.setup.checks import KeyListener
from buzzbox.setup.stdio import forget_typing, tell, typed_line
from buzzbox_engines.events import MOST_SEATS, MS, SECOND, Key, Seat, first_seats
from buzzbox_engines.words import plain

# GPIO0 to 3 are I²C, and 14 and 15 the serial console. Listening to a pin would take it from them.
USABLE_PINS = [pin for pin in range(4, 28) if pin not in (14, 15)]
POINTERS = {*range(0x110, 0x120), *range(0x140, 0x150)}  # a mouse's buttons, and touches
PRESS_TIMEOUT_US = 60 * SECOND
SETTLE_US = 200 * MS


class Button(NamedTuple):
    """Identifies a physical button, before it is known whose key it is."""

    device: UsbDevice | Pico | None  # None for a GPIO pin
    number: int  # a pin, or a USB key's code. A whole Buzz! pad goes by its red button's

    @property
    def pad(self) -> int | None:
        is_a_pad = isinstance(self.device, UsbDevice) and self.device.kind == "buzz"
        return PAD_OF[self.number] if is_a_pad else None

    @property
    def place(self) -> str:
        """Where the other keys of its seat must be."""
        if isinstance(self.device, UsbDevice):
            return "the same encoder" if self.device.kind == "encoder" else "the same USB device"
        return "the same Pico" if self.device else "a GPIO pin"

    def __str__(self) -> str:
        if self.device is None:
            return f"GPIO{self.number}"
        if isinstance(self.device, Pico):
            return f"GP{self.number} of Pico {self.device.board_id}"
        if self.pad:
            return f"Buzz! pad {self.pad}"
        if self.device.kind == "encoder" and self.number in BUTTON_OF:
            return f"encoder button {BUTTON_OF[self.number]}"
        return f"{name_of(self.number)} on {self.device.name!r}"


class WiringLearner:
    """Listens to every free pin, USB device and Pico, and builds a `BoxConfig` from the presses."""

    def __init__(self, clock: Clock, parts: ExitStack) -> None:
        self._clock, self._parts = clock, parts
        # Sources want switches, so each button gets a made-up one.
        self._switches: dict[Button, Switch] = {}
        self._numbers = count(1)
        self._taken: dict[Button, Switch] = {}
        self._ignored: set[Button] = set()
        self._usb: dict[UsbDevice, Pads] = {}
        self._picos = picos()
        self._has_pins = False
        sources = self._open_everything()
        self._buttons = {switch: button for button, switch in self._switches.items()}
        self._listener = KeyListener(sources, clock)
        self._lanes = {
            s: Lane(s.name, s.switches, s.bound, settling_for(s, Settling())) for s in sources
        }

    def learn(self, seats: int | None, keys: int) -> BoxConfig:
        self._note_what_is_closed()
        self._set_the_keyboard_aside()
        places: list[list[Button]] = []
        for seat in first_seats(seats or MOST_SEATS):
            if not (buttons := self._seat(seat, keys, may_stop=seats is None and seat > 1)):
                break
            places.append(buttons)
        host = self._ask(HOST_KEY, "or Enter if there is none")
        forget_typing()
        return _config_of(places, host, self._find_oled(), several_picos=len(self._picos) > 1)

    def _open_everything(self) -> list[Source]:
        sources, no_pins = [], PartError("", "")
        try:
            sources.append(self._open_pins())
            self._has_pins = True
        except PartError as error:
            no_pins = error
        openers = [partial(self._open_usb, each) for each in usb_devices() if each.codes - POINTERS]
        for opener in [*openers, *(partial(self._open_pico, pico) for pico in self._picos)]:
            try:
                sources.append(opener())
            except PartError as error:
                tell(f"Not listening to {error}")
        if not sources:
            problem = f"no USB device or Pico can be heard, and {no_pins.problem}"
            raise PartError(problem, no_pins.fix)
        return sources

    def _open_pins(self) -> Source:
        with explaining_gpio_errors("no pin"):
            import gpiod  # it exists only on Linux

            from buzzbox.hardware.inputs.kernel import KernelKeys, find_chip

            with gpiod.Chip(find_chip(None)) as chip:
                free = [pin for pin in USABLE_PINS if not chip.get_line_info(pin).used]
            pins = {pin: self._switch_of(Button(None, pin)) for pin in free}
            return self._parts.enter_context(closing(KernelKeys(pins, None, self._clock())))

    def _open_usb(self, device: UsbDevice) -> Source:
        numbers = {code: code for code in device.codes - POINTERS - CTRL}
        if device.kind == "buzz":
            numbers = {code: min(devices.buzz_codes(pad)) for code, pad in PAD_OF.items()}
        codes = {code: self._switch_of(Button(device, each)) for code, each in numbers.items()}
        place = schema.UsbPlace(devices.usb_name(device.kind), device.kind, device.port, codes, {})
        self._usb[device] = Pads(place, self._clock(), grabs=False)
        return self._parts.enter_context(closing(self._usb[device]))

    def _open_pico(self, pico: Pico) -> Source:
        pins = {self._switch_of(Button(pico, pin)): pin for pin in range(devices.PICO_GPIOS)}
        place = schema.BoardPlace(plain(f"Pico {pico.board_id}"), pico.board_id, None, pins)
        return open_board(place, self._clock, self._parts)

    def _switch_of(self, button: Button) -> Switch:
        return self._switches.setdefault(button, Switch(Seat(next(self._numbers)), Key.A))

    def _note_what_is_closed(self) -> None:
        for button in self._presses(SETTLE_US):
            if button and not isinstance(button.device, UsbDevice):
                tell(f"{button} is closed already. If it is a key, check its wiring.")
        for device, pads in self._usb.items():  # a trigger rests at one end of its axis
            self._ignored |= {Button(device, code) for code in pads.held if code >= FIRST_AXIS}

    def _set_the_keyboard_aside(self) -> None:
        """Finds the keyboard that is being typed on, and stops the other devices from typing."""
        typed_on, line = set(), None
        if any(device.codes & ENTER for device in self._usb):
            tell("Press Enter on the keyboard that you type on. For seats on it too, type y first.")
            pressed = []
            for button in self._presses(PRESS_TIMEOUT_US):
                pressed.append(button)
                if (line := typed_line(wait=False)) is not None:
                    break
            pressed += self._presses(SETTLE_US)  # the terminal may have been quicker than we were
            enters = [each for each in pressed if each and each.number in ENTER]
            typed_on = {each.device for each in enters if each.device in self._usb}
        has_seats = (line or "").lower() in ("y", "yes")
        for device, pads in self._usb.items():
            pads.grab(grabs=device not in typed_on)
            if device in typed_on:
                self._ignored |= {Button(device, c) for c in (ENTER if has_seats else device.codes)}

    def _seat(self, seat: Seat, keys: int, *, may_stop: bool) -> list[Button]:
        first = self._ask(Switch(seat, Key.A), "or Enter if that was all" if may_stop else None)
        if first is None:
            return []
        others = [] if first.pad else list(Key)[1:keys]
        return [first, *filter(None, (self._ask(Switch(seat, key), None, first) for key in others))]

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
                tell(f"  That is {button}. It must be on {like.place}.")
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
                    button = self._buttons[stroke.switch]
                    yield None if button in self._ignored else button
            yield None

    def _find_oled(self) -> Oled | None:
        if not self._has_pins:  # a laptop, whose terminal is the table's screen
            return None
        for oled in (Oled(address=address) for address in ADDRESSES):
            with suppress(PartError):
                open_panel(plain("OLED"), oled, self._parts)
                tell(f"Found an OLED at {oled.address:#04x}.")
                return oled
        tell("No OLED answers yet. The file expects one at 0x3c on bus 1.")
        return Oled()


def _config_of(
    seats: list[list[Button]], host: Button | None, oled: Oled | None, *, several_picos: bool
) -> BoxConfig:
    firsts = [buttons[0] for buttons in seats] + ([host] if host else [])
    boards = list(dict.fromkeys(each.device for each in firsts if isinstance(each.device, Pico)))
    number_of = {pico: n if len(boards) > 1 else None for n, pico in enumerate(boards, 1)}

    def seat_of(buttons: list[Button]) -> SeatConfig:
        device, numbers = buttons[0].device, tuple(button.number for button in buttons)
        if isinstance(device, Pico):
            return SeatConfig(pico=schema.SeatOnPico(numbers, number_of[device]))
        return SeatConfig(usb=_usb_of(device, numbers)) if device else SeatConfig(numbers)

    table = TableConfig(oled, host_key=host.number if host and not host.device else None)
    if host and isinstance(host.device, Pico):
        on_a_pico = schema.TableOnPico(host.number, board=number_of[host.device])
        table = TableConfig(oled, pico=on_a_pico)
    elif host and isinstance(host.device, UsbDevice):
        port = _port_if_needed(host.device)
        table = TableConfig(
            oled, usb=schema.TableOnUsb(host.device.id, name_of(host.number), port=port)
        )
    named = tuple(schema.BoardConfig(pico.board_id) for pico in boards if several_picos)
    return BoxConfig(tuple(map(seat_of, seats)), table, board=named)


def _usb_of(device: UsbDevice, codes: tuple[int, ...]) -> Usb:
    port = _port_if_needed(device)
    if device.kind == "buzz":
        return Usb("buzz", PAD_OF[codes[0]], port=port)
    if device.kind == "encoder" and BUTTON_OF.keys() >= set(codes):
        return Usb("encoder", None, tuple(BUTTON_OF[code] for code in codes), port)
    return Usb(id=device.id, keys=tuple(map(name_of, codes)), port=port)


def _port_if_needed(device: UsbDevice) -> str | None:
    """Returns the device's port if it has a twin. The only one of its kind may use any port."""
    alike = sum(other.kind == device.kind for other in usb_devices())
    return device.port if alike > 1 else None
