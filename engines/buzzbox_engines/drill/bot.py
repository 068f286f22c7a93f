"""Answers the drill's questions as a pupil would, with some mistakes."""

from buzzbox_engines.chance import Dice, dice_for
from buzzbox_engines.contract import BotSettings, Level, Thought
from buzzbox_engines.drill.questions import Question
from buzzbox_engines.drill.sight import QuestionSight, Sight
from buzzbox_engines.drill.state import InputMode, Stage
from buzzbox_engines.events import MS, SECOND, Action

QUESTIONS_PER_MISTAKE = {Level.EASY: 3, Level.NORMAL: 7, Level.HARD: 30}
QUESTIONS_PER_DAWDLE = {Level.EASY: 5, Level.NORMAL: 8, Level.HARD: 20}
MEAN_THOUGHT_US = {Level.EASY: 1500 * MS, Level.NORMAL: 900 * MS, Level.HARD: 400 * MS}
QUICKEST_US = 800 * MS
PRESS_US = 400 * MS
PRESS = Action("press")


def think(memory: BotSettings, sight: Sight) -> Thought[BotSettings]:
    asked = sight.asked
    if sight.viewer <= 0:
        return Thought(memory)
    if sight.occupants and sight.occupants[0].called:
        return Thought(memory, Action("here", sight.occupants[0].pupil or 0), 2 * SECOND)
    if asked is None or asked.stage is not Stage.OPEN or asked.grades:
        return Thought(memory)
    dice, odds = dice_for(memory.seed, asked.id), QUESTIONS_PER_DAWDLE[memory.level]
    errs, dawdles = dice.one_in(QUESTIONS_PER_MISTAKE[memory.level]), dice.one_in(odds)
    dozes = dice.one_in(3 * odds)
    if asked.is_an_example:  # a learner should not have to wait for it
        errs = dawdles = dozes = False
    if dozes and (sight.options.answer_s or asked.question is None):
        return Thought(memory)  # it dozes, but only where a clock will wake it
    if asked.question is None:
        buzzes = len(asked.counted) == 2 if errs else numbers_since_the_slip(asked) == dawdles
        return Thought(memory, PRESS if buzzes else None, dice.between(PRESS_US, 2 * PRESS_US))
    thought_us = QUICKEST_US + dice.exponential(MEAN_THOUGHT_US[memory.level])
    thought_us += dawdles * sight.options.fluent_s * SECOND
    if asked.input_mode is InputMode.TAPS:
        wanted = asked.question.number + errs
        delay_us = PRESS_US if asked.taps else thought_us
        return Thought(memory, PRESS if asked.taps < wanted else None, delay_us)
    place = place_chosen(asked, asked.question, errs, dice)
    if asked.input_mode is InputMode.KEYS:
        return Thought(memory, Action("choose", place), thought_us)
    delay_us = QUICKEST_US if sight.has_a_class else PRESS_US  # a lesson ignores a quicker press
    lap, lit = divmod(asked.beat, len(asked.choices))
    return Thought(memory, PRESS if lit == place and lap >= 2 * dawdles else None, delay_us)


def place_chosen(asked: QuestionSight, question: Question, errs: bool, dice: Dice) -> int:
    right = asked.choices.index(question.answer)
    return (right + errs * dice.between(1, 2)) % len(asked.choices)


def numbers_since_the_slip(asked: QuestionSight) -> int | None:
    counted = asked.counted
    for at in range(2, len(counted)):
        if counted[at] - counted[at - 1] != counted[1] - counted[0]:
            return len(counted) - 1 - at
    return None
