"""Every game's real views, replayed into the real pages at each size."""

from copy import deepcopy

import msgspec
import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.chance import Dice
from buzzbox_engines.drill.art import dots_picture
from buzzbox_engines.registry import GAMES
from buzzbox_engines.widgets import Picture
from tests.browser.party import PHONE, PROJECTOR, SIDEWAYS, SMALL_PHONE, SMALL_TV, TABLET, TV
from tests.browser.tours import crowd, first, tour, unlike

pytestmark = pytest.mark.xdist_group("tours")  # one worker plays them, once

SIZES = {"/": (TV, SMALL_TV, PROJECTOR), "/seat": (SMALL_PHONE, PHONE, SIDEWAYS, TABLET)}
SMALLEST_EM_PX = 9
# Shows each message, and says what is outside its frame or the window, or too small to read.
SPOILT = """([messages, smallest]) => messages.flatMap((message) => {
    tell(JSON.stringify(message));
    const within = (a, b) => a.left > b.left - 2 && a.right < b.right + 2
        && a.top > b.top - 2 && a.bottom < b.bottom + 2;
    const box = (element) => element.getBoundingClientRect();
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    return [...document.querySelectorAll(".frame, .cap")].filter((frame) => {
      const content = frame.lastElementChild;
      if (!frame.clientWidth || !content) return false;
      return !within(box(content), box(frame)) || !within(box(frame), screen)
        || parseFloat(getComputedStyle(frame).fontSize) < smallest;
    }).map((frame) => `${frame.id} at ${frame.style.fontSize}: ${frame.innerText.slice(0, 80)}`);
})"""


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("path", SIZES)
def test_nothing_is_clipped_in_any_game_at_any_size(party, path, language):
    spoken = {} if language.code == "en" else {"language": language}  # shares the others' tours
    tours = [tour(game.id, **spoken) for game in GAMES]
    tours += [tour("drill", kind="count", **spoken), crowd(language)]
    messages = [message for each in tours for message in unlike(each[path])]
    assert max(len((m["screen"]["finish"] or {}).get("lanes", ())) for m in messages) == 40
    page = party.puppet(path, TV, reduced_motion="reduce").page
    for width, height in SIZES[path]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SPOILT, [messages, SMALLEST_EM_PX]) == [], (width, height)


def test_go_is_there_at_once_with_its_tone(party):
    tv = party.puppet("/", SMALL_TV)
    tv.page.evaluate(
        """() => {
          const set = AudioParam.prototype.setValueAtTime;
          AudioParam.prototype.setValueAtTime = function (hertz, at) {
            sent.push(hertz);
            return set.call(this, hertz, at);
          };
        }"""
    )
    tv.page.get_by_role("button", name="Turn sound on").click()
    tv.show(first("slowest", "/", lambda screen: "Ready" in str(screen["body"])))
    go = first("slowest", "/", lambda screen: screen["inverted"])
    moving = """go => {
        tell(JSON.stringify(go));
        return document.querySelector("main").getAnimations({ subtree: true }).length;
    }"""
    assert tv.page.evaluate(moving, go) == 0
    expect(tv.page.locator("#stage")).to_have_text("GO!")
    tv.show(go)
    assert tv.sent == [1760]


def test_two_fingers_make_a_chord_and_the_keys_stay_under_them(party):
    phone = party.puppet("/seat", PHONE, has_touch=True)
    phone.show(first("poli", "/seat", lambda screen: screen["menu"] and screen["keys"]))
    keys = [phone.page.locator(f"#key-{key}") for key in "AC"]
    places = [key.bounding_box() for key in keys]
    fingers = [{"x": at["x"] + 40, "y": at["y"] + 40, "id": n} for n, at in enumerate(places)]
    touch = phone.page.context.new_cdp_session(phone.page)
    phone.page.evaluate("addEventListener('pointerdown', (e) => window.stamp = e.timeStamp)")
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    expect(keys[1]).to_have_attribute("data-down", "")
    assert phone.sent[1]["t"] == phone.page.evaluate("stamp")

    phone.show(first("quiz", "/seat", lambda screen: "Question" in str(screen["body"])))
    assert [key.bounding_box() for key in keys] == places
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(keys[1]).to_be_hidden()
    edges = sorted((each["key"], each["down"]) for each in phone.sent)
    assert edges == [("A", False), ("A", True), ("C", False), ("C", True)]


def test_the_number_pad_takes_typed_digits(party):
    phone = party.puppet("/seat", TABLET)
    phone.show(first("drill", "/seat", lambda screen: screen["number_pad"], kind="count"))
    for key in "4", "7", "Backspace", "2", "-", "Enter":
        phone.page.keyboard.press(key)
    assert phone.sent == [{"type": "number", "value": -42}]


def test_a_tablet_shows_the_choices_or_the_pad_and_a_minus_only_below_zero(party):
    tablet = party.puppet("/seat", TABLET)
    question = first("drill", "/seat", lambda screen: screen["number_pad"], kind="count")
    tablet.show(question)
    keys, pad, minus = map(tablet.page.locator, ("#keys", "#pad", "#minus"))
    assert (keys.is_visible(), pad.is_visible()) == (True, False)
    tablet.page.get_by_role("button", name="Number pad").click()
    assert (keys.is_visible(), pad.is_visible(), minus.is_visible()) == (False, True, False)
    below_zero = deepcopy(question)
    below_zero["screen"]["keys"][0]["label"] = "-1"
    tablet.show(below_zero)
    assert minus.is_visible()
    tablet.page.get_by_role("button", name="Show choices").click()
    assert (keys.is_visible(), pad.is_visible()) == (True, False)


@pytest.mark.parametrize("pattern", ["dice", "frames", "scattered"])
def test_every_dot_is_round(party, pattern):
    tablet = party.puppet("/seat", TABLET)
    for number in 1, 6, 10, 12, 20:
        dots = Picture(dots_picture(number, pattern, Dice(number)))
        picture = msgspec.to_builtins(PageRenderer({}, ENGLISH).body([dots]))
        message = first("drill", "/seat", lambda screen: screen["large_labels"])
        tablet.show(message | {"screen": message["screen"] | {"body": picture}})
        assert tablet.page.locator("#stage path").get_attribute("d").count("a") == 2 * number


def test_equal_cards_are_one_button(party):
    phone = party.puppet("/seat", PHONE)
    message = deepcopy(first("kiri-ai", "/seat", lambda s: s["menu"] and s["menu"]["inline"]))
    items = message["screen"]["menu"]["items"]
    items.append(items[0] | {"id": "its twin"})
    phone.show(message)
    assert phone.page.locator("#menu .choice").count() == len(items) - 1


def test_the_tv_says_whose_keys_it_explains(party):
    tv = party.puppet("/", SMALL_TV)
    asking = first("drill", "/", lambda screen: screen["large_labels"], kind="count")
    tv.show(asking)
    (due,) = (player["name"] for player in asking["players"] if player["lamp"])
    expect(tv.page.locator(".whose")).to_have_text(due)
    for game, whose in ("quiz", "The host"), ("fiesen7", "Players' keys"):
        tv.show(first(game, "/", lambda screen: screen["keys"]))
        expect(tv.page.locator(".whose")).to_have_text(whose)
