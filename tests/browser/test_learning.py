"""The question, a guided round and the rule cards, on the TV and on phones."""

from playwright.sync_api import expect

from buzzbox.core.display import Hint
from buzzbox.modes.choices import StartGame
from buzzbox_engines.words import plain
from tests.browser.checks import barriers, flaws, flaws_in
from tests.browser.party import TINY_PHONE
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, tour


def press(table, phone, name):
    table.tap(phone.get_by_role("button", name=name).first)


def test_one_learns_while_another_waits_and_no_tip_or_notice_moves_a_control(party):
    table = Table(party, None, phones=2, in_hand=2, size=TINY_PHONE)
    tv, (ana, ben) = table.tv, table.phones
    table.room.session.memory.learned.clear()
    table.room.send(StartGame("slowest"))
    table.wait(400)
    press(table, ben, "I know it")
    expect(tv.locator(".roll .answer")).to_have_text(["…", "Knows it"])
    assert flaws(tv) + flaws(ana) + barriers(tv) + barriers(ana) == []
    press(table, ana, "Teach me")
    table.wait_until(lambda: table.room.session.running)
    table.wait(400)
    expect(ben.locator("#stage")).to_contain_text("The others are learning it")
    expect(tv.locator("#tip")).to_contain_text("Practice roundDon't be last!")
    controls = [ana.locator(each) for each in (".buzzer", "#tip button", "#open-menu")]
    places = [each.bounding_box() for each in controls]
    session = table.room.session
    session.hint = Hint.at(session.now_us, plain("A notice that runs to several lines. " * 3))
    table.tap(ana.locator(".buzzer"))
    expect(ana.locator("#tip")).to_contain_text("Too early!")
    expect(ana.locator("#notice")).to_contain_text("several lines")
    assert [each.bounding_box() for each in controls] == places
    assert barriers(ana) == []
    press(table, ana, "Skip")
    expect(tv.locator("#stage")).to_contain_text("Now for real!")
    expect(tv.locator("#tip")).to_be_hidden()


def test_the_tv_shows_the_rule_cards_that_a_phone_has_open(party):
    table = Table(party, None)
    for label in "Last one loses", "How to play":
        press(table, table.phones[0], label)
    expect(table.tv.locator(".rule-deck .art")).to_have_count(4)
    expect(table.tv.locator(".rule-deck")).to_contain_text("The slowest loses the round")
    assert flaws(table.tv) + barriers(table.tv) == []


def test_nothing_of_a_guided_round_is_cut_off(party):
    pages = tour("pack-quiz", names=AWKWARD, learn=True)
    guided = {
        path: [each for each in messages if each["screen"]["practice"]]
        for path, messages in pages.items()
    }
    assert flaws_in(party, guided, on_the_tv=0.75 * 0.85) == []
