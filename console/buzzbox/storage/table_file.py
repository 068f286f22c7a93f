"""Keeps the saved table in a private file of its own, since no name may go in the database."""

import logging
import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import msgspec

from buzzbox.session.saved_table import KEPT_FOR_S, SavedTable

log = logging.getLogger("buzzbox")

FILE, DRAFT = "table.json", "table.draft"
MOST_BYTES = 1_000_000
GATHER_S = 0.2  # a crowd's arrivals share one write


class _Stored(msgspec.Struct):
    saved_at: float  # in seconds since 1970
    table: SavedTable


def erase_table(folder: Path) -> None:
    """Raises `OSError`."""
    for name in FILE, DRAFT:
        if (folder / name).exists():  # on a read-only disk, even a missing file cannot be unlinked
            (folder / name).unlink(missing_ok=True)


class TableFile:
    """Reads the file as the box starts. Until `start` gives it a thread, `save` does the work."""

    def __init__(self, folder: Path, date_s: Callable[[], float] = time.time) -> None:
        self.is_ours = True  # and not that of another box in the same folder
        self._folder, self._date_s = folder, date_s
        self._newest: deque[SavedTable | None] = deque(maxlen=1)
        self._thread: ThreadPoolExecutor | None = None
        self._closing = Event()
        self._has_complained = False

    def read(self) -> SavedTable | None:
        """Returns None for a file that is missing, damaged or too old."""
        try:
            with (self._folder / FILE).open("rb") as file:
                stored = msgspec.json.decode(file.read(MOST_BYTES), type=_Stored)
            for seat in stored.table.seats:
                str(seat.player.look.name)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, TypeError, LookupError, RecursionError, msgspec.DecodeError):
            log.warning("%s cannot be read, so guests must join again.", self._folder / FILE)
            return None
        # A Pi has no clock of its own, and may come on with a date before the file's.
        return stored.table if abs(self._date_s() - stored.saved_at) <= KEPT_FOR_S else None

    def start(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)

    def save(self, table: SavedTable | None) -> None:
        """Replaces the file, or with None, erases it."""
        if not self.is_ours:
            return
        self._newest.append(table)
        if self._thread:
            self._thread.submit(self._write_the_newest, GATHER_S)
        else:
            self._write_the_newest(0)

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.shutdown()

    def _write_the_newest(self, rest_s: float) -> None:
        if not self._newest:
            return
        try:
            self._write(self._newest.pop())
            self._has_complained = False
        except OSError as error:
            if not self._has_complained:
                where, why = self._folder / FILE, error.strerror
                log.warning("%s: %s. After a power cut, guests must join again.", where, why)
            self._has_complained = True
        self._closing.wait(rest_s)

    def _write(self, table: SavedTable | None) -> None:
        """A power cut leaves the old file or the new one."""
        if table is None:
            erase_table(self._folder)
            return
        draft = self._folder / DRAFT
        try:
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(msgspec.json.encode(_Stored(self._date_s(), table)))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._folder / FILE)
        except OSError:
            erase_table(self._folder)  # the old one may name someone who has left
            raise
