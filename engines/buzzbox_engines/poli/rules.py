"""The deal, which rule hears each action, and the end."""

from dataclasses import replace

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import (
    HOST,
    Act,
    Action,
    Event,
    Seat,
    Shown,
    Tick,
    Void,
    fact,
    seat_after,
)
from buzzbox_engines.poli import raids, trade
from buzzbox_engines.poli.cards import (
    ACTION_CARDS,
    DECK,
    SANDBOX_SIZE,
    Card,
    best_shipping,
    in_order,
    score,
    without,
)
from buzzbox_engines.poli.options import Options
from buzzbox_engines.poli.state import Stage, State

DEALT = 2


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    dice = Dice(seed)
    cards = iter(dice.shuffled(DECK))
    hands = {seat: in_order(next(cards) for _ in range(DEALT)) for seat in seats}
    sandbox = tuple(next(cards) for _ in range(SANDBOX_SIZE))
    aside = tuple(next(cards) for _ in range(options.set_aside))
    first, shipments = dice.pick(seats), dict.fromkeys(seats, ())
    state = State(options, dice.seed, tuple(cards), sandbox, aside, hands, shipments, first)
    opening = (fact("start", seats=seats), fact("turn", seat=first))
    return Outcome(trade.begin_turn(state, first, 0), opening)


def step(state: State, event: Event) -> Outcome[State]:
    state, facts = hear(state, event)
    return Outcome(state, facts) if state.deck or state.raid else finish(state).after(*facts)


def hear(state: State, event: Event) -> Outcome[State]:
    raid = state.raid
    match event:
        case Tick(at_us):
            return move_on(state, at_us)
        case Act(at_us, seat) if seat != HOST:
            return act(replace(state, pressed_us=at_us) if seat == state.turn else state, event)
        case Shown(at_us, cue) if raid and any(cue == waiting.id for waiting in raid.cues):
            return Outcome(raids.shown(state, raid, cue, at_us))
        case Void(at_us, reason) if raid and state.racing:
            return raids.void(state, raid, reason, at_us)
    return Outcome(state)


def act(state: State, event: Act) -> Outcome[State]:
    seat, raid, on_turn = event.seat, state.raid, event.seat == state.turn
    match event.action:
        case Action("gesture", str(card)) if card in ACTION_CARDS:
            return raids.gesture(state, event, Card(card))
        case Action("announce" | "sneak" as how, str(card)) if card in ACTION_CARDS:
            return raids.lay(state, seat, Card(card), event.at_us, loud=how == "announce")
        case Action("seize" | "name" | "open") if raid and raid.stage is Stage.SEIZING:
            return raids.seize(state, raid, event.action) if seat == raid.user else Outcome(state)
        case Action("ship", str(words)) if on_turn:
            return trade.ship(state, seat, in_order(trade.cards_named(words)))
        case Action("end-turn") if on_turn:
            return Outcome(replace(state, turn_is_done=True))
        case Action("take") if not on_turn:
            return Outcome(replace(state, claims=(*state.claims, event)))
        case Action("offer", str(card)) if card in state.hands[seat]:
            return Outcome(replace(state, offers={**state.offers, seat: Card(card)}))
        case Action("taste", Card.CHILI | Card.NORI as spice):
            return trade.taste(state, seat, Card(spice))
        case Action("peek", int(other)) if other != seat and other in state.seats:
            return trade.taste(state, seat, Card.GINGER, Seat(other))
        case Action("seen"):
            return Outcome(
                replace(state, peeks={s: p for s, p in state.peeks.items() if s != seat})
            )
    return Outcome(state)


def move_on(state: State, at_us: int) -> Outcome[State]:
    def is_due(due_us: int | None) -> bool:
        return due_us is not None and due_us <= at_us

    if is_due(state.claims_judged_us) or (state.claims and is_due(state.turn_ends_us)):
        return trade.judge_claims(state)
    if state.raid and is_due(state.raid.deadline_us):
        return raids.move_on(state, state.raid, at_us)
    if is_due(state.turn_ends_us):
        following = seat_after(state.seats, state.turn)
        return Outcome(trade.begin_turn(state, following, at_us), (fact("turn", seat=following),))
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
    over = replace(state, hands=hands, shipments=shipments, winners=winners)
    return Outcome(over, (last_call, ending))
