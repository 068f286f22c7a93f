"""A pack on a box with no pages, played by its pins, by Buzz! pads and from a terminal."""

from dataclasses import replace

import pytest

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig, Usb
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import VirtualClock, virtual_config
from buzzbox.hardware.virtual.demo import Demo
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox.session.commands import StartMatch
from buzzbox.session.setup import Setup
from buzzbox.terminal.keyboard import Keyboard
from buzzbox_engines.contract import Level
from buzzbox_engines.events import MS, SECOND, TABLE, first_seats
from buzzbox_engines.questions import Question, Style
from buzzbox_engines.registry import game_named
from tests.boxes import Box, one_key_box, session_of, three_key_box
from tests.console.inputs.fake_usb import BUZZ, FakeUsb
from tests.packs import CITY, MIXED, pack_mode, shelve

# Numbers are dealt in order, so the right one's place is known.
LEGS = Question("How many legs has a spider?", ("8",), ("4", "6", "8"))
DAYS = Question("How many days has a week?", ("7",), ("4", "5", "6", "7"))
DOZEN = Question("How many make a dozen?", ("12",))


def begin(box, *questions, people=None, bots=0, pupils=None, **options):
    shelve(box, *questions)
    capabilities, game = box.session.capabilities, game_named("quiz").with_a_pack
    seats = first_seats(people or len(capabilities.keys))
    setup = Setup.fitted(capabilities, game, options, seats, bots, Level.HARD)
    setup = pack_mode(box).with_content(setup)
    paper = replace(setup.content.value, pupils=pupils or {})
    box.send(StartMatch(replace(setup, content=setup.content._replace(value=paper))))
    box.wait_until(lambda: box.session.running)
    return box


def until_it_may_act(box, seat=1):
    box.wait_until(lambda: box.screen(seat).keys or box.screen(seat).view.answers)


def said(box):
    return [mark["said"] for mark in box.wait_for("marks")["marks"]]


def test_one_key_taps_its_way_to_a_choice(parts):
    box = begin(Box(parts, one_key_box(2)), LEGS, CITY, DOZEN)
    assert box.reads().endswith("Questions: 1 Left out: 2")
    until_it_may_act(box)
    for seat in 1, 2, 1, 1, 2, 2, 2:  # the fourth tap comes round to A
        box.tap(seat)
    assert said(box) == ["8", "4"]


def test_a_question_in_letters_that_the_panel_lacks_is_left_out(parts):
    texts = ("한국의 수도는?", "Что это?", "これは何", "این چیست؟")
    box = begin(Box(parts, one_key_box(1)), *(replace(LEGS, text=text) for text in texts))
    assert box.reads().endswith("Questions: 3 Left out: 1")


def test_three_keys_are_three_choices_and_a_lamp_says_locked_in(parts):
    box = begin(Box(parts, three_key_box(2)), DAYS)
    until_it_may_act(box)
    box.tap(1, "C"), box.tap(1, "A")
    assert (box.lit(1), box.lit(2), box.reads(1)) == (True, False, "padlock C Locked in")
    box.tap(2, "B")
    assert said(box) == ["7", box.last("ask")["choices"][1]]


def test_a_number_is_entered_and_mended_on_a_seats_own_panel(parts):
    box = begin(Box(parts, three_key_box(1)), DOZEN, style="closest")
    until_it_may_act(box)
    box.choose(1, "Add 1", "Add 3", "Rub out", "Add 2", "Lock it in")
    assert said(box) == ["12"]


@pytest.mark.parametrize(("for_ms", "gain"), [(60, 1000), (700, -250)])
def test_with_no_host_a_speaker_sees_the_answer_and_owns_up(parts, for_ms, gain):
    box = begin(Box(parts, one_key_box(2)), CITY, style="buzz")
    until_it_may_act(box)
    for _ in range(8):  # hammering the buzzer shows nothing
        box.tap(2)
    assert "Bogot" not in box.reads()
    box.hold(2)
    assert "Bogotá" in box.reads()
    box.hold(2, for_ms)
    assert [mark["gain"] for mark in box.last("marks")["marks"]] == [0, gain]


def test_pupils_with_no_screens_take_turns_to_find_their_names(parts):
    box = begin(Box(parts, one_key_box(2)), LEGS, pupils={5: "Ana", 6: "Bo", 7: "Cy"})
    box.hold(2), box.tap(1)
    assert box.reads().endswith("Seat 1, who are you? Bo")
    box.hold(1)
    assert box.reads().endswith("Seat 2, who are you? Ana")
    box.choose(2, "Ana"), box.hold(2), box.choose(2, "Cy")
    named = [(fact["seat"], fact["pupil"]) for fact in box.told("name")]
    assert named == [(1, 6), (2, 5), (2, None), (2, 7)]


def test_the_terminal_shows_a_persons_own_screen_while_they_enter_a_number(parts):
    box = Box(parts, virtual_config(2, seat_panels=True))
    keyboard = Keyboard(box.virtual)
    until_it_may_act(begin(box, DOZEN, people=1, bots=1, style="closest"))
    assert keyboard.privacy.viewer(box.virtual.pipeline.display) == 1
    for keystroke in "dsd" + "a" * 5 + "d":  # 1, 2, and backwards round to the tick
        keyboard.type(keystroke, box.clock.now_us), box.wait(100)
    assert keyboard.privacy.viewer(box.virtual.pipeline.display) == TABLE
    assert said(box)[0] == "12"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("config", "style"),
    [
        *((three_key_box(2), style) for style in Style),
        *((one_key_box(2), style) for style in Style if style is not Style.CLOSEST),
    ],
)
def test_a_demo_answers_by_the_keys_and_plays_to_the_end(parts, config, style):
    box = Box(parts, config)
    questions = MIXED if style is Style.CLOSEST else (LEGS, DAYS)
    begin(box, *questions, style=style.value)
    Demo(box.virtual, 1).run_in_virtual_time(box.clock)
    answers = [mark["said"] for fact in box.told("marks") for mark in fact["marks"]]
    assert (any if style is Style.BUZZ else all)(answers)
    assert box.told("end")


# Buzz! pads.

PADS = BoxConfig(tuple(SeatConfig(usb=Usb("buzz", pad)) for pad in (1, 2)), TableConfig(Oled()))
BUTTONS = ("red", "yellow", "green", "orange", "blue")  # in the order of their codes


class PadBox(Box):
    """Has the real reader of pads, on a fake USB device, where a `Box` has pins."""

    def __init__(self, parts, usb):
        self.device, self.clock, self.facts = usb.plug(BUZZ), VirtualClock(), []
        hardware = Hardware(PADS, self.clock, parts)
        with fake_buses({(1, 0x3C): FakePanel("ssd1306")}):
            sources, outputs = hardware.sources(), hardware.outputs()
        self.session = session_of(PADS.capabilities, on_fact=self.facts.append)
        self.pipeline = Pipeline(self.session, sources, outputs, PADS.timing, self.clock)
        self.virtual = self

    def _run(self, until_us, done):
        while not done() and self.clock.now_us < until_us:
            self.clock.now_us += 20 * MS
            self.pipeline.turn(self.clock.now_us)
        return done()

    def press(self, pad, colour):
        for down in 1, 0:
            code = 704 + 5 * (pad - 1) + BUTTONS.index(colour)
            self.device.report({code: down}, self.clock.now_us)
            self.wait(60)


@pytest.fixture
def pads(parts, monkeypatch, tmp_path):
    return PadBox(parts, FakeUsb(monkeypatch, tmp_path))


@pytest.mark.parametrize(
    ("colours", "choices"), [(("blue", "yellow"), ["4", "7"]), (("orange", "green"), ["5", "6"])]
)
def test_a_pads_colours_are_four_choices_from_the_top_and_red_is_none(pads, colours, choices):
    until_it_may_act(begin(pads, DAYS))
    pads.press(1, "red"), pads.press(1, colours[0]), pads.press(1, "green")
    assert pads.device.lamps()[:2] == ["1", "0"]
    pads.press(2, colours[1])
    assert said(pads) == choices


def test_a_pad_buzzes_with_red_and_has_no_button_for_a_choice_that_is_not_there(pads):
    until_it_may_act(begin(pads, LEGS, style="buzz"))
    pads.press(1, "yellow"), pads.press(2, "red"), pads.wait(600)
    assert pads.device.lamps()[:2] == ["0", "1"]
    pads.press(2, "red"), pads.press(2, "yellow"), pads.press(1, "blue"), pads.press(2, "green")
    assert [mark["said"] for mark in pads.last("marks")["marks"]] == [None, "8"]


def test_yellow_does_nothing_anywhere_else(pads):
    pads.wait(SECOND // MS)
    before = pads.pipeline.display, pads.session.pressed_us
    pads.press(1, "yellow")
    assert (pads.pipeline.display, pads.session.pressed_us) == before
