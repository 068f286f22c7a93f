"""Tests the sources' contract and the kernel's own promises, with nothing faked in between."""

import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from buzzbox.config import usb_keys
from buzzbox.config.schema import BoxConfig, InputConfig, SeatConfig, Usb
from buzzbox.errors import PartError
from buzzbox.hardware.loop import monotonic_us
from buzzbox.hardware.wiring import Hardware
from tests.console.inputs.contract import ONE, TWO, SourceContract, batches, next_edge


class Rig:
    def __init__(self, config, set_key):
        self._config, self._set_key, self._parts, self._levels = config, set_key, ExitStack(), {}

    def open(self):
        [source] = Hardware(self._config, monotonic_us, self._parts).sources()
        for switch, closed in self._levels.items():  # asking for a pull-up moves a simulated line
            self._set_key(switch, closed)
        return source

    def set(self, switch, closed):
        self._levels[switch] = closed
        self._set_key(switch, closed)

    def close(self):
        self._parts.close()


def on_pins(wires, driver="gpiod"):
    config = BoxConfig(tuple(SeatConfig((pin,)) for pin in wires.pins), input=InputConfig(driver))
    return Rig(config, lambda switch, closed: wires.set(wires.pins[switch.seat - 1], closed))


def on_buzz(pad):
    config = BoxConfig(tuple(SeatConfig(usb=Usb("buzz", n, port="usb-test-1")) for n in (1, 2)))
    return Rig(config, lambda switch, closed: pad.report({{ONE: 704, TWO: 709}[switch]: closed}))


def on_encoder(pad):
    seats = tuple(SeatConfig(usb=Usb("encoder", None, (n,), "usb-test-1")) for n in (1, 12))
    return Rig(
        BoxConfig(seats), lambda key, closed: pad.report({{ONE: 288, TWO: 299}[key]: closed})
    )


@pytest.fixture
def rig(request):
    get = request.getfixturevalue
    if request.param == "gpiozero":
        get("lgpio")
    if request.param in ("gpiod", "gpiozero"):
        rig = on_pins(get("wires"), request.param)
    else:
        rig = {"buzz": on_buzz, "encoder": on_encoder}[request.param](get("plug")(request.param))
    yield rig
    rig.close()


def on(*sources):
    return pytest.mark.parametrize("rig", sources, indirect=True)


@on("gpiod", "gpiozero", "buzz", "encoder")
class TestEverySource(SourceContract):
    """A gpio-sim line cannot be held down while it is opened. Jumpers and uinput can."""


@on("gpiod", "gpiozero", "buzz")
def test_stamps_are_the_kernels_and_keep_their_order_however_late_they_are_read(rig):
    source = rig.open()
    for turn in range(60):
        order, closed, marks_us = ((ONE, TWO), (TWO, ONE))[turn // 2 % 2], turn % 2 == 0, []
        for switch in order:
            marks_us.append(monotonic_us())
            rig.set(switch, closed)
            time.sleep(0.0005)
        marks_us.append(monotonic_us())
        time.sleep(0.005)
        stamps_us = {}
        for batch in batches(source):
            stamps_us |= {edge.switch: edge.at_us for edge in batch.edges}
            if len(stamps_us) == 2:
                break
        assert (
            marks_us[0] <= stamps_us[order[0]] <= marks_us[1] <= stamps_us[order[1]] <= marks_us[2]
        )


@on("gpiod", "buzz")
def test_a_flood_that_pushes_another_keys_only_press_out_is_noticed(rig):
    source = rig.open()
    rig.set(ONE, True)
    for count in range(1200):
        time.sleep(0.0002)
        rig.set(TWO, count % 2 == 0)
    batch = source.read(monotonic_us())
    assert batch.lost_edges
    assert (ONE, True) in [edge[1:] for edge in batch.edges]


@on("gpiod")
def test_a_busy_pin_is_named_with_its_owner(rig, wires):
    rig.open()
    with pytest.raises(PartError, match=f"GPIO{wires.pins[0]} is in use by buzzbox"):
        rig.open()


def test_presses_in_one_usb_report_tie(plug, parts):
    rig = on_buzz(pad := plug("buzz"))
    parts.callback(rig.close)
    source = rig.open()
    pad.report({704: True, 709: True})
    first, second = source.read(monotonic_us()).edges
    assert first.at_us == second.at_us


def test_pads_that_are_unplugged_let_go_of_their_keys_and_are_picked_up_again(plug, parts):
    rig = on_buzz(pad := plug("buzz"))
    parts.callback(rig.close)
    source = rig.open()
    pad.report({704: True})
    next_edge(source)
    pad.unplug()
    gone = source.read(monotonic_us())
    assert (gone.lost_edges, gone.edges[-1][1:]) == (True, (ONE, False))
    assert source.read(monotonic_us()).watermark_us == gone.watermark_us
    pad = plug("buzz")
    next(batch for batch in batches(source) if batch.watermark_us > gone.watermark_us)
    pad.report({709: True})
    assert next_edge(source)[1:] == (TWO, True)


def test_any_devices_key_and_hat_are_seats_and_type_nothing_meanwhile(plug, parts):
    device = plug("other")
    seats = (SeatConfig(usb=Usb(id="1234:0001", keys=(key,))) for key in ("space", "hat0x-"))
    [source] = Hardware(BoxConfig(tuple(seats)), monotonic_us, parts).sources()
    before_us = monotonic_us()
    for value in (1, 2, 2, 0):  # 2 is auto-repeat
        device.report({57: value})
    device.move_hat(-1)
    edges = source.read(monotonic_us()).edges
    assert [edge[1:] for edge in edges] == [(ONE, True), (ONE, False), (TWO, True)]
    assert before_us <= edges[0].at_us <= edges[-1].at_us <= monotonic_us()
    assert device.typed() == []
    parts.close()
    device.report({57: 1})
    assert device.typed()[0].code == 57


def test_the_names_of_keys_are_the_kernels(plug):
    from evdev.ecodes import ecodes

    for name, code in usb_keys.CODES.items():
        if code < usb_keys.FIRST_AXIS:
            assert ecodes[("" if name.startswith("btn_") else "KEY_") + name.upper()] == code
    assert {name: ecodes[f"ABS_{name.upper()}"] for name in usb_keys.AXES} == usb_keys.AXES


def test_a_low_lit_lamp_is_high_until_it_is_lit_and_pulled_high_afterwards(wires, parts):
    if not wires.simulated:
        pytest.skip("only a simulated line can be watched")
    [level] = Path("/sys/devices/platform").glob("gpio-sim*/gpiochip*/sim_gpio12/value")
    config = BoxConfig((SeatConfig((17,), 12, lamp_active_low=True),))
    levels = [level.read_text()]
    lamp = Hardware(config, monotonic_us, parts).lamp(1)
    for step in (lambda: None, lambda: lamp(True), parts.close):
        step()
        levels.append(level.read_text())
    assert list(map(int, levels)) == [0, 1, 0, 1]
