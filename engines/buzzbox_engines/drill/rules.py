"""Runs the drill: asks, marks, shows the right answer, and goes on. All stars go to one goal."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Grade, Mistake, Pupil
from buzzbox_engines.drill import groups, readings, roster, stray_taps
from buzzbox_engines.drill.checking import check
from buzzbox_engines.drill.dealing import after_a_miss, after_an_answer, begin_group
from buzzbox_engines.drill.focus import fitted
from buzzbox_engines.drill.options import NO_FOCUS, Options
from buzzbox_engines.drill.questions import Answer
from buzzbox_engines.drill.state import Desk, InputMode, Miss, Phase, Reading, Stage, State, Turn
from buzzbox_engines.drill.syllabus import MOST_DOTS
from buzzbox_engines.events import (
    HOST,
    JOIN,
    LEAVE,
    MS,
    SECOND,
    SPEAKING,
    SPOKEN,
    Act,
    Action,
    Event,
    Fact,
    Seat,
    Shown,
    Tick,
    Void,
    fact,
)
from buzzbox_engines.overview import moving_on

VOID_US = 2 * SECOND


def start(
    options: Options, seats: tuple[Seat, ...], seed: int, pupils: tuple[Pupil, ...] = ()
) -> Outcome[State]:
    check(options, seats, pupils)
    options = fitted(options)
    state = State(options, seed, seats, pupils, dict.fromkeys(seats, (0, 0)), roster=pupils)
    opening = fact("start", seats=seats, kind=options.kind, pupils=len(pupils))
    if pupils:
        return groups.next_group(state, 0).after(opening)
    desks = {seat: Desk(None, {}, here=True) for seat in seats}
    return begin_group(replace(state, desks=desks), 0).after(opening)


def step(state: State, event: Event) -> Outcome[State]:
    return stray_taps.with_calls_timed(outcome_of(state, event), event.at_us)


def outcome_of(state: State, event: Event) -> Outcome[State]:
    match event:
        case Tick(at_us) if state.phase is Phase.RESULT:
            return groups.next_group(state, at_us)
        case Tick(at_us) if state.until_us is not None and state.until_us <= at_us:
            return groups.carry_on(state, at_us)
        case Tick(at_us):
            due = (
                t for t in state.turns.values() if t.until_us is not None and t.until_us <= at_us
            )
            return move_on(state, next(due), at_us)
        case Shown(at_us, cue):
            for turn in state.turns.values():
                if turn.id == cue and turn.stage is Stage.CUED:
                    turn = turn._replace(stage=Stage.OPEN, shown_us=at_us)
                    return Outcome(state.with_turn(with_clock(turn, state.options)))
        case Void(at_us, reason) if state.racing:
            for turn in state.turns.values():
                if turn.unanswered:
                    turn = turn._replace(stage=Stage.VOID, until_us=at_us + VOID_US)
                    state = state.with_turn(turn._replace(void_reason=reason))
            return Outcome(state, (fact("void", reason=str(reason)),))
        case Act(action=Action(name)) if name in (SPEAKING, SPOKEN):
            return Outcome(voice_reports(state, event))
        case Act():
            return host_acts(state, event) if event.seat == HOST else seat_acts(state, event)
    return Outcome(state)


def move_on(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    if turn.stage is Stage.OPEN:
        return time_passes(state, turn, at_us)
    if turn.stage is Stage.VOID:  # the same question, with a new cue and a new clock
        afresh = turn._replace(stage=Stage.CUED, until_us=None, beat=0, taps=0, void_reason=None)
        afresh = afresh._replace(reading=Reading(), spoken_us=0, key_down=None)
        state = replace(state, turns_begun=state.turns_begun + 1)
        return Outcome(state.with_turn(afresh._replace(id=state.turns_begun)))
    turns = {owner: other for owner, other in state.turns.items() if owner != turn.owner}
    return groups.carry_on(replace(state, turns=turns), at_us)


def seat_acts(state: State, event: Act) -> Outcome[State]:
    """Handles a seat's action. `here` names a pupil, so a late press moves no other."""
    seat, (name, value) = event.seat, event.action
    if event.action == LEAVE:
        return groups.close_seat(state, seat, event.at_us)
    if event.action == JOIN:
        return groups.open_seat(state, seat, event.at_us)
    if name == "here" and groups.is_called(state, seat) and groups.seat_of(state, value) == seat:
        if stray_taps.is_too_soon_for_a_name(state, seat, event.made_us):
            return Outcome(stray_taps.waiting_again(state, seat, event.at_us))
        return groups.mark_here(state, seat, int(value), event.at_us)
    turn = state.turn_of(seat)
    if turn and turn.stage is Stage.OPEN and seat in turn.unanswered:
        return act_on_question(state, turn, event)
    return Outcome(state)


def host_acts(state: State, event: Act) -> Outcome[State]:
    match event.action:
        case Action("end"):
            return groups.finish(state)
        case Action("away", int(pupil_id)):
            return groups.mark_away(state, pupil_id, event.at_us)
        case Action("back", int(pupil_id)) if pupil_id in state.away:
            return groups.bring_back(state, pupil_id, event.at_us)
        case Action("enrol", int(pupil_id)):
            return roster.enrol(state, pupil_id, event.at_us)
        case Action("drop", int(pupil_id)):
            return roster.drop(state, pupil_id, event.at_us)
        case Action("repeat") if not state.together:
            for turn in state.turns.values():
                return repeat(state, turn, event.at_us)
        case Action("move-on"):
            for seat, turn in state.turns.items():
                pupil = state.desks[seat].pupil
                is_meant = event.action == moving_on(pupil.id if pupil else None, turn.id)
                if is_meant and turn.stage is Stage.OPEN:
                    return no_answer(state, turn, event.at_us)
        case Action("skip"):  # with no clock, nothing else moves on from a child who is stuck
            if waiting := [turn for turn in state.turns.values() if turn.stage is Stage.OPEN]:
                longest = min(waiting, key=lambda turn: turn.shown_us)
                return no_answer(state, longest, event.at_us)
    return Outcome(state)


# The voice: it stops a question's clock, and an answer or a number of `spot` waits for it


BREATH_US = 400 * MS


def voice_reports(state: State, event: Act) -> State:
    """Hears that a reading has begun or ended. Only its own voice can say so."""
    current = readings.turn_read_by(state, event.seat)
    if current is None or readings.take_of(state, current) != event.action.value:
        return state
    for turn in state.turns.values():
        is_its = readings.take_of(state, turn) == event.action.value
        if is_its and turn.stage is not Stage.VOID and not (turn.taps and turn.unanswered):
            state = state.with_turn(after_a_report(turn, event, state.options))
    return replace(state, has_a_loudspeaker=state.has_a_loudspeaker or event.seat == HOST)


def after_a_report(turn: Turn, event: Act, options: Options) -> Turn:
    at_us, has_begun = event.at_us, event.action.name == SPEAKING
    if turn.stage is Stage.MARKED:
        from_us, usual_us = turn.reading.asked_us, showing_us(turn)
    elif turn.stage is Stage.OPEN and turn.input_mode is InputMode.BUZZ:
        from_us, usual_us = beat_began_us(turn, options), beat_us(options)
    else:
        turn = readings.begun(turn, at_us) if has_begun else readings.stopped(turn, at_us)
        return with_clock(turn, options) if turn.stage is Stage.OPEN else turn
    latest_us = from_us + readings.LONGEST_READING_US
    until_us = latest_us if has_begun else min(at_us + BREATH_US, latest_us)
    return turn._replace(until_us=max(until_us, from_us + usual_us))


def repeat(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    """Has a question read again, unless its answer is already being tapped out."""
    if turn.stage is not Stage.OPEN or turn.input_mode is InputMode.BUZZ or turn.taps:
        return Outcome(state)
    state = readings.repeated(state, turn._replace(touched=()), at_us)
    return Outcome(state.with_turn(with_clock(state.turns[turn.owner], state.options)))


# An open question: its clock, the ways to answer it, and the mark


BEAT_US = 1500 * MS
UNTIMED_BEAT_US = 2500 * MS
RIGHT_US = 1 * SECOND
NUMBER_LINE_US = 4 * SECOND
LARGEST_TYPED = 99_999_999


def beat_us(options: Options) -> int:
    """Returns how long a choice is lit or a number stays, and the quiet that ends the taps."""
    return BEAT_US if options.fluent_s else UNTIMED_BEAT_US


def beat_began_us(turn: Turn, options: Options) -> int:
    """Returns when `spot` came to the number that it is on."""
    return turn.shown_us + turn.spoken_us + turn.beat * beat_us(options)


def with_clock(turn: Turn, options: Options) -> Turn:
    """Sets when an open question next needs attention."""
    if turn.input_mode is InputMode.BUZZ:
        is_speaking = turn.reading.since_us is not None  # it began before the number was shown
        wait_us = readings.LONGEST_READING_US if is_speaking else beat_us(options)
        until_us = beat_began_us(turn, options) + wait_us
        return turn._replace(until_us=until_us, reading=turn.reading._replace(since_us=None))
    extra_us = turn.spoken_us + readings.allowance_us(turn.reading)
    waits_us = [options.answer_s * SECOND + extra_us] if options.answer_s else []
    if turn.input_mode is InputMode.LIGHTS:
        waits_us.append((turn.beat + 1) * beat_us(options))
    return turn._replace(until_us=turn.shown_us + min(waits_us) if waits_us else None)


def time_passes(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    if turn.taps:
        return answer(state, turn, turn.owner, turn.taps, turn.first_tap_us - turn.shown_us, at_us)
    if turn.input_mode is InputMode.BUZZ:
        return count_on(state, turn, at_us)
    thought_us = at_us - turn.shown_us - readings.spoken_us(turn, at_us)
    if 0 < state.options.answer_s * SECOND <= thought_us:
        return no_answer(state, turn, at_us)
    return Outcome(state.with_turn(with_clock(turn._replace(beat=turn.beat + 1), state.options)))


def count_on(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    """Goes to the next number of `spot`. The voice may have held this one beyond its beat."""
    held_us = at_us - beat_began_us(turn, state.options) - beat_us(state.options)
    if turn.beat < len(turn.question.shown):  # answers are timed from the slip, which is to come
        turn = turn._replace(shown_us=turn.shown_us + held_us)
    else:
        turn = turn._replace(spoken_us=turn.spoken_us + held_us)
    if turn.beat > len(turn.question.shown):
        return no_answer(state, turn, at_us)
    turn = readings.with_a_new_reading(turn._replace(beat=turn.beat + 1), at_us)
    return Outcome(state.with_turn(with_clock(turn, state.options)))


def act_on_question(state: State, turn: Turn, event: Act) -> Outcome[State]:
    at_us, seat = event.at_us, event.seat
    if event.made_us < turn.shown_us:
        return Outcome(state)
    # A press that was held up on its way answers to what was showing when it was made.
    held_us = turn.spoken_us if turn.input_mode is InputMode.BUZZ else 0
    beat = min(turn.beat, (event.made_us - turn.shown_us - held_us) // beat_us(state.options))
    # A key that can be held answers as it comes up, but for when it went down.
    pressed_us, beat = turn.key_down or (at_us, max(beat, 0))
    took_us = pressed_us - turn.shown_us
    if event.action.name in ("choose", "press", "say"):
        made_us = pressed_us if turn.key_down else event.made_us
        if stray_taps.is_too_soon_for_a_question(state, turn, seat, made_us):
            state = state.with_turn(turn._replace(key_down=None))
            return Outcome(stray_taps.waiting_again(state, seat, at_us))
        turn = readings.stopped(turn, pressed_us)._replace(key_down=None)
    match turn.input_mode, event.action:
        case _, Action("repeat"):
            return repeat(state, turn, at_us)
        case _, Action("touch", int(place)) if place in turn.untouched:
            return Outcome(state.with_turn(turn._replace(touched=(*turn.touched, place))))
        case mode, Action("down") if mode is not InputMode.BUZZ and not turn.taps:
            beat = min(turn.beat, (event.made_us - turn.shown_us) // beat_us(state.options))
            return Outcome(state.with_turn(turn._replace(key_down=(at_us, beat))))
        case InputMode.BUZZ, Action("press"):
            return buzz(state, turn, seat, beat, at_us)
        case InputMode.KEYS, Action("choose", int(place)) if 0 <= place < len(turn.choices):
            return answer(state, turn, seat, turn.choices[place], took_us, at_us, chosen=True)
        case InputMode.LIGHTS, Action("press"):
            place = beat % len(turn.choices)
            took_us -= place * beat_us(state.options)  # waiting for the light is not thinking
            return answer(state, turn, seat, turn.choices[place], took_us, at_us, chosen=True)
        case InputMode.TAPS, Action("press") if turn.taps < MOST_DOTS:
            first_us, quiet_us = (
                turn.first_tap_us if turn.taps else pressed_us,
                beat_us(state.options),
            )
            turn = turn._replace(taps=turn.taps + 1, first_tap_us=first_us)
            return Outcome(state.with_turn(turn._replace(until_us=at_us + quiet_us)))
        case mode, Action("say", int(said)) if (
            mode is not InputMode.BUZZ and abs(said) <= LARGEST_TYPED
        ):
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
        slow = 0 < state.options.fluent_s * SECOND < took_us - turn.spoken_us
        grade, mistake = Grade.SLOW if slow else Grade.FLUENT, None
    answered = answer_fact(state, turn, seat, grade, took_us, said, mistake, offered)
    return Outcome(mark(state, turn, seat, grade, took_us, at_us, said), (answered,))


def buzz(state: State, turn: Turn, seat: Seat, beat: int, at_us: int) -> Outcome[State]:
    """Marks a press: on the slip is fluent, on the number after it slow, and before it wrong."""
    beats_late = beat - len(turn.question.shown)
    took_us = at_us - turn.shown_us - (beat - max(beats_late, 0)) * beat_us(state.options)
    if beats_late < 0:
        grade = Grade.WRONG
        answered = answer_fact(state, turn, seat, grade, took_us, turn.counted[beat], Mistake.OTHER)
    else:
        grade = Grade.SLOW if beats_late and state.options.fluent_s else Grade.FLUENT
        answered = answer_fact(state, turn, seat, grade, took_us, turn.question.answer)
    return Outcome(mark(state, turn, seat, grade, took_us, at_us, turn.counted[beat]), (answered,))


def no_answer(state: State, turn: Turn, at_us: int) -> Outcome[State]:
    facts, took_us = [], at_us - turn.shown_us
    turn = readings.stopped(turn, at_us)
    state = state.with_turn(turn)
    for seat in turn.unanswered:
        facts.append(answer_fact(state, turn, seat, Grade.NONE, took_us))
        state = mark(state, state.turns[turn.owner], seat, Grade.NONE, took_us, at_us)
    return Outcome(state, tuple(facts))


def mark(
    state: State,
    turn: Turn,
    seat: Seat,
    grade: Grade,
    took_us: int,
    at_us: int,
    said: Answer | None = None,
) -> State:
    desk = after_an_answer(state.desks[seat], turn.question, grade)
    desk = desk._replace(
        known=desk.known or (turn.question if grade.right else None),
        right=desk.right + grade.right,
        answered=desk.answered + 1,
        thought_us=desk.thought_us + took_us - excused_us(turn, took_us),
    )
    desk = desk._replace(misses=() if grade.right else (*desk.misses, Miss(turn.question, said)))
    if said is not None and not grade.right:
        is_a_buzz = turn.input_mode is InputMode.BUZZ
        desk = desk._replace(
            last_mistake=Mistake.OTHER if is_a_buzz else turn.question.mistake(said)
        )
    right, asked = state.scores[seat]
    scores = {**state.scores, seat: (right + grade.right, asked + 1)}
    desks = {**state.desks, seat: desk}
    state = replace(state, desks=desks, scores=scores, stars=state.stars + grade.right)
    return reveal_if_all_answered(state, turn._replace(grades=(*turn.grades, (seat, grade))), at_us)


def reveal_if_all_answered(state: State, turn: Turn, at_us: int) -> State:
    """Shows the right answer once everyone has answered."""
    if turn.unanswered:
        return state.with_turn(turn)
    if is_missed(turn) and (desk := state.desks.get(turn.owner)):
        state = state.with_desk(turn.owner, after_a_miss(desk, turn, state.options))
    turn = readings.with_a_new_reading(turn, at_us)
    return state.with_turn(turn._replace(stage=Stage.MARKED, until_us=at_us + showing_us(turn)))


def is_missed(turn: Turn) -> bool:
    return not all(grade.right for _, grade in turn.grades)


def showing_us(turn: Turn) -> int:
    has_more_to_show = is_missed(turn) or turn.example  # a guided round has a tip
    return NUMBER_LINE_US if has_more_to_show else RIGHT_US


def excused_us(turn: Turn, took_us: int) -> int:
    """Returns the part of an answer's time that the voice took. A light's wait may overlap it."""
    return min(turn.spoken_us, max(took_us, 0))


def answer_fact(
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
    spoken_us = excused_us(turn, took_us)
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
        year=state.options.year + question.is_ahead,
        ahead=question.is_ahead,
        **({} if state.options.focus == NO_FOCUS else {"focus": state.options.focus}),
        **({"spoken_us": spoken_us} if spoken_us else {}),
    )
