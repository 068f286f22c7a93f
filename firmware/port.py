"""The USB serial port, which MicroPython offers as standard input and output."""

import select
import sys

NOTHING = -1


class Port:
    def __init__(self) -> None:
        self._input = sys.stdin.buffer
        self._output = sys.stdout.buffer
        self._byte = bytearray(1)
        self._readable = select.poll()
        self._readable.register(self._input, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(self._output, select.POLLOUT)

    def read(self) -> int:
        """One byte, or NOTHING. Asking for more would block until they had all come."""
        if _ready(self._readable, 0) and self._input.readinto(self._byte):
            return self._byte[0]
        return NOTHING

    def write(self, line: memoryview) -> None:
        """Drops the line if the host is not reading: the protocol repeats all that matters.

        The poll promises room for one byte only, so the line that fills the buffer can still
        wait out MicroPython's time-outs of 500 ms. The ring keeps the stamps meanwhile.
        """
        if _ready(self._writable, 0):
            self._output.write(line)

    def wait(self, timeout_ms: int) -> None:
        """Sleeps, but wakes as soon as the host sends something."""
        _ready(self._readable, timeout_ms)


def _ready(poll: select.poll, timeout_ms: int) -> bool:
    for _ in poll.ipoll(timeout_ms):  # unlike `poll`, it allocates only on its first call
        return True
    return False
