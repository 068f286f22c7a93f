"""Runs a quiz with a pack: starts it, seats its players, and passes on each event."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome, Pausing
from buzzbox_engines.events import (
    HOST,
    JOIN,
    LEAVE,
    SECOND,
    UNSEAT,
    Act,
    Action,
    Event,
    Seat,
    Tick,
    Void,
    fact,
)
from buzzbox_engines.options import Value, of_seat
from buzzbox_engines.pack_quiz import answering, pacing, roster
from buzzbox_engines.pack_quiz.hosting import MARKED, host_does
from buzzbox_engines.pack_quiz.options import Options, check, no_pack
from buzzbox_engines.pack_quiz.state import Phase, State
from buzzbox_engines.questions import Paper, Style
from buzzbox_engines.teams import OWN_TEAM, as_an_option

LAST_NAME_US = 3 * SECOND  # in which whoever chose last can still say "Not me"
STRAGGLERS_US = 60 * SECOND


def start_with_no_pack(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    raise no_pack()


def start(options: Options, seats: tuple[Seat, ...], seed: int, paper: Paper) -> Outcome[State]:
    check(options, seats, paper)
    points = dict.fromkeys(seats, options.lives if options.style == Style.LAST_ONE_OUT else 0)
    paper = pacing.with_time_for_keys(paper, Style(options.style))
    state = State(options, paper, seed, points, {s: of_seat(options.teams, s) for s in seats})
    about = {"questions": len(paper.questions), "left_out": paper.left_out}
    started = fact("start", seats=seats, pack=paper.pack, style=options.style, **about)
    return (Outcome(state) if paper.pupils else pacing.next_question(state, 0)).after(started)


def step(state: State, event: Event) -> Outcome[State]:
    match event:
        case Tick(at_us):
            return tick(state, at_us)
        case Act(at_us, seat, Action("unname", int(whose))) if seat in (HOST, whose):
            return unname(state, Seat(whose), at_us, by_the_host=seat == HOST)
        case Act(_, seat, Action("enrol", int(pupil))) if seat == HOST and state.paper.pupils:
            return roster.enrol(state, pupil)
        case Act(_, seat, Action("drop", int(pupil))) if seat == HOST:
            return Outcome(roster.drop(state, pupil))
        case Act(at_us, seat, action) if seat == HOST:
            return host_does(state, action, at_us)
        case Act(at_us, seat, action) if action in (JOIN, LEAVE):
            absent = state.absent - {seat} if action == JOIN else state.absent | {seat}
            return Outcome(answering.close_if_all_are_in(replace(state, absent=absent), at_us))
        case Act(at_us, seat, action) if action == UNSEAT:
            return answering.unseat(state, seat, at_us)
        case Act(_, seat, Action(kind, int(team))) if kind == OWN_TEAM:
            return Outcome(replace(state, teams={**state.teams, seat: team}))
        case Act(at_us, seat, Action("name", int(pupil))):
            return name(state, seat, pupil, at_us)
        case Act() if state.number:
            return answering.player_does(state, event)
        case Void(at_us, reason) if state.takes_buzzes and state.race.stamps_us:
            return Outcome(pacing.arm(state, at_us), (fact("void", reason=str(reason)),))
    return Outcome(state)


def tick(state: State, at_us: int) -> Outcome[State]:
    if state.takes_buzzes and state.race.stamps_us:
        return pacing.call_on_the_first(state, at_us)
    if seat := answering.due_to_lock_in(state, at_us):
        return answering.lock_in(state, seat, at_us)
    if state.until_us is not None and at_us >= state.until_us:
        if state.phase is Phase.ANSWERING and not state.question.choices:
            return Outcome(answering.show_the_answer(state, at_us))
        if state.phase in (Phase.ANSWERING, Phase.OWNING):
            return answering.mark(state, "", False, at_us)
        return pacing.move_on(state, at_us)
    if state.takes_buzzes and state.phase is Phase.READING:
        state = replace(state, words=state.words + 1)
        if state.words >= len(pacing.words_of(state.question.text)):
            return Outcome(pacing.open_up(state, at_us))
    return Outcome(replace(state, beats=state.beats + 1))


def name(state: State, seat: Seat, pupil: int, at_us: int) -> Outcome[State]:
    if seat in state.pupils or pupil not in state.paper.pupils or pupil in state.pupils.values():
        return Outcome(state)
    state = _waiting_for_names(replace(state, pupils={**state.pupils, seat: pupil}), at_us)
    return Outcome(state, (fact("name", seat=seat, pupil=pupil),))


def unname(state: State, seat: Seat, at_us: int, *, by_the_host: bool) -> Outcome[State]:
    if seat not in state.pupils or not (by_the_host or state.phase is Phase.NAMING):
        return Outcome(state)
    pupils = {other: pupil for other, pupil in state.pupils.items() if other != seat}
    state = _waiting_for_names(replace(state, pupils=pupils), at_us)
    return Outcome(state, (fact("name", seat=seat, pupil=None),))


def _waiting_for_names(state: State, at_us: int) -> State:
    if state.phase is not Phase.NAMING:
        return state
    unnamed = state.points.keys() - state.pupils.keys() - state.absent
    all_in = not unnamed or len(state.pupils) == len(state.paper.pupils)
    wait_us = LAST_NAME_US if all_in else STRAGGLERS_US
    return state.entering(Phase.NAMING, at_us, wait_us if state.pupils else None)


def pausing(state: State, asked_us: int) -> Pausing:
    """Makes a pause wait, so that a buzz inside the tie band still counts."""
    return Pausing.WAIT if state.race.stamps_us else Pausing.FREEZE


def admit(state: State, seat: Seat) -> State | None:
    """Seats a newcomer with no points, or between questions, with the fewest lives in play."""
    points = 0
    if state.style is Style.LAST_ONE_OUT:
        if state.phase not in (Phase.NAMING, Phase.ROUND, Phase.READING):
            return None
        points = min((lives for lives in state.points.values() if lives), default=1)
    elif state.phase in (*MARKED, Phase.OVER):
        return None
    return replace(state, points={**state.points, seat: points}, teams={**state.teams, seat: 0})


def kept(state: State) -> dict[str, Value]:
    return {"teams": as_an_option(state.teams)}
