"""The counting drills, played by touch."""

import json
from contextlib import ExitStack
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from buzzbox.classroom.lesson import SchoolClass
from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from buzzbox.session.commands import Quit, StartMatch
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill.state import Stage
from buzzbox_engines.events import HOST, Action
from tests.browser.checks import barriers, flaws, flaws_in
from tests.browser.party import SMALL_TV, TABLET, TINY_PHONE
from tests.browser.tables import Table
from tests.browser.tours import LONGEST_US, Tour, first, tour

NAMES = ("Zelda Pupil", "Yusuf Pupil", "Xenia Pupil", "Wanda Pupil")
LONG_NAMES = ("Maximiliana Featherstonehaugh-Cholmondeley", "髙橋 さくらこ", "نیلوفر نیک‌پی", "Bo")


class Classroom(Tour):
    """A room in which every game starts with a class."""

    names = NAMES

    def send(self, command, *more):
        if isinstance(command, StartMatch):
            pupils = tuple(Pupil(at + 1, name, badge=at) for at, name in enumerate(self.names))
            content = SchoolClass(7, "Oak", pupils).as_content()
            command = StartMatch(replace(command.setup, content=content))
        return super().send(command, *more)


def lesson(names, tablets, on_keys=0, language=ENGLISH, **options):
    """What the pages are told while bots stand in for a class."""
    with ExitStack() as parts:
        room = Classroom(parts, language, max(on_keys, 1))
        room.names = names
        room.gather(tablets, ("",), on_keys)
        room.begin("drill", **options)
        room.autoplay(*room.session.people, HOST)
        room._run(room.clock.now_us + LONGEST_US, lambda: room.over)
        return room.pages


def asked(table, page):
    """Waits until this tablet's question can be answered, and returns its right answer."""
    seat = table.seats[table.phones.index(page)]
    table.wait_until(lambda: (turn := table.state.turn_of(seat)) and turn.stage is Stage.OPEN)
    table.wait(500)
    return table.state.turn_of(seat).question.answer


def button(page, name):
    return page.locator("#stage").get_by_role("button", name=str(name), exact=True)


def animals(page, within):
    found = page.locator(f"{within} [data-badge]").all()
    return [int(each.get_attribute("data-badge")) for each in found]


def a_wrong_key(page, answer):
    return page.locator(".key").filter(has_not=page.get_by_text(str(answer), exact=True)).first


def test_the_loudspeaker_button_asks_for_the_question_again_and_is_no_answer(party):
    table = Table(party, "drill", in_hand=1, size=TINY_PHONE, kind="missing")
    (tablet,) = table.phones
    answer, seat = asked(table, tablet), table.seats[0]
    button(tablet, "Hear it again").tap()
    table.wait_until(lambda: table.state.turn_of(seat).reading.number == 1)
    assert table.state.turn_of(seat).stage is Stage.OPEN
    assert flaws(tablet) == []
    a_wrong_key(tablet, answer).tap()
    table.wait_until(lambda: table.state.turn_of(seat).stage is Stage.MARKED)
    expect(button(tablet, "Hear it again")).to_be_disabled()
    asked(table, tablet)
    tablet.evaluate("speechSynthesis.getVoices = () => []")
    table.room.web.voiceless = frozenset({"en"})
    table.wait(600)
    expect(tablet.locator(".asking")).to_be_visible()
    expect(button(tablet, "Hear it again")).to_have_count(0)


def test_a_pupil_who_misses_everything_ends_with_a_star_for_trying(party, monkeypatch):
    monkeypatch.setattr("tests.browser.tables.Tour", Classroom)
    table = Table(party, "drill", in_hand=1, size=TINY_PHONE, each=1)
    (tablet,) = table.phones
    table.tap(button(tablet, "I'm here"))
    for _ in "the question", "its return", "the easy last one":
        table.tap(a_wrong_key(tablet, asked(table, tablet)))
    table.wait_until(lambda: table.data(tablet)["progress"]["finished"])
    expect(tablet.locator(".own-stars")).to_have_text("Good try!")
    expect(tablet.locator(".heap .art")).to_have_count(1)
    expect(tablet.locator("#status")).to_have_text("")
    assert flaws(tablet) == []


def test_a_class_takes_its_turns_at_two_tablets_and_fills_the_rocket(party, monkeypatch):
    monkeypatch.setattr("tests.browser.tables.Tour", Classroom)
    table = Table(party, "drill", in_hand=2, size=TABLET, each=2)
    one, two = table.phones
    expect(table.tv.locator(".tag")).to_have_text(["Zelda Pupil", "Yusuf Pupil"])
    assert barriers(one) == []
    locked = party.puppet("/", SMALL_TV)
    locked.show(table.room.posts["public"][-1])
    expect(locked.page.locator(".tag")).to_have_text(["", ""])
    assert animals(locked.page, ".tag") == [0, 1]
    expect(locked.page.locator(".locked")).to_contain_text("Press Unlock")
    assert flaws(locked.page) == []

    expect(two.get_by_role("button")).to_have_count(1)  # their animal, and no menu
    table.room.send(Action("away", 2))
    table.wait(100)
    expect(two.locator(".greeting")).to_have_text("Xenia Pupil")
    for group in (one, two), (one,):
        table.wait_until(lambda: table.data(one)["phase"] == "handover")
        table.wait(1500)
        for tablet in group:
            table.tap(button(tablet, "I'm here"))
        for tablet in group * 2:
            answer = asked(table, tablet)
            expect(tablet.locator(".thing")).to_have_count(answer)
            table.tap(button(tablet, answer))
            expect(tablet.locator(".headline")).to_have_text("Yes! A star!")
        if two in group:
            table.wait_until(lambda: table.data(two)["progress"]["finished"])
            assert (animals(one, ".own-stars"), animals(one, ".pass")) == ([0], [3])
            assert (animals(two, ".own-stars"), animals(two, ".pass")) == ([2], [])
            assert flaws(one) == []
    expect(two.locator(".headline")).to_contain_text("All done!")
    expect(one.locator("#status")).to_have_text("2")

    table.wait_until(lambda: table.data(table.tv)["phase"] == "over")
    for page in table.tv, one:
        expect(page.locator("#stage")).to_contain_text("We did it!")
        expect(page.locator(".stars")).to_have_text("Stars: 6")
        expect(page.locator(".tank .won")).to_have_count(4)  # 70 % of six questions
    assert animals(table.tv, ".played") == [0, 2, 3]
    table.wait(8000)
    expect(table.tv.locator(".rocket")).to_be_visible()
    table.wait(2000)
    expect(table.tv.locator(".results")).to_be_visible()
    table.room.send(Quit())
    table.wait(100)
    for tablet, badge in (one, 3), (two, 2):
        assert animals(tablet, ".own-stars") == [badge]
        expect(tablet.locator(".heap .art")).to_have_count(2)
        expect(tablet.locator(".stars")).to_have_text("Stars: 6")
    assert "Pupil" not in json.dumps(table.room.posts["public"])
    assert "Zelda" not in json.dumps(table.room.posts["phone:2"])


def test_after_a_miss_the_things_are_counted_out_and_only_that_tablet_knows(party):
    table = Table(party, "drill", in_hand=2, year=1, limit=10)
    ana, ben = table.phones
    answer = asked(table, ana)
    others = [table.data(page) for page in (table.tv, ben)]
    for _ in range(2):  # the second touch is of one that has been counted
        ana.locator(".thing").last.tap(force=True)
        table.wait(400)
        expect(ana.locator(".counted")).to_have_text(["1"])
    table.tap(a_wrong_key(ana, answer))
    expect(ana.locator(".counted")).to_have_text([str(n + 1) for n in range(answer)])
    expect(ana.locator(".option.found")).to_have_text(str(answer))
    assert [table.data(page) for page in (table.tv, ben)] == others


def test_in_turns_the_tv_has_the_question_and_names_nobody_beside_a_miss(party):
    table = Table(party, "drill", in_hand=2, kind="count", start=38)
    ana, ben = table.phones
    asked(table, ana)
    expect(table.tv.locator(".asking .tag")).to_have_text("Ana")
    expect(table.tv.locator(".number")).to_have_text(["38", "?"])
    expect(table.tv.locator(".option")).to_have_text(ana.locator(".key").all_inner_texts())
    expect(ben.locator(".answers")).to_have_text("Ana's turn")
    table.tap(a_wrong_key(ana, 39))
    for page in table.tv, ana:
        expect(page.locator(".stops text")).to_have_text(["36", "37", "38", "39", "40"])
        expect(page.locator(".stops .found")).to_have_text("39")
    expect(table.tv.locator(".tag.called")).to_have_count(0)


def test_a_press_on_the_slip_tells_nobody_until_all_have_had_their_chance(party):
    table = Table(party, "drill", in_hand=2, kind="spot", start=1)
    ana, ben = table.phones
    answer = asked(table, ana)
    table.wait_until(lambda: table.data(table.tv)["task"]["beat"] == answer - 1)
    table.wait(100)
    slip = table.tv.locator(".newest").text_content()
    table.tap(ana.locator(".key"))
    expect(ana.locator(".answers")).to_have_text("Wait for the others")
    expect(table.tv.locator(".stars")).to_have_text("0 of 11")
    table.tap(ben.locator(".key"))
    expect(table.tv.locator(".stars")).to_have_text("2 of 11")
    expect(table.tv.locator(".headline")).to_contain_text(f"It is {answer}, not {slip}")


def test_with_one_key_ten_is_tapped_out_quickly_and_eleven_is_pressed_when_lit(party):
    table = Table(party, "drill", phones=1, kind="count", start=9, one_key=True)
    (ana,) = table.phones
    for _ in range(asked(table, ana)):
        table.tap(ana.locator(".key"), then_ms=150)
    expect(ana.locator(".tally i")).to_have_count(10)
    table.wait_until(lambda: table.state.stars == 1)
    asked(table, ana)
    while ana.locator(".option.lit").inner_text() != "11":
        table.wait(2500)
    table.tap(ana.locator(".key"))
    assert table.state.stars == 2


def test_a_tablet_remembers_the_number_pad_which_has_a_minus_only_below_zero(party):
    table = Table(party, "drill", phones=1, size=TINY_PHONE, kind="count", start=21, step=-10)
    (ana,) = table.phones
    asked(table, ana)
    table.tap(button(ana, "Number pad"))
    table.reload(ana)
    expect(ana.locator(".key")).to_have_count(0)
    expect(button(ana, "Minus")).to_have_count(0)
    for keys in ("1", "7", "Delete", "1"), ("1",), ("9", "Minus"):
        asked(table, ana)
        for name in keys:
            table.tap(button(ana, name), then_ms=100)
        assert flaws(ana) == []
        table.tap(button(ana, "OK"))
    assert table.state.stars == 3
    asked(table, ana)
    table.tap(button(ana, "Show choices"))
    expect(ana.locator(".key")).to_have_count(3)


def a_count(language=ENGLISH):
    def wanted(data):
        return data["task"] and len(data["task"]["numbers"]) == 3

    options = {"kind": "count", "start": 4, "each": 2}
    return first("drill", "/seat", wanted, language=language, seats=1, **options)


def test_the_pad_takes_a_keyboard_and_acts_as_a_finger_goes_down(party):
    tablet = party.puppet("/seat", TABLET)
    tablet.show(a_count())
    moving = "stage => stage.getAnimations({ subtree: true }).length"
    assert tablet.page.locator("#stage").evaluate(moving) == 0  # its clock is already running
    for key in "4", "7", "Backspace", "2", "-", "Enter":
        tablet.page.keyboard.press(key)
    assert tablet.sent == [{"type": "number", "value": -42}]
    button(tablet.page, 5).hover()
    for edge in tablet.page.mouse.down, tablet.page.mouse.up:
        edge()
        expect(tablet.page.locator("output")).to_have_text("5")


@pytest.mark.parametrize("language", [LANGUAGES["fa"]], ids=["fa"])
def test_in_persian_counts_and_keys_run_left_to_right_and_any_digits_are_typed(party, language):
    tablet = party.puppet("/seat", TABLET, reduced_motion="reduce")
    tablet.show(a_count(language))
    expect(tablet.page.locator(".number")).to_have_text(["۴", "۵", "؟"])  # noqa: RUF001
    for selector in ".number", ".key":
        lefts = [each.bounding_box()["x"] for each in tablet.page.locator(selector).all()]
        assert lefts == sorted(lefts)
    for key in "۴", "\uff12":
        tablet.page.locator("body").dispatch_event("keydown", {"key": key})
    expect(tablet.page.locator("output")).to_have_text("۴۲")
    tablet.page.keyboard.press("Enter")
    assert tablet.sent == [{"type": "number", "value": 42}]


def test_the_other_kinds_and_options_are_whole_too(party):
    tours = [
        tour("drill", seats=1, year=2, each=6),
        tour("drill", seats=1, kind="missing", start=-10_000, step=-1000, each=4),
        tour("drill", seats=1, kind="bounce", limit=12, start=8, each=6, one_key=True),
        tour("drill", seats=2, kind="fizz", start=12, each=2, on_keys=1),
        tour("drill", seats=2, kind="spot", each=3, lives=1, teams="0,1,2", ranking=True),
        lesson(LONG_NAMES, 1, on_keys=1, kind="count", each=1, own_screens=False),
    ]
    pages = {path: [m for each in tours for m in each[path]] for path in ("/", "/seat")}
    assert flaws_in(party, pages) == []


def test_a_resting_hand_answers_nothing_and_a_finger_beside_it_does(party):
    tablet = party.puppet("/seat", TABLET)
    tablet.show(a_count() | {"lesson": "on"})
    screen = tablet.page.context.new_cdp_session(tablet.page)
    boxes = [key.bounding_box() for key in tablet.page.locator(".key").all()]
    a, b, c = ({"id": at, "x": box["x"] + 40, "y": box["y"] + 40} for at, box in enumerate(boxes))
    palm = a | {"radiusX": 70, "radiusY": 60}
    for points in [a, b], [], [palm], [], [palm], [palm, c], []:
        kind = "touchStart" if points else "touchEnd"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tablet.page.evaluate("jump(400)")
    keys = [(each["key"], each["down"]) for each in tablet.sent if each["type"] == "key"]
    assert keys == [("C", True), ("C", False)]
