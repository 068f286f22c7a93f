"""The page `/box`: the panels' own pixels, and keys that work the pins."""

from playwright.sync_api import expect

from tests.browser.party import SMALL_TV

PICTURE = "() => document.querySelector(`[data-seat='1'] canvas`).toDataURL()"


def test_the_virtual_box_draws_its_panels_and_holds_a_key(party):
    box, tv = party.unlocked("/box"), party.unlocked("/", SMALL_TV)
    cursor = tv.locator("#stage [aria-current]")
    box.get_by_label("Seat 1, key A").click()
    expect(tv.locator("#stage .who")).to_have_text(["Red Star"])
    expect(cursor).to_contain_text("Play a night")
    before = box.evaluate(PICTURE)
    box.keyboard.press("s")
    expect(cursor).to_contain_text("Last one loses")
    box.wait_for_function(f"before => ({PICTURE})() !== before", arg=before)
    game = cursor.locator("h3").inner_text()

    # The host has one key, on which a tap is "next" and only a hold is "choose".
    box.get_by_role("button", name="Host key").hover()
    box.mouse.down()
    expect(tv.locator("#stage").get_by_role("heading", level=2, name=game)).to_be_visible()
    box.mouse.up()
    expect(cursor).to_contain_text("Start")


def test_each_seat_has_its_players_colour_and_name(party):
    box, host = party.unlocked("/box"), party.unlocked("/host")
    box.get_by_label("Seat 2, key A").click()
    host.get_by_label("Rename Teal Moon").fill("Ben")
    host.keyboard.press("Enter")
    expect(box.locator("#seats .who")).to_have_text(
        ["Red Star", "Ben", "Orange Drop", "Purple Flower"]
    )
    teal = host.locator("#players .badge svg").evaluate("badge => getComputedStyle(badge).fill")
    expect(box.locator("[data-seat='2']")).to_have_css("background-color", teal)
