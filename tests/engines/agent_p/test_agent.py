"""P's rules, one by one. The numbers are those of his rule sheet."""

from itertools import product

import pytest

from buzzbox_engines.agent_p import agent
from buzzbox_engines.agent_p.agent import Agent, Chase, Health, Kind, Roll
from buzzbox_engines.chance import Dice

MAP, GADGET, KEYSTONE, STAMINA = map(Kind, ("map", "gadget", "keystone", "stamina"))
EVERY_ROLL = [Roll(d6, d4) for d6, d4 in product(range(1, 7), range(1, 5))]


def test_he_starts_with_one_stamina_and_no_gadget():
    assert (Agent().stamina, Agent().gadgets) == (1, 0)


def test_his_deck_is_rebuilt_after_every_third_round():
    him, dice, sizes, cards = Agent(), Dice(1), [], []
    for number in range(1, 301):
        him = agent.shuffle_if_due(him, number, 5, dice)
        sizes.append(len(him.deck))
        him, card = agent.play_card(him)
        cards.append(card)
    assert sizes[:7] == [5, 4, 3, 5, 4, 3, 5]
    assert {len(set(cards[at : at + 3])) for at in range(0, 300, 3)} == {3}
    assert set(cards[::3]) == {1, 2, 3, 4, 5}


def test_his_dice_are_a_d6_and_a_d4():
    dice = Dice(1)
    assert {agent.roll(dice) for _ in range(500)} == set(EVERY_ROLL)


@pytest.mark.parametrize(
    ("origin", "stamina", "target", "reached", "left"),
    [(1, 4, 3, 3, 2), (5, 2, 3, 3, 0), (1, 2, 5, 3, 0), (5, 1, 1, 4, 0), (2, 0, 4, 2, 0)],
)
def test_the_chase_costs_one_stamina_an_area(origin, stamina, target, reached, left):
    run = agent.chase(origin, stamina, 1, {1: target, 2: origin})
    assert run == Chase(origin, target, reached, stamina, left)


def test_he_does_not_chase_from_the_holders_area_nor_while_he_has_the_map():
    assert agent.chase(2, 4, 1, {1: 2}) is None
    assert agent.chase(2, 4, "P", {1: 4}) is None


@pytest.mark.parametrize(
    ("reached", "players_at", "looted"),
    [(3, [5], (1, 3)), (3, [3], (1,)), (3, [1, 5], (3,)), (3, [1, 3], ()), (1, [5], (1,))],
)
def test_he_loots_where_he_began_and_stopped_unless_a_player_is_there(reached, players_at, looted):
    assert agent.looted(Chase(1, 5, reached, 2, 0), players_at) == looted


@pytest.mark.parametrize(
    ("his", "rolls", "order"),
    [
        (Roll(1, 4), {1: 4}, ("P", 1)),
        (Roll(1, 4), {1: 5}, (1, "P")),
        (Roll(6, 1), {1: 6}, ("P", 1)),
        (Roll(3, 2), {1: 4, 2: 3}, (1, "P", 2)),
        (Roll(2, 2), {1: 3, 2: 3}, (1, 2, "P")),
    ],
)
def test_in_a_scramble_he_keeps_the_higher_die_and_wins_ties(his, rolls, order):
    assert agent.ranking(his, rolls, list(rolls)) == order


@pytest.mark.parametrize(
    ("offered", "took"),
    [
        ((STAMINA, KEYSTONE, GADGET, MAP), (MAP,)),
        ((STAMINA, GADGET, KEYSTONE, GADGET), (GADGET, GADGET)),
        ((KEYSTONE, STAMINA, KEYSTONE), (KEYSTONE, KEYSTONE)),
        ((STAMINA,) * 3, (STAMINA,) * 3),
    ],
)
def test_he_picks_all_of_the_kind_that_he_wants_most(offered, took):
    assert agent.pick(offered) == took


@pytest.mark.parametrize(
    ("had", "takes", "has", "gadgets"),
    [(1, 3, 4, 0), (4, 1, 2, 1), (4, 3, 4, 1), (4, 4, 2, 2), (0, 9, 3, 2)],
)
def test_at_five_stamina_he_returns_three_for_a_gadget_and_a_gem(had, takes, has, gadgets):
    him = agent.after_taking(Agent(stamina=had), [STAMINA] * takes)
    assert (him.stamina, him.gadgets, him.gems) == (has, gadgets, gadgets)


def test_a_gadget_that_he_finds_brings_no_gem():
    assert agent.after_taking(Agent(), [GADGET, KEYSTONE, MAP]) == Agent(gadgets=1, keystones=1)


@pytest.mark.parametrize(("hard", "hits"), [(False, 6), (True, 10)])
def test_the_gun_over_all_24_rolls(hard, hits):
    assert sum(agent.hits(shot, hard=hard) for shot in EVERY_ROLL) == hits
    assert agent.hits(Roll(3, 4), hard=hard)
    assert agent.hits(Roll(4, 4), hard=hard) == hard


def test_he_aims_at_the_holder_or_at_everyone_if_that_is_himself():
    assert agent.targets(2, (1, 2)) == (2,)
    assert agent.targets("P", (1, 2)) == (1, 2)


@pytest.mark.parametrize(("soft", "first", "second"), [(False, 3, 0), (True, 4, 1)])
def test_hits_cap_stamina_at_once_and_the_third_puts_a_player_out(soft, first, second):
    once = agent.hurt(Health(5), soft=soft)
    twice = agent.hurt(once, soft=soft)
    assert (once.stamina, twice.stamina) == (first, second)
    assert agent.gain(once, 9, soft=soft).stamina == first
    assert agent.gain(Health(), 9, soft=soft).stamina == 5
    assert [each.out for each in (once, twice, agent.hurt(twice, soft=soft))] == [0, 0, 1]


@pytest.mark.parametrize("snake", [False, True])
def test_healing_takes_one_hit_back_and_fills_the_freed_space(snake):
    assert agent.healed(Health(0, 2), snake=snake) == Health(1, 1)
    assert agent.healed(Health(3, 1), snake=snake)[:2] == (4, 0)


def test_only_a_snake_that_leaves_no_damage_lifts_the_cap_and_only_for_the_round():
    def fed(health):
        return agent.gain(health, 3, soft=False)

    lifted = fed(agent.healed(Health(3, 1), snake=True))
    assert lifted.stamina == 7
    assert fed(agent.after_the_round(lifted, soft=False)).stamina == 5
    assert agent.hurt(lifted, soft=False).stamina == 3
    assert fed(agent.healed(Health(3, 1), snake=False)).stamina == 5
    assert fed(agent.healed(Health(0, 2), snake=True)).stamina == 3


def test_a_monkey_rerolls_his_d6_and_leaves_his_d4():
    dice = Dice(1)
    rolls = {agent.after_a_monkey(Roll(6, 3), dice) for _ in range(100)}
    assert rolls == {Roll(d6, 3) for d6 in range(1, 7)}


def test_a_fake_map_fools_him_on_an_even_roll():
    assert [d6 for d6 in range(1, 7) if agent.falls_for_a_fake_map(d6)] == [2, 4, 6]


def test_with_the_map_he_gains_a_relic_and_any_keystone_matches():
    him = agent.end_of_round(Agent(keystones=3), has_map=False, slots_each=2)
    assert (him.relics, him.matched) == (0, 0)
    him = agent.end_of_round(him, has_map=True, slots_each=2)
    assert (him.relics, him.matched, him.keystones) == (1, 2, 1)
    him = agent.end_of_round(him, has_map=True, slots_each=2)
    assert (him.relics, him.matched, him.keystones) == (2, 3, 0)


def test_alone_three_rounds_with_the_map_bring_back_any_card_but_the_last():
    assert [agent.takes_a_card_back(1, held) for held in (1, 2, 3)] == [False, False, True]
    assert not agent.takes_a_card_back(2, 3)
    assert agent.may_come_back((4, 1, 2)) == (1, 4)
