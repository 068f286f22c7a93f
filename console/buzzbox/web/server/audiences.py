"""Who gets which posts. Phones and unlocked pages get theirs at once, and the public in turns."""

import asyncio
from dataclasses import dataclass, field

import msgspec

from buzzbox.web.protocol import Post
from buzzbox.web.server.allowance import Clock
from buzzbox.web.server.callers import Callers, hang_up
from buzzbox.web.server.client import Client
from buzzbox.web.server.limits import (
    HEARTBEAT_S,
    MOST_SOCKETS,
    PHONE_SILENT_S,
    SILENT_S,
    WATCHERS_PER_TURN,
)
from buzzbox_engines.events import SECOND


class _Typed(msgspec.Struct):
    type: str


@dataclass
class Audience:
    clients: set[Client] = field(default_factory=set)
    kept: dict[str, bytes] = field(default_factory=dict)  # the newest of each type


class Audiences:
    def __init__(self, callers: Callers, clock: Clock) -> None:
        self._callers, self._clock = callers, clock
        self.named = {name: Audience() for name in MOST_SOCKETS}  # and each phone's, as it joins
        self._queue: dict[Client, None] = {}  # of the public, each at most once
        self._queued = asyncio.Event()

    async def enter(self, name: str, client: Client) -> None:
        self._callers.release(client.transport)
        self.named[name].clients.add(client)
        client.unsent.update(self.named[name].kept)
        await client.flush()

    def leave(self, name: str, client: Client) -> None:
        self.named[name].clients.discard(client)
        self._queue.pop(client, None)

    async def post(self, post: Post) -> None:
        if (audience := self.named.get(post.to)) is None:
            return  # a phone that has just been dropped
        message = bytes(post.message)
        kind = msgspec.json.decode(message, type=_Typed).type
        audience.kept[kind] = message
        for client in list(audience.clients):
            client.unsent[kind] = message
            await self._deliver(post.to, client)

    async def fan_out(self) -> None:
        while await self._queued.wait():
            for _ in range(min(WATCHERS_PER_TURN, len(self._queue))):
                del self._queue[client := next(iter(self._queue))]
                await client.flush()
            if not self._queue:
                self._queued.clear()
            await asyncio.sleep(0)  # a pong that has come meanwhile is stamped now

    async def tick(self) -> None:
        """Drops the slow and the dead, and serves those who have caught up."""
        now_us = self._clock()
        for name, audience in list(self.named.items()):
            is_phone = name not in MOST_SOCKETS
            for client in list(audience.clients):
                if client.is_lost(now_us, PHONE_SILENT_S if is_phone else SILENT_S):
                    hang_up(client.transport)
                    continue
                if not is_phone and now_us - client.probed_us >= HEARTBEAT_S * SECOND:
                    client.probed_us, client.heartbeat_due = now_us, True
                if client.unsent or client.heartbeat_due:
                    await self._deliver(name, client)

    def close(self, *names: str) -> None:
        for name in names:
            for client in self.named[name].clients:
                hang_up(client.transport)

    async def _deliver(self, name: str, client: Client) -> None:
        if name == "public":
            self._queue[client] = None
            self._queued.set()
        else:
            await client.flush()
