"""A board as a source of edges. After any fault it starts a new session by itself."""

from asyncio import AbstractEventLoop
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from random import randrange
from typing import Protocol

from buzzbox.core.edges import Batch, Bound, Edge, Switch
from buzzbox.errors import PartError
from buzzbox.hardware.inputs.pico.faults import BoardError, Fault
from buzzbox.hardware.inputs.pico.lines import LineReader
from buzzbox.hardware.inputs.pico.session import Levels, Session
from buzzbox_engines.events import MS
from buzzbox_engines.words import Message

SAMPLED_WITHIN_US = 1
LOOK_AGAIN_US = 250 * MS
OPENING_US = 10 * MS
SESSIONS = 0xFFFF


class Cable(Protocol):
    """Bytes to and from a board. Nothing here blocks, and an unplugging raises `OSError`."""

    def connect(self) -> bool:
        """Ask until it is connected. Raises `PartError` each time an attempt has failed."""

    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...
    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None: ...
    def close(self) -> None: ...


class Board:
    def __init__(
        self,
        name: Message,
        pins: Mapping[int, Switch],
        board_id: str | None,
        cable: Cable,
        clock: Callable[[], int],
    ) -> None:
        self.name = name
        self.switches: Collection[Switch] = pins.values()
        self.bound = Bound(SAMPLED_WITHIN_US, clock=str(name))
        self.caveat: str | None = None
        self.due_us: int | None = clock()
        self.session: Session | None = None
        self.error: BoardError | None = None  # from a fault until a new session keeps time
        self._switches = {1 << pin: switch for pin, switch in pins.items()}
        self._wired = sum(self._switches)
        self._board_id, self._cable, self._clock = board_id, cable, clock
        self._reader = LineReader()
        self._session_number = randrange(SESSIONS)  # the board may remember the last program's
        self._closed = 0
        self._edges: list[Edge] = []
        self._lost_edges = False
        self._watermark_us = self._retry_us = clock()

    def read(self, now_us: int) -> Batch:
        with suppress(PartError):  # it is still unplugged
            self.converse()
        edges, lost, self._edges, self._lost_edges = self._edges, self._lost_edges, [], False
        outage = self.error.fault.of(self.name) if self.error else None
        watermark_us = min(self._watermark_us, now_us)
        return Batch(edges, watermark_us, self.bound, lost, outage, on_request=True)

    def has_heard_up_to(self, at_us: int) -> bool:
        return self.error is None and self._watermark_us > at_us

    def hurry(self) -> None:
        if self.session:
            self._talk(self.session, hurried=True)

    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None:
        self._cable.watch(loop, wake)

    def close(self) -> None:
        self._cable.close()

    def converse(self) -> None:
        """Hears and answers whatever has come. Raises `PartError` if the port will not open."""
        if self.session is None and (now_us := self._clock()) >= self._retry_us:
            self._connect(now_us)
        if self.session:
            self._talk(self.session, hurried=False)

    def _connect(self, now_us: int) -> None:
        self.due_us = self._retry_us = now_us + LOOK_AGAIN_US  # in case it raises
        if self._cable.connect():
            self._session_number = number = self._session_number % SESSIONS + 1
            self.session = Session(number, self._board_id, now_us, self._watermark_us)
        else:
            self.due_us = self._retry_us = now_us + OPENING_US

    def _talk(self, session: Session, *, hurried: bool) -> None:
        try:
            if not hurried:
                self._listen(session)
            if words := session.say(self._clock(), hurried=hurried):
                self._cable.write(words)
            self.due_us = session.due_us
        except OSError:
            self._fail(BoardError(Fault.UNPLUGGED))
        except BoardError as error:
            self._fail(error)

    def _listen(self, session: Session) -> None:
        data, heard_us = self._cable.read(), self._clock()
        try:
            for line in self._reader.feed(data):
                if levels := session.hear(line, heard_us):
                    self._change_to(levels)
        finally:
            if timeline := session.timeline:
                self.error, self._watermark_us = None, timeline.watermark_us
                self.bound = Bound(SAMPLED_WITHIN_US, self.bound.clock, timeline.sync_us)

    def _change_to(self, levels: Levels) -> None:
        self._lost_edges |= levels.follows_a_loss
        changed, self._closed = (levels.pins ^ self._closed) & self._wired, levels.pins
        while changed:
            bit = changed & -changed  # the lowest
            self._edges.append(Edge(levels.at_us, self._switches[bit], bool(levels.pins & bit)))
            changed ^= bit

    def _fail(self, error: BoardError) -> None:
        now_us = self._clock()
        if self.error is None:  # the race is void, so the table need not wait to say so
            self._watermark_us = max(self._watermark_us + 1, now_us)
        self.error, self.session, self._closed = error, None, 0
        self.due_us = self._retry_us = now_us + LOOK_AGAIN_US
        self._cable.close()
