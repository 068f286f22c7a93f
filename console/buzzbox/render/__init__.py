"""Draws a screen as the pixels of an OLED. `frame.frame` is the way in."""
