"""Quiz packs on the host's page, and their editor."""

import re
import wave

import pytest
from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect

from buzzbox.i18n.languages import LANGUAGES, Words
from buzzbox.packs.checking import MOST_QUESTIONS
from buzzbox.packs.store import Pack, PackStore
from buzzbox_engines.questions import Question
from tests.browser.checks import barriers
from tests.browser.hosting import SPILT
from tests.browser.party import SMALL_TV, TINY_PHONE, choose
from tests.packs import CITY, MIXED, PLANET

pytestmark = pytest.mark.xdist_group("packs")


def kahoot_sheet(path):
    sheet = (book := Workbook()).active
    sheet["B2"], sheet["B3"] = "Quiz template", "Add questions, at least two answer alternatives."
    headings = [
        "Question - max 120 characters",
        *(f"Answer {number} - max 75 characters" for number in range(1, 5)),
        "Time limit (sec) - 5, 10, 20, 30, 60, 90, 120, or 240 secs",
        "Correct answer(s) - choose at least one",
    ]
    rows = [
        [None, *headings],
        [1, "What colour is this?", "Green", "Orange", "Blue", "Pink", 60, 2],
        [2, "Which has no right answer?", "This", "That", None, None, 20, None],
        [3],
    ]
    for number, row in enumerate(rows, 8):
        for column, value in enumerate(row, 1):
            sheet.cell(number, column, value)
    book.save(path)
    return path


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def is_drawn(picture):
    expect(picture).to_have_js_property("naturalWidth", 64)


def allow_refusals(party):
    """The browser logs each 4xx reply and each lost request as an error."""
    party.complaints[:] = [c for c in party.complaints if "Failed to load resource" not in c]


def test_from_a_kahoot_sheet_with_a_picture_added_to_the_podium(party, tmp_path):
    Image.new("RGB", (64, 48), "orange").save(photo := tmp_path / "orange.png")
    host, tv = party.unlocked("/host"), party.unlocked("/", SMALL_TV)
    host.get_by_role("link", name="Import or write a pack").click()
    host.wait_for_url("**/editor*")  # until it has loaded, its script would not hear of the file
    host.locator("#upload").set_input_files(kahoot_sheet(tmp_path / "Colours.xlsx"))
    expect(host.locator("#reading")).to_contain_text("Questions read: 1")
    expect(host.locator(".left-out")).to_contain_text("10")
    expect(host.locator(".offered.right")).to_have_text("Orange")
    host.locator(".asked").click()
    host.locator("#attach").set_input_files(photo)
    is_drawn(host.locator("#attached img"))
    click(host, "Save")
    expect(host.locator("#news")).to_contain_text("Saved Colours")
    click(host, "Play this pack")
    expect(host.locator("#next-pack")).to_have_text("Colours is next.")

    ana = party.phone("Ana")
    expect(host.locator("#menu")).to_contain_text("Colours")
    choose(host, "Start: 1 playing", "We know it")
    is_drawn(tv.locator("img[src^='/media/']"))
    choose(ana, "Orange")
    expect(tv.locator(".podium")).to_contain_text("Ana", timeout=40_000)
    click(host, "Play this pack")
    expect(host.locator("#menu")).to_contain_text("Start: 1 playing")


def test_nothing_typed_is_lost_and_no_pack_is_replaced_unasked(party, tmp_path):
    (store := PackStore(party.folder)).save(Pack("Pub", MIXED))
    with wave.open(str(tune := tmp_path / "tune.wav"), "wb") as clip:
        clip.setparams((1, 1, 8000, 0, "NONE", ""))
        clip.writeframes(bytes(8000))
    page = party.unlocked("/editor", TINY_PHONE)
    page.get_by_label("The pack's name").fill("pub")
    page.get_by_label("Or paste them").fill(
        "Question,Choice 1,Choice 2,Choice 3,Answer\n1+1?,3,1,2,2"
    )
    page.reload()
    click(page, "Read the text")
    click(page, "Its text")
    expect(page.locator(".offered.right")).to_have_text("2")

    click(page, "Add a question")
    page.keyboard.type("<b>Who</b>?")
    for number, choice in enumerate(("Bach", "Byrd"), 1):
        page.get_by_label(f"Choice {number}", exact=True).fill(choice)
    page.locator("#attach").set_input_files(tune)
    expect(page.locator("audio")).to_have_js_property("duration", 1)
    page.get_by_label("Points").fill("۳")
    page.reload()
    click(page, "Save")
    expect(page.locator("#news")).to_contain_text("question 2.Tick the right choice.")
    page.get_by_label("Choice 2 is right").check()
    click(page, "Delete the question")
    click(page, "Undo")
    click(page, "Close")
    click(page, "Move question 2 up")
    expect(page.locator(".asked strong")).to_have_text(["<b>Who</b>?", "1+1?"])

    page.route("**/packs/save?*", lambda route: route.abort(), times=1)
    click(page, "Save")
    expect(page.locator("#news")).to_contain_text("did not answer")
    page.reload()
    click(page, "Save")
    expect(page.locator("#asking")).to_contain_text("already a pack called Pub")
    assert store.named("Pub").questions == MIXED
    click(page, "Replace")
    expect(page.locator("#news")).to_contain_text("Saved pub")
    assert store.named("Pub").questions == (
        Question("<b>Who</b>?", ("Byrd",), ("Bach", "Byrd"), points=3, media="tune.wav"),
        Question("1+1?", ("2",), ("3", "1", "2")),
    )

    page.context.new_page().goto(page.url)
    expect(page.locator("#elsewhere")).to_be_visible()
    page.goto("/host")
    expect(page.locator("#pack")).to_have_value("pub")
    expect(page.locator("#only-zip")).to_be_visible()
    with page.expect_download() as download:
        page.locator("#pack-csv").click()
    assert download.value.suggested_filename == "pub.csv"
    page.locator("#remove-pack").click()
    page.locator("#yes").click()
    expect(page.locator("#own-packs option")).to_have_count(0)
    allow_refusals(party)


@pytest.mark.parametrize("language", [LANGUAGES["fa"]], ids=["fa"])
def test_the_longest_pack_is_paged_and_fits_a_phone(party, language):
    _ = Words(language)
    filler = (Question(f"Sum {n}?", (str(n),), round="Sums") for n in range(MOST_QUESTIONS - 2))
    PackStore(party.folder).save(Pack("Long", (PLANET, *filler, CITY)))
    page = party.unlocked("/host", TINY_PHONE)
    expect(page.locator("#edit-pack")).to_have_attribute("href", re.compile("Long"))
    page.locator("#edit-pack").click()
    expect(page.locator(".asked")).to_have_count(25)
    page.locator("#find").fill("colombia")
    page.locator(".asked").click()
    page.get_by_label(_("Position")).fill("1")
    page.locator("#find").focus()
    page.get_by_label(_("Name of the round")).fill("Capitals")
    page.reload()
    expect(page.get_by_label(_("Name of the round"))).to_have_value("Capitals")
    expect(page.locator("#after strong").first).to_have_text(PLANET.text)
    assert page.evaluate(SPILT) + barriers(page) == []
    page.locator("#after .asked").first.click()
    page.locator("#bringing summary").click()
    assert page.evaluate(SPILT) + barriers(page) == []
