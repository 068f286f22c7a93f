"""Joining, dropping out and coming back; and every page from a keyboard."""

import json
import re
import subprocess
import sys
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.party import LAPTOP, PHONE, SMALL_TV, choose, quiz_with_no_clock, reads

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
    host, page = party.unlocked("/host"), party.blank(PHONE, has_touch=True)
    page.add_init_script(FLAKY_WIFI)
    ana, ben = party.phone("Ana", page=page), party.phone("Ben")
    seat = ana.locator("#me").inner_text()
    choose(host, *quiz_with_no_clock(2))
    reads(ana, "Question 1")

    ana.evaluate("window.quiet = true")
    expect(ana.get_by_text("Offline. The box")).to_be_visible()
    expect(host.locator(".player").first).to_contain_text("Offline: the seat")
    host.get_by_role("button", name="arm the buzzers").click()
    reads(host, "BUZZ!")
    ben.locator("#key-A").tap()
    host.get_by_role("button", name="correct").click()
    reads(ben, "Question 2")

    ana.evaluate("window.quiet = false")
    reads(ana, "Question 2")
    expect(ana.get_by_text("Offline. The box")).to_be_hidden()
    ana.reload()
    reads(ana, "Question 2")
    assert ana.locator("#me").inner_text() == seat
    expect(host.locator(".player")).to_have_count(2)

    other_tab = ana.context.new_page()
    other_tab.goto("/seat")
    reads(other_tab, "Question 2")
    ana.get_by_role("button", name="Play here").click()
    expect(other_tab.get_by_text("open in another tab")).to_be_visible()


def test_the_host_names_moves_and_removes_and_no_update_disturbs_typing(party):
    host, ana = party.unlocked("/host"), party.phone("Ana")
    field = host.get_by_label("Name at seat 5")
    field.fill("Anas")
    party.phone("Ben")
    expect(host.locator(".player")).to_have_count(2)
    host.keyboard.type("tasia\n")
    expect(ana.locator("#me .who")).to_have_text("Anastasia")
    host.get_by_label("Move Anastasia", exact=True).select_option("9")
    expect(ana.locator("#me .seat-disc")).to_have_text("9")
    host.get_by_label("Remove Anastasia").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(ana.get_by_role("button", name="Join")).to_be_visible()


def test_the_host_sets_the_date_and_switches_off(party):
    host = party.blank(LAPTOP)
    host.clock.set_fixed_time(datetime(2041, 3, 4, 10, 30))
    host.goto(f"/host?pin={party.pin}")
    host.get_by_role("button", name="Set the box's clock").click()
    expect(host.locator("#date")).to_contain_text("2041-03-04 10:3")
    expect(host.locator("#wrong-date")).to_be_hidden()
    host.get_by_role("button", name="Switch off").click()
    host.get_by_role("dialog").get_by_role("button", name="Switch off").click()
    assert party.process.wait(30) == 0
    expect(host.get_by_text("Offline. The box")).to_be_visible()
    host.close()
    party.complaints[:] = [each for each in party.complaints if "ERR_CONNECTION" not in each]


def enter(page, name):
    """Tabs to a button, as someone with no pointer would, and presses it."""
    button = page.get_by_role("button", name=name).first
    expect(button).to_be_visible()
    for _ in range(60):
        if button.evaluate("button => button.matches(':focus-visible')"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name!r}")


def test_a_quiz_by_keyboard_alone(party):
    host, seats = party.blank(LAPTOP), [party.blank(LAPTOP), party.blank(LAPTOP)]
    host.goto("/unlock?next=/host")
    expect(host.get_by_label("PIN")).to_be_focused()
    host.keyboard.type(f"{party.pin}\n")
    for page, name in zip(seats, ("Ana", "Ben"), strict=True):
        page.goto("/seat")
        expect(page.get_by_label("Join code")).to_be_focused()
        page.keyboard.type("AAAA\n")  # no code has a vowel
        expect(page.get_by_text("That is not the code")).to_be_visible()
        page.keyboard.type(party.code.lower())
        page.keyboard.press("Tab")
        page.keyboard.type(f"{name}\n")
        expect(page.locator("#me .who")).to_have_text(name)
    for label in *quiz_with_no_clock(2), "arm the buzzers":
        enter(host, label)
    reads(host, "BUZZ!")
    seats[1].keyboard.press("Space")
    reads(host, "Ben answers")
    seats[0].keyboard.press("s")
    reads(host, "+")
    enter(host, "wrong")
    reads(seats[0], "Now Ana")


def picture_on(page, seat):
    return page.locator(f"[data-seat='{seat}'] canvas").evaluate("canvas => canvas.toDataURL()")


def test_the_virtual_box_draws_its_panels_and_holds_a_key(party):
    box, tv = party.unlocked("/box"), party.unlocked("/", SMALL_TV)
    cursor = tv.locator("#menu [aria-current]")
    box.get_by_label("Seat 1, key A").click()
    expect(tv.locator("#players .who")).to_have_text(["Seat 1"])
    expect(cursor).to_have_text("Last one loses")
    before = picture_on(box, 1)
    box.keyboard.press("s")
    expect(cursor).not_to_have_text("Last one loses")
    box.wait_for_function(
        "before => document.querySelector(`[data-seat='1'] canvas`).toDataURL() !== before",
        arg=before,
    )
    game = cursor.inner_text()

    # The host has one key, on which a tap is "next" and only a hold is "choose".
    box.get_by_role("button", name="Host key").hover()
    box.mouse.down()
    expect(tv.locator("#menu h2")).to_have_text(game)
    box.mouse.up()
    expect(cursor).to_have_text(re.compile("^Start"))


@pytest.mark.parametrize("game", ["Kiri-ai", "Last one loses"])  # a menu, and one big buzzer
def test_a_phone_alone_pauses_with_its_button_and_quits(party, game):
    ana = party.phone("Ana")
    choose(ana, game, "Start")
    ana.get_by_role("button", name="Pause").tap()
    reads(ana, "Paused")
    expect(ana.get_by_role("button", name="Pause")).to_be_hidden()
    ana.wait_for_timeout(350)  # a tap just after a menu takes the keys' place is ignored
    choose(ana, "Quit to the lobby")
    expect(ana.locator("#menu")).to_contain_text("Last one loses")


def test_after_a_power_cut_open_pages_carry_on_and_after_a_reset_they_are_locked(party):
    host, tv, ana = party.unlocked("/host"), party.unlocked("/"), party.phone("Ana")
    ana.goto("/seat")  # with no code in its address
    before = party.pin, party.code
    party.restart()
    assert (party.pin, party.code) == before
    party.phone("Ben")
    expect(host.locator(".player")).to_have_count(2)
    expect(tv.locator("#players")).to_contain_text("Ana")
    expect(tv.locator("#code")).to_have_text(party.code)

    command = [sys.executable, "-m", "buzzbox", "--data", party.folder, "pin", "--reset"]
    pin = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    expect(tv.locator("#unlock")).to_be_visible()
    host.locator("[name=pin]").fill(pin)
    host.keyboard.press("Enter")
    expect(host.locator(".player")).to_have_count(2)
    party.complaints[:] = [c for c in party.complaints if not re.search("WebSocket|401|REFUSED", c)]


def test_a_phone_that_cannot_rejoin_by_itself_is_not_blamed_for_the_code(party):
    ana = party.phone("Ana")
    command = [sys.executable, "-m", "buzzbox", "--data", party.folder, "pin", "--reset"]
    subprocess.run(command, capture_output=True, check=True)
    party.restart()
    expect(ana.locator("#problem")).to_have_text("Your seat has gone. Please join again.")
    party.complaints[:] = [c for c in party.complaints if not re.search("WebSocket|REFUSED", c)]


def test_the_host_picks_another_address(party):
    host, frames = party.blank(LAPTOP), []
    host.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    host.goto(f"/host?pin={party.pin}")
    expect(host.locator("#state")).to_have_text("Lobby")
    expect(host.locator("#network")).to_be_hidden()  # it listens at one address alone
    message = json.loads(frames[-1])
    puppet = party.puppet("/host", LAPTOP)
    puppet.show(message | {"address": "10.0.0.7:80", "addresses": ["b.local:80", "10.0.0.7:80"]})
    choice = puppet.page.get_by_label("Try another address")
    expect(choice).to_have_value("10.0.0.7:80")
    choice.select_option("b.local:80")
    assert puppet.sent == [{"type": "address", "address": "b.local:80"}]
