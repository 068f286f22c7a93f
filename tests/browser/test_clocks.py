"""Presses are on the pongs' clock, even when a sleep has put the events' stamps on another."""

import pytest

from tests.browser.party import PHONE, choose, quiz_with_no_clock, reads
from tests.browser.tours import first

pytestmark = pytest.mark.xdist_group("tours")

HOUR_MS = 3_600_000
SKEWS_MS = [-HOUR_MS, -1500, 1500, HOUR_MS]
ROUNDING_MS = 2
# Events are stamped `skew` ms out, and each touch waits `busy` ms for the page.
SLEEPY = """
    Object.assign(window, { skew: 0, busy: 0, touches: [] });
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    Object.defineProperty(Event.prototype, "timeStamp", {
      get() { return stamp.call(this) + skew; },
    });
    addEventListener("pointerdown", () => {
      for (const until = performance.now() + busy; performance.now() < until; );
    }, { capture: true });
    addEventListener("pointerdown", (event) => {
      touches.push({ touched: stamp.call(event), handled: performance.now() });
    });
"""


@pytest.fixture
def phone(party):
    phone = party.puppet("/seat", PHONE, has_touch=True)
    phone.page.evaluate(f"() => {{ {SLEEPY} }}")
    phone.show(first("quiz", "/seat", lambda screen: screen["keys"] and not screen["menu"]))
    return phone


def press(phone, *, skew_ms, busy_ms=0):
    """Taps, and returns how late the press's stamp is, and how long the touch took to handle."""
    phone.page.evaluate("values => { [skew, busy] = values }", [skew_ms, busy_ms])
    phone.page.evaluate("() => new Promise((done) => setTimeout(done, 200))")  # the page is free
    phone.page.locator("#key-A").tap()
    touch = phone.page.evaluate("touches.pop()")
    *_, down, up = phone.sent
    assert (down["down"], up["down"]) == (True, False)
    assert 0 <= up["t"] - touch["touched"] < busy_ms + 1000
    return down["t"] - touch["touched"], touch["handled"] - touch["touched"]


def test_while_the_clocks_agree_a_press_keeps_its_own_stamp_however_busy_the_page_is(phone):
    for busy_ms in 0, 700:
        late_ms, _ = press(phone, skew_ms=0, busy_ms=busy_ms)
        assert late_ms == 0


@pytest.mark.parametrize("skew_ms", SKEWS_MS)
def test_after_a_sleep_a_press_is_never_early_and_late_by_the_quickest_delivery(phone, skew_ms):
    press(phone, skew_ms=0)
    late_ms, quickest_ms = press(phone, skew_ms=skew_ms)
    assert -ROUNDING_MS <= late_ms <= quickest_ms + ROUNDING_MS
    late_ms, _ = press(phone, skew_ms=skew_ms, busy_ms=500)
    assert -ROUNDING_MS <= late_ms <= quickest_ms + ROUNDING_MS
    late_ms, _ = press(phone, skew_ms=0)
    assert late_ms == 0


def test_a_phone_that_has_slept_buzzes_in(party):
    host, page = party.unlocked("/host"), party.blank(PHONE, has_touch=True)
    page.add_init_script(f"{SLEEPY}; skew = -{HOUR_MS};")
    ana, _ = party.phone("Ana", page=page), party.phone("Ben")
    choose(host, *quiz_with_no_clock(2))
    host.get_by_role("button", name="arm the buzzers").click()
    reads(host, "BUZZ!")
    ana.locator("#key-A").tap()
    reads(host, "Ana answers")


@pytest.mark.parametrize("skew_ms", [-HOUR_MS, HOUR_MS])
def test_a_menu_ignores_only_the_tap_that_was_meant_for_a_key(phone, skew_ms):
    menu = first("slowest", "/seat", lambda screen: screen["menu"] and not screen["keys"])
    phone.page.evaluate("ms => { skew = ms }", skew_ms)
    at_once = """menu => {
        const click = new MouseEvent("click", { bubbles: true });
        tell(JSON.stringify(menu));
        document.querySelector("#menu button").dispatchEvent(click);
    }"""
    phone.page.evaluate(at_once, menu)
    assert phone.sent == []
    phone.page.wait_for_timeout(400)
    phone.page.locator("#menu button").first.tap()
    assert [message["type"] for message in phone.sent] == ["pick"]
