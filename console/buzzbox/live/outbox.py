"""Keeps a slow destination away from the table: events wait in a queue, for a thread of its own."""

import logging
from collections import deque
from collections.abc import Sequence
from threading import Condition, Thread
from typing import Protocol

from buzzbox.errors import InputError
from buzzbox.live.events import LiveEvent
from buzzbox.live.feed import Listener

log = logging.getLogger("buzzbox")

MOST_WAITING = 4096  # several questions' worth, for two hundred players
LAST_WORDS_S = 1


class Destination(Protocol):
    """Takes events, and may take as long as it likes."""

    def send(self, events: Sequence[LiveEvent]) -> None:
        """Raises `InputError`, which says why they were lost."""

    def close(self) -> None: ...


class Forgiving:
    """Wraps a destination whose failure costs only its events, and a line in the log."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self._trouble: str | None = None

    def send(self, events: Sequence[LiveEvent]) -> None:
        before, self._trouble = self._trouble, None
        try:
            self._destination.send(events)
        except InputError as error:
            self._trouble = str(error)
            if self._trouble != before:
                log.warning("%s The box plays on.", error)

    def close(self) -> None:
        self._destination.close()


class Outbox(Listener):
    """Sends events from a thread. When too many are waiting, the oldest are dropped."""

    def __init__(self, destination: Destination) -> None:
        self._destination, self._changed = Forgiving(destination), Condition()
        self._waiting: deque[LiveEvent] = deque(maxlen=MOST_WAITING)
        self._is_closing = False
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def hear(self, events: Sequence[LiveEvent]) -> None:
        with self._changed:
            self._waiting += events
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        self._thread.join(LAST_WORDS_S)

    def _run(self) -> None:
        while events := self._take():
            self._destination.send(events)
        self._destination.close()

    def _take(self) -> list[LiveEvent]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closing)
            return [self._waiting.popleft() for _ in range(len(self._waiting))]


class Direct(Listener):
    """Waits for the destination, and so drops nothing. In virtual time that delays nobody."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination

    def hear(self, events: Sequence[LiveEvent]) -> None:
        self._destination.send(events)

    def close(self) -> None:
        self._destination.close()
