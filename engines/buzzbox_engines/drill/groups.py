"""Takes a class through the seats, a group at a time, and says who has won."""

from dataclasses import replace
from fractions import Fraction

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill.dealing import begin_group, deal
from buzzbox_engines.drill.options import Kind
from buzzbox_engines.drill.state import Desk, Phase, State
from buzzbox_engines.events import Fact, Seat, fact
from buzzbox_engines.options import of_seat


def next_group(state: State) -> Outcome[State]:
    if not state.waiting:
        return finish(state)
    group = dict(zip(state.seats, state.waiting, strict=False))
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
        return finish(state)
    ready = all(desk.here for desk in state.desks.values())
    return begin_group(state, at_us) if ready else Outcome(state)


def pass_over(state: State, seat: Seat, pupil_id: int | str, at_us: int) -> Outcome[State]:
    """At a handover the next pupil takes the seat. Later, it stays empty until the next one."""
    away = fact("absent", seat=seat, pupil=pupil_id)
    if state.phase is Phase.HANDOVER and state.waiting:
        pupil = state.waiting[0]
        state = replace(
            state.with_desk(seat, Desk(pupil, pupil.practice)), waiting=state.waiting[1:]
        )
        return Outcome(state, (away, calling(seat, pupil)))
    desk = state.desks[seat]
    state = replace(state, desks={at: each for at, each in state.desks.items() if at != seat})
    if state.phase is Phase.HANDOVER:
        return begin_if_all_here(state, at_us).after(away)
    turns = {owner: turn for owner, turn in state.turns.items() if seat not in turn.seats}
    unasked = desk.quota - len(desk.had)
    if state.options.kind == Kind.SPOT:  # each seat's items are put to everyone
        unasked += sum(unasked + other.quota - len(other.had) for other in state.desks.values())
    return deal(replace(state, turns=turns, planned=state.planned - unasked), at_us).after(away)


def team_shares(state: State) -> dict[int, Fraction]:
    """Of answers that were right, so that a small team has the same chance as a large one."""
    tallies: dict[int, tuple[int, int]] = {}
    for seat, (right, asked) in state.scores.items():
        if team := of_seat(state.options.teams, seat):
            so_far = tallies.get(team, (0, 0))
            tallies[team] = (so_far[0] + right, so_far[1] + asked)
    return {team: Fraction(right, asked or 1) for team, (right, asked) in sorted(tallies.items())}


def ranked(state: State) -> list[tuple[tuple[int, int], Seat]]:
    """The group, best first: by fewest misses, then by mean time."""
    return sorted(
        ((desk.answered - desk.right, desk.took_us // desk.answered), seat)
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
