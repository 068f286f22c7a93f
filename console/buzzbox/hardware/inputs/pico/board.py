"""Speaks the Pico board's protocol, and turns its records into edges on the box's clock.

`Board` is the source. It keeps one `BoardSession` at a time, which uses `Pings` to learn the
board's clock and a `Timeline` to convert its stamps.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from random import randrange
from typing import NamedTuple, Protocol

from buzzbox.core.edges import Batch, Bound, Edge, Switch
from buzzbox.errors import PartError
from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.inputs.pico import lines
from buzzbox.hardware.inputs.source import ClockOffset, Source
from buzzbox_engines.events import MS, SECOND
from buzzbox_engines.words import Message, say

USUAL_PING_GAP_US = 190 * MS  # under two heartbeats, so an idle box needs no timer for it
LONGEST_PING_GAP_US = 240 * MS  # the board wants four a second
SHORTEST_PING_GAP_US = 1 * MS
PING_TIMEOUT_US = 20 * MS  # after this, a ping or its answer may have been dropped
PINGS_REMEMBERED = 32
PING_TOKENS = 0xFFFF

REST_US = 3 * SECOND  # as long as a race lasts
# Keys may never rest. Once the offset is this far outside its range it is dragged along, by a
# microsecond for each whole millisecond without an edge.
MOST_STRAY_US = 1 * MS

GREET_AGAIN_US = 100 * MS
PINGS_TO_START = 8
GIVE_UP_US = 2 * SECOND  # as the board does

SAMPLED_WITHIN_US = 1
LOOK_AGAIN_US = 250 * MS
OPENING_US = 10 * MS
SESSIONS = 0xFFFF


class Fault(Enum):
    """Says why a board is out of action, in words that fit a panel."""

    UNPLUGGED = say("unplugged")
    RESET = say("was reset")
    SILENT = say("no answer")
    TIMED_OUT = say("link timed out")
    WRONG_VERSION = say("wrong firmware")
    WRONG_BOARD = say("another board")
    BAD_CLOCK = say("clock jumped")

    def of(self, part: Message) -> Message:
        return say("{part}: {fault}", part=part, fault=self.value)


class BoardError(Exception):
    """The session cannot be trusted any further, and a new one must be started."""

    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(fault, detail)
        self.fault, self.detail = fault, detail


class Pings:
    """Decides when to ping a board, and matches each answer to its ping."""

    def __init__(self, now_us: int) -> None:
        self.answered = 0
        self.quickest_us: int | None = None
        self._token = 0
        self._last_us = now_us - LONGEST_PING_GAP_US
        self._unanswered: dict[int, int] = {}  # when each token was sent

    def due_us(self, *, hurried: bool) -> int:
        """Returns when the next ping is due. A hurried one still waits for the last answer."""
        if not hurried:
            return self._last_us + LONGEST_PING_GAP_US
        waiting = self._token in self._unanswered
        return self._last_us + (PING_TIMEOUT_US if waiting else SHORTEST_PING_GAP_US)

    def take(self, now_us: int, *, hurried: bool) -> int | None:
        """Returns the token of a ping to send now, if it is time for one."""
        if now_us < min(self.due_us(hurried=hurried), self._last_us + USUAL_PING_GAP_US):
            return None
        self._token, self._last_us = self._token % PING_TOKENS + 1, now_us
        self._unanswered[self._token] = now_us
        if len(self._unanswered) > PINGS_REMEMBERED:
            del self._unanswered[next(iter(self._unanswered))]
        return self._token

    def answer(self, token: int, heard_us: int) -> int | None:
        """Notes an answer, and returns when its ping was sent, if that is known."""
        if (sent_us := self._unanswered.pop(token, None)) is not None:
            self.answered += 1
            if self.quickest_us is None or heard_us - sent_us < self.quickest_us:
                self.quickest_us = heard_us - sent_us
        return sent_us


class Timeline:
    """Puts a board's stamps on the box's clock, without disturbing the spacing of presses.

    Every stamp has the same offset added, which keeps the board's own order and spacing. But clocks
    drift, so that offset has to follow the `ClockOffset`. It does that while the keys are at rest,
    and until then the reported error grows instead.

    Give it the board's times in order. `watermark_us` never goes back.
    """

    def __init__(self, offset_range: ClockOffset, board_us: int, not_before_us: int) -> None:
        self._offset_range = offset_range
        self.board_us = self._moved_us = board_us
        self._edge_us = board_us - REST_US
        self.watermark_us = not_before_us
        self._offset_us = 0
        self._errors_us, self._errors_since_us = [0, 0], board_us
        self.reach(board_us)

    @property
    def sync_us(self) -> int:
        """The worst error of any stamp in the last `REST_US`, so that it covers a whole race."""
        return max(self._errors_us)

    def stamp(self, board_us: int, heard_us: int) -> int:
        """Returns an edge's time on the box's clock."""
        if board_us < self.board_us or board_us + self._offset_range.at(board_us)[0] > heard_us:
            raise BoardError(Fault.BAD_CLOCK)  # behind a watermark, or from the future
        self.reach(board_us)
        self._edge_us = self._moved_us = board_us
        return self.watermark_us

    def reach(self, board_us: int) -> None:
        """Advances to a time before which no edge is still to come. The offset may change here."""
        if board_us < self.board_us:
            return
        low_us, high_us = self._offset_range.at(board_us)
        offset_us = max(self._revised(board_us, low_us, high_us), self.watermark_us - board_us)
        if offset_us != self._offset_us:
            self._offset_us, self._moved_us = offset_us, board_us
        self.board_us, self.watermark_us = board_us, board_us + offset_us
        if board_us - self._errors_since_us > REST_US:
            self._errors_us, self._errors_since_us = [self._errors_us[1], 0], board_us
        self._errors_us[1] = max(self._errors_us[1], offset_us - low_us, high_us - offset_us)

    def _revised(self, board_us: int, low_us: int, high_us: int) -> int:
        if board_us - self._edge_us >= REST_US:
            return (low_us + high_us) // 2
        offset_us, step_us = self._offset_us, (board_us - self._moved_us) // MS
        wanted_us = _clamp(offset_us, low_us - MOST_STRAY_US, high_us + MOST_STRAY_US)
        return _clamp(wanted_us, offset_us - step_us, offset_us + step_us)


def _clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


class PinStates(NamedTuple):
    """Says which of the board's pins are closed from a time on, with one bit for each."""

    at_us: int
    pins: int
    follows_a_loss: bool = False


class BoardSession:
    """Holds one unbroken conversation with a board, and takes each record once, in order.

    It greets the board, then pings until it knows the clock. Only then has it a `timeline`.
    """

    def __init__(self, number: int, board_id: str | None, now_us: int, not_before_us: int) -> None:
        self._number, self._board_id, self._not_before_us = number, board_id, not_before_us
        self.hello: lines.Hello | None = None
        self.timeline: Timeline | None = None
        self.pings = Pings(now_us)
        self._offset_range: ClockOffset | None = None
        self._greet_us = self._progress_us = now_us
        self._next_seq = self._pins = 0
        self._owes_an_ack = False

    @property
    def due_us(self) -> int:
        """The time at which it next has something to send."""
        return self.pings.due_us(hurried=not self.timeline) if self.hello else self._greet_us

    def receive(self, line: lines.Line, heard_us: int) -> PinStates | None:
        """Takes a line, or raises `BoardError`. Read `heard_us` after the line's bytes."""
        if isinstance(line, lines.OtherVersion):
            raise BoardError(Fault.WRONG_VERSION, str(line.version))
        if isinstance(line, lines.Hello):
            self._hello(line)
        elif self.hello and line.session == self._number:
            if isinstance(line, lines.Record):
                return self._record(line, heard_us)
            return self._heartbeat(line, heard_us, self.hello.slack_us)
        return None

    def to_send(self, now_us: int, *, hurried: bool = False) -> bytes:
        """Returns the bytes that are due, or raises `BoardError`. Read `now_us` before sending."""
        if now_us - self._progress_us > GIVE_UP_US:
            raise BoardError(Fault.SILENT)
        if not self.hello:
            if now_us < self._greet_us:
                return b""
            self._greet_us = now_us + GREET_AGAIN_US
            return b"\n" + lines.encode("S", self._number)  # the board may hold half of an old line
        ack = lines.encode("A", self._number, self._next_seq) if self._owes_an_ack else b""
        self._owes_an_ack = False
        token = self.pings.take(now_us, hurried=hurried or not self.timeline)
        return ack + lines.encode("P", self._number, token) if token else ack

    def _hello(self, hello: lines.Hello) -> None:
        if self._board_id not in (None, hello.board):
            raise BoardError(Fault.WRONG_BOARD, hello.board)
        if self.hello is None:
            self.hello = hello if hello.session == self._number else None
        elif hello.boot != self.hello.boot:
            raise BoardError(Fault.RESET)
        elif hello.session != self._number:
            raise BoardError(Fault.TIMED_OUT)

    def _record(self, record: lines.Record, heard_us: int) -> PinStates | None:
        self._owes_an_ack = True  # for a repeat too: it may be our last one that was lost
        if record.seq != self._next_seq:
            return None
        self._next_seq, self._pins = (record.seq + 1) % lines.SEQUENCE_NUMBERS, record.pins
        self._progress_us = heard_us
        if not self.timeline:
            return self._start(record.count_us)
        at_us = self.timeline.stamp(unwrapped(record.count_us, self.timeline.board_us), heard_us)
        return PinStates(at_us, record.pins, record.follows_a_loss)

    def _heartbeat(self, beat: lines.Heartbeat, heard_us: int, slack_us: int) -> PinStates | None:
        sent_us = self.pings.answer(beat.token, heard_us)
        if self._offset_range is None:
            if sent_us is not None:
                self._offset_range = ClockOffset(beat.count_us, sent_us, heard_us, slack_us)
            return None
        board_us = unwrapped(beat.count_us, self._offset_range.device_us)
        if sent_us is None and board_us <= self._offset_range.device_us:
            return None  # a repeat
        if not self._offset_range.narrow(board_us, sent_us, heard_us):
            raise BoardError(Fault.BAD_CLOCK)
        if beat.seq != self._next_seq:
            return None  # it is no watermark while records before it are missing
        self._progress_us = heard_us
        if self.timeline:
            self.timeline.reach(board_us - slack_us)
            return None
        return self._start(board_us - slack_us)

    def _start(self, count_us: int) -> PinStates | None:
        """Starts the timeline if the clock is known. Earlier records count only as keys held."""
        if self._offset_range is None or self.pings.answered < PINGS_TO_START:
            return None
        board_us = unwrapped(count_us, self._offset_range.device_us)
        self.timeline = Timeline(self._offset_range, board_us, self._not_before_us)
        return PinStates(self.timeline.watermark_us, self._pins)


def unwrapped(count_us: int, near_us: int) -> int:
    """Undoes the counter's wrapping. It wraps every 18 minutes, and is heard ten times a second."""
    return near_us + (count_us - near_us + lines.COUNTS // 2) % lines.COUNTS - lines.COUNTS // 2


class Cable(Protocol):
    """Carries bytes to and from a board. Nothing blocks, and an unplugging raises `OSError`."""

    def connect(self) -> bool:
        """Returns whether it is connected yet. Raises `PartError` each time an attempt fails."""

    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...
    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None: ...
    def close(self) -> None: ...


class Board(Source):
    """Reads the keys of one Pico. After any fault it starts a new session by itself."""

    def __init__(
        self,
        name: Message,
        pins: Mapping[int, Switch],
        board_id: str | None,
        cable: Cable,
        clock: Callable[[], int],
    ) -> None:
        self.name = name
        self.switches = pins.values()
        self.bound = Bound(SAMPLED_WITHIN_US, clock=str(name))
        self.due_us = clock()
        self.session: BoardSession | None = None
        self.error: BoardError | None = None  # from a fault until a new session keeps time
        self._switches = {1 << pin: switch for pin, switch in pins.items()}
        self._wired = sum(self._switches)
        self._board_id, self._cable, self._clock = board_id, cable, clock
        self._reader = lines.LineReader()
        self._session_number = randrange(SESSIONS)  # the board may remember the last program's
        self._closed = 0
        self._edges: list[Edge] = []
        self._lost_edges = False
        self._watermark_us = self._retry_us = clock()

    def read(self, now_us: int) -> Batch:
        with suppress(PartError):  # it is still unplugged
            self.poll()
        edges, self._edges = self._edges, []
        lost, self._lost_edges = self._lost_edges, False
        outage = self.error.fault.of(self.name) if self.error else None
        watermark_us = min(self._watermark_us, now_us)
        return Batch(edges, watermark_us, self.bound, lost, outage, on_request=True)

    def has_heard_up_to(self, at_us: int) -> bool:
        return self.error is None and self._watermark_us > at_us

    def hurry(self, up_to_us: int) -> None:
        if self.session:
            self._exchange(self.session, hurried=True)

    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None:
        self._cable.watch(loop, wake)

    def close(self) -> None:
        self._cable.close()

    def poll(self) -> None:
        """Reads and answers whatever has come. Raises `PartError` if the port will not open."""
        if self.session is None and (now_us := self._clock()) >= self._retry_us:
            self._connect(now_us)
        if self.session:
            self._exchange(self.session, hurried=False)

    def _connect(self, now_us: int) -> None:
        self.due_us = self._retry_us = now_us + LOOK_AGAIN_US  # in case it raises
        if self._cable.connect():
            self._session_number = number = self._session_number % SESSIONS + 1
            self.session = BoardSession(number, self._board_id, now_us, self._watermark_us)
        else:
            self.due_us = self._retry_us = now_us + OPENING_US

    def _exchange(self, session: BoardSession, *, hurried: bool) -> None:
        try:
            if not hurried:
                self._receive(session)
            if data := session.to_send(self._clock(), hurried=hurried):
                self._cable.write(data)
            self.due_us = session.due_us
        except OSError:
            self._fail(BoardError(Fault.UNPLUGGED))
        except BoardError as error:
            self._fail(error)

    def _receive(self, session: BoardSession) -> None:
        data, heard_us = self._cable.read(), self._clock()
        try:
            for line in self._reader.feed(data):
                if states := session.receive(line, heard_us):
                    self._change_to(states)
        finally:
            if timeline := session.timeline:
                self.error, self._watermark_us = None, timeline.watermark_us
                self.bound = Bound(SAMPLED_WITHIN_US, self.bound.clock, timeline.sync_us)

    def _change_to(self, states: PinStates) -> None:
        self._lost_edges |= states.follows_a_loss
        changed, self._closed = (states.pins ^ self._closed) & self._wired, states.pins
        while changed:
            bit = changed & -changed  # the lowest
            self._edges.append(Edge(states.at_us, self._switches[bit], bool(states.pins & bit)))
            changed ^= bit

    def _fail(self, error: BoardError) -> None:
        now_us = self._clock()
        if self.error is None:  # the race is void, so the table need not wait to say so
            self._watermark_us = max(self._watermark_us + 1, now_us)
        self.error, self.session, self._closed = error, None, 0
        self.due_us = self._retry_us = now_us + LOOK_AGAIN_US
        self._cable.close()
