"""What an import tells the teacher about the class."""

from collections.abc import Sequence

from buzzbox.classroom.rosters.names import shortened, tidy
from buzzbox.errors import InputError
from buzzbox.store.classes import Member
from buzzbox.store.enrolment import Enrolment, Entry

LONGEST_CLASS_NAME = 60
NAMES_SHOWN = 40


def class_name_from(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= LONGEST_CLASS_NAME:
        raise InputError(f"a class needs a name of 1 to {LONGEST_CLASS_NAME} letters, such as 2B.")
    return name


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def enrolment_in_words(enrolment: Enrolment, entries: Sequence[Entry]) -> list[str]:
    names = _some([entry.name for entry in entries])
    said = [f"{enrolment.of.name} has {counted(len(entries), 'pupil')}: {names}."]
    if not enrolment.is_new:
        said.append(
            f"Kept the records of {counted(len(entries) - len(enrolment.joined), 'pupil')}."
        )
        said += [f"New: {_some(enrolment.joined)}."] if enrolment.joined else []
    if enrolment.renamed:
        changes = [f"{shortened(old)} is now {shortened(new)}" for old, new in enrolment.renamed]
        said.append(f"Renamed: {', '.join(changes[:NAMES_SHOWN])}.")
    return [*said, left_in_words(enrolment.left)] if enrolment.left else said


def left_in_words(left: Sequence[Member]) -> str:
    if not left:
        return ""
    names = _some([member.label for member in left])
    return f"No longer in the class: {names}. Their records stay until `buzzbox class forget`."


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(map(shortened, names[:NAMES_SHOWN])) + more
