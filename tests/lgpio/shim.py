"""Reads back what `shim.c` has recorded."""

import ctypes
from typing import NamedTuple

CLAIMED = -1


class Record(NamedTuple):
    at_us: int
    chip: int
    line: int
    level: int  # or CLAIMED


class Recording:
    """Holds all that is done to any line from now on."""

    def __init__(self):
        self._shim = ctypes.CDLL(None)
        assert hasattr(self._shim, "shim_count"), "the shim is not loaded: run `make test-lgpio`"
        self._first = self._shim.shim_count()

    @property
    def records(self):
        rows = (ctypes.c_longlong * 4 * self._shim.shim_count()).in_dll(self._shim, "shim_records")
        return [Record(*row) for row in rows[self._first :]]

    def writes(self, line):
        return [each for each in self.records if each.line == line and each.level != CLAIMED]

    def highs_us(self, line):
        return [write.at_us for write in self.writes(line) if write.level]
