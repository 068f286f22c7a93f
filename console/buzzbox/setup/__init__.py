"""Helps whoever builds a box, through `buzzbox init`, `wiring`, `doctor` and `firmware`."""
