"""Reads, keeps, deals and plays packs of questions."""
