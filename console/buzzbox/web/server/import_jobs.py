"""Imports a class list, as a job in a process of its own.

The web process imports this module for `run`, so what only a job needs is imported by the job.
"""

from pathlib import Path

import msgspec

from buzzbox.web.server import jobs
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.words import _


class Import(msgspec.Struct, tag=True):
    """Asks for a class to be made or updated from an uploaded list."""

    name: str
    file: str
    content: bytes
    columns: tuple[str, ...]
    sheet: str | None
    encoding: str | None


def run(job: Import, data: str) -> Result:
    return jobs.run(__name__, job, data)


def do(job: Import, folder: Path) -> Result:
    """Does a job in this process."""
    try:
        return _import(job, folder)
    except Exception as error:
        return jobs.failure(error)


def _import(job: Import, folder: Path) -> Result:
    from buzzbox.classroom import importing
    from buzzbox.classroom.enrolment import enrol
    from buzzbox.classroom.rosters.roster import Hints, read_roster
    from buzzbox.storage.database import opened

    name = importing.class_name_from(job.name)
    roster = read_roster(job.content, job.file, Hints(job.columns, job.sheet, job.encoding, name))
    with opened(folder) as db:
        changes = importing.enrolment_in_words(enrol(db, name, roster.entries), roster.entries, _)
    return Result(200, [*roster.understood, *changes])


if __name__ == "__main__":
    jobs.serve(Import, do)
