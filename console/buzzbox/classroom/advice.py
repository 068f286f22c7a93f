"""Puts a need, and the evidence for it, into a teacher's words."""

from typing import NamedTuple

from buzzbox.classroom.follow_ups import Verdict
from buzzbox.classroom.needs import Finding, Need
from buzzbox.i18n.languages import Words
from buzzbox_engines.counting import Mistake, Skill


class Advice(NamedTuple):
    """Puts one need into a teacher's words."""

    topic: str  # "Help Ada with …"
    such_as: str
    to_try: str


def advice_on(need: Need, _: Words) -> Advice:
    advice: dict[Skill | Mistake | None, Advice] = {
        Skill.SEEING_HOW_MANY: Advice(
            # Translators: This and its like complete “Help Ada with …”, and are also headings.
            _("seeing how many"),
            _("up to six dots"),
            _(
                "Flash dice faces and fingers for two seconds, and ask how they "
                "saw it: “two and two”."
            ),
        ),
        Skill.COUNTING_OBJECTS: Advice(
            _("counting objects"),
            _("7 to 20 dots"),
            _("Move counters onto a ten-frame one at a time, with one number word for each."),
        ),
        Skill.COUNTING_ON: Advice(
            _("counting on"),
            # Translators: Write the numbers in all this advice in your language's digits.
            _("as in 24, 25, 26"),
            _("Count aloud along a number track, pointing, from a different start each time."),
        ),
        Skill.COUNTING_BACK: Advice(
            _("counting back"),
            _("as in 17, 16, 15"),
            _(
                "Count five numbers up a number line, then the same five down. "
                "Take cubes off a tower."
            ),
        ),
        Skill.CROSSING_TENS: Advice(
            _("crossing tens"),
            _("39 to 40, or 40 to 39"),
            _(
                "Count in tens first. Then count from 37 to 43 and back with "
                "straws, bundling each ten."
            ),
        ),
        Skill.CROSSING_HUNDREDS: Advice(
            _("crossing hundreds"),
            _("199 to 200, or 200 to 199"),
            _(
                "Count from 197 to 203 and back with base-ten blocks, swapping "
                "ten tens for a hundred."
            ),
        ),
        Skill.COUNTING_IN_STEPS: Advice(
            _("counting in steps"),
            _("5, 10, 15"),
            _("Take one step size at a time. Colour it on a hundred square, then count it aloud."),
        ),
        Skill.BACK_IN_STEPS: Advice(
            _("counting back in steps"),
            _("40, 30, 20"),
            _("Draw the jumps forwards on a number line, then follow the same jumps back."),
        ),
        Skill.CHANGING_DIRECTION: Advice(
            _("changing direction"),
            _("6, 7, 6"),
            _("Walk a floor number line while counting, and turn round at each end."),
        ),
        Skill.MULTIPLES: Advice(
            _("multiples"),
            _("fizz buzz"),
            _("Play with one times table only, with its multiples marked on a hundred square."),
        ),
        Skill.BELOW_ZERO: Advice(
            _("counting below zero"),
            # Translators: In right-to-left text, put U+200E before the minus sign.
            _("1, 0, -1"),
            _(
                "Count down and up an upright number line, such as a "
                "thermometer, saying zero aloud."
            ),
        ),
        Mistake.REVERSED_DIGITS: Advice(
            _("reversed digits"),
            _("31 for 13"),
            _(
                "Build 13 and 31 side by side with tens and ones, and label "
                "them with place-value cards."
            ),
        ),
        Mistake.SKIPPED: Advice(
            _("skipping numbers"),
            _("6, 7, 9"),
            _("Slow the count down, with a finger on each number as it is said."),
        ),
        Mistake.REPEATED: Advice(
            _("repeating numbers"),
            _("6, 7, 7"),
            _(
                "Check that they know the question is “what comes next?”, and "
                "move a counter each time."
            ),
        ),
        None: Advice(
            _("most of these questions"),
            _("they may be guessing"),
            _("Watch one turn, to see that they know how to answer. Then try smaller numbers."),
        ),
    }
    return advice[need.skill or need.mistake]


def as_said(answer: int | str, _: Words) -> str:
    # Translators: What a child says in place of a number in the game of fizz buzz.
    words = {"fizz": _("fizz"), "buzz": _("buzz"), "fizzbuzz": _("fizzbuzz")}
    return words.get(str(answer)) or _.language.figures(answer)


def how_often(finding: Finding, _: Words) -> str:
    need, misses, chances = finding.need, finding.misses, finding.chances
    if need.mistake and not need.skill:
        return _("{misses} times in {chances} chances.", misses=misses, chances=chances)
    return _("Missed {misses} of {chances}.", misses=misses, chances=chances)


def evidence(finding: Finding, _: Words) -> str:
    answer, count = finding.example, how_often(finding, _)
    if answer.said is None or answer.kind == "spot":
        return count
    said, right = as_said(answer.said, _), as_said(answer.expected, _)
    if shown := _.listed(answer.shown[-2:]):
        example = _(
            "After “{shown}” they said {said}, not {right}.", shown=shown, said=said, right=right
        )
    else:
        example = _("Counting dots, they said {said}, not {right}.", said=said, right=right)
    return f"{count} {example}"


def change_in_words(verdict: Verdict, _: Words) -> str:
    return {
        "better": _("Better than before"),
        "worse": _("Worse than before"),
        "chance": _("Too early to say: the change is within chance"),
        "few": _("Too early to say: too few answers"),
    }[verdict]
