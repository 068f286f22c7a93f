"""A real command in a real pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte

from buzzbox.terminal.keyboard import REPEAT_WITHIN_US


class Window:
    def __init__(self, command, folder, columns=80, rows=24):
        self.master, self.slave = os.openpty()
        self.screen, self.raw = pyte.Screen(columns, rows), b""
        self._stream = pyte.ByteStream(self.screen)
        self.resize(columns, rows)
        self.modes = termios.tcgetattr(self.slave)
        home = {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=folder,
            env={**os.environ, **home, "TERM": "xterm-256color", "PYTHONUTF8": "1"},
            start_new_session=True,
        )

    def resize(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen.resize(rows, columns)

    def read(self, seconds):
        if select.select([self.master], [], [], seconds)[0]:
            self.raw += (data := os.read(self.master, 65536))
            self._stream.feed(data)
            return True
        return False

    def shows(self, words, patience_s=40):
        deadline = time.monotonic() + patience_s
        while words not in (text := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, f"no {words!r} in\n{text}"
            self.read(0.1)
        return text

    def type(self, keys, then=None):
        until = time.monotonic() + 2 * REPEAT_WITHIN_US / 1e6  # or it would pass for auto-repeat
        while time.monotonic() < until:
            self.read(0.02)
        os.write(self.master, keys.encode())
        return then and self.shows(then)

    def exit_status(self):
        deadline = time.monotonic() + 40
        while self.read(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline
        return self.process.returncode

    def assert_given_back(self):
        assert termios.tcgetattr(self.slave) == self.modes
        assert self.raw.rindex(b"\x1b[?1049l") > self.raw.rindex(b"\x1b[?1049h")
        assert not self.screen.cursor.hidden

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)
