"""Gathers the parts of the game that are imported only when one of them is first needed."""

from buzzbox_engines.poli import bot, guide, highlights, rules, scene, screens, sight, tips

__all__ = ["bot", "guide", "highlights", "rules", "scene", "screens", "sight", "tips"]
