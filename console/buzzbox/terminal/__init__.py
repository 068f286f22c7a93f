"""The box in a terminal: its picture as text, and the keyboard as its keys."""
