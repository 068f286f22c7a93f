"""Opens a box's data folder. Only a database from a newer Buzzbox keeps the box from starting."""

import logging
import os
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
from buzzbox.storage import database
from buzzbox.storage.recall import recall
from buzzbox.storage.writer import JournalWriter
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
) -> Memory:
    """Raises `NewerError`. Any other trouble is the writer's to report, on its first try."""
    memory = replace(blank)
    if not _claim(folder, parts):
        resume_on = None  # the game that looks cut off is still being played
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
    return memory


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


def _claim(folder: Path, parts: ExitStack) -> bool:
    """Returns whether no other box is using the folder."""
    try:
        import fcntl

        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        handle = os.open(folder, os.O_RDONLY)
        parts.callback(os.close, handle)
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except (ImportError, OSError):
        pass
    return True
