"""What sources have in common whose library calls them back on a thread of its own."""

from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable, Collection

from buzzbox.core.edges import Batch, Bound, Edge, Switch
from buzzbox_engines.events import MS
from buzzbox_engines.words import say

PYTHON_STAMPED = Bound(5 * MS)
HOLD_BACK_US = 25 * MS  # for the library's thread to be given the interpreter
STAMPED_IN_PYTHON = "stamps keys in Python, which can be milliseconds late. gpiod is fairer."


class CallbackSource:
    def __init__(self, switches: Collection[Switch], bound: Bound, hold_back_us: int) -> None:
        self.name = say("GPIO keys")
        self.switches, self.bound = switches, bound
        self.caveat: str | None = None
        self.due_us: int | None = None
        self._hold_back_us = hold_back_us
        self._edges: deque[Edge] = deque()
        self._wake: Callable[[], object] = lambda: None

    def read(self, now_us: int) -> Batch:
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        return Batch(edges, now_us - self._hold_back_us, self.bound)

    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None:
        self._wake = lambda: loop.is_closed() or loop.call_soon_threadsafe(wake)

    def post(self, edge: Edge) -> None:
        self._edges.append(edge)
        self._wake()
