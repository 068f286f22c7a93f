"""Gathers the parts of the game that are imported only when one of them is first needed."""

from buzzbox_engines.agent_p import bot, guide, highlights, rules, scene, screens, sight

__all__ = ["bot", "guide", "highlights", "rules", "scene", "screens", "sight"]
