"""Tells the teacher what an import did to the class, and shows the names that it read."""

from collections.abc import Sequence

from buzzbox.classroom.classes import Member
from buzzbox.classroom.enrolment import Enrolment, Entry
from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.text import shortened, tidy

LONGEST_CLASS_NAME = 60
NAMES_SHOWN = 40


def class_name_from(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= LONGEST_CLASS_NAME:
        raise InputError(f"a class needs a name of 1 to {LONGEST_CLASS_NAME} letters, such as 2B.")
    return name


def enrolment_in_words(enrolment: Enrolment, entries: Sequence[Entry], _: Words) -> list[str]:
    name, count, names = enrolment.of.name, len(entries), _some([e.name for e in entries], _)
    if count == 1:
        said = [_("{name} has 1 pupil: {names}.", name=name, names=names)]
    else:
        said = [_("{name} has {count} pupils: {names}.", name=name, count=count, names=names)]
    if not enrolment.is_new:
        if (kept := count - len(enrolment.joined)) == 1:
            said.append(_("Kept the records of 1 pupil."))
        else:
            said.append(_("Kept the records of {count} pupils.", count=kept))
        if enrolment.joined:
            said.append(_("New: {names}.", names=_some(enrolment.joined, _)))
    if renamed := enrolment.renamed[:NAMES_SHOWN]:
        changes = [_("{old} is now {new}", old=shortened(a), new=shortened(b)) for a, b in renamed]
        said.append(_("Renamed: {changes}.", changes=_.listed(changes)))
    return [*said, left_in_words(enrolment.left, _)] if enrolment.left else said


def left_in_words(left: Sequence[Member], _: Words) -> str:
    if not left:
        return ""
    return _(
        "No longer in the class: {names}. Their records stay until `buzzbox class forget`.",
        names=_some([member.label for member in left], _),
    )


def _some(names: Sequence[str], _: Words) -> str:
    shown, more = _.listed(map(shortened, names[:NAMES_SHOWN])), len(names) - NAMES_SHOWN
    return _("{names} and {count} more", names=shown, count=more) if more > 0 else shown
