"""A bare host that speaks to a simulated board one line at a time."""

from tests.firmware.simulated import SimulatedBoard
from tests.firmware.wire import Record, line, only, parse

SESSION = 0x5E


class Host:
    def __init__(self, **options):
        self.board = SimulatedBoard(**options)
        self.now_us = 0
        self.at_power_up = self.waits()

    def waits(self, ms=0, us=0):
        self.now_us += 1000 * ms + us
        return parse(self.board.run(self.now_us))

    def says(self, fields):
        self.board.receive(line(fields))
        return self.waits()

    def acknowledges(self, seq):
        return self.says(f"A {SESSION:x} {seq & 0xFFFF:x}")

    def pings(self, token=1):
        return self.says(f"P {SESSION:x} {token:x}")

    def keys_chatter(self, changes):
        """The levels 1, 2, 3 and so on, 1 µs apart, while the firmware is not looking."""
        for pins in range(1, changes + 1):
            self.now_us += 1
            self.board.set_keys(self.now_us, pins)

    def drains(self):
        """Acknowledges all that comes, until nothing more does."""
        records = []
        batch = only(Record, self.waits())
        while batch:
            records += batch
            batch = only(Record, self.acknowledges(batch[-1].seq + 1))
        return records


def in_session(**options):
    """At 1 ms, with record 0 acknowledged."""
    host = Host(**options)
    host.waits(ms=1)
    host.says(f"S {SESSION:x}")
    host.acknowledges(1)
    return host
