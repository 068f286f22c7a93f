"""Last one loses, played by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import flaws, flaws_in
from tests.browser.party import SMALL_TV
from tests.browser.tables import Table
from tests.browser.tours import first, tour


def race(table, *after_ms):
    """Each phone presses so long after the one before it, the first after the cue."""
    table.wait_until(lambda: table.data(table.tv)["phase"] == "go")
    for phone, ms in zip(table.phones, after_ms, strict=True):
        table.wait(ms)
        table.tap(phone.locator(".buzzer"), then_ms=0)
    table.wait_until(lambda: table.data(table.tv)["lanes"])


def test_the_slower_of_two_loses_a_life_a_round_and_then_the_game(party):
    table = Table(party, "slowest", phones=2, in_hand=2, lives=2)
    ana, ben = table.phones
    for lives in 1, 0:
        race(table, 200, 150)
        expect(table.tv.get_by_role("status").first).to_contain_text("Slowest: Ben, by 150.0 ms")
        expect(table.tv.locator(".lane .who")).to_have_text(["Ana", "Ben"])
        expect(ana.locator("#stage")).to_contain_text("Quickest!Place 1 of 2")
        expect(ben.locator(".buzzer")).to_contain_text("350.")
        expect(ben.get_by_role("img", name=f"Lives: {lives}")).to_be_visible()
    table.wait_until(lambda: table.over)
    expect(table.tv.locator(".place-1")).to_contain_text("Ana1Lives left: 2")
    expect(table.tv.locator(".place-2")).to_contain_text("Ben2Out in round 2")
    expect(ana.locator("#stage")).to_contain_text("You win!")


def test_a_false_start_is_shown_at_once(party):
    table = Table(party, "slowest", phones=2)
    table.tap(table.phones[0].locator(".buzzer"))
    expect(table.tv.locator(".headline")).to_contain_text("Too early: Ana")
    expect(table.phones[0].locator(".headline")).to_contain_text("Too early!")
    assert flaws(table.tv) == []


def test_no_phone_hears_of_the_cue(party):
    table = Table(party, "slowest", phones=2, decoys=True, choice=True)
    heard = len(table.room.posts["phone:1"])
    table.wait_until(lambda: table.data(table.tv)["phase"] == "go")
    assert table.room.posts["phone:1"][heard:] == []


@pytest.mark.xdist_group("tours")
def test_the_cue_is_there_at_once_and_whole(party):
    tv = party.puppet("/", SMALL_TV)
    tv.show(first("slowest", "/", lambda data: data["phase"] == "ready"))
    tv.show(first("slowest", "/", lambda data: data["phase"] == "go"))
    assert tv.page.evaluate("document.getAnimations().length") == 0
    assert tv.page.locator(".lamp.green").count() == 3


def test_the_other_rules_are_whole_too(party):
    assert flaws_in(party, tour("slowest", seats=3, decoys=True, choice=True, rounds=4)) == []
    assert flaws_in(party, tour("slowest", seats=1)) == []
    assert flaws_in(party, tour("slowest", seats=2, lives=6)) == []
