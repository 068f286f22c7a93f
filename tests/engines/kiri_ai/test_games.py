from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE, Act
from buzzbox_engines.kiri_ai import duel
from tests.engines.cases import few_then_many
from tests.playing import Play

RULES = [{"rules": "classic"}, {"rules": "stances"}, {"rules": "stances", "seven_spaces": True}]
every_rule_set = pytest.mark.parametrize("options", RULES, ids=["classic", "stances", "seven"])


def cards_of(state):
    return [Counter(each.hand + each.deck + each.used + each.gone) for each in state.inner.samurai]


@every_rule_set
@few_then_many(3, 45)
def test_no_card_is_made_or_lost_and_no_game_stalls(options, games):
    for seed in range(games):
        state = Play("kiri-ai", 2, seed, **options).state
        dealt = cards_of(state)
        for after, _ in islice(self_play(state, Level(seed % 3), seed), 1000):
            assert cards_of(after) == dealt
        assert after.over


@every_rule_set
@few_then_many(10, 100)
def test_the_top_bot_beats_a_random_player_in_four_games_of_five(options, games):
    wins = 0
    for seed in range(games):
        bot, other, dice = 1 + seed % 2, 2 - seed % 2, Dice(-seed)
        with_bots = GameWithBots.gather(
            Play("kiri-ai", 2, seed, **options).state, (bot,), Level.HARD, seed
        )
        while not (state := with_bots.state).over:
            actions = [action for action in state.view(other).actions if action.name != "take-back"]
            event = with_bots.next_event() or Act(state.at_us, other, dice.pick(actions))
            with_bots, _ = with_bots.step(event)
        wins += state.inner.winners == (bot,)
    assert wins >= games * 4 / 5


@given(
    st.sampled_from(RULES), st.integers(0, 999), st.integers(1, 40), st.integers(0, 1), st.randoms()
)
def test_changing_one_seats_hidden_cards_changes_no_other_view(options, seed, steps, side, random):
    *_, (state, _) = islice(
        self_play(Play("kiri-ai", 2, seed, **options).state, Level.EASY, seed), steps
    )
    samurai, announced = state.inner.samurai[side], ("lightning", "dodge")
    quiet = [card for card in duel.Card if card not in announced]
    changed = samurai._replace(
        hand=tuple(random.choices(list(duel.Card), k=len(samurai.hand))),
        deck=samurai.deck[::-1],
        chosen=tuple(
            p if p.card in announced else duel.Play(random.choice(quiet)) for p in samurai.chosen
        ),
    )
    inner = replace(state.inner, samurai=duel.with_side(state.inner.samurai, side, changed))
    for viewer in (TABLE, HOST, 2 - side):  # a view holds the sound and the lamp too
        assert replace(state, inner=inner).view(viewer) == state.view(viewer)
