import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from buzzbox.hardware.outputs.panel import Panel, PanelI2C
from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
from buzzbox.render.frame import frame
from buzzbox_engines.events import TABLE
from tests.boxes import Box, one_key_box

controllers = pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


def wired(controller):
    glass = FakePanel(controller)
    with fake_buses({(1, 0x3D): glass}):
        return Panel(controller, PanelI2C(port=1, address=0x3D)), glass


def shows_its_screen(box, viewer):
    return box.virtual.panels[viewer].picture.tobytes() == frame(box.screen(viewer)).tobytes()


@controllers
def test_every_pixel_reaches_the_glass_and_closing_blanks_it(controller):
    panel, glass = wired(controller)
    for seed in (1, 2):
        assert panel.show(noise(seed))
        assert glass.picture.tobytes() == noise(seed).tobytes()
    panel.close()
    assert glass.picture.getbbox() is None


spots = st.tuples(st.integers(0, 127), st.integers(0, 63))


@controllers
@given(st.lists(st.tuples(spots, spots, st.sampled_from([0, 255])), max_size=8))
def test_after_any_changes_the_glass_shows_the_whole_frame(controller, lines):
    (panel, glass), image = wired(controller), noise(3)
    for start, end, ink in lines:
        ImageDraw.Draw(image).line((start, end), ink)
        panel.show(image)
        assert glass.picture.tobytes() == image.tobytes()


@controllers
def test_only_what_changed_is_sent(controller):
    (panel, glass), image = wired(controller), Image.new("1", (128, 64))
    before = glass.bytes_heard
    panel.show(image)
    assert glass.bytes_heard - before == 4  # it is asked for its status
    before = glass.bytes_heard
    image.paste(255, (100, 16, 110, 24))
    panel.show(image)
    assert glass.bytes_heard - before == 4 + (2 + 3) + (2 + 10)  # 2: address and control


@controllers
@pytest.mark.parametrize("cut_after", [0, 2, 300, 1000])
def test_a_wire_that_comes_loose_in_mid_frame_is_set_up_and_drawn_afresh(controller, cut_after):
    panel, glass = wired(controller)
    panel.show(noise(1))
    glass.cut_after = cut_after
    assert not panel.show(noise(2))
    assert not panel.show(noise(2))
    glass.plugged_in = True
    assert panel.show(noise(2))
    assert glass.picture.tobytes() == noise(2).tobytes()


def test_of_seven_panels_one_drops_out_in_a_race_and_comes_back_and_no_press_is_lost(parts):
    box = Box(parts, virtual_config(6, seat_panels=True), "slowest")
    box.wait_for("cue")
    box.virtual.panels[3].cut_after = 40
    for seat in range(1, 7):
        box.push(seat, after_ms=200 + seat)
    assert box.wait_for("round")["order"] == (1, 2, 3, 4, 5, 6)
    box.wait_until(lambda: str(box.screen().notice) == "Seat 3 screen: lost")
    assert [viewer for viewer in box.virtual.panels if not shows_its_screen(box, viewer)] == [3]
    box.virtual.panels[3].plugged_in = True
    box.wait(300)
    assert all(shows_its_screen(box, viewer) for viewer in box.virtual.panels)
    assert (box.screen().notice, box.told("void")) == (None, [])


def test_a_question_moves_to_the_tables_panel_while_the_seats_own_is_out(parts):
    box = Box(parts, virtual_config(2, seat_panels=True), "fiesen7", cards_each=8, kids=True)
    leader = box.last("start")["leader"]
    box.virtual.panels[leader].plugged_in = False
    box.tap(leader)
    box.wait_until(lambda: "calls next" in box.reads())
    box.tap(leader)
    box.wait_for("fault")
    assert len(box.told("void")) == 1


def test_a_race_cued_on_a_loose_panel_is_void(parts):
    box = Box(parts, one_key_box(), "slowest")
    box.virtual.panels[TABLE].plugged_in = False
    assert box.wait_for("void") == {"reason": "Table screen missed its cue"}
    assert box.told("cue") == []
