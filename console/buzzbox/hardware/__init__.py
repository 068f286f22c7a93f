"""A whole box: its description, its wiring, and the loop that runs it."""
