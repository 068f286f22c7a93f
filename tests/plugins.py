"""Writes plug-ins to disk, from the very code in the docs, and loads them as the command does."""

import re
from pathlib import Path

from buzzbox.plugins.loading import load_plugins
from buzzbox_engines.registry import GAMES

DOCS = Path(__file__).parents[1] / "docs"


def blocks_of(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


TEN, TRANSLATIONS = blocks_of("plugins.md")
FAULT_LINE = len(TEN.splitlines()) + 2
_BROKEN = "def broken(*_):\n    {fault}\n{more}\nGAME = replace(GAME, {changes})\n"


def write_ten(folder, changes="", fault="raise ValueError('a bug')", more="", name="ten.py"):
    """Writes the smallest game. `changes` may use `broken`, whose `fault` is on `FAULT_LINE`."""
    path = folder / name
    path.write_text(TEN + _BROKEN.format(fault=fault, more=more, changes=changes), "utf-8")
    return path


def load(path):
    problems = []
    games = load_plugins([path], GAMES, problems.append)
    assert problems == []
    return games[0]
