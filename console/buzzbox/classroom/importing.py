"""Tells the teacher what an import did to the class, and shows the names that it read."""

from collections.abc import Sequence
from dataclasses import replace

from buzzbox.classroom.classes import Member
from buzzbox.classroom.enrolment import Enrolment, Plan
from buzzbox.classroom.matching import recognised
from buzzbox.classroom.rosters.roster import Roster
from buzzbox.classroom.rosters.sheets import MOST_PUPILS, too_many
from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.text import shortened, tidy

LONGEST_CLASS_NAME = 60
NAMES_SHOWN = 40


def class_name_from(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= LONGEST_CLASS_NAME:
        raise InputError(f"a class needs a name of 1 to {LONGEST_CLASS_NAME} letters, such as 2B.")
    return name


def enrolment_in_words(enrolment: Enrolment, _: Words) -> list[str]:
    name, plan = enrolment.of.name, enrolment.plan
    staying = plan.unlisted if plan.choices.just_add else []
    pupils = [each.name for each in staying] + [each.name for each in plan.entries]
    count, names = len(pupils), some(pupils, _)
    if count == 1:
        said = [_("{name} has 1 pupil: {names}.", name=name, names=names)]
    else:
        said = [_("{name} has {count} pupils: {names}.", name=name, count=count, names=names)]
    if plan.members:
        if (kept := len(plan.known) + len(staying)) == 1:
            said.append(_("Kept the records of 1 pupil."))
        else:
            said.append(_("Kept the records of {count} pupils.", count=kept))
        if plan.joined:
            said.append(_("New: {names}.", names=some(plan.joined, _)))
    if renamed := plan.renamed[:NAMES_SHOWN]:
        changes = [
            _("{old} is now {new}", old=shortened(member.name), new=shortened(new))
            for member, new in renamed
        ]
        said.append(_("Renamed: {changes}.", changes=_.listed(changes)))
    return [*said, left_in_words(plan.left, _)] if plan.left else said


def edits_in_words(plan: Plan, _: Words) -> list[str]:
    """Says where the teacher's own edits prevail over the list."""
    said = []
    for edit in plan.edits:
        old, new = shortened(edit.listed), shortened(edit.name)
        if edit.moved_to:
            said.append(
                _("{name} was moved to {group}, and stays there.", name=old, group=edit.moved_to)
            )
        elif edit.is_merged or old != new:
            said.append(_("{old} is read as {new}, as you set it.", old=old, new=new))
    return said[:NAMES_SHOWN]


def warnings_about(roster: Roster, _: Words) -> list[str]:
    said = []
    if roster.lacks_roles:
        said.append(
            _(
                "This list does not say who is a pupil, so it may hold teachers and parents. "
                "Check the names."
            )
        )
    if commas := roster.commas:
        is_one = any(entry.name == commas.one for entry in roster.entries)
        names = some([commas.one] if is_one else commas.several, _)
        said.append(_("Read “{line}” as: {names}.", line=shortened(commas.line), names=names))
    return said


def together(uploaded: Roster, pasted: Roster) -> Roster:
    """Joins a file and the names pasted beside it. A child who is in both counts once."""
    listed = [
        Member(at, e.name, e.school_id, False, e.name, "", 0)
        for at, e in enumerate(uploaded.entries)
    ]
    again = recognised(pasted.entries, listed)
    more = (entry for at, entry in enumerate(pasted.entries) if at not in again)
    if len(entries := (*uploaded.entries, *more)) > MOST_PUPILS:
        raise too_many()
    return replace(
        uploaded,
        entries=entries,
        unread=uploaded.unread + pasted.unread,
        commas=uploaded.commas or pasted.commas,
    )


def left_in_words(left: Sequence[Member], _: Words) -> str:
    if not left:
        return ""
    return _(
        "No longer in the class: {names}. Their records stay until you erase them.",
        names=some([member.label for member in left], _),
    )


def some(names: Sequence[str], _: Words) -> str:
    shown, more = _.listed(map(shortened, names[:NAMES_SHOWN])), len(names) - NAMES_SHOWN
    return _("{names} and {count} more", names=shown, count=more) if more > 0 else shown
