"""Deals the questions of a printed worksheet on one need."""

from buzzbox_engines.chance import Dice
from buzzbox_engines.counting import Skill
from buzzbox_engines.drill.focus import LEVELS, lesson_on, levels_of
from buzzbox_engines.drill.options import Options
from buzzbox_engines.drill.questions import Question, a_multiple_or_not, how_many, on_the_topic
from buzzbox_engines.drill.syllabus import Topic

MOST_QUESTIONS = 24
TRIES = 40  # for a new question, before a level is taken to have run out
ROW = 5  # numbers in a sequence, with its gap


def worksheet(focus: str, year: int, count: int, seed: int) -> tuple[Question, ...]:
    """Deals `count` different questions on the need with this key, the easiest first.

    Each is a picture (`dots`, drawn from `layout`), or a row of `shown`, a gap and `after`.
    For multiples, the gap takes the next number or its word, by the divisors of `lesson_on`.
    """
    if not 0 < count <= MOST_QUESTIONS:
        raise ValueError(f"a worksheet has 1 to {MOST_QUESTIONS} questions, not {count}.")
    options, dice = Options(**lesson_on(focus, year)), Dice(seed)  # type: ignore[arg-type]
    levels = levels_of(focus, year)
    dealt: list[Question] = []
    for place in range(count):
        level = place * LEVELS // count
        # Small numbers make few questions, so a level that runs out borrows from the others.
        sources = (*levels[level:], *levels[:level], *levels_of(focus, year + 1))
        tries = (_question(options, topic, dice) for topic in sources for _ in range(TRIES))
        dealt.append(next(question for question in tries if question not in dealt))
    return tuple(dealt)


def _question(options: Options, topic: Topic, dice: Dice) -> Question:
    match topic.skill:
        case Skill.SEEING_HOW_MANY | Skill.COUNTING_OBJECTS:
            question = how_many(options, None, topic, dice)
        case Skill.MULTIPLES:
            question = a_multiple_or_not(options, topic, dice)
        case Skill.CHANGING_DIRECTION:  # 5, 6, 7, _, 5: what follows the gap shows the turn
            step = dice.pick(topic.steps)
            number = dice.pick(range(topic.low, topic.high + 1, abs(step)))
            shown = (number + step, number, number - step)
            question = Question(topic.skill, shown, number, after=(number + step,))
        case _:
            question = on_the_topic(topic, dice.between(2, ROW - 1), dice)
            places = range(1, ROW - len(question.shown))
            after = (question.number + question.step * place for place in places)
            question = question._replace(after=tuple(n for n in after if n > 0 or topic.low < 0))
    return question._replace(topic=None)
