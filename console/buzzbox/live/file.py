"""Writes live events to a file, a named pipe or standard output, as one JSON object a line."""

import io
import select
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from buzzbox.errors import InputError
from buzzbox.live.events import LiveEvent

STANDARD_OUTPUT = "-"

_ENCODER = msgspec.json.Encoder()


class ReaderLeftError(InputError, BrokenPipeError):
    """The reader of a pipe has gone. If that ends the command, it is no fault, as with `head`."""


class EventFile:
    """Adds to the end of a file. It has no buffer, so a reader gets each line as it happens."""

    def __init__(self, name: str) -> None:
        self._name, self._path = name, Path(name)
        self._is_in_mid_line = False
        if name == STANDARD_OUTPUT and sys.stdout is None:  # another file may have its number now
            raise InputError("--events -: standard output is closed.")
        try:
            # To open a named pipe waits for its reader, so that is left to `send`.
            self._is_a_fifo = name != STANDARD_OUTPUT and self._path.is_fifo()
            self._file = None if self._is_a_fifo else self._open()
        except OSError as error:
            raise InputError(self._why(error)) from None

    def send(self, events: Sequence[LiveEvent]) -> None:
        unsent = b"\n" * self._is_in_mid_line + _ENCODER.encode_lines(events)
        try:
            self._file = self._file or self._open()
            while unsent:
                written = self._file.write(unsent)
                if written is None:  # whoever shares standard output has made it non-blocking
                    select.select([], [self._file], [])
                    continue
                self._is_in_mid_line = not unsent[:written].endswith(b"\n")
                unsent = unsent[written:]
        except BrokenPipeError as error:
            if self._is_a_fifo:  # the next reader starts afresh
                self.close()
                self._file, self._is_in_mid_line = None, False
            raise ReaderLeftError(self._why(error)) from None
        except OSError as error:
            raise InputError(self._why(error)) from None

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _open(self) -> io.FileIO:
        if self._name == STANDARD_OUTPUT:
            return io.FileIO(1, "w", closefd=False)
        return io.FileIO(self._path, "a")

    def _why(self, error: OSError) -> str:
        return f"--events {self._name}: cannot write there: {error.strerror}."
