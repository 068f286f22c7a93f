"""Plays the quiz without questions: a player bot only buzzes, and a host bot marks at random."""

from buzzbox_engines.chance import Dice, dice_for
from buzzbox_engines.contract import BotSettings, Level, Thought
from buzzbox_engines.events import MS, SECOND, Action
from buzzbox_engines.quiz.sight import Sight
from buzzbox_engines.quiz.state import Phase

QUICKEST_US = {Level.EASY: 900 * MS, Level.NORMAL: 350 * MS, Level.HARD: 180 * MS}
MEAN_LAG_US = {Level.EASY: 1500 * MS, Level.NORMAL: 700 * MS, Level.HARD: 250 * MS}
IN_A_LESSON_US = 5 * SECOND
QUESTIONS_WITHOUT_A_TARGET = 20


def think(memory: BotSettings, sight: Sight) -> Thought[BotSettings]:
    dice = dice_for(memory.seed, sight.arming * 100 + len(sight.wrong))
    if sight.hosting:
        return Thought(memory, *host_plan(sight, dice))
    if sight.may_buzz and sight.lesson:  # it is sure to buzz, but lets a learner be first
        return Thought(memory, Action("buzz"), IN_A_LESSON_US + sight.viewer * 50 * MS)
    if sight.may_buzz and not dice.one_in(4):
        delay_us = QUICKEST_US[memory.level] + dice.exponential(MEAN_LAG_US[memory.level])
        return Thought(memory, Action("buzz"), delay_us)
    return Thought(memory)


def host_plan(sight: Sight, dice: Dice) -> tuple[Action | None, int]:
    match sight.phase:
        case Phase.ASKING if not sight.is_won:
            # With a penalty, a target may never be reached.
            enough = QUESTIONS_WITHOUT_A_TARGET + sight.options.target * len(sight.points) * 3
            return Action("end" if sight.question > enough else "arm"), 1500 * MS
        case Phase.ARMED:
            return Action("pass"), 6 * SECOND
        case Phase.ANSWERING if sight.answering:
            mark = Action("wrong" if dice.one_in(3) else "right", sight.answering)
            patience_us = min(2500 * MS, (sight.options.answer_s or 3) * 700 * MS)
            return mark, dice.between(patience_us // 2, patience_us)
    return None, 0
