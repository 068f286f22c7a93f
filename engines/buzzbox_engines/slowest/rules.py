"""Runs the rounds: whoever jumps the cue, misses it or comes last loses a life."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from buzzbox_engines.awards import Award, Feat
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome, Pausing
from buzzbox_engines.events import (
    MS,
    SECOND,
    Act,
    Action,
    Event,
    Fact,
    Key,
    Seat,
    Shown,
    Tick,
    Void,
    fact,
)
from buzzbox_engines.options import of_seat
from buzzbox_engines.race import Race, Verdict
from buzzbox_engines.slowest.options import Options, check
from buzzbox_engines.slowest.state import Phase, State

SHORTEST_WAIT_US = 1500 * MS
MEAN_EXTRA_WAIT_US = 1500 * MS  # exponential, so having waited tells nothing about what is left
LONGEST_WAIT_US = 8 * SECOND
DECOY_US = 600 * MS
VERDICT_US = 1500 * MS
TIMES_US = 2500 * MS
EMPTY_ROUNDS_BEFORE_A_REST = 2


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    check(options, seats)
    state = State(options, seed, dict.fromkeys(seats, 0), Race(seats))
    opening = fact("start", seats=seats, lives=options.lives, rounds=state.rounds)
    return Outcome(get_ready(state, 0), (opening,))


def step(state: State, event: Event) -> Outcome[State]:
    match event:
        case Tick(at_us):
            return move_on(state, at_us)
        case Act(at_us, seat, Action("press", key), band_us) if state.racing:
            if event.made_us < state.ready_at_us:  # it was meant for an earlier round
                return Outcome(state)
            wrong_key = state.key is not None and key != state.key
            foul = wrong_key or state.race.too_soon(event.made_us)
            race = state.race.pressed(seat, at_us, band_us, foul=foul)
            if race.early != state.race.early and not state.race.too_soon(event.made_us):
                state = replace(state, wrong_key=(*state.wrong_key, seat))
            elif race.early != state.race.early and state.duck_has_come:
                state = replace(state, fooled=(*state.fooled, seat))
            return Outcome(replace(state, race=race))
        case Act(at_us, action=Action("go-on")) if state.phase is Phase.RESTING:
            return Outcome(get_ready(replace(state, empty_rounds=0), at_us))
        case Shown(at_us, cue) if state.cues and cue == state.attempt:
            cued = fact("cue", key=state.key) if state.key else fact("cue")
            return Outcome(replace(state, race=state.race.cued(at_us)), (cued,))
        case Void(at_us, reason) if state.racing:
            state = replace(state, phase=Phase.VOID, until_us=at_us + TIMES_US, void_reason=reason)
            return Outcome(state, (fact("void", reason=str(reason)),))
    return Outcome(state)


def move_on(state: State, at_us: int) -> Outcome[State]:
    match state.phase:
        case Phase.READY if at_us < state.cue_at_us:
            decoy = replace(state, phase=Phase.DECOY, until_us=at_us + DECOY_US, duck_has_come=True)
            return Outcome(decoy, (fact("decoy"),))
        case Phase.READY:
            return Outcome(replace(state, phase=Phase.GO))
        case Phase.DECOY:
            return Outcome(replace(state, phase=Phase.READY, until_us=state.cue_at_us))
        case Phase.GO:
            return judge(state, at_us)
        case Phase.VERDICT if not state.solo:
            return Outcome(replace(state, phase=Phase.TIMES, until_us=at_us + TIMES_US))
        case Phase.VOID:  # the wait is drawn afresh, but a false start stands
            again = get_ready(state, at_us)
            return Outcome(replace(again, race=replace(again.race, early=state.race.early)))
    if is_decided(state):
        return finish(state)
    if state.empty_rounds >= EMPTY_ROUNDS_BEFORE_A_REST:
        return Outcome(replace(state, phase=Phase.RESTING), (fact("rest"),))
    return Outcome(get_ready(state, at_us))


def pausing(state: State, asked_us: int) -> Pausing:
    """Decides what a pause does. Nobody who has seen the cue can pause to escape a result."""
    under_way = state.race.stamps_us or not state.race.too_soon(asked_us)
    return Pausing.WAIT if under_way else Pausing.VOID


def admit(state: State, seat: Seat) -> State | None:
    """Seats a newcomer between rounds, level with the worst who is still in."""
    if state.phase not in (Phase.TIMES, Phase.RESTING) or is_decided(state):
        return None
    lost = max(state.losses[other] for other in state.still_in)
    return replace(state, losses=dict(sorted({**state.losses, seat: lost}.items())))


def is_decided(state: State) -> bool:
    return state.played == state.rounds if state.rounds else len(state.still_in) == 1


def get_ready(state: State, at_us: int) -> State:
    dice, options = Dice(state.seed), state.options
    wait_us = min(SHORTEST_WAIT_US + dice.exponential(MEAN_EXTRA_WAIT_US), LONGEST_WAIT_US)
    calm_us = wait_us
    if options.decoys and dice.one_in(2):
        calm_us = dice.between(500 * MS, wait_us - DECOY_US - 300 * MS)
    key = dice.pick(tuple(Key)) if options.choice else None
    handicaps_us = {seat: of_seat(options.handicap_ms, seat) * MS for seat in state.still_in}
    return replace(
        state,
        seed=dice.seed,
        phase=Phase.READY,
        until_us=at_us + calm_us,
        ready_at_us=at_us,
        cue_at_us=at_us + wait_us,
        key=key,
        wrong_key=(),
        fooled=(),
        duck_has_come=False,
        race=replace(Race.of_reactions(state.still_in), handicaps_us=handicaps_us),
        attempt=state.attempt + 1,
    )


def judge(state: State, at_us: int) -> Outcome[State]:
    verdict = state.race.verdict
    replayed = not state.solo and verdict.losers == state.still_in
    losers = verdict.early + verdict.absent if state.solo else () if replayed else verdict.losers
    empty = replayed and verdict.absent == state.still_in
    times_us = {seat: (*state.times_us.get(seat, ()), us) for seat, us in verdict.times_us.items()}
    judged = replace(
        state,
        phase=Phase.VERDICT,
        until_us=at_us + VERDICT_US,
        losers=losers,
        losses={seat: lost + (seat in losers) for seat, lost in state.losses.items()},
        played=state.played + (not replayed),
        empty_rounds=state.empty_rounds + 1 if empty else 0,
        times_us={**state.times_us, **times_us},
        band_us=max(state.band_us, verdict.band_us),
    )
    out = {seat: judged.played for seat in losers if seat not in judged.still_in}
    judged = replace(judged, out_in_round={**state.out_in_round, **out})
    result = fact(
        "round",
        order=verdict.order,
        first=verdict.first,
        losers=losers,
        early=verdict.early,
        absent=verdict.absent,
        reactions_us=verdict.times_us,
        replayed=replayed,
    )
    return Outcome(judged, (result,))


def finish(state: State) -> Outcome[State]:
    winners = () if state.solo and not state.times_us else state.leaders
    if means_us := state.tie_break_us:
        winners = Verdict(means_us, (), (), state.band_us).first
    ending = fact("end", winners=winners, losses=state.losses)
    return Outcome(replace(state, phase=Phase.OVER, winners=winners), (ending,))


# High scores


def best_times(facts: Sequence[Fact]) -> dict[Seat, int]:
    rounds: list[Any] = [each.fields["reactions_us"] for each in facts if each.name == "round"]
    slowest_first = sorted((us, seat) for each in rounds for seat, us in each.items())[::-1]
    return {seat: time_us for time_us, seat in slowest_first}


def feats(facts: Sequence[Fact]) -> Iterator[Feat]:
    """A lone loser was slower than everyone by more than the tie band, so that gap is certain."""
    yield from (Feat(Award.QUICKEST_HAND, *best) for best in best_times(facts).items())
    rounds: list[Any] = [each.fields for each in facts if each.name == "round"]
    for each in rounds:
        order, times_us = each["order"], each["reactions_us"]
        if len(order) > 1 and each["losers"] == order[-1:]:
            yield Feat(Award.CLOSEST_CALL, order[-2], times_us[order[-1]] - times_us[order[-2]])
