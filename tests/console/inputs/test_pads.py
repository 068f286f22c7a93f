import signal
import sys

import pytest

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig, TableOnUsb, Usb
from buzzbox.core.edges import HOST_KEY, Edge, Switch
from buzzbox.errors import PartError
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox_engines.events import MS, SECOND
from tests.boxes import session_of
from tests.console.inputs.fake_usb import BUZZ, ENCODER, GAMEPAD, KEYBOARD, FakeUsb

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


def on_keys(ids, *names, table=None):
    seats = tuple(SeatConfig(usb=Usb(id=":".join(ids), keys=(name,))) for name in names)
    return BoxConfig(seats, table or TableConfig())


def test_one_keyboard_serves_seats_and_the_host_from_all_its_nodes(usb, parts):
    letters, media = usb.plug(KEYBOARD), usb.plug(KEYBOARD, keys=[164], interface=1)
    host = TableConfig(usb=TableOnUsb("046D:C31C", "playpause"))
    config = on_keys(KEYBOARD, "KEY_A", "code_38", table=host)
    [keys] = opened(config, parts)
    media.report({164: 1}, 2)
    for at_us, change in ((1, {30: 1}), (3, {38: 1}), (4, {30: 0}), (5, {30: 2}), (6, {38: 2})):
        letters.report(change, at_us)  # 2 is auto-repeat
    one, two = Switch(1, "A"), Switch(2, "A")
    assert keys.read(9).edges == [
        (1, one, True),
        (2, HOST_KEY, True),
        (3, two, True),
        (4, one, False),
    ]
    assert (config.capabilities.host_key, letters.grabbed, media.grabbed) == (True, True, True)


def test_a_trembling_trigger_is_one_press_and_a_hat_has_two_ends(usb, parts):
    pad = usb.plug(GAMEPAD)
    [keys] = opened(on_keys(GAMEPAD, "z+", "hat0x-", "hat0x+"), parts)
    for at_us, value in enumerate((100, 200, 185, 200, 100), 1):
        pad.move(2, value, at_us)
    pad.move(16, -1, 6)
    pad.move(16, 1, 7)
    edges = [(at_us, switch.seat, closed) for at_us, switch, closed in keys.read(9).edges]
    assert edges == [(2, 1, True), (5, 1, False), (6, 2, True), (7, 2, False), (7, 3, True)]


def test_a_keyboard_is_grabbed_once_enter_is_up_and_again_when_it_comes_back(usb, parts):
    keyboard = usb.plug(KEYBOARD)
    keyboard.report({28: 1})
    [keys] = opened(on_keys(KEYBOARD, "a"), parts)
    assert not keyboard.grabbed
    keyboard.report({28: 0, 30: 1}, 1)
    keys.read(2)
    assert keyboard.grabbed
    keyboard.unplug()
    assert keys.read(3).edges == [(3, Switch(1, "A"), False)]
    keyboard = usb.plug(KEYBOARD, "usb-2")
    assert (keys.read(SECOND).outage, keyboard.grabbed) == (None, True)


@pytest.mark.parametrize(
    ("key", "in_a_terminal", "stops"), [("a", True, True), ("c", True, False), ("a", False, False)]
)
def test_ctrl_c_works_on_a_grabbed_keyboard(usb, parts, monkeypatch, key, in_a_terminal, stops):
    keyboard, raised = usb.plug(KEYBOARD), []
    [keys] = opened(on_keys(KEYBOARD, key), parts)
    monkeypatch.setattr("os.isatty", lambda _: in_a_terminal)
    monkeypatch.setattr("signal.raise_signal", raised.append)
    keyboard.report({29: 1, 46: 1}, 1)
    keys.read(2)
    assert raised == [signal.SIGINT] * stops


@pytest.mark.parametrize(("interval", "bound_ms"), [("125us", 20), ("8ms", 20), ("24ms", 34)])
def test_the_bound_is_the_poll_interval_and_a_scan(usb, parts, interval, bound_ms):
    usb.plug(KEYBOARD, interval=interval)
    assert opened(on_keys(KEYBOARD, "a"), parts)[0].bound.error_us == bound_ms * MS


def test_a_button_that_lets_go_at_once_still_counts(usb, parts):
    keyboard, clock, config = usb.plug(KEYBOARD), VirtualClock(), on_keys(KEYBOARD, "a", "l")
    hardware, session = Hardware(config, clock, parts), session_of(config.capabilities, None)
    pipeline = Pipeline(session, hardware.sources(), hardware.outputs(), config.timing, clock)
    keyboard.report({38: 1}, 100 * MS)
    keyboard.report({38: 0}, 101 * MS)
    clock.now_us = SECOND
    pipeline.turn(SECOND)
    assert session.people == (2,)


def test_a_wrong_id_a_wrong_key_and_another_grabber_are_named(usb, parts):
    keyboard = usb.plug(KEYBOARD)
    with pytest.raises(PartError, match=r"USB 045e:028e: not plugged in.*046d:c31c \('Acme'\)"):
        opened(on_keys(GAMEPAD, "a"), parts)
    with pytest.raises(PartError, match="it has no key btn_south"):
        opened(on_keys(KEYBOARD, "btn_south"), parts)
    keyboard.grabbed = True
    with pytest.raises(PartError, match="another program has grabbed it"):
        opened(on_keys(KEYBOARD, "a"), parts)
