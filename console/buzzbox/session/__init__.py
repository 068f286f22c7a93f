"""Holds the players and the match, with commands going in and events coming out."""
