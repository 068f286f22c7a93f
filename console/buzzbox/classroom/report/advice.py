"""Each need in a teacher's words."""

from typing import NamedTuple

from buzzbox.classroom.needs import Finding, Need
from buzzbox_engines.counting import Mistake, Skill


class Advice(NamedTuple):
    topic: str  # "Help Ada with …"
    such_as: str
    to_try: str


_ADVICE: dict[Skill | Mistake | None, Advice] = {
    Skill.SEEING_HOW_MANY: Advice(
        "seeing how many",
        "up to six dots",
        "Flash dice faces and fingers for two seconds, and ask how they saw it: “two and two”.",
    ),
    Skill.COUNTING_OBJECTS: Advice(
        "counting objects",
        "7 to 20 dots",
        "Move counters onto a ten-frame one at a time, with one number word for each.",
    ),
    Skill.COUNTING_ON: Advice(
        "counting on",
        "as in 24, 25, 26",
        "Count aloud along a number track, pointing, from a different start each time.",
    ),
    Skill.COUNTING_BACK: Advice(
        "counting back",
        "as in 17, 16, 15",
        "Count five numbers up a number line, then the same five down. Take cubes off a tower.",
    ),
    Skill.CROSSING_TENS: Advice(
        "crossing tens",
        "39 to 40, or 40 to 39",
        "Count in tens first. Then count from 37 to 43 and back with straws, bundling each ten.",
    ),
    Skill.CROSSING_HUNDREDS: Advice(
        "crossing hundreds",
        "199 to 200, or 200 to 199",
        "Count from 197 to 203 and back with base-ten blocks, swapping ten tens for a hundred.",
    ),
    Skill.COUNTING_IN_STEPS: Advice(
        "counting in steps",
        "5, 10, 15",
        "Take one step size at a time. Colour it on a hundred square, then count it aloud.",
    ),
    Skill.BACK_IN_STEPS: Advice(
        "counting back in steps",
        "40, 30, 20",
        "Draw the jumps forwards on a number line, then follow the same jumps back.",
    ),
    Skill.CHANGING_DIRECTION: Advice(
        "changing direction",
        "6, 7, 6",
        "Walk a floor number line while counting, and turn round at each end.",
    ),
    Skill.MULTIPLES: Advice(
        "multiples",
        "fizz buzz",
        "Play with one times table only, with its multiples marked on a hundred square.",
    ),
    Skill.BELOW_ZERO: Advice(
        "counting below zero",
        "1, 0, -1",
        "Count down and up an upright number line, such as a thermometer, saying zero aloud.",
    ),
    Mistake.REVERSED_DIGITS: Advice(
        "reversed digits",
        "31 for 13",
        "Build 13 and 31 side by side with tens and ones, and label them with place-value cards.",
    ),
    Mistake.SKIPPED: Advice(
        "skipping numbers",
        "6, 7, 9",
        "Slow the count down, with a finger on each number as it is said.",
    ),
    Mistake.REPEATED: Advice(
        "repeating numbers",
        "6, 7, 7",
        "Check that they know the question is “what comes next?”, and move a counter each time.",
    ),
    None: Advice(
        "most of these questions",
        "they may be guessing",
        "Watch one turn, to see that they understand the keys. Then try the year below.",
    ),
}


def advice_on(need: Need) -> Advice:
    return _ADVICE[need.skill or need.mistake]


def evidence(finding: Finding) -> str:
    need, misses, chances, answer = finding
    is_habit = need.mistake and not need.skill
    how_often = (
        f"{misses} times in {chances} chances" if is_habit else f"Missed {misses} of {chances}"
    )
    if answer.said is None or answer.kind == "spot":
        return f"{how_often}."
    asked = f"After “{', '.join(answer.shown[-2:])}”" if answer.shown else "Counting dots,"
    return f"{how_often}. {asked} they said {answer.said}, not {answer.expected}."
