"""Keeps a lesson safe from double taps, and from a child who goes on tapping when they are done.

A tap that comes sooner than anyone could have seen a name or a question does nothing. The wait then
starts again, so that a run of taps does nothing however long it is.
"""

from buzzbox_engines.contract import Outcome
from buzzbox_engines.drill.state import State, Turn
from buzzbox_engines.events import MS, Seat

TO_SEE_A_QUESTION_US = 500 * MS
TO_SEE_A_NAME_US = 1500 * MS


def with_calls_timed(outcome: Outcome[State], at_us: int) -> Outcome[State]:
    """Starts the wait at each seat that has just been given another pupil."""
    state, facts = outcome
    called = [each.fields["seat"] for each in facts if each.name == "call"]
    for seat in state.desks if called else ():
        if seat in called:
            state = waiting_again(state, seat, at_us)
    return Outcome(state, facts)


def waiting_again(state: State, seat: Seat, at_us: int) -> State:
    return state.with_desk(seat, state.desks[seat]._replace(quiet_since_us=at_us))


def is_too_soon_for_a_name(state: State, seat: Seat, made_us: int) -> bool:
    since_us = state.desks[seat].quiet_since_us
    return since_us is not None and made_us < since_us + TO_SEE_A_NAME_US


def is_too_soon_for_a_question(state: State, turn: Turn, seat: Seat, made_us: int) -> bool:
    """Outside a lesson nothing is, since a grown-up may be that quick."""
    desk = state.desks[seat]
    since_us = max(turn.shown_us, desk.quiet_since_us or 0)
    return desk.pupil is not None and made_us < since_us + TO_SEE_A_QUESTION_US
