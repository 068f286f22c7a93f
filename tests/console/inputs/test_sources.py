"""The sources' contract, on each source over a stand-in for its hardware."""

import sys
from contextlib import ExitStack
from types import SimpleNamespace

import fake_rpi
import pytest

from buzzbox.config.schema import BoardConfig, BoxConfig, InputConfig, SeatConfig, SeatOnPico, Usb
from buzzbox.hardware.loop import monotonic_us
from buzzbox.hardware.virtual.fakes import MockPins
from buzzbox.hardware.wiring import Hardware
from tests.console.inputs.contract import ONE, TWO, SourceContract
from tests.console.inputs.fake_usb import BUZZ, ENCODER, GAMEPAD, KEYBOARD, FakeUsb
from tests.console.inputs.pico.on_a_pty import PtyBoard

PINS = {ONE: 17, TWO: 27}
ON_PINS = (SeatConfig((17,)), SeatConfig((27,)))


class Rig:
    def __init__(self, config, set_key, factory=None):
        self.config, self.set, self._factory, self._parts = config, set_key, factory, ExitStack()

    def open(self):
        [source] = Hardware(self.config, monotonic_us, self._parts, self._factory).sources()
        return source

    def close(self):
        self._parts.close()


def gpiod_rig(monkeypatch, folder):
    pytest.importorskip("gpiod", reason="gpiod exists only on Linux")
    from tests.console.inputs.fake_chip import FakeChip, install

    chip = install(monkeypatch, folder, FakeChip())
    return Rig(BoxConfig(ON_PINS), lambda key, closed: chip.edge(PINS[key], monotonic_us(), closed))


def gpiozero_rig(monkeypatch, folder):
    pins, held = MockPins(), set()

    def set_key(key, closed):
        (held.add if closed else held.discard)(PINS[key])
        pins.schedule(PINS[key], [(monotonic_us(), closed)])
        pins.drive(monotonic_us())

    # A mock pin forgets that it was held when its pull-up is switched on.
    pull = pins.pin_class._set_pull
    monkeypatch.setattr(
        pins.pin_class,
        "_set_pull",
        lambda pin, to: (pull(pin, to), pin._number in held and pin.drive_low()),
    )
    return Rig(BoxConfig(ON_PINS, input=InputConfig("gpiozero")), set_key, pins)


def rpigpio_rig(monkeypatch, folder, detects_edges=True):
    """fake-rpi never calls back, and reads at random until it is set: this fills in both."""
    fake_rpi.toggle_print(False)
    gpio, callbacks = type(fake_rpi.RPi.GPIO)(), {}

    def add_event_detect(pin, edge, callback):
        if not detects_edges:
            raise RuntimeError("Failed to add edge detection")
        callbacks[pin] = callback

    def set_key(key, closed):
        gpio.set_input(PINS[key], int(not closed))
        callbacks.get(PINS[key], lambda pin: None)(PINS[key])

    gpio.add_event_detect = add_event_detect
    for key in PINS:
        set_key(key, False)
    monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=gpio))
    return Rig(BoxConfig(ON_PINS, input=InputConfig("rpigpio")), set_key)


def polling_rig(monkeypatch, folder):
    return rpigpio_rig(monkeypatch, folder, detects_edges=False)


def buzz_rig(monkeypatch, folder):
    device, codes = FakeUsb(monkeypatch, folder).plug(BUZZ), {ONE: 704, TWO: 709}
    seats = tuple(SeatConfig(usb=Usb("buzz", pad)) for pad in (1, 2))
    return Rig(BoxConfig(seats), lambda key, closed: device.report({codes[key]: closed}))


def encoder_rig(monkeypatch, folder):
    device, codes = FakeUsb(monkeypatch, folder).plug(ENCODER), {ONE: 288, TWO: 299}
    seats = tuple(SeatConfig(usb=Usb("encoder", buttons=(button,))) for button in (1, 12))
    return Rig(BoxConfig(seats), lambda key, closed: device.report({codes[key]: closed}))


def keyboard_rig(monkeypatch, folder):
    device, codes = FakeUsb(monkeypatch, folder).plug(KEYBOARD), {ONE: 30, TWO: 57}
    seats = tuple(SeatConfig(usb=Usb(id="046d:c31c", keys=(key,))) for key in ("a", "space"))
    return Rig(BoxConfig(seats), lambda key, closed: device.report({codes[key]: closed}))


def gamepad_rig(monkeypatch, folder):
    device, ends = FakeUsb(monkeypatch, folder).plug(GAMEPAD), {ONE: (16, -1), TWO: (2, 255)}
    seats = tuple(SeatConfig(usb=Usb(id="045e:028e", keys=(key,))) for key in ("hat0x-", "z+"))
    return Rig(
        BoxConfig(seats), lambda key, closed: device.move(ends[key][0], ends[key][1] * closed)
    )


class TestEverySource(SourceContract):
    @pytest.fixture(
        params=[
            gpiod_rig,
            gpiozero_rig,
            rpigpio_rig,
            polling_rig,
            buzz_rig,
            encoder_rig,
            keyboard_rig,
            gamepad_rig,
        ]
    )
    def rig(self, request, monkeypatch, tmp_path, parts):
        rig = request.param(monkeypatch, tmp_path)
        parts.callback(rig.close)
        return rig


class TestPicoBoard(SourceContract):
    @pytest.fixture
    def rig(self, parts):
        board, pins = parts.enter_context(PtyBoard()), {ONE: 0, TWO: 22}
        seats = tuple(SeatConfig(pico=SeatOnPico((pin,))) for pin in pins.values())
        config = BoxConfig(seats, board=(BoardConfig(port=board.port),))
        rig = Rig(config, lambda key, closed: board.set(pins[key], closed))
        parts.callback(rig.close)
        return rig


@pytest.mark.parametrize(("make", "polls"), [(rpigpio_rig, False), (polling_rig, True)])
def test_rpi_gpio_says_how_late_it_can_be_and_whether_it_polls(
    monkeypatch, tmp_path, parts, make, polls
):
    rig = make(monkeypatch, tmp_path)
    parts.callback(rig.close)
    source = rig.open()
    assert "milliseconds late" in source.caveat
    assert ("polls" in source.caveat, source.bound.error_us) == (polls, 6000 if polls else 5000)
