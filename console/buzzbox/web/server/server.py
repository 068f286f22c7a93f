"""Puts the web process together, and runs it for as long as the link is open."""

import asyncio
import logging
import socket
import time
from pathlib import Path

import msgspec
from aiohttp import web

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.packs.store import PackStore
from buzzbox.storage.restoring import clear_scratch_files
from buzzbox.web.protocol import (
    Ask,
    Controlled,
    Drop,
    FromBox,
    Invite,
    Live,
    Post,
    Ready,
    Rebrand,
    Speak,
    Start,
)
from buzzbox.web.server import limits
from buzzbox.web.server.api_routes import CommandRoute, LiveSockets, Token
from buzzbox.web.server.backup_routes import BackupRoutes
from buzzbox.web.server.broadcast import Broadcaster, ScreenSockets
from buzzbox.web.server.class_routes import ClassRoutes
from buzzbox.web.server.connections import PendingConnections
from buzzbox.web.server.import_routes import ImportRoutes
from buzzbox.web.server.job_queue import JobQueue
from buzzbox.web.server.kiosk_routes import KioskRoutes
from buzzbox.web.server.limits import Clock
from buzzbox.web.server.link import BoxLink, FaultsToLink
from buzzbox.web.server.media import MediaFiles
from buzzbox.web.server.own_sounds import OwnSoundRoutes
from buzzbox.web.server.pack_routes import PackRoutes
from buzzbox.web.server.pads import PadSockets
from buzzbox.web.server.phones import PhoneSockets
from buzzbox.web.server.report_routes import ReportRoutes
from buzzbox.web.server.routes import PAGES, PageRoutes, StaticFiles
from buzzbox.web.server.scene_faults import SceneFaults
from buzzbox.web.server.security import PinLock, add_headers, guard, own_names
from buzzbox.web.server.sound_routes import SoundFiles, SpeechRoute
from buzzbox.web.server.words import _, fault_in_words

HERE = Path(__file__).parent


def monotonic_us() -> int:
    return time.monotonic_ns() // 1000


async def serve(
    listener: socket.socket, to_box: socket.socket, clock: Clock = monotonic_us
) -> None:
    reader, writer = await asyncio.open_connection(sock=to_box, limit=limits.LINK_LINE_BYTES)
    link = BoxLink(reader, writer, clock)
    logging.root.addHandler(faults := FaultsToLink(link))
    try:
        if isinstance(hello := await anext(link.messages(), None), Start):
            await Server(hello, listener, link, clock).run()
    finally:
        logging.root.removeHandler(faults)
        writer.transport.abort()


class Server:
    """Routes browsers' requests, and does what the box says."""

    def __init__(self, hello: Start, listener: socket.socket, link: BoxLink, clock: Clock) -> None:
        _.language = LANGUAGES[hello.lang]
        self._listener, self._link = listener, link
        self._pending = pending = PendingConnections(clock)
        self._broadcaster = Broadcaster(pending, clock)
        self._phones = PhoneSockets(
            hello.code, self._broadcaster, pending, link, clock, hello.phones
        )
        port = listener.getsockname()[1]
        self._lock = lock = PinLock(hello.pin, hello.key, port, clock)
        lock.ticket = hello.ticket
        self._pages = pages = PageRoutes(hello, lock, HERE / "templates")
        screens = ScreenSockets(lock, self._broadcaster, link, clock, kiosk=hello.kiosk)
        pads = PadSockets(self._phones, lock, link, clock)
        games = {f"games/{game}/": Path(folder) for game, folder in hello.scenes.items()}
        defaults = [(f"games/{game}/", HERE / "static/plugin-defaults") for game in hello.plugins]
        static = StaticFiles([("", HERE / "static"), *defaults, *games.items()])
        media = MediaFiles(PackStore(Path(hello.data)).media_path, pending)
        sounds = SoundFiles(Path(hello.data), pending, clock)
        self._speech = SpeechRoute(Path(hello.data), lock, clock)
        self._token = token = Token(hello.token, Path(hello.data), lock, clock)
        self._commands = CommandRoute(token, link, clock)
        self._live = LiveSockets(token, self._broadcaster, link, clock)
        queue = JobQueue(lock, pending)
        kiosk = KioskRoutes(queue, link, hello.data)
        clear_scratch_files(Path(hello.data))
        self._app = web.Application(
            middlewares=[guard(own_names(hello.join_url), pending)],
            client_max_size=limits.FORM_BYTES,
        )
        self._app.on_response_prepare.append(add_headers)
        self._app.add_routes(
            [
                *(web.get(path, pages.page) for path in PAGES),
                web.get("/unlock", pages.unlock_form),
                web.post("/unlock", pages.unlock),
                web.get("/qr.svg", pages.qr),
                web.get("/wifi.svg", pages.wifi_qr),
                web.get("/own-screen", pages.own_screen),
                web.get("/ticket", pages.ticket, allow_head=False),
                web.get("/static/{name:.+}", static.file),
                web.post("/scene-fault", SceneFaults(hello, link).report),
                web.get("/media/{name}", media.file),
                web.get("/logos/{name}", MediaFiles(kiosk.logo_path, pending).file),
                web.get("/sounds.json", sounds.versions),
                web.get("/sounds/{name}", sounds.file),
                web.post("/speech", self._speech.speak),
                web.get("/ws/tv", screens.tv, allow_head=False),
                web.get("/ws/{audience:host|box}", screens.private, allow_head=False),
                web.get("/ws/pad/{place:[0-3]}", pads.socket, allow_head=False),
                web.get("/ws/seat", self._phones.socket, allow_head=False),
                *token.routes(),
                *self._commands.routes(),
                *self._live.routes(),
                *ImportRoutes(queue, hello.data).routes(),
                *ClassRoutes(queue, hello.data).routes(),
                *ReportRoutes(queue, hello.data).routes(),
                *PackRoutes(queue, pending, hello.data).routes(),
                *kiosk.routes(),
                *BackupRoutes(hello, port, queue, pending, lock, link).routes(),
                *OwnSoundRoutes(queue, Path(hello.data)).routes(),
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
                tasks = [
                    group.create_task(self._pending.accept(self._listener, runner.server)),
                    group.create_task(self._broadcaster.fan_out()),
                    group.create_task(self._keep_time()),
                ]
                self._link.send(Ready())
                async for message in self._link.messages():
                    await self._obey(message)
                for task in tasks:
                    task.cancel()
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        finally:
            self._speech.close()
            self._pending.close()
            self._broadcaster.close(*self._broadcaster.named)
            await runner.cleanup()

    async def tick(self) -> None:
        """Every deadline is checked here, against the clock that was given."""
        self._pending.tick()
        await self._broadcaster.tick()
        for phone in list(self._phones.phones.values()):
            await phone.tick()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(limits.TICK_MS / 1000)
            await self.tick()

    async def _obey(self, message: FromBox) -> None:
        match message:
            case Invite(pin, code, key):
                if key != self._lock.key:
                    self._broadcaster.close("tv", "host", "box")
                self._lock.pin.secret, self._lock.key, self._phones.code.secret = pin, key, code
                self._pages.invite, self._token.guesses.secret = message, message.token
            case Live(event):
                await self._live.tell(event)
            case Controlled():
                self._commands.answer(message)
            case Speak(lang):
                _.language = LANGUAGES[lang]
            case Rebrand(brand):
                self._pages.brand = brand
            case Post():
                try:
                    await self._broadcaster.post(message)
                except msgspec.DecodeError as error:
                    self._link.log(fault_in_words(error))
            case Ask(numbers):
                for phone in filter(None, map(self._phones.phones.get, numbers)):
                    await phone.ping()
            case Drop(number, why):
                await self._phones.drop(number, why)
