"""Reads, opens, saves, exports and removes quiz packs, as jobs in a process of their own.

The web process imports this module for its types, so what only a job needs is imported by the job.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path, PurePosixPath

import msgspec

from buzzbox.errors import InputError
from buzzbox.packs import checking
from buzzbox.packs.store import Pack, PackStore
from buzzbox.web.protocol import PackAnswer, PackQuestion
from buzzbox.web.server import jobs
from buzzbox.web.server.jobs import NotFoundError, Result
from buzzbox.web.server.words import _
from buzzbox_engines.questions import Question


class Read(msgspec.Struct, tag=True):
    """Asks for the questions in an upload. Its media are stored, but no pack is saved."""

    file: str
    answers_are: str


class Open(msgspec.Struct, tag=True):
    """Asks for a pack's questions."""

    name: str


class Attach(msgspec.Struct, tag=True):
    """Asks for an uploaded picture or clip to be stored, for a pack that is yet to be saved."""

    file: str


class Save(msgspec.Struct, tag=True):
    """Asks for the uploaded questions to be a pack. It may replace only this version of another."""

    name: str
    replaces: str


class Export(msgspec.Struct, tag=True):
    """Asks for a pack as a file, in the format of this file name suffix."""

    name: str
    suffix: str


class Remove(msgspec.Struct, tag=True):
    """Asks for one of the host's own packs to be deleted."""

    name: str


Job = Read | Open | Attach | Save | Export | Remove


class Order(msgspec.Struct):
    """Holds a job, and the file that has its upload. The job writes its reply over that."""

    job: Job
    file: str


def do(order: Order, folder: Path) -> Result:
    """If the result says nothing, the reply is in the order's file."""
    file, store = Path(order.file), PackStore(folder)
    reply = _reply_to(order.job, file.read_bytes(), store)
    file.write_bytes(reply if isinstance(reply, bytes) else msgspec.json.encode(reply))
    if isinstance(reply, bytes) or reply.ok:
        return Result(200)
    return Result(409 if reply.question else 400)


def _reply_to(job: Job, upload: bytes, store: PackStore) -> PackAnswer | bytes:
    match job:
        case Read():
            return _read(job, upload, store)
        case Open(name):
            pack = _named(name, store)
            version = "" if pack.is_a_starter else _version_of(pack)
            questions = _for_the_editor(pack.questions, pack.files)
            return PackAnswer(True, name=pack.name, version=version, questions=questions)
        case Attach(name):
            checking.check_media(name, upload, _)
            return PackAnswer(
                True, stored=store.keep_media(checking.checked_media_name(name), upload)
            )
        case Save():
            return _save(job, upload, store)
        case Export(name, suffix):
            from buzzbox.packs.exporting import exported

            return exported(_named(name, store), store, suffix)
        case Remove(name):
            store.remove(name := _named(name, store).name)
            return PackAnswer(True, [_("Removed {name}.", name=name)])


def _read(job: Read, upload: bytes, store: PackStore) -> PackAnswer:
    from buzzbox.packs.importing import AmbiguousAnswersError, AnswersAre, read_pack

    ways: dict[str, AnswersAre] = {"text": "text", "position": "position"}
    try:
        reading = read_pack(upload, job.file, ways.get(job.answers_are), _)
    except AmbiguousAnswersError as error:
        return PackAnswer(False, [str(error)], question="answers-are")
    files = {name: store.keep_media(name, data) for name, data in reading.media.items()}
    return PackAnswer(
        True,
        [*reading.understood],
        questions=_for_the_editor(reading.questions, files),
        left_out=[f"{each.place}: {each.why}" for each in reading.left_out],
    )


def _save(job: Save, upload: bytes, store: PackStore) -> PackAnswer:
    name = checking.checked_name(job.name, _)
    try:
        edited = msgspec.json.decode(upload, type=list[PackQuestion])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        edited = []
    if not edited:
        raise InputError(_("Import some questions, or add one."))
    checking.check_count(len(edited), _)
    questions, media = [], _Media(store)
    for at, each in enumerate(edited):
        fields = msgspec.structs.asdict(each)
        stored = fields.pop("stored")
        try:
            question = checking.checked_question(Question(**fields), _)
            questions.append(replace(question, media=media.name_for(question.media, stored)))
        except InputError as error:
            return PackAnswer(False, [str(error)], fault_at=at)
    checking.check_media_total(media.size, _)
    if (other := _find(name, store)) and (version := _version_of(other)) != job.replaces:
        return PackAnswer(False, question="replace", name=other.name, version=version)
    saved = store.save(Pack(name, tuple(questions), media.files))
    return PackAnswer(True, name=saved.name, version=_version_of(saved))


class _Media:
    """Gathers a pack's media. A phone calls every photo image.jpg, so namesakes are numbered."""

    def __init__(self, store: PackStore) -> None:
        self.files: dict[str, str] = {}
        self.size = 0
        self._store = store
        self._names: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()

    def name_for(self, name: str, stored: str) -> str:
        if not name:
            return ""
        if (name, stored) not in self._names:
            if (path := self._store.media_path(stored)) is None:
                raise InputError(_("{name} is no longer on the box. Attach it again.", name=name))
            self._names[name, stored] = free = self._free(PurePosixPath(name))
            self._taken.add(free.casefold())
            self.files[free] = stored
            self.size += path.stat().st_size
        return self._names[name, stored]

    def _free(self, name: PurePosixPath) -> str:
        names = (name.with_stem(f"{name.stem}-{n}") if n > 1 else name for n in count(1))
        return next(each for each in map(str, names) if each.casefold() not in self._taken)


def _for_the_editor(questions: Iterable[Question], files: Mapping[str, str]) -> list[PackQuestion]:
    return [PackQuestion(**asdict(each), stored=files.get(each.media, "")) for each in questions]


def _version_of(pack: Pack) -> str:
    return hashlib.sha256(msgspec.json.encode(pack)).hexdigest()[:16]


def _find(name: str, store: PackStore) -> Pack | None:
    try:
        return store.named(name)
    except InputError:
        return None


def _named(name: str, store: PackStore) -> Pack:
    if pack := _find(name, store):
        return pack
    raise NotFoundError(_("There is no such pack."))


if __name__ == "__main__":
    jobs.serve(Order, do)
