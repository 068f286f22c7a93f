"""Plans a pupil's next lesson from their answers: what to test, to come back to, and to leave.

Time is counted in the class's lessons, because a Pi's date cannot be trusted.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from buzzbox.classroom.needs import ENOUGH_ANSWERS, Answer, suspected_needs
from buzzbox_engines.counting import Grade, Plan, Skill

RETURNS = (1, 3, 7, 15)  # lessons after a bad one: the gaps are 1, 2, 4 and 8
FEWEST_IN_A_RETURN = 2  # answers, or else the return is still owed
LESSONS_TO_REST = 4  # from the next year's numbers, once they have been too hard
MASTERY_ANSWERS = 12  # the latest, of which one may be slow or wrong


def went_badly(missed: int, asked: int) -> bool:
    return missed >= 2 and 3 * missed >= asked


def plan_for(answers: Sequence[Answer], lessons: Sequence[int], *, is_resting: bool) -> Plan:
    """Takes a pupil's recent answers and the ids of their class's lessons, both oldest first."""
    # A habit has no skill of its own, and shows best in counting on.
    suspects = (need.skill or Skill.COUNTING_ON for need in suspected_needs(answers))
    in_doubt = tuple(dict.fromkeys(suspects))
    by_skill = {skill: [each for each in answers if each.skill is skill] for skill in Skill}
    due = tuple(skill for skill, its in by_skill.items() if _is_due(its, lessons))
    years = {skill: _year_mastered(its) for skill, its in by_skill.items()}
    mastered = {s: year for s, year in years.items() if year is not None and s not in in_doubt}
    return Plan(in_doubt, due, mastered, may_move_on=not (in_doubt or due or is_resting))


def _is_due(answers: Sequence[Answer], lessons: Sequence[int]) -> bool:
    """A return waits for a pupil who is away, or whose lesson is of another kind."""
    asked = Counter(answer.lesson for answer in answers)
    missed = Counter(answer.lesson for answer in answers if not answer.grade.right)
    bad = [lesson for lesson in missed if went_badly(missed[lesson], asked[lesson])]
    if not bad:
        return False
    since = lessons[bisect_right(lessons, max(bad)) :]
    latest_return = max(after for after in RETURNS if after <= len(since) + 1)
    return sum(asked[lesson] for lesson in since[latest_return - 1 :]) < FEWEST_IN_A_RETURN


def _year_mastered(answers: Sequence[Answer]) -> int | None:
    """Gives the year of the latest answer, if the pupil is fluent with that year's numbers."""
    year = answers[-1].year if answers else None
    latest = [answer for answer in answers if answer.year == year][-MASTERY_ANSWERS:]
    lapses = sum(answer.grade is not Grade.FLUENT for answer in latest)
    return year if len(latest) >= ENOUGH_ANSWERS and lapses <= 1 else None
