"""The owner's card on a real box, and a kiosk's pages in the owner's colours."""

from playwright.sync_api import expect

from buzzbox.session.events import AnswersCounted, PlaysCounted
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.session.memory import Memory
from buzzbox.storage import database
from buzzbox.storage.figures import count_answers, count_plays
from tests.boxes import kiosk_of, three_key_box
from tests.browser.checks import barriers, flaws_in
from tests.browser.party import TINY_PHONE
from tests.rooms import Room

TITLE = "<b>Harbour</b> & Co"
DISC = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
)


def test_the_owner_previews_saves_and_reads_the_figures_on_a_phone(party):
    with database.opened(party.folder) as db, db:
        count_plays(db, PlaysCounted("slowest", "2026-03-01", 9, 3, 2))
        count_answers(db, AnswersCounted("Sea", "<i>Which</i> fish?", "Cod", 4, 1))
    host = party.unlocked("/host", TINY_PHONE)
    host.get_by_text("Your kiosk").click()
    host.locator("[name=title]").fill(TITLE)
    host.locator("[name=background]").fill("#ffffff")
    host.set_input_files(
        "#logo-file", {"name": "a.svg", "mimeType": "image/svg+xml", "buffer": DISC}
    )
    expect(host.locator("#kiosk-tv .logo")).to_be_visible()
    expect(host.locator("[name=on-panels]")).to_be_checked()  # a disc is clear in one bit
    expect(host.locator("#kiosk-stage h2")).to_have_text(TITLE)
    expect(host.locator("#kiosk-stage h2")).to_have_css("color", "rgb(27, 22, 64)")  # and not gold
    host.locator("[name=touch]").check()
    for code in "en", "ja":
        host.locator(f"[name=languages][value={code}]").check()

    host.reload()  # as on the way back from the pack editor, with nothing saved
    expect(host.locator("[name=title]")).to_have_value(TITLE)
    expect(host.locator("#kiosk-menu .tongues button")).to_have_text(["English", "日本語"])
    expect(host.locator("#kiosk-menu .game:visible")).to_have_count(4)
    expect(host.locator("#kiosk-secrets")).to_contain_text("Kiri-ai")  # which is the fifth
    assert barriers(host) == []
    host.locator("[name=touch]").uncheck()
    for box in host.locator("[name=games]").all():
        box.uncheck()
    host.locator("#save-kiosk").click()
    expect(host.locator("#kiosk-said")).to_have_text("Choose at least one game.")
    host.locator("[name=games][value=fiesen7]").check()
    host.locator("#save-kiosk").click()
    expect(host.locator("#kiosk-said")).to_contain_text("Saved")

    host.reload()
    host.get_by_text("Your kiosk").click()
    expect(host.locator("#kiosk-tv .on-offer li")).to_have_text(["Die fiesen 7"])
    expect(host.locator("[name=title]")).to_have_value(TITLE)
    host.get_by_text("The kiosk's figures").click()
    expect(host.locator("#charts .tallest")).to_have_count(2)
    expect(host.get_by_label("Mar 1: 3")).to_be_visible()
    expect(host.locator("#charts tbody tr")).to_have_text(
        ["Last one loses367%", "<i>Which</i> fish?Cod425%"]
    )
    assert host.evaluate("document.documentElement.scrollWidth") == TINY_PHONE[0]
    assert barriers(host) == []


def test_the_longest_words_fit_the_welcome(party, parts):
    longest = KioskSettings({"": "Museum " * 8}, {"": "Welcome, " * 22}, background="#ffffff")
    config = three_key_box(2)
    session = kiosk_of(config.capabilities, ["slowest"], Memory(kiosk=longest))
    room = Room(parts, config, session=session)
    assert flaws_in(party, {"/": room.posts["tv"]}, {"/": ((1280, 720),)}) == []
