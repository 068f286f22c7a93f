"""Ask, mark, show the right answer, and go on. Everyone's stars go towards one goal."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill import answers, groups, results
from buzzbox_engines.drill.dealing import begin_group, deal
from buzzbox_engines.drill.options import Kind, Options
from buzzbox_engines.drill.questions import bounce_span
from buzzbox_engines.drill.state import Desk, Phase, Stage, State, Turn
from buzzbox_engines.events import (
    HOST,
    JOIN,
    LEAVE,
    SECOND,
    Act,
    Action,
    Event,
    Seat,
    Shown,
    Tick,
    Void,
    fact,
)
from buzzbox_engines.options import SetupError
from buzzbox_engines.words import say

VOID_US = 2 * SECOND


def start(
    options: Options, seats: tuple[Seat, ...], seed: int, pupils: tuple[Pupil, ...] = ()
) -> Outcome[State]:
    if any(options.teams[max(seats) :]):
        raise SetupError(f"teams goes past seat {max(seats)}, the last one playing.")
    if options.kind == Kind.BOUNCE and len(bounce_span(options)) < 3:
        raise SetupError(
            "a bounce needs its limit two steps or more on from its start.",
            say('"Up to" must be two steps or more on from "Start at"'),
        )
    if len({pupil.id for pupil in pupils}) < len(pupils):
        raise SetupError("two pupils have the same id.")
    state = State(options, seed, seats, pupils, dict.fromkeys(seats, (0, 0)), roster=pupils)
    opening = fact("start", seats=seats, kind=options.kind, pupils=len(pupils))
    if pupils:
        return groups.next_group(state).after(opening)
    desks = {seat: Desk(None, {}, here=True) for seat in seats}
    return begin_group(replace(state, desks=desks), 0).after(opening)


def step(state: State, event: Event) -> Outcome[State]:
    match event:
        case Tick() if state.phase is Phase.RESULT:
            return groups.next_group(state)
        case Tick(at_us):
            due = (
                t for t in state.turns.values() if t.until_us is not None and t.until_us <= at_us
            )
            return move_on(state, next(due), at_us)
        case Shown(at_us, cue):
            for turn in state.turns.values():
                if turn.id == cue and turn.stage is Stage.CUED:
                    turn = turn._replace(stage=Stage.OPEN, shown_us=at_us)
                    return Outcome(state.with_turn(answers.with_clock(turn, state.options)))
        case Void(at_us, reason) if state.racing:
            for turn in state.turns.values():
                if turn.unanswered:
                    turn = turn._replace(stage=Stage.VOID, until_us=at_us + VOID_US)
                    state = state.with_turn(turn._replace(void_reason=reason))
            return Outcome(state, (fact("void", reason=str(reason)),))
        case Act():
            return host_acts(state, event) if event.seat == HOST else seat_acts(state, event)
    return Outcome(state)


def move_on(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    if turn.stage is Stage.OPEN:
        return answers.time_passes(state, turn, at_us)
    if turn.stage is Stage.VOID:  # the same question, with a new cue and a new clock
        afresh = turn._replace(stage=Stage.CUED, until_us=None, beat=0, taps=0, void_reason=None)
        state = replace(state, turns_begun=state.turns_begun + 1)
        return Outcome(state.with_turn(afresh._replace(id=state.turns_begun)))
    turns = {owner: other for owner, other in state.turns.items() if owner != turn.owner}
    return deal(replace(state, turns=turns), at_us)


def seat_acts(state: State, event: Act) -> Outcome[State]:
    """`here` and `away` name their pupil, so a late press cannot speak for the next one."""
    seat, (name, value) = event.seat, event.action
    if event.action == LEAVE:
        return groups.close_seat(state, seat, event.at_us)
    if event.action == JOIN:
        return Outcome(replace(state, closed=state.closed - {seat}))
    if groups.is_called(state, seat) and groups.seat_of(state, value) == seat:
        if name == "here":
            return groups.here(state, seat, event.at_us)
        if name == "away":
            return groups.pass_over(state, seat, int(value), event.at_us)
    turn = state.turn_of(seat)
    if turn and turn.stage is Stage.OPEN and seat in turn.unanswered:
        return answers.act(state, turn, event)
    return Outcome(state)


def host_acts(state: State, event: Act) -> Outcome[State]:
    match event.action:
        case Action("end"):
            return results.finish(state)
        case Action("away", int(pupil_id)):
            return groups.mark_away(state, pupil_id, event.at_us)
        case Action("back", int(pupil_id)) if pupil_id in state.away:
            return groups.bring_back(state, pupil_id)
        case Action("skip"):  # with no clock, nothing else moves on from a child who is stuck
            if waiting := [turn for turn in state.turns.values() if turn.stage is Stage.OPEN]:
                longest = min(waiting, key=lambda turn: turn.shown_us)
                return answers.no_answer(state, longest, event.at_us)
    return Outcome(state)
