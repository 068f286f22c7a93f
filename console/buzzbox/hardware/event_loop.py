"""Waits for files, timers, signals and other threads, and runs their callbacks on one thread.

It is the small part of asyncio that a box needs, under the same names. Importing asyncio itself
loads OpenSSL, and takes an eighth of the box's memory.
"""

import signal
import socket
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from heapq import heappop, heappush
from itertools import count
from select import select  # epoll would round every sleep up to a whole millisecond
from time import monotonic

Callback = Callable[[], object]


class EventLoop:
    """Runs callbacks one at a time. Other threads may use only `call_soon_threadsafe`."""

    def __init__(self) -> None:
        self._soon: deque[Callback] = deque()
        self._timers: list[tuple[float, int, Callback]] = []  # a heap
        self._arrivals = count()  # of equal times, the first to be asked for goes first
        self._alarm: tuple[float, Callback] | None = None
        self._is_stopping = self._is_closed = False
        # Another thread, or a signal, ends the loop's sleep by writing a byte to the doorbell.
        self._to_undo = ExitStack()
        door, self._doorbell = map(self._to_undo.enter_context, socket.socketpair())
        self._doorbell.setblocking(False)
        self._readers: dict[int, Callback] = {door.fileno(): lambda: door.recv(4096)}

    def add_reader(self, fd: int, callback: Callback) -> None:
        self._readers[fd] = callback

    def remove_reader(self, fd: int) -> None:
        self._readers.pop(fd, None)

    def add_signal_handler(self, number: int, callback: Callback) -> None:
        """Handles the signal until the loop is closed."""
        before = signal.signal(number, lambda *_: self.call_soon_threadsafe(callback))
        self._to_undo.callback(signal.signal, number, before)
        # The system may give the signal to another thread, which would leave this one asleep.
        fd_before = signal.set_wakeup_fd(self._doorbell.fileno(), warn_on_full_buffer=False)
        self._to_undo.callback(signal.set_wakeup_fd, fd_before)

    def call_soon(self, callback: Callback) -> None:
        self._soon.append(callback)

    def call_soon_threadsafe(self, callback: Callback) -> None:
        """Does nothing once the loop is closed."""
        if not self._is_closed:
            self._soon.append(callback)
            with suppress(OSError):  # it has been rung often enough, or has just been closed
                self._doorbell.send(b"\0")

    def call_at(self, at_s: float, callback: Callback) -> None:
        """Takes a time on the clock of `time.monotonic`."""
        heappush(self._timers, (at_s, next(self._arrivals), callback))

    def call_later(self, delay_s: float, callback: Callback) -> None:
        self.call_at(monotonic() + delay_s, callback)

    def set_alarm(self, delay_s: float | None, callback: Callback) -> None:
        """Sets the one timer that can be moved, or with None turns it off."""
        self._alarm = None if delay_s is None else (monotonic() + delay_s, callback)

    def run(self) -> None:
        """Runs until `stop` is called. What a callback raises is raised here."""
        self._run_once()
        while not self._is_stopping:
            self._run_once()

    def stop(self) -> None:
        self._is_stopping = True

    def close(self) -> None:
        self._is_closed = True
        self._to_undo.close()

    def _run_once(self) -> None:
        readable, _, _ = select(self._readers, (), (), self._sleep_s())
        for fd in readable:
            if callback := self._readers.get(fd):  # an earlier one may have removed it
                callback()
        if self._alarm and self._alarm[0] <= monotonic():
            (_, ring), self._alarm = self._alarm, None
            ring()
        while self._timers and self._timers[0][0] <= monotonic():
            self._soon.append(heappop(self._timers)[-1])
        for _ in range(len(self._soon)):  # those that they add wait, so that no file is starved
            self._soon.popleft()()

    def _sleep_s(self) -> float | None:
        if self._soon or self._is_stopping:
            return 0
        times_s = [timer[0] for timer in (self._alarm, *self._timers[:1]) if timer]
        return max(min(times_s) - monotonic(), 0) if times_s else None
