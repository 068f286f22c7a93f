"""Serves the pictures and clips of quiz packs, which the TV and the phones need without the PIN.

A file's name is a hash of its bytes. Only someone who has been sent a question knows it.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from aiohttp import web

from buzzbox.web.server import limits
from buzzbox.web.server.connections import PendingConnections
from buzzbox.web.server.security import NOTHING_ELSE, POLICY

TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".m4a": "audio/mp4",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
    ".webp": "image/webp",
}
_HEADERS = {
    "Accept-Ranges": "bytes",
    "Cache-Control": "private, max-age=31536000, immutable",
    # An SVG that is opened by itself is a page, and may hold a script.
    POLICY: f"{NOTHING_ELSE}; style-src 'unsafe-inline'; img-src data:; sandbox",
}


class MediaFiles:
    """Serves `/media/` or `/logos/`, whole or by range: Safari plays no clip without ranges."""

    def __init__(self, find: Callable[[str], Path | None], pending: PendingConnections) -> None:
        self._find, self._pending = find, pending

    async def file(self, request: web.Request) -> web.StreamResponse:
        path = self._find(request.match_info["name"])
        if path is None or path.suffix not in TYPES:
            raise web.HTTPNotFound
        size = path.stat().st_size
        part = _part_asked_for(request, size)
        response = web.StreamResponse(headers={**_HEADERS, "Content-Type": TYPES[path.suffix]})
        response.content_length = len(part)
        if "Range" in request.headers:
            response.set_status(206)
            response.headers["Content-Range"] = f"bytes {part[0]}-{part[-1]}/{size}"
        if request.method != "HEAD":
            with path.open("rb") as file:
                file.seek(part.start)
                await send_file(request, response, file, len(part), self._pending)
        return response


def _part_asked_for(request: web.Request, size: int) -> range:
    with suppress(ValueError):
        if part := range(size)[request.http_range]:
            return part
    raise web.HTTPRequestRangeNotSatisfiable(headers={"Content-Range": f"bytes */{size}"})


async def send_file(
    request: web.Request,
    response: web.StreamResponse,
    file: BinaryIO,
    size: int,
    pending: PendingConnections,
) -> None:
    """Sends `size` bytes a piece at a time. The browser has time for as long as it takes them.

    `web.FileResponse` would hand the socket to `sendfile`, out of reach of our deadlines.
    """
    if request.transport and not request.transport.is_closing():
        connection = request.transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.FILE_BUFFER_BYTES)
    with suppress(ConnectionError):  # a browser hangs up on a clip whenever it seeks
        await response.prepare(request)
        while piece := await asyncio.to_thread(file.read, min(size, limits.PIECE_BYTES)):
            await response.write(piece)
            size -= len(piece)
            if request.transport:
                pending.allow(request.transport, limits.REQUEST_S)
