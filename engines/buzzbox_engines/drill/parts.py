"""Gathers the parts of the game that are imported only when one of them is first needed."""

from buzzbox_engines.drill import (
    bot,
    groups,
    guide,
    highlights,
    overview,
    roster,
    rules,
    scene,
    screens,
    sight,
    worksheets,
)

__all__ = [
    "bot",
    "groups",
    "guide",
    "highlights",
    "overview",
    "roster",
    "rules",
    "scene",
    "screens",
    "sight",
    "worksheets",
]
