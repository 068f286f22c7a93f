"""The board's side of the conversation: sessions, records, pings and heartbeats."""

import os
from time import ticks_diff, ticks_ms

from lines import (
    ACKNOWLEDGE,
    EDGE,
    HELLO,
    LONGEST_LINE,
    LOSS,
    START,
    WATERMARK,
    LineReader,
    LineWriter,
)
from machine import unique_id
from outbox import SEQ_MASK, Outbox
from port import NOTHING, Port
from sampler import Sampler

VERSION = 1
NO_SESSION = 0
UNASKED = 0  # the token of a heartbeat that answers no ping

HELLO_MS = 500
HEARTBEAT_MS = 100
PATIENCE_MS = 2000


class Board:
    def __init__(self, sampler: Sampler, port: Port) -> None:
        self._sampler = sampler
        self._ring = sampler.ring
        self._port = port
        self._reader = LineReader()
        self._writer = LineWriter()
        self._outbox = Outbox()
        self._board_id = unique_id()
        self._boot_id = os.urandom(3)
        self._session = NO_SESSION
        self._heard_at = self._beat_at = ticks_ms()
        self._send_hello()

    def turn(self) -> bool:
        """Does a little of each job, so that none starves another. False if all was quiet."""
        self._sampler.check()
        heard = self._listen()
        if not heard and ticks_diff(ticks_ms(), self._heard_at) >= PATIENCE_MS:
            self._session = NO_SESSION
        sent = self._session != NO_SESSION and self._send_record()
        self._beat()
        return heard or sent

    def _listen(self) -> bool:
        """Reads as far as the end of one command. False if the input ran dry first."""
        for _ in range(LONGEST_LINE):
            byte = self._port.read()
            if byte == NOTHING:
                return False
            if self._reader.feed(byte):
                self._obey(self._reader.kind, self._reader.session, self._reader.argument)
                break
        return True

    def _obey(self, kind: int, session: int, argument: int) -> None:
        if kind == START and session != NO_SESSION and session != self._session:
            self._start(session)
        ours = session == self._session and session != NO_SESSION
        if ours:
            self._heard_at = ticks_ms()

        if kind == START or not ours:
            self._send_hello()
        elif kind == ACKNOWLEDGE:
            self._outbox.acknowledge(argument)
        else:
            self._send_watermark(argument)

    def _start(self, session: int) -> None:
        self._session = session
        self._beat_at = ticks_ms()
        count = self._sampler.settled()  # read first, so that no later record is stamped earlier
        self._ring.skip()
        self._outbox.clear()
        self._outbox.add(EDGE, count, self._ring.pins)

    def _beat(self) -> None:
        period_ms = HELLO_MS if self._session == NO_SESSION else HEARTBEAT_MS
        if ticks_diff(ticks_ms(), self._beat_at) < period_ms:
            return
        self._beat_at = ticks_ms()
        if self._session == NO_SESSION:
            self._send_hello()
        else:
            self._send_watermark(UNASKED)

    def _send_hello(self) -> None:
        line = self._writer
        line.begin(HELLO)
        line.add_number(VERSION)
        line.add_bytes(self._board_id)
        line.add_bytes(self._boot_id)
        line.add_number(self._session)
        line.add_number(self._sampler.slack_us)
        self._port.write(line.finish())

    def _send_record(self) -> bool:
        ring = self._ring
        if self._outbox.has_room() and ring.take():
            self._outbox.add(LOSS if ring.after_loss else EDGE, ring.count, ring.pins)
        record = self._outbox.due()
        if record is None:
            return False
        self._send(record.kind, record.seq, record.count, record.pins)
        return True

    def _send_watermark(self, token: int) -> None:
        count = self._sampler.now()  # read first, so that `seq` covers every earlier record
        seq = (self._outbox.next_seq() + self._ring.waiting()) & SEQ_MASK
        self._send(WATERMARK, token, seq, count)

    def _send(self, kind: int, first: int, second: int, third: int) -> None:
        line = self._writer
        line.begin(kind)
        line.add_number(self._session)
        line.add_number(first)
        line.add_number(second)
        line.add_number(third)
        self._port.write(line.finish())
