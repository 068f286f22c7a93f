"""Reads `box.toml`, the description of a real box."""
