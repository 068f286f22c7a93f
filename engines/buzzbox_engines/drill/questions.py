"""Makes a new question of each kind, and the three choices for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.counting import Mistake, Skill
from buzzbox_engines.drill import syllabus
from buzzbox_engines.drill.art import Layout, lay_out, picture_of
from buzzbox_engines.drill.focus import LEVELS, levels_of
from buzzbox_engines.drill.options import Kind, Options, bounce_span, first_number
from buzzbox_engines.drill.syllabus import (
    MOST_DOTS,
    Topic,
    backwards,
    boundary_for,
    mistake_in,
    mistake_in_dots,
    most_dots,
    skill_in,
)
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import Message, plain, say

Answer = int | str

WORDS = {"fizz": say("Fizz"), "buzz": say("Buzz"), "fizzbuzz": say("FizzBuzz")}
TURNS_PER_SILENCE = 5


def answer_label(answer: Answer) -> Message:
    return WORDS[answer] if isinstance(answer, str) else plain(answer)


class Question(NamedTuple):
    """Holds a question: the numbers shown, the right answer and the skill that it tests."""

    skill: Skill
    shown: tuple[int, ...]  # the numbers so far
    number: int  # the one that comes next, or how many dots there are
    topic: Topic | None = None
    after: tuple[int, ...] = ()  # what follows a gap
    word: str = ""  # what fizz buzz says for the number
    silent: bool = False  # the last number so far was not said
    dots: Icon | None = None
    layout: Layout | None = None  # of the dots

    @property
    def answer(self) -> Answer:
        return self.word or self.number

    @property
    def step(self) -> int:
        return self.number - self.shown[-1] if self.shown else 1

    @property
    def is_ahead(self) -> bool:
        return self.topic is not None and self.topic.is_ahead

    def mistake(self, said: Answer) -> Mistake:
        if self.word or isinstance(said, str):
            return Mistake.OTHER
        if self.dots:
            return mistake_in_dots(said, self.number)
        return mistake_in(said, self.shown[-1], self.step)


def new_question(
    options: Options, before: Question | None, debts: Mapping[Topic, int], dice: Dice
) -> Question:
    """Makes the question after `before`, for a pupil who is owed `debts`."""
    match options.kind:
        case Kind.DOTS:
            return how_many(options, before, syllabus.pick(debts, dice), dice)
        case Kind.BOUNCE:
            return bounce(options, before, dice)
        case Kind.FIZZ:
            return fizz(options, before)
        case Kind.COUNT:
            return count(options, before, debts, dice)
    numbers_before = dice.between(2, 6 if options.kind == Kind.SPOT else 3)
    if isinstance(options.start, int):
        step = options.step or 1
        first = before.number + step if before else options.start
        question = following(tuple(first + step * at for at in range(numbers_before)), step)
    else:
        question = on_the_topic(syllabus.pick(debts, dice), numbers_before, dice)
    if options.kind == Kind.MISSING and len(question.shown) == 2:
        return question._replace(after=(question.number + question.step,))
    return question


def focused_question(
    options: Options, before: Question | None, had: int, level: int, dice: Dice
) -> Question:
    """Makes a question on the lesson's focus, at the level that a pupil has come to."""
    topic = levels_of(options.focus, options.year)[level]

    def make() -> Question:
        match options.kind:
            case Kind.DOTS:
                return how_many(options, before, topic, dice)
            case Kind.BOUNCE:
                return near_a_turn(options, level, had, dice)
            case Kind.FIZZ:
                return a_multiple_or_not(options, topic, dice)
        return new_question(options, before, {topic: 1}, dice)

    question = make()
    return make() if before and question.number == before.number else question


def following(shown: tuple[int, ...], step: int, topic: Topic | None = None) -> Question:
    return Question(skill_in(shown[-1], step), shown, shown[-1] + step, topic)


def on_the_topic(topic: Topic, numbers_before: int, dice: Dice) -> Question:
    step = dice.pick(topic.steps)
    places = syllabus.places(topic, step)
    last = dice.pick(places)
    if backwards(last + step) == last + step:  # try once more for digits that can be reversed
        last = dice.pick(places)
    numbers = (last - step * back for back in reversed(range(numbers_before)))
    return following(
        tuple(number for number in numbers if number > 0 or topic.low < 0), step, topic
    )


def count(
    options: Options, before: Question | None, debts: Mapping[Topic, int], dice: Dice
) -> Question:
    """Carries the count on for as long as it gives each pupil a topic that they are owed."""
    so_far = (*before.shown, before.number) if before else ()
    if isinstance(options.start, int):
        return following(so_far or (options.start,), options.step or 1)
    for topic in debts:
        if before and syllabus.covers(topic, before.number, before.step):
            return following(so_far, before.step, topic)
    return on_the_topic(syllabus.pick(debts, dice), 3, dice)


def how_many(options: Options, before: Question | None, topic: Topic, dice: Dice) -> Question:
    numbers = range(topic.low, topic.high + 1)
    number = dice.pick([n for n in numbers if not before or n != before.number] or numbers)
    layout = lay_out(number, options.pattern, dice)
    return Question(topic.skill, (), number, topic, dots=picture_of(layout, dice), layout=layout)


def bounce(options: Options, before: Question | None, dice: Dice) -> Question:
    said = len(before.shown) + 1 if before else 1
    silent = said > 1 and dice.one_in(TURNS_PER_SILENCE)
    return bounce_after(options, said + silent, silent=silent)


def near_a_turn(options: Options, level: int, had: int, dice: Dice) -> Question:
    """Asks about the top at first, then about either end, and at last with silent numbers."""
    ends = dice.between(1, 2) if level else 1
    counted = ends * (len(bounce_span(options)) - 1) + 1
    if had % 4 == level + 1:  # or every answer would be a turn, with nothing to notice
        counted += dice.pick((-1, 1))
    return bounce_after(options, counted, silent=level == LEVELS - 1 and dice.one_in(2))


def bounce_after(options: Options, counted: int, *, silent: bool) -> Question:
    span = bounce_span(options)
    there_and_back = (*span, *span[-2:0:-1])
    *shown, number = (there_and_back[at % len(there_and_back)] for at in range(counted + 1))
    turning = len(shown) > 1 and shown[-2] == number
    skill = Skill.CHANGING_DIRECTION if turning else skill_in(shown[-1], number - shown[-1])
    return Question(skill, tuple(shown), number, silent=silent)


def fizz(options: Options, before: Question | None) -> Question:
    step, shown = options.step or 1, (*before.shown, before.number) if before else ()
    if not shown or (
        not isinstance(options.start, int) and not 0 < shown[-1] + step <= 100 * abs(step)
    ):
        shown = (first_number(options),)
    number = shown[-1] + step
    return Question(Skill.MULTIPLES, shown, number, word=word_for(number, options))


def a_multiple_or_not(options: Options, topic: Topic, dice: Dice) -> Question:
    """Jumps to a number in the topic's range, which is as likely to have a word as not."""
    numbers, has_a_word = range(topic.low, topic.high + 1), dice.one_in(2)
    fitting = [number for number in numbers if bool(word_for(number, options)) == has_a_word]
    number = dice.pick(fitting or numbers)
    shown = tuple(range(max(number - dice.between(2, 3), 1), number))
    return Question(Skill.MULTIPLES, shown, number, word=word_for(number, options))


def word_for(number: int, options: Options) -> str:
    divisors = {"fizz": options.fizz, "buzz": options.buzz}
    return "".join(word for word, divisor in divisors.items() if divisor and number % divisor == 0)


# Three choices: the wrong ones are real mistakes, and neither place nor size tells which


class Balance(NamedTuple):
    """Counts how often the right choice has been on each key, and lowest, middle and highest."""

    places: tuple[int, ...] = (0, 0, 0)
    ranks: tuple[int, ...] = (0, 0, 0)


def three_choices(
    question: Question, options: Options, balance: Balance, dice: Dice
) -> tuple[tuple[Answer, ...], Balance]:
    wrong: list[Answer]
    if options.kind == Kind.FIZZ:
        wrong, ranks = _fizz_choices(question, options, dice), balance.ranks
    else:
        miscounts = likely_mistakes(question, dice)
        below = [number for number in miscounts if number < question.number]
        above = [number for number in miscounts if number > question.number]
        if (
            options.kind == Kind.DOTS
            and question.number <= (most := most_dots(options)) < MOST_DOTS
        ):
            above = [number for number in above if number <= most]
        possible = [*range(max(2 - len(above), 0), min(len(below), 2) + 1)]
        if not question.dots and question.mistake(miscounts[0]) is Mistake.REVERSED_DIGITS:
            # Left out, it would waste the question. It falls on either side, so ranks even out.
            with_it = (1, 2, 2) if miscounts[0] < question.number else (0, 0, 1)
            possible = [rank for rank in with_it if rank in possible]
        rank, ranks = _evenly(balance.ranks, possible, dice)
        if rank == 1 and {question.mistake(side[0]) for side in (below, above)} == {
            Mistake.BOUNDARY
        }:
            # Between two wrong tens it would always be the middle one, so one of them gives way.
            del (above if len(below) == 1 or dice.one_in(2) else below)[0]
        wrong = [*below[:rank], *above[: 2 - rank]]
    place, places = _evenly(balance.places, range(3), dice)
    others = dice.shuffled(wrong)
    return (*others[:place], question.answer, *others[place:]), Balance(places, ranks)


def _evenly(
    tally: tuple[int, ...], allowed: Sequence[int], dice: Dice
) -> tuple[int, tuple[int, ...]]:
    """Picks at random, but lets none get far ahead. By chance alone, 1 is always the lowest."""
    behind = [at for at in allowed if tally[at] <= min(tally) + 1]
    chosen = dice.pick(behind) if behind else min(allowed, key=tally.__getitem__)
    return chosen, tuple(count + (at == chosen) for at, count in enumerate(tally))


def likely_mistakes(question: Question, dice: Dice) -> list[int]:
    """Returns wrong numbers, led by the mistakes that this question is best at showing."""
    right, step = question.number, question.step
    last, unit = right - step, boundary_for(step)
    wrong_tens = [right - unit, right + unit]
    if step == 1 and right > 100 and right % 100 == 10:
        wrong_tens[1] = right + 90  # "a hundred and nine, two hundred"
    turning = question.shown[-2:-1] == (right,)
    lures = (
        (Mistake.BOUNDARY, wrong_tens),
        (Mistake.WRONG_DIRECTION, [last - step] if step < 0 or turning else []),
        (Mistake.REVERSED_DIGITS, [backwards(right)]),
    )
    first = [n for mistake, numbers in lures for n in numbers if question.mistake(n) is mistake]
    slips = dice.shuffled((right + step, last, *((right - 1, right + 1) if abs(step) > 1 else ())))
    if question.topic and (lure := question.topic.lure):
        first = [n for n in (*first, *slips) if question.mistake(n) is lure] + first
    lowest = min((1, right, *question.shown))  # no minus signs before the count has met one
    numbers = dict.fromkeys((*first, *slips, last - step, right + 2 * step))
    return [n for n in numbers if n != right and (n >= lowest or lowest < 0)]


def _fizz_choices(question: Question, options: Options, dice: Dice) -> list[Answer]:
    """Returns choices that look the same whether a word is right or the number."""
    offered: list[Answer] = ["fizz", "buzz", "fizzbuzz"]
    if not options.buzz:
        offered[1:] = [question.number + dice.pick((-1, 1)) * question.step]
    wrong = [each for each in dice.shuffled(offered) if each != question.answer]
    return [question.number, wrong[0]] if question.word else wrong[:2]
