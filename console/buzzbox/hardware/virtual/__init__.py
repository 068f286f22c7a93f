"""Runs a box with no hardware, on mock pins and a fake I²C bus."""
