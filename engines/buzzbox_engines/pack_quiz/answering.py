"""Takes the players' buzzes and answers, from phones and from keys."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from buzzbox_engines import undoing
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, SECOND, Act, Action, Seat, fact
from buzzbox_engines.pack_quiz import pacing
from buzzbox_engines.pack_quiz.keypad import DONE, ERASE
from buzzbox_engines.pack_quiz.scoring import scored
from buzzbox_engines.pack_quiz.state import LOCK_IN_US, Change, Cursor, Given, Phase, State
from buzzbox_engines.questions import Style, TypedAnswer, is_near_enough, number_in

T = TypeVar("T")

SETTLING_US = 500 * MS  # a second press of the buzzer must not be taken for a choice
OWNING_US = 15 * SECOND
LONGEST_DRAFT = 12


def choosing(number: int, choice: int) -> Action:
    """Names the question too, so that a tap which is held up cannot answer the next one."""
    return Action("choose", f"{number}.{choice}")


def player_does(state: State, act: Act) -> Outcome[State]:
    seat, number = act.seat, state.number
    match act.action:
        case Action("buzz"):
            return buzz(state, act)
        case Action("show") if seat == state.answering and not state.paper.hosted:
            return Outcome(show_the_answer(state, act.at_us) if may_answer(state, act) else state)
        case Action("right" | "wrong" as verdict, whose) if state.phase is Phase.OWNING:
            if whose == seat == state.answering:
                return mark(state, "", verdict == "right", act.at_us)
        case _ if not may_answer(state, act):
            pass
        case Action("choose"):
            for choice, text in enumerate(state.question.choices):
                if act.action == choosing(number, choice) and is_open(state, text):
                    return give(state, act, text, text in state.question.answers)
        case Action("step") if state.question.choices and state.phase is not Phase.CLOSING:
            return Outcome(step_on(state, act))
        case Action("typed") if takes_text(state):
            typed = TypedAnswer.of(act.action)
            is_no_guess = state.style is Style.CLOSEST and number_in(typed.text) is None
            if typed.number == number and typed.text and not is_no_guess:
                return give(state, act, typed.text, typed.right, hidden=typed.rude)
        case Action("digit", str(sign)) if takes_text(state):
            return enter(state, act, sign)
    return Outcome(state)


def takes_text(state: State) -> bool:
    return not state.question.choices and state.style is not Style.BUZZ


def is_open(state: State, choice: str) -> bool:
    """In `buzz`, a choice that someone has tried is gone."""
    return state.style is not Style.BUZZ or all(g.text != choice for g in state.given.values())


def may_answer(state: State, act: Act) -> bool:
    """Goes by when the answer was made, and not by when it came."""
    if state.phase is Phase.ANSWERING:
        return act.seat == state.answering and act.made_us >= state.since_us + SETTLING_US
    if state.phase not in (Phase.OPEN, Phase.CLOSING) or state.style is Style.BUZZ:
        return False
    in_time = state.phase is Phase.OPEN or act.made_us <= state.since_us
    return in_time and state.is_playing(act.seat) and act.seat not in state.given


def give(state: State, act: Act, text: str, right: bool, *, hidden: bool = False) -> Outcome[State]:
    state = replace(state, cursors=_without(state.cursors, act.seat))
    if state.phase is Phase.ANSWERING:
        return mark(state, text, right, act.at_us)
    took_us = min(max(act.made_us - state.opened_us, 0), state.question.seconds * SECOND)
    given = {**state.given, act.seat: Given(text, right, took_us, act.band_us, hidden)}
    return Outcome(close_if_all_are_in(replace(state, given=given), act.at_us))


def close_if_all_are_in(state: State, at_us: int) -> State:
    if state.phase is Phase.OPEN and state.given and not (state.takes_buzzes or state.awaited):
        return state.entering(Phase.CLOSING, at_us, pacing.ALL_IN_US)
    return state


def unseat(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    """Forgets a seat with its points. Undo would bring it back, so starts afresh from here."""
    has_the_floor = state.answering == seat and state.phase in (Phase.ANSWERING, Phase.OWNING)
    state = replace(
        state,
        points=_without(state.points, seat),
        teams=_without(state.teams, seat),
        given=_without(state.given, seat),
        gains=_without(state.gains, seat),
        cursors=_without(state.cursors, seat),
        out_on=_without(state.out_on, seat),
        race=state.race.without((seat,)),
        answering=None if state.answering == seat else state.answering,
        tied=tuple(each for each in state.tied if each != seat),
        absent=state.absent - {seat},
        history=(),
    )
    if not has_the_floor:
        return Outcome(close_if_all_are_in(state, at_us))
    if state.phase is Phase.OWNING or not pacing.may_buzz(state):  # the answer has been seen
        return pacing.reveal(state, at_us)
    return Outcome(pacing.arm(state, at_us))


# Keys.


def step_on(state: State, act: Act) -> State:
    choices, cursor = state.question.choices, state.cursors.get(act.seat)
    on_offer = [at for at, text in enumerate(choices) if is_open(state, text)]
    choice = next((at for at in on_offer if cursor and at > cursor.choice), on_offer[0])
    cursor = Cursor(choice, act.made_us, act.band_us)
    return replace(state, cursors={**state.cursors, act.seat: cursor})


def lock_in(state: State, seat: Seat, at_us: int) -> Outcome[State]:
    """Takes the choice that a key has stopped at, as made at its last tap."""
    choice, tapped_us, band_us = state.cursors[seat]
    act = Act(at_us, seat, choosing(state.number, choice), band_us, at_us - tapped_us)
    text = state.question.choices[choice]
    return give(state, act, text, text in state.question.answers)


def due_to_lock_in(state: State, at_us: int) -> Seat | None:
    """When the clock runs out, every key is taken to have stopped."""
    time_is_up = state.until_us is not None and at_us >= state.until_us
    due = (s for s, c in state.cursors.items() if time_is_up or at_us >= c.at_us + LOCK_IN_US)
    return next(due, None)


def enter(state: State, act: Act, sign: str) -> Outcome[State]:
    draft = state.drafts.get(act.seat, "")
    if sign == DONE:
        if number_in(draft) is None:
            return Outcome(state)
        return give(state, act, draft, is_near_enough(draft, state.question))
    longer = draft[:-1] if sign == ERASE else (draft + sign)[:LONGEST_DRAFT]
    draft = draft if number_in(f"{longer}0") is None else longer
    return Outcome(replace(state, drafts={**state.drafts, act.seat: draft}))


# The style `buzz`.


def buzz(state: State, act: Act) -> Outcome[State]:
    """Those who buzz after the first are still timed, so that the TV can show the gaps."""
    race = state.race
    if not (state.takes_buzzes or state.phase is Phase.ANSWERING) or race.too_soon(act.made_us):
        return Outcome(state)
    if not race.waits_for(act.seat):
        return Outcome(state)
    gap_us = act.at_us - min(race.stamps_us.values(), default=act.at_us)
    state = replace(state, race=race.pressed(act.seat, act.at_us, act.band_us))
    return Outcome(state, (fact("buzz", seat=act.seat, gap_us=gap_us),))


def show_the_answer(state: State, at_us: int) -> State:
    return state if state.question.choices else state.entering(Phase.OWNING, at_us, OWNING_US)


def mark(state: State, text: str, right: bool, at_us: int) -> Outcome[State]:
    """After a wrong answer the others may buzz, unless the right one can no longer be missed."""
    assert state.answering
    seat, question, was_shown = state.answering, state.question, state.phase is Phase.OWNING
    took_us = state.race.stamps_us[seat] - state.opened_us
    label = None if question.choices else undoing.a_mark(seat, right=right)
    state = pacing.saved_for_undo(replace(state, cursors={}), Change.MARKING, label)
    state = replace(state, given={**state.given, seat: Given(text, right, took_us)})
    wrong_left = [c for c in question.choices if c not in question.answers and is_open(state, c)]
    if right or was_shown or (question.choices and not wrong_left) or not pacing.may_buzz(state):
        return pacing.reveal(state, at_us)
    return scored(pacing.arm(state, at_us))


def _without(mapping: Mapping[Seat, T], seat: Seat) -> Mapping[Seat, T]:
    return {other: value for other, value in mapping.items() if other != seat}
