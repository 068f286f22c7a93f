"""The recipe for a stream, from the docs' own text: real phones, its buttons and its overlay."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import barriers
from tests.browser.party import STILL
from tests.test_docs import example

pytestmark = pytest.mark.xdist_group("waiting")


def test_a_stream_deck_runs_a_quiz_that_the_overlay_shows(party):
    host = party.unlocked("/host")
    host.locator("#streaming summary").click()
    expect(host.locator("#token")).not_to_have_value("")
    expect(host.locator("#overlay-link")).to_have_value(f"{party.origin}/overlay")
    recipe = example("streams.md", "text").replace("TOKEN", host.locator("#token").input_value())
    links = dict(map(str.split, recipe.replace("http://localhost:8080", party.origin).splitlines()))
    host.close()

    overlay = party.blank((1920, 1080), **STILL)
    overlay.goto(links["Overlay"])
    ann, bo = party.phone("Ann"), party.phone("<b>Bo")

    def press(button):
        return overlay.request.get(links[button]).json()

    assert press("Start") == {"ok": True}
    expect(overlay.locator("#rows .who")).to_have_text(["Ann", "<b>Bo"])
    while "counting down" in (answer := press("Open")).get("reason", ""):
        overlay.wait_for_timeout(200)
    assert answer == {"ok": True}
    for phone, name, mark in (ann, "Ann", "Wrong"), (bo, "<b>Bo", "Right"):
        phone.wait_for_timeout(400)
        phone.locator(".buzzer").tap()
        expect(overlay.locator(".buzzed .who")).to_have_text(name)
        assert press(mark) == {"ok": True}
    assert press("End") == {"ok": True}
    expect(overlay.locator(".won .who")).to_have_text("<b>Bo")
    expect(overlay.locator("#rows b")).to_have_text(["1", "0"])
    assert barriers(overlay) == []
    behind = (
        "[document.documentElement, document.body].map(e => getComputedStyle(e).backgroundColor)"
    )
    assert overlay.evaluate(behind) == ["rgba(0, 0, 0, 0)"] * 2
