"""Connections that belong to no audience: plain HTTP, and sockets that are arriving or leaving.

Each has a deadline, and there is always room for one more: the greediest address pays for it.
"""

import asyncio
import errno
import socket
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from buzzbox.web.server.allowance import Allowance, Clock
from buzzbox.web.server.limits import MOST_CALLERS, REQUEST_S, REQUESTS, SEND_BUFFER_BYTES
from buzzbox_engines.events import SECOND


def is_gone(transport: asyncio.Transport) -> bool:
    """One that is closing keeps its socket for as long as its peer refuses to read."""
    return transport.is_closing() and not transport.get_write_buffer_size()


def hang_up(transport: asyncio.Transport) -> None:
    if not is_gone(transport):
        transport.abort()


@dataclass
class _Caller:
    address: str
    until_us: int
    requests: Allowance


class Callers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._callers: dict[asyncio.Transport, _Caller] = {}

    async def answer(self, listener: socket.socket, http: Callable[[], asyncio.Protocol]) -> None:
        """One at a time, so that a rush of them leaves turns for the phones."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        listener.listen(MOST_CALLERS)
        # Accepted sockets inherit it.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
                transport, _ = await loop.connect_accepted_socket(http, connection)
            except OSError as error:
                if error.errno in (errno.EMFILE, errno.ENFILE):
                    self._make_room(len(self._callers) - 1)
                await asyncio.sleep(0.01)
            else:
                self.allow(transport, REQUEST_S)

    def allow(self, transport: asyncio.Transport, seconds: int) -> None:
        """Gives it this long from now."""
        if transport not in self._callers:
            self._make_room(MOST_CALLERS - 1)
            address = (transport.get_extra_info("peername") or ("",))[0]
            self._callers[transport] = _Caller(address, 0, Allowance(REQUESTS))
        self._callers[transport].until_us = self._clock() + seconds * SECOND

    def may_request(self, transport: asyncio.Transport) -> bool:
        self.allow(transport, REQUEST_S)
        return self._callers[transport].requests.take(self._clock())

    def release(self, transport: asyncio.Transport) -> None:
        """An audience looks after it from now on."""
        self._callers.pop(transport, None)

    def tick(self) -> None:
        now_us = self._clock()
        for transport, caller in list(self._callers.items()):
            if now_us >= caller.until_us or is_gone(transport):
                self._end(transport)

    def close(self) -> None:
        for transport in list(self._callers):
            self._end(transport)

    def _make_room(self, most: int) -> None:
        if len(self._callers) > most:
            self.tick()
        if self._callers and len(self._callers) > most:
            [(greediest, _)] = Counter(c.address for c in self._callers.values()).most_common(1)
            its = (t for t, caller in self._callers.items() if caller.address == greediest)
            self._end(next(its))  # its oldest

    def _end(self, transport: asyncio.Transport) -> None:
        del self._callers[transport]
        hang_up(transport)
