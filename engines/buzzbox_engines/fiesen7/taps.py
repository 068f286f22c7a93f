"""`mode=taps`: tap to flip, then tap out the number, or hold to cough."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Act, Action
from buzzbox_engines.fiesen7.cards import HIGHEST, Call, Card, Why
from buzzbox_engines.fiesen7.moves import call, fault, flip, jump
from buzzbox_engines.fiesen7.state import Phase, State


def act(state: State, event: Act) -> Outcome[State]:
    at_us, seat = event.at_us, event.seat
    calling = state.phase is Phase.CALL and seat == state.due and not state.unseen
    match event.action:
        case Action("tap" | "cough") if calling and state.cut_in:
            return fault(state, (state.cut_in,), Why.OUT_OF_TURN, at_us)
        # A hold names the card that it began on, so a flip that is slow to let go is no cough.
        case Action("cough", flips) if calling and flips == state.flips:
            return call(state, (state.sound,) * state.top.card.counts, at_us)
        case Action("tap") if calling:
            quiet_us = at_us + state.options.quiet_ms * MS
            state = replace(state, taps=state.taps + 1, until_us=quiet_us)
            return close_the_call(state, at_us) if state.taps > HIGHEST else Outcome(state)
        case Action("tap"):
            return tap_without_a_call_due(state, event)
    return Outcome(state)


def tap_without_a_call_due(state: State, event: Act) -> Outcome[State]:
    at_us, seat = event.at_us, event.seat
    if state.may_flip(event):
        return flip(state, at_us)
    if state.phase is Phase.LEAD:
        return Outcome(state)
    if seat == state.top.seat and state.unseen:
        return Outcome(state)
    if seat == state.top.seat and state.top.card is Card.GUN:
        return call(state, (1,), at_us)
    if state.taps and seat == state.next_to_flip:
        return flip_after_the_taps(state, event)
    return Outcome(state) if state.phase is Phase.LAST_CARD else jump(state, event)


def flip_after_the_taps(state: State, event: Act) -> Outcome[State]:
    if tapped(state) != state.top.right_call(state.sound):
        # Either the call is wrong or it is unfinished, and only the caller's next move can tell.
        # Closing it now would let a neighbour make anyone miscount by cutting in.
        return Outcome(replace(state, cut_in=event.seat))
    state, facts = close_the_call(state, event.at_us)
    if state.phase is Phase.OVER:
        return Outcome(state, facts)
    return flip(state, event.at_us).after(*facts)


def tapped(state: State) -> Call:
    """On a `double`, only the second number is tapped."""
    return (state.top.numbers[0], state.taps) if state.top.card is Card.DOUBLE else (state.taps,)


def close_the_call(state: State, at_us: int) -> Outcome[State]:
    return call(state, tapped(state), at_us)
