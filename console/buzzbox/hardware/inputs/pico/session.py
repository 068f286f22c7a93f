"""One unbroken conversation with a board: every record once, in order, on the box's clock."""

from typing import NamedTuple

from buzzbox.hardware.inputs.bracket import Bracket
from buzzbox.hardware.inputs.pico.faults import BoardError, Fault
from buzzbox.hardware.inputs.pico.lines import (
    COUNTS,
    SEQUENCE_NUMBERS,
    Heartbeat,
    Hello,
    Line,
    Record,
    Stranger,
    encode,
)
from buzzbox.hardware.inputs.pico.pings import Pings
from buzzbox.hardware.inputs.pico.timeline import Timeline
from buzzbox_engines.events import MS, SECOND

GREET_AGAIN_US = 100 * MS
PINGS_TO_START = 8
GIVE_UP_US = 2 * SECOND  # as the board does


class Levels(NamedTuple):
    at_us: int
    pins: int
    follows_a_loss: bool = False


class Session:
    """It greets the board, then pings until it knows the clock. Only then has it a `timeline`."""

    def __init__(self, number: int, board_id: str | None, now_us: int, not_before_us: int) -> None:
        self._number, self._board_id, self._not_before_us = number, board_id, not_before_us
        self.hello: Hello | None = None
        self.timeline: Timeline | None = None
        self.pings = Pings(now_us)
        self._bracket: Bracket | None = None
        self._greet_us = self._progress_us = now_us
        self._next_seq = self._pins = 0
        self._owes_an_ack = False

    @property
    def due_us(self) -> int:
        """When it next has something to say."""
        return self.pings.due_us(hurried=not self.timeline) if self.hello else self._greet_us

    def hear(self, line: Line, heard_us: int) -> Levels | None:
        """`heard_us` must be read after the line's bytes were. Raises `BoardError`."""
        if isinstance(line, Stranger):
            raise BoardError(Fault.WRONG_VERSION, str(line.version))
        if isinstance(line, Hello):
            self._greeted(line)
        elif self.hello and line.session == self._number:
            if isinstance(line, Record):
                return self._record(line, heard_us)
            return self._heartbeat(line, heard_us, self.hello.slack_us)
        return None

    def say(self, now_us: int, *, hurried: bool = False) -> bytes:
        """`now_us` must be read before the bytes are sent. Raises `BoardError`."""
        if now_us - self._progress_us > GIVE_UP_US:
            raise BoardError(Fault.SILENT)
        if not self.hello:
            if now_us < self._greet_us:
                return b""
            self._greet_us = now_us + GREET_AGAIN_US
            return b"\n" + encode("S", self._number)  # the board may hold half of an old line
        ack = encode("A", self._number, self._next_seq) if self._owes_an_ack else b""
        self._owes_an_ack = False
        token = self.pings.take(now_us, hurried=hurried or not self.timeline)
        return ack + encode("P", self._number, token) if token else ack

    def _greeted(self, hello: Hello) -> None:
        if self._board_id not in (None, hello.board):
            raise BoardError(Fault.WRONG_BOARD, hello.board)
        if self.hello is None:
            self.hello = hello if hello.session == self._number else None
        elif hello.boot != self.hello.boot:
            raise BoardError(Fault.RESET)
        elif hello.session != self._number:
            raise BoardError(Fault.TIMED_OUT)

    def _record(self, record: Record, heard_us: int) -> Levels | None:
        self._owes_an_ack = True  # for a repeat too: it may be our last one that was lost
        if record.seq != self._next_seq:
            return None
        self._next_seq, self._pins = (record.seq + 1) % SEQUENCE_NUMBERS, record.pins
        self._progress_us = heard_us
        if not self.timeline:
            return self._start(record.count_us)
        at_us = self.timeline.stamp(unwrapped(record.count_us, self.timeline.board_us), heard_us)
        return Levels(at_us, record.pins, record.follows_a_loss)

    def _heartbeat(self, beat: Heartbeat, heard_us: int, slack_us: int) -> Levels | None:
        sent_us = self.pings.answer(beat.token, heard_us)
        if self._bracket is None:
            if sent_us is not None:
                self._bracket = Bracket(beat.count_us, sent_us, heard_us, slack_us)
            return None
        board_us = unwrapped(beat.count_us, self._bracket.device_us)
        if sent_us is None and board_us <= self._bracket.device_us:
            return None  # a repeat
        if not self._bracket.narrow(board_us, sent_us, heard_us):
            raise BoardError(Fault.BAD_CLOCK)
        if beat.seq != self._next_seq:
            return None  # it is no watermark while records before it are missing
        self._progress_us = heard_us
        if self.timeline:
            self.timeline.reach(board_us - slack_us)
            return None
        return self._start(board_us - slack_us)

    def _start(self, count_us: int) -> Levels | None:
        """All before this time has been heard. It counts only as the keys that are down already."""
        if self._bracket is None or self.pings.answered < PINGS_TO_START:
            return None
        board_us = unwrapped(count_us, self._bracket.device_us)
        self.timeline = Timeline(self._bracket, board_us, self._not_before_us)
        return Levels(self.timeline.watermark_us, self._pins)


def unwrapped(count_us: int, near_us: int) -> int:
    """The counter wraps every 18 minutes, and we hear it ten times a second."""
    return near_us + (count_us - near_us + COUNTS // 2) % COUNTS - COUNTS // 2
