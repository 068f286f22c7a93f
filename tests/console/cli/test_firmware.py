"""`buzzbox firmware install`, through the real `mpremote`."""

import time

import pytest

from buzzbox.hardware.inputs.pico.serial_port import open_port
from tests.console.inputs.pico.on_a_pty import ARDUINO, Pty, UsbPorts
from tests.firmware.repl import Repl
from tests.firmware.simulated import FIRMWARE


@pytest.fixture
def usb(monkeypatch, tmp_path):
    return UsbPorts(monkeypatch, tmp_path)


@pytest.fixture
def pico(usb, parts, tmp_path):
    pico = parts.enter_context(Repl(tmp_path / "flash"))
    usb.plug(pico.port, "0A")
    return pico


def refusal(run, flags=""):
    status, out, message = run(f"firmware install {flags}")
    assert (status, out, message.count("buzzbox: ")) == (2, "", 1)
    assert "firmware install" not in message  # that is what they have just run
    return message


@pytest.mark.sweep
def test_it_copies_every_file_to_the_chosen_board_and_starts_it(run, usb, pico, parts):
    usb.plug((other := parts.enter_context(Pty())).port, "0b")
    (pico.flash / "main.py").write_text("print('blink')")
    assert "Give --id with one of: 0a, 0b" in refusal(run)
    assert "no Pico has the id 0c" in refusal(run, "--id 0c")
    status, _, message = run("firmware install --id 0A")
    assert (status, "to Pico 0a" in message) == (0, True)
    for file in FIRMWARE.glob("*.py"):
        assert (pico.flash / file.name).read_bytes() == file.read_bytes()
    assert pico.was_reset.wait(10)
    assert (pico.written[-1], other.heard()) == ("main.py", b"")


@pytest.mark.sweep
def test_a_full_board_is_reported_and_not_started(run, pico):
    pico.room = 1
    assert "No space left" in refusal(run)
    assert not pico.was_reset.is_set()


@pytest.mark.parametrize(
    ("plug", "words"),
    [
        (lambda usb: None, "no Pico was found. Plug it in, with a cable that carries data"),
        (lambda usb: usb.plug("uno", usb_id=ARDUINO), "no Pico was found"),
        (
            lambda usb: usb.plug("c", usb_id="2e8a:000a"),
            "has no MicroPython. Unplug it, hold BOOTSEL",
        ),
        (UsbPorts.plug_in_bootsel_mode, "in BOOTSEL mode. Now copy MicroPython's .uf2"),
    ],
)
def test_with_no_board_it_says_what_to_do(run, usb, plug, words):
    plug(usb)
    assert words in refusal(run)


@pytest.mark.sweep
def test_a_silent_port_is_given_up_on_soon_with_the_cure(run, parts):
    port, since_s = parts.enter_context(Pty()).port, time.monotonic()
    looking, refused = refusal(run, f"--port {port}").splitlines()
    assert time.monotonic() - since_s < 20
    assert looking == f"Looking for MicroPython on {port}."
    assert "MicroPython does not answer" in refused
    assert "BOOTSEL while you plug it in, copy MicroPython's .uf2" in refused


def test_a_port_that_cannot_be_used_is_named(run, pico, tmp_path):
    assert "there is no nowhere" in refusal(run, "--port nowhere")
    (tmp_path / "notes").write_text("mine")
    assert "notes is not a serial port" in refusal(run, "--port notes")
    assert "not both" in refusal(run, "--port notes --id 0a")
    with open_port(pico.port):
        assert "is in use. Another Buzzbox has it" in refusal(run)
    assert ((tmp_path / "notes").read_text(), pico.written) == ("mine", [])
