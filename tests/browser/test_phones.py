"""What holds on a phone whatever the game: its menu, its touches, and a game with no scene."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from buzzbox.session.match import Stage
from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES, game_named
from tests.browser.checks import barriers, flaws
from tests.browser.party import PHONE, SMALL_TV, STILL, TINY_PHONE
from tests.browser.tables import Table
from tests.browser.tours import first, visit

pytestmark = pytest.mark.xdist_group("tours")


def from_the_menu(table, phone, *labels):
    table.tap(phone.get_by_role("button", name="Menu"))
    for label in labels:
        table.tap(phone.locator("#sheet").get_by_role("button", name=label, exact=True))


def test_every_game_has_its_rules_on_the_phone(party):
    table = Table(party, None, size=TINY_PHONE)
    table.room.host()  # while a host chooses, a game's card opens its rules
    table.wait(400)
    phone = table.phones[0]
    for at, game in enumerate(with_variants(GAMES)):
        table.tap(phone.get_by_role("button", name=str(game.title)).first)  # "Quiz" begins two
        expect(phone.locator(".rule").first).to_be_visible()
        assert phone.locator(".rule").count() <= 5
        assert flaws(phone) == []
        if at % 4 == 0:  # the cards differ only in their words and pictures
            assert barriers(phone) == []
        table.tap(phone.get_by_role("button", name="Got it"))


def test_a_phone_alone_pauses_from_its_menu_and_quits(party):
    table = Table(party, "slowest", phones=1, bots=1)
    phone = table.phones[0]
    from_the_menu(table, phone, "Pause")
    assert table.room.session.match.stage is Stage.PAUSED
    expect(table.tv.locator("#stage")).to_contain_text("Ana paused the game")
    table.wait(400)
    table.tap(phone.get_by_role("button", name="Quit to the lobby"))
    table.tap(phone.get_by_role("button", name="Yes, end it"))
    assert table.room.session.match is None


def test_leaving_asks_first_and_gives_up_the_seat(party):
    table = Table(party, "slowest", phones=3)
    from_the_menu(table, table.phones[0], "Leave", "Stay")
    assert table.room.dropped == []
    from_the_menu(table, table.phones[0], "Leave", "Leave")
    assert table.room.dropped == [(1, "removed")]


def test_back_closes_a_list_in_the_lobby(party):
    table = Table(party, None)
    phone = table.phones[0]
    table.tap(phone.get_by_role("button", name="Kiri-ai"))
    phone.evaluate("new Promise((done) => { onpopstate = done; history.back(); }).then(() => {})")
    table.wait(100)
    expect(phone.locator("button.game-card").first).to_be_visible()


def test_back_opens_and_closes_the_menu_and_never_leaves(party):
    page = party.blank(PHONE, has_touch=True, **STILL)
    page.goto("/unlock")
    ana = party.phone("Ana", page=page)
    for is_open in True, False, True:
        ana.evaluate("history.back()")
        expect(ana.locator("#sheet")).to_be_visible(visible=is_open)
    assert "/seat" in ana.url
    ana.reload()
    expect(ana.locator("#me .who")).to_have_text("Ana")
    ana.evaluate("history.back()")
    expect(ana.locator("#sheet")).to_be_visible()


@pytest.fixture
def phone(party):
    return party.puppet("/seat", PHONE, has_touch=True, reduced_motion="reduce")


def test_a_namesake_is_asked_whether_they_played_before_until_they_say_no(phone):
    asked, offer = visit()["/seat"][0] | {"may_claim": "<b>Ana</b>"}, phone.page.locator("#claim")
    phone.show(asked)
    assert "<b>Ana</b>" in offer.inner_text()
    offer.get_by_role("button", name="Yes").tap()
    offer.get_by_role("button", name="No").tap()
    phone.show(asked)
    assert (phone.sent, offer.is_hidden()) == ([{"type": "claim"}], True)


def test_a_double_tap_on_a_button_or_a_key_acts_once(phone):
    ready = first("slowest", "/seat", lambda data: data["may_press"])
    for message, button, each in (visit()["/seat"][0], ".game-card", 1), (ready, ".buzzer", 2):
        phone.show(message)
        for after_ms, taps in (400, 1), (150, 1), (400, 2):
            phone.page.evaluate("ms => jump(ms)", after_ms)
            phone.page.locator(button).first.tap()
            assert len(phone.sent) == taps * each
        phone.page.evaluate("sent.length = 0")


def test_a_tap_that_was_meant_for_the_buzzer_does_not_land_on_a_menu(phone):
    phone.show(first("slowest", "/seat", lambda data: data["may_press"]))
    phone.show(visit()["/seat"][0])
    phone.page.locator(".game-card").first.tap()
    assert phone.sent == []


def test_a_key_sinks_before_the_box_has_answered(phone):
    phone.show(ready := first("slowest", "/seat", lambda data: data["may_press"]))
    phone.page.locator(".buzzer").hover()
    phone.page.mouse.down()
    phone.show(ready)  # news does not lift it
    expect(phone.page.locator(".buzzer")).to_have_attribute("data-down", "")


@pytest.mark.parametrize(
    ("arrives", "motion", "moves"),
    [(False, "no-preference", True), (True, "no-preference", False), (False, "reduce", False)],
)
def test_a_page_that_has_just_loaded_or_asks_for_less_motion_shows_the_end(
    party, arrives, motion, moves
):
    tv = party.puppet("/", SMALL_TV, reduced_motion=motion)
    if not arrives:
        tv.show(first("slowest", "/", lambda data: data["phase"] == "go"))
    tv.show(first("slowest", "/", lambda data: data["lanes"]))
    assert tv.page.evaluate("document.getAnimations().length > 0") == moves


def test_a_game_with_no_scene_is_played_by_its_widgets(party):
    table = Table(party, replace(game_named("slowest"), scene=None, placings=None), lives=1)
    phone = table.phones[0]
    from_the_menu(table, phone, "How to play")
    expect(phone.locator(".rule").first).to_contain_text("Press as soon as you see GO!")
    table.tap(phone.get_by_role("button", name="Got it"))
    table.wait_until(lambda: table.state.phase.name == "GO")
    expect(table.tv.locator("#stage")).to_have_text("GO!")
    assert flaws(table.tv) + flaws(phone) + barriers(phone) == []
    table.wait(110)
    table.tap(phone.get_by_role("button", name="press"))
    table.wait_until(lambda: table.over)
    expect(table.tv.locator(".finisher")).to_have_text(["Ana", "Ben"])


def test_so_is_a_game_whose_scene_cannot_be_fetched(party, phone):
    phone.page.route("**/games/slowest/scene.js", lambda route: route.abort())
    phone.show(first("slowest", "/seat", lambda data: data["may_press"]))
    expect(phone.page.locator("#stage")).to_contain_text("Watch the shared screen")
    assert "ERR_FAILED" in party.complaints.pop()
