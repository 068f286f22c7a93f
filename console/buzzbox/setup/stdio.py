"""Prints the command line's messages, which are always English, and reads typed answers."""

import os
import re
import select
import sys
from collections.abc import Iterable
from typing import Literal, NamedTuple, TextIO
from unicodedata import east_asian_width

USUAL_COLUMNS = 80
# A command is in backticks, or else follows a colon and ends the message.
_UNBREAKABLE = re.compile(r"( *)((?<=: )buzzbox .*|(?:`[^`]*`|[^ ])+)")

MARGIN = 8


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, as in "1 seat" or "4 seats"."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def wrapped(text: str, columns: int, label: str = "") -> list[str]:
    """Breaks text into lines that hang after the label. A command is never broken."""
    lines, fresh = [label], True
    for gap, word in _UNBREAKABLE.findall(text):
        if fresh or _width(lines[-1] + gap + word) <= columns:
            lines[-1] += gap + word
        else:
            lines.append(" " * len(label) + word)
        fresh = False
    return lines


def write(text: str, stream: TextIO, label: str = "") -> None:
    """Prints text, wrapped at words on a terminal. A pipe gets one line, for grep and logs."""
    try:
        columns = os.get_terminal_size(stream.fileno()).columns or USUAL_COLUMNS
    except (AttributeError, OSError, ValueError):
        lines = [label + text]
    else:
        lines = wrapped(text, columns, label)
    print(*lines, sep="\n", file=stream, flush=True)


def tell(words: str) -> None:
    """Prints a message for the person at the terminal, on standard error."""
    if sys.stderr:  # with it closed, `print` would fall back on the output
        write(words, sys.stderr)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def typed_line(*, wait: bool) -> str | None:
    """Returns a line of standard input, or None. It reads no further, so as to hide no line."""
    line = b""
    while (wait or line or select.select([0], [], [], 0)[0]) and (byte := os.read(0, 1)):
        if byte == b"\n":
            return line.decode(errors="replace").strip()
        line += byte
    return line.decode(errors="replace").strip() or None


def forget_typing() -> None:
    """Throws away what has been typed and not read, so that the shell does not get it."""
    if os.isatty(0):
        import termios  # Windows has none

        termios.tcflush(0, termios.TCIFLUSH)


def confirm(question: str) -> bool:
    """Asks a question, and returns whether the answer was yes."""
    print(f"{question} [y/n] ", end="", file=sys.stderr, flush=True)
    return (typed_line(wait=True) or "").lower() in ("y", "yes")


class Finding(NamedTuple):
    """Records the result of one of `doctor`'s checks, with how to fix it if it failed."""

    check: str
    status: Literal["ok", "warning", "fault"]
    detail: str
    fix: str | None = None


def print_findings(findings: Iterable[Finding]) -> None:
    """Prints each finding, and each fix the first time that it comes up."""
    told = set()
    for finding in findings:
        status = finding.status.upper() if finding.fix else finding.status
        write(finding.detail, sys.stdout, status.ljust(MARGIN))
        if finding.fix and finding.fix not in told:
            write(finding.fix, sys.stdout, " " * MARGIN + "-> ")
            told.add(finding.fix)
