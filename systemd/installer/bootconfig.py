"""Buzzbox's own block in `config.txt`. The owner's lines are never edited."""

import re
from collections.abc import Iterator, Sequence

from .errors import InputError

BEGIN = "# Buzzbox: begin. Its installer rewrites these lines."
END = "# Buzzbox: end."
_BLOCK = re.compile(rf"^{re.escape(BEGIN)}.*?^{re.escape(END)}\r?\n?", re.MULTILINE | re.DOTALL)
_MULTIPLEXER = "dtoverlay=i2c-mux,"
# A second multiplexer at the same address would fail, and a chosen speed has a reason.
_OWNERS_CHOICE = (_MULTIPLEXER, "dtparam=i2c_arm_baudrate=", "core_freq=", "core_freq_min=")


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


def multiplexer_warning(text: str, wanted: Sequence[str]) -> str | None:
    """Says what to change if the owner's own multiplexer line gives other buses than the box's."""
    ours = next((line for line in wanted if line.startswith(_MULTIPLEXER)), None)
    theirs = [t for t in _for_every_model(_BLOCK.sub("", text)) if t.startswith(_MULTIPLEXER)]
    if not (ours and theirs):
        return None
    base = next(setting for setting in ours.split(",") if setting.startswith("base="))
    if any(base in line.split(",") for line in theirs):
        return None
    return (
        f"Your line `{theirs[0]}` in config.txt stands, but this box's OLEDs expect `{base}`. "
        "If they stay dark, set that there, and reboot."
    )


def _for_every_model(text: str) -> Iterator[str]:
    section = "[all]"
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            section = line
        elif section == "[all]":
            yield line
