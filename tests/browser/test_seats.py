"""Joining, dropping out and coming back, against the real box in real time."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.checks import barriers
from tests.browser.party import LAPTOP, PHONE, SMALL_TV, STILL, TINY_PHONE, choose, enter, reads

pytestmark = pytest.mark.xdist_group("waiting")

CUT_OFF = "WebSocket|net::ERR_"  # what a browser logs when the box stops under it
# Wi-Fi that has gone quiet: nothing closes, and nothing gets through.
FLAKY_WIFI = """
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        this.addEventListener("message", (e) => window.quiet && e.stopImmediatePropagation());
      }
      send(text) { window.quiet || super.send(text); }
    };
"""


def test_a_phone_that_drops_or_reloads_gets_its_own_seat_back(party):
    tv, page = party.unlocked("/", SMALL_TV), party.blank(PHONE, has_touch=True, **STILL)
    page.add_init_script(FLAKY_WIFI)
    ana, ben = party.phone("Ana", page=page), party.phone("<b>Ben</b>")
    myself = ana.locator("#me").inner_html()
    choose(ben, "Kiri-ai", "Start: 2 playing")  # it has no clock to run out meanwhile
    for phone in ana, ben:
        choose(phone, "I know it")
    expect(ana.locator("[data-scene=kiri-ai]")).to_be_attached()

    ana.evaluate("window.quiet = true")
    expect(ana.get_by_text("Offline. The box")).to_be_visible()
    expect(tv.locator(".away").first).to_be_attached()
    choose(ben, "Menu", "Pause")
    reads(tv, "<b>Ben</b> paused the game")

    ana.evaluate("window.quiet = false")
    reads(ana, "paused the game")
    expect(ana.get_by_text("Offline. The box")).to_be_hidden()
    ana.reload()
    reads(ana, "paused the game")
    assert ana.locator("#me").inner_html() == myself

    other_tab = ana.context.new_page()
    other_tab.goto("/seat")
    reads(other_tab, "paused the game")
    ana.get_by_role("button", name="Play here").click()
    expect(other_tab.get_by_text("open in another tab")).to_be_visible()


def test_a_seat_by_keyboard_alone(party):
    seats = [party.blank(LAPTOP, **STILL), party.blank(LAPTOP, **STILL)]
    for page, name in zip(seats, ("Ana", "Ben"), strict=True):
        page.goto("/seat")
        expect(page.get_by_label("Join code")).to_be_focused()
        page.keyboard.type("AAAA\n")  # no code has a vowel
        expect(page.get_by_text("That is not the code")).to_be_visible()
        page.keyboard.type(party.code.lower())
        page.keyboard.press("Tab")
        page.keyboard.type(f"{name}\n")
        expect(page.locator("#me .who")).to_have_text(name)
    for label in "Last one loses", "Start: 2 playing":
        enter(seats[0], label)
    for page in seats:
        enter(page, "I know it")
    for page, key in zip(seats, ("Space", "s"), strict=True):
        reads(page, "Press when its lights")
        page.keyboard.press(key)
        expect(page.locator(".headline")).to_contain_text(re.compile("Too early|Pressed|Place"))


def test_after_a_power_cut_open_pages_carry_on_and_after_a_reset_they_are_locked(party):
    tv, ana = party.unlocked("/"), party.phone("Ana")
    ana.goto("/seat")  # with no code in its address
    expect(ana.locator("#me .who")).to_have_text("Ana")
    before = party.pin, party.code
    party.restart()
    assert (party.pin, party.code) == before
    party.phone("Ben")
    expect(tv.locator(".player")).to_have_count(2)
    expect(tv.locator(".roll")).to_contain_text("Ana")
    expect(tv.locator(".code")).to_have_text(party.code)

    command = [sys.executable, "-m", "buzzbox", "--data", party.folder, "pin", "--reset"]
    subprocess.run(command, capture_output=True, check=True)
    expect(tv.get_by_role("link", name="Unlock")).to_be_visible()
    expect(tv.locator(".code")).to_have_count(0)
    party.complaints[:] = [c for c in party.complaints if not re.search(f"{CUT_OFF}|401", c)]


def test_the_host_gives_someone_in_another_browser_their_own_player(party):
    ana, host = party.phone("Ana"), party.unlocked("/host", TINY_PHONE)
    ana.goto("about:blank")
    expect(host.locator("#players")).to_contain_text("Offline")
    again = party.blank(TINY_PHONE, **STILL)
    again.goto(f"/seat?code={party.code}")
    again.locator("#join [name=name]").fill("Ana")
    again.locator("#join button").click()
    expect(host.locator("#namesakes")).to_contain_text(re.compile("Is .?Ana 2.? really .?Ana"))
    host.locator("#returning summary").click()
    assert not barriers(host)
    host.locator("#namesakes button").click()
    host.get_by_role("dialog").get_by_role("button", name="Give back").click()
    expect(again.locator("#me .who")).to_have_text("Ana")
    ana.goto("/seat")
    expect(ana.locator("#me .who")).to_have_text("Ana 2")  # its token is void


def test_a_phone_that_cannot_rejoin_by_itself_is_not_blamed_for_the_code(party):
    ana = party.phone("Ana")
    command = [sys.executable, "-m", "buzzbox", "--data", party.folder, "pin", "--reset"]
    subprocess.run(command, capture_output=True, check=True)
    party.restart()
    expect(ana.locator("#problem")).to_have_text("Your seat has gone. Please join again.")
    party.complaints[:] = [c for c in party.complaints if not re.search(CUT_OFF, c)]
