"""Makes a backup, or unpacks and checks one, as a job in a process of its own."""

from pathlib import Path

import msgspec

from buzzbox.errors import InputError
from buzzbox.storage import backup
from buzzbox.web.server import jobs
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.words import _


class Make(msgspec.Struct, tag=True):
    """Asks for a backup to be written to a scratch file."""

    file: str
    box: str  # the path of `box.toml`, if there is one


class Check(msgspec.Struct, tag=True):
    """Asks for an upload to be unpacked in its own place, and for what it would change."""

    file: str
    box: str


def do(job: Make | Check, folder: Path) -> Result:
    file, box = Path(job.file), Path(job.box) if job.box else None
    try:
        if isinstance(job, Check):
            return Result(200, _check(file, folder, box))
        backup.write_backup(folder, box, file, _)
        return Result(200, [_("Your browser is saving the backup.")])
    except InputError as error:
        return Result(400, [str(error), _("Nothing was changed.")])


def _check(file: Path, folder: Path, box: Path | None) -> list[str]:
    upload = file.rename(file.with_name("upload"))
    unpacked = backup.unpack(upload, file, folder, _)
    upload.unlink()
    said = backup.what_changes(unpacked, folder, _)
    if backup.box_differs(unpacked, box):  # which the service may not write
        path = str(folder / backup.OTHER_BOX)
        said.append(_("The box keeps its wiring. The backup's is saved as {path}.", path=path))
    else:
        (file / backup.OTHER_BOX).unlink(missing_ok=True)
    return said


if __name__ == "__main__":
    jobs.serve(Make | Check, do)
