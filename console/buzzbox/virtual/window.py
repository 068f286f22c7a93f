"""Runs a bench in a terminal, in real time."""

import os
import signal
import sys
from collections.abc import Callable
from dataclasses import replace

from rich.text import Text as Styled

from buzzbox.box.loop import RealTime
from buzzbox.outputs.writer import Writer
from buzzbox.virtual.bench import Bench
from buzzbox.virtual.keyboard import Keyboard, keystrokes
from buzzbox.virtual.picture import COLUMNS, ROWS, Snapshot, picture
from buzzbox.virtual.terminal import Terminal, borrowed_terminal
from buzzbox_engines.events import TABLE

QUIT_KEYS = ("\x03", "\x04")  # Ctrl-C and Ctrl-D


class Window:
    def __init__(
        self, bench: Bench, turn: Callable[[int], int | None], title: str, *, playable: bool
    ) -> None:
        self._bench, self._bench_turn = bench, turn
        self._keyboard = Keyboard(bench) if playable else None
        self._shot = Snapshot(bench.station.scene, frozenset(), False, title, playable)
        self._shell = RealTime(bench.station, self._turn)
        self._writer = Writer()  # a slow terminal is a slow wire too
        self._repaint: Callable[[], None] = lambda: None

    def run(self) -> None:
        with borrowed_terminal() as terminal:
            self._repaint = lambda: self._writer.submit(TABLE, lambda: self._paint(terminal))
            for panel in self._bench.panels.values():
                panel.on_change = self._repaint
            self._shell.loop.add_reader(sys.stdin.fileno(), self._read_keys)
            self._shell.loop.add_signal_handler(signal.SIGWINCH, self._repaint)
            self._repaint()
            self._shell.run([self._writer])

    def _turn(self, now_us: int) -> int | None:
        wake_us = self._bench_turn(now_us)
        bench, piezo = self._bench, self._bench.config.table.piezo
        lamps = bench.config.lamp_pins
        scene, curtain = bench.station.scene, self._keyboard and self._keyboard.curtain
        watched = scene.people[0] if scene.secret else TABLE
        self._show(
            replace(
                self._shot,
                scene=scene,
                viewer=curtain.viewer(scene) if curtain else watched,
                curtain=curtain.asking if curtain else None,
                lit=frozenset(viewer for viewer in lamps if bench.pins.pin(lamps[viewer]).state),
                sounding=piezo is not None and bool(bench.pins.pin(piezo).frequency),
            )
        )
        return wake_us

    def _show(self, shot: Snapshot) -> None:
        if shot != self._shot:
            self._shot = shot
            self._repaint()

    def _paint(self, terminal: Terminal) -> None:
        columns, rows = terminal.size
        if columns < COLUMNS or rows < ROWS:
            terminal.paint([Styled(f"Enlarge to {COLUMNS}x{ROWS},"), Styled("or Ctrl-C to quit")])
        else:
            shot, panels = self._shot, self._bench.panels
            panel = panels.get(shot.viewer) or panels.get(TABLE)
            terminal.paint(picture(shot, panel.picture if panel else None, columns, rows))

    def _read_keys(self) -> None:
        at_us = self._bench.station.clock()
        try:
            typed = os.read(sys.stdin.fileno(), 1024).decode(errors="ignore") or QUIT_KEYS[0]
        except OSError:
            typed = QUIT_KEYS[0]
        for keystroke in keystrokes(typed):
            if keystroke in QUIT_KEYS:
                self._shell.stop()
            elif keystroke == "\t":
                self._show(replace(self._shot, pixels=not self._shot.pixels))
            elif self._keyboard:
                self._keyboard.type(keystroke, at_us)
        self._shell.wake()
