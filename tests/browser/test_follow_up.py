"""From the report to the next lesson, and to paper."""

import re

from playwright.sync_api import expect

from buzzbox.storage.database import opened
from tests.browser.checks import barriers
from tests.console.classroom.marks import RIGHT, WRONG_TEN, class_of, mark


def test_a_need_in_the_report_leads_to_worksheets_and_a_lesson_for_just_those_children(party):
    with opened(party.folder) as db:
        group = class_of(db, "Ada", "Bo", "Cy", name="2年/B")
        mark(db, group, [RIGHT] * 10, [WRONG_TEN] * 10, [WRONG_TEN] * 10, lesson=1000)
    host = party.unlocked("/host")
    host.context.add_init_script("window.print = () => { document.title = 'printed' }")
    host.goto("/classes/1/report.html")
    assert barriers(host) == []
    with host.expect_download() as download:
        host.get_by_role("link", name="Save").click()
    assert download.value.suggested_filename == "2年_B.html"
    assert "<a " not in download.value.path().read_text("utf-8")
    for button, pages in ("worksheets", 2 + 1), ("notes for parents", 3), ("badges", 1):
        with host.expect_popup() as popup:
            host.get_by_role("link", name=f"Print {button}").click()
        expect(popup.value).to_have_title("printed")
        assert len(re.findall(rb"/Type /Page\b", popup.value.pdf(format="Letter"))) == pages

    start = host.get_by_role("link", name="Start a short lesson")
    address = start.get_attribute("href")
    start.click()
    expect(host.locator("#waiting")).to_contain_text("Have each tablet scan the code")
    tablet = party.phone("Tablet")
    host.get_by_role("button", name="Begin").click()
    expect(tablet.locator("#me .who")).to_have_text("Bo")
    expect(host.locator("#live tr")).to_contain_text(["Bo", "Cy"])
    expect(host.locator("#live")).not_to_contain_text("Ada")

    host.goto("about:blank")
    host.goto(address)  # as from a saved page, or another site
    expect(host.get_by_role("dialog")).to_contain_text("Start a short lesson for the pupils")
