"""`init`, `doctor` and the box itself, with the firmware on a pty that pyserial lists as a Pico."""

import json
from pathlib import Path

import pytest

from buzzbox.config.validate import read_box
from buzzbox.hardware.inputs.pico.serial_port import open_port
from buzzbox.setup import checks, interactive
from buzzbox_engines.events import MS
from tests.console.inputs.pico.on_a_pty import Pty, PtyBoard, UsbPorts
from tests.firmware.wire import line

TWO_BOARDS = """
board = [{ id = "0A" }, { id = "0b" }]
seat = [{ pico = { board = 1, keys = [0] } }, { pico = { board = 2, keys = [0] } }]
"""


@pytest.fixture
def usb(run, monkeypatch, tmp_path):
    monkeypatch.setattr(checks, "WATCH_US", 50 * MS)
    run("init --preset pico --seats 2")
    return UsbPorts(monkeypatch, tmp_path)


@pytest.fixture
def plug(usb, parts):
    def plug(board_id="0a"):
        usb.plug((board := parts.enter_context(PtyBoard(board_id))).port, board_id)
        return board

    return plug


def faults(run, flags=""):
    status, out, _ = run(f"doctor --json {flags}")
    found = [check for check in json.loads(out)["checks"] if check["status"] == "fault"]
    assert status == bool(found)
    return "\n".join("{detail} {fix}".format(**check) for check in found)


def test_init_prints_the_picos_own_pins_and_the_next_step(run):
    _, wiring, message = run("init --preset pico")
    rows = ("Seat 1 key A 1 GP0", "Seat 1 key C 4 GP2", "Seat 6 key C 22 GP17", "Host key 24 GP18")
    assert [row for row in (*rows, "3 GND") if row not in " ".join(wiring.split())] == []
    assert "GPIO" not in wiring
    assert "Next: `buzzbox firmware install" in message


def test_a_laptop_with_a_pico_and_nothing_else_passes(run, plug):
    plug()
    status, words, _ = run("doctor")
    assert status == 0
    for finding in ("8 keys, stamped within 1 us", "the id 0a", "answers in", "The terminal is"):
        assert finding in words


def test_a_missing_board_is_a_fault_and_never_a_virtual_box(run, usb):
    assert faults(run).startswith("Pico: no Pico was found. Plug it in")
    status, _, message = run("")
    assert (status, message.startswith("buzzbox: box.toml: Pico: no Pico was found")) == (2, True)


def test_a_board_with_no_firmware_is_told_from_one_with_another_version(
    run, usb, plug, parts, monkeypatch
):
    plug().alter = lambda data: data and line("H 2")
    assert "protocol 2, and this Buzzbox 1. Run `buzzbox firmware install`" in faults(run)
    usb.listed.clear()
    usb.plug(parts.enter_context(Pty()).port)
    monkeypatch.setattr("buzzbox.hardware.inputs.pico.board.GIVE_UP_US", 20 * MS)
    assert "no Buzzbox firmware answers" in faults(run)
    port = usb.listed[0].device
    Path("box.toml").write_text(f'[[board]]\nport = "{port}"\n[[seat]]\npico = {{ keys = [0] }}')
    for cure in (f"`buzzbox firmware install --port {port}`", "MicroPython's .uf2"):
        assert cure in faults(run)


def test_a_busy_port_and_a_stuck_key_are_named(run, plug):
    (board := plug()).set(4, closed=True)
    with open_port(board.port):
        assert "is in use" in faults(run)
    assert faults(run).startswith("Seat 2 key B is closed all the time")


def test_two_boards_are_told_apart_by_their_ids(run, plug):
    plug("0b").set(0, closed=True)
    plug("0a")
    assert "several Picos are plugged in. Under [[board]], set id to one of: 0a, 0b" in faults(run)
    Path("box.toml").write_text(TWO_BOARDS)
    assert faults(run).startswith("Seat 2 key A is closed")


def test_a_board_on_another_boards_port_is_refused(run, plug):
    ports = f'{{ id = "0A", port = "{plug("0b").port}" }}'
    Path("box.toml").write_text(TWO_BOARDS.replace('{ id = "0A" }', ports))
    assert "is 0b, not 0a" in faults(run)


def test_a_session_that_ends_while_the_outputs_are_checked_is_no_fault(run, plug, monkeypatch):
    board = plug()
    monkeypatch.setattr(checks.BoxCheck, "_check_outputs", lambda _: board.forget_the_session())
    assert faults(run) == ""


def test_a_recording_from_two_boards_is_judged_with_their_sync_in_the_band(run, plug, monkeypatch):
    plug("0a"), plug("0b")
    Path("box.toml").write_text(TWO_BOARDS + "timing = { tie_us = 0 }")
    monkeypatch.setattr(interactive, "CUE_AFTER_US", 10 * MS)
    monkeypatch.setattr("buzzbox.cli.setup.SECOND", 10 * MS)
    band_us = int(run("doctor --record race.csv")[1].split("--tie-us ")[1].split()[0])
    assert band_us >= 2 * (1 + 4)  # each board's stamp, and its slack


def test_learning_on_a_laptop_tells_two_picos_apart(run, plug, monkeypatch, tmp_path):
    first, second = plug("0a"), plug("0b")
    presses = {"Seat 1": (second, 4), "Seat 2": (first, 22), "Host": (second, 0)}

    def obey(words):
        for asked, (board, pin) in presses.items():
            if words.startswith(asked):
                board.set(pin, True)

    monkeypatch.setattr("buzzbox.hardware.inputs.usb.INPUT_CLASS", tmp_path)
    monkeypatch.setattr("buzzbox.hardware.inputs.kernel.DEVICES", tmp_path)
    monkeypatch.setattr("buzzbox.setup.learn.tell", obey)
    monkeypatch.setattr("buzzbox.setup.learn.typed_line", lambda wait: None)
    assert run("init --learn --seats 2 --force")[0] == 0
    box = read_box(Path("box.toml"))
    boards = {place.board_id: list(place.key_pins.values()) for place in box.board_places}
    assert (boards, box.table.oled) == ({"0b": [4, 0], "0a": [22]}, None)
