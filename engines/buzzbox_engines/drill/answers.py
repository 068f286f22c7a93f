"""An open question: its clock, the ways to answer it, and the mark."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Grade, Mistake
from buzzbox_engines.drill.dealing import after_a_miss
from buzzbox_engines.drill.options import Options
from buzzbox_engines.drill.questions import Answer
from buzzbox_engines.drill.state import Stage, State, Turn, Way
from buzzbox_engines.drill.syllabus import MOST_DOTS
from buzzbox_engines.events import MS, SECOND, Act, Action, Fact, Seat, fact

BEAT_US = 1500 * MS
UNTIMED_BEAT_US = 2500 * MS
RIGHT_US = 1 * SECOND
NUMBER_LINE_US = 4 * SECOND
LARGEST_TYPED = 99_999_999


def beat_us(options: Options) -> int:
    """How long a choice is lit or the box's number stays, and the quiet that ends the taps."""
    return BEAT_US if options.fluent_s else UNTIMED_BEAT_US


def with_clock(turn: Turn, options: Options) -> Turn:
    """Sets when an open question next needs attention."""
    waits_us = [options.answer_s * SECOND] if options.answer_s and turn.way is not Way.BUZZ else []
    if turn.way in (Way.LIGHTS, Way.BUZZ):
        waits_us.append((turn.beat + 1) * beat_us(options))
    return turn._replace(until_us=turn.shown_us + min(waits_us) if waits_us else None)


def time_passes(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    if turn.taps:
        return answer(state, turn, turn.owner, turn.taps, turn.first_tap_us - turn.shown_us, at_us)
    if turn.way is Way.BUZZ:
        too_late = turn.beat > len(turn.question.shown)
    else:
        too_late = 0 < state.options.answer_s * SECOND <= at_us - turn.shown_us
    if too_late:
        return no_answer(state, turn, at_us)
    return Outcome(state.with_turn(with_clock(turn._replace(beat=turn.beat + 1), state.options)))


def act(state: State, turn: Turn, event: Act) -> Outcome[State]:
    at_us, seat, took_us = event.at_us, event.seat, event.at_us - turn.shown_us
    if event.made_us < turn.shown_us:
        return Outcome(state)
    # A press that was held up on its way answers to what was showing when it was made.
    beat = min(turn.beat, (event.made_us - turn.shown_us) // beat_us(state.options))
    match turn.way, event.action:
        case Way.BUZZ, Action("press"):
            return buzz(state, turn, seat, beat, at_us)
        case Way.KEYS, Action("choose", int(place)) if 0 <= place < len(turn.choices):
            return answer(state, turn, seat, turn.choices[place], took_us, at_us, chosen=True)
        case Way.LIGHTS, Action("press"):
            place = beat % len(turn.choices)
            took_us -= place * beat_us(state.options)  # waiting for the light is not thinking
            return answer(state, turn, seat, turn.choices[place], took_us, at_us, chosen=True)
        case Way.TAPS, Action("press") if turn.taps < MOST_DOTS:
            first_us, quiet_us = turn.first_tap_us if turn.taps else at_us, beat_us(state.options)
            turn = turn._replace(taps=turn.taps + 1, first_tap_us=first_us)
            return Outcome(state.with_turn(turn._replace(until_us=at_us + quiet_us)))
        case way, Action("say", int(said)) if way is not Way.BUZZ and abs(said) <= LARGEST_TYPED:
            return answer(state, turn, seat, said, took_us, at_us)
    return Outcome(state)


def answer(
    state: State,
    turn: Turn,
    seat: Seat,
    said: Answer,
    took_us: int,
    at_us: int,
    *,
    chosen: bool = False,
) -> Outcome[State]:
    question = turn.question
    wrong_choices = [each for each in turn.choices if chosen and each != question.answer]
    offered = tuple(map(question.mistake, wrong_choices))
    if said != question.answer:
        grade, mistake = Grade.WRONG, question.mistake(said)
    else:
        slow = 0 < state.options.fluent_s * SECOND < took_us
        grade, mistake = Grade.SLOW if slow else Grade.FLUENT, None
    told = telling(state, turn, seat, grade, took_us, said, mistake, offered)
    return Outcome(mark(state, turn, seat, grade, took_us, at_us), (told,))


def buzz(state: State, turn: Turn, seat: Seat, beat: int, at_us: int) -> Outcome[State]:
    """On the slip is fluent, on the number after it slow, and on one before it wrong."""
    beats_late = beat - len(turn.question.shown)
    took_us = at_us - turn.shown_us - (beat - max(beats_late, 0)) * beat_us(state.options)
    if beats_late < 0:
        grade = Grade.WRONG
        told = telling(state, turn, seat, grade, took_us, turn.counted[beat], Mistake.OTHER)
    else:
        grade = Grade.SLOW if beats_late and state.options.fluent_s else Grade.FLUENT
        told = telling(state, turn, seat, grade, took_us, turn.question.answer)
    return Outcome(mark(state, turn, seat, grade, took_us, at_us), (told,))


def no_answer(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    facts, took_us = [], at_us - turn.shown_us
    for seat in turn.unanswered:
        facts.append(telling(state, turn, seat, Grade.NONE, took_us))
        state = mark(state, state.turns[turn.owner], seat, Grade.NONE, took_us, at_us)
    return Outcome(state, tuple(facts))


def mark(state: State, turn: Turn, seat: Seat, grade: Grade, took_us: int, at_us: int) -> State:
    def plus_one(tally: tuple[int, int]) -> tuple[int, int]:
        return tally[0] + grade.right, tally[1] + 1

    desk, skill = state.desks[seat], turn.question.skill
    desk = desk._replace(
        record={**desk.record, skill: plus_one(desk.record.get(skill, (0, 0)))},
        known=desk.known or (turn.question if grade.right else None),
        right=desk.right + grade.right,
        answered=desk.answered + 1,
        took_us=desk.took_us + took_us,
    )
    scores = {**state.scores, seat: plus_one(state.scores[seat])}
    desks = {**state.desks, seat: desk}
    state = replace(state, desks=desks, scores=scores, stars=state.stars + grade.right)
    return settle(state, turn._replace(grades=(*turn.grades, (seat, grade))), at_us)


def settle(state: State, turn: Turn, at_us: int) -> State:
    """Once all have answered, the right answer is shown."""
    if turn.unanswered:
        return state.with_turn(turn)
    missed = not all(grade.right for _, grade in turn.grades)
    if missed and (desk := state.desks.get(turn.owner)):
        state = state.with_desk(turn.owner, after_a_miss(desk, turn, state.options))
    until_us = at_us + (NUMBER_LINE_US if missed else RIGHT_US)
    return state.with_turn(turn._replace(stage=Stage.MARKED, until_us=until_us))


def telling(
    state: State,
    turn: Turn,
    seat: Seat,
    grade: Grade,
    took_us: int,
    said: Answer | None = None,
    mistake: Mistake | None = None,
    offered: tuple[Mistake, ...] = (),
) -> Fact:
    pupil, question = state.desks[seat].pupil, turn.question
    return fact(
        "answer",
        seat=seat,
        said=said,
        grade=grade,
        mistake=mistake,
        pupil=pupil.id if pupil else None,
        kind=state.options.kind,
        skill=question.skill,
        expected=question.answer,
        shown=question.shown,
        took_us=took_us,
        offered=offered,
        again=turn.again,
    )
