"""Loads other people's games, keeps their faults from the box, and starts new ones."""
