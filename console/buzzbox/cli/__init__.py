"""The `buzzbox` command. Heavy libraries are imported only by the command that needs them."""

import gc

# Importing makes many objects and no garbage. `RealTime.run` sets this back.
gc.set_threshold(100_000)
