"""What the box remembers: one SQLite file, written off the path from edge to verdict."""
