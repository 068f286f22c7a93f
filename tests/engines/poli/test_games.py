from collections import Counter
from dataclasses import replace
from itertools import islice
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.contract import Level, Thought
from buzzbox_engines.events import HOST, MS, TABLE, Act, Action
from buzzbox_engines.poli.cards import DECK, Card, in_order
from buzzbox_engines.registry import game_named
from tests.engines.poli.dealing import Deal
from tests.playing import Play
from tests.sweeps import sweep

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


@pytest.mark.parametrize(("seats", "games"), [(3, 9), *(sweep(n, 30) for n in (3, 4, 5, 6))])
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


@pytest.mark.sweep
@given(st.integers(0, 999), st.integers(1, 150), st.integers(1, 4), st.randoms())
def test_changing_one_seats_hidden_cards_changes_no_other_view(seed, steps, seat, random):
    *_, (state, _) = islice(self_play(Play("poli", 4, seed).state, Level.NORMAL, seed), steps)
    hand = in_order(random.choices(list(Card), k=len(state.inner.hands[seat])))
    other = replace(state, inner=replace(state.inner, hands={**state.inner.hands, seat: hand}))
    for viewer in {TABLE, HOST, *state.seats} - {seat}:
        assert other.view(viewer) == state.view(viewer)  # a view holds the sound and the lamp too


@pytest.mark.sweep
@pytest.mark.parametrize(("every_ms", "raids"), [(700, 500), (2000, 500), (5100, 2500)])
def test_a_bot_that_taps_for_the_dog_blindly_is_robbed_more_than_one_that_watches(every_ms, raids):
    """Seat 1 makes the dog's gesture on a timer, seats 2 and 3 watch, and seat 4 raids.

    A tap just after each 5 s lock is the best blind play. It loses only a little over its third
    of the raids, so it takes thousands to tell that from chance.
    """
    poli, robbed = game_named("poli"), Counter()

    def think(memory, sight):
        return poli.think(memory, sight) if sight.raid else Thought(memory)

    dealt = replace(Deal([], [], [], [Card.DOG]).state, game=replace(poli, think=think))
    cycle_ms = ceil(5000 / every_ms) * every_ms  # from one lock to the next
    taps = [Act(ms * MS, 1, Action("gesture", "dog")) for ms in range(0, 20_000, every_ms)]
    for seed in range(raids):
        laid = Act(cycle_ms * MS * seed // raids, 4, Action("sneak", "dog"))
        script = sorted([*taps, laid], key=lambda act: act.at_us)
        table, slowest = GameWithBots.gather(dealt, (2, 3), Level.NORMAL, seed), []
        while not slowest:
            event = table.next_event_alone()
            if script and script[0].at_us < event.at_us:
                event = script.pop(0)
            table, facts = table.step(event)
            slowest = [fact.fields["seat"] for fact in facts if fact.name == "slowest"]
        robbed.update(slowest)
    assert robbed[1] > max(robbed[2], robbed[3])
