"""Draws a screen as the pixels of an OLED."""
