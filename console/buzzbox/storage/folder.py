"""Opens a box's data folder. Only a database from a newer Buzzbox keeps the box from starting."""

import logging
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from logging.handlers import RotatingFileHandler
from pathlib import Path

from buzzbox.core.capabilities import Capabilities
from buzzbox.errors import InputError
from buzzbox.session.memory import Memory
from buzzbox.session.saved_table import SavedTable
from buzzbox.storage import database
from buzzbox.storage.recall import recall
from buzzbox.storage.restoring import claim
from buzzbox.storage.table_file import TableFile
from buzzbox.storage.writer import JournalWriter
from buzzbox_engines.events import HIGHEST_SEAT, Seat
from buzzbox_engines.play import AnyGame

LOG = "buzzbox.log"
LOG_BYTES = 500_000


def open_memory(
    folder: Path,
    writer: JournalWriter,
    blank: Memory,
    games: Sequence[AnyGame],
    resume_on: Capabilities | None,
    parts: ExitStack,
    table_file: TableFile | None = None,
) -> Memory:
    """Raises `NewerError`. Any other trouble is the writer's to report, on its first try."""
    memory = replace(blank)
    if not (is_ours := claim(folder, parts)):
        resume_on = None  # the game that looks cut off is still being played
    if table_file:
        table_file.is_ours = is_ours
        memory.table = _table_for(resume_on, table_file)
    table = memory.table
    if resume_on and table and table.game:
        resume_on = _as_it_was(resume_on, table)
    try:
        with database.opened_to_read(folder) as db:
            recall(db, memory, games, resume_on)
            for archive in writer.archives:
                archive.recall(db, memory, resume_on)
    except database.NewerError:
        raise
    except database.DamagedError as error:
        memory = blank
        with suppress(OSError):
            writer.set_aside(error)
    except (InputError, sqlite3.Error):
        pass
    if table and not table.game:  # any that is unfinished was other people's
        memory.unfinished = None
    if not table and memory.unfinished and memory.unfinished.setup.supervised:
        memory.unfinished = None  # hours have passed, and the children have moved on
    if table and not table.night:
        memory.night = None
    return memory


def _table_for(box: Capabilities | None, file: TableFile) -> SavedTable | None:
    """Returns the saved table if this box can seat it, and otherwise erases it."""
    table = file.read() if box else None
    if box and table and all(box.has_pages and seat > max(box.keys) for seat in table.phones):
        return table
    file.save(None)
    return None


def _as_it_was(box: Capabilities, table: SavedTable) -> Capabilities:
    """Any seat beyond the wired ones may have had a phone, since people who left are not saved."""
    seats = range(max(box.keys) + 1, HIGHEST_SEAT + 1) if table.phones else ()
    box = replace(box, host_key=box.host_key or box.has_pages)
    return box.with_phones([Seat(number) for number in seats])


class Logbook(RotatingFileHandler):
    """Writes to the folder's log, and to standard error. A full disk must not raise here too."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / LOG, "a", LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self.held: list[str] | None = None  # while the terminal is a screen
        self._path, self._written = folder / LOG, True

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        self._written = False

    def emit(self, record: logging.LogRecord) -> None:
        self._written = True
        super().emit(record)
        message = record.getMessage()
        if record.exc_info:
            message = f"{message} See {self._path}." if self._written else self.format(record)
        if self.held is None:
            sys.stderr.write(f"buzzbox: {message}\n")  # in one piece: this may be any thread
        else:
            self.held = [*(each for each in self.held if each != message), message]

    def __enter__(self) -> "Logbook":
        logging.getLogger("buzzbox").addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("buzzbox").removeHandler(self)
        with suppress(OSError):
            self.close()
        for message in self.held or ():
            print(f"buzzbox: {message}", file=sys.stderr)
