"""The pages in Japanese and Persian. Expected words come from the catalogues."""

# ruff: noqa: RUF001

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import ENGLISH, LANGUAGES, Words
from tests.browser.party import LAPTOP, SMALL_PHONE, SMALL_TV, TABLET, choose
from tests.browser.tours import first

pytestmark = pytest.mark.xdist_group("tours")

PERSIAN = LANGUAGES["fa"]
in_persian = pytest.mark.parametrize("language", [PERSIAN], ids=["fa"])

# What sticks out of the window's sides, or is cut off in its own button, label or heading.
SPILT = """() => [document.documentElement, ...document.querySelectorAll(
    "a, button:not(.key, .tile), label, summary, th, td, h2, p:not(#game)")].filter((each) => {
  const { left, right, width } = each.getBoundingClientRect();
  const sides = document.documentElement.clientWidth;
  const cut = each.clientWidth && each.scrollWidth > each.clientWidth + 2;
  return width && (left < -1 || right > sides + 1 || cut);
}).map((each) => `${each.tagName} ${each.id}: ${each.innerText.slice(0, 60)}`)"""
# The text of an element as it lies on the screen, from left to right.
AS_IT_LIES = """(element) => {
  const [letters, walker] = [[], document.createTreeWalker(element, NodeFilter.SHOW_TEXT)];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (let at = 0; at < node.length; at++) {
      const range = new Range();
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      const { left, width } = range.getBoundingClientRect();
      if (width && node.data[at].trim()) letters.push([left, node.data[at]]);
    }
  }
  return letters.sort(([a], [b]) => a - b).map(([, letter]) => letter).join("");
}"""


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_no_page_scrolls_sideways_or_clips(party, language):
    host, other = party.unlocked("/host", SMALL_PHONE), party.blank(SMALL_PHONE)
    host.locator("#roster [name=name]").fill("Oak")
    host.locator("#roster textarea").fill("Ada Example\nپریسا نمونه\n架空 一郎")
    host.locator("#roster > button").click()
    expect(host.locator("#classes li")).to_have_count(1)
    host.locator("#lesson button").click()
    assert host.evaluate(SPILT) == []
    party.phone("Wolfgang-Amadeus")
    host.locator("#begin").click()
    expect(host.locator("#live tr")).to_have_count(3)
    host.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    for size in SMALL_PHONE, LAPTOP:
        for page in host, other:
            page.set_viewport_size({"width": size[0], "height": size[1]})
        assert host.evaluate(SPILT) == [], size
        for path in "/seat", "/unlock", f"/box?pin={party.pin}", "/classes/1/report.html":
            other.goto(path)
            expect(other.locator("html")).to_have_attribute("lang", language.code)
            assert other.evaluate(SPILT) == [], (path, size)
    tv = party.blank(SMALL_TV)
    tv.goto("/")
    expect(tv.locator("#unlock")).to_be_visible()
    assert tv.evaluate(SPILT) == []


def test_open_pages_follow_the_box_without_a_reload(party):
    host, tv, box = (party.unlocked(path) for path in ("/host", "/", "/box"))
    phone = party.phone("Ana")
    tv.get_by_role("button", name="Turn sound on").click()
    host.locator("#roster textarea").fill("half a list")
    for page in host, tv, box, phone:
        page.evaluate("window.stayed = true")
    for language in PERSIAN, LANGUAGES["ja"], ENGLISH:
        _ = Words(language)
        entry = host.locator("#menu [data-pick*=language]")
        expect(entry.first).to_be_visible()
        if entry.count() == 1:
            entry.click()
        choose(host, language.name)
        for page in host, tv, box, phone:
            expect(page.locator("html")).to_have_attribute("lang", language.code)
            assert page.evaluate("[stayed, document.dir == 'rtl']") == [True, language is PERSIAN]
        expect(host.locator("#off")).to_have_text(_("Switch off"))
        expect(host.locator("#state")).to_have_text(_("Lobby"))
        expect(tv.locator("#sound :visible")).to_have_text(_("Mute"))
        expect(box.locator("#seats h2").first).to_have_text(_("Seat {seat}", seat=1))
        expect(phone).to_have_title(_("Your Buzzbox seat"))
        expect(phone.locator("#me")).to_have_text(f"{language.figures(5)}Ana")
    expect(host.locator("#roster textarea")).to_have_value("half a list")


@in_persian
def test_in_persian_figures_and_keys_run_left_to_right_and_sentences_do_not(party, language):
    tablet = party.puppet("/seat", TABLET, reduced_motion="reduce")
    message = first("drill", "/seat", lambda s: s["number_pad"], language=language, kind="count")

    def as_it_lies(widget):
        tablet.show(message | {"screen": message["screen"] | {"body": [widget]}})
        return tablet.page.locator("#stage").evaluate(AS_IT_LIES)

    def text(words):
        return as_it_lies({"kind": "text", "size": "small", "text": words})

    assert as_it_lies({"kind": "big", "text": "۴ ۵ ? ۷"}) == "۴۵?۷"
    assert as_it_lies({"kind": "big", "text": "۴ و ?"}) == "۴و?"
    assert text("+۱.۲") == "+۱.۲"
    assert text("\u2068Ana\u2069 برد") == text("Ana برد") == "دربAna"
    assert as_it_lies({"kind": "number_line", "numbers": [4, 6], "origin": 6, "to": 4}) == "۴۶"
    lefts = [tablet.page.locator(f"#key-{key}").bounding_box()["x"] for key in "ABC"]
    assert lefts == sorted(lefts)

    for key in "۴", "\uff12":
        tablet.page.locator("body").dispatch_event("keydown", {"key": key})
    expect(tablet.page.locator("#typed")).to_have_text("۴۲")
    tablet.page.keyboard.press("Enter")
    assert tablet.sent == [{"type": "number", "value": 42}]
