from pathlib import Path

import pytest

pytest.importorskip("gpiod", reason="gpiod exists only on Linux")

from buzzbox.box.boxfile import read_box
from buzzbox.box.config import Oled, Usb
from buzzbox.workshop.presets import PRESETS
from tests.console.cli.workbench import Workbench
from tests.console.inputs.fake_usb import BUZZ, ENCODER

BOX = Path("box.toml")


@pytest.fixture
def pi(monkeypatch, tmp_path, parts):
    return Workbench(monkeypatch, tmp_path, parts)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_written_as_a_box_that_reads_back_and_plays(run, name):
    assert run(f"init --preset {name}")[0] == 0
    assert read_box(BOX) == PRESETS[name].build(PRESETS[name].usual_seats)
    assert "won by seat" in run("--box box.toml demo slowest --set lives=1 --seed 1")[1]


def test_the_wiring_is_printed_by_physical_pin(run):
    wiring = " ".join(run("init --preset three-key")[1].split())
    for row in (
        "Seat 1 key A 11 GPIO17",
        "Seat 6 key B 40 GPIO21",
        "Host key 7 GPIO4",
        "Piezo 12 GPIO18",
        "Multiplexer VCC 1 3V3",
        "Multiplexer SDA 3 GPIO2",
        "6 GND",
        "SD6 and SC6: Seat 6 screen",
        "dtoverlay=i2c-mux,pca9548,base=22",
    ):
        assert row in wiring


@pytest.mark.parametrize("flags", ["", "--learn"])
def test_a_file_is_never_overwritten_unasked(run, flags):
    BOX.write_text("mine, and not even TOML")
    status, _, message = run(f"init {flags}")
    assert (status, BOX.read_text()) == (2, "mine, and not even TOML")
    assert "--force" in message
    assert run("--box box.toml init --force --seats 2")[0] == 0
    assert len(read_box(BOX).seat) == 2


@pytest.mark.parametrize(("answer", "replaced"), [(True, True), (False, False)])
def test_in_a_terminal_it_asks_first(run, monkeypatch, answer, replaced):
    BOX.write_text("mine")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.confirm", lambda question, err: answer)
    run("init")
    assert (BOX.read_text() != "mine") == replaced


def test_learning_asks_for_each_button_and_refuses_one_twice(run, pi):
    pi.fit_panel(address=0x3D)
    pi.chip.low, pi.chip.owners[9] = {21}, "spi0"
    pi.when("Seat 1 key A: press", lambda: pi.press(22, 100, 100.2, 101, 200))
    pi.when("Seat 2 key A: press", lambda: pi.press(22, 300, 400))
    pi.when("Seat 1 key A already", lambda: pi.press(5))
    pi.when("Seat 3 key A: press it, or Enter", pi.enter)
    pi.when("Host key: press", lambda: pi.press(4))
    status, wiring, _ = run("init --learn")
    box = read_box(BOX)
    assert (status, [seat.keys for seat in box.seat]) == (0, [(22,), (5,)])
    assert (box.table.host_key, box.table.oled) == (4, Oled(1, 0x3D))
    assert "Seat 2 key A 29 GPIO5" in " ".join(wiring.split())
    assert "GPIO21 is closed already" in pi.said[0]
    assert not {2, 3, 9, 14, 15} & set(pi.chip.pins)


def test_learning_finds_pads_and_tells_two_encoders_apart(run, pi):
    pads, left, right = (
        pi.usb.plug(BUZZ),
        pi.usb.plug(ENCODER, "usb-2"),
        pi.usb.plug(ENCODER, "usb-3"),
    )
    pi.when("Seat 1 key A: press", lambda: pi.press_usb(pads, 714))
    pi.when("Seat 2 key A: press", lambda: pi.press_usb(right, 291))
    pi.when("Seat 2 key B: press", lambda: pi.press_usb(left, 288))
    pi.when("must be on the same encoder", lambda: pi.press_usb(right, 288))
    pi.when("Seat 2 key C: press", lambda: pi.press_usb(right, 299))
    pi.when("Host key", pi.enter)
    run("init --learn --seats 2 --keys 3")
    learnt = [seat.usb for seat in read_box(BOX).seat]
    assert learnt == [Usb("buzz", 3), Usb("encoder", None, (4, 1, 12), "usb-3")]


def test_if_no_press_comes_nothing_is_written(run, pi):
    status, _, message = run("init --learn")
    assert (status, BOX.exists()) == (2, False)
    assert "Seat 1 key A: no press came" in message
