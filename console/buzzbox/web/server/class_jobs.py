"""Lists, edits and erases a class's pupils, as jobs in a process of their own.

The web process imports this module for its types, so what only a job needs is imported by the job.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec

from buzzbox.web.server import jobs
from buzzbox.web.server.jobs import NotFoundError, Result
from buzzbox.web.server.words import _

if TYPE_CHECKING:
    from sqlite3 import Connection

    from buzzbox.classroom.classes import Class, Member

Action = Literal["list", "add", "rename", "move", "leave", "return", "merge", "forget"]


class Details(msgspec.Struct):
    """Holds what the teacher has typed or chosen. Each action reads only what it needs."""

    name: str = ""
    reading: str | None = None
    to: Annotated[int, msgspec.Meta(ge=0, le=10**15)] = 0  # the new class, or the record to keep


class Job(msgspec.Struct):
    """Asks for something to be done to a class, or to one of its pupils."""

    action: Action
    class_id: int
    pupil_id: int | None
    details: Details


class Pupil(msgspec.Struct):
    """Describes a pupil to the host's page."""

    id: int
    name: str
    label: str
    reading: str
    badge: int
    has_left: bool
    answers: int


class Reply(msgspec.Struct):
    """Tells the host's page what was done, and how the class now stands."""

    said: list[str]
    pupils: list[Pupil]
    checksum: int  # as in `protocol.SchoolClass`
    ok: bool = True


def do(job: Job, folder: Path) -> Result:
    """The result's content is a `Reply`, as JSON."""
    from buzzbox.classroom.forgetting import scrub
    from buzzbox.storage.database import opened_to_edit, opened_to_read

    with (opened_to_read if job.action == "list" else opened_to_edit)(folder) as db:
        try:
            said = _act(db, folder, job)
        except NotFoundError:
            if job.action == "forget":
                scrub(db, folder)  # the last attempt may have stopped after deleting
            raise
        return Result(200, content=msgspec.json.encode(_reply(db, job.class_id, said)))


def _act(db: Connection, folder: Path, job: Job) -> list[str]:
    from buzzbox.classroom import editing

    group, details = class_with_id(db, job.class_id), job.details
    pupil = None if job.pupil_id is None else _member(db, group, job.pupil_id)
    match job.action:
        case "forget":
            return _forget(db, folder, group, pupil)
        case "add":
            return editing.add(db, group, details.name, details.reading or "", _)
        case "rename" if pupil:
            return editing.rename(db, group, pupil, details.name, details.reading, _)
        case "rename":
            return editing.rename_class(db, group, details.name, _)
        case "move" if pupil:
            return editing.move(db, group, pupil, class_with_id(db, details.to), _)
        case "leave" if pupil:
            return editing.leave(db, group, pupil, _)
        case "return" if pupil:
            return editing.bring_back(db, group, pupil, _)
        case "merge" if pupil:
            return editing.merge(db, group, pupil, _member(db, group, details.to), _)
        case _:
            return []


def _forget(db: Connection, folder: Path, group: Class, pupil: Member | None) -> list[str]:
    from buzzbox.classroom import forgetting

    copies = ", ".join(path.name for path in forgetting.damaged_copies(folder))
    forgetting.forget(db, folder, group.id, pupil.id if pupil else None)
    if pupil:
        said = [_("Erased {name}, with their answers.", name=pupil.label)]
    else:
        said = [_("Erased every pupil of {name}, with their answers.", name=group.name)]
    if copies:
        said.append(_("Also erased the damaged files {files}.", files=copies))
    return [*said, _("Delete any class lists and reports that you saved.")]


def _reply(db: Connection, class_id: int, said: list[str]) -> Reply:
    from buzzbox.classroom.classes import answer_counts, checksum, members_of
    from buzzbox.classroom.editing import reading_of

    members, answers = members_of(db, class_id), answer_counts(db, class_id)
    pupils = [
        Pupil(m.id, m.name, m.label, reading_of(m), m.badge, m.has_left, answers.get(m.id, 0))
        for m in members
    ]
    names = ((m.id, m.label, m.reading) for m in members if not m.has_left)
    return Reply(said, pupils, checksum(names))


def class_with_id(db: Connection, class_id: int) -> Class:
    from buzzbox.classroom.classes import classes

    for each in classes(db):
        if each.id == class_id:
            return each
    raise NotFoundError(_("There is no such class."))


def _member(db: Connection, group: Class, pupil_id: int) -> Member:
    from buzzbox.classroom.classes import members_of

    for each in members_of(db, group.id):
        if each.id == pupil_id:
            return each
    raise NotFoundError(_("That pupil is no longer in this class."))


if __name__ == "__main__":
    jobs.serve(Job, do)
