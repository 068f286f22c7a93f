"""Reads each layout in which people keep their questions."""
