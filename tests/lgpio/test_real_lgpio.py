"""The real lgpio, and its thread that toggles pins, over `shim.c`. `make test-lgpio` runs these.

That thread keeps real time, so the tests wait for it. They assert on order, never on speed.
"""

import time

import pytest

from buzzbox.config.schema import BoxConfig, InputConfig, SeatConfig, TableConfig
from buzzbox.core.capabilities import PIEZO
from buzzbox.core.display import Brightness, Display, Levels, Screen, Signal
from buzzbox.hardware.loop import monotonic_us
from buzzbox.hardware.wiring import Hardware
from buzzbox_engines.events import SECOND, TABLE
from buzzbox_engines.views import Sound, View
from tests.console.inputs.fake_chip import FakeChip, install
from tests.lgpio.shim import Recording

PI_4, PI_5 = 0xC03111, 0xC04170
KEY, LAMP, PIN = 17, 7, 18
PIEZO_ONLY = BoxConfig((SeatConfig((KEY,)),), TableConfig(piezo=PIN))
LGPIO_NAP_S = 0.02  # the longest that its thread sleeps
awake_or_resting = pytest.mark.parametrize("brightness", [Brightness.FULL, Brightness.DIM])


@pytest.fixture
def pi(monkeypatch, tmp_path, parts):
    Recording()  # without the shim, stop before a real pin is touched

    def pi(config, revision=PI_4, labels=("pinctrl-bcm2711",)):
        install(monkeypatch, tmp_path, *map(FakeChip, labels))
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
        return Hardware(config, monotonic_us, parts)

    return pi


def display_of(sound=None, brightness=Brightness.FULL, signals=()):
    return Display({TABLE: Screen(View(sound=sound))}, signals, (), (), levels=Levels(brightness))


def play(outputs, display):
    """Turns the outputs as the box's loop does, until they ask for no more."""
    give_up_us = monotonic_us() + 60 * SECOND
    outputs.show(display)
    while outputs.due_us is not None:
        assert monotonic_us() < give_up_us
        time.sleep(max(0, outputs.due_us - monotonic_us()) / SECOND)
        outputs.show(display)


def comes_to_pass(condition):
    """Waits for lgpio's thread, however busy the machine is."""
    for _ in range(10_000):
        if condition():
            return True
        time.sleep(0.001)
    return False


def is_high(recording):
    return any(write.level for write in recording.writes(PIN)[-1:])


@awake_or_resting
def test_the_pin_is_low_after_every_note(pi, brightness):
    outputs, recording = pi(PIEZO_ONLY).outputs(), Recording()
    for take in range(20):
        play(outputs, display_of(Sound(((440 + 37 * take, 30),), take), brightness))
        assert comes_to_pass(lambda: not is_high(recording))
    assert recording.highs_us(PIN)


@awake_or_resting
@pytest.mark.parametrize("length_ms", [1, 15])
def test_no_short_note_is_silent(pi, brightness, length_ms):
    outputs = pi(PIEZO_ONLY).outputs()
    for take in range(40):
        recording = Recording()
        play(outputs, display_of(Sound(((1319, length_ms),), take), brightness))
        assert recording.highs_us(PIN)
        time.sleep(LGPIO_NAP_S * (1 + take / 40))  # so that notes meet every part of its sleep


@awake_or_resting
def test_a_cue_is_reported_only_once_the_pin_has_moved(pi, brightness):
    outputs = pi(PIEZO_ONLY).outputs()
    for ticket in range(1, 11):
        recording = Recording()
        play(
            outputs, display_of(Sound(((1760, 30),), ticket), brightness, (Signal(ticket, PIEZO),))
        )
        [report] = outputs.reports
        assert report.tickets == (ticket,)
        assert recording.highs_us(PIN)[0] <= report.at_us
        outputs.reports.clear()
        time.sleep(2 * LGPIO_NAP_S)


def test_lgpios_thread_is_kept_awake_in_silence_and_only_while_the_box_is(pi):
    outputs, recording = pi(PIEZO_ONLY).outputs(), Recording()
    play(outputs, display_of())
    assert comes_to_pass(lambda: len(recording.writes(PIN)) > 10)
    assert recording.highs_us(PIN) == []
    play(outputs, display_of(brightness=Brightness.DIM))
    recording = Recording()
    time.sleep(3 * LGPIO_NAP_S)
    assert recording.writes(PIN) == []


def test_closing_in_mid_note_leaves_the_pin_low(pi, parts):
    for _ in range(6):
        outputs, recording = pi(PIEZO_ONLY).outputs(), Recording()
        outputs.show(display_of(Sound(((131, 5000),))))
        assert comes_to_pass(lambda recording=recording: is_high(recording))
        parts.close()
        assert recording.writes(PIN)[-1].level == 0


OTHER = "gpio-brcmstb@107d508500"


@pytest.mark.parametrize(
    ("revision", "labels", "named", "chip"),
    [
        (PI_5, ["pinctrl-rp1", *[OTHER] * 4], None, 0),
        (PI_5, [*[OTHER] * 4, "pinctrl-rp1"], None, 4),
        (PI_4, ["raspberrypi-exp-gpio", "pinctrl-bcm2711"], None, 1),
        (PI_4, ["pinctrl-bcm2711", OTHER, "expander"], "expander", 2),
    ],
)
def test_keys_lamps_and_the_piezo_find_their_chip_by_label(pi, revision, labels, named, chip):
    table, settings = TableConfig(cue_lamp=LAMP, piezo=PIN), InputConfig("gpiozero", named)
    hardware = pi(BoxConfig(PIEZO_ONLY.seat, table, settings), revision, labels)
    recording = Recording()
    hardware.sources()
    hardware.outputs()
    claimed = {(record.chip, record.line) for record in recording.records}
    assert claimed == {(chip, KEY), (chip, LAMP), (chip, PIN)}
