"""Turns edges into strokes in stamp order, and strokes into choices. It has no clock."""
