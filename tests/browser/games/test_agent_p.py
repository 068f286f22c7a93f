"""Agent P, played by touch: on the river, and beside a real copy."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import barriers, flaws, flaws_in
from tests.browser.party import TINY_PHONE
from tests.browser.tables import Table
from tests.browser.tours import AWKWARD, tour


def button(phone, name):
    return phone.locator("#stage").get_by_role("button", name=name)


def until_asked(table, phone):
    table.wait_until(lambda: table.over or table.data(phone)["choices"])
    table.wait(350)


def paddle(table, phone, area):
    table.tap(button(phone, f"Area {area}:"))
    table.tap(button(phone, f"Paddle to {area}"))


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


def area_under(tv, who):
    """Goes by where the boat is drawn, as a viewer would."""
    boat = middle_of(tv.locator(f'[data-move="boat-{who}"]'))
    signs = [middle_of(sign) for sign in tv.locator(".signpost").all()]
    return 1 + signs.index(min(signs, key=lambda sign: abs(sign - boat)))


def test_one_player_paddles_the_whole_river_to_a_podium_that_has_p_on_it(party):
    table = Table(party, "agent-p", phones=1)
    [ana] = table.phones
    table.tap(button(ana, "Next"))
    while not table.over:
        if ana.locator(".kayak-card").count():
            table.tap(ana.locator(".kayak-card:enabled").first)
            table.tap(ana.locator(".bar .primary"))
        else:
            table.tap(ana.locator(".option").first)
        until_asked(table, ana)
    world = table.state.screen.world
    him, her = world.agent, world.players[table.seats[0]]
    his, hers = (3 * each.relics + 2 * each.matched + each.gems for each in (him, her))
    assert world.round == 8
    table.wait(6000)
    steps = [f"Ana1Points: {hers}", f"P2Points: {his}"]
    if his >= hers:
        steps = [f"P1Points: {his}", f"Ana2Points: {hers}"]
    expect(table.tv.locator(".podium .step")).to_contain_text(steps)


def test_the_tv_shows_where_p_goes_why_and_at_what_cost(party):
    table = Table(party, "agent-p", phones=1)
    [ana], tv = table.phones, table.tv
    until_asked(table, ana)
    assert barriers(ana) == []
    card = table.state.screen.world.agent.deck[0]
    area, way = (5, 1) if card < 4 else (1, -1)  # more than his one stamina away
    paddle(table, ana, area)
    expect(tv.locator(".headline")).to_contain_text(f"he wants the map, which is in area {area}")
    assert (area_under(tv, "P"), area_under(tv, table.seats[0])) == (card, area)
    table.tap(button(ana, "Next"))
    expect(tv.locator(".headline")).to_contain_text("P spent his 1 stamina, short of Ana")
    expect(tv.locator(".leg.paid")).to_have_count(1)
    expect(tv.locator(".scoreboard.his").get_by_role("img", name="Stamina: 0")).to_be_visible()
    assert area_under(tv, "P") == card + way


def test_a_reroll_says_what_it_costs_and_costs_that(party):
    table = Table(party, "agent-p", phones=1, seed=1)  # whose first scramble she is losing
    [ana] = table.phones
    until_asked(table, ana)
    paddle(table, ana, table.state.screen.world.agent.deck[0])
    until_asked(table, ana)
    throw = table.state.screen.news.throw
    dice = table.tv.locator(".die").evaluate_all("dice => dice.map((die) => +die.dataset.pips)")
    assert dice == [*throw.rolls.values(), *throw.his]
    again = button(ana, "Roll again")
    expect(again).to_contain_text(f"{max(throw.his) + 1} or more takes the leadCosts 1 stamina")
    table.tap(again)
    expect(ana.locator("#status").get_by_role("img", name="Stamina: 2")).to_be_visible()


def test_a_kayak_card_stays_secret_until_both_have_chosen(party):
    def after_choosing(area):
        table = Table(party, "agent-p", phones=2, in_hand=2, size=TINY_PHONE)
        ana, ben = table.phones
        until_asked(table, ana)
        table.tap(button(ana, f"Area {area}:"))
        assert flaws(ana) == []
        table.tap(button(ana, f"Paddle to {area}"))
        screens = [table.room.posts[to][-1]["screen"] for to in ("tv", "phone:2")]
        # Drawings are numbered in the order in which the games' scenes happen to load.
        pages = [page.inner_html("#stage") for page in (table.tv, ben)]
        return table, screens, [re.sub(r'data-drawing="\d+"', "", page) for page in pages]

    _, *told_of_one = after_choosing(1)
    table, *told_of_four = after_choosing(4)
    assert told_of_one == told_of_four
    ana, ben = table.phones
    table.reload(ana)
    expect(ana.locator(".headline")).to_have_text("Your secret: area 4Waiting for Ben")
    expect(table.tv.locator(".card.back")).to_have_count(1)
    paddle(table, ben, 2)
    assert [area_under(table.tv, seat) for seat in table.seats] == [4, 2]


def test_the_companion_undoes_a_slip_and_is_played_to_its_end(party):
    table = Table(party, "agent-p", phones=2, in_hand=2, size=TINY_PHONE, mode="companion")
    ana, ben = table.phones
    expect(button(ana, "Undo")).to_be_disabled()
    for name in "Next", "Next", "Ben", "2":
        table.tap(button(ana, name))
    expect(table.tv.locator(".headline")).to_contain_text("where did Ben paddle?")
    table.tap(button(ben, "Undo"))
    expect(table.tv.locator(".headline")).to_contain_text("where did Ana paddle?")
    table.tap(button(ben, "5"))
    table.tap(button(ben, "1"))
    assert [area_under(table.tv, seat) for seat in table.seats] == [5, 1]
    expect(ana.locator(".errand")).to_have_text(f"Put P in area {area_under(table.tv, 'P')}")
    while table.data(ana)["round"] == 1:
        table.tap(ana.locator(".option, .bar .primary:enabled").first)
    table.tap(button(ana, "More"))
    assert flaws(ana) == barriers(ana) == []
    for name in "End the game", "Ana", "Next":
        table.tap(button(ana, name))
    table.wait_until(lambda: table.over)
    expect(table.tv.locator(".place-1")).to_contain_text("Ana")
    expect(table.tv.locator(".place-2 .who")).to_have_text(["Ben", "P"])


@pytest.mark.parametrize(
    "options",
    [
        {"seats": 1, "hard": True, "soft_damage": True},
        {"mode": "companion", "areas": 9, "on_keys": 1},
    ],
    ids=["alone on hard", "companion"],
)
def test_the_other_presets_are_whole_too(party, options):
    assert flaws_in(party, tour("agent-p", names=AWKWARD, **options)) == []
