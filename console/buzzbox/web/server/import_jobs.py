"""Previews or imports a class list, as a job in a process of its own.

The web process imports this module for its types, so what only a job needs is imported by the job.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from buzzbox.errors import InputError
from buzzbox.i18n.phrases import translated
from buzzbox.web.server import jobs
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.words import _

if TYPE_CHECKING:
    from buzzbox.classroom.enrolment import Plan
    from buzzbox.classroom.rosters.roster import Roster


class Import(msgspec.Struct, tag=True):
    """Asks for a class to be made or updated from an uploaded list, or what that would do."""

    name: str
    file: str
    content: bytes
    pasted: bytes  # more names, beside a file
    columns: tuple[str, ...]
    sheet: str | None
    encoding: str | None
    split: bool | None
    headed: bool
    every_line: bool
    preview: bool
    just_add: bool
    renames: dict[int, bool]
    seen: int | None
    keep_names: tuple[int, ...] = ()


def do(job: Import, folder: Path) -> Result:
    return _preview(job, folder) if job.preview else _import(job, folder)


def _import(job: Import, folder: Path) -> Result:
    from buzzbox.classroom.enrolment import ChangedError, Choices, enrol
    from buzzbox.classroom.importing import (
        class_name_from,
        edits_in_words,
        enrolment_in_words,
        warnings_about,
    )
    from buzzbox.storage.database import opened

    name = class_name_from(job.name)
    roster = _read(job, name)
    try:
        with opened(folder) as db:
            choices = Choices(job.just_add, job.renames, job.seen, job.keep_names)
            done = enrol(db, name, roster.entries, choices)
    except ChangedError:
        return Result(409, [_("The class has changed meanwhile. Check the list again.")])
    # After a preview, the teacher has already seen how the list was read.
    reading = [*_account(roster), *warnings_about(roster, _)] if job.seen is None else []
    return Result(200, [*reading, *edits_in_words(done.plan, _), *enrolment_in_words(done, _)])


def _preview(job: Import, folder: Path) -> Result:
    """Answers with a plan, or with the question that must come first. See `host-import.js`."""
    from buzzbox.classroom.enrolment import plan_for
    from buzzbox.classroom.importing import class_name_from, edits_in_words, warnings_about
    from buzzbox.classroom.rosters.columns import ColumnsError
    from buzzbox.storage.database import opened_to_read

    def showing(**fields: object) -> Result:
        return Result(200, content=msgspec.json.encode({"ok": True, "said": [], **fields}))

    name = class_name_from(job.name)
    try:
        roster = _read(job, name)
    except ColumnsError as doubt:
        if not doubt.excerpt.columns:  # they are all about parents
            raise InputError(_("This list has no pupils' names in it.")) from None
        return showing(excerpt=doubt.excerpt._asdict())
    if roster.commas:
        return showing(commas=roster.commas._asdict())
    with opened_to_read(folder) as db:
        plan = plan_for(db, name, roster.entries)
    return showing(
        said=[*_account(roster), *edits_in_words(plan, _)],
        warnings=warnings_about(roster, _),
        unread=roster.unread,
        excerpt=roster.excerpt and roster.excerpt._asdict(),
        plan=_for_the_page(plan),
    )


def _account(roster: Roster) -> list[str]:
    return [translated(sentence, _) for sentence in roster.understood]


def _for_the_page(plan: Plan) -> dict[str, object]:
    """Keeps those in an offer apart, so that the page can show either answer with no new job."""
    offered = {offer.member.id: True for offer in plan.offers}
    taken = plan.choosing(just_add=False, renames=offered)
    likely = plan.choosing(just_add=False, renames=plan.likely_renames)
    return {
        "version": plan.version,
        "listed": len(plan.entries),
        "joined": taken.joined,
        "unlisted": [member.label for member in taken.unlisted],
        "respelt": [to for m, to in taken.renamed if m.id not in offered],
        "offers": [
            {
                "pupil": offer.member.id,
                "from": offer.member.label,
                "to": offer.to,
                "choice": "rename" if offer.is_likely else "apart",
                "hasLeft": offer.member.has_left,
            }
            for offer in plan.offers
        ],
        "add": likely.looks_like_an_addition,
    }


def _read(job: Import, name: str) -> Roster:
    from buzzbox.classroom.importing import together
    from buzzbox.classroom.rosters.columns import ColumnsError
    from buzzbox.classroom.rosters.roster import Hints, read_roster

    hints = Hints(job.columns, job.sheet, job.encoding, name, job.split, job.headed, job.every_line)
    if not job.pasted:
        return read_roster(job.content, job.file, hints)
    roster = read_roster(job.content, job.file, replace(hints, split=None))
    if roster.commas:  # or else the answer was about the pasted names alone
        roster = read_roster(job.content, job.file, hints)
    try:
        hints = Hints(split=job.split, every_line=job.every_line)
        return together(roster, read_roster(job.pasted, "pasted.txt", hints))
    except ColumnsError:  # the columns that the teacher picks are the file's
        raise InputError(_("Beside a file, paste just one name a line.")) from None


if __name__ == "__main__":
    jobs.serve(Import, do)
