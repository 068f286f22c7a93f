"""Serves what other programs use: the live events' WebSocket, and the host's commands by name.

It also has the overlay's socket, and the routes by which the host's page manages the token.
"""

import asyncio
from itertools import count
from pathlib import Path
from typing import get_args

import msgspec
from aiohttp import web

from buzzbox.web.invitation import renew_token
from buzzbox.web.protocol import Control, Controlled, ControlName, Followers
from buzzbox.web.server import limits
from buzzbox.web.server.broadcast import Broadcaster
from buzzbox.web.server.connections import hang_up, upgraded
from buzzbox.web.server.limits import Clock, TokenBucket
from buzzbox.web.server.link import BoxLink
from buzzbox.web.server.security import GuessLimiter, PinLock, is_from_elsewhere
from buzzbox.web.server.words import _
from buzzbox_engines.words import near_miss

COMMANDS = get_args(ControlName)
ARGUMENTS = {"start": ("game", "pack", "preset"), "points": ("seat", "by")}


def refusal(kind: type[web.HTTPError], reason: str, **headers: str) -> web.HTTPError:
    text = msgspec.json.encode({"ok": False, "reason": reason}).decode()
    return kind(text=text, content_type="application/json", headers=headers)


async def _preflight(request: web.Request) -> web.Response:
    """A browser asks this before it sends another origin's token in a header."""
    return web.Response(status=204)


class Token:
    """Checks the token, and lets the host's page show it and renew it."""

    def __init__(self, token: str, folder: Path, lock: PinLock, clock: Clock) -> None:
        self.guesses = GuessLimiter(token, limits.PIN_GUESSES_EACH, limits.PIN_GUESSES_ALL, clock)
        self._folder, self._lock = folder, lock

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/token", self._show), web.post("/token", self._renew)]

    def require(self, request: web.Request) -> None:
        scheme, _space, bearer = request.headers.get("Authorization", "").partition(" ")
        given = (bearer if scheme.lower() == "bearer" else request.query.get("token", "")).strip()
        if not given:
            raise refusal(web.HTTPUnauthorized, "This needs the token. `buzzbox token` prints it.")
        problem = self.guesses.problem_with(given, request.remote or "")
        if problem == "wait":
            wait_s = self.guesses.wait_s(request.remote or "")
            reason = f"Too many wrong tokens. Try again in {wait_s} s."
            raise refusal(web.HTTPTooManyRequests, reason, **{"Retry-After": str(wait_s)})
        if problem:
            raise refusal(web.HTTPUnauthorized, "The token is wrong. `buzzbox token` prints it.")

    async def _show(self, request: web.Request) -> web.Response:
        self._lock.require(request)
        return web.json_response({"token": self.guesses.secret})

    async def _renew(self, request: web.Request) -> web.Response:
        self._lock.require(request)
        try:
            self.guesses.secret = await asyncio.to_thread(renew_token, self._folder)
        except OSError:
            raise web.HTTPInsufficientStorage(text=_("The box cannot save a new token.")) from None
        return await self._show(request)


class CommandRoute:
    """Passes a command to the box, and answers once the box has carried it out or refused it."""

    def __init__(self, token: Token, link: BoxLink, clock: Clock) -> None:
        self._token, self._link, self._clock = token, link, clock
        self._numbers, self._rate = count(1), TokenBucket(limits.COMMANDS)
        self._waiting: dict[int, asyncio.Future[str | None]] = {}

    def routes(self) -> list[web.RouteDef]:
        # GET too, since that is all that a Stream Deck's own Website button can send.
        path = "/api/host/{name}"
        return [
            web.get(path, self._command, allow_head=False),
            web.post(path, self._command),
            web.options(path, _preflight),
        ]

    def answer(self, message: Controlled) -> None:
        if (waiting := self._waiting.get(message.number)) and not waiting.done():
            waiting.set_result(message.reason)

    async def _command(self, request: web.Request) -> web.Response:
        self._token.require(request)
        if not self._rate.take(self._clock()) or self._link.backed_up:
            raise refusal(web.HTTPTooManyRequests, "Too many commands. Try again in a moment.")
        control = await self._read(request)
        self._waiting[control.number] = answered = asyncio.get_running_loop().create_future()
        self._link.send(control)
        try:
            reason = await asyncio.wait_for(answered, limits.COMMAND_S)
        except TimeoutError:
            raise refusal(web.HTTPGatewayTimeout, "The box did not answer.") from None
        finally:
            del self._waiting[control.number]
        if reason:
            raise refusal(web.HTTPConflict, reason)
        return web.json_response({"ok": True})

    async def _read(self, request: web.Request) -> Control:
        if (name := request.match_info["name"].lower()) not in COMMANDS:
            reason = f"There is no command {name!r}. {near_miss(name, COMMANDS)}"
            raise refusal(web.HTTPNotFound, reason)
        if request.can_read_body and await request.content.read(3) not in (b"", b"{}"):
            raise refusal(web.HTTPBadRequest, "Arguments go in the address, as in ?seat=2.")
        given = {key: value for key, value in request.query.items() if key != "token"}
        if unknown := given.keys() - ARGUMENTS.get(name, ()):
            raise refusal(web.HTTPBadRequest, f"{name} takes no {min(unknown)!r}.")
        if name == "points" and "seat" not in given:
            raise refusal(web.HTTPBadRequest, "points needs a seat, as in ?seat=2.")
        if "by" in given:
            given["by"] = given["by"].lstrip("+ ")  # in an address, + stands for a space
        try:
            fields = {**given, "name": name, "number": next(self._numbers)}
            return msgspec.convert(fields, Control, strict=False)
        except msgspec.ValidationError:
            wanted = "a seat's number, and by=1 or by=-1" if name == "points" else "shorter names"
            raise refusal(web.HTTPBadRequest, f"{name} takes {wanted}.") from None


class LiveSockets:
    """Serves the sockets of the live events and of the overlay. Like the TV's, they need no PIN."""

    def __init__(self, token: Token, broadcaster: Broadcaster, link: BoxLink, clock: Clock) -> None:
        self._token, self._broadcaster, self._link, self._clock = token, broadcaster, link, clock
        self._open = {"events": 0, "overlay": 0}

    def routes(self) -> list[web.RouteDef]:
        paths = ("/api/{audience:events}", "/ws/{audience:overlay}")
        return [web.get(path, self._serve, allow_head=False) for path in paths]

    async def tell(self, event: msgspec.Raw) -> None:
        """A listener gets every event or is cut off, so it never misses one unawares."""
        for client in list(self._broadcaster.named["events"].clients):
            if client.transport.get_write_buffer_size() > limits.EVENTS_BACKLOG_BYTES:
                hang_up(client.transport)
            else:
                await client.tell(event)

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        audience = request.match_info["audience"]
        if is_from_elsewhere(request):  # or any site that a guest visits could listen in
            self._token.require(request)
        if self._open[audience] >= limits.MOST_SOCKETS[audience]:
            raise refusal(web.HTTPServiceUnavailable, "Too many listeners are connected.")
        self._count(audience, +1)  # before the handshake, so that nothing after it is missed
        try:
            async with upgraded(request, limits.WATCHER_FRAMES, self._link, self._clock) as client:
                try:
                    await self._broadcaster.enter(audience, client)
                    await client.receive(None)
                finally:
                    self._broadcaster.leave(audience, client)
        finally:
            self._count(audience, -1)
        return client.socket

    def _count(self, audience: str, change: int) -> None:
        self._open[audience] += change
        self._link.send(Followers(**self._open))
