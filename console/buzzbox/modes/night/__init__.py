"""Runs a game night: short games in turn, points for each, and a winner when the time is up."""
