"""Turns a seat's presses into moves, in each of the three modes: keys, taps and aloud."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import HOST, MS, Act, Action, clockwise_from, fact
from buzzbox_engines.fiesen7.cards import HIGHEST, Call, Card, Why, sayable
from buzzbox_engines.fiesen7.moves import bad_card, call, fault, flip, jump, record_call
from buzzbox_engines.fiesen7.state import Phase, State

# mode=keys: any key flips, and then A, B or C picks one of three calls


def act_in_keys_mode(state: State, event: Act) -> Outcome[State]:
    match event:
        case Act(at_us, seat, Action("key", 0 | 1 | 2 as choice)):
            if state.choices and seat == state.top.seat:
                if state.unseen or state.made_too_soon(event):
                    return Outcome(state)
                return call(state, state.choices[choice], at_us)
            if state.may_flip(event):
                return flip(state, at_us)
            if state.phase in (Phase.FLIP, Phase.CALL):
                return jump(state, event)
    return Outcome(state)


# mode=taps: tap to flip, then tap out the number, or hold to cough


def act_in_taps_mode(state: State, event: Act) -> Outcome[State]:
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
    """Returns the call that was tapped out. On a `double`, only the second number is tapped."""
    return (state.top.numbers[0], state.taps) if state.top.card is Card.DOUBLE else (state.taps,)


def close_the_call(state: State, at_us: int) -> Outcome[State]:
    return call(state, tapped(state), at_us)


# mode=aloud: people call with their voices, and accuse with a key


JOIN_ACCUSATION_US = 300 * MS


def act_in_aloud_mode(state: State, event: Act) -> Outcome[State]:
    at_us, seat, action = event.at_us, event.seat, event.action
    open_to_dispute = state.phase in (Phase.FLIP, Phase.LAST_CARD)
    match action:
        case Action("flip") if state.may_flip(event):
            return flip(state, at_us)
        case Action("flip") if state.phase is Phase.FLIP:
            return jump(state, event)
        case Action("say") if open_to_dispute and seat == state.top.seat and not state.top.said:
            said = sayable(state.sound).get(action)
            return record_call(state, said, at_us) if said else Outcome(state)
        case Action("accuse", int(flips)) if open_to_dispute or state.phase is Phase.ACCUSED:
            return accuse(state, event, flips)
    return Outcome(state)


def accuse(state: State, event: Act, flips: int) -> Outcome[State]:
    """Accuses the card that was on top when the key went down: a hold can outlast a flip."""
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
