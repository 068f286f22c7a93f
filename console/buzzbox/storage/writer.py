"""Saves the session's records on a thread of its own, so that no disk can hold up a game."""

import logging
import sqlite3
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from threading import Event, Thread

from buzzbox.errors import InputError
from buzzbox.session.events import Failed, Record, Step
from buzzbox.storage import database
from buzzbox.storage.journal import UNHURRIED, URGENT, Archive, JournalFile
from buzzbox_engines.words import Message, say

log = logging.getLogger("buzzbox")

GATHER_S = 1.0  # an SD card wears with each commit, so steps are saved in batches
LOOK_AGAIN_S = 1.0  # at a disk that failed, and at what another program may have changed
STALLED_S = 3.0  # a write that has taken so long may never end
LAST_CHANCE_S = 15.0
MOST_WAITING = 20_000
NOT_SAVING = say("Disk fault: not saving")
BUSY = say("Disk busy: not saving")
NEWER = say("Newer data: not saving")
TROUBLES = {
    database.FULL: say("Disk full: not saving"),
    database.READ_ONLY: say("Read-only: not saving"),
    "database is locked": BUSY,
}
SET_ASIDE = say("Damaged data set aside")


class JournalWriter:
    """Saves records in batches. Until `start` gives it a thread, `flush` does the work."""

    def __init__(self, folder: Path, cap_bytes: int, archives: Sequence[Archive] = ()) -> None:
        self._trouble: Message | None = None
        self._writing_since_s: float | None = None
        self.archives = archives
        archived = (kind for each in archives for kind in each.stores)
        self._stored: tuple[type[Record], ...] = (*UNHURRIED, *URGENT, *archived)
        self._read_as_of: int | None = None
        self._folder, self._cap_bytes = folder, cap_bytes
        self._arrived: deque[Record] = deque(maxlen=5 * MOST_WAITING)  # for a disk that hangs
        self._overflowed = False
        self._given = self._saved = self._given_at_last_mark = 0
        self._marks: list[Record] = []  # of the step that is about to come
        self._waiting: list[Record] = []
        self._file: JournalFile | None = None
        self._game_id: int | None = None
        self._news, self._urgent = Event(), Event()
        self._thread: Thread | None = None
        self._inspected = self._closing = False

    @property
    def trouble(self) -> Message | None:
        since_s = self._writing_since_s
        is_stalled = since_s is not None and time.monotonic() - since_s > STALLED_S
        return self._trouble or (BUSY if is_stalled else None)

    @property
    def behind(self) -> bool:
        return self._saved < self._given

    @property
    def saving_marks(self) -> int | None:
        saved, works = self._saved, self._trouble in (None, SET_ASIDE)
        return saved if works and saved < self._given_at_last_mark else None

    def write(self, record: Record) -> None:
        if not isinstance(record, self._stored):
            return
        marks, self._marks = self._marks, []
        self._overflowed |= len(self._arrived) + len(marks) >= 5 * MOST_WAITING
        self._arrived.extend((record, *marks))  # in one call, so that no batch parts them
        self._given += 1
        self._news.set()
        if marks:
            self._given_at_last_mark = self._given
        if marks or isinstance(record, URGENT):
            self._urgent.set()

    def write_marks(self, record: Record) -> None:
        self._marks.append(record)

    def start(self) -> None:
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        if self._thread is None:
            self._finish()
        else:
            self._news.set()
            self._urgent.set()
            self._thread.join(LAST_CHANCE_S)

    def flush(self) -> bool:
        """Returns whether all is on the disk. What is not stays waiting, for the next try."""
        given = self._given
        self._take_arrivals()
        try:
            try:
                self._save(given)
            except database.DamagedError as error:
                self.set_aside(error)
                self._save(given)
        except (sqlite3.Error, OSError, InputError) as error:
            self._let_go()
            self._complain(error)
            return False
        if self._trouble not in (None, SET_ASIDE):
            log.warning("Games are being saved again.")
        if self._trouble != SET_ASIDE or self._game_id:
            self._trouble = None
        return True

    def set_aside(self, error: database.DamagedError) -> None:
        if self._file:  # the last to close would fold its log into the damaged file
            with database.held_open(self._folder):
                self._let_go()
        aside = database.set_aside(self._folder)
        log.warning("%s It is now %s, untouched, and a new one is begun.", error.problem, aside)
        self._trouble, self._game_id = SET_ASIDE, None

    def _run(self) -> None:
        while not self._closing:
            self.flush()
            if self._news.wait(LOOK_AGAIN_S):
                self._urgent.wait(GATHER_S)
            self._news.clear()
            self._urgent.clear()
        self._finish()

    def _finish(self) -> None:
        if self.behind:
            self.flush()
        self._let_go()

    def _take_arrivals(self) -> None:
        if self._overflowed:  # the rest of a game must not be added to the one before
            self._overflowed, self._waiting, self._game_id = False, [], None
        while self._arrived:
            if isinstance(record := self._arrived.popleft(), Failed):
                log.error("%s", record.words, exc_info=record.error)
            else:
                self._waiting.append(record)
        if len(self._waiting) > MOST_WAITING:  # replays go first, and then the oldest
            results: list[Record] = [
                record for record in self._waiting if not isinstance(record, Step)
            ]
            self._waiting = results[-MOST_WAITING // 2 :]
            self._game_id = self._game_id if len(self._waiting) == len(results) else None

    def _save(self, given: int) -> None:
        with database.damage_named(self._folder):
            if self._file is None:
                if not self._inspected:  # here, since it takes seconds on a full SD card
                    database.inspect(self._folder)
                    self._inspected = True
                self._file = JournalFile(
                    database.to_write(self._folder), self._cap_bytes, self.archives
                )
            if self._waiting:
                self._write_what_waits(self._file)
            self._saved = given  # marks must not wait for the reading below
            # This changes whenever another program has written: an import, or a `forget`.
            version = self._file.db.execute("PRAGMA data_version").fetchone()[0]
            for archive in self.archives:
                archive.refresh(self._file.db, changed_elsewhere=version != self._read_as_of)
            self._read_as_of = version

    def _write_what_waits(self, file: JournalFile) -> None:
        self._writing_since_s = time.monotonic()
        try:
            self._game_id, self._waiting = file.write(self._waiting, self._game_id), []
        finally:
            self._writing_since_s = None

    def _let_go(self) -> None:
        file, self._file, self._read_as_of = self._file, None, None
        if file:
            file.db.close()

    def _complain(self, error: Exception) -> None:
        cause = (
            str(error) if isinstance(error, InputError) else database.cause_of(error, self._folder)
        )
        trouble = (
            NEWER if isinstance(error, database.NewerError) else TROUBLES.get(cause, NOT_SAVING)
        )
        if trouble != self._trouble:
            log.warning("Games are not being saved in %s: %s.", self._folder, cause.rstrip("."))
        self._trouble = trouble
