"""A dip in power wipes a panel's set-up and memory, and the wire reports no error."""

import pytest

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.core.capabilities import Output
from buzzbox.core.display import Display, Screen, Signal
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox.render.frame import frame
from buzzbox_engines.events import MS, SECOND, TABLE
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Big
from buzzbox_engines.words import plain
from tests.boxes import Box, one_key_box, three_key_box
from tests.console.outputs.test_panels import shows_its_screen

FRAME_BYTES, PAGE_BYTES = 1024, 128
SEATS = (1, 2, 3, 4, 5, 6)


@pytest.fixture(params=[True, False], ids=["tells its status", "cannot be read"])
def tells_status(request, monkeypatch):
    def glass(controller, height):
        panel = FakePanel(controller, height)
        panel.tells_status = request.param
        return panel

    monkeypatch.setattr("buzzbox.hardware.virtual.box.FakePanel", glass)
    return request.param


def dip(box):
    for panel in box.virtual.panels.values():
        panel.lose_power()
        assert panel.picture.getbbox() is None


def all_are_right(box):
    return all(shows_its_screen(box, viewer) for viewer in box.virtual.panels)


@pytest.mark.parametrize("still_for_s", [3, 5, 11, 64, 400])
def test_a_still_picture_is_back_within_10_s_and_as_dim_as_before(parts, tells_status, still_for_s):
    box = Box(parts, three_key_box())
    box.wait(still_for_s * 1000)
    contrasts = [panel.contrast for panel in box.virtual.panels.values()]
    dip(box)
    box.wait(10_000)
    assert all_are_right(box)
    assert [panel.contrast for panel in box.virtual.panels.values()] == contrasts


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_a_panel_that_dips_just_before_go_shows_go(parts, tells_status, driver):
    config = one_key_box(oled=Oled(driver=driver))
    rehearsal = Box(parts, config, "slowest")
    rehearsal.wait_for("cue")
    box = Box(parts, config, "slowest")
    box.wait((rehearsal.clock.now_us - box.clock.now_us) / MS - 1)
    assert box.told("cue") == []
    dip(box)
    box.wait_for("cue")
    assert (box.reads(), all_are_right(box), box.told("void")) == ("GO!", True, [])


@pytest.mark.sweep
def test_a_dark_box_leaves_its_wire_alone_and_wakes_with_every_panel_right(parts, tells_status):
    box = Box(parts, three_key_box())
    box.wait(31 * 60_000)
    dip(box)
    heard = [panel.bytes_heard for panel in box.virtual.panels.values()]
    box.wait(60_000)
    assert [panel.bytes_heard for panel in box.virtual.panels.values()] == heard
    box.tap(1)
    assert all_are_right(box)


def test_a_still_panel_whose_wire_is_loose_is_named_within_10_s(parts, tells_status):
    box = Box(parts, three_key_box())
    box.wait(3000)
    box.virtual.panels[2].plugged_in = False
    box.wait(10_000)
    assert list(map(str, box.virtual.pipeline.dispatcher.notices)) == ["Seat 2 screen: lost"]


class Wire:
    """Seven panels on one multiplexer, and a clock that runs as their bytes pass at 100 kHz."""

    US_PER_BYTE = 90

    def __init__(self, parts, tells_status):
        self.panels = {viewer: FakePanel("ssd1306") for viewer in (TABLE, *SEATS)}
        for panel in self.panels.values():
            panel.tells_status = tells_status
        seats = tuple(SeatConfig((seat,), oled=Oled(32 + seat)) for seat in SEATS)
        config = BoxConfig(seats, TableConfig(Oled(32)))
        self.idle = VirtualClock()
        with fake_buses({(o.bus, o.address): self.panels[v] for v, o in config.oleds.items()}):
            self.outputs = Hardware(config, self.now_us, parts).outputs()
        [self.writer] = self.outputs.writers
        self.show()
        self.writer.flush()

    def now_us(self):
        heard = sum(panel.bytes_heard for panel in self.panels.values())
        return self.idle.now_us + heard * self.US_PER_BYTE

    def show(self, *cued):
        """A cue changes one digit."""
        self.screens = {v: Screen(View((Big(plain(str(int(v in cued)))),))) for v in self.panels}
        signals = tuple(Signal(10 + viewer, Output("screen", viewer)) for viewer in cued)
        self.outputs.show(Display(self.screens, signals, (), ()))

    def cue(self, *viewers):
        """Returns how long the last of them took to be reported."""
        asked_us = self.now_us()
        self.show(*viewers)
        self.writer.flush()
        assert len(self.outputs.reports) == len(viewers)
        return self.outputs.reports[-1].at_us - asked_us

    def all_are_right(self):
        return all(
            panel.picture.tobytes() == frame(self.screens[viewer]).tobytes()
            for viewer, panel in self.panels.items()
        )


def test_a_cue_on_a_sound_panel_waits_for_no_redraw(parts):
    assert Wire(parts, tells_status=True).cue(TABLE) < FRAME_BYTES / 4 * Wire.US_PER_BYTE


@pytest.mark.parametrize("dipped", [False, True])
def test_a_cue_is_timed_from_its_last_change_on_the_glass(parts, tells_status, dipped):
    wire, changes_us = Wire(parts, tells_status), []
    if dipped:
        wire.panels[TABLE].lose_power()
    wire.panels[TABLE].on_change = lambda: changes_us.append(wire.now_us())
    wire.cue(TABLE)
    assert (wire.outputs.reports[0].at_us, wire.all_are_right()) == (changes_us[-1], True)


def test_cues_for_six_seats_are_not_spread_out_by_redraws(parts, tells_status):
    assert Wire(parts, tells_status).cue(*SEATS) < 6 * FRAME_BYTES / 4 * Wire.US_PER_BYTE


def test_six_seats_that_dip_before_their_cues_are_put_right_at_once(parts, tells_status):
    wire = Wire(parts, tells_status)
    for seat in SEATS:
        wire.panels[seat].lose_power()
    wire.cue(*SEATS)
    assert wire.all_are_right()


def test_a_cue_waits_for_one_page_at_most_of_a_routine_refresh(parts):
    undisturbed_us = Wire(parts, tells_status=True).cue(TABLE)
    wire, asked_us = Wire(parts, tells_status=True), []
    write = wire.panels[1].write

    def cue_meanwhile(control, payload):
        if not asked_us:
            asked_us.append(wire.now_us())
            wire.show(TABLE)
        write(control, payload)

    wire.panels[1].write = cue_meanwhile
    wire.idle.now_us += 10 * SECOND
    wire.show()
    wire.writer.flush()
    waited_us = wire.outputs.reports[0].at_us - asked_us[0] - undisturbed_us
    assert waited_us < 1.5 * PAGE_BYTES * Wire.US_PER_BYTE  # the page, and the set-up before it
    assert wire.all_are_right()


@pytest.mark.parametrize("transfers", range(1, 24))
def test_a_second_dip_in_the_middle_of_the_repair_is_mended_too(parts, tells_status, transfers):
    box = Box(parts, one_key_box())
    box.wait(3000)
    panel, left = box.virtual.panels[TABLE], [transfers]
    write = panel.write

    def dip_meanwhile(control, payload):
        write(control, payload)
        left[0] -= 1
        if left[0] == 0:
            panel.lose_power()

    dip(box)
    panel.write = dip_meanwhile
    box.wait_until(lambda: left[0] <= 0)
    box.wait(10_000)
    assert all_are_right(box)
