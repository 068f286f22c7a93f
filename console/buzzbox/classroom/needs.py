"""Works out from a pupil's answers what they need help with.

Every child slips and guesses, some far more than others. So a need is named only when it explains
a pupil's answers much better than that pupil's own rate of slips does.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from buzzbox_engines import counting
from buzzbox_engines.counting import Grade, Mistake, Skill

ENOUGH_ANSWERS = 10
LEAST_SHARE_MISSED = 0.2  # less is not worth a teacher's time, however sure we are
FEWEST_MISSES = 4
OFTEN = 0.3  # the share missed of a skill that is not yet known
ODDS = 8  # how much better a need must explain the answers
ODDS_TO_SUSPECT = 0.5  # and so to ask more about it
MOST_SUSPECTS = 2  # or none of them would get enough questions
# How common each rate of slips is taken to be, and how often a need may show.
SLIP_RATES = {0.03: 0.25, 0.08: 0.3, 0.15: 0.25, 0.23: 0.14, 0.33: 0.06}
SHOWS = (0.3, 0.4, 0.55, 0.7, 0.9)
IN_THE_TYPICAL_WAY = 0.85
ALL_AT_SEA = 0.15  # the share of pupils with a need who go wrong in no particular way
FEWEST_TO_CLEAR = 5  # answers, mostly right, which show that a pupil is not just guessing
KINDS_OF_SLIP = 4  # that are about as likely as each other when there are no choices
THINGS = (Skill.SEEING_HOW_MANY, Skill.COUNTING_OBJECTS)  # every other skill is one of sequences


class Answer(NamedTuple):
    """Holds one stored answer, with its question and its grade."""

    kind: str
    skill: Skill
    shown: tuple[str, ...]
    expected: str
    said: str | None
    grade: Grade
    mistake: Mistake | None
    offered: tuple[Mistake, ...]  # what the wrong choices stood for, if there were choices
    lesson: int = 0
    year: int | None = None  # whose numbers it used, if that is known


class Need(NamedTuple):
    """Names what a pupil needs help with: a skill, a mistake made in any skill, or everything."""

    skill: Skill | None = None
    mistake: Mistake | None = None

    @property
    def key(self) -> str:
        """Gives the word that stands for it in a drill's `focus`, and in the database."""
        return str(self.skill or self.mistake or counting.EVERYTHING)


_TYPICAL = {
    Skill.COUNTING_BACK: Mistake.WRONG_DIRECTION,
    Skill.BACK_IN_STEPS: Mistake.WRONG_DIRECTION,
    Skill.CHANGING_DIRECTION: Mistake.WRONG_DIRECTION,
    Skill.CROSSING_TENS: Mistake.BOUNDARY,
    Skill.CROSSING_HUNDREDS: Mistake.BOUNDARY,
}
_EITHER_WAY = (Skill.CROSSING_TENS, Skill.CROSSING_HUNDREDS, Skill.BELOW_ZERO)
EVERYTHING = Need()
NEEDS = (
    *(Need(skill, _TYPICAL.get(skill)) for skill in Skill),
    *(Need(None, mistake) for mistake in counting.HABITS),
    EVERYTHING,
)
NEEDS_BY_KEY = {need.key: need for need in NEEDS}


class Finding(NamedTuple):
    """Holds a need that a pupil's answers show, with the evidence for it."""

    need: Need
    misses: int
    chances: int
    example: Answer
    year: int = 0  # whose numbers it showed with


class _Case(NamedTuple):
    """Holds all that the odds need to know about one answer."""

    tests_it: bool
    right: bool
    typical: bool | None  # None where the typical mistake could not be made
    by_chance: float  # that a slip would be this very mistake


def findings_in(answers: Sequence[Answer]) -> list[Finding]:
    """Finds needs. A miscount of things says nothing about sequences, so the two are kept apart."""
    return _in_things(answers) + _in_sequences(sequences_in(answers))


def sequences_in(answers: Sequence[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.skill not in THINGS]


def _in_things(answers: Sequence[Answer]) -> list[Finding]:
    """Both skills are counting things, so together they can show what neither has answers for."""
    things = [answer for answer in answers if answer.skill in THINGS]
    is_at_sea = (
        len(things) >= ENOUGH_ANSWERS
        and _missed(OFTEN, things)
        and _log_odds(EVERYTHING, things) >= math.log(ODDS)
    )
    findings = []
    for need in map(Need, THINGS):
        found = _finding(need, things, FEWEST_MISSES if is_at_sea else ENOUGH_ANSWERS)
        if found and (is_at_sea or _log_odds(need, answers) >= math.log(ODDS)):
            findings.append(found)
    return findings


def _in_sequences(answers: Sequence[Answer]) -> list[Finding]:
    """Lists the clearest first. A mistake that one need explains counts towards no other."""
    findings: list[Finding] = []
    unexplained = list(answers)
    candidates = {n: found for n in NEEDS if (found := _finding(n, answers))}
    while candidates:
        odds = {need: _log_odds(need, unexplained) for need in candidates}
        need = max(odds, key=odds.__getitem__)
        if odds[need] < math.log(ODDS):
            break
        # A child who cannot count back in ones cannot in fives either: begin with the ones.
        alike = (n for n in odds if n == need or (n.mistake and n.mistake is need.mistake))
        need = next(each for each in alike if odds[each] >= math.log(ODDS))
        findings.append(candidates.pop(need))
        candidates.pop(EVERYTHING, None)  # a child with one real need also has to guess at times
        unexplained = [answer for answer in unexplained if not _explains(need, answer)]
    return findings


def suspected_needs(answers: Sequence[Answer]) -> list[Need]:
    """Lists the needs for which there is some evidence, however thin, the likeliest first."""
    odds, sequences = {}, sequences_in(answers)
    for need in NEEDS:
        evidence = answers if need.skill in THINGS else sequences
        if need != EVERYTHING and any(not a.grade.right and _explains(need, a) for a in evidence):
            odds[need] = _log_odds(need, evidence)
    suspects = [need for need in odds if odds[need] >= math.log(ODDS_TO_SUSPECT)]
    return sorted(suspects, key=odds.__getitem__, reverse=True)[:MOST_SUSPECTS]


def slow_skills(answers: Sequence[Answer]) -> list[Skill]:
    """Lists the skills that a pupil gets right, but mostly after the teacher's limit."""
    asked = Counter(answer.skill for answer in answers)
    right = Counter(answer.skill for answer in answers if answer.grade.right)
    slow = Counter(answer.skill for answer in answers if answer.grade is Grade.SLOW)
    known = (skill for skill in Skill if right[skill] > (1 - OFTEN) * asked[skill])
    return [skill for skill in known if ENOUGH_ANSWERS <= right[skill] < 2 * slow[skill]]


def _finding(need: Need, answers: Sequence[Answer], enough: int = ENOUGH_ANSWERS) -> Finding | None:
    chances = [answer for answer in answers if _tests(need, answer)]
    misses = [answer for answer in chances if not answer.grade.right and _explains(need, answer)]
    share = OFTEN if need == EVERYTHING else LEAST_SHARE_MISSED
    if len(chances) < enough or len(misses) < max(share * len(chances), FEWEST_MISSES):
        return None
    if need.skill and not _missed(share, [a for a in answers if a.skill is need.skill]):
        return None
    if need == EVERYTHING and _misses_are_confined(answers):
        return None
    example = max(reversed(misses), key=lambda a: (a.mistake is need.mistake, a.said is not None))
    return Finding(need, len(misses), len(chances), example)


def _missed(share: float, answers: Sequence[Answer]) -> bool:
    return sum(not answer.grade.right for answer in answers) >= share * len(answers) > 0


def _misses_are_confined(answers: Sequence[Answer]) -> bool:
    """Tells whether the misses are all in one skill, even one asked too seldom to be named."""
    rests = ([a for a in answers if not _tests(Need(skill), a)] for skill in Skill)
    return any(len(rest) >= FEWEST_TO_CLEAR and not _missed(OFTEN, rest) for rest in rests)


def _goes_back(answer: Answer) -> bool:
    if answer.skill in _EITHER_WAY and answer.shown:
        first, second, *_ = (*answer.shown, answer.expected)
        return second.lstrip("-").isdigit() and int(second) < int(first)
    return answer.skill in (Skill.COUNTING_BACK, Skill.BACK_IN_STEPS)


def _tests(need: Need, answer: Answer) -> bool:
    if need.skill is Skill.COUNTING_BACK:  # 40, 39 and 40, 30 need it too
        return _goes_back(answer)
    if need.skill:
        return answer.skill is need.skill
    return need.mistake is None or could_make(need.mistake, answer)


def _explains(need: Need, answer: Answer) -> bool:
    typical = need.mistake is not None and answer.mistake is need.mistake
    return need == EVERYTHING or typical or (need.skill is not None and _tests(need, answer))


def could_make(mistake: Mistake, answer: Answer) -> bool:
    if answer.offered or answer.mistake is mistake:
        return answer.mistake is mistake or mistake in answer.offered
    if answer.said is None or answer.kind == "spot":  # no number was given
        return False
    return mistake is not Mistake.REVERSED_DIGITS or _is_reversible(answer)


def _is_reversible(answer: Answer) -> bool:
    digits = answer.expected.lstrip("-")
    return digits.isdigit() and digits != digits[::-1] and not digits.endswith("0")


def _case(need: Need, answer: Answer) -> _Case:
    possible = need.mistake is not None and could_make(need.mistake, answer)
    alike = answer.offered.count(answer.mistake)
    by_chance = alike / len(answer.offered) if alike else 1 / KINDS_OF_SLIP
    typical = answer.mistake is need.mistake if possible else None
    # A child who looks for 31, and finds no such choice, has to guess.
    in_vain = need.mistake is Mistake.REVERSED_DIGITS and answer.offered and _is_reversible(answer)
    return _Case(bool(in_vain) or _tests(need, answer), answer.grade.right, typical, by_chance)


def _log_odds(need: Need, answers: Sequence[Answer]) -> float:
    # Its typical mistake spills into other skills, and there it is no sign of carelessness.
    counted = (
        a for a in answers if not a.mistake or a.mistake is not need.mistake or _tests(need, a)
    )
    cases = Counter(_case(need, answer) for answer in counted)
    return _log_likelihood(need, SHOWS, cases) - _log_likelihood(need, (0,), cases)


def _log_likelihood(need: Need, how_often: tuple[float, ...], cases: Counter[_Case]) -> float:
    logs = [math.log(common) for common, *_ in _kinds_of_pupil(need, how_often)]
    for case, count in cases.items():
        logs = [
            a + count * b for a, b in zip(logs, _log_chances(need, how_often, case), strict=True)
        ]
    most = max(logs)
    return most + math.log(sum(math.exp(each - most) for each in logs))


@cache
def _kinds_of_pupil(
    need: Need, how_often: tuple[float, ...]
) -> list[tuple[float, float, float, bool]]:
    """Lists how common each kind is, with their slips, how often the need shows, and if at sea."""
    # A habit is one mistake by definition. Any other need may show as mistakes of every kind.
    is_habit = need.mistake and not need.skill
    ways = {False: 1.0} if is_habit else {False: 1 - ALL_AT_SEA, True: ALL_AT_SEA}
    return [
        (common * share / len(how_often), slips, shows, at_sea)
        for slips, common in SLIP_RATES.items()
        for shows in how_often
        for at_sea, share in ways.items()
    ]


@cache  # there are few cases, and a class is read after every lesson
def _log_chances(need: Need, how_often: tuple[float, ...], case: _Case) -> list[float]:
    kinds = _kinds_of_pupil(need, how_often)
    return [
        math.log(_chance(need, case, slips, shows, at_sea)) for _, slips, shows, at_sea in kinds
    ]


def _chance(need: Need, case: _Case, slips: float, shows: float, at_sea: bool) -> float:
    """Gives the chance of this answer, from a pupil whose need shows this often."""
    without = 1 - slips if case.right else slips * case.by_chance
    guessing = 1 / 3 if case.right else 2 / 3 * case.by_chance
    typically = 0 if case.typical is None else IN_THE_TYPICAL_WAY if need.skill else 1
    showing = typically * bool(case.typical) + (1 - typically) * guessing
    if at_sea:
        showing = 0 if case.right else case.by_chance
    return shows * showing + (1 - shows) * without if case.tests_it else without
