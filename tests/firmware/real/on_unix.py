"""Runs `main.py` under MicroPython's unix port, with its own `sys` and `select`. See rig.py."""

import select
import sys
import time

from chip import TICKS_MASK, Chip


class UnixChip(Chip):
    """Reads key changes from a pipe: lines of a time, then pairs of a spacing and a level."""

    def __init__(self, board_id, boot_id, keys):
        super().__init__(board_id, boot_id)
        self._keys = keys
        self._keys_ready = select.poll()
        self._keys_ready.register(keys, select.POLLIN)
        self._changes = []
        self._sampled_until = 0
        self._announced = False

    def ticks_us(self):
        return time.ticks_us() & TICKS_MASK

    def ticks_ms(self):
        return time.ticks_ms() & TICKS_MASK

    def sleep_ms(self, ms):
        time.sleep_ms(ms)

    def feed(self):
        self.catch_up()
        if not self._announced:
            self._announced = True
            print("ready", file=sys.stderr)

    def catch_up(self):
        now = time.ticks_us()
        while self._keys_ready.poll(0):
            self._schedule(self._keys.readline())
        due = 0
        while due < len(self._changes) and self._changes[due][0] <= now:
            at, pins = self._changes[due]
            self.sample(at - self.started_at, pins)
            due += 1
        del self._changes[:due]
        self._sampled_until = now

    def _schedule(self, line):
        if not line:
            sys.exit()  # the test has gone
        at, *steps = [int(word) for word in line.split()]
        # A change that was slow to get here must not be stamped behind a watermark.
        at = max(at, 1 + (self._changes[-1][0] if self._changes else self._sampled_until))
        for index in range(0, len(steps), 2):
            at += steps[index]
            self._changes.append((at, steps[index + 1]))


board_id, boot_id, pins, keys_fd = sys.argv[1:]
with open(int(keys_fd), "rb") as keys:  # noqa: PTH123 (MicroPython has no pathlib)
    chip = UnixChip(board_id, int(boot_id), keys)
    chip.pins = int(pins)
    sys.modules.update(chip.modules())
    try:
        __import__("main")
    except KeyboardInterrupt:
        print("at the REPL, watchdog:", chip.watchdog_ms, file=sys.stderr)
