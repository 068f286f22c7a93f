"""`/static/`. The files are read once, at the start, so no request can name a path on the disk."""

import zlib
from pathlib import Path

from aiohttp import web

# Not `mimetypes`, whose answers vary by machine: with nosniff, a wrong type stops a script.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".ico": "image/x-icon",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webm": "video/webm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


class Assets:
    def __init__(self, folder: Path) -> None:
        self._files: dict[str, tuple[bytes, str, str]] = {}
        for path in folder.rglob("*"):
            if kind := _TYPES.get(path.suffix):
                body = path.read_bytes()
                tag = f'"{zlib.crc32(body):x}-{len(body):x}"'
                self._files[path.relative_to(folder).as_posix()] = (body, kind, tag)

    async def file(self, request: web.Request) -> web.Response:
        if (found := self._files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        body, kind, tag = found
        headers = {"Cache-Control": "no-cache", "ETag": tag}  # kept, but checked after an upgrade
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, headers={**headers, "Content-Type": kind})
