"""Puts a board's stamps on the box's clock, without disturbing the spacing of presses.

Every stamp has the same offset added, which keeps the board's own order and spacing. But clocks
drift, so the offset has to follow the bracket. It does that while the keys are at rest, and until
then the reported error grows instead.
"""

from buzzbox.hardware.inputs.bracket import Bracket
from buzzbox.hardware.inputs.pico.faults import BoardError, Fault
from buzzbox_engines.events import MS, SECOND

REST_US = 3 * SECOND  # as long as a race lasts
# Keys may never rest. Once the offset is this far outside the bracket it is dragged along, by a
# microsecond for each whole millisecond without an edge.
MOST_STRAY_US = 1 * MS


class Timeline:
    """Give it the board's times in order. `watermark_us` never goes back."""

    def __init__(self, bracket: Bracket, board_us: int, not_before_us: int) -> None:
        self._bracket = bracket
        self.board_us = self._moved_us = board_us
        self._edge_us = board_us - REST_US
        self.watermark_us = not_before_us
        self._offset_us = 0
        self._errors_us, self._errors_since_us = [0, 0], board_us
        self.reach(board_us)

    @property
    def sync_us(self) -> int:
        """The worst error of any stamp in the last `REST_US`, so that it covers a whole race."""
        return max(self._errors_us)

    def stamp(self, board_us: int, heard_us: int) -> int:
        """An edge's time on the box's clock."""
        if board_us < self.board_us or board_us + self._bracket.at(board_us)[0] > heard_us:
            raise BoardError(Fault.BAD_CLOCK)  # behind a watermark, or from the future
        self.reach(board_us)
        self._edge_us = self._moved_us = board_us
        return self.watermark_us

    def reach(self, board_us: int) -> None:
        """No edge before this time is still to come, so the offset may change here."""
        if board_us < self.board_us:
            return
        low_us, high_us = self._bracket.at(board_us)
        offset_us = max(self._revised(board_us, low_us, high_us), self.watermark_us - board_us)
        if offset_us != self._offset_us:
            self._offset_us, self._moved_us = offset_us, board_us
        self.board_us, self.watermark_us = board_us, board_us + offset_us
        if board_us - self._errors_since_us > REST_US:
            self._errors_us, self._errors_since_us = [self._errors_us[1], 0], board_us
        self._errors_us[1] = max(self._errors_us[1], offset_us - low_us, high_us - offset_us)

    def _revised(self, board_us: int, low_us: int, high_us: int) -> int:
        if board_us - self._edge_us >= REST_US:
            return (low_us + high_us) // 2
        offset_us, step_us = self._offset_us, (board_us - self._moved_us) // MS
        wanted_us = _within(offset_us, low_us - MOST_STRAY_US, high_us + MOST_STRAY_US)
        return _within(wanted_us, offset_us - step_us, offset_us + step_us)


def _within(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value
