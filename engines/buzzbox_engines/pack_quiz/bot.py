"""Plays by guessing, since no sight has the answers."""

from buzzbox_engines.chance import Dice, dice_for
from buzzbox_engines.contract import BotSettings, Level, Thought
from buzzbox_engines.events import MS, SECOND, Action
from buzzbox_engines.pack_quiz import moves
from buzzbox_engines.pack_quiz.keypad import DONE
from buzzbox_engines.pack_quiz.sight import Asked, Kind, Own, Sight
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import TypedAnswer

QUICKEST_US = {Level.EASY: 3 * SECOND, Level.NORMAL: 2 * SECOND, Level.HARD: 1 * SECOND}
MEAN_LAG_US = 1 * SECOND
NEXT_KEY_US = 300 * MS


def think(memory: BotSettings, sight: Sight) -> Thought[BotSettings]:
    wrong = len(sight.floor.wrong) if sight.floor else 0
    dice = dice_for(memory.seed, sight.number * 1000 + wrong)
    delay_us = QUICKEST_US[memory.level] + dice.exponential(MEAN_LAG_US)
    if marks := moves.marks(sight):
        # A bot that plays cannot have said the answer. One that hosts marks by chance.
        return Thought(memory, dice.pick(marks) if sight.controls else marks[1], 1500 * MS)
    if sight.own is None:
        return Thought(memory)
    if sight.own.names:
        return Thought(memory, Action("name", dice.pick([*sight.own.names])), delay_us)
    if sight.own.cursor is not None or sight.own.draft:
        delay_us = NEXT_KEY_US
    return Thought(memory, sight.asked and _plan(sight, sight.asked, sight.own, dice), delay_us)


def _plan(sight: Sight, asked: Asked, own: Own, dice: Dice) -> Action | None:
    """At a seat with keys it does only what they can, so that a demo can work them."""
    if own.may_buzz and sight.phase is Phase.OPEN:
        return moves.BUZZ if asked.kind is Kind.CHOICE and dice.one_in(2) else None
    if moves.may_show(sight):
        return moves.SHOW
    if not (answers := moves.answers(sight)):
        return None
    if asked.kind is Kind.CHOICE:
        choice = dice.pick([at for at in range(len(answers)) if at not in asked.tried])
        if moves.steps(own.keys, len(answers)):
            return None if own.cursor == choice else moves.STEP
        return answers[choice]
    guess = str(dice.below(10 ** dice.between(1, 3))) if asked.kind is Kind.NUMBER else "?"
    if own.keys and asked.kind is Kind.NUMBER:
        return moves.digit(guess[len(own.draft) :][:1] or DONE)
    return TypedAnswer(sight.number, guess, right=False).action
