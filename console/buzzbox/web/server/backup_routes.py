"""Answers `/backup/`, where the host saves a backup or restores one. All of it needs the PIN.

Each takes two requests: make and then fetch, or check and then restore. Between the two, the file
waits in the data folder under a ticket.
"""

import asyncio
import secrets
import shutil
from datetime import date
from pathlib import Path
from tempfile import mkdtemp

from aiohttp import web

from buzzbox.storage import restoring
from buzzbox.storage.backup import LIMIT_MB, SPARE_BYTES, secrets_in
from buzzbox.textfiles import MB
from buzzbox.web.protocol import Restart, Start
from buzzbox.web.server import backup_jobs, limits
from buzzbox.web.server.connections import PendingConnections
from buzzbox.web.server.job_queue import JobQueue, answer
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.link import BoxLink
from buzzbox.web.server.media import send_file
from buzzbox.web.server.security import PinLock
from buzzbox.web.server.words import _


class BackupRoutes:
    """Keeps each backup while it waits, and has the box restart once one is to be restored."""

    def __init__(
        self,
        hello: Start,
        port: int,
        queue: JobQueue,
        pending: PendingConnections,
        lock: PinLock,
        link: BoxLink,
    ) -> None:
        self._data, self._box, self._port = Path(hello.data), hello.box, port
        self._queue, self._pending, self._lock, self._link = queue, pending, lock, link
        self._waiting: dict[str, Path] = {}  # a zip to fetch, or a folder to restore

    def routes(self) -> list[web.RouteDef]:
        admitting = self._queue.admitting
        return [
            web.post("/backup/{job:make|check}", admitting(self._prepare)),
            web.get("/backup/file", admitting(self._send), allow_head=False),
            web.post("/backup/restore", admitting(self._restore)),
            web.post("/backup/cancel", admitting(self._cancel)),
            web.get("/backup/ready", admitting(self._say_if_ready)),
        ]

    async def _prepare(self, request: web.Request) -> web.Response:
        for ticket in list(self._waiting):  # an SD card has no room for several
            await self._discard(ticket)
        ticket = secrets.token_hex(8)
        try:
            path = Path(mkdtemp(prefix=restoring.SCRATCH, dir=self._data), "file")
            try:
                result = await self._run(request, path)
                if result.status != 200:
                    return answer(result)
                self._waiting[ticket] = path
            finally:
                if ticket not in self._waiting:
                    await _remove(path)
        except OSError as error:  # the disk is full, or the browser has gone
            return answer(Result(500, [_("The box could not do that."), error.strerror or ""]))
        asyncio.get_running_loop().call_later(
            limits.BACKUP_WAITS_S, lambda: asyncio.ensure_future(self._discard(ticket))
        )
        return web.json_response({"ok": True, "said": result.said, "ticket": ticket})

    async def _run(self, request: web.Request, path: Path) -> Result:
        job: backup_jobs.Make | backup_jobs.Check = backup_jobs.Make(str(path), self._box)
        if request.match_info["job"] == "check":
            job = backup_jobs.Check(str(path), self._box)
            size, free = request.content_length or 0, shutil.disk_usage(self._data).free
            if size <= LIMIT_MB * MB and (needed := 2 * size + SPARE_BYTES) > free:
                sizes = {"needed": needed // MB, "free": free // MB}
                why = _("It needs {needed} MB, and only {free} MB are free.", **sizes)
                return Result(413, [why])
            with path.open("wb") as body:
                if refusal := await self._queue.receive(request, body, LIMIT_MB * MB):
                    return refusal
        if request.transport:
            self._pending.allow(request.transport, 2 * limits.BACKUP_S)
        return await self._queue.run(job, str(self._data), limits.BACKUP_S)

    async def _send(self, request: web.Request) -> web.StreamResponse:
        path = self._waiting.get(ticket := request.query.get("ticket", ""))
        if not path or not path.is_file():
            return _too_late()
        disposition = f'attachment; filename="buzzbox-{date.today()}.zip"'
        headers = {"Content-Type": "application/zip", "Content-Disposition": disposition}
        response = web.StreamResponse(headers=headers)
        response.content_length = size = path.stat().st_size
        with path.open("rb") as file:
            await send_file(request, response, file, size, self._pending)
            is_sent = file.tell() == size
        if is_sent:  # or else the browser may try again
            await self._discard(ticket)
        return response

    async def _restore(self, request: web.Request) -> web.StreamResponse:
        path = self._waiting.get(ticket := request.query.get("ticket", ""))
        if not path or not path.is_dir():
            return _too_late()
        del self._waiting[ticket]
        access = secrets_in(path)
        result = await self._queue.in_turn(lambda: self._commit(path))
        await _remove(path)
        if result.status != 200:
            return answer(result)
        result.said = [_("The backup is restored.")]
        if access and access.pin != self._lock.pin.secret:
            result.said.append(_("The PIN is now {pin}.", pin=access.pin))
        response = answer(result)
        if access:  # this browser stays unlocked
            self._lock.open_with(response, access.key)
        try:
            await response.prepare(request)
            await response.write_eof()
        finally:
            self._link.send(Restart(self._port))
        return response

    def _commit(self, unpacked: Path) -> Result:
        try:
            restoring.commit(unpacked, self._data)
        except OSError as error:
            return Result(500, [_("The box could not do that."), error.strerror or ""])
        return Result(200)

    async def _cancel(self, request: web.Request) -> web.Response:
        await self._discard(request.query.get("ticket", ""))
        return answer(Result(200, [_("Nothing was changed.")]))

    async def _say_if_ready(self, request: web.Request) -> web.Response:
        return answer(Result(503 if (self._data / restoring.COMMITTED).exists() else 200))

    async def _discard(self, ticket: str) -> None:
        if path := self._waiting.pop(ticket, None):
            await _remove(path)


async def _remove(path: Path) -> None:
    await asyncio.to_thread(shutil.rmtree, path.parent, ignore_errors=True)


def _too_late() -> web.Response:
    return answer(Result(404, [_("That backup is no longer waiting. Try again.")]))
