"""Runs the kiosk, which attracts, gathers whoever presses, plays, and starts over."""

from buzzbox.modes.kiosk.mode import KioskMode, Phase

__all__ = ["KioskMode", "Phase"]
