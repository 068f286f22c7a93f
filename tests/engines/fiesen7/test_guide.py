"""The guided round, played by people who know only what their tips say."""

import re

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import SECOND, TABLE, first_seats
from buzzbox_engines.play import GameState
from tests.boxes import one_key_box
from tests.learners import Learners
from tests.playing import Play
from tests.screens import assert_view_fits


class Newcomers(Play):
    def __init__(self, seats=2, **options):
        super().__init__("fiesen7", seats, **options)
        self.state, _ = GameState.start(
            self.state.game, options, first_seats(seats), 1, guided=True
        )
        self.heard = []

    def tip(self, viewer=TABLE):
        assert_view_fits(view := self.state.view(viewer))
        return str(view.tip)

    def presses(self, seat, label=None, at=0):
        keys = self.state.view(seat).bindings
        key = next(key for key in keys if str(key.label) == label) if label else keys[at]
        self.act(seat, *key.action)

    def does_as_told(self):
        """The table's tip says who is to act, and that seat's own tip says how."""
        self.heard.append(self.tip())
        named = re.search(r"Seat (\d)(:| flips)", self.heard[-1])
        seat = int(named[1]) if named else 1
        tip = shown = self.tip(seat)
        self.wait(700 + 60 * len(tip))
        if tip != self.tip(seat) or self.state.over:
            return
        if "Call it" in tip:
            tip = self.works_it_out(tip)
        if "Flip" in tip:
            self.presses(seat)
        elif call := re.search('Pick "(.*)"', tip):
            self.presses(seat, call[1])
        elif "Pick a sound" in tip:
            self.act(seat, *self.state.view(seat).actions[0])
        elif "Hold" in tip:
            self.presses(seat)
            self.wait(400)
            self.presses(seat, at=1)
        elif taps := re.search(r"Tap (?:the last: )?(once|\d)", tip):
            for _ in range(int(taps[1].replace("once", "1"))):
                self.presses(seat)
                self.wait(400)
        while self.tip(seat) == shown and not self.state.over:
            assert self.state.deadline_us, f"stuck at {tip!r}"
            self.wait(us=self.state.deadline_us - self.now_us)

    def works_it_out(self, tip):
        """On the way down from 7, neither the tip nor a hint gives the call."""
        sight = self.state.look(TABLE)
        assert sight.hint is None
        call = "6" if "After 7" in tip else "5" if sight.options.kids else "5 4"
        return {"keys": f'Pick "{call}"', "taps": f"Tap {call[-1]}"}.get(sight.options.mode, "")

    def plays_until(self, words):
        while words not in self.tip() and not self.state.over:
            self.does_as_told()
        return self

    def finishes(self):
        return self.plays_until("no such tip")


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"mode": "keys"}),
        (6, {"mode": "taps"}),
        (3, {"mode": "aloud"}),
        (6, {"mode": "keys", "kids": True, "clock_ms": 0}),
        (4, {"mode": "taps", "own_sounds": True, "first_card_penalty": True}),
    ],
)
def test_people_who_do_as_the_tips_say_all_play_and_meet_each_rule_in_turn(seats, options):
    table = Newcomers(seats, **options).finishes()
    assert 40 < table.now_us / SECOND < 90
    assert {flip["seat"] for flip in table.told("flip")} == set(first_seats(seats))
    doubles = "" if options.get("kids") else "Double! 6 and 7.*double skips.*"
    story = (
        f"cards wins.*count the.*takes the pile.*phone.*gun.*{doubles}After 7.*No help.*wins!"
        ".*whose turn it is$"
    )
    assert re.search(story, " ".join(table.heard))
    assert ("double" in " ".join(table.heard)) == bool(doubles)


def test_a_wrong_call_is_put_right_and_tried_again_with_no_cards_taken():
    table = Newcomers(mode="taps").plays_until("Tap 2 times")
    stacks = table.state.look(TABLE).stacks
    table.presses(2)
    table.wait(1200)
    assert table.tip(2) == table.tip() == 'The call was "2", not "1"'
    table.wait(4000)
    assert (table.tip(2), table.state.look(TABLE).stacks) == (
        "Count on by one. Tap 2 times",
        stacks,
    )
    assert table.finishes().told("fault") == []


def test_a_skipped_player_who_flips_is_told_why_and_whoever_is_due_keeps_their_tip():
    table = Newcomers(3).plays_until("double skips")
    table.presses(1)
    table.wait(1)
    assert table.tip(1) == "It was Seat 2's turn: a double skipped Seat 1"
    assert table.tip(2) == "A double skips Seat 1. Flip your card"
    assert table.finishes().last("end") == {"winners": (3,)}


@pytest.mark.parametrize("cards", [1, 8])
def test_a_false_accusation_costs_nothing_even_on_the_last_card(cards):
    table = Newcomers(mode="aloud")
    while len(table.told("flip")) < cards:
        table.does_as_told()
    table.presses(2, at=2)
    table.wait(301)
    table.act(1, "confirm", "right")
    assert table.tip(2).startswith("Seat 1 was right")
    assert table.finishes().last("end") == {"winners": (1,)}


def test_nobody_is_hurried_but_after_fifteen_seconds_the_move_is_made_for_them():
    table = Newcomers(clock_ms=1000).plays_until("Pick")
    table.wait(14_000)
    assert table.tip(1) == 'We count the cards. Pick "1"'
    assert table.tip(2) == "We count the cards. Seat 1 calls"
    table.wait(1000)
    assert table.tip(2) == "Whoever slips takes the pile. Flip your card"
    assert table.tip(1) == "Whoever slips takes the pile. Seat 2 flips next"


@pytest.mark.parametrize("mode", ["keys", "taps", "aloud"])
def test_a_round_that_nobody_plays_still_ends(mode):
    table = Newcomers(mode=mode, own_sounds=True)
    table.wait(300_000)
    assert table.last("end") == {"winners": (1,)}


def test_the_hint_for_a_phone_is_its_sound_and_a_number_is_put_right():
    table = Newcomers(mode="taps").plays_until("phone")
    assert str(table.state.view(1).scene.data.hint.numbers) == "ahem"
    table.presses(1)
    table.wait(1200)
    assert table.tip(1) == 'A phone means "ahem", not "1"'


@pytest.mark.parametrize("mode", ["keys", "taps", "aloud"])
def test_bots_make_no_mistakes_and_leave_time_to_read_each_tip(mode):
    state = Newcomers(mode=mode).state
    tip, since_us = state.view(TABLE).tip, 0
    for step in self_play(state, Level.EASY, 1):
        assert step.state.inner.lesson.mistake is None
        if (new := step.state.view(TABLE).tip) != tip:
            assert step.state.at_us - since_us >= 3 * SECOND, str(tip)
            tip, since_us = new, step.state.at_us
    assert step.state.over


@pytest.mark.sweep
def test_one_person_on_one_key_gets_through_with_a_bot(parts):
    box = Learners(parts, one_key_box(2), "fiesen7", people=1)
    while box.is_learning:
        tip = box.read_the_tip(1)
        if "Seat 2" in tip:
            continue
        tip = tip.replace("Call it", "Tap 4")  # the last card is 5, 4
        if "Flip" in tip:
            box.tap(1)
        elif "Hold" in tip:
            box.hold(1)
        elif taps := re.search(r"Tap (?:the last: )?(once|\d)", tip):
            for _ in range(int(taps[1].replace("once", "1"))):
                box.tap(1)
            box.wait(1300)
    assert "Seat 1 is first out of cards, and wins!" in box.tips(1)
    assert not [tip for tip in box.tips(1) if " was " in tip or ", not " in tip]
    assert 40 < box.took_s < 90
