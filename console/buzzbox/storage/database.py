"""Opens the database, and never changes one that is damaged, foreign or from a newer Buzzbox."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from buzzbox.errors import InputError
from buzzbox.storage.schema import APPLICATION_ID, MIGRATIONS

FILE = "buzzbox.db"
SET_ASIDE = "damaged-{number}.db"
SIDE_FILES = ("-wal", "-shm", "-journal")
BUSY_WAIT_S = 10
NEARLY_FULL_BYTES = 100_000
FULL, READ_ONLY = "the disk is full", "it is read-only, or not ours to write"


class DamagedError(InputError):
    """The database cannot be read, or is not ours."""

    def __init__(self, folder: Path, cause: object) -> None:
        self.problem = f"{folder / FILE} is damaged: {cause}."
        super().__init__(f"{self.problem} Starting the box sets it aside, and begins a new one.")


class NewerError(InputError):
    """The database was written by a later Buzzbox."""


@contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """Opens the database for a command that writes. `with db:` makes a transaction."""
    with naming_faults(folder):
        inspect(folder)
        with closing(to_write(folder)) as db:
            yield db


@contextmanager
def opened_to_read(folder: Path) -> Iterator[sqlite3.Connection]:
    """Opens the database to read. It works on a read-only disk, and as fast at any size."""
    with naming_faults(folder):
        with closing(_as_it_stands(folder)) as db:
            if (version := _version(db, folder)) == len(MIGRATIONS):
                yield db
                return
            copy = _connect(":memory:")  # so that only a writer upgrades the file
            if version:
                db.backup(copy)
        with closing(copy):
            _migrate(copy, version)
            yield copy


def opened_to_edit(folder: Path) -> AbstractContextManager[sqlite3.Connection]:
    """Opens the database to change what is in it. It makes none if there is none."""
    return opened(folder) if (folder / FILE).exists() else opened_to_read(folder)


@contextmanager
def held_open(folder: Path) -> Iterator[None]:
    """Keeps a reader open, so that a writer that closes leaves the file and its log as they are."""
    with closing(_as_it_stands(folder)):
        yield


def inspect(folder: Path) -> None:
    """Reads every page. Raises `DamagedError` or `NewerError`."""
    with closing(_as_it_stands(folder)) as db, damage_named(folder):
        _version(db, folder)
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise DamagedError(folder, verdict.splitlines()[-1])


def to_write(folder: Path) -> sqlite3.Connection:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)  # it may come to hold children's names
    db = _connect(folder / FILE, check_same_thread=False)
    try:
        if not (version := _version(db, folder)):
            db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # NORMAL may lose the last commits to a power cut
        db.execute("PRAGMA secure_delete = ON")
        _migrate(db, version)
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def set_aside(folder: Path) -> Path:
    """Renames the database and its side files, and returns its new path."""
    names = (folder / SET_ASIDE.format(number=number) for number in count(1))
    aside = next(path for path in names if not path.exists())
    for ending in (*SIDE_FILES, ""):  # itself last: a new database must not find an old log
        with suppress(FileNotFoundError):
            (folder / f"{FILE}{ending}").rename(f"{aside}{ending}")
    return aside


@contextmanager
def damage_named(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        unreadable = error_name(error) in ("CORRUPT", "NOTADB")
        if unreadable or str(error).startswith(("no such", "unsupported file")):
            raise DamagedError(folder, error) from None
        raise


@contextmanager
def naming_faults(folder: Path) -> Iterator[None]:
    try:
        with damage_named(folder):
            yield
    except BrokenPipeError:
        raise
    except (sqlite3.OperationalError, OSError) as error:
        raise InputError(f"{folder / FILE}: cannot use it: {cause_of(error, folder)}.") from None


def error_name(error: BaseException) -> str:
    """`READONLY`, for SQLITE_READONLY_DIRECTORY and all its kin."""
    return str(getattr(error, "sqlite_errorname", "_")).split("_")[1]


def cause_of(error: BaseException, folder: Path) -> str:
    """SQLite says only "disk I/O error" or "unable to open" for much of this, so look."""
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "its folder is a file"
    path = (folder / FILE).absolute()
    nearest = next(each for each in (path, *path.parents) if os.access(each, os.F_OK))
    if error_name(error) == "FULL" or shutil.disk_usage(nearest).free < NEARLY_FULL_BYTES:
        return FULL
    if error_name(error) == "READONLY" or not os.access(nearest, os.W_OK):
        return READ_ONLY
    return getattr(error, "strerror", None) or str(error)


def _connect(
    place: Path | str, *, uri: bool = False, check_same_thread: bool = True
) -> sqlite3.Connection:
    db = sqlite3.connect(place, timeout=BUSY_WAIT_S, uri=uri, check_same_thread=check_same_thread)
    db.text_factory = lambda text: text.decode(errors="replace")  # one bad byte spoils one record
    return db


def _as_it_stands(folder: Path) -> sqlite3.Connection:
    path = (folder / FILE).absolute()
    try:
        path.stat()
    except FileNotFoundError:
        return sqlite3.connect(":memory:")
    # With no log beside it the file is whole, and a reader that may not write cannot make one.
    for way in ("mode=ro", "immutable=1"):
        db = _connect(f"{path.as_uri()}?{way}", uri=True)
        try:
            db.execute("PRAGMA user_version")
        except sqlite3.DatabaseError as error:
            if way == "mode=ro" and error_name(error) in ("CANTOPEN", "READONLY", "IOERR"):
                db.close()
                continue
        break
    return db


def _version(db: sqlite3.Connection, folder: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerError(
            f"{folder / FILE} is from a newer Buzzbox (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}), and was left as it is. Upgrade, or name another --data folder."
        )
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and version > 0
    if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] and not ours:
        raise DamagedError(folder, "it is not a Buzzbox database")
    return version if ours else 0


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so a power cut leaves the old version or the new."""
    if version == len(MIGRATIONS):
        return
    try:
        db.executescript(
            f"BEGIN IMMEDIATE; {''.join(MIGRATIONS[version:])} "
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}; "
            "COMMIT;"
        )
    except sqlite3.OperationalError:
        db.rollback()
        if db.execute("PRAGMA user_version").fetchone()[0] != len(MIGRATIONS):
            raise  # unless another process has just done the same
