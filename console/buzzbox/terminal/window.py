"""Takes over the terminal, and shows a real or a virtual box in it as it runs."""

import os
import signal
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from rich.console import Console
from rich.text import Text as Styled

from buzzbox.core.capabilities import TABLE_SCREEN
from buzzbox.core.display import Report
from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.outputs.outputs import Writer
from buzzbox.hardware.pipeline import Attachment
from buzzbox.hardware.virtual.box import VirtualBox
from buzzbox.render.bitmaps import Bitmap
from buzzbox.render.frame import frame
from buzzbox.terminal.keyboard import Keyboard, keystrokes
from buzzbox.terminal.picture import COLUMNS, ROWS, Snapshot, picture
from buzzbox_engines.events import TABLE
from buzzbox_engines.words import Message, say

# The other screen, no cursor, no wrapping, and no reordering of Persian (ECMA-48's explicit mode).
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[8l\x1b[2J"
_LEAVE = "\x1b[0m\x1b[8h\x1b[?7h\x1b[?25h\x1b[?1049l"
_LOCAL_MODES, _INPUT_MODES, _CHARACTERS = 3, 0, 6

QUIT_KEYS = ("\x03", "\x04")  # Ctrl-C and Ctrl-D


class Terminal:
    """Paints lines of text in the middle of the terminal."""

    def __init__(self) -> None:
        self._console = Console(force_terminal=True, highlight=False, width=1000)
        self._lines: list[Styled] = []
        self._size = self.size

    @property
    def size(self) -> tuple[int, int]:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(sys.stdout.fileno())
            if columns and rows:
                return columns, rows
        return 80, 24

    def paint(self, lines: list[Styled]) -> None:
        """Writes only the lines that changed."""
        columns, rows = size = self.size
        resized = size != self._size or len(lines) != len(self._lines)
        before, self._lines, self._size = [] if resized else self._lines, lines, size
        left = max(columns - max(line.cell_len for line in lines), 0) // 2
        top, text = max(rows - len(lines), 0) // 2, "\x1b[2J" if resized else ""
        for row, line in enumerate(lines[:rows]):
            if row >= len(before) or line != before[row]:
                with self._console.capture() as styled:
                    self._console.print(line[:columns], end="")
                text += f"\x1b[{top + row + 1};{left + 1}H\x1b[K{styled.get()}"
        _write(text)


@contextmanager
def full_screen() -> Iterator[Terminal]:
    """Takes over the terminal, and gives it back as it was, however we leave."""
    keyboard = sys.stdin.fileno()
    saved, raw = termios.tcgetattr(keyboard), termios.tcgetattr(keyboard)
    # Ctrl-C arrives as a key, and Ctrl-Z and Ctrl-S do nothing: none can strand the screen.
    raw[_LOCAL_MODES] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
    raw[_INPUT_MODES] &= ~termios.IXON
    raw[_CHARACTERS][termios.VMIN], raw[_CHARACTERS][termios.VTIME] = 1, 0
    try:
        termios.tcsetattr(keyboard, termios.TCSANOW, raw)
        _write(_ENTER)
        yield Terminal()
    finally:
        _write(_LEAVE)
        with suppress(termios.error):
            termios.tcsetattr(keyboard, termios.TCSAFLUSH, saved)


def _write(text: str) -> None:
    with suppress(OSError):  # the window has been closed, and a hang-up is on its way
        sys.stdout.buffer.write(text.encode(sys.stdout.encoding, errors="replace"))
        sys.stdout.buffer.flush()


class Window(Attachment):
    """Runs a pipeline in real time, and repaints the terminal whenever its display changes."""

    def __init__(self, shell: RealTime, shot: Snapshot) -> None:
        self._shell, self._pipeline, self._shot = shell, shell.pipeline, shot
        shell.pipeline.attachments.append(self)
        self._writer = Writer()  # a slow terminal is a slow wire too
        shell.writers.append(self._writer)
        self._terminal: Terminal | None = None

    def run(self) -> None:
        with full_screen() as self._terminal:
            self._shell.loop.add_reader(sys.stdin.fileno(), self._read_keys)
            self._shell.loop.add_signal_handler(signal.SIGWINCH, self.repaint)
            self.repaint()
            self._shell.run()

    def repaint(self) -> None:
        self._writer.submit(TABLE, self._paint)

    def updated(self, shot: Snapshot) -> Snapshot:
        """Returns the last snapshot brought up to date."""
        display = self._pipeline.display
        lit = frozenset(viewer for viewer, screen in display.screens.items() if screen.view.lamp)
        return replace(shot, display=display, lit=lit)

    def panel(self, shot: Snapshot) -> Bitmap | None:
        """Returns the OLED pixels to show beside the text."""
        return frame(shot.display.screens[shot.viewer])

    def on_painted(self, shot: Snapshot) -> None:
        """Runs on the writer's thread after each picture. A subclass may override it."""

    def on_key(self, keystroke: str, at_us: int) -> None:
        """Takes each keystroke that the window has no use for. A subclass may override it."""

    def after_turn(self, now_us: int) -> None:
        self._show(self.updated(self._shot))

    def _show(self, shot: Snapshot) -> None:
        if shot != self._shot:
            self._shot = shot
            self.repaint()

    def _paint(self) -> None:
        shot, terminal = self._shot, self._terminal
        assert terminal, "the writer runs only inside `run`"
        columns, rows = terminal.size
        if columns < COLUMNS or rows < ROWS:
            terminal.paint([Styled(f"Enlarge to {COLUMNS}x{ROWS},"), Styled("or Ctrl-C to quit")])
        else:
            terminal.paint(picture(shot, self.panel(shot), columns, rows))
            self.on_painted(shot)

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
                self.on_key(keystroke, at_us)
        self._shell.wake()


class TableWindow(Window):
    """Serves as the table's screen of a real box. A cue counts from when it was written."""

    def __init__(self, shell: RealTime) -> None:
        shot = Snapshot(shell.pipeline.display, say("play with the box's keys"), "buttons")
        super().__init__(shell, shot)

    def on_painted(self, shot: Snapshot) -> None:
        if tickets := [each.ticket for each in shot.display.signals if each.output == TABLE_SCREEN]:
            outputs = self._pipeline.outputs
            outputs.reports.append(Report(TABLE_SCREEN, self._pipeline.clock(), tuple(tickets)))
            outputs.on_report()


class VirtualBoxWindow(Window):
    """Shows a virtual box, with its lamps and piezo, and lets the keyboard work its pins."""

    def __init__(self, box: VirtualBox, shell: RealTime, title: Message, *, playable: bool) -> None:
        fitted = box.config.capabilities
        shot = Snapshot(
            box.pipeline.display,
            title,
            "keyboard" if playable else "bots",
            one_key=frozenset(seat for seat, keys in fitted.keys.items() if keys == 1),
            has_a_host_key=fitted.host_key,
            has_a_pause_key=fitted.pause_key,
        )
        super().__init__(shell, shot)
        self._box, self._keyboard = box, Keyboard(box) if playable else None
        for panel in box.panels.values():
            panel.on_change = self.repaint

    def updated(self, shot: Snapshot) -> Snapshot:
        box, piezo = self._box, self._box.config.table.piezo
        lamps = box.config.lamp_pins
        display, privacy = box.pipeline.display, self._keyboard and self._keyboard.privacy
        watched = display.people[0] if display.secret else TABLE
        return replace(
            shot,
            display=display,
            viewer=privacy.viewer(display) if privacy else watched,
            asking=privacy.asking if privacy else None,
            lit=frozenset(viewer for viewer in lamps if box.pins.pin(lamps[viewer]).state),
            sounding=piezo is not None and bool(box.pins.pin(piezo).frequency),
        )

    def panel(self, shot: Snapshot) -> Bitmap | None:
        panel = self._box.panels.get(shot.viewer) or self._box.panels.get(TABLE)
        return panel.picture if panel else None

    def on_key(self, keystroke: str, at_us: int) -> None:
        if self._keyboard:
            self._keyboard.type(keystroke, at_us)
