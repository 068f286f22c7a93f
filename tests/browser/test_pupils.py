"""Editing a class on the host's page."""

import pytest
from playwright.sync_api import expect

from buzzbox.storage.database import opened
from tests.browser.checks import barriers
from tests.browser.hosting import SPILT
from tests.browser.party import TINY_PHONE
from tests.console.classroom.marks import RIGHT, class_of, mark

pytestmark = pytest.mark.xdist_group("hosting")


def test_a_teacher_puts_a_class_right(party):
    host = party.unlocked("/host", TINY_PHONE)
    with opened(party.folder) as db:
        mark(db, class_of(db, "Jon", "John", "Bo", name="Ash"), [RIGHT] * 2, [RIGHT], lesson=99)
        class_of(db, *(f"Pupil {number}" for number in range(60)), name="Oak")
    tiles, said = host.locator(".pupil-tile bdi"), host.locator("#pupils-said")

    def press(name, within=host):
        within.get_by_role("button", name=name, exact=True).first.dblclick()

    def choose(name):
        tiles.get_by_text(name, exact=True).dblclick()

    def confirm(verb):
        host.get_by_role("dialog").get_by_role("button", name=verb).click()

    host.locator("#adding").evaluate("(details) => { details.open = true }")
    host.get_by_label("The class's name").first.fill("Birch")
    upload = {"name": "birch.txt", "mimeType": "text/plain", "buffer": "Zoë".encode("cp1252")}
    mistaken = {"name": "elm.csv", "mimeType": "text/csv", "buffer": b"Al,Red\nCy,Blue"}
    host.get_by_label("Or choose a list").set_input_files(mistaken)
    held = []
    host.route("**/classes?*elm.csv*", lambda route: held.append(route))
    with host.expect_request("**/classes?*"):
        host.get_by_role("button", name="Check the list").click()
    host.get_by_label("Or choose a list").set_input_files(upload)  # while the other is checked
    held.pop().continue_()
    expect(host.locator("#import-steps")).to_contain_text("give “Encoding”")
    host.get_by_role("button", name="Import the class").click()
    expect(host.locator("#said")).to_contain_text("Birch has 1 pupil")

    press("See and edit the pupils")
    host.get_by_label("A new pupil's name").fill("<i>Di</i>")
    press("Add")
    expect(tiles).to_have_text(["Jon", "John", "Bo", "<i>Di</i>"])
    expect(host.locator("#said")).to_be_empty()
    choose("Jon")
    assert host.evaluate(SPILT) == barriers(host) == []
    host.get_by_label("This is the same child as").select_option(label="John")
    press("Merge")
    confirm("Merge")
    expect(host.locator(".pupil-tile").first).to_contain_text("JohnAnswers: 3")
    choose("Bo")
    press("Mark as left")
    expect(host.locator(".pupil-tile.left")).to_contain_text("Bo")
    choose("Bo")
    press("Erase this pupil")
    confirm("Erase")
    expect(said).to_contain_text("Erased Bo")
    choose("John")
    host.get_by_label("Move to another class").select_option(label="Oak")
    press("Move")
    expect(tiles).to_have_text(["<i>Di</i>"])

    host.locator(".opener").last.click()
    host.get_by_label("Find a pupil").fill("JOH")
    choose("John")
    host.get_by_label("The pupil's name", exact=True).fill("Johan")
    press("Save")
    expect(host.locator(".pupil-tile")).to_have_text(["JohanAnswers: 3"])
