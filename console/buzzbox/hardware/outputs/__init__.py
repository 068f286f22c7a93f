"""Panels, lamps and the piezo."""
