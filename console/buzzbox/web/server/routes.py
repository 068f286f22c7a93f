"""Answers plain HTTP: the pages and their static files."""

import gzip
import io
import os
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from aiohttp import web
from jinja2 import Environment, FileSystemLoader
from msgspec import to_builtins

from buzzbox.web.credentials import own_hotspot
from buzzbox.web.protocol import Brand, Invite, Start
from buzzbox.web.server.kiosk_routes import FOR_THE_FORM
from buzzbox.web.server.own_sounds import SOUND_LIMITS
from buzzbox.web.server.pack_routes import LIMITS_FOR_THE_EDITOR
from buzzbox.web.server.security import PinLock, Problem
from buzzbox.web.server.words import _

PAGES = {
    "/": "tv.html",
    "/touch": "touch.html",
    "/seat": "seat.html",
    "/laptop": "laptop.html",
    "/host": "host.html",
    "/editor": "editor.html",
    "/box": "box.html",
    "/overlay": "overlay.html",
}
_PRIVATE = ("/host", "/editor", "/box", "/laptop")


class PageRoutes:
    """Serves the pages, the form that unlocks them, and the QR codes."""

    def __init__(self, hello: Start, lock: PinLock, templates: Path) -> None:
        self.invite: Invite = hello
        self.brand: Brand | None = None
        self._lock, self._hotspot = lock, own_hotspot()
        self._templates = Environment(loader=FileSystemLoader(templates), autoescape=True)
        self._templates.globals.update(
            _=_, virtual=hello.virtual, kiosk=hello.kiosk, scenes=[*hello.scenes]
        )
        self._templates.globals.update(plugins=hello.plugins, party=hello.party)
        self._templates.globals.update(pack_limits=LIMITS_FOR_THE_EDITOR, sound_limits=SOUND_LIMITS)
        self._templates.globals.update(kiosk_form=FOR_THE_FORM)
        self._templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}

    async def page(self, request: web.Request) -> web.Response:
        if "pin" in request.query:
            return self._follow_ready_link(request)
        if request.path == "/touch" and not self._lock.may_touch(request):
            return _redirect("/")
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

    async def own_screen(self, request: web.Request) -> web.Response:
        """The browser that `install.sh --tv` starts comes this way to the TV's page."""
        self._lock.admit_screen(request.query.get("token", ""), request, response := _redirect("/"))
        return response

    async def ticket(self, request: web.Request) -> web.Response:
        """The browser that `buzzbox party` opens comes this way to the TV's page."""
        self._lock.take_ticket(request.query.get("ticket", ""), response := _redirect("/"))
        return response

    async def qr(self, request: web.Request) -> web.Response:
        return self._private_qr(request, f"{self.invite.join_url}?code={self.invite.code}")

    async def wifi_qr(self, request: web.Request) -> web.Response:
        from segno.helpers import make_wifi_data

        if not self._hotspot:
            raise web.HTTPNotFound
        text = make_wifi_data(*self._hotspot, security="WPA")
        return self._private_qr(request, text.replace(",", r"\,"))  # segno escapes all but these

    def _private_qr(self, request: web.Request, text: str) -> web.Response:
        if not self._lock.shows_the_tv_to(request):
            self._lock.require(request)
        return web.Response(body=_qr(text), content_type="image/svg+xml")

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
        brand = to_builtins(self.brand)
        more["code"] = self.invite.code if unlocked else ""
        more["may_touch"] = self._lock.may_touch(request)
        text = self._templates.get_template(name).render(unlocked=unlocked, brand=brand, **more)
        response = web.Response(text=text, status=status, content_type="text/html")
        response.enable_compression()  # it holds every translation
        if unlocked:
            self._lock.open_with(response)  # so that a screen in daily use never runs out
        return response


@lru_cache(maxsize=2)
def _qr(text: str) -> bytes:
    import segno

    code = segno.make_qr(text, error="m", encoding="utf-8")  # as a network's name is
    code.save(drawing := io.BytesIO(), kind="svg", scale=8, light="#fff")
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

    def __init__(self, folders: Iterable[tuple[str, Path]]) -> None:
        """Takes each folder with its prefix. Of two files with one name, the later is served."""
        self._files: dict[str, tuple[bytes, str, str]] = {}
        for prefix, folder in folders:
            for path in folder.rglob("*"):
                if (
                    (kind := _TYPES.get(path.suffix))
                    and path.is_file()
                    and os.access(path, os.R_OK)
                ):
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
