"""Go-back-N: records are kept, and sent again in order, until the host acknowledges them."""

from time import ticks_diff, ticks_ms

WINDOW = 7  # lines of 33 bytes at most, so they fit in the USB stack's buffer of 256
RESEND_MS = 20
SEQ_MASK = 0xFFFF


class Record:
    def __init__(self) -> None:
        self.kind = 0
        self.seq = 0
        self.count = 0
        self.pins = 0


class Outbox:
    """Holds copies, so that an overrun of the ring cannot change a record already sent."""

    def __init__(self) -> None:
        self._slots = [Record() for _ in range(WINDOW + 1)]  # 8 divides the range of seq
        self._waiting_since = ticks_ms()
        self.clear()

    def clear(self) -> None:
        self._oldest_seq = 0
        self._held = 0
        self._sent = 0  # of those held, since last going back

    def has_room(self) -> bool:
        return self._held < WINDOW

    def next_seq(self) -> int:
        return (self._oldest_seq + self._held) & SEQ_MASK

    def add(self, kind: int, count: int, pins: int) -> None:
        seq = self.next_seq()
        record = self._slots[seq % len(self._slots)]
        record.kind = kind
        record.seq = seq
        record.count = count
        record.pins = pins
        self._held += 1

    def acknowledge(self, seq: int) -> None:
        """Every record before `seq` has arrived."""
        arrived = (seq - self._oldest_seq) & SEQ_MASK
        if 0 < arrived <= self._held:  # otherwise it is stale, or names records never sent
            self._oldest_seq = seq
            self._held -= arrived
            self._sent = max(0, self._sent - arrived)
            self._waiting_since = ticks_ms()

    def due(self) -> Record | None:
        """The record to send now, if there is one."""
        if self._sent and ticks_diff(ticks_ms(), self._waiting_since) >= RESEND_MS:
            self._sent = 0
        if self._sent == self._held:
            return None
        if self._sent == 0:
            self._waiting_since = ticks_ms()
        record = self._slots[(self._oldest_seq + self._sent) % len(self._slots)]
        self._sent += 1
        return record
