"""A teacher's term in small, on a real box with real tablets, in real time."""

# ruff: noqa: RUF001

import csv
import re
import signal

import pytest
from playwright.sync_api import expect

from buzzbox.classroom.classes import class_called
from buzzbox.storage.database import opened
from buzzbox_engines.drill.stray_taps import TO_SEE_A_NAME_US, TO_SEE_A_QUESTION_US
from tests.browser.hosting import SPILT
from tests.browser.party import TINY_PHONE, choose
from tests.console.classroom.marks import RIGHT, WRONG_TEN, mark

pytestmark = pytest.mark.xdist_group("waiting")

SPARE_MS = 300


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def take_up(tablet, name):
    expect(tablet.locator(".greeting")).to_contain_text(name)
    tablet.wait_for_timeout(TO_SEE_A_NAME_US / 1000 + SPARE_MS)
    tablet.get_by_role("button", name="I'm here").tap()


def answer_wrongly(tablet):
    expect(tablet.locator(".answers button").first).to_be_enabled()
    tablet.wait_for_timeout(TO_SEE_A_QUESTION_US / 1000 + SPARE_MS)
    tablet.keyboard.type("777\n")
    expect(tablet.locator(".answers button")).to_have_count(0)  # the mark has taken their place


def answers_by_pupil(host):
    with host.expect_download() as download:
        host.locator("#classes").get_by_role("link", name="CSV").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        return {row["Pupil"]: int(row["Answers"]) for row in csv.DictReader(file)}


def test_a_term_from_pasted_names_to_an_erased_child(party):
    host = party.unlocked("/host", TINY_PHONE)
    host.context.add_init_script("window.print = () => { document.title = 'printed' }")

    def card(name):
        return host.locator("#live .learner", has_text=name)

    def paste(names):
        host.get_by_label("The class's name").fill("2B")
        host.get_by_label("Paste the names").fill(names)
        press(host, "Check the list")
        press(host, "Import the class")

    paste("Ada Exampel\n<i>Bo</i> Sample\nپریسا نمونه")
    expect(host.locator("#class option:checked")).to_have_text("2B")
    host.locator("#year").select_option(host.locator("[data-preset=year2]").inner_text())
    press(host, "Start the drill")
    expect(host.locator("#now").get_by_alt_text("QR code")).to_be_visible()
    expect(host.get_by_role("button", name="Begin")).to_be_disabled()
    tablet = party.phone("Tablet")
    press(host, "Begin")
    take_up(tablet, "Ada Exampel")
    answer_wrongly(tablet)
    assert host.evaluate(SPILT) == []

    # A corrected name and a newcomer, in mid-lesson.
    paste("Ada Example\n<i>Bo</i> Sample\nپریسا نمونه\nCy Newcomer")
    expect(tablet.locator("#me .who")).to_have_text("Ada Example")
    expect(card("Ada Example")).to_contain_text("0 of 1 right so far")
    expect(card("Cy Newcomer")).to_have_attribute("data-standing", "waiting")

    # The process is killed as a mark appears. No page is reloaded, and nobody types a code.
    answer_wrongly(tablet)
    party.box.restart(signal.SIGKILL)
    expect(host.locator("#state")).to_have_text("Paused")
    expect(card("Ada Example")).to_contain_text("0 of 2")
    choose(host, "Resume")
    answer_wrongly(tablet)
    choose(host, "End the drill", "Yes, end it")
    expect(host.locator("#state")).to_have_text("Finished")
    party.complaints[:] = [each for each in party.complaints if "net::ERR_" not in each]
    assert answers_by_pupil(host)["Ada Example"] == 3

    # The weeks go by, and Bo cannot cross a ten.
    with opened(party.folder) as db:
        mark(db, class_called(db, "2B"), [], [WRONG_TEN] * 10 + [RIGHT] * 10, lesson=0)
    host.goto("/classes/1/report.html")
    host.get_by_role("link", name="Start a short lesson").click()
    take_up(tablet, "<i>Bo</i> Sample")
    expect(host.locator("#live .learner")).to_have_count(1)
    answer_wrongly(tablet)
    choose(host, "End the drill", "Yes, end it")
    with host.expect_popup() as popup:
        press(host.locator("#now"), "Print")
    report = popup.value
    expect(report).to_have_title("printed")
    expect(report.locator("tr", has_text="Too early to say")).to_contain_text("<i>Bo</i> Sample")
    assert re.search(rb"^%PDF.*/Type /Page\b", report.pdf(format="A4"), re.DOTALL)

    host.reload()
    expect(host.locator("#class option:checked")).to_have_text("2B")
    press(host, "See and edit the pupils")
    host.locator(".pupil-tile", has_text="Bo").click()
    press(host, "Erase this pupil")
    press(host.get_by_role("dialog"), "Erase")
    expect(host.locator("#pupils-said")).to_contain_text("Erased")
    assert answers_by_pupil(host) == {"Ada Example": 3, "پریسا نمونه": 0, "Cy Newcomer": 0}
    assert [path.name for path in party.folder.iterdir() if b"Sample" in path.read_bytes()] == []

    with host.expect_download() as download:
        host.get_by_role("link", name="Quiz answers").click()
    assert download.value.suggested_filename == "2B-answers.xlsx"
    press(host, "Erase the class")
    press(host.get_by_role("dialog"), "Erase")
    expect(host.locator("#classes li")).to_have_count(0)
