"""What every source of edges offers."""

from asyncio import AbstractEventLoop
from collections.abc import Callable, Collection
from typing import Protocol, runtime_checkable

from buzzbox.core.edges import Batch, Bound, Switch
from buzzbox_engines.words import Message


class Source(Protocol):
    name: Message
    switches: Collection[Switch]
    bound: Bound
    caveat: str | None  # what its owner should be told at the start
    due_us: int | None  # when it needs a read although nothing has come

    def read(self, now_us: int) -> Batch:
        """All that has come since the last read. It never blocks.

        A key that is closed when the source opens gives an edge then.
        """

    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None:
        """Has `wake` called on the loop whenever there is something to read."""

    def close(self) -> None: ...


@runtime_checkable
class OnRequest(Protocol):
    """A source that has to ask its device for a fresh watermark, and is quiet otherwise."""

    def hurry(self) -> None:
        """The table is waiting. The answer wakes the loop, as an edge does."""
