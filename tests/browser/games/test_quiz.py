"""The quiz, played and hosted by touch."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import barriers, flaws, flaws_in
from tests.browser.party import SMALL_TV, TINY_PHONE
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, first, tour

ANAS_SEAT = 2  # the first after the box's one wired seat


def hosted(party, phones, in_hand, **options):
    """Ana hosts from her phone. The first `in_hand` phones have pages, and no bot plays."""
    table = Table(party, "quiz", phones, in_hand, TINY_PHONE, host=ANAS_SEAT, **options)
    table.room.players.clear()
    return table


def host(table, label):
    table.tap(table.phones[0].get_by_role("button", name=label, exact=True).first)


def buzz(table, *phones, apart_ms=40):
    for phone in phones:
        table.tap(phone.locator(".buzzer"), then_ms=apart_ms)
    table.wait(500)


def says(page, words):
    expect(page.locator(".headline")).to_contain_text(words)


def test_a_quiz_is_hosted_from_a_phone_to_the_podium(party):
    table = hosted(party, 3, in_hand=3, target=2)
    tv, (ana, ben, chiyo) = table.tv, table.phones
    expect(ben.locator(".buzzer")).to_have_text("Not yet")
    host(table, "Arm the buzzers")
    expect(tv.locator(".sign")).to_have_text("BUZZ!")
    expect(ben.locator(".buzzer")).to_have_text("BUZZ!")

    buzz(table, ben, chiyo)
    says(tv, "Ben buzzed first40.0 ms ahead of Chiyo")
    expect(tv.locator(".queue li")).to_have_text(["Chiyo+40.0 ms"])
    says(ana, "Ben is answering")
    says(chiyo, "Place 2 in the queue")
    table.wait(3000)
    for page in tv, ana, ben:
        expect(page.get_by_role("timer")).to_have_text("7")
    assert flaws(ana) == barriers(ana) == []

    host(table, "Wrong")
    says(tv, "Ben was wrongNow Chiyo answers")
    says(ben, "Wait for the next question")
    host(table, "Correct")
    expect(tv.locator(".desk .front")).to_have_text(["Chiyo1", "Ben0"])
    table.wait(5000)
    says(tv, "Chiyo got it right!")

    host(table, "Arm the buzzers")
    host(table, "Skip it")
    says(tv, "Nobody got that one")
    host(table, "Undo: skipping")
    expect(tv.locator(".sign")).to_contain_text("Question 2")

    host(table, "Arm the buzzers")
    buzz(table, chiyo)
    host(table, "Correct")
    table.wait_until(lambda: table.over)
    expect(tv.locator(".place-1")).to_contain_text("Chiyo")
    expect(tv.locator(".place-1")).to_contain_text("Points: 2")
    expect(chiyo.locator("#stage")).to_contain_text("You win!")


def test_a_hosts_phone_forms_teams_mends_scores_and_ends_an_open_quiz(party):
    table = hosted(party, 3, in_hand=2, target=0, answer_s=0)
    ana, ben = table.phones
    host(table, "More…")
    for label in "No team", "No team", "Give Ben a point", "Give Chiyo a point":
        host(table, label)
    expect(table.tv.locator(".desk .front")).to_have_text(["Team Fox2"])
    expect(table.tv.locator(".desk .badge")).to_have_count(2)
    expect(ben.locator("#status")).to_have_text("Your points: 1")
    assert flaws(ana) == barriers(ana) == flaws(ben) == []
    host(table, "End the quiz")
    assert not table.state.winners
    host(table, "End the quiz")
    assert table.state.winners == tuple(table.seats[1:])


def test_an_early_buzz_locks_that_phone_and_a_tie_is_shown_as_one(party):
    table = hosted(party, 3, in_hand=3, lockout_ms=1000)
    tv, (_, ben, chiyo) = table.tv, table.phones
    table.tap(ben.locator(".buzzer"))
    host(table, "Arm the buzzers")
    expect(ben.locator(".buzzer")).to_have_text("Locked out")
    expect(tv.locator(".queue")).to_have_text("Too early!Ben")
    assert flaws(tv) == flaws(ben) == []
    table.wait(400)
    expect(ben.locator(".buzzer")).to_have_text("BUZZ!")

    buzz(table, ben, chiyo, apart_ms=0)
    says(tv, "A tie!")
    expect(tv.locator(".queue .waiting")).to_contain_text("tie")
    table.reload(tv)
    says(tv, "Ben, Chiyo")
    assert flaws(tv) == []


def test_no_page_names_a_press_that_only_arrived_first(party):
    table = hosted(party, 3, in_hand=1)
    _, ben, chiyo = table.handsets
    host(table, "Arm the buzzers")
    ben.delay_ms = (140, 140)
    ben.push(after_ms=200)
    chiyo.push(after_ms=280)
    table.wait(1000)
    says(table.tv, "Ben buzzed first")
    for to in "tv", "phone:1", "phone:2", "phone:3":
        told = json.dumps(table.room.posts[to])
        assert set(re.findall(r'"answering": (\d+)', told)) == {str(ben.seat)}


@pytest.mark.xdist_group("tours")
def test_the_cue_is_there_at_once_and_whole(party):
    tv = party.puppet("/", SMALL_TV)
    tv.show(first("quiz", "/", lambda data: data["phase"] == "asking"))
    tv.show(first("quiz", "/", lambda data: data["phase"] == "armed"))
    assert tv.page.evaluate("document.getAnimations().length") == 0
    assert tv.page.locator(".sign").inner_text() == "BUZZ!"
    assert tv.page.evaluate("document.body.scrollWidth") == SMALL_TV[0]


def test_teams_a_crowd_and_the_other_presets_are_whole_too(party):
    for options in (
        {"seats": 12, "teams": "0,1,1,1,2,2", "target": 1, "penalty": 1},
        {"seats": 3, "host": 2, "target": 0, "answer_s": 0},
    ):
        found = flaws_in(party, tour("quiz", names=AWKWARD, **options))
        assert [flaw for flaw in found if "games/quiz" in flaw] == []
