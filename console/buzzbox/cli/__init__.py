"""Defines the `buzzbox` commands. Each imports its heavy libraries only when it is run."""

import gc

# Importing makes many objects and no garbage. `RealTime.run` sets this back.
gc.set_threshold(200_000)
