import pytest
from playwright.sync_api import expect

from tests.browser.checks import barriers
from tests.browser.party import DOUBLE_TAP_MS, SMALL_TV, STILL

pytestmark = pytest.mark.xdist_group("waiting")


def touch_together(page, targets):
    page.wait_for_timeout(DOUBLE_TAP_MS)
    boxes = enumerate(target.bounding_box() for target in targets)
    fingers = [{"id": n, "x": box["x"] + 20, "y": box["y"] + 20} for n, box in boxes]
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_tv_becomes_a_touch_screen_where_two_answer_at_once_and_outlasts_a_restart(party):
    party.box.subcommand = ["kiosk", "--games", "quiz"]
    page = party.blank(SMALL_TV, has_touch=True, **STILL)
    page.goto("/")
    owner = party.blank(SMALL_TV).request
    owner.get(f"/host?pin={party.pin}")
    assert owner.post("/kiosk/settings", data={"touch": True}).ok

    expect(page.locator("button.game")).to_have_text("General knowledge")
    assert (barriers(page), page.locator("a").count()) == ([], 0)
    for button in "button.game", "button.group >> nth=1":
        page.locator(button).wait_for()
        page.wait_for_timeout(DOUBLE_TAP_MS)
        page.tap(button)
    corners = page.locator(".corner:visible")
    expect(corners.locator(".key")).to_have_count(2)
    touch_together(page, corners.locator(".key").all())
    expect(corners.locator(".option-0")).to_have_count(2)
    touch_together(page, corners.locator(".option-0").all())
    expect(corners.locator(".option")).to_have_count(0, timeout=5000)  # the clock has 20 s
    host = party.unlocked("/host")
    expect(host.locator(".seated small").first).to_have_text("Touch screen")
    expect(host.locator("#teaching")).to_be_hidden()
    host.close()
    assert party.complaints == []

    party.restart()
    expect(page.locator("button.game")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
    party.complaints.clear()  # of the lost sockets
