"""What is known for certain of a board's clock.

The offset is the box's time less the board's. The board reads its clock after a ping was sent and
before the answer arrives, so each ping brackets the offset, however lopsided the two delays are.
"""

from buzzbox.inputs.pico.faults import BoardError, Fault
from buzzbox.inputs.pico.lines import COUNTS

# Two crystals differ by under 100 ppm. The rest is for NTP, which slews the monotonic clock.
MOST_DRIFT_PPM = 500
ROUNDING_US = 1  # both clocks are read in whole microseconds


def unwrapped(count_us: int, near_us: int) -> int:
    """The counter wraps every 18 minutes, and we hear it ten times a second."""
    return near_us + (count_us - near_us + COUNTS // 2) % COUNTS - COUNTS // 2


def drift_us(span_us: int) -> int:
    return -(-abs(span_us) * MOST_DRIFT_PPM // 1_000_000)


class Bracket:
    """When the board's clock read `board_us`, the offset was from `low_us` to `high_us`."""

    def __init__(self, board_us: int, sent_us: int, heard_us: int, slack_us: int) -> None:
        self._margin_us = slack_us + ROUNDING_US
        self.board_us = board_us
        self.low_us = sent_us - board_us - self._margin_us
        self.high_us = heard_us - board_us + self._margin_us

    def at(self, board_us: int) -> tuple[int, int]:
        """At any other time, it is wider by as much as the clocks can have drifted."""
        since_us = drift_us(board_us - self.board_us)
        return self.low_us - since_us, self.high_us + since_us

    def narrow(self, board_us: int, sent_us: int | None, heard_us: int) -> None:
        """Keeps the best of each side. A heartbeat that no ping asked for has only one."""
        low_us, high_us = self.at(board_us)
        high_us = min(high_us, heard_us - board_us + self._margin_us)
        if sent_us is not None:
            low_us = max(low_us, sent_us - board_us - self._margin_us)
        if low_us > high_us:
            raise BoardError(Fault.BAD_CLOCK)
        self.board_us, self.low_us, self.high_us = board_us, low_us, high_us
