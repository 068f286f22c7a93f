"""Panels of 32 rows, panels on SPI and the SSD1309, from `box.toml` to the glass."""

import sys
from dataclasses import replace

import pytest
from gpiozero import OutputDevice
from msgspec.structs import replace as changed

from buzzbox.config.devices import SpiDevice
from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.config.validate import read_box
from buzzbox.core.display import Screen
from buzzbox.core.menus import Page
from buzzbox.errors import InputError
from buzzbox.hardware.outputs.pager import Pager
from buzzbox.hardware.virtual.box import VirtualClock, on_mock_pins
from buzzbox.hardware.virtual.fake_spi import fake_spi
from buzzbox.hardware.virtual.fakes import MockPins
from buzzbox.hardware.wiring import Hardware
from buzzbox.render.frame import frame
from buzzbox.render.short import short_frames
from buzzbox.session.setup import Setup
from buzzbox.setup.wiring_plan import wires, wiring_text
from buzzbox_engines.contract import Level
from buzzbox_engines.events import MS, TABLE, Action
from buzzbox_engines.registry import game_named
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import note
from buzzbox_engines.words import plain
from tests.boxes import Box, one_key_box

ON_SPI = Oled(spi=0, dc=24, reset=25)
MIXED = BoxConfig(
    (
        SeatConfig((17,), oled=changed(ON_SPI, cs=1, height=32)),
        SeatConfig((27,), oled=Oled(height=32)),
        SeatConfig((22,), oled=Oled(driver="sh1106", spi=1, dc=23)),
        SeatConfig((5,), oled=Oled(address=0x3D, driver="ssd1309", reset=6)),
    ),
    TableConfig(changed(ON_SPI, driver="ssd1309")),
)


def test_each_kind_of_panel_shows_its_own_screen_through_a_race(parts):
    box = Box(parts, on_mock_pins(MIXED), "slowest")
    box.wait_for("cue")
    for wait_ms in 1, 1000:
        box.wait(wait_ms)
        for viewer, oled in MIXED.oleds.items():
            screen = box.screen(viewer)
            wanted = frame(screen) if oled.height == 64 else short_frames(screen)[0]
            assert box.virtual.panels[viewer].picture == wanted
        for seat in 1, 2, 3, 4:
            box.push(seat, after_ms=200 + 10 * seat)


def test_a_loose_spi_panel_goes_unnoticed_and_is_drawn_again_within_five_seconds(parts):
    box = Box(parts, one_key_box(oled=ON_SPI))
    glass = box.virtual.panels[TABLE]
    glass.plugged_in = False
    glass.lose_power()
    box.tap(1)
    assert box.screen().notice is None
    assert glass.picture.getbbox() is None
    glass.plugged_in = True
    box.wait(5000)
    assert glass.picture == frame(box.screen())


def test_a_short_panel_turns_through_every_page_by_itself(parts):
    box = Box(parts, one_key_box(oled=Oled(height=32)))
    box.tap(1)
    box.choose(1, "Kiri-ai", "How to play")
    while len(pages := short_frames(box.screen())) == 1:
        box.tap(1)
    seen = set()
    for _ in range(8):
        seen.add(box.virtual.panels[TABLE].picture.tobytes())
        box.wait(300)
    assert seen == {page.tobytes() for page in pages}


def story(clock, about="Line", **more):
    lines = (f"{about} {n} of a long story" for n in range(5))
    return Screen(
        View(tuple(note(plain(line)) for line in (f"{clock} s left now", *lines))), **more
    )


def test_a_ticking_clock_keeps_the_page_and_a_new_screen_starts_at_its_first():
    pager = Pager()
    assert pager.page_of(story(9), 0) == short_frames(story(9))[0]
    assert pager.turned(1000 * MS) is None
    assert pager.turned(1500 * MS) == short_frames(story(9))[1]
    assert pager.page_of(story(7), 2000 * MS) == short_frames(story(7))[1]
    assert pager.page_of(story(6, "Part"), 3000 * MS) == short_frames(story(6, "Part"))[0]


def test_a_cue_or_a_moved_cursor_is_shown_at_once():
    assert Pager().page_of(story(9), 0, is_a_cue=True) == short_frames(story(9))[-1]
    items = tuple(Item(plain(name), Action(name)) for name in ("one", "two"))
    view, pager = replace(story(9).view, menu=Menu("m", items, inline=True)), Pager()
    pager.page_of(Screen(view, page=Page(None, items, 0)), 0)
    moved = Screen(view, page=Page(None, items, 1))
    assert pager.page_of(moved, 100 * MS) == short_frames(moved)[-1]


def test_a_quiz_with_a_pack_asks_for_a_taller_screen_or_a_tv():
    setup = Setup(game_named("quiz").with_a_pack, {}, (1, 2), (), Level.NORMAL)
    short = one_key_box(oled=Oled(height=32)).capabilities
    assert str(setup.missing(short)) == "a taller screen, or a TV"
    assert setup.missing(replace(short, has_pages=True)) is None
    assert setup.missing(one_key_box().capabilities) is None


@pytest.mark.parametrize(
    ("seat", "table", "words"),
    [
        ("keys = [9]", "spi = 0, dc = 24", "GPIO9 is used twice: by seat 1 key A and by SPI bus 0"),
        ("keys = [17]", "spi = 1, cs = 1, dc = 24", "GPIO17 is used twice.*SPI bus 1"),
        ("keys = [24]", "spi = 0, dc = 24", "by seat 1 key A and by DC of table screen"),
        ("keys = [4]", "spi = 0, dc = 24, reset = 24", "by DC of table screen and by RES of"),
        ("keys = [4]\noled = { spi = 0, dc = 5 }", "spi = 0, dc = 6", "cs 0 of SPI bus 0 is used"),
        ("keys = [4]\noled = { spi = 1, dc = 5 }", "spi = 0, dc = 5", "GPIO5 is used twice"),
        ("keys = [4]", "spi = 0", "needs the GPIO of its DC pin"),
        ("keys = [4]", "dc = 24", "dc and cs are for SPI"),
        ("keys = [4]", "spi = 0, dc = 24, address = 0x3D", "bus and address are for I2C"),
        ("keys = [4]", "spi = 0, dc = 24, cs = 8", "0 for CE0"),
        ("keys = [4]", "spi = 0, dc = 24, cs = 2", "has only `cs = 0`"),
        ("keys = [4]", "height = 48", "must be 64 or 32"),
        ("keys = [4]", 'height = 32, driver = "sh1106"', 'needs driver = "ssd1306"'),
    ],
)
def test_a_panel_that_cannot_be_wired_is_refused(tmp_path, seat, table, words):
    (tmp_path / "box.toml").write_text(f"[[seat]]\n{seat}\n[table]\noled = {{ {table} }}\n")
    with pytest.raises(InputError, match=words):
        read_box(tmp_path / "box.toml")


def test_the_plan_names_each_pin_and_each_line_of_config_txt():
    pins = {wire.part: wire.pin for wire in wires(MIXED)}
    wanted = {"SPI0 OLED DIN": 19, "SPI0 OLED CLK": 23, "Table OLED CS": 24, "Seat 1 OLED CS": 26}
    wanted |= {"Shared OLED DC": 18, "Shared OLED RES": 22, "SPI1 OLED DIN": 38, "OLED SDA": 3}
    assert wanted.items() <= pins.items()
    assert MIXED.spi_boot_lines == ["dtparam=spi=on", "dtoverlay=spi1-1cs"]
    assert "i2c" not in wiring_text(one_key_box(oled=ON_SPI)).lower()


def test_the_plan_has_one_list_for_config_txt_and_the_pixels_in_their_order(tmp_path):
    seat = "keys = 17\nlamp = 22\nlamp_active_low = true\npixels = [1, 8]\noled = {}"
    (tmp_path / "box.toml").write_text(f"[[seat]]\n{seat}\n[table]\ncue_pixels = [9, 12]")
    plan, settings = wiring_text(read_box(tmp_path / "box.toml")).split("config.txt")
    assert "1-8 seat 1, 9-12 the table" in plan
    for line in "dtparam=i2c_arm=on", "dtparam=spi=on", "gpio=22=op,dh", "core_freq=250":
        assert settings.count(f"`{line}`") == 1


def test_a_missing_device_or_library_is_named_with_its_cure(parts, monkeypatch):
    hardware = Hardware(one_key_box(oled=ON_SPI), VirtualClock(), parts, MockPins())
    with fake_spi({SpiDevice(1): print}), pytest.raises(InputError, match="dtparam=spi=on"):
        hardware.panel(TABLE)
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(InputError, match=r"Table screen needs the library spidev.* install"):
        hardware.panel(TABLE)
    monkeypatch.setattr(sys, "path", [*sys.path, "/usr/lib/python3/dist-packages"])
    with pytest.raises(InputError, match="sudo apt install python3-spidev"):
        hardware.panel(TABLE)


def test_a_reset_pin_that_cannot_be_opened_is_called_by_its_own_name(parts):
    pins = MockPins()
    parts.enter_context(OutputDevice(25, pin_factory=pins))
    hardware = Hardware(one_key_box(oled=Oled(reset=25)), VirtualClock(), parts, pins)
    with pytest.raises(InputError, match="Table screen's RES on GPIO25"):
        hardware.panel(TABLE)
