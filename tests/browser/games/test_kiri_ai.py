"""Kiri-ai, played by touch."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import barriers, flaws, flaws_in
from tests.browser.party import PHONE, SMALL_TV, TINY_PHONE
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, first, tour


def card(phone, name):
    return phone.locator(".hand").get_by_role("button", name=name).first


def choose(table, phone, *names):
    for name in names:
        table.tap(card(phone, name))


def play(table, phone, *names):
    choose(table, phone, *names)
    table.tap(phone.locator("button.confirm"))


def chosen(phone):
    return phone.locator('.tile[aria-pressed="true"] .caption')


def lit(page, side):
    spaces = page.locator(f'.space:has(.light[data-side="{side}"])')
    return [int(space.get_attribute("data-place")) for space in spaces.all()]


def wait_for(table, phase):
    table.wait_until(lambda: table.data(table.tv)["phase"] == phase)


def test_two_hits_win_a_duel_of_stances(party):
    table = Table(party, "kiri-ai", in_hand=2, rules="stances")
    (ana, ben), tv = table.phones, table.tv
    play(table, ana, "Charge", "High strike")
    expect(tv.locator(".readiness")).to_have_text(["Has chosen", "Choosing…"])
    play(table, ben, "Retreat", "Low strike")
    expect(tv.locator(".played .caption")).to_have_text(["Charge", "Retreat"])
    wait_for(table, "moves")
    expect(tv.locator(".headline")).to_have_text("Ana went forward 2Ben had no room to move")

    wait_for(table, "blows")
    table.reload(tv)
    expect(tv.locator(".headline")).to_have_text("Ana hit Ben!Low strike needs Earth")
    expect(tv.locator(".stamp")).to_have_text(["hits!", "wrong stance"])
    expect(tv.locator('.fighter[data-side="1"] .samurai')).to_have_attribute("data-pose", "hit")
    assert (lit(tv, 0), lit(tv, 1)) == ([5], [])

    wait_for(table, "choosing")
    expect(tv.locator(".headline")).to_contain_text("Ana hit Ben!")
    expect(tv.locator('.plate[data-side="1"]').get_by_role("img", name="Lives: 1")).to_be_visible()
    expect(card(ana, "High strike")).to_be_disabled()
    expect(card(ana, "High strike").get_by_role("img", name="Locked card")).to_be_visible()
    play(table, ana, "Charge", "Balanced strike")
    play(table, ben, "Retreat", "High strike")
    wait_for(table, "over")
    expect(tv.locator(".headline")).to_have_text("Ana wins the duel!Ben has no lives left")
    table.wait_until(lambda: table.over)
    expect(tv.locator(".place-1")).to_contain_text("Ana1Lives left: 2")
    expect(tv.locator(".place-2")).to_contain_text("Ben2Lives left: 0")


def test_a_choice_can_be_changed_and_stays_on_the_phone_until_it_is_confirmed(party):
    table = Table(party, "kiri-ai", in_hand=2, size=TINY_PHONE, rules="stances")
    ana, ben = table.phones
    reach = card(ana, "High strike").locator(".small-field")
    heard = {to: len(posts) for to, posts in table.room.posts.items()}
    expect(reach).to_have_attribute("data-reach", "3")
    choose(table, ana, "Approach")
    expect(reach).to_have_attribute("data-reach", "4")
    expect(ana.locator("button.confirm")).to_be_disabled()
    choose(table, ana, "Retreat")
    expect(chosen(ana)).to_have_text(["Retreat"])
    choose(table, ana, "Charge", "Retreat", "Low strike")
    expect(ana.locator(".headline")).to_contain_text("It will miss: you need Earth")
    choose(table, ana, "High strike")
    expect(chosen(ana)).to_have_text(["Charge", "High strike"])
    assert lit(ana, 0) == [5]
    assert flaws(ana) == barriers(ana) == []
    assert table.state.samurai[0].chosen == ()
    assert {to: len(posts) for to, posts in table.room.posts.items()} == heard

    before = {page: json.dumps(table.data(page)) for page in (table.tv, ben)}
    table.tap(ana.locator("button.confirm"))
    for page, was in before.items():
        assert json.dumps(table.data(page)) == was.replace('"ready": false', '"ready": true', 1)
    table.reload(ana)
    expect(chosen(ana)).to_have_text(["Charge", "High strike"])
    expect(ana.locator("button.confirm")).to_have_text("Waiting for Ben")


def test_starts_and_specials_are_secret_on_seven_spaces(party):
    table = Table(party, "kiri-ai", in_hand=2, rules="stances", seven_spaces=True)
    ana, ben = table.phones
    special = json.dumps(table.state.samurai[0].hand[-1])
    expect(ana.locator(".headline")).to_contain_text("Your special")
    play(table, ana, "Heaven, space 2", "Earth, space 4")
    for page in table.tv, ben:
        expect(page.locator(".fighter").first).to_have_attribute("data-place", "1")
    play(table, ben, "Heaven, space 2")
    for page in table.tv, ana, ben:
        expect(page.locator('.fighter[data-place="4"] [data-pose="earth"]')).to_be_visible()
        expect(page.locator('.fighter[data-place="6"] [data-pose="heaven"]')).to_be_visible()
    told = {to: special in json.dumps(table.room.posts[to]) for to in table.audiences.values()}
    assert told == {"tv": False, "phone:1": True, "phone:2": False}


def test_a_classic_duel_is_played_to_the_podium(party):
    table = Table(party, "kiri-ai")
    (ana,) = table.phones
    while not table.over:
        left, right = table.state.field.places
        cuts = ana.locator(".hand .striking")
        if right - left > 3 and card(ana, "Move").count():
            choose(table, ana, "Move", "Forward 2")
        else:
            table.tap((cuts if cuts.count() else ana.locator(".hand .tile")).first)
        table.tap(ana.locator("button.confirm"))
        table.wait_until(lambda: table.over or table.data(ana)["own"]["openings"])
    winner = "Ana" if table.state.winners == (table.seats[0],) else "Ben"
    expect(table.tv.locator(".place-1")).to_contain_text(winner)


def test_an_announced_card_has_the_other_choose_again(party):
    table = Table(party, "kiri-ai", in_hand=2, draws=True)
    ana, ben = table.phones
    table.tap(ben.locator(".hand .striking").first)
    table.tap(ben.locator("button.confirm"))
    play(table, ana, "Dodge")
    for page in table.tv, ben:
        expect(page.locator(".headline")).to_contain_text("Ana calls Dodge!")
        expect(page.locator("#stage")).not_to_contain_text("Wins if both fall")
    expect(chosen(ben)).to_have_count(0)
    expect(ben.locator(".hand .tile:enabled")).to_have_count(5)


@pytest.mark.xdist_group("tours")
@pytest.mark.parametrize(("path", "size"), [("/", SMALL_TV), ("/seat", PHONE)])
def test_the_field_runs_left_to_right_on_a_right_to_left_page(party, path, size):
    puppet = party.puppet(path, size)
    puppet.page.evaluate("document.dir = 'rtl'")
    puppet.show(first("kiri-ai", path, lambda data: True))
    for part in ".fighter", ".plate", ".space":
        edges = [each.bounding_box()["x"] for each in puppet.page.locator(part).all()]
        assert edges[0] < edges[-1]
    assert puppet.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_the_other_rules_are_whole_too(party):
    seven = tour("kiri-ai", names=AWKWARD, rules="stances", seven_spaces=True)
    assert flaws_in(party, seven) == []
