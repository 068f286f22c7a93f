"""Writes plug-ins to disk, from the very code in the docs, and loads them as the command does."""

import re

from buzzbox.plugins.loading import load_plugins
from buzzbox_engines.registry import GAMES
from tests.test_docs import page


def blocks_of(name):
    return re.findall(r"```python\n(.*?)```", page(name), re.DOTALL)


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
