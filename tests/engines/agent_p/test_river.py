"""P's rules in play, and the river's own."""

from functools import partial

import pytest

from buzzbox.i18n.text import wrapped
from buzzbox_engines.agent_p.agent import Agent, Kind
from buzzbox_engines.agent_p.things import Beast, Thing
from buzzbox_engines.agent_p.words import in_words
from buzzbox_engines.events import TABLE
from tests.engines.agent_p.rivers import River, player
from tests.playing import Play, words_in

HIT, MISS, EVEN = (1, 4), (6, 1), (2, 2)


@pytest.fixture
def river(monkeypatch):
    return partial(River, monkeypatch)


def test_a_player_starts_with_the_map_and_the_first_screen_says_whose_game_this_is():
    games = [Play("agent-p", 2, seed) for seed in range(12)]
    assert {game.last("map")["holder"] for game in games} == {1, 2}
    assert "The map wins one relic a round" in games[0].screen()


def test_a_catch_is_shown_step_by_step_with_the_dice(river):
    game = river(1, {1: "gadget", 2: "round"}, HIT, p_stamina=3)
    game.does(1, "paddle", 3)
    steps = [
        "P played card 1",
        "P spent 2 stamina and caught you",
        "P took 1 gadget",
        "machine gun, aimed at you",
        "d6: 1 < d4: 4 P hit you!",
        "You lost the map, and can hold 3 stamina",
        "Scramble in area 3!",
    ]
    assert [step for step, seen in zip(steps, game.seen, strict=False) if step in seen] == steps
    assert game.last("chase") == {"origin": 1, "target": 3, "reached": 3, "stamina": 3, "left": 1}
    assert game.last("kayak")["p"] == 1
    assert game.world.areas[2] == (Thing.ROUND,)  # he only passed through


def test_stamina_that_he_loots_does_not_lengthen_the_chase(river):
    game = river(1, {1: "stamina stamina", 2: "square"})
    game.does(1, "paddle", 3)
    assert (game.last("chase")["reached"], game.world.agent.stamina) == (2, 2)
    assert (game.world.agent.keystones, game.told("scramble")) == (1, [])


def test_a_hit_gives_him_the_map_and_then_he_shoots_at_both_with_one_roll(river):
    game = river(1, {1: "gadget gadget"}, HIT + HIT, [player(), player()], p_stamina=0, holder=2)
    game.does(1, "paddle", 5)
    game.does(2, "paddle", 4)
    assert [shot["targets"] for shot in game.told("gun")] == [(2,), (1, 2)]
    assert game.told("map") == [{"holder": "P"}]
    assert [tuple(hit.values()) for hit in game.told("damage")] == [(2, 1, 3), (1, 1, 3), (2, 2, 0)]


@pytest.mark.parametrize(("hard", "damage"), [(False, 0), (True, 1)])
def test_equal_dice_hit_only_on_hard(river, hard, damage):
    game = river(1, {1: "stamina"}, EVEN, p_stamina=4, holder="P", options={"hard": hard})
    game.does(1, "paddle", 5)
    assert (game.health()[1], game.world.agent.stamina, game.world.agent.gems) == (damage, 2, 1)


def test_a_bird_saves_only_its_owner(river):
    players = [player(powers=(Beast.BIRD,)), player()]
    game = river(1, {1: "gadget"}, HIT, players, holder="P")
    game.does(1, "paddle", 4)
    game.does(2, "paddle", 5)
    game.does(1, "bird", 1)
    assert (game.last("gun")["hit"], game.health(1), game.health(2)) == (True, (3, 0), (3, 1))
    assert game.world.players[1].powers == ()


def test_a_bird_also_keeps_the_map(river):
    game = river(1, {1: "gadget"}, HIT, [player(powers=(Beast.BIRD,))], p_stamina=0)
    game.does(1, "paddle", 4)
    game.does(1, "bird", 1)
    assert game.last("relic")["holder"] == 1


def test_the_third_hit_ends_a_solo_game_whatever_the_score(river):
    game = river(1, {1: "gadget gadget"}, HIT + HIT, [player(0, 2, relics=5)], holder="P")
    game.does(1, "paddle", 4)
    assert game.last("end") == {"winners": ("P",), "scores": {1: 15, "P": 0}}
    assert len(game.told("gun")) == 1


def test_the_other_player_plays_on(river):
    game = river(1, {1: "gadget", 4: "round"}, HIT, [player(0, 2), player()], holder="P")
    game.does(1, "paddle", 4)
    game.does(2, "paddle", 4)
    assert game.last("take") == {"seat": 2, "area": 4, "things": ("round",)}
    assert (game.offered(1), len(game.offered(2))) == ([], 5)


def test_a_reroll_costs_a_stamina_and_picks_go_round(river):
    game = river(2, {2: "round square stamina"}, (4, 1, 4, 2, 5))
    game.does(1, "paddle", 2)
    game.does(1, "reroll")
    game.does(1, "reroll")
    assert game.health() == (1, 0)
    game.does(1, "pick", "map")
    assert game.last("scramble") == {
        "area": 2,
        "d6": 4,
        "d4": 1,
        "rolls": {1: 5},
        "order": (1, "P"),
    }
    assert game.told("pick") == [
        {"offered": ("keystone", "keystone", "stamina"), "took": ("keystone", "keystone")}
    ]
    assert (game.health(), game.world.holder) == ((2, 0), 1)


def test_no_reroll_is_offered_against_his_six_but_a_monkey_is(river):
    game = river(2, {}, (6, 3, 1, 2, 4), [player(powers=(Beast.MONKEY,))])
    game.does(1, "paddle", 2)
    assert game.offered() == [("monkey", 1), ("stand", 0)]
    game.does(1, "monkey", 1)
    assert game.last("scramble") == {
        "area": 2,
        "d6": 2,
        "d4": 3,
        "rolls": {1: 4},
        "order": (1, "P"),
    }


def test_the_map_can_be_won_from_him_in_his_area(river):
    game = river(2, {}, (1, 1, 2), holder="P")
    game.does(1, "paddle", 2)
    assert (game.told("chase"), game.told("map")) == ([], [{"holder": 1}])


@pytest.mark.parametrize(("rolled", "holder"), [(4, 1), (5, "P")])
def test_a_fake_map_is_spent_whether_it_fools_him_or_not(river, rolled, holder):
    game = river(1, {}, (rolled,), [player(fake_maps=1)], holder="P")
    game.does(1, "paddle", 3)
    game.does(1, "fake", 1)
    assert (game.last("relic")["holder"], game.world.players[1].fake_maps) == (holder, 0)


def test_a_fake_map_always_fools_a_player(river):
    game = river(1, {}, (1,), [player(), player(fake_maps=1)], p_stamina=0)
    game.does(1, "paddle", 3)
    game.does(2, "paddle", 4)
    game.does(2, "fake", 2)
    assert game.last("relic")["holder"] == 2


def test_a_chameleon_costs_a_gem_and_a_snake_does_not(river):
    both = (Beast.CHAMELEON, Beast.SNAKE)
    assert river(1, players=[player(0, 2, powers=both)]).offered()[5:] == [("snake", 1)]
    assert river(1, players=[player(0, 0, powers=both, gems=1)]).offered()[5:] == []
    game = river(1, players=[player(0, 2, powers=both, gems=1)])
    game.does(1, "chameleon", 1)
    assert (game.health(), game.world.players[1].gems) == ((1, 1), 0)
    game.does(1, "snake", 1)
    assert game.told("damage") == [
        {"seat": 1, "level": 1, "cap": 3},
        {"seat": 1, "level": 0, "cap": 5},
    ]


def test_stamina_with_no_room_becomes_one_gem(river):
    game = river(1, {4: "stamina stamina stamina"}, players=[player(4)], holder="P")
    game.does(1, "paddle", 4)
    assert (game.health(), game.world.players[1].gems) == ((5, 0), 1)


def cards(game, seat=1):
    return [action.value for action in game.offered(seat)]


@pytest.mark.parametrize(
    ("holder", "out", "hand"), [(1, (2,), [1, 3, 5]), ("P", (2,), "all"), (1, (1, 2, 3, 5), "all")]
)
def test_the_holders_cards_stay_out_until_none_is_left(river, holder, out, hand):
    game = river(1, players=[player(played=out)], holder=holder, p_stamina=0)
    game.does(1, "paddle", 4)
    assert cards(game) == ([1, 2, 3, 4, 5] if hand == "all" else hand)


def test_after_three_rounds_with_the_map_a_lone_player_takes_back_an_earlier_card(river):
    game = river(1, players=[player(played=(5, 2), rounds_held=2)], p_stamina=0)
    game.does(1, "paddle", 4)
    assert game.offered() == [("take-back", 2), ("take-back", 5)]
    game.does(1, "take-back", 5)
    assert cards(game) == [1, 3, 5]


@pytest.mark.parametrize(("gems", "winners"), [(1, ("P",)), (2, (1,))])
def test_the_game_ends_after_round_eight_and_p_wins_ties(river, gems, winners):
    slots, stones = (Thing.ROUND, Thing.SQUARE), (Thing.ROUND, Thing.ROUND, Thing.PEAKED)
    mine = player(relics=1, slots=slots, keystones=stones, gems=gems)
    him = Agent((1,), keystones=1, gems=1)
    game = river(1, players=[mine], holder="P", round=7, agent=him)
    game.does(1, "paddle", 4)
    assert game.last("end") == {"winners": winners, "scores": {1: 3 + 2 + gems, "P": 3 + 2 + 1}}


def test_a_chosen_card_shows_nowhere_until_both_have_chosen(river):
    def screens(card):
        game = river(1, players=[player(), player()])
        game.does(1, "paddle", card)
        return game.state.view(2), game.state.view(TABLE)

    assert screens(2) == screens(5)
    assert "Waiting for Seat 2" in words_in(screens(2)[1].body)


def test_a_number_never_wraps_away_from_its_noun():
    things = str(in_words([Kind.KEYSTONE, Kind.STAMINA, Kind.STAMINA]))
    lines = wrapped(things, lambda line: len(line) <= 13)
    assert [line.split() for line in lines] == [["1", "keystone,"], ["2", "stamina"]]


def test_two_players_who_are_level_both_win(river):
    game = river(1, players=[player(gems=5), player(gems=5)], holder="P", round=7)
    game.does(1, "paddle", 4)
    game.does(2, "paddle", 5)
    assert game.last("end")["winners"] == (1, 2)
    assert "You both won!" in game.screen()
