"""Borrows the terminal, and gives it back as it was, however we leave."""

import os
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text as Styled

# The other screen, no cursor, no wrapping, and no reordering of Persian (ECMA-48's explicit mode).
_TAKE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[8l\x1b[2J"
_GIVE_BACK = "\x1b[0m\x1b[8h\x1b[?7h\x1b[?25h\x1b[?1049l"
_LOCAL_MODES, _INPUT_MODES, _CHARACTERS = 3, 0, 6


class Terminal:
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
def borrowed_terminal() -> Iterator[Terminal]:
    keyboard = sys.stdin.fileno()
    saved, raw = termios.tcgetattr(keyboard), termios.tcgetattr(keyboard)
    # Ctrl-C arrives as a key, and Ctrl-Z and Ctrl-S do nothing: none can strand the screen.
    raw[_LOCAL_MODES] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
    raw[_INPUT_MODES] &= ~termios.IXON
    raw[_CHARACTERS][termios.VMIN], raw[_CHARACTERS][termios.VTIME] = 1, 0
    try:
        termios.tcsetattr(keyboard, termios.TCSANOW, raw)
        _write(_TAKE)
        yield Terminal()
    finally:
        _write(_GIVE_BACK)
        with suppress(termios.error):
            termios.tcsetattr(keyboard, termios.TCSAFLUSH, saved)


def _write(text: str) -> None:
    with suppress(OSError):  # the window has been closed, and a hang-up is on its way
        sys.stdout.buffer.write(text.encode(sys.stdout.encoding, errors="replace"))
        sys.stdout.buffer.flush()
