"""Writes what a teacher prints or saves about a class, as a job in a process of its own.

The web process imports this module for its types, so what only a job needs is imported by the job.
"""

from pathlib import Path

import msgspec

from buzzbox.web.server import jobs
from buzzbox.web.server.class_jobs import class_with_id
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.words import _


class Write(msgspec.Struct):
    """Asks for one of a class's documents. `Document` explains the fields."""

    class_id: int
    what: str
    suffix: str
    need: str | None
    box_url: str
    prints_itself: bool


def do(job: Write, folder: Path) -> Result:
    from buzzbox.classroom.documents import Document
    from buzzbox.storage.database import opened_to_read
    from buzzbox_engines.registry import GAMES

    document = Document(job.what, job.suffix, job.need, job.box_url, job.prints_itself)
    with opened_to_read(folder) as db:
        group = class_with_id(db, job.class_id)
        content = document.write(db, group, _.language, GAMES)
    return Result(200, content=content, file_name=document.file_name(group))


if __name__ == "__main__":
    jobs.serve(Write, do)
