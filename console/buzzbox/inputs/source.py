"""What every source of edges offers."""

from asyncio import AbstractEventLoop
from collections.abc import Callable, Collection
from typing import Protocol

from buzzbox.timing.edges import Batch, Bound, Switch
from buzzbox_engines.words import Message


class Source(Protocol):
    name: Message
    switches: Collection[Switch]
    bound: Bound

    def read(self, now_us: int) -> Batch:
        """All that has come since the last read. It never blocks."""

    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None:
        """Has `wake` called on the loop whenever there is something to read."""

    def close(self) -> None: ...
