"""Gathers the parts of the game that are imported only when one of them is first needed."""

from buzzbox_engines.pack_quiz import bot, guide, highlights, roster, rules, scene, screens, sight

__all__ = ["bot", "guide", "highlights", "roster", "rules", "scene", "screens", "sight"]
