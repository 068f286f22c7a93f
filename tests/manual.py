"""Reads the manual: its pages, their headings, and the commands that they show."""

import re
from functools import cache
from pathlib import Path

PROJECT = Path(__file__).parents[1]
PAGES = [
    PROJECT / "README.md",
    PROJECT / "CONTRIBUTING.md",
    *sorted((PROJECT / "docs").rglob("*.md")),
]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def blocks_in(path, *languages):
    found = BLOCK.findall(path.read_text("utf-8"))
    return [text for language, text in found if language in languages]


@cache
def prose_of(path):
    return BLOCK.sub("", path.read_text("utf-8"))


def anchors_in(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands_in(path):
    """The simple commands of a page's shell blocks, in order, without their comments."""
    script = "".join(blocks_in(path, "sh", "bash", "shell", "console"))
    script = re.sub(r"(^|\s)#.*", "", script).replace("\\\n", " ")
    commands = (" ".join(each.split()) for each in re.split(r"\n|&&|;|\s\|\s", script))
    return [command for command in commands if command]
