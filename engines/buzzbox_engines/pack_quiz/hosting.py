"""Does what a host asks: marking, overruling, mending scores and teams, and undoing."""

from collections.abc import Callable
from dataclasses import replace

from buzzbox_engines import undoing
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import Action, Fact, Seat, fact
from buzzbox_engines.pack_quiz import pacing
from buzzbox_engines.pack_quiz.answering import OWNING_US, mark
from buzzbox_engines.pack_quiz.scoring import FULL_MARKS, scored
from buzzbox_engines.pack_quiz.state import Change, Given, Phase, State
from buzzbox_engines.questions import Style
from buzzbox_engines.teams import with_next_team

ADJUSTMENT = FULL_MARKS // 2
MOST_LIVES = 9
SPEAKING = (Phase.ANSWERING, Phase.OWNING)
MARKED = (Phase.REVEAL, Phase.STANDINGS)


def skipping(state: State) -> Action | None:
    """Names the phase that it ends, so that a tap made as the clock ran out skips nothing more."""
    if state.phase in (*SPEAKING, Phase.CLOSING, Phase.OVER) or state.cursors:
        return None
    if (state.phase is Phase.NAMING and not state.pupils) or is_the_last_chance(state):
        return None
    return Action("next", f"{state.number}.{state.phase.name.lower()}")


def is_the_last_chance(state: State) -> bool:
    """Tells whether a mark that was given by hand has decided the game, and can still be undone."""
    if state.phase is not Phase.REVEAL or state.style is not Style.BUZZ:
        return False
    return bool(state.given) and not state.question.choices and pacing.is_decided(state)


def may_overrule(state: State) -> bool:
    is_a_matter_of_opinion = not state.question.choices and state.style is not Style.CLOSEST
    return state.phase in MARKED and is_a_matter_of_opinion and not state.struck


def host_does(state: State, action: Action, at_us: int) -> Outcome[State]:
    match action:
        case Action("next") if action == skipping(state):
            return pacing.move_on(state, at_us)
        case Action("right" | "wrong", seat) if state.phase in SPEAKING and seat == state.answering:
            if not state.question.choices:
                return mark(state, "", action.name == "right", at_us)
        case Action("overrule", int(seat)) if seat in state.given and may_overrule(state):
            right = not state.given[Seat(seat)].right
            label = undoing.a_mark(Seat(seat), right=right)
            saved = pacing.saved_for_undo(state, Change.OVERRULING, label)
            return pacing.reveal(
                _changing(saved, Seat(seat), lambda g: g._replace(right=right)), at_us
            )
        case Action("hide", int(seat)) if seat in state.given and state.phase in MARKED:
            hidden = not state.given[Seat(seat)].hidden
            return Outcome(_changing(state, Seat(seat), lambda g: g._replace(hidden=hidden)))
        case Action("add" | "deduct", int(seat)) if seat in state.points:
            return _adjust(state, Seat(seat), 1 if action.name == "add" else -1)
        case Action("team", int(seat)) if seat in state.teams:
            teams = with_next_team(state.teams, Seat(seat))
            changed = fact("team", seat=seat, team=teams[Seat(seat)])
            saved = pacing.saved_for_undo(state, Change.MENDING, undoing.a_team(Seat(seat)))
            return Outcome(replace(saved, teams=teams), (changed,))
        # Its number keeps a double click from taking back two things. Older journals have none.
        case Action("undo") if state.history and action in (state.history[-1].undo, Action("undo")):
            return _undo(state, at_us).after(fact("undo"))
        case Action("end"):
            return pacing.finish(state)
    return Outcome(state)


def _changing(state: State, seat: Seat, change: Callable[[Given], Given]) -> State:
    """Changes a seat's answer, and every other that was typed the same but for its case."""
    text = state.given[seat].text.casefold()
    alike = {
        s: g for s, g in state.given.items() if s == seat or (text and g.text.casefold() == text)
    }
    return replace(state, given={**state.given, **{s: change(g) for s, g in alike.items()}})


def _adjust(state: State, seat: Seat, sign: int) -> Outcome[State]:
    points, out_on = state.points[seat] + sign * ADJUSTMENT, state.out_on
    if state.style is Style.LAST_ONE_OUT:
        points = min(max(state.points[seat] + sign, 0), MOST_LIVES)
        out_on = {other: number for other, number in state.out_on.items() if other != seat}
        out_on = out_on if points else {**out_on, seat: state.number}
    change = points - state.points[seat]
    state = pacing.saved_for_undo(state, Change.MENDING, undoing.points(seat, change))
    state = replace(state, points={**state.points, seat: points}, out_on=out_on)
    return Outcome(state, (fact("adjust", seat=seat, by=change),))


def _undo(state: State, at_us: int) -> Outcome[State]:
    """A question whose answer has been seen is not asked again. It is struck out instead."""
    (change, earlier, *_), state = state.history[-1], replace(state, history=state.history[:-1])
    is_still_up = earlier.number == state.number
    is_spoken = earlier.phase in SPEAKING and not earlier.question.choices
    facts: tuple[Fact, ...] = ()
    if change is not Change.MENDING:
        strike = change is Change.MARKING and not (is_spoken and is_still_up)
        earlier, facts = scored(replace(earlier, struck=earlier.struck or strike))
    # Seats that have come since keep what they have.
    points, teams = {**state.points, **earlier.points}, {**state.teams, **earlier.teams}
    back = replace(state, points=points, teams=teams, out_on=earlier.out_on)
    if change is Change.MENDING or not is_still_up:
        return Outcome(back, facts)
    back = replace(back, gains=earlier.gains, struck=earlier.struck, cursors={})
    if is_spoken:
        back = replace(back, given=earlier.given, answering=earlier.answering, race=earlier.race)
        phase = Phase.OWNING if state.phase in MARKED else earlier.phase
        return Outcome(back.entering(phase, at_us, OWNING_US), facts)
    if change is Change.OVERRULING:
        given = {s: each._replace(right=earlier.given[s].right) for s, each in state.given.items()}
        back = replace(back, given=given)
    return pacing.reveal(back, at_us)
