"""The seat beside the TV's page, which `buzzbox party` offers to someone with no phone."""

from playwright.sync_api import expect

from tests.browser.party import DOUBLE_TAP_MS, LAPTOP, PHONE, STILL, choose
from tests.desktop import start_a_party


def test_someone_with_no_phone_sits_down_plays_hides_their_hand_and_leaves(party, parts, tmp_path):
    link = start_a_party(parts, tmp_path).link
    origin = link.partition("/ticket")[0]
    tv = party.blank(LAPTOP, origin, **STILL)
    tv.goto(link)
    expect(tv.get_by_role("button", name="Play on this screen")).to_be_visible()
    held = []
    tv.route("**/laptop", lambda route: held.append(route))
    with tv.expect_request("**/laptop"):
        tv.keyboard.press("Enter")
    tv.keyboard.type("An")  # before the seat has loaded
    held.pop().continue_()
    seat = tv.frame_locator("iframe")
    expect(seat.get_by_label("Your name")).to_be_focused()
    tv.keyboard.type("a\n")
    expect(tv.locator(".roll .who")).to_have_text("Ana")

    expect(seat.locator(".game-card").first).to_be_visible()
    tv.locator(".game-card", has_text="Kiri-ai").click()
    expect(seat.get_by_role("button", name="Start: 2 playing")).to_be_visible()  # with a bot

    phone = party.blank(PHONE, origin, **STILL)
    phone.goto(f"/seat?code={tv.locator('.invitation .code').inner_text()}")
    phone.locator("#join button").click()
    expect(tv.locator(".roll .player")).to_have_count(2)
    tv.wait_for_timeout(DOUBLE_TAP_MS)
    tv.keyboard.press("Enter")
    expect(seat.get_by_role("button", name="I know it")).to_be_visible()
    tv.keyboard.press("ArrowDown")
    tv.keyboard.press("Enter")
    choose(phone, "I know it")

    expect(seat.get_by_text("Your hand is hidden")).to_be_visible()
    card = seat.locator("#stage button:enabled").first
    expect(card).to_be_attached()
    expect(card).to_be_hidden()
    tv.keyboard.press("h")
    expect(card).to_be_visible()

    tv.keyboard.press("Escape")
    for _ in "asked", "confirmed":
        seat.get_by_role("button", name="Leave").click()
    expect(tv.locator("iframe")).to_have_count(0)
