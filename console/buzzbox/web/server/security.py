"""Decides who gets in: checks each request's host and origin, the PIN and the join code."""

import hashlib
import hmac
import ipaddress
import re
import secrets
import socket
import unicodedata
from typing import Literal
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from buzzbox.web.credentials import screen_token
from buzzbox.web.server import limits
from buzzbox.web.server.connections import PendingConnections, hang_up
from buzzbox.web.server.limits import Clock, Rate, TokenBucket
from buzzbox.web.server.words import _

POLICY = "Content-Security-Policy"
NOTHING_ELSE = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_OWN_FILES = (
    "script-src 'self'; style-src 'self'; font-src 'self'; media-src 'self'; manifest-src 'self'; "
    "img-src 'self' data:; form-action 'self'; connect-src 'self'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, our own forms would say `Origin: null`
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")


def own_names(join_url: str) -> frozenset[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return frozenset(
        {"localhost", name, short, f"{short}.local", urlsplit(join_url).hostname or name}
    )


def guard(names: frozenset[str], pending: PendingConnections) -> Middleware:
    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.transport is None:
            raise web.HTTPBadRequest
        if not pending.may_request(request.transport):
            hang_up(request.transport)
            raise web.HTTPTooManyRequests
        if not _is_ours(_host_of(request), names):
            raise web.HTTPMisdirectedRequest(text=_("Use the address that the box shows."))
        # The routes for other programs trust no cookie, and ask strangers for the token.
        if is_from_elsewhere(request) and not request.path.startswith("/api/"):
            raise web.HTTPForbidden(text=_("Only the box's own pages may do this."))
        return await handler(request)

    return guarded


def is_from_elsewhere(request: web.Request) -> bool:
    """Browsers name the origin of every WebSocket and POST, and no page can change it."""
    ours = f"http://{_host_of(request)}"
    return request.headers.get("Origin", ours).lower() != ours


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
    found = _HOST.fullmatch(_host_of(request))
    sockets = f" ws://{found[0]}" if found and found["name"] else ""
    headers = {**_HEADERS, POLICY: f"{NOTHING_ELSE}; {_OWN_FILES}{sockets}"}
    if request.path == "/":
        headers[POLICY] += "; frame-src 'self'"
    elif request.path == "/laptop":  # the one page that is shown inside another: the TV's
        headers[POLICY] = headers[POLICY].replace("ancestors 'none'", "ancestors 'self'")
        headers["X-Frame-Options"] = "SAMEORIGIN"
    for name, value in headers.items():
        response.headers.setdefault(name, value)
    if request.path.startswith("/api/"):  # a Stream Deck's plug-ins are pages of another origin
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
    response.headers["Server"] = "Buzzbox"


def _host_of(request: web.Request) -> str:
    return request.headers.get("Host", "").lower()


def _is_ours(host: str, names: frozenset[str]) -> bool:
    """Any other name may be a stranger's, pointed here so that their page counts as ours."""
    if not (found := _HOST.fullmatch(host)):
        return False
    name = found["six"] or found["name"].removesuffix(".")
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in names
    return True


Problem = Literal["wrong", "wait"]


class GuessLimiter:
    """Checks guesses at the PIN or the join code, and limits the rate of wrong ones."""

    def __init__(self, secret: str, each: Rate, overall: Rate, clock: Clock) -> None:
        self.secret, self._each, self._clock = secret, each, clock
        self._overall = TokenBucket(overall)
        self.guessers: dict[str, TokenBucket] = {}

    def wait_s(self, address: str) -> int:
        now_us, own = self._clock(), self.guessers.get(address)
        return max(self._overall.wait_s(now_us), own.wait_s(now_us) if own else 0)

    def problem_with(self, guess: str, address: str) -> Problem | None:
        """It never awaits, so guesses made in parallel are still counted one by one."""
        if self.wait_s(address):
            return "wait"  # even if it is right, or waiting would not slow the search
        if hmac.compare_digest(_as_meant(guess).encode(errors="replace"), self.secret.encode()):
            return None
        now_us = self._clock()
        # Only a counted guess adds an address, so the overall rate bounds their number.
        self.guessers = {a: own for a, own in self.guessers.items() if own.full_at_us > now_us}
        self.guessers.setdefault(address, TokenBucket(self._each)).take(now_us)
        self._overall.take(now_us)
        return "wrong"


def _as_meant(typed: str) -> str:
    """A Persian keyboard has digits of its own, and a Japanese one makes everything full-width."""
    letters = "".join(unicodedata.normalize("NFKC", typed).split())
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)


def is_on_the_box(request: web.Request) -> bool:
    """Whether the browser runs on the box itself. A proxy there would speak for strangers."""
    is_passed_on = any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "Via"))
    found = _HOST.fullmatch(_host_of(request))
    name = (found["six"] or found["name"]) if found else ""
    return request.remote in _LOOPBACK and name in (*_LOOPBACK, "localhost") and not is_passed_on


def new_token() -> str:
    return secrets.token_urlsafe(24)


def fingerprint(token: str) -> bytes:
    """Tokens are looked up by this, so the time that a look-up takes tells nothing about them."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


class PinLock:
    """Knows which browsers have given the PIN, by cookies that last as long as the box's key."""

    def __init__(self, pin: str, key: str, port: int, clock: Clock) -> None:
        self.pin = GuessLimiter(pin, limits.PIN_GUESSES_EACH, limits.PIN_GUESSES_ALL, clock)
        self.key, self.ticket = key, ""
        self._cookie = f"buzzbox-{port}"  # browsers share cookies between a machine's ports
        self._screen_cookie, self._screen_token = f"buzzbox-screen-{port}", screen_token()

    def shows_the_tv_to(self, request: web.Request) -> bool:
        """The box's own screen sees what an unlocked TV does, but it is not the host."""
        token = request.cookies.get(self._screen_cookie, "")
        return self._is_own_screen(token, request) or self.is_open_to(request)

    def admit_screen(self, token: str, request: web.Request, response: web.Response) -> None:
        if self._is_own_screen(token, request):
            response.set_cookie(self._screen_cookie, token, httponly=True, samesite="Lax")

    def _is_own_screen(self, token: str, request: web.Request) -> bool:
        is_right = hmac.compare_digest(fingerprint(token), fingerprint(self._screen_token))
        return bool(token) and is_right and is_on_the_box(request)

    def take_ticket(self, ticket: str, response: web.Response) -> None:
        """Unlocks the browser that `buzzbox party` opens. A ticket in its history is worthless."""
        if self.ticket and hmac.compare_digest(fingerprint(ticket), fingerprint(self.ticket)):
            self.ticket = ""
            self.open_with(response)

    def is_open_to(self, request: web.Request) -> bool:
        cookie = request.cookies.get(self._cookie, "")
        signed = self._signed(cookie.partition(".")[0])
        return hmac.compare_digest(fingerprint(cookie), fingerprint(signed))

    def may_touch(self, request: web.Request) -> bool:
        """Whether this browser may be a kiosk's touch screen. That unlocks nothing else."""
        return is_on_the_box(request) or self.is_open_to(request)

    def require(self, request: web.Request) -> None:
        if not self.is_open_to(request):
            raise web.HTTPUnauthorized(text=_("This needs the host's PIN."))

    def open_with(self, response: web.Response, key: str = "") -> None:
        """Unlocks a browser: under our key, or under one that the box is about to have."""
        cookie = self._signed(new_token(), key)
        # Strict would be withheld just after following the ready link from another site or app.
        response.set_cookie(
            self._cookie, cookie, max_age=limits.COOKIE_S, httponly=True, samesite="Lax"
        )

    def _signed(self, token: str, key: str = "") -> str:
        signature = hmac.digest((key or self.key).encode(), fingerprint(token), "sha256")
        return f"{token}.{signature.hex()}"
