"""What the TV and phones are told of Agent P, and where everyone finishes."""

import pytest

from buzzbox_engines.agent_p import scene
from buzzbox_engines.agent_p.agent import Agent, P
from buzzbox_engines.agent_p.rules import ONWARD, UNDO
from buzzbox_engines.agent_p.state import Moment
from buzzbox_engines.agent_p.things import Thing
from buzzbox_engines.events import TABLE, Tick
from tests.engines.agent_p.rivers import River, player
from tests.playing import Play

ROUND, SQUARE = Thing.ROUND, Thing.SQUARE


def seen_by(play, viewer):
    return scene.describe(play.state.look(viewer))


def watch_until(play, moment):
    while (data := seen_by(play, TABLE)).moment is not moment:
        play.send(Tick(play.state.deadline_us))
    return data


def placings(play):
    return [(who, place, str(score)) for who, place, score, _ in play.state.placings]


@pytest.mark.parametrize(
    ("holder", "stamina", "percents"),
    [
        (P, 1, [33, 0, 0, 33, 33]),  # he stays where his card puts him
        (1, 0, [33, 0, 0, 33, 33]),
        (1, 1, [33, 33, 33, 67, 67]),  # he reaches the areas beside his card too
        (1, 4, [100] * 5),
        (2, 1, [None] * 5),  # it hangs on where the other player goes
    ],
)
def test_the_chance_of_meeting_p_when_his_cards_are_1_4_and_5(
    monkeypatch, holder, stamina, percents
):
    river = River(monkeypatch, 1, players=[player(), player()], holder=holder, p_stamina=stamina)
    areas = seen_by(river, 1).areas
    assert [area.meeting_percent for area in areas] == percents
    assert [area.number for area in areas if area.p_may_start] == [1, 4, 5]


def test_an_area_is_worth_the_keystones_that_fit_and_a_gem_for_spare_stamina(monkeypatch):
    areas = {1: "round round", 2: "round square", 3: "stamina", 4: "stamina stamina stamina"}
    river = River(monkeypatch, 1, areas, players=[player(4, relics=1, slots=(ROUND, SQUARE))])
    assert [area.points for area in seen_by(river, 1).areas] == [2, 4, 0, 1, 0]


def test_a_kayak_card_is_known_only_to_whoever_chose_it(monkeypatch):
    one, other = (River(monkeypatch, 1, players=[player(), player()]) for _ in range(2))
    one.act(1, "paddle", 2)
    other.act(1, "paddle", 4)
    assert (seen_by(one, 1).own_card, seen_by(other, 1).own_card) == (2, 4)
    for viewer in TABLE, 2:
        assert seen_by(one, viewer) == seen_by(other, viewer)


def test_a_chase_and_its_loot_are_told_step_by_step(monkeypatch):
    river = River(monkeypatch, 1, {1: "round", 2: "gadget", 3: "square"}, p_stamina=2)
    river.act(1, "paddle", 5)
    assert [party.place for party in watch_until(river, Moment.CARD).parties] == [5, 1]
    chased = watch_until(river, Moment.CHASE)
    assert chased.chase[:3] == (1, 5, 3)
    assert (chased.parties[-1].place, chased.parties[-1].stamina) == (3, 0)
    assert str(chased.text).endswith("short of Seat 1")  # which the TV gives as a name
    assert str(seen_by(river, 1).text).endswith("short of you")
    looted = watch_until(river, Moment.LOOT)
    assert (looted.cast, looted.things) == ((P,), (ROUND, SQUARE))


@pytest.mark.parametrize(("hard", "hit"), [(False, False), (True, True)])
def test_equal_dice_hit_only_on_hard(monkeypatch, hard, hit):
    river = River(monkeypatch, 1, {1: "gadget"}, (3, 3), p_stamina=0, options={"hard": hard})
    river.act(1, "paddle", 5)
    shot = watch_until(river, Moment.SHOT)
    assert (shot.his_dice, shot.cast, shot.hit) == ((3, 3), (1,), hit)


def test_a_reroll_must_beat_his_higher_die(monkeypatch):
    river = River(monkeypatch, 1, rolls=(2, 4, 3))
    river.does(1, "paddle", 1)
    assert [(c.name, c.needs) for c in seen_by(river, 1).choices] == [
        ("reroll", 5),
        ("stand", None),
    ]
    assert seen_by(river, TABLE).choices == ()


def test_keystones_fill_the_slots_of_their_shape_and_the_rest_are_spare(monkeypatch):
    slots, stones = (ROUND, SQUARE, ROUND, ROUND), (ROUND, Thing.PEAKED, ROUND)
    river = River(monkeypatch, 1, players=[player(relics=2, slots=slots, keystones=stones, gems=1)])
    party = seen_by(river, TABLE).parties[0]
    assert [[slot.filled for slot in relic] for relic in party.relics] == [[True, False]] * 2
    assert party.spare == (Thing.PEAKED,)
    assert party.score == (11, 6, 4, 1)


@pytest.mark.parametrize(
    ("yours", "his", "leading"), [(0, 0, []), (2, 1, [1]), (2, 2, [P]), (1, 2, [P])]
)
def test_p_leads_in_a_tie_once_anyone_has_scored(monkeypatch, yours, his, leading):
    river = River(monkeypatch, 1, players=[player(gems=yours)], agent=Agent((1, 2), gems=his))
    assert [party.who for party in seen_by(river, TABLE).parties if party.leads] == leading


def test_p_is_placed_above_a_tie_and_a_player_who_is_out_comes_last(monkeypatch):
    players = [player(gems=3), player(0, damage=3, gems=9)]
    river = River(monkeypatch, 1, players=players, holder=P, round=7)
    river.does(1, "paddle", 3)
    assert placings(river) == [
        (P, 1, "Points: 3"),
        (1, 2, "Points: 3"),
        (2, 3, "Out after three hits"),
    ]


def test_a_page_may_hurry_the_news_but_not_a_question():
    play = Play("agent-p", 1)
    assert seen_by(play, 1).onward == ONWARD
    assert ONWARD in play.state.view(1).untimed
    play.act(1, "onward")
    assert seen_by(play, 1).onward is None


def test_the_companion_offers_undo_and_claims_no_scores():
    play = Play("agent-p", 1, mode="companion")
    assert seen_by(play, 1).undo is None
    play.act(1, "onward")
    data = seen_by(play, 1)
    assert data.undo == UNDO
    assert [(party.score, party.stamina) for party in data.parties] == [(None, None), (None, 1)]
