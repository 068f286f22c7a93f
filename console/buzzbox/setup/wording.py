"""Words for the command line, which are always English."""

import os
import re
import sys
from typing import TextIO
from unicodedata import east_asian_width

USUAL_COLUMNS = 80
# A command is in backticks, or else follows a colon and ends the message.
_UNBREAKABLE = re.compile(r"( *)((?<=: )buzzbox .*|(?:`[^`]*`|[^ ])+)")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def wrapped(text: str, columns: int, label: str = "") -> list[str]:
    """Later lines hang after the label. A command too long for a line gets one to itself."""
    lines, fresh = [label], True
    for gap, word in _UNBREAKABLE.findall(text):
        if fresh or _width(lines[-1] + gap + word) <= columns:
            lines[-1] += gap + word
        else:
            lines.append(" " * len(label) + word)
        fresh = False
    return lines


def write(text: str, stream: TextIO, label: str = "") -> None:
    """A terminal would break a line in mid-word. A pipe gets one line, for grep and the journal."""
    try:
        columns = os.get_terminal_size(stream.fileno()).columns or USUAL_COLUMNS
    except (AttributeError, OSError, ValueError):
        lines = [label + text]
    else:
        lines = wrapped(text, columns, label)
    print(*lines, sep="\n", file=stream, flush=True)


def tell(words: str) -> None:
    if sys.stderr:  # with it closed, `print` would fall back on the output
        write(words, sys.stderr)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
