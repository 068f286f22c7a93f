"""The strip's real driver on pixels that decode its pulses, and lamps that a low pin lights."""

from contextlib import ExitStack

import pytest
from msgspec.structs import replace

pytest.importorskip("gpiod", reason="gpiod exists only on Linux")

from gpiod.line import Bias, Value

from buzzbox.config.devices import MOST_PIXELS, SpiDevice
from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, StripConfig, TableConfig
from buzzbox.core.capabilities import CUE_LAMP, TABLE_SCREEN
from buzzbox.hardware.kiosk import KioskHardware
from buzzbox.hardware.outputs.strip import RESET, SPEED_HZ
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fake_spi import fake_spi
from buzzbox.hardware.virtual.fake_strip import FakeStrip
from buzzbox.hardware.virtual.fakes import FakePanel, MockPins, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox_engines.events import MS, TABLE
from tests.boxes import session_of
from tests.console.inputs.fake_chip import FakeChip, install

SEATS = (SeatConfig((17,), lamp=5, pixels=(1, 2)), SeatConfig((27,), pixels=(4, 3)))
CONFIG = BoxConfig(SEATS, TableConfig(Oled(), cue_pixels=(6,)))
DARK = (0, 0, 0)


@pytest.fixture
def chip(monkeypatch, tmp_path):
    return install(monkeypatch, tmp_path, FakeChip())


class Table:
    """Plays on a box whose strip is written only when the test says so."""

    def __init__(self, config, parts):
        self.clock, self.pins, self.facts = VirtualClock(), MockPins(), []
        self.strip, self.broken = FakeStrip(6), False
        with fake_buses({(1, 0x3C): FakePanel("ssd1306")}), fake_spi({SpiDevice(0): self.hear}):
            hardware = Hardware(config, self.clock, parts, self.pins)
            sources, outputs = hardware.sources(), hardware.outputs()
        session = session_of(config.capabilities, "slowest", on_fact=self.facts.append)
        self.pipeline = Pipeline(session, sources, outputs, config.timing, self.clock)

    def hear(self, data, hertz):
        if self.broken:
            raise OSError
        self.strip(data, hertz)

    def wait(self, for_ms):
        self.clock.now_us += for_ms * MS
        self.pipeline.turn(self.clock.now_us)

    def write(self):
        for writer in self.pipeline.outputs.writers:
            writer.flush()
        self.wait(0)

    def wait_for_a_cue(self):
        for _ in range(400):
            self.write()
            self.wait(50)
            if starter := self.pipeline.dispatcher.display.starter:
                return starter
        return None


def test_a_cue_counts_from_the_write_and_the_loser_is_lit_in_their_colour(chip):
    with ExitStack() as parts:
        table = Table(CONFIG, parts)
        assert table.strip.pixels == [DARK] * 6
        assert table.wait_for_a_cue() == CUE_LAMP
        table.wait(9)
        assert not table.pipeline.display.screens[TABLE].view.lamp  # nothing beats the strip
        table.write()
        assert table.strip.pixels[4:] == [DARK, (63, 63, 63)]  # a quarter of 255
        assert table.pipeline.display.screens[TABLE].view.lamp
        chip.edge(27, table.clock.now_us + 200 * MS, low=True)
        chip.edge(17, table.clock.now_us + 220 * MS, low=True)
        table.wait(400)
        assert table.facts[-1].fields["reactions_us"] == {2: 200_000, 1: 220_000}
        assert table.pins.pin(5).state  # which did not wait for the strip
        table.write()
        red, same, teal, _, _, cue = table.strip.pixels
        assert (red, red[0], cue) == (same, 63, DARK)
        assert max(red[1:]) < 10
        assert teal[0] < teal[1] < 10  # it only glows
    assert table.strip.pixels == [DARK] * 6


def test_a_cue_lamp_on_a_pin_does_not_wait_for_the_strip(chip, parts):
    table = Table(replace(CONFIG, table=replace(CONFIG.table, cue_lamp=6)), parts)
    table.wait_for_a_cue()
    table.wait(0)
    assert (table.pins.pin(6).state, table.strip.pixels[5]) == (True, DARK)
    assert table.pipeline.dispatcher.display.signals == ()


def test_when_the_strip_fails_the_panel_gives_the_next_cue(chip, parts):
    table = Table(CONFIG, parts)
    table.broken = True
    assert TABLE_SCREEN in (table.wait_for_a_cue() for _ in range(20))


def test_a_kiosk_without_its_strip_keeps_only_the_lamps_on_pins(parts):
    config = BoxConfig(SEATS, TableConfig(cue_pixels=(6,)))
    hardware = KioskHardware(config, VirtualClock(), parts, MockPins())
    with fake_spi({}):
        hardware.outputs()
    assert hardware.working(config.capabilities).outputs == {("lamp", 1)}


@pytest.mark.parametrize(("order", "seen"), [("grb", (255, 0, 0)), ("rgb", (0, 255, 0))])
def test_the_longest_strip_goes_in_one_transfer_in_the_order_given(parts, order, seen):
    pixels, seat = FakeStrip(MOST_PIXELS), SeatConfig((17,), pixels=(1, MOST_PIXELS))
    config = BoxConfig((seat,), strip=StripConfig(100, order))
    with fake_spi({SpiDevice(0): pixels}):
        Hardware(config, VirtualClock(), parts).strip().show({1: ("#ff0000", 1)})
    assert pixels.pixels == [seen] * MOST_PIXELS


@pytest.mark.parametrize(
    ("frame", "hertz", "fault"),
    [
        (RESET + b"\x88" * 12 + RESET, SPEED_HZ * 200 // 500, "no bit"),  # an idle Pi 4's core
        (RESET + b"\x88" * 12 + bytes(20), SPEED_HZ, "reset"),  # enough for the oldest chips only
    ],
)
def test_the_fake_pixels_refuse_what_the_datasheet_does(frame, hertz, fault):
    with pytest.raises(ValueError, match=fault):
        FakeStrip(1)(frame, hertz)


def test_a_low_lit_lamp_is_claimed_high_and_left_high_even_by_a_crash(chip):
    levels, config = [], BoxConfig((SeatConfig((17,), 22, lamp_active_low=True),))
    chip.on_output = lambda pin, value: levels.append((pin, value))

    def light_it_and_crash():
        with ExitStack() as parts:
            Hardware(config, VirtualClock(), parts).lamp(1)(True)
            raise RuntimeError

    with pytest.raises(RuntimeError):
        light_it_and_crash()
    assert (chip.outputs[22].output_value, chip.outputs[22].bias) == (Value.ACTIVE, Bias.PULL_UP)
    assert levels == [(22, Value.INACTIVE), (22, Value.ACTIVE)]
