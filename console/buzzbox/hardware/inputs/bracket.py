"""What is known for certain of another device's clock.

The offset is the box's time less the device's. The device reads its clock after a ping was sent and
before the answer arrives, so each ping brackets the offset, however lopsided the two delays are.
"""

# Two crystals differ by under 100 ppm. The rest is for NTP, which slews the monotonic clock.
MOST_DRIFT_PPM = 500
ROUNDING_US = 1  # both clocks are read in whole microseconds


def drift_us(span_us: int) -> int:
    return -(-abs(span_us) * MOST_DRIFT_PPM // 1_000_000)


class Bracket:
    """When the device's clock read `device_us`, the offset was from `low_us` to `high_us`."""

    def __init__(self, device_us: int, sent_us: int, heard_us: int, slack_us: int) -> None:
        self._margin_us = slack_us + ROUNDING_US
        self.device_us = device_us
        self.low_us = sent_us - device_us - self._margin_us
        self.high_us = heard_us - device_us + self._margin_us

    def at(self, device_us: int) -> tuple[int, int]:
        """At any other time, it is wider by as much as the clocks can have drifted."""
        since_us = drift_us(device_us - self.device_us)
        return self.low_us - since_us, self.high_us + since_us

    def narrow(self, device_us: int, sent_us: int | None, heard_us: int) -> bool:
        """Keeps the best of each side. A heartbeat that no ping asked for has only one.

        Returns False, and stays as it was, if no steady clock could have given this reading.
        """
        low_us, high_us = self.at(device_us)
        high_us = min(high_us, heard_us - device_us + self._margin_us)
        if sent_us is not None:
            low_us = max(low_us, sent_us - device_us - self._margin_us)
        if low_us <= high_us:
            self.device_us, self.low_us, self.high_us = device_us, low_us, high_us
        return low_us <= high_us
