"""Writes the data folder and `box.toml` as one zip, and unpacks and checks such a zip.

A backup takes whatever is in the folder but the few things named here, so a new kind of file
needs no change to it. `restoring.py` puts an unpacked one in the old data's place.
"""

import os
import re
import shutil
import sqlite3
import stat
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.storage import database
from buzzbox.storage.restoring import is_left_alone, sync_folder
from buzzbox.textfiles import MB, quoted

FORMAT = 1
MANIFEST, DATA, BOX = "buzzbox-backup.json", "data", "box.toml"
ACCESS = "web.json"
OTHER_BOX = "box-from-backup.toml"
LIMIT_MB, MOST_FILES = 4000, 50_000
MANIFEST_BYTES = 10 * MB
SPARE_BYTES = 10 * MB  # for the database's log, once it is restored
# Caches, drafts, guests' names, and the database, which is copied in another way.
NOT_SAVED = ("sound-cache", "table.*", f"{ACCESS}.*", f"{database.FILE}*", OTHER_BOX)
WORTH_COMPRESSING = (".db", ".json", ".toml", ".svg", ".wav")
# What `zipfile` may raise at a file that has been cut short or changed.
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


class Manifest(msgspec.Struct):
    """Lists a backup's files with their CRC-32s, which outlast its being zipped again."""

    format: int
    made: date
    files: dict[str, int]


class _Format(msgspec.Struct):
    format: int


class Secrets(msgspec.Struct):
    """Holds the part of `web.json` that decides who can open the host's page."""

    pin: str
    key: str


class Unpacked(NamedTuple):
    """Describes a backup that has passed every check."""

    folder: Path
    made: date
    box: bytes | None


def write_backup(folder: Path, box: Path | None, target: Path, _: Words) -> None:
    """Writes all of it, for its owner's eyes alone, or leaves `target` as it was."""
    try:
        with TemporaryDirectory(prefix=".buzzbox-", dir=target.parent) as scratch:
            (draft := Path(scratch, "draft")).touch(mode=0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", strict_timestamps=False) as archive:
                    _fill(archive, folder, box, Path(scratch), _)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise InputError(_("No backup was made: {why}.", why=_cause(error))) from None


def _fill(archive: ZipFile, folder: Path, box: Path | None, scratch: Path, _: Words) -> None:
    with database.opened_to_read(folder) as db:
        # One snapshot of a database that is in use, and with no trace of its deleted rows.
        db.execute("VACUUM INTO ?", (str(scratch / database.FILE),))
    _add(archive, scratch / database.FILE, f"{DATA}/{database.FILE}")
    if folder.exists():
        _add_folder(archive, folder, DATA, ())
    if box:
        _add(archive, box, BOX)
    _check_size(members := archive.infolist(), _)
    for member in members:
        _check_name(member.filename, _)
    manifest = Manifest(FORMAT, date.today(), {each.filename: each.CRC for each in members})
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)), ZIP_DEFLATED)


def _add_folder(archive: ZipFile, folder: Path, name: str, above: tuple[Path, ...]) -> None:
    """A pack's media are saved before it is. So listing subfolders last finds all that it needs."""
    if folder.resolve() in above:  # a link leads back up
        return

    def listed() -> list[Path]:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        return [path for path in paths if above or _is_saved(path.name)]

    added: set[Path] = set()
    while True:
        with suppress(FileNotFoundError):  # it may have been renamed, so look again
            for path in listed():
                if path not in added and (path.is_file() or not os.path.lexists(path)):
                    _add(archive, path, f"{name}/{path.name}")
                    added.add(path)
            break
        if not folder.exists():
            return
    for path in filter(Path.is_dir, listed()):
        _add_folder(archive, path, f"{name}/{path.name}", (*above, folder.resolve()))


def _is_saved(name: str) -> bool:
    return not is_left_alone(name) and not any(fnmatch(name, each) for each in NOT_SAVED)


def _add(archive: ZipFile, path: Path, name: str) -> None:
    member = ZipInfo.from_file(path, name, strict_timestamps=False)
    member.compress_type = ZIP_DEFLATED if path.suffix in WORTH_COMPRESSING else ZIP_STORED
    member.external_attr = (stat.S_IFREG | 0o600) << 16
    with path.open("rb") as source, archive.open(member, "w") as copy:
        shutil.copyfileobj(source, copy)


def unpack(backup: Path, into: Path, present: Path, _: Words) -> Unpacked:
    """Makes the new folder `into`, ready to replace the data in `present`, which it only reads."""
    try:
        with _opened(backup, _) as archive, _as_private_as(present):
            manifest, members = _members(archive, _)
            needed = sum(member.file_size for member in members.values()) + SPARE_BYTES
            if needed > (free := shutil.disk_usage(present).free):
                sizes = {"needed": needed // MB, "free": free // MB}
                raise InputError(_("It needs {needed} MB, and only {free} MB are free.", **sizes))
            into.mkdir()
            box = _small_file(archive, members.pop(BOX), MB) if BOX in members else None
            for name, member in members.items():
                path = into / name.removeprefix(f"{DATA}/")
                path.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, path.open("xb") as copy:
                    shutil.copyfileobj(source, copy)
            _upgrade_database(into, _)
            if not secrets_in(into) and secrets_in(present):  # the owner keeps a way in
                shutil.copyfile(present / ACCESS, into / ACCESS)
            if box is not None:
                (into / OTHER_BOX).write_bytes(box)
            _sync_all(into)
    except (OSError, sqlite3.Error) as error:
        raise InputError(_("It could not be unpacked: {why}.", why=_cause(error))) from None
    return Unpacked(into, manifest.made, box)


@contextmanager
def _opened(backup: Path, _: Words) -> Iterator[ZipFile]:
    with backup.open("rb") as file:
        begins_as_a_zip = file.read(2) == b"PK"
        try:
            with ZipFile(file) as archive:
                yield archive
        except (*_ZIP_FAULTS, msgspec.DecodeError):
            if begins_as_a_zip:
                raise InputError(_("The backup is damaged, or was cut short.")) from None
            raise InputError(_("This is not a zip file, so it is not a backup.")) from None


def _members(archive: ZipFile, _: Words) -> tuple[Manifest, dict[str, ZipInfo]]:
    """Finds each file that the manifest lists. Any other was added by a Mac or by Windows."""
    _check_size(archive.infolist(), _)
    found = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    for name, member in found.items():
        _check_name(name.removeprefix("./").removesuffix("/") or "top", _)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise InputError(_("A backup may not hold a link, such as {name}.", name=quoted(name)))
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise InputError(_("This zip has a password, or an unusual kind of compression."))
        if member.header_offset < 0:
            raise BadZipFile
    manifests = [name for name in found if name.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise InputError(_("This zip is not a Buzzbox backup."))
    tops = [name.removesuffix(MANIFEST) for name in sorted(manifests, key=len)]
    if not all(other.startswith(top := tops[0]) for other in tops):
        raise InputError(_("This zip holds more than one backup."))
    text = _small_file(archive, found[top + MANIFEST], MANIFEST_BYTES)
    if msgspec.json.decode(text, type=_Format).format > FORMAT:
        raise _newer(_)
    manifest = msgspec.json.decode(text, type=Manifest)
    # Zipping again often respells a name that is not ASCII.
    respelt = {member.CRC: member for name, member in found.items() if not name.isascii()}
    members = {}
    for name, crc in manifest.files.items():
        _check_name(name, _)
        parts = name.split("/")
        if name != BOX and not (len(parts) > 1 and parts[0] == DATA and _may_come(parts[1])):
            raise _stray(name, _)
        same = found.get(top + name) or (None if name.isascii() else respelt.get(crc))
        if not same or crc != same.CRC:
            problem = _("The backup is damaged: {name} is missing or changed.", name=quoted(name))
            raise InputError(problem)
        members[name] = same
    if f"{DATA}/{database.FILE}" not in members:
        raise BadZipFile
    _check_size(list(members.values()), _)  # many names may lead to one member
    return manifest, members


def _may_come(name: str) -> bool:
    return name == database.FILE or _is_saved(name)


def _small_file(archive: ZipFile, member: ZipInfo, most_bytes: int) -> bytes:
    if member.file_size > most_bytes:
        raise BadZipFile
    with archive.open(member) as file:
        return file.read(most_bytes)


def _check_name(name: str, _: Words) -> None:
    has_a_drive = re.search(r"(^|/)[A-Za-z]:", name)
    if has_a_drive or "\\" in name or {"", ".", ".."} & set(name.split("/")):
        raise _stray(name, _)


def _check_size(members: list[ZipInfo], _: Words) -> None:
    if len(members) > MOST_FILES or sum(each.file_size for each in members) > LIMIT_MB * MB:
        limits = {"size": LIMIT_MB, "count": MOST_FILES}
        raise InputError(_("A backup may hold up to {size} MB, in {count} files.", **limits))


def _stray(name: str, _: Words) -> InputError:
    return InputError(_("A backup may not hold the path {name}.", name=quoted(name)))


def _newer(_: Words) -> InputError:
    return InputError(_("The backup is from a newer Buzzbox. Upgrade this one first."))


def _upgrade_database(folder: Path, _: Words) -> None:
    try:
        with database.damage_named(folder):
            database.inspect(folder)
            with closing(database.to_write(folder)) as db:
                _counts(db)
    except database.NewerError:
        raise _newer(_) from None
    except database.DamagedError:
        raise InputError(_("The backup's database is damaged.")) from None


@contextmanager
def _as_private_as(folder: Path) -> Iterator[None]:
    """The service shares its folder with a group, and must be able to finish anyone's restore."""
    before = os.umask(0o007 if folder.stat().st_mode & stat.S_IWGRP else 0o077)
    try:
        yield
    finally:
        os.umask(before)


def _sync_all(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir():
            _sync_all(path)
        else:
            with path.open("r+b") as file:
                os.fsync(file.fileno())
    sync_folder(folder)


def _cause(error: Exception) -> str:
    why = getattr(error, "strerror", None) or str(error)
    return f"{name}: {why}" if (name := getattr(error, "filename", None)) else why


def secrets_in(folder: Path) -> Secrets | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        secrets = msgspec.json.decode((folder / ACCESS).read_bytes(), type=Secrets)
        return secrets if secrets.pin.isdecimal() else None
    return None


def contents_of(folder: Path, _: Words) -> str:
    """Says what a data folder holds, in a line."""
    try:
        with database.opened_to_read(folder) as db:
            games, classes, pupils = _counts(db)
            has_a_kiosk = db.execute("SELECT 1 FROM settings WHERE name = 'kiosk'").fetchone()
    except InputError:
        return _("a database that cannot be read")
    packs, sounds, voices = (
        len(list(folder.glob(each))) for each in ("packs/*.json", "sounds/[!.]*", "voices/*.onnx")
    )
    contents = _(
        "games {games}, classes {classes}, pupils {pupils}, packs {packs}, "
        "sounds {sounds}, voices {voices}",
        games=games,
        classes=classes,
        pupils=pupils,
        packs=packs,
        sounds=sounds,
        voices=voices,
    )
    return _("{contents}, and the kiosk's settings", contents=contents) if has_a_kiosk else contents


def _counts(db: sqlite3.Connection) -> list[int]:
    tables = ("games", "classes", "pupils")
    return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


def what_changes(backup: Unpacked, present: Path, _: Words) -> list[str]:
    """Says what the owner should know before agreeing to a restore."""
    made, contents = backup.made.isoformat(), contents_of(backup.folder, _)
    said = [
        _("The backup of {date} holds: {contents}.", date=made, contents=contents),
        _(
            "It replaces this box's settings and all that it holds: {contents}.",
            contents=contents_of(present, _),
        ),
    ]
    new, old = secrets_in(backup.folder), secrets_in(present)
    if new and (not old or new.pin != old.pin):
        said.append(_("The PIN becomes {pin}.", pin=new.pin))
    return said


def box_differs(backup: Unpacked, box: Path | None) -> bool:
    """Tells whether the backup has a `box.toml` that is not the one in use."""
    with suppress(OSError):
        if box and box.read_bytes() == backup.box:
            return False
    return backup.box is not None
