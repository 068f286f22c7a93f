"""A reader of the manual, who types `buzzbox` commands into a terminal on a Pi made of fakes.

The commands run in this process, since starting a Python for each would cost far more than they do.
"""

import os
import re
import select
import shlex
import socket
import sys
import termios
import time
from contextlib import ExitStack
from threading import Thread

import pytest

from buzzbox.cli.main import main
from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.virtual.fakes import FakePanel, MockPins, fake_buses
from buzzbox.setup import checks
from buzzbox_engines.events import MS
from tests.console.inputs.fake_chip import FakeChip, install
from tests.console.inputs.fake_usb import FakeUsb
from tests.console.inputs.pico.on_a_pty import UsbPorts
from tests.voices import stand_in_voices

PATIENCE_S = 20
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[A-Za-z]")


class Reader:
    def __init__(self, monkeypatch, folder, parts):
        (home := folder / "home").mkdir()
        monkeypatch.chdir(home)
        for name in "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME":
            monkeypatch.setenv(name, str(home))
        for name in "BROWSER", "DISPLAY", "WAYLAND_DISPLAY":  # so that no browser opens
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("TERM", "xterm-256color")
        monkeypatch.setattr(sys, "path", sys.path[:])  # a plug-in's folder joins it

        self.parts, self.serial = parts, UsbPorts(monkeypatch, folder)
        FakeUsb(monkeypatch, folder)
        install(monkeypatch, folder, FakeChip())
        stand_in_voices(monkeypatch, folder)
        parts.enter_context(fake_buses({(1, 0x3C): FakePanel("ssd1306")}))
        monkeypatch.setattr("buzzbox.hardware.outputs.panel.BUSES", folder / "buses")
        monkeypatch.setattr("buzzbox.hardware.gpio.open_factory", lambda settings: MockPins())
        monkeypatch.setattr(checks, "WATCH_US", 50 * MS)
        # Whatever address a command names, its pages stay on this machine, at any free port.
        serve = socket.create_server
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: serve(("127.0.0.1", 0)))

    def types(self, command, until=""):
        """Returns the exit status and all that was shown. Any question is answered with yes.

        A command that runs a box is stopped once it has shown the pattern `until`.
        """
        arguments = [word.replace("~", os.environ["HOME"]) for word in shlex.split(command)]
        with Terminal() as terminal, pytest.MonkeyPatch.context() as patch:
            for name, stream in terminal.streams.items():
                patch.setattr(sys, name, stream)
            patch.setattr(sys, "argv", arguments)
            patch.setattr(RealTime, "run", _run_until(lambda: re.search(until, terminal.shown)))
            try:
                status = main() or 0
            except SystemExit as stop:
                status = stop.code
        return status, terminal.shown


def _run_until(is_done, run=RealTime.run):
    def run_for_a_while(shell):
        deadline = time.monotonic() + PATIENCE_S

        def look():
            if is_done() or time.monotonic() > deadline:
                shell.stop()
            else:
                shell.loop.call_later(0.03, look)

        shell.loop.call_later(0.03, look)
        run(shell)

    return run_for_a_while


class Terminal(ExitStack):
    """A pseudo-terminal of 80 by 24, which keeps all that is written to it."""

    def __init__(self):
        super().__init__()
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        self._written, self._is_open = b"", True
        self.callback(os.close, self._master)
        self.callback(os.close, slave)
        (watcher := Thread(target=self._watch)).start()
        self.callback(watcher.join)
        self.callback(setattr, self, "_is_open", False)
        self.streams = {
            name: self.enter_context(os.fdopen(os.dup(slave), mode, 1, encoding="utf-8"))
            for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w"))
        }

    @property
    def shown(self):
        return " ".join(ESCAPE.sub(" ", self._written.decode(errors="replace")).split())

    def _watch(self):
        while True:
            was_open = self._is_open
            if select.select([self._master], [], [], 0.02)[0]:
                self._written += os.read(self._master, 65536)
                if self._written.lower().endswith((b"[y/n]: ", b"[y/n] ")):
                    os.write(self._master, b"y\n")
            elif not was_open:
                return
