"""Decides who is asked next, and what."""

from dataclasses import replace

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Grade
from buzzbox_engines.drill.adapting import MOST_SETBACKS, eased, needs_easing, owed, rungs_down
from buzzbox_engines.drill.focus import LEVELS
from buzzbox_engines.drill.options import NO_FOCUS, Kind, Options
from buzzbox_engines.drill.questions import (
    Question,
    focused_question,
    likely_mistakes,
    new_question,
    three_choices,
)
from buzzbox_engines.drill.state import Desk, InputMode, Phase, State, Turn
from buzzbox_engines.drill.syllabus import pick, topics_for
from buzzbox_engines.events import SECOND, Fact, Seat, fact

MOST_TAPPED = 10
ITEMS_BEFORE_A_RETURN = 2
RESULT_US = 4 * SECOND
PASSING_US = 7 * SECOND  # a class's tablets have more to say


def begin_group(state: State, at_us: int) -> Outcome[State]:
    return deal(plan_group(state), at_us)


def plan_group(state: State) -> State:
    """Starts a group, and shares its new questions out round the table."""
    here = {seat: desk for seat, desk in state.desks.items() if desk.here}
    options, count, spot = state.options, len(here), state.options.kind == Kind.SPOT
    items = options.length or options.each * (1 if spot else count)
    desks = {
        seat: desk._replace(quota=desk.quota or items // count + (place < items % count))
        for place, (seat, desk) in enumerate(here.items())
    }
    planned = state.planned + sum(desk.unasked for desk in desks.values()) * (count if spot else 1)
    state = replace(state, phase=Phase.PLAY, desks={**state.desks, **desks}, planned=planned)
    return replace(state, before=None, last_owner=Seat(0))


def deal(state: State, at_us: int) -> Outcome[State]:
    """Asks whoever can be asked now. When nobody can, the group has finished."""
    free = [s for s, desk in state.desks.items() if s not in state.turns and has_more(state, desk)]
    if not state.together:
        clockwise = sorted(free, key=lambda seat: seat <= state.last_owner)
        # What is left to repeat waits until nobody has a new item.
        counting = [seat for seat in clockwise if has_new(state.desks[seat])]
        free = [] if state.turns else (counting or clockwise)[:1]
    facts: list[Fact] = []
    for seat in free:
        state = ask(state, seat)
        facts += ask_facts(state, state.turns[seat])
    if not state.turns and not (state.is_rolling and (state.waiting or state.called)):
        finished = {**state.finished, **state.desks}
        until_us = at_us + (
            PASSING_US if state.roster and state.options.first_tablet else RESULT_US
        )
        state = replace(state, phase=Phase.RESULT, until_us=until_us, finished=finished)
    return Outcome(state, tuple(facts))


def is_out(state: State, desk: Desk) -> bool:
    return 0 < state.options.lives <= desk.answered - desk.right


def has_new(desk: Desk) -> bool:
    return len(desk.had) < desk.quota


def has_more(state: State, desk: Desk) -> bool:
    return (has_new(desk) or bool(desk.missed)) and not is_out(state, desk)


def after_an_answer(desk: Desk, question: Question, grade: Grade) -> Desk:
    """Adds an answer to a pupil's record. The next year's work says nothing of their needs."""
    if question.is_ahead:
        return desk._replace(missed_ahead=desk.missed_ahead + (not grade.right))
    setbacks = max(desk.setbacks - 1, 0) if grade.right else min(desk.setbacks + 1, MOST_SETBACKS)
    desk = desk._replace(setbacks=setbacks)
    right, asked = desk.record.get(question.skill, (0, 0))
    return desk._replace(record={**desk.record, question.skill: (right + grade.right, asked + 1)})


def after_a_miss(desk: Desk, turn: Turn, options: Options) -> Desk:
    """Queues a missed question to come back once, or an easy one so as not to end on a miss."""
    if turn.example and turn.grades == ((turn.owner, Grade.NONE),) and options.kind != Kind.SPOT:
        return desk._replace(quota=len(desk.had), missed=())  # nobody waits for them twice
    if not (turn.again or turn.question.is_ahead) and not 0 < options.repeats <= desk.repeats:
        later = (len(desk.had) + (0 if turn.example else ITEMS_BEFORE_A_RETURN), turn.question)
        return desk._replace(missed=(*desk.missed, later), repeats=desk.repeats + 1)
    last = not (has_new(desk) or desk.missed or desk.had_easy_last)
    if last and options.easy_last and options.kind != Kind.SPOT:
        # With none right yet, the easiest is the one whose answer is on the screen.
        return desk._replace(missed=((0, desk.known or turn.question),), had_easy_last=True)
    return desk


def is_one_unbroken_count(options: Options) -> bool:
    fixed = options.kind == Kind.COUNT and isinstance(options.start, int)
    return options.focus == NO_FOCUS and (fixed or options.kind in (Kind.BOUNCE, Kind.FIZZ))


def ask(state: State, seat: Seat) -> State:
    options, desk, dice = state.options, state.desks[seat], Dice(state.seed)
    can_return = state.examples or not is_one_unbroken_count(options)
    due = desk.missed and desk.missed[0][0] <= len(desk.had) and can_return
    if again := bool(due) or not has_new(desk):
        question, desk = desk.missed[0][1], desk._replace(missed=desk.missed[1:])
    elif state.examples:
        desks = [desk] if state.together else state.desks.values()
        question = state.examples[sum(len(d.had) for d in desks) % len(state.examples)].question
        desk = desk._replace(had=(*desk.had, None))
    else:
        question = next_new(options, desk, desk.before if state.together else state.before, dice)
        desk = desk._replace(had=(*desk.had, question.topic), before=question)
    example = next((each for each in state.examples if each.question == question), None)
    input_mode = example.input_mode if example else input_mode_for(state, question)
    turn = Turn(state.turns_begun + 1, seat, (seat,), question, again, input_mode, example=example)
    balance = state.balance
    if turn.input_mode is InputMode.BUZZ:
        everyone = tuple(
            s for s, each in state.desks.items() if each.here and not is_out(state, each)
        )
        # The box counts on from its slip, and that too must stay above zero.
        slips, topic = likely_mistakes(question, dice), question.topic
        slips = [n for n in slips if n + question.step > 0 or not topic or topic.low < 0]
        turn = turn._replace(seats=everyone, slip=dice.pick(slips[:3]))
    elif turn.input_mode is not InputMode.TAPS:
        choices, balance = three_choices(question, options, balance, dice)
        turn = turn._replace(choices=choices)
    return replace(
        state,
        seed=dice.seed,
        desks={**state.desks, seat: desk},
        turns={**state.turns, seat: turn},
        balance=balance,
        before=state.before if again else question,
        # A repeat is an extra turn, or its pupil would be left to finish alone, in front of all.
        last_owner=state.last_owner if again and has_new(desk) else seat,
        turns_begun=turn.id,
    )


def next_new(options: Options, desk: Desk, before: Question | None, dice: Dice) -> Question:
    if options.focus != NO_FOCUS:
        had = len(desk.had)
        level = max(had * LEVELS // desk.quota - rungs_down(desk), 0)
        return focused_question(options, before, had, level, dice)
    debts = owed(options, desk)
    if not needs_easing(options, desk):
        return new_question(options, before, debts, dice)
    usual = topics_for(options)[0] if options.kind == Kind.DOTS else pick(debts, dice)
    question = new_question(options, before, {eased(options, desk, usual): 1}, dice)
    return question._replace(topic=usual._replace(is_ahead=False))


def input_mode_for(state: State, question: Question) -> InputMode:
    if state.options.kind == Kind.SPOT:
        return InputMode.BUZZ
    if not state.options.one_key:
        return InputMode.KEYS
    small = 1 <= question.number <= MOST_TAPPED and state.options.kind != Kind.FIZZ
    return InputMode.TAPS if small else InputMode.LIGHTS


def ask_facts(state: State, turn: Turn) -> list[Fact]:
    question = turn.question
    extras: dict[str, dict[str, object]] = {
        Kind.MISSING: {"after": question.after},
        Kind.BOUNCE: {"silent": question.silent},
        Kind.SPOT: {"slip": turn.slip},
    }
    extra = extras.get(state.options.kind, {})
    asked = {"shown": question.shown, "answer": question.answer, "choices": turn.choices}
    return [fact("ask", seat=seat, **asked, again=turn.again, **extra) for seat in turn.seats]
