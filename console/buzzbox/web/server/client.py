"""One WebSocket. Writing to it never waits, so no client can hold up another."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from buzzbox.web.protocol import ToPage
from buzzbox.web.server.allowance import Allowance, Clock
from buzzbox.web.server.callers import hang_up
from buzzbox.web.server.limits import BEHIND_S, MESSAGE_BYTES, Rate
from buzzbox.web.server.link import Link
from buzzbox.web.server.words import _
from buzzbox_engines.events import SECOND

Message = TypeVar("Message")

_GOODBYE = WSCloseCode.OK.to_bytes(2, "big")


class Client:
    def __init__(self, transport: asyncio.Transport, rate: Rate, link: Link, clock: Clock) -> None:
        self.socket = web.WebSocketResponse(
            compress=False,
            max_msg_size=MESSAGE_BYTES + 1,  # aiohttp refuses a message of just this size
            autoping=False,  # or pings would not count towards the rate
            autoclose=False,
            writer_limit=sys.maxsize,  # aiohttp waits for a slow reader only after this many bytes
        )
        self.transport, self._link, self._clock = transport, link, clock
        self._allowance = Allowance(rate)
        self._behind_since_us: int | None = None
        self._leaving = False
        self.unsent: dict[str, bytes] = {}  # the newest of each type
        self.heartbeat_due = False
        self.heard_us = self.probed_us = clock()

    @property
    def is_behind(self) -> bool:
        return self.transport.get_write_buffer_size() > 0

    async def receive(self, decoder: msgspec.json.Decoder[Message] | None) -> Message | None:
        """The next message, whose stamp is `heard_us`. None if the client has gone, or must go."""
        while True:
            frame = await self.socket.receive()
            self.heard_us = self._clock()
            if not self._allowance.take(self.heard_us):
                return None
            if frame.type is WSMsgType.TEXT:
                if self._leaving:
                    continue
                # To skip a message could leave a key down. Going offline lets go of them all.
                if decoder is None or self._link.backed_up:
                    return None
                try:
                    return decoder.decode(frame.data)
                except (msgspec.DecodeError, RecursionError):
                    return None
            elif frame.type is WSMsgType.PING:
                await self._write(bytes(frame.data), WSMsgType.PONG)
            elif frame.type is not WSMsgType.PONG:
                if frame.type is WSMsgType.CLOSE:
                    await self.say_goodbye()
                return None

    async def tell(self, message: ToPage) -> None:
        await self._write(msgspec.json.encode(message))

    async def say_goodbye(self) -> None:
        """The socket stays open for the reply: closing it now could lose our last message."""
        await self._write(_GOODBYE, WSMsgType.CLOSE)
        self._leaving = True

    async def flush(self) -> None:
        while self.unsent and not self.is_behind:
            self._behind_since_us = None
            await self._write(self.unsent.pop(next(iter(self.unsent))))
        if self.heartbeat_due:
            self.heartbeat_due = False
            await self._write(b"", WSMsgType.PING)

    def is_lost(self, now_us: int, silent_s: int) -> bool:
        if not self.is_behind:
            self._behind_since_us = None
        elif self._behind_since_us is None:
            self._behind_since_us = now_us
        elif now_us - self._behind_since_us >= BEHIND_S * SECOND:
            return True
        return now_us - self.heard_us >= silent_s * SECOND

    async def _write(self, payload: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        if not self._leaving:
            try:
                await self.socket.send_frame(payload, kind)
            except ConnectionError:
                hang_up(self.transport)


@asynccontextmanager
async def upgraded(
    request: web.Request, rate: Rate, link: Link, clock: Clock
) -> AsyncIterator[Client]:
    if request.transport is None or link.backed_up:
        raise web.HTTPServiceUnavailable(text=_("The box is busy. Try again in a moment."))
    client = Client(request.transport, rate, link, clock)
    await client.socket.prepare(request)
    try:
        yield client
    finally:
        hang_up(client.transport)
