"""Tells the teacher's page how a drill is going, at a cost that does not grow with the class."""

from buzzbox_engines.drill import groups
from buzzbox_engines.drill.options import Kind
from buzzbox_engines.drill.questions import Question, answer_label
from buzzbox_engines.drill.state import Desk, Miss, Phase, Stage, State
from buzzbox_engines.events import Seat
from buzzbox_engines.overview import Asked, Learner, Overview, Standing
from buzzbox_engines.words import Message, in_a_list, plain, say

MOST_LISTED = 40  # of those who wait, and of those who have finished
NUMBERS_GIVEN = 3


def overview(state: State) -> Overview:
    seated = [at_a_seat(state, seat) for seat in state.desks]
    done = [each for each in seated if each.standing == "finished"]
    away = [pupil for pupil in state.roster if pupil.id in state.away] if state.away else []
    learners = [each for each in seated if each.standing != "finished"]
    for pupil in state.waiting[:MOST_LISTED]:
        learners.append(learner(state.unfinished.get(pupil.id, Desk(pupil, {})), "waiting"))
    learners += done + [learner(desk, "finished") for desk in state.done[: -MOST_LISTED - 1 : -1]]
    for pupil in away:
        learners.append(learner(state.unfinished.get(pupil.id, Desk(pupil, {})), "away"))
    waiting, finished = len(state.waiting), len(state.done) + len(done)
    lost = state.closed - state.replaced
    return Overview(state.stars, state.goal, tuple(learners), waiting, finished, lost)


def learner(desk: Desk, standing: Standing, seat: Seat | None = None) -> Learner:
    return Learner(desk.pupil, standing, seat, desk.right, desk.answered, desk.last_mistake)


def at_a_seat(state: State, seat: Seat) -> Learner:
    desk, turn = state.desks[seat], state.turn_of(seat)
    if state.phase is Phase.OVER:
        return learner(desk, "finished" if desk.here else "waiting", seat)
    if groups.has_finished(state, seat):
        return learner(desk, "finished", seat)
    if desk.pupil and not desk.here:
        so_far = state.unfinished.get(desk.pupil.id, desk)
        if state.phase is Phase.RESULT:
            return learner(so_far, "waiting")
        return learner(so_far, "called", seat)._replace(called_us=desk.since_us)
    asked, is_spot = None, state.options.kind == Kind.SPOT
    if turn and turn.stage is Stage.OPEN and seat in turn.unanswered:
        words = in_words(turn.question, state)
        asked = Asked(turn.id, words, turn.shown_us + turn.spoken_us, can_move_on=not is_spot)
    missed = what_went_wrong(desk.misses[-1], state) if desk.misses else None
    return learner(desk, "working", seat)._replace(
        asked=asked, misses_in_a_row=len(desk.misses), last_miss=missed
    )


def in_words(question: Question, state: State) -> Message:
    if state.options.kind == Kind.SPOT:
        return say("Spotting the wrong number")
    if question.dots:
        return say("How many? (It is {number})", number=question.number)
    if question.after:
        last, after = question.shown[-1], question.after[0]
        return say("What is between {last} and {after}?", last=last, after=after)
    numbers = in_a_list(map(plain, question.shown[-NUMBERS_GIVEN:]))
    return say("What comes after {numbers}?", numbers=numbers)


def what_went_wrong(miss: Miss, state: State) -> tuple[Message, Message]:
    question, said = miss
    if said is None:
        reply = say("Gave no answer")
    elif state.options.kind == Kind.SPOT:
        reply = say("Pressed too soon, at {number}", number=said)
    else:
        right = answer_label(question.answer)
        reply = say("Said {said}, not {right}", said=answer_label(said), right=right)
    return in_words(question, state), reply
