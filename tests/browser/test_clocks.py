"""Presses are on the pongs' clock, even when a sleep has put the events' stamps on another."""

import pytest

from tests.browser.party import PHONE, STILL, choose, reads
from tests.browser.tours import first

pytestmark = pytest.mark.xdist_group("tours")

HOUR_MS = 3_600_000
SKEWS_MS = [-HOUR_MS, -1500, 1500]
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
    phone = party.puppet("/seat", PHONE, real_time=True, has_touch=True, **STILL)
    phone.page.evaluate(f"() => {{ {SLEEPY} }}")
    phone.show(first("slowest", "/seat", lambda data: data["may_press"]))
    return phone


def press(phone, *, skew_ms, busy_ms=0):
    """Taps, and returns how late the press's stamp is, and how long the touch took to handle."""
    phone.page.evaluate("values => { [skew, busy] = values }", [skew_ms, busy_ms])
    phone.page.evaluate("() => new Promise((done) => setTimeout(done, 400))")  # the page is free
    phone.page.locator(".buzzer").tap()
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


def test_the_press_of_a_phone_that_has_slept_counts(party):
    tv, page = party.unlocked("/"), party.blank(PHONE, has_touch=True, **STILL)
    page.add_init_script(f"{SLEEPY}; skew = -{HOUR_MS};")
    ana = party.phone("Ana", page=page)
    choose(ana, "Last one loses", "Start: 1 playing", "I know it")
    tv.wait_for_function("() => document.querySelector('.go')")
    tv.wait_for_timeout(150)  # any sooner is a guess
    ana.locator(".buzzer").tap()
    reads(ana, "Place 1 of 1")
