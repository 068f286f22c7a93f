"""Signing a high score, on a phone and on the TV."""

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import LANGUAGES
from tests.browser.checks import SIZES, barriers, flaws, share_of
from tests.browser.hosting import evening
from tests.browser.party import DOUBLE_TAP_MS
from tests.browser.tables import Table

pytestmark = pytest.mark.xdist_group("hosting")


def test_a_phone_signs_in_a_text_box(party):
    table = Table(party, "slowest", rounds=1)
    [ana], tv, scores = table.phones, table.tv, table.room.session.memory.high_scores
    table.room.autoplay(table.seats[0])
    table.wait_until(lambda: table.over)
    table.wait(6000)
    table.tap(ana.get_by_role("button", name="Sign a high score"), then_ms=50)
    box, button = ana.get_by_label("Your initials"), ana.locator("#stage button")
    expect(box).to_have_value("ANA")
    table.tap(button)  # the second half of a double tap
    expect(box).to_be_visible()
    expect(tv.locator(".podium")).to_be_visible()

    box.fill("")
    expect(button).to_have_text("Leave it unsigned", use_inner_text=True)
    box.press_sequentially("se")
    table.wait(30_000)
    ana.keyboard.type("x\n")
    table.wait(DOUBLE_TAP_MS)
    expect(ana.get_by_role("alert")).to_have_text("Please choose other initials.")

    ana.keyboard.press("Backspace")
    ana.keyboard.type("b")
    table.wait(DOUBLE_TAP_MS)
    expect(ana.get_by_role("alert")).to_have_count(0)
    table.tap(button)
    assert scores.names == ["SEB"]
    expect(ana.locator("#notice")).to_contain_text("SEB: No.")


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_signing_is_whole_and_has_no_barrier(party, language):
    told, found = evening(language), []
    views = {
        "/": [told["signing on keys"]["tv"]],
        "/seat": [told["typing"]["signer"], told["refused"]["signer"]],
    }
    audited = share_of(language, views["/"] + views["/seat"])
    for path, messages in views.items():
        puppet = party.puppet(path, SIZES[path][0], reduced_motion="reduce")
        for message in messages:
            puppet.show(message)
            for width, height in SIZES[path]:
                puppet.page.set_viewport_size({"width": width, "height": height})
                puppet.show(message)
                found += flaws(puppet.page)
            if message in audited:
                found += barriers(puppet.page)
        if path == "/":
            expect(puppet.page.locator("[aria-current]")).to_have_text("A B C D E")
    assert found == []
