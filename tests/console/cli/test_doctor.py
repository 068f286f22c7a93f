import json
import os
import re
import sys
from pathlib import Path

import pytest

pytest.importorskip("gpiod", reason="gpiod exists only on Linux")

from gpiod.line import Value

from buzzbox.config.devices import SpiDevice
from buzzbox.hardware.virtual.fake_spi import fake_spi, panel_receiver
from buzzbox.hardware.virtual.fake_strip import FakeStrip
from buzzbox.hardware.virtual.fakes import FakePanel
from buzzbox_engines.events import MS
from tests.console.cli.workbench import Workbench
from tests.console.inputs.fake_usb import KEYBOARD
from tests.hum import hum_us

BOX = "[[seat]]\nkeys = [17]\n[[seat]]\nkeys = [27]\n[table]\noled = {}\ncue_lamp = 7\npiezo = 18\n"


@pytest.fixture
def pi(run, monkeypatch, tmp_path, parts):
    Path("box.toml").write_text(BOX)
    pi = Workbench(monkeypatch, tmp_path, parts)
    pi.fit_panel()
    return pi


def complaints(run, flags=""):
    status, out, _ = run(f"doctor --json {flags}")
    report = json.loads(out)
    found = [check for check in report["checks"] if check["status"] != "ok"]
    faulty = any(check["status"] == "fault" for check in found)
    assert (status, report["ok"]) == (int(faulty), not faulty)
    return "\n".join("{status}: {detail} {fix}".format(**check) for check in found)


def test_a_sound_box_passes(run, pi):
    pi.set_speed(400_000)
    assert complaints(run) == ""
    words = run("doctor")[1]
    assert "ok      I2C bus 1 runs at 400 kHz." in words
    assert "No faults." in words


def forbid(what):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    return lambda pi, monkeypatch: monkeypatch.setattr(what, refuse)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda pi, _: Path("box.toml").unlink(), ["fault: There is no box.toml", "buzzbox init"]),
        (lambda pi, _: Path("gpiochip0").unlink(), ["fault: keys: this machine has no GPIO chip"]),
        (forbid("gpiod.Chip"), ["fault: keys: no permission", "adduser $USER gpio"]),
        (lambda pi, _: pi.chip.owners.update({27: "spi0 CS1"}), ["GPIO27 is in use", "do_spi 1"]),
        (lambda pi, _: pi.chip.low.add(27), ["fault: Seat 2 key A is closed all the time"]),
        (lambda pi, _: pi.press(17, *range(10, 300, 5)), ["fault: Seat 1 key A chatters"]),
        (
            lambda pi, _: pi.panels.clear(),
            ["fault: Table screen: there is no I2C bus 1", "do_i2c 0"],
        ),
        (forbid("smbus2.SMBus"), ["no permission to open /dev/i2c-1", "adduser $USER i2c"]),
        (
            lambda pi, _: pi.set_speed(100_000),
            ["warning: I2C bus 1 runs at 100", "baudrate=400000"],
        ),
        (
            lambda pi, _: (pi.panels.clear(), pi.fit_panel(address=0x3D)),
            ["fault: Table screen: nothing answers at 0x3c", "Something answers at 0x3d"],
        ),
    ],
)
def test_each_fault_is_named_with_its_cure(run, pi, monkeypatch, spoil, words):
    with monkeypatch.context() as patches:
        spoil(pi, patches)
        found = complaints(run)
    assert [each for each in words if each not in found] == []
    assert "\n" not in found


def test_it_goes_on_past_a_fault(run, pi):
    pi.chip.owners[17] = "onewire@4"
    pi.panels.clear()
    assert complaints(run).count("fault:") == 2


def test_it_leaves_a_running_boxs_panels_alone(run, pi):
    pi.chip.owners[17] = "buzzbox"
    assert "Another Buzzbox is running" in complaints(run)
    assert pi.panels[1, 0x3C].bytes_heard == 0


def slow_presses(*bounce_ms):
    return [start + ms for start in (0, 1000, 2000) for ms in (100, 500, *bounce_ms)]


def test_the_trial_measures_each_switchs_bounce_and_suggests_settings(run, pi):
    pi.when(
        "Press each", lambda: (pi.press(17, *slow_presses()), pi.press(27, *slow_presses(560, 570)))
    )
    assert complaints(run, "--test").endswith("Under [timing], set release_ms = 91.")
    pi.when("Press each", lambda: (pi.press(17, *slow_presses(501, 502)), pi.enter(4000)))
    words = run("doctor --test")[1]
    assert "Seat 1 key A works, and bounces for up to 2.0 ms" in words
    assert "FAULT   Seat 2 key A was never heard" in words


@pytest.mark.parametrize("toggles_ms", [(100, 250), range(100, 4000, 150)])
def test_quick_taps_are_called_that_at_once(run, pi, toggles_ms):
    times_us = []
    pi.when("Press each", lambda: (pi.press(17, *toggles_ms), times_us.append(pi.clock.now_us)))
    pi.when("Seat 1 key A: too quick", lambda: (pi.enter(5000), times_us.append(pi.clock.now_us)))
    run("doctor --test")
    assert times_us[1] - times_us[0] < 600_000
    assert sum("too quick" in words for words in pi.said) == 1


def test_the_trial_says_which_keys_are_left(run, pi):
    pi.when("Press each", lambda: (pi.press(17, *slow_presses()), pi.enter(4000)))
    run("doctor --test")
    told = [words.partition(": ")[2] for words in pi.said[2:]]
    assert told == ["1 of 3", "2 of 3", "done. Left: Seat 2 key A."]


def test_one_seat_is_not_a_plural(run, pi):
    Path("box.toml").write_text("[[seat]]\nkeys = [17]")
    words = run("doctor")[1]
    assert ("has 1 seat." in words, "1 key," in words) == (True, True)


def test_on_a_terminal_remedies_and_errors_are_wrapped_at_words(run, pi, monkeypatch):
    pi.panels.clear()
    monkeypatch.setattr("os.get_terminal_size", lambda _: os.terminal_size((60, 24)))
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "fileno", lambda: 1)
    for words in (run("doctor")[1], run("init --keys 3")[2]):
        assert max(map(len, words.splitlines())) <= 60
        assert all(line.count("`") % 2 == 0 for line in words.splitlines())


def test_the_trial_lights_each_output_and_takes_no_for_an_answer(run, pi):
    def answer(question):
        if "lamp" in question:
            return pi.pins.pin(7).state
        return "screen" in question and pi.panels[1, 0x3C].picture.getbbox() == (0, 0, 128, 64)

    pi.answer = answer
    pi.when("Press each", lambda: (pi.press(17, *slow_presses()), pi.press(27, *slow_presses())))
    assert complaints(run, "--test").startswith("fault: The piezo did not pass.")


@pytest.mark.parametrize(
    ("lag_us", "words"),
    [(None, "fault: An edge did not arrive"), (30, None), (180, "set bound_us = 180")],
)
def test_the_jumper_measures_the_stamps_error(run, pi, lag_us, words):
    if lag_us:
        pi.chip.on_output = lambda pin, value: (
            pin == 20 and pi.chip.edge(21, pi.clock.now_us + lag_us, value is Value.INACTIVE)
        )
    found = complaints(run, "--jumper 20,21")
    assert words in found if words else found == ""


def test_a_measured_bound_is_used(run, pi):
    Path("box.toml").write_text(BOX + "[input]\nbound_us = 180\n")
    assert "stamped within 180 us" in run("doctor")[1]


def test_a_recording_is_judged_by_the_command_that_it_prints(run, pi):
    pi.when("GO!", lambda: (pi.press(27, 210, 210.1, 210.9, 300), pi.press(17, 210.5, 280)))
    command = run("doctor --record race.csv")[1].split("buzzbox ")[1].split("\n")[0]
    assert json.loads(run(f"{command} --json")[1])["reactions_us"] == {"2": 210_000, "1": 210_500}


def hum_ms(for_ms, **hum):
    return [at_us / MS for at_us in hum_us(10 * MS, for_ms * MS, **hum)]


@pytest.mark.parametrize(("hertz", "for_ms"), [(50, 400), (60, 400), (120, 400), (50, 160)])
def test_hum_is_named_with_its_cure(run, pi, hertz, for_ms):
    pi.press(27, *hum_ms(for_ms, hertz=hertz))
    found = complaints(run)
    assert found.startswith(f"fault: Seat 2 key A chatters at {hertz} Hz")
    assert "\n" not in found
    for words in ("mains hum", "pull-up", "capacitor", "twisted", "shorter", "mains leads"):
        assert words in found


def test_chatter_with_no_rhythm_is_not_called_hum(run, pi):
    pi.press(17, *(step * step / 3 for step in range(4, 34)))
    assert "Seat 1 key A chatters by itself. Look for a loose wire" in complaints(run)


def test_the_trial_names_a_key_that_begins_to_hum_and_does_not_wait_for_it(run, pi):
    pi.when("Press each", lambda: (pi.press(17, *slow_presses()), pi.press(27, *hum_ms(20_000))))
    assert complaints(run, "--test").startswith("fault: Seat 2 key A chatters at 50 Hz")
    assert pi.clock.now_us < 10_000 * MS
    assert not any("too quick" in words for words in pi.said)


def test_a_speaker_that_is_not_there_is_a_fault_and_the_devices_are_listed(run, pi, monkeypatch):
    news = '{"type": "Failed", "problem": "None is a tuba.", "devices": ["USB Audio", "vc4-hdmi"]}'
    monkeypatch.setattr("buzzbox.sound.process.COMMAND", (sys.executable, "-c", f"print({news!r})"))
    Path("box.toml").write_text(f'{BOX}speaker = "tuba"')
    assert "fault: None is a tuba. The devices are: USB Audio; vc4-hdmi." in complaints(run)


LIGHTS = """
[[seat]]
usb = { id = "046d:c31c", keys = "a" }
lamp = 22
lamp_active_low = true
pixels = [1, 2]
[table]
oled = {}
cue_pixels = 3
"""


@pytest.mark.parametrize(
    ("model", "clock"), [("Zero 2 W", "core_freq=250"), ("400", "core_freq_min=500"), ("5", None)]
)
def test_lights_need_their_lines_in_config_txt(run, pi, monkeypatch, model, clock):
    Path("box.toml").write_text(LIGHTS)
    pi.usb.plug(KEYBOARD)
    for name, text in (
        ("MODEL", f"Raspberry Pi {model} Rev 1.0"),
        ("BOOT_CONFIG", "#gpio=22=op,dh"),
    ):
        Path(name).write_text(text)
        monkeypatch.setattr(f"buzzbox.setup.lights.{name}", Path(name))
    with fake_spi({}):
        lines = re.findall("Add `(.*?)`", complaints(run))
    assert lines == ["dtparam=spi=on", "gpio=22=op,dh", *filter(None, [clock])]
    Path("BOOT_CONFIG").write_text("\n".join(lines))
    with fake_spi({SpiDevice(0): FakeStrip(3)}):
        assert complaints(run) == ""


def test_the_strip_is_tried_run_by_run_with_the_keyboard_free_to_answer(run, pi):
    Path("box.toml").write_text(LIGHTS)
    keyboard, strip, seen = pi.usb.plug(KEYBOARD), FakeStrip(3), {}
    pi.when("Enter moves on", pi.enter)
    pi.answer = lambda question: seen.setdefault(question[:9], [*strip.pixels, keyboard.grabbed])
    with fake_spi({SpiDevice(0): strip}):
        run("doctor --test")
    white, dark = (63, 63, 63), (0, 0, 0)
    assert seen["The strip"] == [(63, 0, 0)] * 3 + [False]
    assert seen["The table"] == [dark, dark, white, False]
    assert seen["Seat 1's "] == [white, white, dark, False]


def test_an_spi_panel_is_said_to_be_unproven_until_someone_looks(run, pi):
    Path("box.toml").write_text(
        "[[seat]]\nkeys = [17]\n[table]\noled = { spi = 0, dc = 24, height = 32 }"
    )
    glass = FakePanel("ssd1306", 32)
    with fake_spi({}):
        assert "/dev/spidev0.0 cannot be opened" in complaints(run)
    with fake_spi({SpiDevice(0): lambda *sent: panel_receiver(glass, pi.pins.pin(24))(*sent)}):
        assert "nothing answers on SPI" in " ".join(run("doctor")[1].split())
        pi.answer = lambda question: glass.picture.getbbox() != (0, 0, 128, 32)
        assert "If it is dark, check its DC, RES and CS wires." in complaints(run, "--test")
