"""Gives the files of a folder or a .zip by name, and never one from outside it.

Nothing is unpacked to disk, so no name in a .zip can decide where anything is written.
"""

import os
import stat
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Protocol

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.text import tidy
from buzzbox.packs.checking import ARCHIVE_LIMIT_MB, MOST_QUESTIONS, excerpt
from buzzbox.textfiles import MB

MOST_FILES = 3 * MOST_QUESTIONS  # a Mac adds a hidden file for each of a .zip's own


class Folder(Protocol):
    """Holds files by their paths within it, which have forward slashes."""

    def names(self) -> list[str]: ...

    def read(self, name: str, limit_mb: int) -> bytes: ...


class NoFolder:
    """Stands beside a file that was uploaded or pasted."""

    def __init__(self, _: Words) -> None:
        self._words = _

    def names(self) -> list[str]:
        return []

    def read(self, name: str, limit_mb: int) -> bytes:
        raise _missing(name, self._words)


class DiskFolder:
    """Reads ordinary files under one folder, and follows no link out of it."""

    def __init__(self, path: Path, _: Words) -> None:
        self._root, self._words = path.resolve(), _

    def names(self) -> list[str]:
        names: list[str] = []
        for folder, _folders, files in os.walk(self._root):
            inside = Path(folder).relative_to(self._root)
            names += [(inside / name).as_posix() for name in files]
            _check_file_count(len(names), self._words)
        return names

    def read(self, name: str, limit_mb: int) -> bytes:
        _ = self._words
        try:
            path = self._root / name
            if not path.exists() and path.parent.is_dir():
                path = _by_folded_name(path.parent.iterdir()).get(_folded(path.as_posix()), path)
            if not (path := path.resolve()).is_relative_to(self._root):
                raise _outside(name, _)
            if not path.is_file():
                raise _missing(name, _)
            _check_size(name, path.stat().st_size, limit_mb, _)
            return path.read_bytes()
        except (OSError, RuntimeError):  # the second is for links that lead in a circle
            raise _unreadable(name, _) from None


class ZipFolder:
    """Reads the files of a .zip, once it is known to unpack within the limit."""

    def __init__(self, archive: zipfile.ZipFile, _: Words) -> None:
        self._archive, self._words, parts = archive, _, archive.infolist()
        _check_file_count(len(parts), _)
        if sum(part.file_size for part in parts) > ARCHIVE_LIMIT_MB * MB:
            raise InputError(_("it unpacks to over the limit of {most} MB.", most=ARCHIVE_LIMIT_MB))
        self._parts = {_name_of(part): part for part in parts if not part.is_dir()}
        self._folded = {_folded(name): part for name, part in self._parts.items()}
        self.outside = [
            name for name in self._parts if name.startswith("/") or ".." in name.split("/")
        ]

    def names(self) -> list[str]:
        return list(self._parts.keys() - self.outside)

    def read(self, name: str, limit_mb: int) -> bytes:
        _ = self._words
        if (part := self._parts.get(name) or self._folded.get(_folded(name))) is None:
            raise _missing(name, _)
        if stat.S_ISLNK(part.external_attr >> 16):
            raise _outside(name, _)
        _check_size(name, part.file_size, limit_mb, _)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _unreadable(name, _)  # zipfile unpacks the other kinds with no limit
        try:
            with self._archive.open(part) as file:
                return file.read(part.file_size + 1)  # in steps, in case the size is a lie
        except Exception:  # a password, or whatever zipfile and zlib make of damage
            raise _unreadable(name, _) from None


def _name_of(part: zipfile.ZipInfo) -> str:
    name = part.filename
    if not part.flag_bits & 0x800:  # a Mac writes UTF-8 without saying so
        as_utf8 = name.encode("cp437", "replace").decode(errors="replace")
        name = name if "\ufffd" in as_utf8 else as_utf8
    return str(PurePosixPath(name.replace("\\", "/")))


def _folded(name: str) -> str:
    """Windows and a Mac ignore a name's case, and a Mac stores its accents apart."""
    return tidy(name).casefold()


def _by_folded_name(paths: Iterable[Path]) -> dict[str, Path]:
    return {_folded(path.as_posix()): path for path in paths}


def _check_file_count(count: int, _: Words) -> None:
    if count > MOST_FILES:
        raise InputError(_("it is over the limit of {most} files.", most=MOST_FILES))


def _check_size(name: str, size: int, most: int, _: Words) -> None:
    if size > most * MB:
        raise InputError(
            _("“{name}” is over the limit of {most} MB.", name=excerpt(name), most=most)
        )


def _missing(name: str, _: Words) -> InputError:
    return InputError(_("“{name}” did not come with the questions.", name=excerpt(name)))


def _outside(name: str, _: Words) -> InputError:
    return InputError(_("“{name}” is outside the pack's folder.", name=excerpt(name)))


def _unreadable(name: str, _: Words) -> InputError:
    return InputError(_("“{name}” is damaged or locked.", name=excerpt(name)))
