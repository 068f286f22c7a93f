"""MicroPython's raw REPL on a pty, as far as `mpremote` needs it to copy files."""

import builtins
import hashlib
import io
import os
import stat
import threading
from functools import partial
from types import SimpleNamespace

from tests.console.inputs.pico.on_a_pty import ServedPty

RAW, RESTART_OR_RUN, PASTE = b"\x01", b"\x04", b"\x05A"
PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


class Repl(ServedPty):
    """It runs the code that it is sent, with a folder as its flash."""

    def __init__(self, flash):
        super().__init__()
        flash.mkdir()
        self.flash, self.written, self.room = flash, [], 99
        self.was_reset = threading.Event()
        self._typed, self._printed = b"", io.StringIO()
        modules = {
            "hashlib": hashlib,
            "machine": SimpleNamespace(reset=self.was_reset.set),
            "os": SimpleNamespace(stat=self._stat),
            "time": SimpleNamespace(sleep_ms=lambda ms: None),
        }
        ours = {
            "__import__": lambda name, *_: modules[name],
            "open": self._open,
            "print": partial(print, file=self._printed),
        }
        self._names = {"__builtins__": vars(builtins) | ours}

    def answer(self, data):
        return b"".join(self._key(bytes([byte])) for byte in data)

    def _key(self, key):
        if key not in (RAW, RESTART_OR_RUN):
            self._typed += key
            return b""
        typed, self._typed = self._typed, b""
        if key == RAW:
            return b"R\x00" if typed == PASTE else PROMPT
        return self._run(typed) if typed else b"OK\r\nMPY: soft reboot\r\n" + PROMPT

    def _run(self, code):
        complaint = ""
        try:
            exec(code, self._names)
        except OSError as error:
            complaint = f"Traceback (most recent call last):\r\nOSError: {error.errno}\r\n"
        printed = self._printed.getvalue()
        self._printed.seek(0)
        self._printed.truncate()
        return f"OK{printed}\x04{complaint}\x04>".encode()

    def _path(self, name):
        return self.flash / name.lstrip("/")

    def _stat(self, name):
        return (stat.S_IFMT(self._path(name).stat().st_mode), *[0] * 9)

    def _open(self, name, mode):
        if mode == "wb":
            if len(self.written) == self.room:
                raise OSError(28, os.strerror(28))
            self.written.append(self._path(name).name)
        return self._path(name).open(mode)
