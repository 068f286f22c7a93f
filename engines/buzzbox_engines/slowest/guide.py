"""Teaches Last one loses in three slow races. A race with a fault in it is run again."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, SECOND, Event, Key, Seat, Tick
from buzzbox_engines.race import Verdict
from buzzbox_engines.slowest import rules
from buzzbox_engines.slowest.options import Options
from buzzbox_engines.slowest.sight import Sight
from buzzbox_engines.slowest.state import Lesson, Phase, State
from buzzbox_engines.speech import names
from buzzbox_engines.widgets import Big, Grid, Widget
from buzzbox_engines.words import Message, milliseconds, say

RACES, MOST_REPEATS = 3, 3
PATIENCE = 1  # the race whose wait is long, or has the duck in it
READ_US, DUCK_AFTER_US = 4500 * MS, 5 * SECOND
WAITS_US = (6 * SECOND, 8 * SECOND, 5 * SECOND)
LINES_UNDER_A_TIP = 3

# By position, since a phone's buttons have no letters.
IT_WAS = {
    Key.A: say("Wrong button! The signal was for the left one"),
    Key.B: say("Wrong button! The signal was for the middle one"),
    Key.C: say("Wrong button! The signal was for the right one"),
}


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    short = replace(options, lives=RACES, rounds=options.rounds and RACES, handicap_ms=())
    short = replace(short, rounds=RACES) if len(seats) == 1 else short
    state, facts = rules.start(short, seats, seed)
    return Outcome(_stacked(replace(state, lesson=Lesson(0, 0))), facts)


def step(state: State, event: Event) -> Outcome[State]:
    if isinstance(event, Tick) and state.phase in (Phase.VERDICT, Phase.TIMES):
        return _move_on(state, event.at_us)
    after, facts = rules.step(state, event)
    if after.attempt != state.attempt:
        return Outcome(_stacked(after), facts)
    if _is_cut_short(after):
        others = tuple(seat for seat in after.race.seats if seat not in after.race.early)
        after, facts = rules.judge(replace(after, race=after.race.without(others)), event.at_us)
    if after.phase is Phase.VERDICT and state.phase is not Phase.VERDICT:
        after = replace(after, until_us=event.at_us + READ_US)
    return Outcome(after, facts)


def _is_cut_short(state: State) -> bool:
    """A race with a false start is to be run again, so nobody need sit out its wait."""
    assert state.lesson
    is_waiting = state.phase in (Phase.READY, Phase.DECOY)
    return is_waiting and bool(state.race.early) and state.lesson.repeats < MOST_REPEATS


def _move_on(state: State, at_us: int) -> Outcome[State]:
    assert state.lesson
    (race, repeats), verdict = state.lesson, state.race.verdict
    if state.phase is Phase.TIMES and race + 1 == RACES:
        return rules.finish(state)
    if state.phase is Phase.TIMES:
        state = replace(state, lesson=Lesson(race + 1, repeats), played=race + 1)
    elif (verdict.early or verdict.absent) and repeats < MOST_REPEATS:
        losses = {seat: lost - (seat in state.losers) for seat, lost in state.losses.items()}
        again = Lesson(race, repeats + 1)
        state = replace(state, lesson=again, losses=losses, played=race, out_in_round={})
    else:
        return Outcome(replace(state, phase=Phase.TIMES, until_us=at_us + READ_US))
    return Outcome(_stacked(rules.get_ready(state, at_us)))


def _stacked(state: State) -> State:
    """Makes the wait long enough for its tip to be read, and puts the duck where it is taught."""
    assert state.lesson
    cue_at_us = state.ready_at_us + WAITS_US[state.lesson.race]
    has_a_duck = state.options.decoys and state.lesson.race == PATIENCE
    until_us = state.ready_at_us + DUCK_AFTER_US if has_a_duck else cue_at_us
    return replace(state, cue_at_us=cue_at_us, until_us=until_us)


def tip(sight: Sight) -> Message | None:
    """It stays the same from the wait into the signal, so it gives nobody a start."""
    if sight.lesson is None or sight.phase in (Phase.VOID, Phase.OVER):
        return None
    if sight.verdict and sight.phase is Phase.VERDICT:
        return _what_happened(sight, sight.verdict)
    if sight.verdict:
        return _what_it_means(sight, sight.lesson.race)
    if sight.viewer in sight.early and sight.viewer not in sight.wrong_key:
        return _fault(sight, (sight.viewer,))
    if sight.lesson.race == PATIENCE:
        if sight.options.decoys:
            return say("A duck may come first. Press only for the signal")
        return say("Never guess. Wait for the signal, however long")
    if sight.lesson.race:
        return say("Once more: wait for the signal, and be quick")
    if sight.options.choice:
        return say("Wait for the signal, then press the button it shows")
    if len(sight.losses) == 1:
        return say("Press as soon as you see GO!")
    return say("Don't be last! Press as soon as you see GO!")


def _what_happened(sight: Sight, verdict: Verdict) -> Message:
    if verdict.early:
        return _fault(sight, verdict.early)
    if sight.viewer in verdict.absent:
        return say("Too late! You have 3 s to press after the signal")
    if verdict.absent:
        return say("{who}: press within 3 s of the signal", who=names(verdict.absent))
    if len(sight.losses) == 1 and sight.played > 1:
        return say("Alone, you race to beat your best time")
    if len(sight.losses) == 1:
        return say("That is your time. The lower, the better")
    if not sight.losers:
        return say("A dead heat, so nobody loses")
    if sight.viewer in sight.losers:
        return say("You came last, so you lose the round")
    return say("{who} came last, and so lost the round", who=names(sight.losers))


def _fault(sight: Sight, early: tuple[Seat, ...]) -> Message:
    seats = (sight.viewer,) if sight.viewer in early else early
    if sight.key and seats[0] in sight.wrong_key:
        return IT_WAS[sight.key]
    if seats[0] in sight.fooled:
        return say("That was the duck! Press only for the signal")
    if sight.viewer in early:
        return say("Too early! In the game, that loses the round")
    return say("{who}: too early! Wait for the signal", who=names(seats))


def _what_it_means(sight: Sight, race: int) -> Message:
    if race == PATIENCE:
        return say("A press before the signal loses the round")
    if len(sight.losses) == 1:
        if race:
            return say("With others, the last with a life left wins")
        return say("With others, the slowest loses a life")
    if sight.rounds:
        return say("Whoever loses the fewest rounds wins")
    if race:
        return say("The last player with a life left wins")
    return say("Each lost round costs a life. With none, you are out")


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    if isinstance(times := body[0], Grid):
        return (replace(times, lines=times.lines[:LINES_UNDER_A_TIP]),)
    if sight.verdict and sight.solo_times_us and sight.verdict.order:
        return (Big(say("{time} ms", time=milliseconds(sight.solo_times_us[-1]))),)
    if sight.verdict:
        return body[:1]
    return tuple(each for each in body if isinstance(each, Big)) or body[-2:]
