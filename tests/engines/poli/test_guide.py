"""The guided round, played by people who do only what their own tips say."""

import re
from itertools import pairwise

import pytest

from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import MS, SECOND, TABLE, Act, first_seats
from buzzbox_engines.play import GameState
from buzzbox_engines.poli import GAME
from tests.playing import Play
from tests.screens import assert_view_fits

NOTICING_MS, READING_MS_A_LETTER = 700, 60
VERBS = {"Swap": "swap", "Get a card": "swap", "ship your": "ship", "Play your": "raid"}


class Round(Play):
    def __init__(self, people, **options):
        super().__init__("poli", max(people, 3), **options)
        self.people = first_seats(people)
        self.state = GameState.start(GAME, options, self.state.seats, 1, guided=True).state
        self.facts, self.tips = [], {}

    def tip(self, viewer):
        return str(GAME.guide.tip(self.state.look(viewer)))

    def move_asked_of(self, seat):
        """Finds the entry or the chord that the tip speaks of, on the seat's own screen."""
        tip = self.tip(seat)
        if "two lit" in tip:
            view = self.state.view(seat)
            lit = {str(tile.face) for tile in view.body[1].tiles if tile.marked}
            return next(key.action for key in view.bindings if {key.key, key.partner} == lit)
        if "Rob their" in tip:
            return self.state.view(seat).menu.items[0].action
        if found := re.search("Swap|Get a card|ship your|Play your", tip):
            menu = self.state.view(seat).menu
            (start,) = (item for item in menu.items if (item.action,) == menu.start)
            assert str(start.verb) == VERBS[found[0]]
            return start.action
        return None

    def play(self, until=None):
        checks_the_fit = until is None
        table = GameWithBots.gather(self.state, self.state.seats[len(self.people) :], Level.EASY, 1)
        while not self.state.over and not (until and until in self.tip(1)):
            events = [table.next_event_alone()]
            for viewer in TABLE, *self.people:
                tips = self.tips.setdefault(viewer, [])
                if not tips or tips[-1][0] != self.tip(viewer):
                    tips.append((self.tip(viewer), self.now_us))
                    if checks_the_fit and viewer in (TABLE, 1, self.people[-1]):
                        assert_view_fits(self.state.view(viewer))
                has_pressed = any(claim.seat == viewer for claim in self.state.inner.claims)
                if viewer != TABLE and not has_pressed and (move := self.move_asked_of(viewer)):
                    tip, since_us = tips[-1]
                    reading_us = (NOTICING_MS + READING_MS_A_LETTER * len(tip) + viewer) * MS
                    events.append(Act(max(since_us + reading_us, self.now_us), viewer, move))
            table, facts = table.step(min(filter(None, events), key=lambda event: event.at_us))
            self.state = table.state
            self.facts += facts
            assert self.now_us < 300 * SECOND, self.tip(TABLE)
        return self


@pytest.mark.parametrize(
    ("people", "options"),
    [(1, {"simple": True}), pytest.param(6, {}, marks=pytest.mark.sweep)],
)
def test_people_who_follow_the_tips_each_swap_ship_and_answer_a_raid(people, options):
    table = Round(people, **options).play()
    for fact in "swap", "ship", "gesture":
        assert {each["seat"] for each in table.told(fact)} == set(table.state.seats)
    assert [each["user"] for each in table.told("seize")] == [table.state.seats[-1], 1]
    assert 40 * SECOND < table.now_us < 90 * SECOND
    said = table.tips[TABLE]
    assert min(b[1] - a[1] for a, b in pairwise(said)) > 1.2 * SECOND
    assert any("small icon" in tip for tip, _ in said) == (options != {"simple": True})


@pytest.mark.parametrize("seats", [4, 5])
def test_the_deal_suits_the_other_sizes_of_table(seats):
    opening = GameState.start(GAME, {}, first_seats(seats), 1, guided=True).state
    facts = [fact for step in self_play(opening, Level.EASY, 1) for fact in step.facts]
    assert [fact.fields["points"] for fact in facts if fact.name == "ship"] == [6] * seats


def test_a_wrong_swap_or_gesture_costs_nothing_and_is_told_what_was_right():
    table = Round(1).play(until="Swap to get three alike")
    table.act(1, "take", "2 sesame")
    assert table.tip(1) == "Not that one. Get a card like your pair"
    assert_view_fits(table.state.view(1))
    table.play(until="Raid!").act(1, "gesture", "dog")
    assert table.tip(1) == "Wrong pair. Press the two lit buttons at once"
    assert_view_fits(table.state.view(1))
    table.play()
    assert [each["took"] for each in table.told("swap") if each["seat"] == 1] == ["sansho"]


@pytest.mark.parametrize("tip", ["Swap", "ship your", "Raid!", "Play your", "Rob their"])
def test_a_learner_has_a_quarter_of_a_minute_and_then_the_round_goes_on(tip):
    table = Round(1, simple=True).play(until=tip)
    table.wait(15_000)
    assert tip in table.tip(1)
    table.wait(5_000)
    assert tip not in table.tip(1)


@pytest.mark.parametrize("people", [1, pytest.param(6, marks=pytest.mark.sweep)])
def test_a_round_in_which_nobody_stirs_still_shows_every_move(people):
    table = Round(people)
    table.move_asked_of = lambda seat: None
    table.play(until="The most points wins")
    for fact in "swap", "ship":
        assert {each["seat"] for each in table.told(fact)} == set(table.state.seats)
    assert len(table.told("seize")) == 2
