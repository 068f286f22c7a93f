"""Looks after browsers' connections, while they are pending and once they are WebSockets."""

import asyncio
import errno
import socket
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from buzzbox.web.protocol import ToPage
from buzzbox.web.server import limits
from buzzbox.web.server.limits import Clock, Rate, TokenBucket
from buzzbox.web.server.link import BoxLink
from buzzbox.web.server.words import _
from buzzbox_engines.events import SECOND


def is_gone(transport: asyncio.Transport) -> bool:
    """Whether it has closed. One that is closing keeps its socket while its peer won't read."""
    return transport.is_closing() and not transport.get_write_buffer_size()


def hang_up(transport: asyncio.Transport) -> None:
    if not is_gone(transport):
        transport.abort()


@dataclass
class _Pending:
    address: str
    until_us: int
    requests: TokenBucket


class PendingConnections:
    """Connections that are in no audience: plain HTTP, and sockets that are arriving or leaving.

    Each has a deadline. There is always room for one more: the address with the most loses one.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pending: dict[asyncio.Transport, _Pending] = {}

    async def accept(self, listener: socket.socket, http: Callable[[], asyncio.Protocol]) -> None:
        """Accepts connections one at a time, so that a rush leaves turns for the phones."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        listener.listen(limits.MOST_PENDING)
        # Accepted sockets inherit it.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.SEND_BUFFER_BYTES)
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
                transport, _ = await loop.connect_accepted_socket(http, connection)
            except OSError as error:
                if error.errno in (errno.EMFILE, errno.ENFILE):
                    self._make_room(len(self._pending) - 1)
                await asyncio.sleep(0.01)
            else:
                self.allow(transport, limits.REQUEST_S)

    def allow(self, transport: asyncio.Transport, seconds: int) -> None:
        """Sets a connection's deadline to this long from now."""
        if transport not in self._pending:
            self._make_room(limits.MOST_PENDING - 1)
            address = (transport.get_extra_info("peername") or ("",))[0]
            self._pending[transport] = _Pending(address, 0, TokenBucket(limits.REQUESTS))
        self._pending[transport].until_us = self._clock() + seconds * SECOND

    def may_request(self, transport: asyncio.Transport) -> bool:
        self.allow(transport, limits.REQUEST_S)
        return self._pending[transport].requests.take(self._clock())

    def release(self, transport: asyncio.Transport) -> None:
        """Forgets a connection, because an audience looks after it from now on."""
        self._pending.pop(transport, None)

    def tick(self) -> None:
        now_us = self._clock()
        for transport, entry in list(self._pending.items()):
            if now_us >= entry.until_us or is_gone(transport):
                self._end(transport)

    def close(self) -> None:
        for transport in list(self._pending):
            self._end(transport)

    def _make_room(self, most: int) -> None:
        if len(self._pending) > most:
            self.tick()
        if self._pending and len(self._pending) > most:
            [(greediest, _)] = Counter(c.address for c in self._pending.values()).most_common(1)
            its = (t for t, entry in self._pending.items() if entry.address == greediest)
            self._end(next(its))  # its oldest

    def _end(self, transport: asyncio.Transport) -> None:
        del self._pending[transport]
        hang_up(transport)


Message = TypeVar("Message")

_GOODBYE = WSCloseCode.OK.to_bytes(2, "big")


class Client:
    """Wraps one WebSocket. Writing to it never waits, so no client can hold up another."""

    def __init__(
        self, transport: asyncio.Transport, rate: Rate, link: BoxLink, clock: Clock, most_bytes: int
    ) -> None:
        self.socket = web.WebSocketResponse(
            compress=False,
            max_msg_size=most_bytes + 1,  # aiohttp refuses a message of just this size
            autoping=False,  # or pings would not count towards the rate
            autoclose=False,
            writer_limit=sys.maxsize,  # aiohttp waits for a slow reader only after this many bytes
        )
        self.transport, self._link, self._clock = transport, link, clock
        self._bucket = TokenBucket(rate)
        self._behind_since_us: int | None = None
        self._leaving = False
        self.unsent: dict[str, bytes] = {}  # the newest of each type
        self.heartbeat_due = False
        self.heard_us = self.probed_us = clock()

    @property
    def is_behind(self) -> bool:
        return self.transport.get_write_buffer_size() > 0

    async def receive(self, decoder: msgspec.json.Decoder[Message] | None) -> Message | None:
        """Returns the next message, stamped in `heard_us`, or None if the client is to go."""
        while True:
            frame = await self.socket.receive()
            self.heard_us = self._clock()
            if not self._bucket.take(self.heard_us):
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

    async def tell(self, message: ToPage | msgspec.Raw) -> None:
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
        elif now_us - self._behind_since_us >= limits.BEHIND_S * SECOND:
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
    request: web.Request,
    rate: Rate,
    link: BoxLink,
    clock: Clock,
    most_bytes: int = limits.MESSAGE_BYTES,
) -> AsyncIterator[Client]:
    if request.transport is None or link.backed_up:
        raise web.HTTPServiceUnavailable(text=_("The box is busy. Try again in a moment."))
    client = Client(request.transport, rate, link, clock, most_bytes)
    await client.socket.prepare(request)
    try:
        yield client
    finally:
        hang_up(client.transport)
