"""Listens to keys, and to the person at the terminal, while no game is running."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from buzzbox.core.edges import Batch
from buzzbox.errors import PartError
from buzzbox.hardware.inputs.pico.board import Board
from buzzbox.hardware.inputs.source import Source
from buzzbox_engines.events import MS, SECOND

POLL_US = 5 * MS
CATCH_UP_US = 1 * SECOND


class Listener:
    """It may poll: edges carry their own stamps."""

    def __init__(self, sources: Sequence[Source], clock: Callable[[], int]) -> None:
        self.sources, self.clock = sources, clock
        self.lost_edges = False
        self._catch_up([source for source in sources if isinstance(source, Board)])

    def batches(self, for_us: int) -> Iterator[tuple[Source, Batch]]:
        until_us = self.clock() + for_us
        while self.clock() < until_us:
            self.pause()
            for source in self.sources:
                batch = source.read(self.clock())
                self.lost_edges |= batch.lost_edges or batch.outage is not None
                yield source, batch

    def pause(self) -> None:
        time.sleep(POLL_US / SECOND)

    def _catch_up(self, boards: list[Board]) -> None:
        """A board ends its session while we are busy elsewhere, which is no fault of its own."""
        since_us = self.clock()
        while not all(board.has_heard_up_to(since_us) for board in boards):
            if self.clock() - since_us > CATCH_UP_US:
                return
            self.pause()
            for board in boards:
                with suppress(PartError):  # `batches` will tell of it
                    board.converse()


def typed_line(*, wait: bool) -> str | None:
    """None if nothing has been typed. It reads no further than the line, so none is hidden."""
    line = b""
    while (wait or line or select.select([0], [], [], 0)[0]) and (byte := os.read(0, 1)):
        if byte == b"\n":
            return line.decode(errors="replace").strip()
        line += byte
    return line.decode(errors="replace").strip() or None


def agrees(question: str) -> bool:
    print(f"{question} [y/n] ", end="", file=sys.stderr, flush=True)
    return (typed_line(wait=True) or "").lower() in ("y", "yes")
