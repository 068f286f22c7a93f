"""Answers plain HTTP: the pages, their static files, and work on classes."""

import asyncio
import gzip
import io
import zlib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from aiohttp import web
from aiohttp.typedefs import Handler
from jinja2 import Environment, FileSystemLoader

from buzzbox.textfiles import MB
from buzzbox.web.protocol import Invite, Start
from buzzbox.web.server import class_jobs, limits
from buzzbox.web.server.class_jobs import Answers, Forget, Import, Job, Report, Result
from buzzbox.web.server.connections import PendingConnections
from buzzbox.web.server.security import NOTHING_ELSE, POLICY, PinLock, Problem
from buzzbox.web.server.words import _

PAGES = {"/": "tv.html", "/seat": "seat.html", "/host": "host.html", "/box": "box.html"}
_PRIVATE = ("/host", "/box")


class PageRoutes:
    """Serves the four pages, the form that unlocks them, and the QR code."""

    def __init__(self, hello: Start, lock: PinLock, templates: Path) -> None:
        self.invite: Invite = hello
        self._lock = lock
        self._templates = Environment(loader=FileSystemLoader(templates), autoescape=True)
        self._templates.globals.update(_=_, virtual=hello.virtual, scenes=[*hello.scenes])
        self._templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}

    async def page(self, request: web.Request) -> web.Response:
        if "pin" in request.query:
            return self._follow_ready_link(request)
        if request.path in _PRIVATE and not self._lock.is_open_to(request):
            return self._ask_for_pin(request, request.path, None, 401)
        return self._render(request, PAGES[request.path], 200)

    async def unlock_form(self, request: web.Request) -> web.Response:
        problem: Problem | None = None
        if "problem" in request.query:
            problem = "wait" if self._lock.pin.wait_s(request.remote or "") else "wrong"
        return self._ask_for_pin(request, _page(request.query.get("next")), problem, 200)

    async def unlock(self, request: web.Request) -> web.Response:
        form = dict(parse_qsl((await request.read()).decode(errors="replace")))
        response = _redirect(onward := _page(form.get("next")))
        if problem := self._try(form.get("pin", ""), request, response):
            return self._ask_for_pin(request, onward, problem, 429 if problem == "wait" else 401)
        return response

    async def qr(self, request: web.Request) -> web.Response:
        self._lock.require(request)
        link = f"{self.invite.join_url}?code={self.invite.code}"
        return web.Response(body=_qr(link), content_type="image/svg+xml")

    def _follow_ready_link(self, request: web.Request) -> web.Response:
        """Right or wrong, it redirects, so that the PIN does not stay in the address bar."""
        rest = urlencode([item for item in request.query.items() if item[0] != "pin"])
        response = _redirect(f"{request.path}?{rest}" if rest else request.path)
        if self._lock.is_open_to(request):
            return response
        if problem := self._try(request.query["pin"], request, response):
            return _redirect(f"/unlock?{urlencode({'next': request.path, 'problem': problem})}")
        return response

    def _try(self, pin: str, request: web.Request, response: web.Response) -> Problem | None:
        problem = self._lock.pin.problem_with(pin, request.remote or "")
        if not problem and not self._lock.is_open_to(request):
            self._lock.open_with(response)
        return problem

    def _ask_for_pin(
        self, request: web.Request, onward: str, problem: Problem | None, status: int
    ) -> web.Response:
        wait_s = self._lock.pin.wait_s(request.remote or "")
        return self._render(
            request, "unlock.html", status, next=onward, problem=problem, wait_s=wait_s
        )

    def _render(self, request: web.Request, name: str, status: int, **more: object) -> web.Response:
        unlocked = self._lock.is_open_to(request)
        text = self._templates.get_template(name).render(unlocked=unlocked, **more)
        response = web.Response(text=text, status=status, content_type="text/html")
        response.enable_compression()  # it holds every translation
        if unlocked:
            self._lock.open_with(response)  # so that a screen in daily use never runs out
        return response


@lru_cache(maxsize=1)
def _qr(link: str) -> bytes:
    import segno

    segno.make_qr(link, error="m").save(drawing := io.BytesIO(), kind="svg", scale=8, light="#fff")
    return drawing.getvalue()


def _page(path: str | None) -> str:
    return path if path in PAGES else "/"


def _redirect(location: str) -> web.Response:
    return web.Response(status=303, headers={"Location": location})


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


class StaticFiles:
    """Serves `/static/`. It reads the files at the start, so no request can name a disk path."""

    def __init__(self, folders: Mapping[str, Path]) -> None:
        self._files: dict[str, tuple[bytes, str, str]] = {}
        for prefix, folder in folders.items():
            for path in folder.rglob("*"):
                if kind := _TYPES.get(path.suffix):
                    body = path.read_bytes()
                    tag = f'W/"{zlib.crc32(body):x}-{len(body):x}"'
                    self._files[prefix + path.relative_to(folder).as_posix()] = (body, kind, tag)

    async def file(self, request: web.Request) -> web.Response:
        if (found := self._files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        body, kind, tag = found
        # It is kept, but checked after an upgrade.
        headers = {"Cache-Control": "no-cache", "ETag": tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = _gzipped(body), "gzip"
        return web.Response(body=body, headers={**headers, "Content-Type": kind})


_gzipped = cache(gzip.compress)  # aiohttp would compress each file again for each phone


_REPORT_TYPES = {
    "html": "text/html; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class ClassRoutes:
    """Serves `/classes`: class lists, reports and forgetting. All of it needs the PIN."""

    def __init__(self, lock: PinLock, pending: PendingConnections, data: str) -> None:
        self._lock, self._pending, self._data = lock, pending, data
        self._turn = asyncio.Lock()
        self._jobs = 0

    def routes(self) -> list[web.RouteDef]:
        one = "/classes/{id:[0-9]{1,15}}"
        return [
            web.post("/classes", self._admitted(self._import)),
            web.get(one + "/{what:report}.{format:html|csv|xlsx}", self._admitted(self._report)),
            web.get(one + "/{what:answers}.{format:csv|xlsx}", self._admitted(self._report)),
            web.post(one + "/forget", self._admitted(self._forget)),
        ]

    def _admitted(self, handler: Handler) -> Handler:
        """Wraps a handler in checks that are made before any of an upload is read."""

        async def admit(request: web.Request) -> web.StreamResponse:
            if not self._lock.is_open_to(request):
                return _answer(Result(401, [_("This needs the host's PIN.")]))
            if self._jobs >= limits.MOST_JOBS or request.transport is None:
                return _answer(Result(503, [_("The box is busy. Try again in a moment.")]))
            self._jobs += 1
            self._pending.allow(request.transport, (self._jobs + 1) * limits.JOB_S)
            try:
                return await handler(request)
            finally:
                self._jobs -= 1

        return admit

    async def _import(self, request: web.Request) -> web.Response:
        if (content := await _upload(request)) is None:
            too_big = _("The file is over the limit of {size} MB.", size=limits.UPLOAD_BYTES // MB)
            return _answer(Result(413, [too_big]))
        query = request.query
        job = Import(
            name=query.get("name", ""),
            file=query.get("file") or "pasted.txt",
            content=content,
            columns=tuple(filter(None, query.getall("column", []))),
            sheet=query.get("sheet") or None,
            encoding=query.get("encoding") or None,
        )
        return _answer(await self._do(job))

    async def _report(self, request: web.Request) -> web.Response:
        number, kind = int(request.match_info["id"]), request.match_info["format"]
        job = Answers if (what := request.match_info["what"]) == "answers" else Report
        if (result := await self._do(job(number, f".{kind}"))).status != 200:
            return web.Response(status=result.status, text=" ".join(result.said))
        headers = {
            "Content-Type": _REPORT_TYPES[kind],
            POLICY: f"{NOTHING_ELSE}; style-src 'unsafe-inline'; img-src data:; form-action 'none'",
        }
        if kind != "html":
            headers["Content-Disposition"] = f'attachment; filename="{what}-{number}.{kind}"'
        return web.Response(body=result.content, headers=headers)

    async def _forget(self, request: web.Request) -> web.Response:
        return _answer(await self._do(Forget(int(request.match_info["id"]))))

    async def _do(self, job: Job) -> Result:
        async with self._turn:
            return await asyncio.to_thread(class_jobs.run, job, self._data)


async def _upload(request: web.Request) -> bytes | None:
    """Returns the request's body, or None as soon as it is known to be too big."""
    if (request.content_length or 0) > limits.UPLOAD_BYTES:
        return None
    content = bytearray()
    async for chunk in request.content.iter_any():
        content += chunk
        if len(content) > limits.UPLOAD_BYTES:
            return None
    return bytes(content)


def _answer(result: Result) -> web.Response:
    body = {"ok": result.status == 200, "said": result.said}
    return web.json_response(body, status=result.status)
