"""Connects the console to real or virtual parts, and runs it.

`wiring.py` opens the parts that a `box.toml` names. `inputs/` reads keys, `outputs/` drives lamps,
sound and panels, and `virtual/` has fakes for both. `pipeline.py` joins them to the table, and
`loop.py` runs that in real time.
"""
