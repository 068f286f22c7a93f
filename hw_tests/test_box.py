"""Runs whole games and whole commands on keys that the kernel stamps."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.config.validate import read_box
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox.session.commands import StartMatch
from buzzbox.session.setup import Setup
from buzzbox.setup.checks import stamp_error
from buzzbox_engines.contract import Level
from buzzbox_engines.registry import game_named
from tests.boxes import session_of

PATIENCE_S = 120


def bounce_and_press(wires, pin):
    for closed in (True, False, True):
        wires.set(pin, closed)


def test_a_whole_game_through_gpiod(wires, parts):
    """The pixels stay on the fake bus: i2c-stub cannot take luma's transfers."""
    config = BoxConfig(tuple(SeatConfig((pin,)) for pin in wires.pins), TableConfig(Oled()))
    hardware, facts, rounds = Hardware(config, monotonic_us, parts), Queue(), []
    with fake_buses({(1, 0x3C): FakePanel("ssd1306")}):
        sources, outputs = hardware.sources(), hardware.outputs()
    session = session_of(config.capabilities, on_fact=facts.put)
    setup = Setup(game_named("slowest"), {"lives": 2}, (1, 2, 3), (), Level.NORMAL)
    pipeline = Pipeline(session, sources, outputs, config.timing, monotonic_us)
    session.send(StartMatch(setup))
    shell = RealTime(pipeline, pipeline.turn)

    def players():
        try:
            while (fact := facts.get(timeout=PATIENCE_S)).name != "end":
                rounds.extend([fact.fields["order"]] if fact.name == "round" else [])
                if fact.name == "cue":
                    time.sleep(0.15)
                    for seat in (2, 3, 1):
                        bounce_and_press(wires, wires.pins[seat - 1])
                        time.sleep(0.02)
                    for pin in wires.pins:
                        wires.set(pin, False)
            return fact.fields["winners"]
        finally:
            shell.loop.call_soon_threadsafe(shell.stop)

    with ThreadPoolExecutor() as pool:
        winners = pool.submit(players)
        shell.run()
    assert (rounds, winners.result()) == ([(2, 3, 1), (2, 3, 1), (2, 3), (2, 3)], (2,))


def test_the_stamps_error_can_be_measured(wires, parts):
    config = BoxConfig((SeatConfig(wires.pins[:1]),))
    keys = Hardware(config, monotonic_us, parts).gpio_keys()
    finding = stamp_error(keys, lambda closed: wires.set(wires.pins[0], closed), monotonic_us)
    assert finding.detail.startswith("200 presses were stamped within")


class Command:
    def __init__(self, line, folder):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "buzzbox", *line.split()],
            cwd=folder,
            text=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )

    def says(self, words):
        assert any(words in line for line in self.process.stderr), f"it never said {words!r}"

    def output(self, typed=""):
        return self.process.communicate(typed, PATIENCE_S)[0]


def test_from_loose_buttons_to_a_judged_race(wires, tmp_path):
    learning = Command("init --learn --seats 2", tmp_path)
    for seat, pin in enumerate(reversed(wires.pins[:2]), 1):
        learning.says(f"Seat {seat} key A: press it")
        bounce_and_press(wires, pin)
        learning.says(f"GPIO{pin}")
        wires.set(pin, False)
    learning.says("Host key")
    learning.output("\n")
    assert [seat.keys[0] for seat in read_box(tmp_path / "box.toml").seat] == [*wires.pins[1::-1]]

    doctor = Command("doctor --record race.csv --seconds 2 --json", tmp_path)
    doctor.says("GO!")
    time.sleep(0.15)
    for pin in wires.pins[:2]:
        bounce_and_press(wires, pin)
        time.sleep(0.02)
    checks = {check["check"]: check for check in json.loads(doctor.output())["checks"]}
    assert [checks[name]["status"] for name in ("keys", "stuck keys", "record")] == ["ok"] * 3

    judging = Command(checks["record"]["detail"].split("buzzbox ")[1] + " --json", tmp_path)
    assert json.loads(judging.output())["order"] == [2, 1]
