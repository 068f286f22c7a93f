import sys

import pytest

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig, Usb
from buzzbox.core.edges import Edge, Switch
from buzzbox.errors import PartError
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox_engines.events import MS, SECOND
from tests.boxes import session_of
from tests.console.inputs.fake_usb import BUZZ, ENCODER, FakeUsb

RED, YELLOW, GREEN, ORANGE, BLUE = range(709, 714)  # of pad 2
PADS = BoxConfig(tuple(SeatConfig(usb=Usb("buzz", pad)) for pad in (1, 2)), TableConfig(Oled()))


@pytest.fixture
def usb(monkeypatch, tmp_path):
    return FakeUsb(monkeypatch, tmp_path)


def opened(config, parts):
    return Hardware(config, VirtualClock(), parts).sources()


def encoders(*ports):
    return BoxConfig(tuple(SeatConfig(usb=Usb("encoder", None, (1,), port)) for port in ports))


def test_red_and_blue_are_one_key_a_orange_is_b_and_green_is_c(usb, parts):
    device, [pads] = usb.plug(BUZZ), opened(PADS, parts)
    for at_us, change in enumerate(({RED: 1}, {BLUE: 1}, {RED: 0}, {YELLOW: 1}, {BLUE: 0}), 1):
        device.report(change, at_us)
    device.report({ORANGE: 1, GREEN: 1}, 9)
    a, b, c = (Switch(2, key) for key in "ABC")
    assert pads.read(10).edges == [(1, a, True), (5, a, False), (9, b, True), (9, c, True)]


def test_an_overflow_is_reported_and_the_keys_are_read_afresh(usb, parts):
    device, [pads] = usb.plug(BUZZ), opened(PADS, parts)
    device.report({RED: 1}, 5)
    device.overflow()
    batch = pads.read(10)
    assert (batch.lost_edges, batch.edges) == (True, [Edge(10, Switch(2, "A"), True)])


def test_two_encoders_are_told_apart_by_port(usb, parts):
    left, _ = usb.plug(ENCODER, "usb-1.2"), usb.plug(ENCODER, "usb-1.3")
    sources = opened(encoders("usb-1.3", "usb-1.2"), parts)
    left.report({288: 1}, 5)
    assert [edge.switch.seat for source in sources for edge in source.read(9).edges] == [2]


def test_each_refusal_names_its_cause(usb, parts, monkeypatch):
    def refused(config, message):
        with pytest.raises(PartError, match=message):
            opened(config, parts)

    refused(PADS, "Buzz! pads: not plugged in")
    usb.plug(ENCODER, "usb-1.2"), usb.plug(ENCODER, "usb-1.3")
    refused(encoders(None), "there are several.*'usb-1.2', 'usb-1.3'")
    refused(encoders("usb-9"), "none is at port 'usb-9'")
    usb.plug(BUZZ).forbidden = True
    refused(PADS, "Permission denied.*adduser \\$USER input")
    monkeypatch.setitem(sys.modules, "evdev", None)
    refused(PADS, "needs the library evdev")


def test_unplugging_voids_the_race_and_plugging_back_brings_keys_and_lamps_back(usb, parts):
    device, clock, facts = usb.plug(BUZZ), VirtualClock(), []
    hardware = Hardware(PADS, clock, parts)
    with fake_buses({(1, 0x3C): FakePanel("ssd1306")}):
        sources, outputs = hardware.sources(), hardware.outputs()
    session = session_of(PADS.capabilities, "slowest", on_fact=facts.append)
    pipeline = Pipeline(session, sources, outputs, PADS.timing, clock)

    def wait_for(name):
        facts.clear()
        while not any(fact.name == name for fact in facts):
            assert clock.now_us < 60 * SECOND
            clock.now_us += 5 * MS
            pipeline.turn(clock.now_us)
            outputs.writers[0].flush()

    assert device.lamps() == ["0"] * 4  # a wireless receiver waits to be written to
    wait_for("cue")
    device.unplug()
    wait_for("void")
    assert facts[-1].fields["reason"].endswith(": unplugged")
    device = usb.plug(BUZZ, "usb-1.4")
    wait_for("cue")
    device.report({704: 1}, clock.now_us + 200 * MS)
    device.report({RED: 1}, clock.now_us + 230 * MS)
    wait_for("round")
    assert (facts[-1].fields["losers"], device.lamps()) == ((2,), ["0", "1", "0", "0"])
    device.unplug()
    pipeline.turn(clock.now_us)
    device = usb.plug(BUZZ)
    pipeline.turn(clock.now_us + 500 * MS)
    assert device.lamps() == ["0", "1", "0", "0"]
