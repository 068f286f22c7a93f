"""Runs a pipeline in real time, and shows it in the terminal."""

import os
import signal
import sys
from dataclasses import replace

from rich.text import Text as Styled

from buzzbox.core.capabilities import TABLE_SCREEN
from buzzbox.core.display import Report
from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.outputs.writer import Writer
from buzzbox.render.frame import frame
from buzzbox.render.ink import Bitmap
from buzzbox.terminal.keyboard import keystrokes
from buzzbox.terminal.picture import picture
from buzzbox.terminal.snapshot import COLUMNS, ROWS, Snapshot
from buzzbox.terminal.tty import Terminal, borrowed_terminal
from buzzbox_engines.events import TABLE
from buzzbox_engines.words import say

QUIT_KEYS = ("\x03", "\x04")  # Ctrl-C and Ctrl-D


class Window:
    """By itself it only watches the display."""

    def __init__(self, shell: RealTime, shot: Snapshot) -> None:
        self._shell, self._pipeline, self._shot = shell, shell.pipeline, shot
        self._pipeline_turn, shell.turn = shell.turn, self._turn
        self._writer = Writer()  # a slow terminal is a slow wire too
        shell.writers.append(self._writer)
        self._terminal: Terminal | None = None

    def run(self) -> None:
        with borrowed_terminal() as self._terminal:
            self._shell.loop.add_reader(sys.stdin.fileno(), self._read_keys)
            self._shell.loop.add_signal_handler(signal.SIGWINCH, self.repaint)
            self.repaint()
            self._shell.run()

    def repaint(self) -> None:
        self._writer.submit(TABLE, self._paint)

    def updated(self, shot: Snapshot) -> Snapshot:
        display = self._pipeline.display
        lit = frozenset(viewer for viewer, screen in display.screens.items() if screen.view.lamp)
        return replace(shot, display=display, lit=lit)

    def panel(self, shot: Snapshot) -> Bitmap | None:
        return frame(shot.display.screens[shot.viewer])

    def painted(self, shot: Snapshot) -> None:
        """Called on the writer's thread."""

    def typed(self, keystroke: str, at_us: int) -> None:
        """Called for each keystroke that the window has no use for itself."""

    def _turn(self, now_us: int) -> int | None:
        wake_us = self._pipeline_turn(now_us)
        self._show(self.updated(self._shot))
        return wake_us

    def _show(self, shot: Snapshot) -> None:
        if shot != self._shot:
            self._shot = shot
            self.repaint()

    def _paint(self) -> None:
        shot, terminal = self._shot, self._terminal
        assert terminal, "the writer runs only while the terminal is borrowed"
        columns, rows = terminal.size
        if columns < COLUMNS or rows < ROWS:
            terminal.paint([Styled(f"Enlarge to {COLUMNS}x{ROWS},"), Styled("or Ctrl-C to quit")])
        else:
            terminal.paint(picture(shot, self.panel(shot), columns, rows))
            self.painted(shot)

    def _read_keys(self) -> None:
        at_us = self._pipeline.clock()
        try:
            typed = os.read(sys.stdin.fileno(), 1024).decode(errors="ignore") or QUIT_KEYS[0]
        except OSError:
            typed = QUIT_KEYS[0]
        for keystroke in keystrokes(typed):
            if keystroke in QUIT_KEYS:
                self._shell.stop()
            elif keystroke == "\t":
                self._show(replace(self._shot, pixels=not self._shot.pixels))
            else:
                self.typed(keystroke, at_us)
        self._shell.wake()


class TableWindow(Window):
    """The table's screen of a real box. A cue counts from when it was written to the terminal."""

    def __init__(self, shell: RealTime) -> None:
        super().__init__(
            shell, Snapshot(shell.pipeline.display, say("play with the box's keys"), "buttons")
        )

    def painted(self, shot: Snapshot) -> None:
        if tickets := [each.ticket for each in shot.display.signals if each.output == TABLE_SCREEN]:
            outputs = self._pipeline.outputs
            outputs.reports.append(Report(TABLE_SCREEN, self._pipeline.clock(), tuple(tickets)))
            outputs.on_report()
