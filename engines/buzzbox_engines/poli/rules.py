"""Deals the cards, runs the turns and their trades, and ends the game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import (
    HOST,
    Act,
    Action,
    Event,
    Fact,
    Seat,
    Shown,
    Tick,
    Void,
    fact,
    seat_after,
)
from buzzbox_engines.poli import raids
from buzzbox_engines.poli.cards import (
    ACTION_CARDS,
    KINDS,
    NAMES,
    SANDBOX_SIZE,
    Card,
    Cards,
    best_shipping,
    holds,
    in_order,
    largest_shipment,
    least_useful,
    points,
    score,
    swap_gain,
    without,
)
from buzzbox_engines.poli.options import Options
from buzzbox_engines.poli.state import LastCall, Move, Stage, State
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import say

DEALT = 2
SIMPLE_TURNS, FEWEST_TURNS_EACH = 16, 3


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    dice = Dice(seed)
    cards = iter(dice.shuffled(options.deck))
    hands = {seat: in_order(next(cards) for _ in range(DEALT)) for seat in seats}
    sandbox = tuple(next(cards) for _ in range(SANDBOX_SIZE))
    rest = tuple(cards)
    cut = len(rest) - simple_deck_size(options, len(seats)) if options.simple else options.set_aside
    first, shipments = dice.pick(seats), dict.fromkeys(seats, ())
    state = State(options, dice.seed, rest[cut:], sandbox, rest[:cut], hands, shipments, first)
    opening = (fact("start", seats=seats), fact("turn", seat=first))
    return Outcome(ending_an_empty_turn(begin_turn(state, first, 0)), opening)


def simple_deck_size(options: Options, seats: int) -> int:
    """Gives everyone the same number of turns, which matters when there are so few."""
    drawn_a_round = DRAWN_A_TURN * seats
    rounds = max(SIMPLE_TURNS // seats, FEWEST_TURNS_EACH) - options.set_aside // drawn_a_round
    return max(rounds, 1) * drawn_a_round


def step(state: State, event: Event) -> Outcome[State]:
    state, facts = apply_event(state, event)
    if state.deck or state.raid:
        return Outcome(ending_an_empty_turn(state), facts)
    return finish(state).after(*facts)


def ending_an_empty_turn(state: State) -> State:
    """With no cards to taste, a turn with nothing to ship holds no choice, so it needs no press."""
    if state.options.simple and not state.lesson and not largest_shipment(state.hands[state.turn]):
        return replace(state, turn_is_done=True)
    return state


def apply_event(state: State, event: Event) -> Outcome[State]:
    raid = state.raid
    match event:
        case Tick(at_us):
            return move_on(state, at_us)
        case Act(at_us, seat) if seat != HOST:
            return act(replace(state, pressed_us=at_us) if seat == state.turn else state, event)
        case Shown(at_us, cue) if raid and any(cue == waiting.id for waiting in raid.cues):
            return Outcome(raids.on_cue_shown(state, raid, cue, at_us))
        case Void(at_us, reason) if raid and state.racing:
            return raids.void(state, raid, reason, at_us)
    return Outcome(state)


def act(state: State, event: Act) -> Outcome[State]:
    seat, raid, on_turn = event.seat, state.raid, event.seat == state.turn
    match event.action:
        case Action("gesture", str(card)) if card in state.options.action_cards:
            return raids.gesture(state, event, Card(card))
        case Action("announce" | "sneak" as how, str(card)) if card in ACTION_CARDS:
            return raids.lay(state, seat, Card(card), event.at_us, loud=how == "announce")
        case Action("seize" | "name" | "open") if raid and raid.stage is Stage.SEIZING:
            return raids.seize(state, raid, event.action) if seat == raid.user else Outcome(state)
        case Action("ship", str(words)) if on_turn:
            return ship(state, seat, in_order(cards_named(words)))
        case Action("ship-and-end", str(words)) if on_turn:
            after, facts = ship(state, seat, in_order(cards_named(words)))
            return Outcome(replace(after, turn_is_done=True) if facts else state, facts)
        case Action("end-turn") if on_turn:
            return Outcome(replace(state, turn_is_done=True))
        case Action("take" | "swap") if not on_turn:
            return Outcome(replace(state, claims=(*state.claims, event)))
        case Action("offer", str(card)) if card in state.hands[seat]:
            return Outcome(replace(state, offers={**state.offers, seat: Card(card)}))
        case Action("taste", Card.CHILI | Card.NORI as spice):
            return taste(state, seat, Card(spice))
        case Action("peek", int(other)) if other != seat and other in state.seats:
            return taste(state, seat, Card.GINGER, Seat(other))
        case Action("seen"):
            return Outcome(
                replace(state, peeks={s: p for s, p in state.peeks.items() if s != seat})
            )
    return Outcome(state)


def move_on(state: State, at_us: int) -> Outcome[State]:
    def is_due(due_us: int | None) -> bool:
        return due_us is not None and due_us <= at_us

    if is_due(state.claims_judged_us) or (state.claims and is_due(state.turn_ends_us)):
        return judge_claims(state)
    if state.raid and is_due(state.raid.deadline_us):
        return raids.move_on(state, state.raid, at_us)
    if is_due(state.turn_ends_us):
        following = seat_after(state.seats, state.turn)
        return Outcome(begin_turn(state, following, at_us), (fact("turn", seat=following),))
    locks = {seat: until_us for seat, until_us in state.locked_until_us.items() if until_us > at_us}
    return Outcome(replace(state, locked_until_us=locks))


def finish(state: State) -> Outcome[State]:
    last_call = fact("last_call", hands=tuple(state.hands.values()))
    final = {seat: best_shipping(hand) for seat, hand in state.hands.items()}
    shipments = {seat: state.shipments[seat] + final[seat] for seat in state.seats}
    hands = {seat: without(hand, sum(final[seat], ())) for seat, hand in state.hands.items()}
    scores = tuple(map(score, shipments.values()))
    winners = tuple(seat for seat in state.seats if score(shipments[seat]) == max(scores))
    ending = fact("end", winners=winners, scores=scores, shipments=tuple(shipments.values()))
    calls = {seat: LastCall(final[seat], hands[seat]) for seat in state.seats}
    over = replace(state, hands=hands, shipments=shipments, last_calls=calls, winners=winners)
    return Outcome(over, (last_call, ending))


# Turns, shipments, the sandbox and tasting


DRAWN_A_TURN = 2


def ship_action(cards: Cards) -> Action:
    return Action("ship", " ".join(cards))


def ship_from(hand: Cards, cards: Cards) -> Action:
    """Ends the turn as well if that leaves nothing to ship, which saves a press."""
    action = ship_action(cards)
    return (
        action if largest_shipment(without(hand, cards)) else Action("ship-and-end", action.value)
    )


def take_action(place: int, card: Card) -> Action:
    """Names the card as well as its place, so that a second claim cannot take another card."""
    return Action("take", f"{place} {card}")


def swap_action(place: int, card: Card, gift: Card) -> Action:
    """Names the card to give as well, which a phone chooses with the same move."""
    return Action("swap", f"{place} {card} {gift}")


def cards_named(words: str) -> Cards:
    return tuple(Card(word) for word in words.split() if word in KINDS)


def begin_turn(state: State, seat: Seat, at_us: int) -> State:
    state = replace(state, turn=seat, turns=state.turns + 1, turn_is_done=False, beaten=())
    return replace(state, turn_since_us=at_us, pressed_us=at_us).drawing(seat, DRAWN_A_TURN)


def ship(state: State, seat: Seat, cards: Cards) -> Outcome[State]:
    if not points(cards) or not holds(state.hands[seat], cards):
        return Outcome(state)
    shipments = {**state.shipments, seat: (*state.shipments[seat], cards)}
    state = replace(state.with_hand(seat, loses=cards), shipments=shipments)
    state = state.recording(Move("ship", seat, cards, points=points(cards)))
    state = state.telling(
        "ship", say("{who} ships: +{points}", who=seat_name(seat), points=points(cards))
    )
    return Outcome(state, (fact("ship", seat=seat, cards=cards, points=points(cards)),))


def proposed_gift(hand: Cards, offer: Card | None, wanted: Card) -> Card | None:
    return offer if offer in hand and offer is not wanted else least_useful(hand, wanted)


def best_swap(hand: Cards, offer: Card | None, sandbox: Cards) -> Action | None:
    """Returns a swap only if it is a strict gain, or two bots would trade for ever."""
    gains = {
        take_action(place, wanted): swap_gain(hand, wanted, gift)
        for place, wanted in enumerate(sandbox)
        if (gift := proposed_gift(hand, offer, wanted))
    }
    return max((take for take in gains if gains[take] > 0), key=gains.__getitem__, default=None)


def judge_claims(state: State) -> Outcome[State]:
    """Serves the claims on the sandbox. Those too close to call are served by lot."""
    dice = Dice(state.seed)
    claims = dice.shuffled(sorted(state.claims, key=lambda claim: claim.seat))
    state = replace(state, claims=(), seed=dice.seed)
    facts: tuple[Fact, ...] = ()
    for claim in claims:
        state, more = swap(state, claim)
        facts += more
        others = tuple(seat for seat in state.beaten if seat != claim.seat)
        state = replace(state, beaten=others if more else (*others, claim.seat))
    return Outcome(state, facts)


def gift_for(state: State, claim: Act, place: int) -> Card | None:
    """Returns what the claim gives for the card that is now in this place, if it asked for it."""
    hand, wanted = state.hands[claim.seat], state.sandbox[place]
    if claim.action == take_action(place, wanted):
        return proposed_gift(hand, state.offers.get(claim.seat), wanted)
    gifts = (card for card in hand if card is not wanted)
    return next((card for card in gifts if claim.action == swap_action(place, wanted, card)), None)


def swap(state: State, claim: Act) -> Outcome[State]:
    seat = claim.seat
    for place, took in enumerate(state.sandbox):
        if gave := gift_for(state, claim, place):
            sandbox = (*state.sandbox[:place], gave, *state.sandbox[place + 1 :])
            offers = {other: card for other, card in state.offers.items() if other != seat}
            state = state.with_hand(seat, gains=(took,), loses=(gave,))
            state = replace(state, sandbox=sandbox, offers=offers)
            state = state.recording(Move("swap", seat, (took, gave), place=place))
            state = state.telling(
                "swap", say("{who} takes {card}", who=seat_name(seat), card=NAMES[took])
            )
            return Outcome(state, (fact("swap", seat=seat, took=took, gave=gave),))
    return Outcome(state)


def taste(state: State, seat: Seat, spice: Card, other: Seat | None = None) -> Outcome[State]:
    """Tastes a card. `other` is the seat whose hand ginger shows."""
    if spice not in state.hands[seat]:
        return Outcome(state)
    state = replace(state.with_hand(seat, loses=(spice,)), discards=(*state.discards, spice))
    if spice is Card.CHILI:
        state = state.drawing(seat, 1)
    elif spice is Card.NORI:
        dice = Dice(state.seed)
        cards = dice.shuffled(state.sandbox + state.deck)
        state = replace(
            state, seed=dice.seed, sandbox=cards[:SANDBOX_SIZE], deck=cards[SANDBOX_SIZE:]
        )
    elif other:
        state = replace(state, peeks={**state.peeks, seat: (other, state.hands[other])})
    state = state.recording(Move("taste", seat, (spice,)))
    state = state.telling(
        "taste", say("{who} tastes {card}", who=seat_name(seat), card=NAMES[spice])
    )
    return Outcome(state, (fact("taste", seat=seat, card=spice),))


# High scores


def final_points(facts: Sequence[Fact]) -> dict[Seat, int]:
    first: Any = facts[0].fields
    last: Any = facts[-1].fields
    return dict(zip(first["seats"], last["scores"], strict=True))
