"""Classes and answers, made to order."""

from buzzbox.classroom.classes import pupils_of, record_answers
from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox_engines.counting import Grade, Mistake, Skill
from buzzbox_engines.events import fact

RIGHT = {
    "kind": "missing",
    "skill": Skill.COUNTING_ON,
    "shown": (10, 11, 12),
    "expected": 13,
    "said": 13,
    "grade": Grade.FLUENT,
    "mistake": None,
    "offered": (Mistake.REVERSED_DIGITS, Mistake.SKIPPED),
    "took_us": 2_000_000,
}
SLOW = RIGHT | {"grade": Grade.SLOW}
SILENT = RIGHT | {"said": None, "grade": Grade.NONE, "offered": ()}
REVERSED = RIGHT | {"said": 31, "grade": Grade.WRONG, "mistake": Mistake.REVERSED_DIGITS}
SKIPPED = RIGHT | {"said": 14, "grade": Grade.WRONG, "mistake": Mistake.SKIPPED}
OVER_A_TEN = RIGHT | {
    "skill": Skill.CROSSING_TENS,
    "shown": (38, 39),
    "expected": 40,
    "said": 40,
    "offered": (Mistake.BOUNDARY, Mistake.REPEATED),
}
WRONG_TEN = OVER_A_TEN | {"said": 30, "grade": Grade.WRONG, "mistake": Mistake.BOUNDARY}


def dots(number, off_by=0):
    """A Reception answer. One too many is marked as a skip, and one too few as a repeat."""
    return RIGHT | {
        "kind": "dots",
        "skill": Skill.SEEING_HOW_MANY if number <= 6 else Skill.COUNTING_OBJECTS,
        "shown": (),
        "expected": number,
        "said": number + off_by,
        "grade": Grade.WRONG if off_by else Grade.FLUENT,
        "mistake": {0: None, 1: Mistake.SKIPPED, -1: Mistake.REPEATED}[off_by],
        "offered": (Mistake.SKIPPED, Mistake.REPEATED),
        "year": 0,
    }


def right_in(**counts):
    """So many right answers in each skill, in Year 2."""
    return [RIGHT | {"skill": s, "year": 2} for s, count in counts.items() for _ in range(count)]


def class_of(db, *pupils, name="2B"):
    """A pupil is a name, or a name and the school's id."""
    return enrol(db, name, [Entry(p) if isinstance(p, str) else Entry(*p) for p in pupils]).of


def mark(db, group, *answers, lesson=1):
    """A list of answers for each pupil, in the roster's order."""
    pupils = zip(pupils_of(db, group.id), answers, strict=False)
    facts = [fact("answer", pupil=p.id, **each) for p, theirs in pupils for each in theirs]
    with db:
        record_answers(db, lesson, group.id, facts)
