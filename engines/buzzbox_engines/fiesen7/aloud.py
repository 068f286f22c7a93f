"""`mode=aloud`: people call with their voices, and accuse with a key."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import HOST, MS, Act, Action, clockwise_from, fact
from buzzbox_engines.fiesen7.calls import sayable
from buzzbox_engines.fiesen7.cards import Why
from buzzbox_engines.fiesen7.moves import bad_card, fault, flip, hear, jump
from buzzbox_engines.fiesen7.state import Phase, State

JOIN_ACCUSATION_US = 300 * MS


def act(state: State, event: Act) -> Outcome[State]:
    at_us, seat, action = event.at_us, event.seat, event.action
    open_to_dispute = state.phase in (Phase.FLIP, Phase.LAST_CARD)
    match action:
        case Action("flip") if state.may_flip(event):
            return flip(state, at_us)
        case Action("flip") if state.phase is Phase.FLIP:
            return jump(state, event)
        case Action("say") if open_to_dispute and seat == state.top.seat and not state.top.said:
            said = sayable(state.sound).get(action)
            return hear(state, said, at_us) if said else Outcome(state)
        case Action("accuse", int(flips)) if open_to_dispute or state.phase is Phase.ACCUSED:
            return accuse(state, event, flips)
    return Outcome(state)


def accuse(state: State, event: Act, flips: int) -> Outcome[State]:
    """It names the card on top when the key went down: a hold can outlast the next flip."""
    seat, place = event.seat, len(state.pile) - 1 - (state.flips - flips)
    if state.phase is not Phase.ACCUSED:
        if not 0 <= place < len(state.pile) or seat == state.pile[place].seat:
            return Outcome(state)
        until_us = event.at_us + JOIN_ACCUSATION_US + 1
        state = replace(state, phase=Phase.ACCUSED, until_us=until_us, accused_card=place, jumps=())
    accused = state.pile[state.accused_card].seat
    if seat == accused or seat in state.accusers:
        return Outcome(state)
    joined = replace(state, accusers=(*state.accusers, seat), echo_until_us=None)
    return Outcome(joined, (fact("accuse", seat=seat, accused=accused),))


def confirm(state: State, event: Act) -> Outcome[State]:
    accused = state.pile[state.accused_card].seat
    if event.seat not in (accused, HOST):
        return Outcome(state)
    match event.action:
        case Action("confirm", Why.MISCOUNT | Why.WRONG_SOUND as why):
            return bad_card(state, Why(why), event.at_us, state.accused_card)
        case Action("confirm", "right"):
            # Clockwise from the accused, so that neither seat numbers nor near ties decide it.
            round_table = clockwise_from(state.seats, accused)
            accusers = tuple(seat for seat in round_table if seat in state.accusers)
            why = Why.FALSE_ACCUSATION
            return fault(state, accusers, why, event.at_us, place=state.accused_card)
    return Outcome(state)
