"""The sockets of the TV, the host's page and the virtual box."""

from aiohttp import web
from msgspec.json import Decoder

from buzzbox.web.protocol import FromHost, HostSent, Pin, PinSent, Watchers
from buzzbox.web.server.allowance import Clock
from buzzbox.web.server.audiences import Audiences
from buzzbox.web.server.client import upgraded
from buzzbox.web.server.limits import MESSAGES, MOST_SOCKETS, WATCHER_FRAMES
from buzzbox.web.server.link import Link
from buzzbox.web.server.lock import Lock
from buzzbox.web.server.words import _
from buzzbox_engines.events import Key, Seat

_DECODERS: dict[str, Decoder[FromHost | Pin]] = {"host": Decoder(FromHost), "box": Decoder(Pin)}


class Screens:
    def __init__(self, lock: Lock, audiences: Audiences, link: Link, clock: Clock) -> None:
        self._lock, self._audiences, self._link, self._clock = lock, audiences, link, clock
        self._open = dict.fromkeys(MOST_SOCKETS, 0)

    async def tv(self, request: web.Request) -> web.StreamResponse:
        return await self._serve(request, "tv" if self._lock.is_open_to(request) else "public")

    async def private(self, request: web.Request) -> web.StreamResponse:
        self._lock.require(request)
        return await self._serve(request, request.match_info["audience"])

    async def _serve(self, request: web.Request, audience: str) -> web.StreamResponse:
        if self._open[audience] >= MOST_SOCKETS[audience]:
            raise web.HTTPServiceUnavailable(text=_("Too many pages are open."))
        self._open[audience] += 1  # before the handshake, which may wait
        try:
            return await self._relay(request, audience)
        finally:
            self._open[audience] -= 1

    async def _relay(self, request: web.Request, audience: str) -> web.StreamResponse:
        decoder = _DECODERS.get(audience)
        rate = MESSAGES if decoder else WATCHER_FRAMES
        held: set[tuple[Seat, Key]] = set()
        async with upgraded(request, rate, self._link, self._clock) as client:
            try:
                await self._audiences.enter(audience, client)
                self._tell_counts(audience)
                while message := await client.receive(decoder):
                    if isinstance(message, Pin):
                        seat, key, down = message.seat, message.key, message.down
                        (held.add if down else held.discard)((seat, key))
                        self._link.send(PinSent(seat, key, down, client.heard_us))
                    else:
                        self._link.send(HostSent(message))
            finally:
                for seat, key in sorted(held):  # a page that has gone cannot let go of them
                    self._link.send(PinSent(seat, key, False, self._clock()))
                self._audiences.leave(audience, client)
                self._tell_counts(audience)
        return client.socket

    def _tell_counts(self, changed: str) -> None:
        if changed in _DECODERS:
            counts = {name: len(self._audiences.named[name].clients) for name in _DECODERS}
            self._link.send(Watchers(**counts))
