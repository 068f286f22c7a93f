"""Delivers the box's posts, and serves the sockets of the TV, the host and the virtual box.

An audience is all the browsers that are shown the same page, such as "host" or "phone:3".
"""

import asyncio
from dataclasses import dataclass, field

import msgspec
from aiohttp import web
from msgspec.json import Decoder

from buzzbox.web import protocol
from buzzbox.web.protocol import FromHost, FromTv, HostSent, Pin, PinSent, Post, Watchers
from buzzbox.web.server import limits
from buzzbox.web.server.connections import Client, PendingConnections, hang_up, upgraded
from buzzbox.web.server.limits import Clock
from buzzbox.web.server.link import BoxLink
from buzzbox.web.server.security import PinLock
from buzzbox.web.server.words import _
from buzzbox_engines.events import SECOND, Key, Seat


class _Typed(msgspec.Struct):
    type: str


@dataclass
class Audience:
    """Holds the browsers that are shown one page, and what to tell the next one that opens it."""

    clients: set[Client] = field(default_factory=set)
    kept: dict[str, bytes] = field(default_factory=dict)  # the newest of each type


class Broadcaster:
    """Delivers posts: at once to phones and unlocked pages, and to the public a few at a time."""

    def __init__(self, pending: PendingConnections, clock: Clock) -> None:
        self._pending, self._clock = pending, clock
        self.named = {
            name: Audience() for name in limits.MOST_SOCKETS
        }  # and each phone's, as it joins
        self._queue: dict[Client, None] = {}  # of the public, each at most once
        self._queued = asyncio.Event()

    async def enter(self, name: str, client: Client) -> None:
        self._pending.release(client.transport)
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

    async def tell(self, name: str, client: Client, kind: str, message: protocol.ToPage) -> None:
        """Gives one of an audience a message of its own, in place of any unsent one of its kind."""
        client.unsent[kind] = msgspec.json.encode(message)
        await self._deliver(name, client)

    async def fan_out(self) -> None:
        while await self._queued.wait():
            for _turn in range(min(limits.WATCHERS_PER_TURN, len(self._queue))):
                del self._queue[client := next(iter(self._queue))]
                await client.flush()
            if not self._queue:
                self._queued.clear()
            await asyncio.sleep(0)  # a pong that has come meanwhile is stamped now

    async def tick(self) -> None:
        """Drops the slow and the dead, and serves those who have caught up."""
        now_us = self._clock()
        for name, audience in list(self.named.items()):
            is_phone = name not in limits.MOST_SOCKETS
            for client in list(audience.clients):
                if client.is_lost(now_us, limits.PHONE_SILENT_S if is_phone else limits.SILENT_S):
                    hang_up(client.transport)
                    continue
                if not is_phone and now_us - client.probed_us >= limits.HEARTBEAT_S * SECOND:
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


class TableSound:
    """Lets one TV at most make the table's sound, and tells the others, and the box, which."""

    def __init__(self, broadcaster: Broadcaster, link: BoxLink) -> None:
        self._broadcaster, self._link = broadcaster, link
        self._holder: Client | None = None

    async def enter(self, audience: str, client: Client) -> None:
        if self._holder:
            await self._tell(audience, client)

    async def hear(self, audience: str, client: Client, message: FromTv) -> None:
        match message:
            case protocol.TakeSound(if_free):
                place = self._place_for(audience, client)
                if place == "no page" or (place == "another page" and not if_free):
                    await self._move_to(client)
                else:
                    await self._tell(audience, client)
            case protocol.Mute():
                await self.give_up(client)
            case protocol.Speaking(take, finished) if client is self._holder:
                self._link.send(protocol.TvSpeaking(take, finished))

    async def give_up(self, client: Client) -> None:
        if client is self._holder:
            await self._move_to(None)

    async def _move_to(self, holder: Client | None) -> None:
        self._holder = holder
        self._link.send(protocol.SoundMoved(to_a_page=holder is not None))
        for audience in _TVS:
            for client in list(self._broadcaster.named[audience].clients):
                await self._tell(audience, client)

    async def _tell(self, audience: str, client: Client) -> None:
        news = protocol.SoundIsAt(self._place_for(audience, client))
        await self._broadcaster.tell(audience, client, "sound", news)

    def _place_for(self, audience: str, client: Client) -> protocol.SoundPlace:
        if self._holder is None:
            return "no page"
        if self._holder is client:
            return "here"
        if audience == "public" and self._holder in self._broadcaster.named["tv"].clients:
            return "an unlocked page"
        return "another page"


_TVS, _COUNTED = ("tv", "public"), ("host", "box")
_DECODERS: dict[str, Decoder[FromHost | FromTv | Pin]] = {
    "host": Decoder(FromHost),
    "box": Decoder(Pin),
    **dict.fromkeys(_TVS, Decoder(FromTv)),
}


class ScreenSockets:
    """Serves the WebSockets of the TV, the host's page and the virtual box."""

    def __init__(
        self, lock: PinLock, broadcaster: Broadcaster, link: BoxLink, clock: Clock, *, kiosk: bool
    ) -> None:
        self._is_a_kiosk = kiosk
        self._lock, self._broadcaster, self._link, self._clock = lock, broadcaster, link, clock
        self._open = dict.fromkeys(limits.MOST_SOCKETS, 0)
        self._sound = TableSound(broadcaster, link)

    async def tv(self, request: web.Request) -> web.StreamResponse:
        return await self._serve(request, "tv" if self._lock.shows_the_tv_to(request) else "public")

    async def private(self, request: web.Request) -> web.StreamResponse:
        self._lock.require(request)
        return await self._serve(request, request.match_info["audience"])

    async def _serve(self, request: web.Request, audience: str) -> web.StreamResponse:
        if self._open[audience] >= limits.MOST_SOCKETS[audience]:
            raise web.HTTPServiceUnavailable(text=_("Too many pages are open."))
        self._open[audience] += 1  # before the handshake, which may wait
        try:
            return await self._relay(request, audience)
        finally:
            self._open[audience] -= 1

    async def _relay(self, request: web.Request, audience: str) -> web.StreamResponse:
        rate = limits.WATCHER_FRAMES if audience in _TVS else limits.MESSAGES
        most_bytes = limits.HOST_MESSAGE_BYTES if audience == "host" else limits.MESSAGE_BYTES
        held: set[tuple[Seat, Key]] = set()
        async with upgraded(request, rate, self._link, self._clock, most_bytes) as client:
            try:
                await self._broadcaster.enter(audience, client)
                self._tell_counts(audience)
                if audience in _TVS:
                    await self._sound.enter(audience, client)
                while message := await client.receive(_DECODERS[audience]):
                    if isinstance(message, FromTv):
                        await self._sound.hear(audience, client, message)
                    elif isinstance(message, Pin):
                        seat, key, down = message.seat, message.key, message.down
                        (held.add if down else held.discard)((seat, key))
                        self._link.send(PinSent(seat, key, down, client.heard_us))
                    else:
                        self._link.send(HostSent(message))
            finally:
                for seat, key in sorted(held):  # a page that has gone cannot let go of them
                    self._link.send(PinSent(seat, key, False, self._clock()))
                self._broadcaster.leave(audience, client)
                self._tell_counts(audience)
                await self._sound.give_up(client)
        return client.socket

    def _tell_counts(self, changed: str) -> None:
        if changed in _COUNTED:
            counts = {name: len(self._broadcaster.named[name].clients) for name in _COUNTED}
            self._link.send(Watchers(**counts))
        elif self._is_a_kiosk:
            count = sum(len(self._broadcaster.named[name].clients) for name in _TVS)
            self._link.send(protocol.TvsOpen(count))
