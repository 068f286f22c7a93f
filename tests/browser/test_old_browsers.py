"""The pages in a Chromium that has lost what Safari 14.0 lacks, and in one that is older still.

`make lint-pages` finds what needs a fallback. These tests run the fallbacks.
"""

import re

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import LANGUAGES, Words
from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES
from tests.browser.checks import share_of, smallest_px
from tests.browser.party import PHONE, SMALL_TV, TABLET, Puppet, call
from tests.browser.tours import first, tour, unlike

pytestmark = pytest.mark.xdist_group("tours")

TOO_OLD = (
    "This browser is too old for Buzzbox. Update it, or use another device. "
    "Safari 14, Chrome 90 or anything newer will do."
)
SAFARI_14 = """
    window.tones = 0;
    window.contexts = [];
    window.webkitAudioContext = class extends AudioContext {
      constructor() { contexts.push(super()); }
      decodeAudioData(bytes, done, failed) { super.decodeAudioData(bytes, done, failed); }
    };
    AudioBufferSourceNode.prototype.start = () => tones++;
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


def as_safari_14_reads_it(route):
    """Serves a style sheet without flex gaps and `dvh`, and with its fallbacks switched on."""
    styles = route.fetch().text().replace("@supports not (inset: 0)", "@supports (inset: 0)")
    styles = re.sub(r"(display: flex;[^}]*?)\bgap:[^;]*;", r"\1", styles)
    styles = re.sub(r".*(dvh|overflow-wrap: anywhere).*;", "", styles)
    route.fulfill(body=styles, content_type="text/css")


def safari_14(party, size):
    party.share_a_box()
    page = party.blank(size, reduced_motion="reduce")
    page.add_init_script(SAFARI_14)
    page.route("**/*.css", as_safari_14_reads_it)
    return page


@pytest.mark.parametrize(("path", "size"), [("/", SMALL_TV), ("/seat", TABLET)])
def test_every_game_is_whole(party, path, size):
    page = Puppet(safari_14(party, size), f"{path}?pin={party.pin}").page
    pairs = [pair for game in with_variants(GAMES) for pair in unlike(tour(game.id)[path])[::4]]
    assert call(page, "flawsIn", pairs, smallest_px(page)) == []
    expect(page.locator("#too-old")).to_be_hidden()


def test_one_tune_follows_another(party):
    tv = Puppet(safari_14(party, SMALL_TV), f"/?pin={party.pin}")
    tv.page.get_by_role("button", name="Turn sound on").click()
    go = first("slowest", "/", lambda data: data["phase"] == "go")
    tv.page.wait_for_function("() => contexts[0].state === 'running'")
    notes = go["audio"]["sound"] | {"name": ""}
    for sound in None, notes, notes | {"alone": True}, go["audio"]["sound"]:
        tv.show(go | {"audio": go["audio"] | {"sound": sound, "music": None, "speech": None}})
    tv.page.wait_for_function("() => tones === 3")


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_an_older_browser_is_told_so_and_shown_nothing_else(party, language):
    party.share_a_box()
    page = party.blank(PHONE)
    page.add_init_script("delete Promise.any")
    modules = re.compile(r"/static/(?!too-old).*\.js")
    page.route(modules, lambda route: route.fulfill(body="", content_type="text/javascript"))
    words = Words(language)(TOO_OLD)
    assert (words == TOO_OLD) == (language.code == "en")
    pin = f"?pin={party.pin}"
    for path in share_of(language, ("/seat", "/", "/unlock", f"/host{pin}", f"/box{pin}")):
        page.goto(path)
        assert page.locator("body").inner_text().strip() == words
