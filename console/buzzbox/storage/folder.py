"""Opens a box's data folder. Only a database from a newer Buzzbox keeps the box from starting."""

import logging
import os
import sqlite3
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from buzzbox.core.capabilities import Capabilities
from buzzbox.errors import InputError
from buzzbox.session.memory import Memory
from buzzbox.storage import database
from buzzbox.storage.recall import recall, school_classes
from buzzbox.storage.writer import JournalWriter

LOG = "buzzbox.log"
LOG_BYTES = 500_000


def open_memory(
    folder: Path,
    writer: JournalWriter,
    blank: Memory,
    resume_on: Capabilities | None,
    parts: ExitStack,
) -> Memory:
    """Raises `NewerError`. Any other trouble is the writer's to report, on its first try."""
    memory = replace(blank)
    alone = _claim(folder, parts)  # or else the game that looks cut off is still being played
    try:
        with database.opened_to_read(folder) as db:
            recall(db, memory, resume_on if alone else None)
            writer.classes = school_classes(db)
    except database.NewerError:
        raise
    except database.DamagedError as error:
        memory = blank
        with suppress(OSError):
            writer.set_aside(error)
    except (InputError, sqlite3.Error):
        pass
    return memory


class Logbook(logging.Handler):
    """Writes to the folder's log, and to standard error. A full disk must not raise here too."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.held: list[str] | None = None  # while the terminal is a screen
        self._path = folder / LOG
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage() + (f" See {self._path}." if record.exc_info else "")
        try:
            if self._path.exists() and self._path.stat().st_size > LOG_BYTES:
                self._path.replace(f"{self._path}.1")
            with self._path.open("a", encoding="utf-8") as file:
                print(self.format(record), file=file)
        except OSError:
            message = self.format(record) if record.exc_info else message
        if self.held is None:
            sys.stderr.write(f"buzzbox: {message}\n")  # in one piece: this may be any thread
        else:
            self.held = [*(each for each in self.held if each != message), message]

    def __enter__(self) -> "Logbook":
        logging.getLogger("buzzbox").addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("buzzbox").removeHandler(self)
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
