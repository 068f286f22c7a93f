"""Shows a box in a terminal, and lets the keyboard stand in for its keys."""
