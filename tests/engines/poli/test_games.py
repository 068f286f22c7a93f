from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, MS, SECOND, TABLE, Act, Action
from buzzbox_engines.poli.cards import DECK, Card, in_order
from buzzbox_engines.registry import game_named
from tests.engines.cases import few_then_many
from tests.playing import Play

WHOLE_DECK = sorted(DECK)


def all_cards(state):
    held = [
        card
        for seat in state.seats
        for pile in (state.hands[seat], *state.shipments[seat])
        for card in pile
    ]
    out = [state.raid.card] if state.raid else []
    return sorted([*held, *out, *state.deck, *state.sandbox, *state.discards])


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@few_then_many(9, 250)
def test_no_card_is_made_or_lost_and_no_game_stalls(seats, games):
    seen = Counter()
    for seed in range(games):
        state = Play("poli", seats, seed, quiet=seed % 2).state
        for after, facts in islice(self_play(state, Level(seed % 3), seed), 2000):
            seen.update(fact.fields.get("method", fact.name) for fact in facts)
            assert not facts or all_cards(after.inner) == WHOLE_DECK
        assert after.over
    assert all(seen[each] for each in ("ship", "swap", "taste", "random", "name", "shipment"))
    assert seen["raid"] == seen["slowest"] == seen["random"] + seen["name"] + seen["shipment"]


@given(st.integers(0, 999), st.integers(1, 150), st.integers(1, 4), st.randoms())
def test_changing_one_seats_hidden_cards_changes_no_other_view(seed, steps, seat, random):
    *_, (state, _) = islice(self_play(Play("poli", 4, seed).state, Level.NORMAL, seed), steps)
    hand = in_order(random.choices(list(Card), k=len(state.inner.hands[seat])))
    other = replace(state, inner=replace(state.inner, hands={**state.inner.hands, seat: hand}))
    for viewer in {TABLE, HOST, *state.seats} - {seat}:
        assert other.view(viewer) == state.view(viewer)  # a view holds the sound and the lamp too


@pytest.mark.sweep
@pytest.mark.parametrize("every_ms", [700, 2000, 5100])
def test_a_bot_that_taps_for_the_dog_blindly_is_robbed_more_than_one_that_watches(every_ms):
    """Seat 1 never answers a silent dog because it saw it, and makes that gesture on a timer."""
    poli, robbed = game_named("poli"), Counter()

    def think(memory, sight):
        blind = sight.viewer == 1 and sight.raid and sight.raid.awaited and not sight.raid.loud
        return poli.think(memory, sight._replace(raid=None) if blind else sight)

    for seed in range(60):
        state = replace(Play("poli", 4, seed).state, game=replace(poli, think=think))
        with_bots, tap_us = (
            GameWithBots.gather(state, state.seats, Level.NORMAL, seed),
            every_ms * MS,
        )
        while not with_bots.state.over:
            event, raid = with_bots.next_event_alone(), with_bots.state.inner.raid
            assert event.at_us < 1000 * SECOND
            if tap_us < event.at_us:
                event, tap_us = Act(tap_us, 1, Action("gesture", "dog")), tap_us + every_ms * MS
            with_bots, facts = with_bots.step(event)
            robbed.update(f.fields["seat"] for f in facts if f.name == "slowest" and not raid.loud)
    assert robbed[1] > max(robbed[2], robbed[3], robbed[4])
