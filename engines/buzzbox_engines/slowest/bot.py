"""Plays a seat, pressing after a reaction time that suits its level."""

from buzzbox_engines.chance import dice_for
from buzzbox_engines.contract import BotSettings, Level, Thought
from buzzbox_engines.events import HOST, MS, SECOND, Action, Key
from buzzbox_engines.slowest.sight import Sight
from buzzbox_engines.slowest.state import Phase

QUICKEST_US = {Level.EASY: 380 * MS, Level.NORMAL: 240 * MS, Level.HARD: 170 * MS}
MEAN_LAG_US = {Level.EASY: 160 * MS, Level.NORMAL: 80 * MS, Level.HARD: 35 * MS}
ROUNDS_PER_SLIP = {Level.EASY: 12, Level.NORMAL: 25, Level.HARD: 60}
READING_A_KEY_US = 150 * MS
IN_A_LESSON_US = (900 * MS, 450 * MS)


def think(memory: BotSettings, sight: Sight) -> Thought[BotSettings]:
    if sight.phase is Phase.RESTING and sight.viewer == HOST:
        # Only where bots play alone. One that stands in for a lost phone must let the game rest.
        return Thought(memory, Action("go-on"), SECOND)
    if not sight.may_press:
        return Thought(memory)
    if sight.lesson:  # it makes no faults, and is slow enough to be beaten
        press = Action("press", sight.key or Key.A) if sight.cued else None
        return Thought(
            memory, press, IN_A_LESSON_US[sight.lesson.race % 2] + sight.viewer * 20 * MS
        )
    dice, odds = dice_for(memory.seed, sight.attempt), ROUNDS_PER_SLIP[memory.level]
    jumpy, fooled, fumbles = dice.one_in(odds), dice.one_in(odds // 4), dice.one_in(odds)
    dozes = dice.one_in(4 * odds)
    reaction_us = QUICKEST_US[memory.level] + dice.exponential(MEAN_LAG_US[memory.level])
    guess = Action("press", dice.pick(tuple(Key)) if sight.options.choice else Key.A)
    if sight.cued:
        if dozes:
            return Thought(memory)
        press = Action("press", sight.key) if sight.key and not fumbles else guess
        return Thought(memory, press, reaction_us + (READING_A_KEY_US if sight.key else 0))
    if sight.phase is Phase.DECOY and fooled:
        return Thought(memory, guess, reaction_us)
    if sight.phase is Phase.READY and jumpy:
        return Thought(memory, guess, dice.between(800 * MS, 2500 * MS))
    return Thought(memory)
