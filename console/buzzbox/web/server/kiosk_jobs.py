"""Checks and keeps a kiosk's logo, or reads its figures, as a job in a process of its own.

The web process imports this module for its types, so what only a job needs is imported by the job.
"""

import hashlib
import io
import os
from pathlib import Path, PurePosixPath

import msgspec

from buzzbox.errors import InputError
from buzzbox.web.protocol import KioskAnswer
from buzzbox.web.server import jobs
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.words import _

LOGOS = "logos"
LONGEST_SIDE = 4096  # in pixels. A Pi's own browser has to unpack it
_SUFFIXES = {".png": ".png", ".jpg": ".jpg", ".jpeg": ".jpg", ".svg": ".svg"}


class KeepLogo(msgspec.Struct, tag=True):
    """Asks for an upload to be kept under a hash of its bytes, so that its address is its own."""

    file_name: str
    data: bytes


class ReadFigures(msgspec.Struct, tag=True):
    """Asks for the figures, as JSON for the page or as a spreadsheet."""

    as_a_workbook: bool


def do(job: KeepLogo | ReadFigures, folder: Path) -> Result:
    content = _keep(job, folder) if isinstance(job, KeepLogo) else _read(job, folder)
    return Result(200, content=content)


def _keep(job: KeepLogo, folder: Path) -> bytes:
    from buzzbox.packs.checking import check_media

    given = PurePosixPath(job.file_name.replace("\\", "/"))
    if not (suffix := _SUFFIXES.get(given.suffix.lower())):
        raise InputError(_("A logo must be a PNG, JPEG or SVG file."))
    if suffix == ".svg":
        check_media(given.name, job.data, _)
    else:
        _check_bitmap(job.data)
    path = folder / LOGOS / f"{hashlib.sha256(job.data).hexdigest()[:32]}{suffix}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with (draft := path.with_name("draft")).open("wb") as file:
            file.write(job.data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(
            _("The logo could not be saved: {why}.", why=error.strerror or "")
        ) from None
    return msgspec.json.encode(KioskAnswer(True, logo=path.name))


def _check_bitmap(data: bytes) -> None:
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if fits := max(image.size) <= LONGEST_SIDE:
            image.load()  # a file that was cut short has a sound header
    except Image.DecompressionBombError:
        fits = False
    except Exception:  # Pillow's readers raise whatever the damage leads to
        raise InputError(_("That picture is damaged, or is not what its name says.")) from None
    if not fits:
        raise InputError(_("A logo may be {most} pixels wide or high.", most=LONGEST_SIDE))


def _read(job: ReadFigures, folder: Path) -> bytes:
    from buzzbox.sheets.writing import as_workbook
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.figures import read_figures
    from buzzbox_engines.registry import GAMES

    with opened_to_read(folder) as db:
        figures = read_figures(db)
    if job.as_a_workbook:
        return as_workbook(figures.with_titles(GAMES).as_tables())
    return msgspec.json.encode(KioskAnswer(True, figures=figures))


if __name__ == "__main__":
    jobs.serve(KeepLogo | ReadFigures, do)
