"""The host's page: running games, and looking after players, classes and the box."""

# ruff: noqa: RUF001

import csv
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from tests.browser.checks import barriers, share_of
from tests.browser.hosting import SPILT, evening
from tests.browser.party import (
    LAPTOP,
    SMALL_TV,
    STILL,
    TINY_PHONE,
    Puppet,
    choose,
    enter,
    quiz_with_no_clock,
)

pytestmark = pytest.mark.xdist_group("hosting")

in_every_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
in_japanese_and_persian = pytest.mark.parametrize(
    "language", [LANGUAGES["ja"], LANGUAGES["fa"]], ids=["ja", "fa"]
)


def puppet_at(party, moment, size=TINY_PHONE, **changes):
    host = party.puppet("/host", size, reduced_motion="reduce")
    host.show(evening(party.language)[moment]["host"] | changes)
    return host


def names_on(host):
    return host.locator("#players input").evaluate_all("all => all.map((each) => each.value)")


def test_a_quiz_from_its_card_to_its_scores(party):
    host = party.unlocked("/host", TINY_PHONE)
    ana, ben = party.phone("Ana"), party.phone("=<b>Ben</b>")
    choose(host, *quiz_with_no_clock(2), "arm the buzzers")
    expect(host.locator("#moment")).to_have_text("BUZZ!")
    ben.locator(".key").tap()
    expect(host.locator("#moment")).to_have_text("=<b>Ben</b> is answering")
    ana.locator(".key").tap()
    choose(host, "wrong")
    expect(host.locator("#moment")).to_have_text("Ana is answering")
    choose(host, "correct")
    undo = host.get_by_role("button", name=re.compile(r"Undo: .?Ana.? right, \+1"))
    undo.dblclick(delay=100)  # and Ben's mark stands
    expect(host.locator("#moment")).to_have_text("Ana is answering")
    choose(host, "correct", "Pause")
    expect(host.locator("#state")).to_have_text("Paused")
    choose(host, "Resume")
    expect(host.locator("#state")).to_have_text("Playing")
    host.get_by_role("button", name="End the quiz").dblclick()
    expect(host.locator("#question")).to_have_text("End the quiz?")
    expect(host.locator("#state")).to_have_text("Playing")
    host.keyboard.press("Escape")
    choose(host, "End the quiz", "Yes, end it")
    expect(host.locator("#menu h3")).to_have_text("Ana wins!")
    expect(host.locator("#menu li .who")).to_have_text(["Ana", "=<b>Ben</b>"])
    expect(host.locator("#menu li .score")).to_contain_text(["1", "0"])
    with host.expect_download() as saving:
        host.get_by_role("link", name="Save the results").click()
    assert list(csv.reader(saving.value.path().read_text("utf-8-sig").splitlines())) == [
        ["Ranking", "Name", "Team", "Score"],
        ["1", "Ana", "", "1"],
        ["2", "'=<b>Ben</b>", "", "0"],
    ]
    choose(host, "Rematch")
    expect(host.locator("#moment")).to_have_text("Question 1")


def test_a_quiz_by_keyboard_alone(party):
    host = party.blank(LAPTOP, **STILL)
    host.goto("/unlock?next=/host")
    expect(host.get_by_label("PIN")).to_be_focused()
    host.keyboard.type(f"{party.pin}\n")
    ana, _ = party.phone("Ana"), party.phone("Ben")
    for label in *quiz_with_no_clock(2), "arm the buzzers":
        enter(host, label)
    expect(host.locator("#moment")).to_have_text("BUZZ!")
    ana.locator(".key").tap()
    enter(host, "wrong")
    expect(host.locator("#moment")).to_have_text("Ana was wrong")


def test_what_is_needed_now_is_in_view_on_the_smallest_phone(party):
    wanted = {
        "lobby": ["Last one loses"],
        "a game": ["Start"],
        "asking": ["arm the buzzers", "Pause"],
        "answering": ["correct", "wrong", "Pause"],
        "paused": ["Resume"],
        "result": ["Rematch"],
    }
    host = puppet_at(party, "nobody")
    for moment, labels in wanted.items():
        host.show(evening(ENGLISH)[moment]["host"])
        for label in labels:
            button = host.page.locator("#now").get_by_role("button", name=label).first
            expect(button).to_be_in_viewport(ratio=1)
    expect(host.page.locator("#menu li").first).to_be_in_viewport(ratio=1)


def test_a_tap_that_was_meant_for_the_last_button_marks_nobody(party):
    host = puppet_at(party, "armed")
    box = host.page.locator("#keys").bounding_box()
    under_the_finger = """([message, x, y]) => {
      tell(JSON.stringify(message));
      return document.elementFromPoint(x, y).closest("button");
    }"""
    spot = box["x"] + 30, box["y"] + 30
    assert not host.page.evaluate(under_the_finger, [evening(ENGLISH)["answering"]["host"], *spot])
    host.page.get_by_role("button", name="correct").click()
    assert [message["type"] for message in host.sent] == ["do"]


@in_every_language
def test_every_moment_is_whole_and_has_no_barrier(party, language):
    host, found = puppet_at(party, "nobody"), []
    audited = share_of(language, ("nobody", "lobby", "answering", "a drill", "result", "service"))
    for moment, told in evening(language).items():
        host.show(told["host"])
        if moment == "its rules":
            expect(host.page.locator(".rule").first).to_be_visible()
        host.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        for width, height in LAPTOP, TINY_PHONE:
            host.page.set_viewport_size({"width": width, "height": height})
            found += [(moment, width, flaw) for flaw in host.page.evaluate(SPILT)]
        if moment in audited:
            found += [(moment, barrier) for barrier in barriers(host.page)]
        words = host.page.locator("main").inner_text()
        found += [
            (moment, each) for each in re.findall(r"\b[Ss]eats? \d|\d seats|undefined", words)
        ]
    assert found == []


@in_every_language
def test_the_other_doors_and_the_box_are_whole_and_have_no_barrier(party, language):
    party.share_a_box()
    page = party.blank(TINY_PHONE, **STILL)
    doors = {
        "/seat": "#join",
        "/unlock?problem=1": ".problem",
        f"/box?pin={party.pin}": "#seats .key",
    }
    for path, ready in doors.items():
        page.goto(path)
        page.wait_for_selector(ready)
        expect(page.locator("html")).to_have_attribute("lang", language.code)
        for width, height in LAPTOP, TINY_PHONE:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(SPILT) == [], (path, width)
        if path in share_of(language, doors):
            assert barriers(page) == [], path


def test_the_host_names_orders_and_removes_and_no_update_disturbs_typing(party):
    host, ana = party.unlocked("/host"), party.phone("Ana")
    host.get_by_label("Rename Ana").fill("Anas")
    party.phone("Ben")
    party.phone("Cy")
    expect(host.locator("#players li")).to_have_count(3)
    host.keyboard.type("tasia\n")
    expect(ana.locator("#me .who")).to_have_text("Anastasia")

    host.get_by_role("button", name="Order of play").click()
    expect(host.get_by_label("Anastasia plays earlier")).to_be_disabled()
    host.get_by_label("Anastasia plays later").click()
    expect(host.get_by_label("Ben plays earlier")).to_be_disabled()
    host.keyboard.press("Enter")  # the focus has gone with her
    expect(host.get_by_label("Anastasia plays later")).to_be_disabled()
    assert names_on(host) == ["Ben", "Cy", "Anastasia"]

    host.get_by_role("button", name="Order of play").click()
    host.get_by_label("Remove Anastasia").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(ana.get_by_role("button", name="Join")).to_be_visible()


def test_a_rude_name_is_kept_off_the_tv_until_the_host_allows_it(party):
    host, tv, phone = (
        party.unlocked("/host"),
        party.unlocked("/", SMALL_TV),
        party.blank(TINY_PHONE, **STILL),
    )
    phone.goto(f"/seat?code={party.code}")
    phone.get_by_label("Your name").fill("Dick")
    phone.get_by_role("button", name="Join").click()
    expect(phone.locator("#renamed")).to_contain_text("so you are Pink Square for now")
    expect(tv.locator("#stage .who")).to_have_text("Pink Square")
    expect(host.locator("#players")).to_contain_text("Everyone sees Pink Square")
    assert names_on(host) == ["Dick"]

    host.get_by_label("Show the name Dick").click()
    expect(tv.locator("#stage .who")).to_have_text("Dick")
    expect(phone.locator("#renamed")).to_be_empty()
    host.get_by_label("Hide the name Dick").click()
    expect(tv.locator("#stage .who")).to_have_text("Pink Square")


def test_the_host_takes_initials_off_the_boards(party):
    host = puppet_at(party, "service")
    host.page.get_by_label("Remove WAM").click()
    host.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    host.page.wait_for_function("() => sent.length")
    assert host.sent == [{"type": "unsign", "initials": "WAM"}]


def test_the_host_is_asked_before_a_removal_without_the_dialog_element(party):
    party.share_a_box()
    page = party.blank(LAPTOP, **STILL)
    page.add_init_script("delete HTMLDialogElement.prototype.showModal")  # as in Safari 14
    host, told = Puppet(page, f"/host?pin={party.pin}"), evening(ENGLISH)["lobby"]["host"]
    host.show(told)
    page.once("dialog", lambda question: question.dismiss())
    page.locator("[data-remove]").last.click()
    page.once("dialog", lambda question: question.accept())
    page.get_by_label("Remove Wolfgang").click()
    page.wait_for_function("() => sent.length")
    [seat] = (each["seat"] for each in told["players"] if each["name"].startswith("Wolfgang"))
    assert [(each["type"], each["seat"]) for each in host.sent] == [("remove", seat)]


def test_the_host_sets_the_date_and_switches_off(party):
    host = party.blank(LAPTOP, **STILL)
    host.clock.set_fixed_time(datetime(2041, 3, 4, 10, 30))
    host.goto(f"/host?pin={party.pin}")
    host.get_by_role("button", name="Set the box's clock").click()
    expect(host.locator("#date")).to_contain_text("2041-03-04 10:3")
    expect(host.locator("#wrong-date")).to_be_hidden()
    host.get_by_role("button", name="Switch off").click()
    host.get_by_role("dialog").get_by_role("button", name="Switch off").click()
    assert party.process.wait(30) == 0
    expect(host.get_by_text("Offline. The box")).to_be_visible()
    host.close()
    party.complaints[:] = [each for each in party.complaints if "ERR_CONNECTION" not in each]


def test_starting_a_drill_in_the_middle_of_another_asks_first(party):
    host = puppet_at(party, "result", stage="playing", can_teach=True)
    host.page.locator("#lesson").evaluate("form => form.requestSubmit()")
    expect(host.page.locator("#question")).to_contain_text("End the game that is on")
    host.page.keyboard.press("Escape")
    expect(host.page.locator("#asking")).to_be_hidden()
    assert host.sent == []


def test_the_host_is_told_why_a_lesson_has_ended(party):
    screen = evening(party.language)["lobby"]["host"]["screen"] | {"hint": "Ended: no pupils left"}
    host = puppet_at(party, "lobby", screen=screen).page
    expect(host.locator("#notices li")).to_have_text(["Ended: no pupils left"])


def test_the_host_picks_another_address(party):
    host = puppet_at(party, "lobby", addresses=["10.0.0.7:80"])
    expect(host.page.locator("#network")).to_be_hidden()
    several = {"address": "10.0.0.7:80", "addresses": ["b.local:80", "10.0.0.7:80"]}
    host.show(evening(ENGLISH)["lobby"]["host"] | several)
    choice = host.page.get_by_label("Try another address")
    expect(choice).to_have_value("10.0.0.7:80")
    choice.select_option("b.local:80")
    assert host.sent == [{"type": "address", "address": "b.local:80"}]


@in_japanese_and_persian
def test_a_class_and_its_report_are_whole_on_a_phone(party, language):
    host = party.unlocked("/host", TINY_PHONE)
    host.locator("#roster [name=name]").fill("Oak")
    host.locator("#roster textarea").fill("Ada Example\nپریسا نمونه\n架空 一郎")
    host.locator("#roster > button").click()
    host.locator("[data-step=confirm]").click()
    expect(host.locator("#classes li")).to_have_count(1)
    host.locator("#lesson button").click()
    expect(host.locator("#begin")).to_be_visible()
    assert host.evaluate(SPILT) == barriers(host) == []
    host.goto("/classes/1/report.html")
    assert host.evaluate(SPILT) == []


@in_japanese_and_persian
def test_a_classs_quiz_shows_who_has_which_tablet_and_then_offers_their_answers(party, language):
    seat = evening(language)["result"]["host"]["players"][0]["seat"]
    live = [
        {"name": "Ada Example", "right": 1, "asked": 2, "last": "<i>Mars</i>", "seat": seat},
        {"name": "پریسا نمونه", "right": 0, "asked": 2, "last": "W" * 20, "seat": None},
    ]
    host = puppet_at(party, "result", live=live, quizzed=7).page
    expect(host.locator("#live tr", has=host.locator(".badge"))).to_contain_text("<i>Mars</i>")
    expect(host.locator("#report a")).to_have_attribute("href", "/classes/7/answers.xlsx")
    assert host.evaluate(SPILT) == barriers(host) == []


def test_a_teacher_points_out_the_names_and_later_adds_and_corrects_some(party):
    def press(name):
        host.locator("#adding").get_by_role("button", name=name).click()

    host = party.unlocked("/host", TINY_PHONE)
    table = b"Kin,Pet,Who\nExampel,Rex,Ada\nTale,Tom,Tim\nStory,Pip,Cy\nYarn,Ace,Di\n"
    host.get_by_label("The class's name").fill("Oak")
    upload = {"name": "oak.csv", "mimeType": "text/csv", "buffer": table}
    host.get_by_label("Or choose a list").set_input_files(upload)
    host.get_by_label("Paste the names").fill("Ed\nFlo")
    for name in "Check the list", "Who", "Kin", "first row holds headings", "Check the list":
        press(name)
    expect(host.locator(".joined bdi")).to_contain_text(["Ada Exampel", "Di Yarn", "Flo"])
    press("Import the class")
    expect(host.locator("#classes")).to_contain_text("Pupils: 6")

    host.get_by_role("button", name="Import a newer list").click()
    host.get_by_label("Paste the names").fill("Sam, Ali\nAda Example\nTom Tale")
    press("Check the list")
    press("2 children")
    expect(host.locator(".joined bdi")).to_have_text(["Sam", "Ali", "Tom Tale"])
    press("Replace the list")
    expect(host.locator(".left bdi")).to_have_count(5)
    assert host.evaluate(SPILT) == barriers(host) == []
    press("Just add these")
    press("Import the class")
    expect(host.locator("#said")).to_contain_text("Renamed: Ada Exampel is now Ada Example.")
    expect(host.locator("#classes")).to_contain_text("Pupils: 9")
