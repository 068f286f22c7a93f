"""`python -m buzzbox.web.server.clerk DATA LANG`: reads one job, does it, and writes the result."""

import os
import sqlite3
import sys
from pathlib import Path

import msgspec

from buzzbox.classroom.classes import Class, classes
from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.storage.database import FILE, opened, opened_to_read
from buzzbox.web.server.faults import fault_in_words
from buzzbox.web.server.jobs import Forget, Import, Job, Report, Result
from buzzbox.web.server.words import _


class _NoClassError(InputError):
    pass


def do(job: Job, folder: Path) -> Result:
    try:
        match job:
            case Import():
                return _import(job, folder)
            case Report():
                return _report(job, folder)
            case Forget():
                return _forget(job, folder)
    except InputError as error:
        return Result(404 if isinstance(error, _NoClassError) else 400, [str(error)])
    except Exception as error:
        return Result(500, [_("The box could not do that."), fault_in_words(error)])


def _import(job: Import, folder: Path) -> Result:
    from buzzbox.classroom import importing
    from buzzbox.classroom.enrolment import enrol
    from buzzbox.classroom.rosters.roster import Hints, read_roster

    name = importing.class_name_from(job.name)
    roster = read_roster(job.content, job.file, Hints(job.columns, job.sheet, job.encoding, name))
    with opened(folder) as db:
        changes = importing.enrolment_in_words(enrol(db, name, roster.entries), roster.entries, _)
    return Result(200, [*roster.understood, *changes])


def _report(job: Report, folder: Path) -> Result:
    from buzzbox.classroom.report import FORMATS, summarise

    with opened_to_read(folder) as db:
        summary = summarise(db, _class(db, job.class_id))
    return Result(200, content=FORMATS[job.suffix](summary, _.language))


def _forget(job: Forget, folder: Path) -> Result:
    from buzzbox.classroom import forgetting

    copies = ", ".join(path.name for path in forgetting.damaged_copies(folder))
    with (opened if (folder / FILE).exists() else opened_to_read)(folder) as db:
        try:
            found = _class(db, job.class_id)
        except _NoClassError:
            forgetting.scrub(db, folder)  # the last attempt may have stopped after deleting
            raise
        forgetting.forget(db, folder, found.id)
    said = [_("Erased every pupil of {name}, with their answers.", name=found.name)]
    if copies:
        said.append(_("Also erased the damaged files {files}.", files=copies))
    return Result(200, [*said, _("Delete any class lists and reports that you saved.")])


def _class(db: sqlite3.Connection, class_id: int) -> Class:
    for each in classes(db):
        if each.id == class_id:
            return each
    raise _NoClassError(_("There is no such class."))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # the table and the phones come first
    _.language = LANGUAGES[sys.argv[2]]
    asked = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Job)
    sys.stdout.buffer.write(msgspec.msgpack.encode(do(asked, Path(sys.argv[1]))))
