"""The real command in real time, as systemd would run it. Only pins and I²C are stand-ins."""

import fcntl
import os
import socket
import subprocess
import sys

import pytest

from buzzbox.hardware import gpio, system
from buzzbox.session.memory import LocalTime

BOX_TOML = """
[[seat]]
keys = [17, 5, 9]
oled = { bus = 2 }
[table]
oled = { bus = 1 }
host_key = 4
[input]
driver = "gpiozero"
pin_factory = "native"
"""
# Each line of standard input is run in the box's process, and answered.
DRIVER = """
import os, sys, threading, time
from gpiozero.pins import mock, native
from buzzbox.hardware import kiosk as kiosk_hardware, pipeline
from buzzbox.cli.main import main
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses

pins = mock.MockFactory()
pins.close = lambda: None
native.NativeFactory, kiosk_hardware.TRY_AGAIN_S = lambda: pins, 0.05
panels = {(bus, 0x3C): FakePanel("ssd1306") for bus in eval(sys.argv.pop(1))}
pipelines, make = [], pipeline.Pipeline.__init__
pipeline.Pipeline.__init__ = lambda self, *parts: (make(self, *parts), pipelines.append(self))[0]

def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            os._exit(9)
        time.sleep(0.01)

def press(pin, done):
    pins.pin(pin).drive_low()
    until(done)
    pins.pin(pin).drive_high()
    until(lambda: not any(lane.due_us for lane in pipelines[-1]._lanes.values()))
    time.sleep(0.05)

def page():
    return pipelines[-1].display.screens[-1].page

def obey():
    for line in sys.stdin:
        print(eval(line), flush=True)

threading.Thread(target=obey, daemon=True).start()
with fake_buses(panels):
    main()
print("lit" if any(panel.picture.getbbox() for panel in panels.values()) else "blank", flush=True)
os._exit(0)
"""


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The machine's own commands only note that they were run."""
    for name in "systemctl", "timedatectl":
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {tmp_path}/commands\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "commands").touch()
    return lambda: (tmp_path / "commands").read_text().splitlines()


@pytest.fixture
def start(tmp_path, parts, commands):
    (tmp_path / "box.toml").write_text(BOX_TOML)
    systemd = parts.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    systemd.bind(str(tmp_path / "n"))
    systemd.settimeout(60)

    def start(*command, buses=(1, 2), **environment):
        flags = ["--box", tmp_path / "box.toml", "--data", tmp_path / "data"]
        environment |= {"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "150000"}
        process = subprocess.Popen(
            [sys.executable, "-c", DRIVER, repr(buses), *flags, *command],
            env=os.environ | environment,
            text=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )
        parts.enter_context(process)
        parts.callback(process.kill)

        def ask(code):
            print(code, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        process.ask, process.told = ask, lambda: systemd.recv(99).decode()
        process.systemd = systemd
        return process

    return start


@pytest.mark.sweep
def test_the_watchdog_is_fed_by_the_tables_turns_and_starves_when_one_hangs(start):
    box = start("kiosk")
    assert [box.told() for _ in range(3)] == ["READY=1", "WATCHDOG=1", "WATCHDOG=1"]
    box.ask("globals().update(hung=threading.Event())")
    box.ask("setattr(pipelines[0].dispatcher, 'advance', lambda _: hung.set() or time.sleep(99))")
    box.ask("hung.wait()")
    box.systemd.settimeout(0.5)  # ten times the interval
    with pytest.raises(TimeoutError):
        [box.told() for _ in range(600)]


def test_sigterm_blanks_the_panels_and_leaves_the_machine_on(start, commands):
    box = start(BUZZBOX_POWER="1")
    box.ask(
        "until(lambda: all(panel.picture.getbbox() for panel in panels.values()) and pipelines)"
    )
    box.told()
    box.terminate()
    assert (box.stdout.readline(), box.wait(), commands()) == ("blank\n", 0, [])


@pytest.mark.sweep
@pytest.mark.parametrize(("power", "expected"), [("1", ["systemctl poweroff"]), ("", [])])
def test_shut_down_halts_the_machine_only_under_the_service(start, commands, power, expected):
    box = start("kiosk", BUZZBOX_POWER=power)
    box.told()
    box.ask("press(4, lambda: page() and page().item.action.id == 'ShowOnTheBox:faults')")
    for pin, entry in (
        (17, "CloseService"),
        (17, "ShowOnTheBox:off"),
        (9, "menu-back"),
        (5, "SwitchOff"),
    ):
        box.ask(f"press({pin}, lambda: page().item.action.id.startswith({entry!r}))")
    assert "blank" in box.ask("pins.pin(9).drive_low()") + box.stdout.readline()
    assert (box.wait(), commands()) == (0, expected)


@pytest.mark.sweep
def test_a_kiosk_names_a_missing_part_plays_on_and_takes_it_back(start):
    box = start("kiosk", buses=(1,))
    assert "Seat 1 screen: there is no I2C bus 2." in box.stderr.readline()
    box.told()
    box.ask("until(lambda: str(pipelines[0].display.screens[-1].notice) == 'Seat 1 screen: lost')")
    box.ask("panels.update({(2, 0x3C): FakePanel('ssd1306')})")
    box.ask("until(lambda: len(pipelines) == 2 and panels[2, 0x3C].picture.getbbox())")
    assert box.ask("pipelines[1].session.capabilities.missing") == "()"


def test_the_lobby_does_not_start_without_it(start):
    box = start(buses=(1,))
    assert "there is no I2C bus 2" in box.stderr.readline()
    assert box.wait() != 0


@pytest.mark.parametrize("command", ["", "kiosk"])
def test_a_second_buzzbox_on_the_same_pins_says_so(run, tmp_path, monkeypatch, command):
    (tmp_path / "box.toml").write_text(BOX_TOML)
    monkeypatch.setattr(gpio, "REGISTERS", tmp_path / "gpiomem")
    with gpio.REGISTERS.open("w") as first:
        fcntl.flock(first, fcntl.LOCK_EX)
        status, _, message = run(command)
    assert status == 2
    assert "the pins are in use. Another Buzzbox is running" in message


def test_a_date_holds_at_once_and_goes_to_the_machine_only_under_the_service(commands, monkeypatch):
    calendar = system.WallCalendar()
    calendar.set(LocalTime(2031, 5, 6, 7, 8))
    assert (calendar.now(), commands()) == ((2031, 5, 6, 7, 8), [])
    monkeypatch.setenv("BUZZBOX_POWER", "1")
    calendar.set(LocalTime(2031, 5, 6, 7, 8))
    calendar.setter.join()
    assert [command[:37] for command in commands()] == [
        "timedatectl set-ntp false",
        "timedatectl set-time 2031-05-06 07:08",
        "timedatectl set-ntp true",
    ]
