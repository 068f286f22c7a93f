"""Gathers the parts of the game that are imported only when one of them is first needed."""

from buzzbox_engines.poli import (
    bot,
    guide,
    highlights,
    rule_cards,
    rules,
    scene,
    screens,
    sight,
    tips,
)

__all__ = ["bot", "guide", "highlights", "rule_cards", "rules", "scene", "screens", "sight", "tips"]
