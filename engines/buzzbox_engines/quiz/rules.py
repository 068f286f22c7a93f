"""Runs the quiz: the host arms the buzzers, the first press answers, and the host marks it."""

from collections.abc import Iterable
from dataclasses import replace

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome, Pausing
from buzzbox_engines.events import (
    HOST,
    MS,
    UNSEAT,
    Act,
    Action,
    Event,
    Seat,
    Shown,
    Tick,
    Void,
    fact,
)
from buzzbox_engines.options import Value, of_seat
from buzzbox_engines.quiz.options import Options, check
from buzzbox_engines.quiz.state import Change, Happening, News, Phase, State
from buzzbox_engines.race import Race
from buzzbox_engines.teams import OWN_TEAM, as_an_option, with_next_team

NOTICE_US = 2000 * MS
LAST_CHANCE_US = 6000 * MS  # to undo what has won the game
UNDO_DEPTH = 20
MOST_POINTS = 999


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    check(options, seats)
    players = tuple(seat for seat in seats if seat != options.host)
    teams = {seat: of_seat(options.teams, seat) for seat in players}
    state = State(options, seed, dict.fromkeys(players, 0), teams, Race(players))
    return Outcome(state, (fact("start", seats=players, target=options.target),))


def step(state: State, event: Event) -> Outcome[State]:
    match event:
        case Tick(at_us):
            return move_on(state, at_us)
        case Act(_, seat, action) if action == UNSEAT:
            return unseat(state, seat)
        case Act(_, seat, Action(name, int(team))) if name == OWN_TEAM:
            return Outcome(replace(state, teams={**state.teams, seat: team}))
        case Act(at_us, seat, action) if seat in (HOST, state.options.host):
            return host_does(state, action, at_us)
        case Act(action=Action("buzz")):
            return buzz(state, event)
        case Shown(at_us, cue) if state.cues and cue == state.arming:
            return Outcome(replace(state, race=state.race.cued(at_us)), (fact("arm"),))
        case Void(at_us, reason) if state.phase is Phase.ARMED:
            void = replace(state, phase=Phase.VOID, until_us=at_us + NOTICE_US, void_reason=reason)
            return Outcome(void, (fact("void", reason=str(reason)),))
        case Void() if state.phase is Phase.ANSWERING:
            # Who answers was settled in good time, but the queue behind may be missing someone.
            return Outcome(replace(state, race=Race(())))
    return Outcome(state)


def host_does(state: State, action: Action, at_us: int) -> Outcome[State]:
    answering = state.answering if state.phase is Phase.ANSWERING else None
    between_questions = state.phase in (Phase.ASKING, Phase.MARKED) and not state.target_reached
    match action:
        case Action("arm") if between_questions:
            return Outcome(arm(replace(state, news=None)))
        case Action("pass") if state.phase is Phase.ARMED:
            state = undoable(state, replace(state, news=News(Happening.PASSED)))
            return Outcome(next_question(state), (fact("pass"),))
        case Action("right" | "wrong", seat) if answering and seat == answering:
            verdict = Happening.RIGHT if action.name == "right" else Happening.WRONG
            return mark(state, answering, verdict, at_us)
        # Older journals have no numbers.
        case Action("undo", number) if state.undoing and number in (0, state.undoing.value):
            return Outcome(with_a_last_chance(undo(state, at_us), at_us), (fact("undo"),))
        case Action("add" | "deduct", int(seat)) if seat in state.points:
            change = 1 if action.name == "add" else -1
            state = award(state, Seat(seat), change, Happening.ADJUSTED)
            return Outcome(
                with_a_last_chance(state, at_us), (fact("adjust", seat=seat, by=change),)
            )
        case Action("team", int(seat)) if seat in state.teams:
            teams = with_next_team(state.teams, Seat(seat))
            news = News(Happening.CHANGED_TEAM, Seat(seat))
            state = with_a_last_chance(
                undoable(state, replace(state, teams=teams, news=news)), at_us
            )
            return Outcome(state, (fact("team", seat=seat, team=teams[Seat(seat)]),))
        case Action("end"):
            return finish(state)
    return Outcome(state)


def move_on(state: State, at_us: int) -> Outcome[State]:
    match state.phase:
        case Phase.ARMED:
            return call_on_the_first(state, at_us)
        case Phase.ANSWERING if state.answering and state.seconds_left == 1:
            return mark(state, state.answering, Happening.OUT_OF_TIME, at_us)
        case Phase.ANSWERING:
            left = state.seconds_left - 1
            return Outcome(replace(state, seconds_left=left, until_us=state.next_second_us(at_us)))
        case Phase.VOID:
            return Outcome(arm(state))
    return end_if_won(replace(state, phase=Phase.ASKING, until_us=None))


def pausing(state: State, asked_us: int) -> Pausing:
    """Makes a pause wait, so that a buzz inside the tie band still gets its answer."""
    return Pausing.WAIT if state.race.stamps_us else Pausing.VOID


def admit(state: State, seat: Seat) -> State | None:
    """Seats a newcomer between questions, with no points. Undo does not unseat them."""

    def with_the_seat(each: State) -> State:
        return replace(each, points={**each.points, seat: 0}, teams={**each.teams, seat: 0})

    if state.phase is not Phase.ASKING:
        return None
    return replace(with_the_seat(state), history=tuple(map(with_the_seat, state.history)))


def unseat(state: State, seat: Seat) -> Outcome[State]:
    """Forgets a seat with its points. Undo would bring it back, so starts afresh from here."""

    def others(seats: Iterable[Seat]) -> tuple[Seat, ...]:
        return tuple(each for each in seats if each != seat)

    state = replace(
        state,
        points={each: state.points[each] for each in others(state.points)},
        teams={each: state.teams[each] for each in others(state.teams)},
        race=state.race.without((seat,)),
        early=others(state.early),
        wrong=others(state.wrong),
        tied=others(state.tied),
        news=None if state.news and state.news.seat == seat else state.news,
        history=(),
    )
    if state.phase is Phase.ARMED or (state.phase is Phase.ANSWERING and state.answering == seat):
        state = replace(state, phase=Phase.ARMED, answering=None)
        return Outcome(state if state.race.stamps_us else arm(state))
    if state.answering == seat:
        state = replace(state, phase=Phase.ASKING, until_us=None, answering=None)
    return end_if_won(state) if state.phase is Phase.ASKING else Outcome(state)


def arm(state: State) -> State:
    if not state.may_answer:
        return next_question(state)
    state = replace(state, race=Race(state.may_answer), first_us=None, answering=None)
    return replace(state, phase=Phase.ARMED, arming=state.arming + 1)


def buzz(state: State, act: Act) -> Outcome[State]:
    seat, at_us = act.seat, act.at_us
    armed = state.phase in (Phase.ARMED, Phase.ANSWERING) and not state.cues
    if not armed or act.made_us < (state.race.cue_us or 0):
        locked = {**state.locked_until_us, seat: act.made_us + state.options.lockout_ms * MS}
        early = tuple(dict.fromkeys((seat, *state.early))) if state.options.lockout_ms else ()
        return Outcome(replace(state, locked_until_us=locked, early=early))
    side_is_queued = not all(state.race.waits_for(mate) for mate in state.side_of(seat))
    if side_is_queued or act.made_us < state.locked_until_us.get(seat, 0):
        return Outcome(state)
    first_us = at_us if state.first_us is None else state.first_us
    queued = replace(state, race=state.race.pressed(seat, at_us, act.band_us), first_us=first_us)
    return Outcome(queued, (fact("buzz", seat=seat, gap_us=at_us - first_us),))


def call_on_the_first(state: State, at_us: int) -> Outcome[State]:
    dice, first = Dice(state.seed), state.race.verdict.first
    seat, tied = dice.pick(first), first if len(first) > 1 else ()
    state = start_clock(replace(state, seed=dice.seed, answering=seat, tied=tied), at_us)
    return Outcome(state, (fact("answer", seat=seat, tied=tied),))


def start_clock(state: State, at_us: int) -> State:
    seconds, until_us = state.options.answer_s, state.next_second_us(at_us)
    return replace(state, phase=Phase.ANSWERING, seconds_left=seconds, until_us=until_us)


def mark(state: State, seat: Seat, verdict: Happening, at_us: int) -> Outcome[State]:
    right = verdict is Happening.RIGHT
    marked = (fact("mark", seat=seat, right=right),)
    state = award(state, seat, 1 if right else -state.options.penalty, verdict)
    if right:
        state = replace(next_question(state), phase=Phase.MARKED, until_us=at_us + NOTICE_US)
        return Outcome(with_a_last_chance(state, at_us), marked)
    race = state.race.without(state.side_of(seat))
    state = replace(state, phase=Phase.ARMED, race=race, wrong=(*state.wrong, seat))
    return Outcome(state if race.stamps_us else arm(state), marked)


def next_question(state: State) -> State:
    state = replace(state, question=state.question + 1, early=(), wrong=())
    return replace(state, phase=Phase.ASKING, until_us=None)


def award(state: State, seat: Seat, change: int, why: Happening) -> State:
    points = max(-MOST_POINTS, min(state.points[seat] + change, MOST_POINTS))
    news = News(why, seat, points - state.points[seat])
    return undoable(state, replace(state, points={**state.points, seat: points}, news=news))


def undoable(before: State, after: State) -> State:
    """Lets undo take back a change, which the news describes."""
    assert after.news
    history = (*before.history, replace(before, history=()))[-UNDO_DEPTH:]
    change = Change(before.changes + 1, after.news)
    return replace(after, history=history, changes=change.number, last_change=change)


def undo(state: State, at_us: int) -> State:
    earlier = replace(
        state.history[-1], history=state.history[:-1], seed=state.seed, arming=state.arming
    )
    earlier = replace(earlier, early=(), news=News(Happening.UNDONE), changes=state.changes)
    if earlier.phase is Phase.ANSWERING:
        return start_clock(earlier, at_us)
    if earlier.phase is Phase.MARKED:
        return replace(earlier, until_us=at_us + NOTICE_US)
    return replace(earlier, phase=Phase.ASKING, until_us=None)


def with_a_last_chance(state: State, at_us: int) -> State:
    """Stops the play once the target is reached, and leaves the host a moment to undo that."""
    if not state.target_reached:
        return state
    phase = Phase.MARKED if state.phase is Phase.MARKED else Phase.ASKING
    return replace(state, phase=phase, until_us=at_us + LAST_CHANCE_US)


def end_if_won(state: State) -> Outcome[State]:
    return finish(state) if state.target_reached else Outcome(state)


def finish(state: State) -> Outcome[State]:
    scores = state.scores
    best = max(scores.values())
    winners = tuple(seat for seat in state.points if scores[state.side_of(seat)] == best)
    by_seat = {seat: scores[state.side_of(seat)] for seat in state.points}
    ending = fact("end", winners=winners, scores=by_seat)
    return Outcome(replace(state, phase=Phase.OVER, winners=winners), (ending,))


def kept(state: State) -> dict[str, Value]:
    return {"teams": as_an_option(state.teams)}
