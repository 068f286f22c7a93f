"""Reads a pack from a file, a .zip or a folder, and accounts for all that it leaves out."""

import io
import zipfile
from pathlib import Path, PurePosixPath

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.phrases import message_of, translated
from buzzbox.packs.checking import (
    ARCHIVE_LIMIT_MB,
    IN_ENGLISH,
    QUESTIONS_LIMIT_MB,
    excerpt,
)
from buzzbox.packs.folders import DiskFolder, Folder, NoFolder, ZipFolder
from buzzbox.packs.formats.layouts import read_file
from buzzbox.packs.reading import AmbiguousAnswersError, AnswersAre, Findings, LeftOut, Reading
from buzzbox.sheets.rows import SheetError
from buzzbox.sheets.workbooks import ZIPPED, is_a_workbook
from buzzbox.textfiles import MB, read_bytes

__all__ = ["AmbiguousAnswersError", "AnswersAre", "LeftOut", "Reading", "read_pack", "read_path"]

QUIZ_SUFFIXES = (".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt", ".md", ".gift", ".json")
MOST_QUIZ_FILES = 100
_NO_QUIZ = (".", "__macosx", "~$", "readme", "license", "licence")  # how such names start
_REASONS_SHOWN = 3


def read_pack(
    content: bytes, file_name: str, answers_are: AnswersAre | None = None, _: Words = IN_ENGLISH
) -> Reading:
    """Reads an upload or pasted text. The sentences and errors are in the language of `_`."""
    return _read(content, file_name, Findings(_, answers_are, NoFolder(_)))


def read_path(path: Path, answers_are: AnswersAre | None = None) -> Reading:
    """Reads a folder, or a file with any pictures and clips that lie beside it."""
    folder = DiskFolder(path if path.is_dir() else path.parent, IN_ENGLISH)
    found = Findings(IN_ENGLISH, answers_are, folder)
    if path.is_dir():
        return _read(None, str(path), found)
    limit_mb = ARCHIVE_LIMIT_MB if path.suffix.lower() == ".zip" else QUESTIONS_LIMIT_MB
    return _read(read_bytes(path, limit_mb), str(path), found)


def _read(content: bytes | None, name: str, found: Findings) -> Reading:
    """With no content, the questions are looked for in the folder."""
    _ = found.words
    try:
        if content is None:
            _read_folder(found.folder, found)
        elif archive := _archive_in(content, _):
            zipped = ZipFolder(archive, _)
            for outside in map(excerpt, zipped.outside):
                found.leave_out(outside, _("“{name}” is outside the pack's folder.", name=outside))
            _read_folder(zipped, found)
        elif len(content) > QUESTIONS_LIMIT_MB * MB:
            raise InputError(_("it is over the limit of {most} MB.", most=QUESTIONS_LIMIT_MB))
        else:
            _read_file(content, name, found)
        if not found.questions:
            reasons = (f"{place}: {why}" for place, why in found.left_out[:_REASONS_SHOWN])
            raise InputError(" ".join([_("there are no questions in it."), *reasons]))
    except InputError as error:
        kind = AmbiguousAnswersError if isinstance(error, AmbiguousAnswersError) else InputError
        raise kind(f"{_.value(name)}: {error}") from None
    return found.reading()


def _archive_in(content: bytes, _: Words) -> zipfile.ZipFile | None:
    """A workbook is a .zip too, but is not one of these."""
    if not content.startswith((ZIPPED, b"PK\x05\x06")):  # the second is an empty one
        return None
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if is_a_workbook(archive):
            return None
    except Exception:  # whatever zipfile and zlib make of damage
        raise InputError(_("it is damaged or cut short. Save it again.")) from None
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # such as a .docx
        raise InputError(_("this is not a quiz. Save it as plain text, CSV or .xlsx."))
    return archive


def _read_file(content: bytes, name: str, found: Findings) -> None:
    try:
        read_file(content, name, found)
    except SheetError as error:
        said = translated(message_of(error), found.words)
        raise InputError(f"{found.line(error.row)}: {said}" if error.row else said) from None


def _read_folder(folder: Folder, found: Findings) -> None:
    _ = found.words
    names = sorted(filter(_may_be_a_quiz, folder.names()))
    if not 0 < len(names) <= MOST_QUIZ_FILES:
        raise InputError(
            _(
                "it needs 1 to {most} files of questions: {kinds}",
                most=MOST_QUIZ_FILES,
                kinds=" ".join(QUIZ_SUFFIXES),
            )
        )
    for name in names:
        part = Findings(_, found.answers_are, folder, PurePosixPath(name).parent)
        try:
            _read_file(folder.read(name, QUESTIONS_LIMIT_MB), name, part)
        except InputError as error:
            if len(names) == 1 or isinstance(error, AmbiguousAnswersError) or part.questions:
                raise type(error)(f"{_.value(excerpt(name))}: {error}") from None
            found.leave_out(excerpt(name), str(error))
        else:
            found.merge(part, name if len(names) > 1 else "")


def _may_be_a_quiz(name: str) -> bool:
    is_aside = any(part.startswith(_NO_QUIZ) for part in name.lower().split("/"))
    return name.lower().endswith(QUIZ_SUFFIXES) and not is_aside
