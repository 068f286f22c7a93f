"""Teaches how to answer on this box, with up to three easy questions of the chosen kind."""

from dataclasses import replace

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Skill
from buzzbox_engines.drill import rules
from buzzbox_engines.drill.art import lay_out, picture_of
from buzzbox_engines.drill.dealing import MOST_TAPPED, deal, plan_group
from buzzbox_engines.drill.focus import fitted
from buzzbox_engines.drill.options import NO_FOCUS, Kind, Options, bounce_span, is_a_tablet
from buzzbox_engines.drill.questions import Question, answer_label, following, word_for
from buzzbox_engines.drill.screens import goal_picture, recent_numbers
from buzzbox_engines.drill.sight import QuestionSight, Sight
from buzzbox_engines.drill.state import Desk, Example, InputMode, Phase, Stage, State
from buzzbox_engines.drill.syllabus import most_dots
from buzzbox_engines.events import SECOND, Event, Seat, Tick, fact
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Big, NumberLine, Picture, Widget, note, row
from buzzbox_engines.words import Message, say

BOUNCE_TOP = 4
MOST_IN_TURNS = 6  # questions, however many seats there are
OPENING_US = 4 * SECOND
PATIENCE_S = 15


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    """Keeps the kind of question and the ways to answer, but no hurry, lives, teams or ranking."""
    options, is_crowded = replace(fitted(options), focus=NO_FOCUS), len(seats) > MOST_IN_TURNS
    easy = replace(
        options, start=1, step=1, limit=BOUNCE_TOP, length=0, repeats=0, easy_last=False,
        fluent_s=0, answer_s=PATIENCE_S, lives=0, teams=(), ranking=False,
        pace="together" if is_crowded and options.own_screens else options.pace,
    )  # fmt: skip
    desks = {seat: Desk(None, {}, here=True) for seat in seats}
    state = State(easy, seed, seats, (), dict.fromkeys(seats, (0, 0)), desks=desks)
    stacked = examples(options, Dice(seed))
    if state.together or options.kind == Kind.SPOT:
        easy = replace(easy, each=len(stacked))
    elif is_crowded:
        easy = replace(easy, length=MOST_IN_TURNS)
    else:
        easy = replace(easy, each=min(MOST_IN_TURNS // len(seats), len(stacked)))
    state = plan_group(replace(state, options=easy, examples=stacked, until_us=OPENING_US))
    return Outcome(state, (fact("start", seats=seats, kind=options.kind, pupils=0),))


def step(state: State, event: Event) -> Outcome[State]:
    if state.is_opening and isinstance(event, Tick):
        return deal(replace(state, until_us=None), event.at_us)
    return rules.step(state, event)


def examples(options: Options, dice: Dice) -> tuple[Example, ...]:
    """Gives an answer away only to show a rule, or a way of answering that is not plain to see."""
    ways, stacked = ways_to_answer(options), []
    for at, question in enumerate(easy_questions(options, dice)):
        way = ways[at % len(ways)]
        needs_showing = way is not InputMode.KEYS or bool(question.word)
        is_given_away = (needs_showing and at < len(ways)) or is_a_turn(question)
        stacked.append(Example(question, way, is_given_away, needs_showing))
    return tuple(stacked)


def ways_to_answer(options: Options) -> tuple[InputMode, ...]:
    """Lists the ways that the real game will use."""
    if options.kind == Kind.SPOT:
        return (InputMode.BUZZ,)
    if not options.one_key:
        return (InputMode.KEYS,)
    if options.kind == Kind.FIZZ:
        return (InputMode.LIGHTS,)
    spans = {Kind.DOTS: range(1, most_dots(options) + 1), Kind.BOUNCE: bounce_span(options)}
    span = spans.get(Kind(options.kind))
    if span and all(1 <= end <= MOST_TAPPED for end in (span[0], span[-1])):
        return (InputMode.TAPS,)
    return (InputMode.TAPS, InputMode.LIGHTS)


def easy_questions(options: Options, dice: Dice) -> list[Question]:
    match options.kind:
        case Kind.DOTS:
            layouts = {number: lay_out(number, "dice", dice) for number in (2, 3, 1)}
            return [
                Question(Skill.SEEING_HOW_MANY, (), n, dots=picture_of(each, dice), layout=each)
                for n, each in layouts.items()
            ]
        case Kind.MISSING:
            return [following((n - 2, n - 1), 1)._replace(after=(n + 1,)) for n in (3, 4, 5)]
        case Kind.SPOT:
            return [following((1, 2, 3), 1), following((1, 2, 3, 4), 1)]
        case Kind.BOUNCE:
            return [following((1, 2), 1), following((2, 3, 4), -1), following((4, 3), -1)]
        case Kind.FIZZ:
            numbers = (options.fizz, options.fizz + 1, 2 * options.fizz)
            return [
                Question(Skill.MULTIPLES, (n - 1,), n, word=word_for(n, options)) for n in numbers
            ]
    return [following(tuple(range(1, number)), 1) for number in (3, 4, 5)]


def is_a_turn(question: Question) -> bool:
    return question.shown[-2:-1] == (question.number,)


def tip(sight: Sight) -> Message | None:
    asked = sight.asked or sight.watched
    if sight.is_opening:
        return say("The goal is {count} stars. Let's win them!", count=sight.goal)
    if sight.phase is not Phase.PLAY:
        return say("You won all the stars!") if sight.stars >= sight.goal else say("Good try!")
    if asked is None and sight.viewer <= 0:
        return say("Look at your own screen, and answer")
    if asked is None:
        return say("Waiting for the others")
    if asked.void_reason:
        return None
    if asked.question is None:
        return while_the_box_counts(asked)
    if asked.stage is Stage.MARKED:
        return after_the_answer(asked, asked.question, sight.options)
    if sight.watched and asked.who:
        return say("Watch {who}", who=seat_name(asked.who.seat))
    words = how_to_answer(asked, asked.question, sight.options)
    if sight.viewer <= 0 and asked.who and len(sight.occupants) > 1:
        return say("{who}: {value}", who=seat_name(asked.who.seat), value=words)
    return words


def how_to_answer(asked: QuestionSight, question: Question, options: Options) -> Message:
    answer = answer_label(question.answer) if asked.is_given_away else None
    if asked.input_mode is InputMode.TAPS:
        if answer and question.number > 1:
            return say("Press {answer} times, then wait", answer=answer)
        return say("Press once, then wait") if answer else say("Press that many times, then wait")
    if asked.input_mode is InputMode.LIGHTS:
        if answer:
            return say("Press when {answer} lights up", answer=answer)
        return say("Press when your answer lights up")
    if asked.who and is_a_tablet(asked.who.seat, options):
        if answer:
            return say("Find {answer}, and tap it", answer=answer)
        return say("Count them, and tap the number") if question.dots else say("Tap your answer")
    if answer:
        return say("Find {answer}, and press its button", answer=answer)
    return say("Find your answer, and press its button")


def has_slipped(asked: QuestionSight) -> bool:
    return any(number != at for at, number in enumerate(asked.counted, asked.counted[0]))


def while_the_box_counts(asked: QuestionSight) -> Message:
    if asked.is_given_away and has_slipped(asked) and not asked.grades:
        return say("That was wrong! Press now!")
    return say("Press when I count wrong.")


def after_the_answer(asked: QuestionSight, question: Question, options: Options) -> Message:
    if not all(grade.right for grade in asked.grades):
        if asked.input_mode is InputMode.BUZZ:
            return say("Wait for the wrong number, then press")
        return say("Never mind! The answer is {answer}", answer=answer_label(question.answer))
    if question.word == "fizz":
        return say("Multiples of {number}: Fizz", number=options.fizz)
    if is_a_turn(question):
        return say("At the top, we count back down")
    return say("{answer} is right! That wins a star", answer=answer_label(question.answer))


def is_quiet(sight: Sight) -> bool:
    """A tip is said only by the voice that reads the question, and only once in a count."""
    if sight.aloud is None:
        return sight.phase is Phase.PLAY and not sight.is_opening
    asked = sight.aloud.asked
    if asked.touched:
        return True
    if asked.question or not asked.beat:
        return False
    return not (asked.is_given_away and has_slipped(asked))


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """Drops what is above the question. One key's taps or lights go beside dots, not below."""
    asked = sight.asked or sight.watched
    tally = note(say("Stars: {stars} of {goal}", stars=sight.stars, goal=sight.goal))
    if asked is None:
        return (goal_picture(sight), tally)
    if asked.question is None:
        return body
    question = asked.question
    if asked.stage is Stage.MARKED:
        return body[-1:] if isinstance(body[-1], NumberLine) else (goal_picture(sight), tally)
    shown = (
        Picture(question.dots) if question.dots else Big(recent_numbers(question, sight.options))
    )
    if sight.watched or asked.input_mode is InputMode.KEYS:
        return (shown,)
    return (row(shown, body[-1]),) if question.dots else (shown, body[-1])
