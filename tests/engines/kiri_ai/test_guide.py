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
        named = re.compile(name.replace("any cut", "(head|leg) cut"), re.IGNORECASE)
        items = self.state.view(seat).menu.items
        return next(item.action for item in items if named.match(str(item.label)))

    def picks(self, seat, name):
        self.act(seat, *self.card(seat, name))

    def picks_another(self, seat, name):
        items = self.state.view(seat).menu.items
        right = str(next(item.label for item in items if item.action == self.card(seat, name)))
        wrong = [i for i in items if str(i.label) != right and not str(i.label).endswith("cut")]
        if wrong:
            self.act(seat, *wrong[0].action)
            assert self.tip(seat).startswith("For this lesson: Pick")

    def asked_of(self, seat):
        asked = re.search('Pick (?:"(.*)"|(.*), then (.*)|(any cut))', self.tip(seat))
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


def test_under_classic_rules_both_close_in_and_hit_and_one_wins():
    duel = Newcomers()
    assert duel.finishes() == [
        (None, None),
        ("hit", "hit"),
        (None, "blocked"),
        ("double_hit", None),
    ]
    assert duel.last("end") == {"winners": (1,)}
    assert 40 < duel.now_us / SECOND < 90


@pytest.mark.parametrize("seven_spaces", [False, True])
def test_with_stances_each_strike_hits_and_one_wins(seven_spaces):
    duel = Newcomers(rules="stances", seven_spaces=seven_spaces)
    assert duel.finishes() == [
        (None, None),
        ("hit", None),
        (None, "hit"),
        (None, None),
        ("hit", None),
    ]
    assert duel.last("end") == {"winners": (1,)}
    assert 40 < duel.now_us / SECOND < 90


def test_another_card_is_refused_and_only_its_player_is_told():
    duel = Newcomers()
    others = duel.state.view(2), duel.state.view(TABLE)
    duel.picks(1, "Lightning")
    assert duel.tip(1) == 'For this lesson: Pick "Move forward 2"'
    assert (duel.state.view(2), duel.state.view(TABLE)) == others
    duel.picks(1, "Move forward 2")
    assert duel.tip(1).startswith("Your pick is secret")


@pytest.mark.parametrize("rules", ["classic", "stances"])
@pytest.mark.sweep
def test_a_wrong_pick_in_every_round_changes_nothing(rules):
    assert Newcomers(rules=rules).finishes(clumsily=True) == Newcomers(rules=rules).finishes()


@pytest.mark.parametrize("cut", ["Head cut", "Leg cut"])
def test_any_cut_will_do_and_a_panel_shows_both_cards(cut):
    duel = Newcomers()
    duel.wait(30_000)
    duel.picks(1, cut)
    duel.picks(2, "Leg cut")
    assert duel.screen(1).endswith(f"{cut.split()[0].lower()} / leg")
    duel.finishes()
    assert duel.last("end") == {"winners": (1,)}


@pytest.mark.parametrize("rules", ["classic", "stances"])
def test_after_twenty_seconds_the_cards_are_picked_for_whoever_is_idle(rules):
    duel = Newcomers(rules=rules)
    duel.wait(19_999)
    assert not duel.told("reveal")
    duel.wait(1)
    assert duel.told("reveal")
    duel.wait(120_000)
    assert duel.last("end") == {"winners": (1,)}


def test_keys_step_through_one_set_of_moves_each_with_its_own_tile():
    view = Newcomers().state.view(2)  # who holds two move cards and three cuts
    assert [len(tile.actions) for tile in view.body[-1].tiles] == [1] * 7
    assert len(view.menu.items) == 7


def test_a_phone_confirms_both_cards_at_once_in_the_order_asked_for():
    duel = Newcomers(rules="stances")
    high, forward = duel.card(1, "high"), duel.card(1, "approach")
    duel.act(1, *both_at_once(high, forward))
    assert duel.tip(1) == "For this lesson: Pick approach, then high"
    duel.act(1, *both_at_once(forward, high))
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
