"""What a box must not do, if it is to start soon, stay small and answer quickly."""

import gc
import re
import subprocess
import sys

import pytest
from luma.oled.device import ssd1306

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import EXACT, Batch, Edge, Switch
from buzzbox.core.hum import HumFilter
from buzzbox.core.lane import Lane
from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.i18n.languages import ENGLISH
from buzzbox.render import bitmaps, widgets
from buzzbox_engines.events import MS, Key
from buzzbox_engines.widgets import Big
from buzzbox_engines.words import plain
from tests.boxes import Box

ONE_TURN_OF_THE_LOBBY = """
import sys
from buzzbox import app
from buzzbox.cli.main import main
app.laptop_speaker = lambda: None
app.RealTime.run = lambda shell: (shell.wake(), print(*sys.modules))
main()
"""
NOT_FOR_A_LOBBY = {
    *("asyncio", "ssl", "_hashlib", "unittest", "aiohttp", "jinja2", "babel", "miniaudio"),
    *("chardet", "openpyxl", "python_calamine", "paho", "rich"),
    *("buzzbox.web", "buzzbox.terminal.window", "buzzbox.modes.kiosk", "buzzbox.sheets"),
    *("buzzbox.cli.setup", "buzzbox.cli.classes", "buzzbox.cli.games", "buzzbox.plugins.guard"),
}


def test_a_lobby_imports_nothing_heavy_that_it_does_not_use(tmp_path):
    command = [sys.executable, "-c", ONE_TURN_OF_THE_LOBBY, "--data", "data", "--events", "-"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    modules = {*done.stdout.split()}
    assert "buzzbox.modes.lobby" in modules
    assert modules & NOT_FOR_A_LOBBY == set()
    of_games = {name.split(".")[2] for name in modules if re.match(r"buzzbox_engines\.\w+\.", name)}
    assert "options" in of_games
    assert of_games & {"state", "rules", "screens", "bot"} == set()


def test_seven_panels_of_one_kind_leak_one_luma_device_at_most(parts):
    def devices():
        return sum(type(each) is ssd1306 for each in gc.get_objects())

    before = devices()
    box = Box(parts, virtual_config(6, seat_panels=True))
    assert len(box.virtual.panels) == 7
    assert devices() - before <= 1


def test_a_press_is_confirmed_without_a_look_at_the_keys_that_are_at_rest(monkeypatch):
    switches = [Switch(seat, key) for seat in range(1, 7) for key in Key]
    lane = Lane(plain("keys"), switches, EXACT, Settling())
    lane.feed(
        Batch([Edge(0, switches[0], True), Edge(50 * MS, switches[0], False)], 90 * MS, EXACT)
    )
    lane.feed(Batch([Edge(100 * MS, switches[4], True)], 101 * MS, EXACT))
    asked, settle = [], HumFilter.settle
    monkeypatch.setattr(
        HumFilter, "settle", lambda key, at_us: asked.append(key) or settle(key, at_us)
    )
    (stroke,) = lane.feed(Batch([], 112 * MS, EXACT))
    assert (stroke.switch, stroke.at_us, len(asked)) == (switches[4], 100 * MS, 1)


@pytest.mark.parametrize("text", ["7", "?", "GO!", "BUZZBOX", "はじめ", "آماده", "é.", " "])
def test_big_text_is_as_large_as_fits_and_no_larger_size_is_drawn(text, monkeypatch):
    sizes = {font: bitmaps.cropped_text(text, font) for font in widgets.LARGEST_FIRST}
    drawn = []
    monkeypatch.setattr(bitmaps, "cropped_text", lambda _, font: drawn.append(font) or sizes[font])
    for image in sizes.values():
        for width, height in image.size, (image.width, image.height - 1), (image.width - 1, 64):
            drawn.clear()
            room, style = (width + 2 * widgets.GAP, height), bitmaps.TextStyle(ENGLISH)
            big = widgets.draw.__wrapped__(Big(plain(text)), *room, style)
            assert big is bitmaps.first_to_fit(sizes.values(), width, height)
            assert all(font.zoom == 1 or sizes[font] is big for font in drawn)
