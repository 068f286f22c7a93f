"""Forgets a class, as a job in a process of its own.

The web process imports this module for `run`, so what only a job needs is imported by the job.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from buzzbox.web.server import jobs
from buzzbox.web.server.jobs import NotFoundError, Result
from buzzbox.web.server.words import _

if TYPE_CHECKING:
    from sqlite3 import Connection

    from buzzbox.classroom.classes import Class


class Forget(msgspec.Struct, tag=True):
    """Asks for a class to be erased, with its pupils and their answers."""

    class_id: int


Job = Forget


def run(job: Job, data: str) -> Result:
    return jobs.run(__name__, job, data)


def do(job: Job, folder: Path) -> Result:
    """Does a job in this process."""
    try:
        match job:
            case Forget():
                return _forget(job, folder)
    except Exception as error:
        return jobs.failure(error)


def _forget(job: Forget, folder: Path) -> Result:
    from buzzbox.classroom import forgetting
    from buzzbox.storage.database import FILE, opened, opened_to_read

    copies = ", ".join(path.name for path in forgetting.damaged_copies(folder))
    with (opened if (folder / FILE).exists() else opened_to_read)(folder) as db:
        try:
            found = _class(db, job.class_id)
        except NotFoundError:
            forgetting.scrub(db, folder)  # the last attempt may have stopped after deleting
            raise
        forgetting.forget(db, folder, found.id)
    said = [_("Erased every pupil of {name}, with their answers.", name=found.name)]
    if copies:
        said.append(_("Also erased the damaged files {files}.", files=copies))
    return Result(200, [*said, _("Delete any class lists and reports that you saved.")])


def _class(db: Connection, class_id: int) -> Class:
    from buzzbox.classroom.classes import classes

    for each in classes(db):
        if each.id == class_id:
            return each
    raise NotFoundError(_("There is no such class."))


if __name__ == "__main__":
    jobs.serve(Job, do)
