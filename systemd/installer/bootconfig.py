"""Buzzbox's own block in `config.txt`. The owner's lines are never edited."""

import re
from collections.abc import Iterator, Sequence

from .errors import InputError

BEGIN = "# Buzzbox: begin. Its installer rewrites these lines."
END = "# Buzzbox: end."
_BLOCK = re.compile(rf"^{re.escape(BEGIN)}.*?^{re.escape(END)}\r?\n?", re.MULTILINE | re.DOTALL)
# A second multiplexer at the same address would fail, and a chosen speed has a reason.
_OWNERS_CHOICE = ("dtoverlay=i2c-mux,", "dtparam=i2c_arm_baudrate=")


def with_lines(text: str, wanted: Sequence[str]) -> str:
    """With nothing wanted, the block is taken out."""
    before, *rest = _BLOCK.split(text)
    after = "".join(rest)
    if BEGIN in before + after:
        raise InputError(f"config.txt has the line {BEGIN!r} without {END!r} after it. Mend that.")
    theirs = list(_for_every_model(before + after))
    chosen = tuple(start for start in _OWNERS_CHOICE if any(t.startswith(start) for t in theirs))
    lines = [line for line in wanted if not line.startswith(chosen)]
    if not lines:
        return before + after
    newline = "\r\n" if "\r\n" in text else "\n"
    if before and not before.endswith("\n"):
        before += newline
    # The file may end inside a section for one model, such as [cm4].
    return before + newline.join([BEGIN, "[all]", *lines, END, ""]) + after


def _for_every_model(text: str) -> Iterator[str]:
    section = "[all]"
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            section = line
        elif section == "[all]":
            yield line
