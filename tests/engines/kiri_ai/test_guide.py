"""The guided round, played by people who know only what their tips say."""

import re
from itertools import pairwise

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import SECOND, TABLE
from buzzbox_engines.kiri_ai.rules import both_at_once
from buzzbox_engines.play import GameState
from tests.engines.kiri_ai.duelling import Duel
from tests.playing import Play
from tests.screens import assert_view_fits

FINDING_A_CARD_MS = 2000


class Newcomers(Play):
    def __init__(self, **options):
        super().__init__("kiri-ai", 2, **options)
        self.state, _ = GameState.start(self.state.game, options, (1, 2), 1, guided=True)

    def tip(self, viewer=TABLE):
        assert_view_fits(view := self.state.view(viewer))
        return str(view.tip)

    def card(self, seat, name):
        named = re.compile(f"{name.replace('new', 'change')}", re.IGNORECASE)
        items = self.state.view(seat).menu.items
        return next(item.action for item in items if named.match(str(item.label)))

    def picks(self, seat, name):
        self.act(seat, *self.card(seat, name))

    def picks_another(self, seat, name):
        items = self.state.view(seat).menu.items
        right = str(next(item.label for item in items if item.action == self.card(seat, name)))
        self.act(seat, *next(item.action for item in items if str(item.label) != right))
        assert self.tip(seat).startswith("Not that one. Pick")

    def asked_of(self, seat):
        asked = re.search('Pick (?:"(.*)"|(.*), then (.*))', self.tip(seat))
        return [name for name in asked.groups() if name] if asked else []

    def finishes(self, *, clumsily=False):
        while not self.state.over:
            self.tip()
            if asked := {seat: names for seat in (2, 1) if (names := self.asked_of(seat))}:
                self.wait(3500 + FINDING_A_CARD_MS * max(map(len, asked.values())))
                for seat, names in asked.items():
                    if clumsily:
                        self.picks_another(seat, names[0])
                    for name in names:
                        self.picks(seat, name)
                    self.tip(seat)
            else:
                self.wait(us=self.state.deadline_us - self.now_us)
        return [reveal["blows"] for reveal in self.told("reveal")]


def test_under_classic_rules_both_miss_close_in_and_hit_and_one_wins():
    duel = Newcomers()
    assert duel.finishes() == [
        ("too_far", "too_far"),
        (None, None),
        (None, "blocked"),
        ("hit", "hit"),
        ("double_hit", "hit"),
    ]
    assert duel.last("end") == {"winners": (1,)}
    assert 40 < duel.now_us / SECOND < 90


@pytest.mark.parametrize("seven_spaces", [False, True])
def test_with_stances_both_miss_close_in_and_hit_and_one_wins(seven_spaces):
    duel = Newcomers(rules="stances", seven_spaces=seven_spaces)
    assert duel.finishes() == [
        ("too_far", "too_far"),
        (None, None),
        ("hit", "wrong_stance"),
        (None, "hit"),
        (None, "too_far"),
        ("hit", None),
    ]
    assert duel.last("end") == {"winners": (1,)}
    assert 40 < duel.now_us / SECOND < 90


def test_another_card_is_refused_and_only_its_player_is_told():
    duel = Newcomers()
    others = duel.state.view(2), duel.state.view(TABLE)
    duel.picks(1, "Lightning")
    assert duel.tip(1) == 'Not that one. Pick "Cut at the head"'
    assert (duel.state.view(2), duel.state.view(TABLE)) == others
    duel.picks(1, "Cut at the head")
    assert duel.tip(1).startswith("Your pick is secret")


@pytest.mark.parametrize("rules", ["classic", "stances"])
@pytest.mark.sweep
def test_a_wrong_pick_in_every_round_changes_nothing(rules):
    assert Newcomers(rules=rules).finishes(clumsily=True) == Newcomers(rules=rules).finishes()


def test_a_phone_confirms_both_cards_at_once_in_the_order_asked_for():
    duel = Newcomers(rules="stances")
    high, forward = duel.card(1, "high"), duel.card(1, "approach")
    duel.act(1, *both_at_once(forward, high))
    assert duel.tip(1) == "Not that one. Pick high, then approach"
    duel.act(1, *both_at_once(high, forward))
    assert duel.tip(1).startswith("Your pick is secret")


@pytest.mark.parametrize("rules", ["classic", "stances"])
def test_bots_follow_the_tips_and_each_remark_stays_to_be_read(rules):
    changes = [("", 0)]
    for step in self_play(Newcomers(rules=rules).state, Level.EASY, 1):
        if (tip := str(step.state.view(TABLE).tip)) != changes[-1][0]:
            changes.append((tip, step.state.at_us))
    assert step.state.inner.winners == (1,)
    for (tip, from_us), (_, to_us) in pairwise(changes[1:]):
        assert "in secret" in tip or to_us - from_us > 3.5 * SECOND, tip


@pytest.mark.parametrize(
    ("places", "answer", "words"),
    [((1, 7), "leg", "Both miss: too far"), ((3, 5), "block_high", "Seat 1 misses: blocked")],
)
def test_the_real_game_says_aloud_why_a_blow_missed(places, answer, words):
    duel = Duel(field={"places": places})
    duel.picks(1, "head")
    duel.picks(2, answer)
    duel.wait(1100)
    assert str(*duel.state.view(TABLE).speech.sentences) == words
