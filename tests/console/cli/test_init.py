from pathlib import Path

import pytest

pytest.importorskip("gpiod", reason="gpiod exists only on Linux")

from buzzbox.config.schema import Oled, TableOnUsb, Usb
from buzzbox.config.validate import read_box
from buzzbox.setup.presets import PRESETS
from tests.console.cli.workbench import Workbench
from tests.console.inputs.fake_usb import BUTTON, BUZZ, ENCODER, GAMEPAD, KEYBOARD

BOX = Path("box.toml")


@pytest.fixture
def pi(monkeypatch, tmp_path, parts):
    return Workbench(monkeypatch, tmp_path, parts)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_written_as_a_box_that_reads_back_and_plays(run, name):
    assert run(f"init --preset {name}")[0] == 0
    assert read_box(BOX) == PRESETS[name].build(PRESETS[name].usual_seats)
    if name != "touch":  # its only screen is a page, so test_touch_screen.py plays it
        assert "won by seat" in run("--box box.toml demo slowest --set lives=1 --seed 1")[1]


def test_a_new_box_keeps_clear_of_a_pi_4s_own_buses(run):
    run("init --preset three-key")
    assert sorted(oled.bus for oled in read_box(BOX).oleds.values()) == [32, 33, 34, 35, 36, 37, 38]


def test_the_wiring_is_printed_by_physical_pin(run):
    wiring = " ".join(run("init --preset three-key")[1].split())
    for row in (
        "Seat 1 key A 11 GPIO17",
        "Seat 6 key B 40 GPIO21",
        "Host key 7 GPIO4",
        "Piezo 12 GPIO18",
        "Multiplexer VCC 1 3V3",
        "Multiplexer SDA 3 GPIO2",
        "Multiplexer GND 9 GND",
        "Ground rail 6 GND",
        "A0, A1 and A2 go to ground, and RESET to 3V3",
        "SD0 and SC0 for the table, SD1 and SC1 for seat 1, and so on",
        "dtoverlay=i2c-mux,pca9548,base=32",
    ):
        assert row in wiring


@pytest.mark.parametrize("preset", [*PRESETS, "pico --keys 1 --seats 18"])
def test_the_wiring_fits_a_small_terminal_and_can_be_printed_again(run, preset):
    _, wiring, message = run(f"init --preset {preset}")
    assert len((wiring + message).splitlines()) < 24
    assert max(map(len, wiring.splitlines())) <= 80
    assert run("wiring") == (0, wiring, "")


@pytest.mark.parametrize(
    ("more", "words", "not_these"),
    [
        ("lamp = 10", "Seat 1 lamp 19 GPIO10", "OLED"),
        ("oled = { address = 0x3D }", "The OLED of seat 1 is at 0x3d on I2C bus 1", "Multi"),
        ("oled = { bus = 3 }", "at 0x3c on I2C bus 3", "SDA"),
        ("oled = { bus = 27 }", "SD5 and SC5 for seat 1.", "so on"),
        ("oled = { bus = 27 }", "base=22", "base=32"),
        ("oled = { bus = 37 }", "SD5 and SC5 for seat 1.", "base=22"),
        ("oled = { bus = 39 }", "base=32", "I2C bus 39"),
        ("lamp = 10\nlamp_active_low = true", "`gpio=10=op,dh`", "short leg to ground"),
        ("pixels = [1, 40]", "Strip DIN 19 GPIO10", "OLED"),
        ("pixels = [1, 40]", "5 V at 640 mA", "OLED"),  # 40 * (1 + 60 / 4)
        ('lamp = 90\n[input]\nchip = "other"', "Seat 1 lamp ? GPIO90", "SD card"),
    ],
)
def test_the_wiring_follows_an_edited_file(run, more, words, not_these):
    assert "`buzzbox init`" in run("wiring")[2]
    BOX.write_text(f"[[seat]]\nkeys = [17]\n{more}")
    wiring = " ".join(run("wiring")[1].split())
    assert (words in wiring, not_these in wiring) == (True, False)


@pytest.mark.parametrize(
    ("flag", "code"), [("", "en"), ("--lang ja", "ja"), ("--lang fa_IR", "fa")]
)
def test_the_language_is_written(run, flag, code):
    run(f"{flag} init")
    assert (read_box(BOX).lang, f'\nlang = "{code}"' in BOX.read_text()) == (code, True)


def test_a_pico_takes_one_key_at_each_seat_and_then_has_room_for_more(run):
    assert (
        "up to 6 seats, not 7. `--preset pico --keys 1`" in run("init --preset pico --seats 7")[2]
    )
    assert run("init --preset pico --keys 1 --seats 18")[0] == 0
    assert [seat.pico.keys for seat in read_box(BOX).seat] == [(gp,) for gp in range(18)]


def test_other_presets_take_only_their_own_number_of_keys(run):
    assert "has 1 key at each seat, not 3. Try `--preset three-key`" in run("init --keys 3")[2]
    assert "Try `--preset one-key`" in run("init --preset three-key --keys 1")[2]
    assert ": 1 seat, " in run("init --keys 1 --seats 1")[2]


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


@pytest.mark.parametrize(
    ("typed", "first"), [("", ("1234:0001", "enter")), ("y", ("046d:c31c", "a"))]
)
def test_learning_takes_the_typists_keyboard_only_if_told_to(run, pi, typed, first):
    keyboard, button = pi.usb.plug(KEYBOARD), pi.usb.plug(BUTTON, "usb-2")
    grabs = []

    def press_both():
        grabs.extend((keyboard.grabbed, button.grabbed))
        pi.press_usb(keyboard, 28)
        pi.press_usb(keyboard, 30)
        pi.press_usb(button, 28)

    pi.when("Press Enter on", lambda: (pi.press_usb(keyboard, 28), pi.enter(line=typed)))
    pi.when("Seat 1 key A: press", press_both)
    pi.when("Host key", pi.enter)
    run("init --learn --seats 1")
    assert read_box(BOX).seat[0].usb == Usb(id=first[0], keys=first[1:])
    assert grabs == [False, True]


def test_learning_mixes_a_gamepads_trigger_and_hat_with_pins(run, pi):
    pad = pi.usb.plug(GAMEPAD)

    def pull_and_let_go():  # and so back to the end at which it rests, which is no press
        pi.move_usb(pad, 2, 255, 0)
        pi.press(22, 400, 500)

    pi.when("Seat 1 key A: press", pull_and_let_go)
    pi.when("Host key", lambda: pi.move_usb(pad, 16, -1, 0))
    wiring = run("init --learn --seats 2")[1]
    box = read_box(BOX)
    assert (box.seat[0].usb, box.seat[1].keys) == (Usb(id="045e:028e", keys=("z+",)), (22,))
    assert box.table.usb == TableOnUsb("045e:028e", "hat0x-")
    assert "Seat 1 is on USB device 045e:028e at any port: z+." in wiring


def test_if_no_press_comes_nothing_is_written(run, pi):
    status, _, message = run("init --learn")
    assert (status, BOX.exists()) == (2, False)
    assert "Seat 1 key A: no press came" in message
