"""The pages in Japanese and Persian. Expected words come from the catalogues."""

# ruff: noqa: RUF001

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import ENGLISH, LANGUAGES, Words
from tests.browser.party import DOUBLE_TAP_MS, TABLET, choose
from tests.browser.tours import visit

PERSIAN = LANGUAGES["fa"]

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


def test_every_page_follows_the_box_without_a_reload(party):
    host, tv, phone = party.unlocked("/host"), party.unlocked("/"), party.phone("Ana")
    box = party.unlocked("/box")
    host.locator("#roster textarea").fill("half a list")
    tv.get_by_role("button", name="Turn sound on").click()
    for page in host, tv, phone, box:
        page.evaluate("window.stayed = true")
    for language in PERSIAN, LANGUAGES["ja"], ENGLISH:
        _ = Words(language)
        host.wait_for_timeout(DOUBLE_TAP_MS)
        host.locator("[data-pick*=languages]").click()
        choose(host, language.name)
        for page in host, tv, phone, box:
            expect(page.locator("html")).to_have_attribute("lang", language.code)
            assert page.evaluate("[stayed, document.dir == 'rtl']") == [True, language is PERSIAN]
        expect(tv.locator("#sound :visible")).to_have_text(_("Mute"))
        expect(tv.locator(".invitation h2")).to_have_text(_("Scan to join"))
        expect(phone).to_have_title(_("Your Buzzbox seat"))
        expect(phone.get_by_role("button", name=_("Menu"), exact=True)).to_be_visible()
        expect(host.locator("#off")).to_have_text(_("Switch off"))
        expect(host.locator("#state")).to_have_text(_("Lobby"))
        expect(box.locator("#seats .lamp").first).to_have_text(_("Lamp off"))
    expect(host.locator("#roster textarea")).to_have_value("half a list")


@pytest.mark.parametrize("language", [PERSIAN], ids=["fa"])
def test_in_persian_a_widgets_figures_run_left_to_right_and_sentences_do_not(party, language):
    tablet = party.puppet("/seat", TABLET, reduced_motion="reduce")
    message = visit(language, phones=2)["/seat"][0]

    def as_it_lies(widget):
        screen = message["screen"] | {"body": [widget], "scene": None, "menu": None}
        tablet.show(message | {"screen": screen})
        return tablet.page.locator("#stage").evaluate(AS_IT_LIES)

    def text(words):
        return as_it_lies({"kind": "text", "size": "small", "text": words})

    assert as_it_lies({"kind": "big", "text": "۴ ۵ ? ۷"}) == "۴۵?۷"
    assert as_it_lies({"kind": "big", "text": "۴ و ?"}) == "۴و?"
    assert text("+۱.۲") == "+۱.۲"
    assert text("\u2068Ana\u2069 برد") == text("Ana برد") == "دربAna"
    assert as_it_lies({"kind": "number_line", "numbers": [4, 6], "origin": 6, "to": 4}) == "۴۶"
