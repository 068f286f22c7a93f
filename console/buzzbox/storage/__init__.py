"""Keeps what the box remembers in one SQLite file, without ever delaying a verdict."""
