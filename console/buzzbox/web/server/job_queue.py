"""Admits the requests that need a job, takes their uploads, and has them wait their turn."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import BinaryIO

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct

from buzzbox.storage.restoring import SCRATCH
from buzzbox.textfiles import MB
from buzzbox.web.server import jobs, limits
from buzzbox.web.server.connections import PendingConnections
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.security import PinLock
from buzzbox.web.server.words import _

SHEET_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class JobQueue:
    """Stands in front of all work on classes, packs and sounds, all of which needs the PIN."""

    def __init__(self, lock: PinLock, pending: PendingConnections) -> None:
        self._lock, self._pending = lock, pending
        self._turn = asyncio.Lock()
        self._admitted = 0

    def admitting(self, handler: Handler) -> Handler:
        """Wraps a handler in checks that are made before any of an upload is read."""

        async def admit(request: web.Request) -> web.StreamResponse:
            if not self._lock.is_open_to(request):
                return answer(Result(401, [_("This needs the host's PIN.")]))
            if self._admitted >= limits.MOST_JOBS:
                return answer(Result(503, [_("The box is busy. Try again in a moment.")]))
            self._admitted += 1
            self._give_time(request)
            try:
                return await handler(request)
            finally:
                self._admitted -= 1

        return admit

    async def receive(self, request: web.Request, file: BinaryIO, most_bytes: int) -> Result | None:
        """Copies the request's body, or refuses it as soon as it is known to be too big."""
        refusal = _("The file is over the limit of {size} MB.", size=most_bytes // MB)
        if (request.content_length or 0) > most_bytes:
            return Result(413, [refusal])
        async for piece in request.content.iter_any():
            if file.tell() + len(piece) > most_bytes:
                return Result(413, [refusal])
            await asyncio.to_thread(file.write, piece)
            self._give_time(request)  # a big file may take as long as it keeps coming
        return None

    async def run(self, job: Struct, data: str, most_s: int | None = None) -> Result:
        return await self.in_turn(lambda: jobs.run(job, data, most_s))

    async def in_turn(self, run: Callable[[], Result]) -> Result:
        async with self._turn:
            return await asyncio.to_thread(run)

    def _give_time(self, request: web.Request) -> None:
        if request.transport:
            self._pending.allow(request.transport, (self._admitted + 1) * limits.JOB_S)


def answer(result: Result) -> web.Response:
    body = {"ok": result.status == 200, "said": result.said}
    return web.json_response(body, status=result.status)


@asynccontextmanager
async def scratch_file(data: Path) -> AsyncIterator[Path]:
    """It is in the data folder, since a Pi's /tmp may be in its memory."""
    data.mkdir(parents=True, exist_ok=True, mode=0o700)
    folder = Path(mkdtemp(prefix=SCRATCH, dir=data))
    try:
        yield folder / "file"
    finally:
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
