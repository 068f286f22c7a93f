"""Takes a class through the seats, and decides who has won.

Pupils who take turns come and go as a group. Where each works alone at a tablet, the lesson is
*rolling*: a tablet calls the next pupil as soon as it is free.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill.dealing import PASSING_US, deal, has_more, plan_group
from buzzbox_engines.drill.options import Kind, is_a_tablet
from buzzbox_engines.drill.state import Desk, Phase, State
from buzzbox_engines.events import SECOND, Fact, Seat, fact
from buzzbox_engines.options import of_seat

GROUP_WAITS_US = 45 * SECOND  # for a tablet that nobody taps, after the last pupil has come
GROUP_WAITS_AGAIN_US = 10 * SECOND  # for one that nobody tapped last time either
CALL_MOVES_AFTER_US = 60 * SECOND

K = TypeVar("K")
V = TypeVar("V")


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    rest = dict(mapping)
    rest.pop(key, None)
    return rest


def seat_of(state: State, pupil_id: int | str) -> Seat | None:
    desks = state.desks.items()
    return next((seat for seat, desk in desks if desk.pupil and desk.pupil.id == pupil_id), None)


def is_called(state: State, seat: Seat) -> bool:
    """Says whether this seat's name is on show. A shared screen calls one name at a time."""
    due = state.called if state.phase in (Phase.HANDOVER, Phase.PLAY) else ()
    return seat in (due if state.options.own_screens else due[:1])


def has_finished(state: State, seat: Seat) -> bool:
    desk = state.desks[seat]
    askers = state.desks.values() if state.options.kind == Kind.SPOT else (desk,)
    has_work = seat in state.racing or any(has_more(state, each) for each in askers)
    is_busy = state.phase is Phase.HANDOVER or has_work
    return desk.here and not is_busy


# What happens next


def next_group(state: State, at_us: int) -> Outcome[State]:
    """Clears the seats for the next group. Whoever never came to theirs is first in it."""
    if not state.waiting and not state.called:
        return finish(state)
    state = replace(state, untouched=state.untouched.union(state.called))
    for seat in sorted(state.desks, reverse=True):
        state = clear_seat(state, seat)
    return carry_on(replace(state, phase=Phase.HANDOVER), at_us)


def carry_on(state: State, at_us: int) -> Outcome[State]:
    """Calls pupils to free seats, begins a group that is ready, and asks whoever can be asked."""
    if not state.roster:
        return deal(state, at_us)
    if state.phase is Phase.RESULT:
        return Outcome(state)
    if not state.is_rolling and len(state.called) == len(state.desks):  # the whole group has gone
        state = replace(state, phase=Phase.HANDOVER)
    state, calls = call_pupils(note_who_has_finished(state, at_us), at_us)
    if state.phase is Phase.HANDOVER:
        if not state.desks and not state.waiting:
            return finish(state)
        begins_us = group_begins_us(state)
        if begins_us is None or begins_us > at_us:
            return Outcome(replace(state, until_us=begins_us), calls)
        here = {desk.pupil.id for desk in state.desks.values() if desk.pupil and desk.here}
        unfinished = {who: desk for who, desk in state.unfinished.items() if who not in here}
        state = plan_group(replace(state, unfinished=unfinished))
    return deal(replace(state, until_us=next_call_us(state)), at_us).after(*calls)


def group_begins_us(state: State) -> int | None:
    """A group waits for every wired seat, but a tablet may be lying on a shelf."""
    came_us = [desk.since_us for desk in state.desks.values() if desk.here]
    if not came_us or not all(is_a_tablet(seat, state.options) for seat in state.called):
        return None
    if state.is_rolling or not state.called:
        return 0
    were_missed = state.untouched.issuperset(state.called)
    return max(came_us) + (GROUP_WAITS_AGAIN_US if were_missed else GROUP_WAITS_US)


def note_who_has_finished(state: State, at_us: int) -> State:
    for seat, desk in state.desks.items() if state.is_rolling else ():
        if not desk.is_resting and seat not in state.turns and has_finished(state, seat):
            state = state.with_desk(seat, desk._replace(is_resting=True, since_us=at_us))
    return state


def free_seats(state: State) -> list[tuple[Seat, int]]:
    """Lists the seats that can take a pupil, and from when. Untouched tablets come last."""
    free = []
    for seat in sorted({*state.seats} - state.closed, key=lambda at: (at in state.untouched, at)):
        if (desk := state.desks.get(seat)) is None:
            free.append((seat, 0))
        elif desk.is_resting:
            free.append((seat, desk.since_us + PASSING_US))
    return free


def next_call(state: State) -> tuple[int, Seat, Seat | None] | None:
    """Returns when and where a pupil is next called, and the seat that has called them in vain."""
    free = free_seats(state)
    if state.waiting:
        if state.phase is Phase.PLAY and not state.is_rolling:  # only to finish their turn
            was_cut_off = state.waiting[0].id in state.unfinished
            free = [each for each in free if was_cut_off and is_a_tablet(each[0], state.options)]
        return min(((at_us, seat, None) for seat, at_us in free), key=_time, default=None)
    if not (state.phase is Phase.PLAY and state.is_rolling and state.called):
        return None
    since_us, old = min((state.desks[seat].since_us, seat) for seat in state.called)
    moves_us = since_us + CALL_MOVES_AFTER_US
    moves = ((max(at_us, moves_us), at, old) for at, at_us in free if at not in state.untouched)
    return min(moves, key=_time, default=None)


def _time(call: tuple[int, Seat, Seat | None]) -> int:
    return call[0]


def next_call_us(state: State) -> int | None:
    return _time(due) if (due := next_call(state)) else None


def next_at(state: State, seat: Seat) -> Pupil | None:
    """Returns the pupil to whom this seat is about to pass, if there is one."""
    if not state.waiting:
        return None
    if state.phase is Phase.RESULT:
        desk = next_group(state, 0).state.desks.get(seat)
        return desk.pupil if desk else None
    if state.phase is not Phase.PLAY or not state.is_rolling:
        return None
    soonest = (at for at, _ in sorted(free_seats(state), key=lambda free: free[1]))
    return dict(zip(soonest, state.waiting, strict=False)).get(seat)


def call_pupils(state: State, at_us: int) -> Outcome[State]:
    calls: list[Fact] = []
    while (due := next_call(state)) and _time(due) <= at_us:
        _, seat, old = due
        if old:
            state = replace(clear_seat(state, old), untouched=state.untouched | {old})
        pupil = state.waiting[0]
        state = call(replace(state, waiting=state.waiting[1:]), seat, pupil, at_us)
        calls.append(fact("call", seat=seat, pupil=pupil.id))
    return Outcome(state, tuple(calls))


def call(state: State, seat: Seat, pupil: Pupil, at_us: int) -> State:
    state = clear_seat(state, seat)
    desks = {**state.desks, seat: Desk(pupil, pupil.practice, since_us=at_us)}
    return replace(state, desks=dict(sorted(desks.items())))


def clear_seat(state: State, seat: Seat) -> State:
    """Empties a seat. A pupil who had not finished keeps their work, and is next in line."""
    desk = state.desks.get(seat)
    if desk is None or (pupil := desk.pupil) is None:
        return state
    turns = {at: turn for at, turn in state.turns.items() if seat not in turn.seats}
    cleared = replace(state, desks=without(state.desks, seat), turns=turns)
    if has_finished(state, seat):
        return replace(cleared, done=(*state.done, desk))
    cleared = replace(cleared, waiting=(pupil, *state.waiting))
    if not desk.here or state.phase is Phase.HANDOVER:
        return cleared
    if state.options.kind == Kind.SPOT:  # each seat's items are put to everyone
        unasked = desk.unasked * len(state.desks) + sum(d.unasked for d in cleared.desks.values())
        return replace(cleared, planned=state.planned - unasked)
    if (turn := state.turns.get(seat)) and turn.unanswered:  # so it has not been had
        back = ((0, turn.question), *desk.missed)
        desk = desk._replace(missed=back) if turn.again else desk._replace(had=desk.had[:-1])
    unfinished = {**state.unfinished, pupil.id: desk}
    return replace(cleared, unfinished=unfinished, planned=state.planned - desk.unasked)


# Pupils and tablets that come and go


def mark_here(state: State, seat: Seat, pupil_id: int, at_us: int) -> Outcome[State]:
    """Seats a pupil, with whatever they had left if they were cut off."""
    desk = state.unfinished.get(pupil_id, state.desks[seat])._replace(here=True, since_us=at_us)
    if state.phase is Phase.PLAY:
        options = state.options
        if options.kind == Kind.SPOT:  # they answer what is left of the others' items
            items = sum(each.unasked for each in state.desks.values())
        else:
            share = -(-options.length // len(state.desks)) or options.each
            desk = desk._replace(quota=desk.quota or share)
            items = desk.unasked
        unfinished = without(state.unfinished, pupil_id)
        state = replace(state, planned=state.planned + items, unfinished=unfinished)
    state = replace(state.with_desk(seat, desk), untouched=state.untouched - {seat})
    state = replace(state, spares=state.spares - {seat})
    return carry_on(state, at_us)


def mark_away(state: State, pupil_id: int, at_us: int) -> Outcome[State]:
    """Marks a pupil who has yet to finish as away, whether at a seat or not."""
    seat = seat_of(state, pupil_id)
    if seat and has_finished(state, seat):
        return Outcome(state)
    state = clear_seat(state, seat) if seat else state
    waiting = tuple(pupil for pupil in state.waiting if pupil.id != pupil_id)
    if len(waiting) == len(state.waiting):
        return Outcome(state)
    state = replace(state, waiting=waiting, away={**state.away, pupil_id: seat})
    return carry_on(state, at_us).after(fact("absent", seat=seat, pupil=pupil_id))


def bring_back(state: State, pupil_id: int, at_us: int) -> Outcome[State]:
    """Returns a pupil to their seat or, if someone has settled there, to the head of the line."""
    pupil = next(pupil for pupil in state.roster if pupil.id == pupil_id)
    seat, back = state.away[pupil_id], fact("back", pupil=pupil_id)
    state = replace(state, away=without(state.away, pupil_id))
    is_empty = state.phase is Phase.HANDOVER and seat not in (*state.desks, *state.closed)
    if seat and state.phase is not Phase.RESULT and (is_empty or seat in state.called):
        called = fact("call", seat=seat, pupil=pupil_id)
        return carry_on(call(state, seat, pupil, at_us), at_us).after(back, called)
    return carry_on(replace(state, waiting=(pupil, *state.waiting)), at_us).after(back)


def close_seat(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    """Closes a seat whose tablet has gone. A pupil who had not finished is called next."""
    if not state.roster:
        return Outcome(state)
    state = replace(state, spares=state.spares - {seat})
    if spare := min(state.spares, default=None):  # it came before this tablet was missed
        state = clear_seat(state, spare)
        state = replace(state, spares=state.spares - {spare}, replaced=state.replaced | {seat})
    return carry_on(replace(clear_seat(state, seat), closed=state.closed | {seat}), at_us)


def open_seat(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    if seat not in state.closed:
        return Outcome(state)
    state = replace(state, closed=state.closed - {seat}, replaced=state.replaced - {seat})
    return carry_on(state, at_us)


def admit(state: State, seat: Seat) -> State | None:
    """Adds a spare tablet to a lesson. Its deadline, which has passed, has a pupil called to it."""
    if not state.roster or state.phase is Phase.OVER:
        return None
    lost = sorted(state.closed - state.replaced)[:1]
    first_tablet = min(state.options.first_tablet or seat, seat)
    return replace(
        state,
        options=replace(state.options, first_tablet=first_tablet),
        seats=tuple(sorted((*state.seats, seat))),
        replaced=state.replaced.union(lost),
        spares=state.spares if lost else state.spares | {seat},
        scores={**state.scores, seat: (0, 0)},
        until_us=state.until_us if state.phase is Phase.RESULT else 0,
    )


# Who has won


def team_shares(state: State) -> dict[int, Fraction]:
    """Returns each team's share of right answers, so that a team's size does not matter."""
    tallies: dict[int, tuple[int, int]] = {}
    for seat, (right, asked) in state.scores.items():
        if team := of_seat(state.options.teams, seat):
            so_far = tallies.get(team, (0, 0))
            tallies[team] = (so_far[0] + right, so_far[1] + asked)
    return {team: Fraction(right, asked or 1) for team, (right, asked) in sorted(tallies.items())}


def ranked(state: State) -> list[tuple[tuple[int, int], Seat]]:
    """Ranks the group, best first: by fewest misses, then by mean time."""
    return sorted(
        ((desk.answered - desk.right, desk.thought_us // desk.answered), seat)
        for seat, desk in state.desks.items()
        if desk.answered
    )


def winners_of(state: State) -> tuple[Seat, ...]:
    if shares := team_shares(state):
        best = [team for team, share in shares.items() if share == max(shares.values())]
        return tuple(seat for seat in state.seats if of_seat(state.options.teams, seat) in best)
    in_a_class = any(desk.pupil for desk in state.desks.values())  # its seats change hands
    if state.options.ranking and not in_a_class and (order := ranked(state)):
        return tuple(seat for standing, seat in order if standing == order[0][0])
    return state.seats if state.stars >= state.goal else ()


def finish(state: State) -> Outcome[State]:
    winners, goal = winners_of(state), state.goal
    ending = fact("end", winners=winners, stars=state.stars, goal=goal)
    return Outcome(replace(state, phase=Phase.OVER, turns={}, winners=winners), (ending,))
