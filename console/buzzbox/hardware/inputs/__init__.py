"""Reads keys as time-stamped edges. Each kind of device is a `Source`: see `source.py`."""
