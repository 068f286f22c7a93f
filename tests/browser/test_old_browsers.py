"""The pages in a Chromium that has lost what Safari 14.0 lacks, and in one that is older still.

`make lint-pages` finds what needs a fallback. These tests run the fallbacks.
"""

import re

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import LANGUAGES, Words
from buzzbox_engines.registry import GAMES
from tests.browser.party import LAPTOP, PHONE, SMALL_TV, TABLET, Puppet
from tests.browser.test_screens import SMALLEST_EM_PX, SPOILT
from tests.browser.tours import first, tour, unlike

pytestmark = pytest.mark.xdist_group("tours")

TOO_OLD = (
    "This browser is too old for Buzzbox. Update it, or use another device. "
    "Safari 14, Chrome 90 or anything newer will do."
)
SAFARI_14 = """
    window.tones = 0;
    window.webkitAudioContext = AudioContext;
    const { start, stop } = AudioScheduledSourceNode.prototype;
    Object.assign(AudioScheduledSourceNode.prototype, {
      start() { tones++; start.call(this); },
      stop(at) {
        if (this.stopped) throw new DOMException("stopped twice", "InvalidStateError");
        this.stopped = true;
        stop.call(this, at);
      },
    });
    for (const name of ["AudioContext", "OscillatorNode", "GainNode"]) delete window[name];
    delete Object.hasOwn;
    delete HTMLDialogElement.prototype.showModal;
    delete Document.prototype.fullscreenEnabled;
    delete Navigator.prototype.wakeLock;
"""
# The flex boxes in which two neighbours touch, although a gap was meant.
TOUCHING = """(message) => {
  tell(JSON.stringify(message));
  const boxes = ".view, .row, .strip, .track, .hints, .hint, .scene, #me, header";
  return [...document.querySelectorAll(boxes)].filter((box) => {
    const parts = [...box.children].map((each) => each.getBoundingClientRect());
    return parts.filter((part) => part.width && part.height).some((b, at, shown) => {
      const a = shown[at - 1];
      return a && Math.max(b.left - a.right, a.left - b.right, b.top - a.bottom) < 0.5;
    });
  }).map((box) => box.id || box.className || box.tagName);
}"""


def as_safari_14_reads_it(route):
    """Serves a style sheet without flex gaps and `dvh`, and with its fallbacks switched on."""
    styles = route.fetch().text().replace("@supports not (inset: 0)", "@supports (inset: 0)")
    styles = re.sub(r"(display: flex;[^}]*?)\bgap:[^;]*;", r"\1", styles)
    styles = re.sub(r".*(dvh|overflow-wrap: anywhere).*;", "", styles)
    route.fulfill(body=styles, content_type="text/css")


def safari_14(party, size):
    page = party.blank(size, reduced_motion="reduce")
    page.add_init_script(SAFARI_14)
    page.route("**/*.css", as_safari_14_reads_it)
    return page


@pytest.mark.parametrize(("path", "size"), [("/", SMALL_TV), ("/seat", TABLET)])
def test_every_game_is_whole_and_spaced_out(party, path, size):
    page = Puppet(safari_14(party, size), f"{path}?pin={party.pin}").page
    messages = [message for game in GAMES for message in unlike(tour(game.id)[path])]
    assert page.evaluate(SPOILT, [messages, SMALLEST_EM_PX]) == []
    assert page.evaluate(f"all => [...new Set(all.flatMap({TOUCHING}))]", messages) == []
    expect(page.locator("#too-old")).to_be_hidden()


def test_one_tune_follows_another(party):
    tv = Puppet(safari_14(party, SMALL_TV), f"/?pin={party.pin}")
    tv.page.get_by_role("button", name="Turn sound on").click()
    go = first("slowest", "/", lambda screen: screen["inverted"])
    for sound in None, go["screen"]["sound"], None, go["screen"]["sound"]:
        tv.show(go | {"screen": go["screen"] | {"sound": sound}})
    assert tv.page.evaluate("tones") == 2


def test_the_host_is_asked_before_a_removal_without_the_dialog_element(party):
    host, ana = safari_14(party, LAPTOP), party.phone("Ana")
    host.goto(f"/host?pin={party.pin}")
    host.once("dialog", lambda question: question.dismiss())
    host.get_by_label("Remove Ana").click()
    party.phone("Ben")
    expect(host.locator(".player")).to_have_count(2)
    host.once("dialog", lambda question: question.accept())
    host.get_by_label("Remove Ana").click()
    expect(ana.get_by_role("button", name="Join")).to_be_visible()


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_an_older_browser_is_told_so_and_shown_nothing_else(party, language):
    page = party.blank(PHONE)
    page.add_init_script("delete Promise.any")
    modules = re.compile(r"/static/(?!too-old).*\.js")
    page.route(modules, lambda route: route.fulfill(body="", content_type="text/javascript"))
    words = Words(language)(TOO_OLD)
    assert (words == TOO_OLD) == (language.code == "en")
    for path in "/seat", "/", "/unlock", f"/host?pin={party.pin}", "/box":
        page.goto(path)
        assert page.locator("body").inner_text().strip() == words
