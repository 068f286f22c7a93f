"""Takes a class through the seats, a group at a time."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill.dealing import begin_group, deal, has_more
from buzzbox_engines.drill.options import Kind
from buzzbox_engines.drill.results import finish
from buzzbox_engines.drill.state import Desk, Phase, State
from buzzbox_engines.events import Fact, Seat, fact


def next_group(state: State) -> Outcome[State]:
    if not state.waiting:
        return finish(state)
    seats = (seat for seat in state.seats if seat not in state.closed)
    group = dict(zip(seats, state.waiting, strict=False))
    desks = {seat: Desk(pupil, pupil.practice) for seat, pupil in group.items()}
    waiting = state.waiting[len(group) :]
    state = replace(state, phase=Phase.HANDOVER, desks=desks, waiting=waiting, until_us=None)
    return Outcome(state, tuple(calling(seat, pupil) for seat, pupil in group.items()))


def calling(seat: Seat, pupil: Pupil) -> Fact:
    return fact("call", seat=seat, pupil=pupil.id)


def seat_of(state: State, pupil_id: int | str) -> Seat | None:
    desks = state.desks.items()
    return next((seat for seat, desk in desks if desk.pupil and desk.pupil.id == pupil_id), None)


def is_called(state: State, seat: Seat) -> bool:
    """One screen calls one name at a time, and nobody answers to a name that was never shown."""
    due = [at for at, desk in state.desks.items() if not desk.here]
    return seat in (due if state.options.own_screens else due[:1])


def here(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    return begin_if_all_here(state.with_desk(seat, state.desks[seat]._replace(here=True)), at_us)


def begin_if_all_here(state: State, at_us: int) -> Outcome[State]:
    if not state.desks:
        return next_group(state)
    ready = all(desk.here for desk in state.desks.values())
    return begin_group(state, at_us) if ready else Outcome(state)


def pass_over(state: State, seat: Seat, pupil_id: int, at_us: int) -> Outcome[State]:
    """At a handover the next pupil takes the seat. Later, it stays empty until the next one."""
    away = fact("absent", seat=seat, pupil=pupil_id)
    state = replace(state, away={**state.away, pupil_id: seat})
    if state.phase is Phase.HANDOVER and state.waiting:
        pupil = state.waiting[0]
        state = replace(
            state.with_desk(seat, Desk(pupil, pupil.practice)), waiting=state.waiting[1:]
        )
        return Outcome(state, (away, calling(seat, pupil)))
    return clear_the_desk(state, seat, at_us).after(away)


def close_seat(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    """Its tablet has gone. A pupil who had not finished there is the next to be called."""
    closed = state.closed | {seat}
    if not state.roster or closed >= {*state.seats}:
        return Outcome(state)
    state, desk = replace(state, closed=closed), state.desks.get(seat)
    if desk is None or desk.pupil is None or state.phase is Phase.RESULT:
        return Outcome(state)
    if state.phase is Phase.HANDOVER or seat in state.racing or has_more(state, desk):
        state = replace(state, waiting=(desk.pupil, *state.waiting))
    return clear_the_desk(state, seat, at_us)


def clear_the_desk(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    desk = state.desks[seat]
    state = replace(state, desks={at: each for at, each in state.desks.items() if at != seat})
    if state.phase is Phase.HANDOVER:
        return begin_if_all_here(state, at_us)
    turns = {owner: turn for owner, turn in state.turns.items() if seat not in turn.seats}
    unasked = desk.quota - len(desk.had)
    if state.options.kind == Kind.SPOT:  # each seat's items are put to everyone
        unasked += sum(unasked + other.quota - len(other.had) for other in state.desks.values())
    return deal(replace(state, turns=turns, planned=state.planned - unasked), at_us)


def mark_away(state: State, pupil_id: int, at_us: int) -> Outcome[State]:
    """Anyone who has yet to finish, at a seat or not."""
    if (seat := seat_of(state, pupil_id)) and state.phase is not Phase.RESULT:
        return pass_over(state, seat, pupil_id, at_us)
    waiting = tuple(pupil for pupil in state.waiting if pupil.id != pupil_id)
    if waiting == state.waiting:
        return Outcome(state)
    state = replace(state, waiting=waiting, away={**state.away, pupil_id: None})
    return Outcome(state, (fact("absent", seat=None, pupil=pupil_id),))


def bring_back(state: State, pupil_id: int) -> Outcome[State]:
    """To the seat that they left, unless someone has settled there. Or else, next in line."""
    pupil = next(pupil for pupil in state.roster if pupil.id == pupil_id)
    seat, back = state.away[pupil_id], fact("back", pupil=pupil_id)
    state = replace(state, away={who: at for who, at in state.away.items() if who != pupil_id})
    desk = state.desks.get(seat) if seat else None
    taken = seat in state.closed or (desk and desk.here)
    if not seat or state.phase is not Phase.HANDOVER or taken:
        return Outcome(replace(state, waiting=(pupil, *state.waiting)), (back,))
    displaced = (desk.pupil,) if desk and desk.pupil else ()
    desks = dict(sorted({**state.desks, seat: Desk(pupil, pupil.practice)}.items()))
    state = replace(state, desks=desks, waiting=(*displaced, *state.waiting))
    return Outcome(state, (back, calling(seat, pupil)))
