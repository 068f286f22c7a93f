"""Gives the tests real hardware or a real kernel's stand-ins, or says what they lack."""

import os
from contextlib import ExitStack
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from hw_tests.rigs import UinputPad, jumpered_keys, simulated_chip, simulated_keys

IN_QEMU = "BUZZBOX_GPIO_SIM" in os.environ


def lacking(what):
    (pytest.fail if IN_QEMU else pytest.skip)(what)


@pytest.fixture
def parts():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def wires():
    """Gives three key pins, and `set(pin, closed)`."""
    if IN_QEMU:
        with simulated_chip() as lines, simulated_keys(lines, (17, 27, 22)) as set_pin:
            yield SimpleNamespace(pins=(17, 27, 22), set=set_pin, simulated=True)
        return
    pairs = [pair.split(":") for pair in os.environ.get("BUZZBOX_JUMPERS", "").split(",") if pair]
    if len(pairs) < 3:
        lacking("no jumpers: join three pairs of pins, and set BUZZBOX_JUMPERS=5:17,6:27,13:22")
    jumpers = {int(into): int(out) for out, into in pairs[:3]}
    with jumpered_keys(jumpers) as set_pin:
        yield SimpleNamespace(pins=tuple(jumpers), set=set_pin, simulated=False)


@pytest.fixture
def lgpio(wires, monkeypatch):
    if not find_spec("lgpio"):
        lacking("no lgpio module")
    if wires.simulated:  # gpiozero asks which Pi this is
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xA02082)


@pytest.fixture
def plug():
    if not find_spec("evdev") or not os.access("/dev/uinput", os.W_OK):
        lacking("no USB pads can be made: that needs the evdev module and a writable /dev/uinput")
    plugged = []

    def plug(*args):
        plugged.append(UinputPad(*args))
        return plugged[-1]

    yield plug
    for pad in plugged:
        pad.unplug()
