"""The four pages, the way to unlock them, and the QR code."""

import io
from functools import lru_cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from aiohttp import web
from jinja2 import Environment, FileSystemLoader

from buzzbox.web.protocol import Invite, Start
from buzzbox.web.server.allowance import Problem
from buzzbox.web.server.lock import Lock
from buzzbox.web.server.words import _

PAGES = {"/": "tv.html", "/seat": "seat.html", "/host": "host.html", "/box": "box.html"}
_PRIVATE = ("/host", "/box")


class Pages:
    def __init__(self, hello: Start, lock: Lock, templates: Path) -> None:
        self.invite: Invite = hello
        self._lock = lock
        self._templates = Environment(loader=FileSystemLoader(templates), autoescape=True)
        self._templates.globals.update(_=_, virtual=hello.virtual)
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
