"""The real box's own wiring and loop, on a fake chip, mock pins and a fake bus."""

from contextlib import ExitStack

import pytest

pytest.importorskip("gpiod", reason="gpiod exists only on Linux")

from buzzbox.config.schema import BoxConfig, InputConfig, Oled, SeatConfig, TableConfig
from buzzbox.errors import InputError
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.outputs.panel import root_bus
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fakes import FakePanel, MockPins, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox_engines.events import TABLE
from tests.boxes import session_of
from tests.console.inputs.fake_chip import FakeChip, install

SEATS = (SeatConfig((17,), lamp=9), SeatConfig((27,), lamp=10))
NATIVE = InputConfig(pin_factory="native")
CONFIG = BoxConfig(SEATS, TableConfig(Oled(), cue_lamp=7, piezo=18), NATIVE)


@pytest.fixture
def chip(monkeypatch, tmp_path):
    return install(monkeypatch, tmp_path, FakeChip())


@pytest.fixture
def pins(monkeypatch):
    pins = MockPins()
    monkeypatch.setattr("gpiozero.pins.native.NativeFactory", lambda: pins)
    return pins


def pipeline_of(config, clock, parts, panel, game=None, **options):
    with fake_buses({(1, 0x3C): panel}):
        hardware = Hardware(config, clock, parts)
        sources, outputs = hardware.sources(), hardware.outputs()
    session = session_of(config.capabilities, game, **options)
    return Pipeline(session, sources, outputs, config.timing, clock)


@pytest.mark.parametrize("driver", ["gpiod", "gpiozero"])
def test_a_race_goes_from_the_pins_to_the_losers_lamp(chip, pins, parts, driver):
    clock, facts = VirtualClock(), []
    config = BoxConfig(SEATS, CONFIG.table, InputConfig(driver, pin_factory="native"))
    pipeline = pipeline_of(
        config, clock, parts, FakePanel("ssd1306"), "slowest", on_fact=facts.append
    )
    while not pins.pin(7).state:
        wake_us = pipeline.turn(clock.now_us)
        clock.now_us = clock.now_us if pins.pin(7).state else wake_us
    for pin, after_us in ((27, 200_000), (17, 220_000)):
        if driver == "gpiod":
            chip.edge(pin, clock.now_us + after_us, low=True)
        else:
            pins.schedule(pin, [(clock.now_us + after_us, True)])
    clock.now_us += 400_000
    pins.drive(clock.now_us)
    pipeline.turn(clock.now_us)
    assert facts[-1].fields["reactions_us"] == {2: 200_000, 1: 220_000}
    assert (pins.pin(9).state, pins.pin(10).state) == (True, False)


def test_the_loop_wakes_for_an_edge_and_leaves_the_panel_blank(chip, pins):
    panel = FakePanel("ssd1306")
    with ExitStack() as parts:
        pipeline = pipeline_of(CONFIG, monotonic_us, parts, panel)

        def turn(now_us):
            wake_us = pipeline.turn(now_us)
            if pipeline.display.people:
                shell.stop()
            return wake_us

        shell = RealTime(pipeline, turn)
        shell.loop.call_later(0.01, lambda: chip.edge(27, monotonic_us(), low=True))
        shell.loop.call_later(20, shell.stop)
        shell.run()
        assert pipeline.display.people == (2,)
    assert (panel.picture.getbbox(), chip.released) == (None, True)


def test_a_missing_panel_is_named(chip, pins, parts):
    panel = FakePanel("ssd1306")
    panel.plugged_in = False
    with pytest.raises(InputError, match="Table screen: nothing answers at 0x3c on I2C bus 1"):
        pipeline_of(CONFIG, VirtualClock(), parts, panel)


def test_with_no_gpio_it_is_the_keys_that_are_named(monkeypatch, tmp_path, parts):
    install(monkeypatch, tmp_path)
    with pytest.raises(InputError, match="keys: this machine has no GPIO chip"):
        Hardware(CONFIG, VirtualClock(), parts).sources()


def test_a_multiplexers_channels_share_their_parents_wire(monkeypatch, tmp_path):
    (tmp_path / "soc/i2c-4/i2c-22").mkdir(parents=True)
    (tmp_path / "i2c-22").symlink_to(tmp_path / "soc/i2c-4/i2c-22")
    monkeypatch.setattr("buzzbox.hardware.outputs.panel.BUSES", tmp_path)
    assert (root_bus(22), root_bus(3)) == (4, 3)


def fault_of(bus, buses_that_exist, parts):
    config = BoxConfig(SEATS, TableConfig(Oled(bus)))
    others = {(number, 0x36): FakePanel("ssd1306") for number in buses_that_exist}
    with fake_buses(others), pytest.raises(InputError) as raised:
        Hardware(config, VirtualClock(), parts).panel(TABLE)
    return str(raised.value)


@pytest.mark.parametrize(("bus", "base"), [(22, 22), (28, 22), (32, 32), (38, 32)])
def test_a_missing_channels_cure_gives_the_base_that_the_box_expects(parts, bus, base):
    fault = fault_of(bus, [], parts)
    assert f"`dtoverlay=i2c-mux,pca9548,base={base}`" in fault
    assert ("camera" in fault) == (base == 22)


@pytest.mark.parametrize(("place", "clash"), [("soc/i2c-22", True), ("soc/i2c-1/i2c-22", False)])
def test_a_bus_22_that_is_the_cameras_is_told_from_a_loose_wire(
    monkeypatch, tmp_path, parts, place, clash
):
    (tmp_path / place).mkdir(parents=True)
    (tmp_path / "i2c-22").symlink_to(tmp_path / place)
    monkeypatch.setattr("buzzbox.hardware.outputs.panel.BUSES", tmp_path)
    fault = fault_of(22, [22], parts)
    assert ("base=32" in fault, "four wires" in fault) == (clash, True)
