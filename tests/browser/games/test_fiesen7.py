"""Die fiesen 7, played by touch."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from buzzbox.session.commands import Pause, Resume
from buzzbox_engines.fiesen7.cards import Card
from tests.browser.checks import flaws, flaws_in
from tests.browser.party import SMALL_TV, TINY_PHONE
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, first, tour

SINGLE, DOUBLE, PHONE, DOUBLE_PHONE, GUN = Card


def dealt(party, *stacks, **options):
    """Ana, Ben and so on hold these cards, top first, and Ana leads."""
    count = len(stacks)
    table = Table(party, "fiesen7", count, count, TINY_PHONE, **{"clock_ms": 0, **options})
    session, hands = table.room.session, dict(zip(table.seats, stacks, strict=True))
    rigged = replace(session.match.state, inner=replace(table.state, stacks=hands, due=min(hands)))
    session.match = replace(session.match, play=replace(session.match.play, state=rigged))
    table.wait(1)
    return table


def flip(table, phone):
    table.tap(phone.locator(".key.flip"))


def play(table, phone, call):
    flip(table, phone)
    table.tap(phone.get_by_role("button", name=call, exact=True))


def scene_of(message):
    return (message["screen"]["scene"] or {}).get("name")


def headline(page):
    return page.locator(".headline")


def test_a_game_is_played_through_a_skip_and_a_fault_to_the_podium(party):
    table = dealt(party, (DOUBLE, GUN), (SINGLE,) * 3, (PHONE, SINGLE))
    (ana, ben, chiyo), tv = table.phones, table.tv
    expect(ana.locator(".follows .who")).to_have_text(["Chiyo", "Ben"])
    play(table, ana, "1, 2")
    expect(tv.locator(".sitter", has_text="Ana").locator(".bubble")).to_have_text("1, 2")
    expect(tv.locator(".standing")).to_contain_text("fewest cards:Ana")
    flip(table, ben)
    expect(headline(tv)).to_have_text("It was Chiyo's turn: a double skipped BenBen takes 1 card")
    expect(tv.locator(".stack")).to_have_text(["1", "4", "2"])
    table.wait(3000)
    expect(headline(ben)).to_contain_text("You start!")
    play(table, ben, "1")
    play(table, chiyo, "ahem")
    flip(table, ana)
    table.wait(600)
    expect(tv.locator(".sitter", has_text="Ana").locator(".bubble")).to_contain_text("nothing")
    table.wait_until(lambda: table.over)
    table.wait(2000)
    expect(tv.locator(".place-1")).to_contain_text("Ana1Out of cards!")
    expect(tv.locator(".place-3")).to_contain_text("Ben3Cards left: 3")


def test_no_page_shows_the_turn_or_the_count_once_a_call_has_died_away(party):
    table = dealt(party, *[(SINGLE,) * 5] * 3)
    ana, ben, chiyo = table.phones
    play(table, ana, "1")
    table.wait(300)
    assert table.data(ben) == table.data(chiyo) == table.data(table.tv)
    for part in ".headline", ".window", ".controls":
        assert ben.locator(part).inner_html() == chiyo.locator(part).inner_html()
    assert table.tv.locator(".due, .bubble, .option").count() == 0


def test_a_double_tap_on_the_stack_makes_no_call_and_a_wrong_call_is_replayed(party):
    table = dealt(party, (SINGLE,) * 3, (SINGLE,) * 3)
    (ana, ben), tv = table.phones, table.tv
    play(table, ana, "1")
    lean = tv.locator(".uppermost").evaluate("card => getComputedStyle(card).transform")
    flip(table, ben)
    assert tv.locator(".uppermost").evaluate("card => getComputedStyle(card).transform") != lean
    ben.locator(".key.flip").tap(force=True)
    table.wait(350)
    assert table.state.top.said is None
    wrong = ben.locator(".keys .key").filter(has_not_text="2").first
    said = wrong.inner_text()
    table.tap(wrong)
    table.reload(tv)
    expect(headline(tv)).to_have_text(f"Ben said “{said}”, but it was “2”Ben takes 2 cards")
    expect(tv.locator(".count")).to_have_text(["1", "2"])


def test_calls_are_tapped_out_and_a_hold_coughs(party):
    table = dealt(party, (SINGLE, PHONE, GUN), (SINGLE,) * 3, mode="taps")
    ana, ben = table.phones
    for phone, taps in (ana, 1), (ben, 2):
        flip(table, phone)
        for _ in range(taps):
            table.tap(phone.locator(".keys .key"), then_ms=150)
        expect(table.tv.locator(".tapping b")).to_have_text(str(taps))
        table.wait(600)
    flip(table, ana)
    ana.locator(".keys .key").hover()
    ana.mouse.down()
    table.wait(450)
    ana.mouse.up()
    expect(table.tv.locator(".said")).to_have_text("ahem")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("Right call", "Ben accused Ana, who was right"), ("Wrong number", "Ana takes 1 card")],
)
def test_aloud_the_accused_answers_on_their_phone(party, answer, verdict):
    table = dealt(party, (PHONE, SINGLE), (SINGLE,) * 2, mode="aloud", own_sounds=True)
    ana, ben = table.phones
    flip(table, ana)
    word = ana.locator(".answer").first.inner_text()
    table.tap(ana.locator(".answer").first)
    table.tap(ben.get_by_role("button", name="Accuse"), then_ms=600)
    expect(headline(table.tv)).to_have_text(f"Did Ana say “{word}”?Accused by Ben")
    assert ben.locator(".answer").count() == 0
    assert flaws(ana) == flaws(table.tv) == []
    table.tap(ana.get_by_role("button", name=answer))
    expect(headline(table.tv)).to_contain_text(verdict)


def test_after_a_pause_the_count_is_recalled_and_whoever_is_due_plays_on(party):
    table = dealt(party, (SINGLE,) * 3, (SINGLE,) * 3)
    (ana, ben), tv = table.phones, table.tv
    play(table, ana, "1")
    flip(table, ben)
    table.room.send(Pause())
    table.wait(500)
    table.room.send(Resume())
    table.wait_until(lambda: table.data(tv).get("phase") == "void")
    assert flaws(tv) == flaws(ben) == []
    table.wait(2000)
    expect(headline(tv)).to_contain_text("Ben calls next")
    expect(tv.locator(".count")).to_have_text(["1", "?"])
    assert flaws(tv) == flaws(ben) == []
    table.tap(ben.get_by_role("button", name="Play on"))
    table.tap(ben.get_by_role("button", name="2", exact=True))
    expect(tv.locator(".said")).to_have_text("2")


@pytest.mark.xdist_group("tours")
def test_a_card_shows_its_face_as_it_leaves_its_owners_stack(party):
    tv = party.puppet("/", SMALL_TV)
    tv.show(first("fiesen7", "/", lambda data: data["phase"] == "lead"))
    held_still = ".uppermost { animation-play-state: paused !important }"
    tv.page.evaluate("rule => document.styleSheets[0].insertRule(rule)", held_still)
    tv.show(first("fiesen7", "/", lambda data: data["top"]))
    card = tv.page.locator(".uppermost")
    start, stack = card.bounding_box(), tv.page.locator(".last .stack").bounding_box()
    assert stack["x"] < start["x"] + start["width"] / 2 < stack["x"] + stack["width"]
    assert start["width"] > stack["width"]


@pytest.mark.parametrize(
    "options",
    [
        {"seats": 2, "mode": "taps", "hints": True, "cards_each": 12},
        {"seats": 5, "mode": "aloud", "names": AWKWARD, "on_keys": 2, "own_sounds": True},
        {"seats": 3, "own_sounds": True, "first_card_penalty": True, "kids": True, "hints": True},
    ],
)
def test_the_other_rules_are_whole_too(party, options):
    pages = {
        path: [message for message in messages if scene_of(message) == "games/fiesen7"]
        for path, messages in tour("fiesen7", **options).items()
        if path != "/host"
    }
    assert flaws_in(party, pages) == []
