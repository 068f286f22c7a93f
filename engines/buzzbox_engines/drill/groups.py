"""Takes a class through the seats, a group at a time, and decides who has won."""

from dataclasses import replace
from fractions import Fraction

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill.dealing import begin_group, deal, has_more
from buzzbox_engines.drill.options import Kind
from buzzbox_engines.drill.state import Desk, Phase, State
from buzzbox_engines.events import Fact, Seat, fact
from buzzbox_engines.options import of_seat


def next_group(state: State) -> Outcome[State]:
    if not state.waiting:
        return finish(state)
    seats = (seat for seat in state.seats if seat not in state.closed)
    group = dict(zip(seats, state.waiting, strict=False))
    desks = {seat: Desk(pupil, pupil.practice) for seat, pupil in group.items()}
    waiting = state.waiting[len(group) :]
    state = replace(state, phase=Phase.HANDOVER, desks=desks, waiting=waiting, until_us=None)
    return Outcome(state, tuple(call_fact(seat, pupil) for seat, pupil in group.items()))


def call_fact(seat: Seat, pupil: Pupil) -> Fact:
    return fact("call", seat=seat, pupil=pupil.id)


def seat_of(state: State, pupil_id: int | str) -> Seat | None:
    desks = state.desks.items()
    return next((seat for seat, desk in desks if desk.pupil and desk.pupil.id == pupil_id), None)


def is_called(state: State, seat: Seat) -> bool:
    """Says whether this seat's name is on show. A shared screen calls one name at a time."""
    due = [at for at, desk in state.desks.items() if not desk.here]
    return seat in (due if state.options.own_screens else due[:1])


def mark_here(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    return begin_if_all_here(state.with_desk(seat, state.desks[seat]._replace(here=True)), at_us)


def begin_if_all_here(state: State, at_us: int) -> Outcome[State]:
    if not state.desks:
        return next_group(state)
    ready = all(desk.here for desk in state.desks.values())
    return begin_group(state, at_us) if ready else Outcome(state)


def skip_absent_pupil(state: State, seat: Seat, pupil_id: int, at_us: int) -> Outcome[State]:
    """Gives the seat to the next pupil at a handover, or else empties it until the next one."""
    away = fact("absent", seat=seat, pupil=pupil_id)
    state = replace(state, away={**state.away, pupil_id: seat})
    if state.phase is Phase.HANDOVER and state.waiting:
        pupil = state.waiting[0]
        state = replace(
            state.with_desk(seat, Desk(pupil, pupil.practice)), waiting=state.waiting[1:]
        )
        return Outcome(state, (away, call_fact(seat, pupil)))
    return vacate_seat(state, seat, at_us).after(away)


def close_seat(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    """Closes a seat whose tablet has gone. A pupil who had not finished is called next."""
    closed = state.closed | {seat}
    if not state.roster or closed >= {*state.seats}:
        return Outcome(state)
    state, desk = replace(state, closed=closed), state.desks.get(seat)
    if desk is None or desk.pupil is None or state.phase is Phase.RESULT:
        return Outcome(state)
    if state.phase is Phase.HANDOVER or seat in state.racing or has_more(state, desk):
        state = replace(state, waiting=(desk.pupil, *state.waiting))
    return vacate_seat(state, seat, at_us)


def vacate_seat(state: State, seat: Seat, at_us: int) -> Outcome[State]:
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
    """Marks a pupil who has yet to finish as away, whether at a seat or not."""
    if (seat := seat_of(state, pupil_id)) and state.phase is not Phase.RESULT:
        return skip_absent_pupil(state, seat, pupil_id, at_us)
    waiting = tuple(pupil for pupil in state.waiting if pupil.id != pupil_id)
    if waiting == state.waiting:
        return Outcome(state)
    state = replace(state, waiting=waiting, away={**state.away, pupil_id: None})
    return Outcome(state, (fact("absent", seat=None, pupil=pupil_id),))


def bring_back(state: State, pupil_id: int) -> Outcome[State]:
    """Returns a pupil to their seat or, if someone has settled there, to the head of the line."""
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
    return Outcome(state, (back, call_fact(seat, pupil)))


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
