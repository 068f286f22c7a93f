"""Deals the cards, runs the clocks, and passes each press to the mode in play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from buzzbox_engines.awards import Award, Feat
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome, Pausing
from buzzbox_engines.events import (
    HOST,
    SECOND,
    Act,
    Action,
    Event,
    Fact,
    Seat,
    Shown,
    Tick,
    Void,
    clockwise_from,
    fact,
)
from buzzbox_engines.fiesen7 import modes, moves
from buzzbox_engines.fiesen7.cards import Why, deck
from buzzbox_engines.fiesen7.options import Options, check
from buzzbox_engines.fiesen7.state import Phase, State

MODE_ACTS = {
    "keys": modes.act_in_keys_mode,
    "taps": modes.act_in_taps_mode,
    "aloud": modes.act_in_aloud_mode,
}
VOID_NOTICE_US = 2 * SECOND


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    check(options, seats)
    dice = Dice(seed)
    cards = dice.shuffled(deck(kids=options.kids))
    each = options.cards_each or len(cards) // len(seats)
    stacks = {seat: cards[turn * each :][:each] for turn, seat in enumerate(seats)}
    leader = dice.pick(seats)
    opening = fact("start", stacks=(each,) * len(seats), leader=leader)
    return Outcome(State(options, dice.seed, stacks, leader), (opening,))


def step(state: State, event: Event) -> Outcome[State]:
    match event:
        case Tick(at_us):
            return judge_jumps(state, at_us) if state.jumps else move_on(state, at_us)
        case Act():
            return act(state, event)
        case Shown(at_us, cue) if state.cues and cue == state.cue_id:
            return Outcome(moves.on_card_shown(state, at_us))
        case Void(at_us, reason) if state.racing:
            stopped = replace(
                state,
                phase=Phase.VOID,
                until_us=at_us + VOID_NOTICE_US,
                void=(reason, state.phase),
                jumps=(),
                echo_until_us=None,
            )
            return Outcome(stopped, (fact("void", reason=str(reason)),))
    return Outcome(state)


def act(state: State, event: Act) -> Outcome[State]:
    if state.phase is Phase.CONFIRM:
        return modes.confirm(state, event)
    if state.phase is Phase.RECAP and state.void:
        ready = event.seat == state.due and event.action == Action("ready")
        return Outcome(resume_after_void(state, state.void[1], event.at_us) if ready else state)
    if event.seat == HOST or state.phase in (Phase.REVIEW, Phase.VOID):
        return Outcome(state)
    if state.phase is not Phase.WORD:
        return MODE_ACTS[state.options.mode](state, event)
    match event.action:
        case Action("word", 0 | 1 | 2 as choice) if event.seat == state.due:
            return moves.name_the_sound(state, choice, event.at_us)
    return Outcome(state)


def pausing(state: State, asked_us: int) -> Pausing:
    """Makes a pause wait for a press out of turn, or a half-tapped call, to be judged."""
    return Pausing.WAIT if state.jumps or state.taps else Pausing.VOID


def judge_jumps(state: State, at_us: int) -> Outcome[State]:
    """Allows a press that tied with the move that made it legal. The rest share the pile."""
    jumps = state.jumps
    state = replace(state, jumps=())
    facts: tuple[Fact, ...] = ()
    for jump in jumps:
        state, more = act(state, replace(jump, at_us=at_us))
        facts += more
    if not state.jumps:
        return Outcome(state, facts)
    round_table = clockwise_from(state.seats, state.due)
    offenders = tuple(seat for seat in round_table if any(seat == j.seat for j in state.jumps))
    return moves.fault(state, offenders, Why.OUT_OF_TURN, at_us).after(*facts)


def move_on(state: State, at_us: int) -> Outcome[State]:
    if state.echo_until_us is not None and state.echo_until_us <= at_us:
        return Outcome(replace(state, echo_until_us=None))
    match state.phase:
        case Phase.FLIP:
            return moves.fault(state, (state.due,), Why.HESITATED, at_us)
        case Phase.CALL if state.taps:
            return modes.close_the_call(state, at_us)
        case Phase.CALL:
            return moves.bad_card(state, Why.HESITATED, at_us)
        case Phase.LAST_CARD:
            return moves.finish(state)
        case Phase.ACCUSED:
            return Outcome(replace(state, phase=Phase.CONFIRM, until_us=None))
        case Phase.VOID if state.void:
            if state.options.recap and state.void[1] in (Phase.FLIP, Phase.CALL):
                return Outcome(replace(state, phase=Phase.RECAP, until_us=None))
            return Outcome(resume_after_void(state, state.void[1], at_us))
    return moves.review(state, at_us)


def resume_after_void(state: State, phase: Phase, at_us: int) -> State:
    """Shows the same card afresh after a void, and gives whoever was due a whole clock."""
    until_us = {Phase.FLIP: state.clock_from(at_us), Phase.ACCUSED: at_us}.get(phase)
    return replace(
        state,
        phase=phase,
        until_us=until_us,
        void=None,
        cue_id=state.cue_id + 1,
        unseen=True,
        taps=0,
        cut_in=None,
    )


# High scores


def longest_runs(facts: Sequence[Fact]) -> dict[Seat, int]:
    """Returns the most cards that each seat laid between two faults of its own."""
    runs, longest = Counter[Seat](), Counter[Seat]()
    pending = None  # a card counts once the next has been laid, or the game has ended
    for each in facts:
        seat: Any = each.fields.get("seat")
        if each.name == "fault":
            runs[seat], pending = 0, None if pending == seat else pending
        elif each.name in ("flip", "end"):
            if pending:
                runs[pending] += 1
                longest |= runs
            pending = seat
    return dict(longest)


def feats(facts: Sequence[Fact]) -> list[Feat]:
    return [Feat(Award.LONGEST_COUNT, *longest) for longest in longest_runs(facts).items()]
