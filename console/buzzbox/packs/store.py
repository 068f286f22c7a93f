"""Keeps packs in the data folder, beside the starter packs that come with the box.

A pack is one JSON file. Its pictures and clips are named after a hash of their bytes, so that a
name gives no answer away, and a file that a game is using never changes.
"""

import itertools
import os
import re
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from buzzbox.errors import InputError
from buzzbox.i18n.text import tidy
from buzzbox.storage.codec import skipped
from buzzbox.textfiles import quoted
from buzzbox_engines.questions import MOST_CHOICES, Question
from buzzbox_engines.words import listed

FORMAT = 1
STARTER = Path(__file__).with_name("starter")
UNUSED_MEDIA_KEPT_S = 24 * 60 * 60  # for a game that is still on, or is to be resumed
_STORED_NAME = re.compile(r"[0-9a-z]{1,40}\.[0-9a-z]{3,4}")


class Pack(msgspec.Struct, frozen=True, eq=False, omit_defaults=True):
    """Holds a named list of questions. `files` gives the stored name of each one's media."""

    name: str
    questions: tuple[Question, ...]
    files: dict[str, str] = {}
    language: str = ""  # only a starter pack has one
    format: int = 0  # of its file

    @property
    def is_a_starter(self) -> bool:
        return bool(self.language)

    @property
    def rounds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(question.round for question in self.questions))


def starters_for(code: str, packs: Iterable[Pack]) -> list[Pack]:
    """Lists the starter packs, with those in this language first."""
    return sorted((p for p in packs if p.is_a_starter), key=lambda pack: pack.language != code)


class PackStore:
    """Reads and writes the packs of one data folder. With none, it has only the starter packs."""

    def __init__(self, data_folder: Path | None) -> None:
        self._folder = data_folder / "packs" if data_folder else None
        self._read: dict[tuple[Path, int, int], Pack | None] = {}

    def packs(self) -> tuple[Pack, ...]:
        """Lists one's own by name, and then the starters. It rereads only files that changed."""
        own = sorted(self._folder.glob("*.json")) if self._folder else []
        versions = []
        for path in *own, *sorted(STARTER.glob("*.json")):
            with suppress(OSError):
                status = path.stat()
                versions.append((path, status.st_mtime_ns, status.st_size))
        before = self._read  # another thread may be here too
        self._read = read = {v: before[v] if v in before else _read(v[0]) for v in versions}
        by_name: dict[str, Pack] = {}
        for pack in filter(None, read.values()):
            by_name.setdefault(_key(pack.name), pack)  # one's own hides a starter's namesake
        found = by_name.values()
        mine = sorted((p for p in found if not p.is_a_starter), key=lambda p: p.name.casefold())
        return (*mine, *(pack for pack in found if pack.is_a_starter))

    def find(self, name: str) -> Pack | None:
        return next((pack for pack in self.packs() if _key(pack.name) == _key(name)), None)

    def named(self, name: str) -> Pack:
        if pack := self.find(name):
            return pack
        names = listed(quoted(pack.name) for pack in self.packs())
        raise InputError(f"there is no pack {quoted(name)}. Choose from: {names}.")

    def removable(self, name: str) -> Pack:
        if (pack := self.named(name)).is_a_starter:
            raise InputError(f"{quoted(name)} comes with Buzzbox, and cannot be removed.")
        return pack

    def save(self, pack: Pack, new_media: Mapping[str, bytes] | None = None) -> Pack:
        """Writes it whole, in place of any of its name. `new_media` is by the questions' names."""
        files = {name: self.keep_media(name, data) for name, data in (new_media or {}).items()}
        used = {question.media for question in pack.questions}
        files = {name: kept for name, kept in (pack.files | files).items() if name in used}
        pack = Pack(pack.name, pack.questions, files, format=FORMAT)
        self._release(pack.name)
        _write(self._path_of(pack.name), msgspec.json.encode(pack))
        self._sweep()
        return pack

    def remove(self, name: str) -> None:
        self._release(self.removable(name).name)
        try:
            self._path_of(name).unlink()
        except OSError as error:
            raise InputError(f"{self._own}: cannot remove the pack: {error.strerror}.") from None
        self._sweep()

    def keep_media(self, name: str, data: bytes) -> str:
        """Stores a picture or a clip, and returns the name by which pages ask for it."""
        stored = _digest(data)[:32] + Path(name).suffix.lower()
        _write(self._own / "media" / stored, data)
        return stored

    def media_path(self, stored: str) -> Path | None:
        folders = (self._folder, STARTER) if _STORED_NAME.fullmatch(stored) else ()
        paths = (folder / "media" / stored for folder in folders if folder)
        return next((path for path in paths if path.is_file()), None)

    @property
    def _own(self) -> Path:
        if self._folder is None:
            raise InputError("there is no data folder to keep a pack in.")
        return self._folder

    def _path_of(self, name: str) -> Path:
        """Finds the file that holds this pack, whatever it is called, or else a free name.

        So a file that is damaged, or is from a later version, is never written over.
        """
        self.packs()
        for (path, *_), pack in self._read.items():
            if pack and path.parent == self._own and _key(pack.name) == _key(name):
                return path
        digest = _digest(_key(name).encode())[:16]
        paths = (self._own / f"{digest}{number or ''}.json" for number in itertools.count())
        return next(path for path in paths if not os.path.lexists(path))

    def _release(self, name: str) -> None:
        """Notes that a pack's media were in use until now."""
        pack = self.find(name)
        for stored in pack.files.values() if pack else ():
            with suppress(OSError):
                os.utime(self._own / "media" / stored)

    def _sweep(self) -> None:
        used = {stored for pack in self.packs() for stored in pack.files.values()}
        if None in self._read.values():
            return  # a pack that cannot be read may be using any of them
        for path in (self._own / "media").glob("*"):
            with suppress(OSError):
                if (
                    path.name not in used
                    and time.time() > path.stat().st_mtime + UNUSED_MEDIA_KEPT_S
                ):
                    path.unlink()


def _digest(data: bytes) -> str:
    import hashlib  # here, since it loads OpenSSL, which a running box does not need

    return hashlib.sha256(data).hexdigest()


def same_name(one: str, other: str) -> bool:
    return _key(one) == _key(other)


def _key(name: str) -> str:
    return tidy(name).casefold()


def _is_playable(question: Question) -> bool:
    among_choices = not question.choices or set(question.answers) <= set(question.choices)
    fits = len(question.choices) <= MOST_CHOICES and question.seconds > 0
    return bool(question.answers) and among_choices and fits


def _read(path: Path) -> Pack | None:
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        pack = msgspec.json.decode(path.read_bytes(), type=Pack)
        if pack.format == FORMAT and all(map(_is_playable, pack.questions)):
            return pack
    skipped(f"The pack in {path}")
    return None


def _write(path: Path, data: bytes) -> None:
    """Writes all of it or nothing, even through a power cut."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path.parent}: cannot save the pack there: {error.strerror}.") from None
