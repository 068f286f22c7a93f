"""Puts the web process together, and runs it for as long as the link is open."""

import asyncio
import logging
import socket
import time
from pathlib import Path

import msgspec
from aiohttp import web

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.web.protocol import Ask, Drop, FromBox, Invite, Post, Ready, Speak, Start
from buzzbox.web.server import limits
from buzzbox.web.server.allowance import Clock
from buzzbox.web.server.assets import Assets
from buzzbox.web.server.audiences import Audiences
from buzzbox.web.server.callers import Callers
from buzzbox.web.server.classes import Classes
from buzzbox.web.server.faults import fault_in_words
from buzzbox.web.server.guards import add_headers, guard, own_names
from buzzbox.web.server.link import FaultsToLink, Link
from buzzbox.web.server.lock import Lock
from buzzbox.web.server.pages import PAGES, Pages
from buzzbox.web.server.screens import Screens
from buzzbox.web.server.seats import Seats
from buzzbox.web.server.words import _

HERE = Path(__file__).parent


def monotonic_us() -> int:
    return time.monotonic_ns() // 1000


async def serve(
    listener: socket.socket, to_box: socket.socket, clock: Clock = monotonic_us
) -> None:
    reader, writer = await asyncio.open_connection(sock=to_box, limit=limits.LINK_LINE_BYTES)
    link = Link(reader, writer, clock)
    logging.root.addHandler(faults := FaultsToLink(link))
    try:
        if isinstance(hello := await anext(link.messages(), None), Start):
            await Server(hello, listener, link, clock).run()
    finally:
        logging.root.removeHandler(faults)
        writer.transport.abort()


class Server:
    def __init__(self, hello: Start, listener: socket.socket, link: Link, clock: Clock) -> None:
        _.language = LANGUAGES[hello.lang]
        self._listener, self._link = listener, link
        self._callers = callers = Callers(clock)
        self._audiences = Audiences(callers, clock)
        self._seats = Seats(hello.code, self._audiences, callers, link, clock)
        self._lock = lock = Lock(hello.pin, hello.key, listener.getsockname()[1], clock)
        self._pages = pages = Pages(hello, lock, HERE / "templates")
        screens = Screens(lock, self._audiences, link, clock)
        self._app = web.Application(
            middlewares=[guard(own_names(hello.join_url), callers)],
            client_max_size=limits.FORM_BYTES,
        )
        self._app.on_response_prepare.append(add_headers)
        self._app.add_routes(
            [
                *(web.get(path, pages.page) for path in PAGES),
                web.get("/unlock", pages.unlock_form),
                web.post("/unlock", pages.unlock),
                web.get("/qr.svg", pages.qr),
                web.get("/static/{name:.+}", Assets(HERE / "static").file),
                web.get("/ws/tv", screens.tv, allow_head=False),
                web.get("/ws/{audience:host|box}", screens.private, allow_head=False),
                web.get("/ws/seat", self._seats.socket, allow_head=False),
                *Classes(lock, callers, hello.data).routes(),
            ]
        )

    async def run(self) -> None:
        runner = web.AppRunner(
            self._app,
            access_log=None,  # it would hold the ready link's PIN
            auto_decompress=False,  # a small body must not swell into a large one
            max_headers=limits.MOST_HEADERS,
            max_field_size=limits.HEADER_BYTES,
            max_line_size=limits.HEADER_BYTES,
            read_bufsize=limits.READ_AHEAD_BYTES,
            shutdown_timeout=1,
        )
        await runner.setup()
        assert runner.server is not None
        try:
            async with asyncio.TaskGroup() as group:
                chores = [
                    group.create_task(self._callers.answer(self._listener, runner.server)),
                    group.create_task(self._audiences.fan_out()),
                    group.create_task(self._keep_time()),
                ]
                self._link.send(Ready())
                async for message in self._link.messages():
                    await self._obey(message)
                for chore in chores:
                    chore.cancel()
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        finally:
            self._callers.close()
            self._audiences.close(*self._audiences.named)
            await runner.cleanup()

    async def tick(self) -> None:
        """Every deadline is checked here, against the clock that was given."""
        self._callers.tick()
        await self._audiences.tick()
        for phone in list(self._seats.phones.values()):
            await phone.tick()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(limits.TICK_MS / 1000)
            await self.tick()

    async def _obey(self, message: FromBox) -> None:
        match message:
            case Invite(pin, code, key):
                if key != self._lock.key:
                    self._audiences.close("tv", "host", "box")
                self._lock.pin.secret, self._lock.key, self._seats.code.secret = pin, key, code
                self._pages.invite = message
            case Speak(lang):
                _.language = LANGUAGES[lang]
            case Post():
                try:
                    await self._audiences.post(message)
                except msgspec.DecodeError as error:
                    self._link.log(fault_in_words(error))
            case Ask(numbers):
                for phone in filter(None, map(self._seats.phones.get, numbers)):
                    await phone.ping()
            case Drop(number, why):
                await self._seats.drop(number, why)
