"""A box with no hardware: mock pins, a fake I²C bus and a terminal."""
