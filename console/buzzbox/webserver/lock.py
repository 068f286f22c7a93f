"""Which browsers have given the PIN."""

import hashlib
import secrets

from aiohttp import web

from buzzbox.webserver.allowance import Clock, Secret
from buzzbox.webserver.limits import MOST_COOKIES, PIN_GUESSES_ALL, PIN_GUESSES_EACH
from buzzbox.webserver.words import _


def new_token() -> str:
    return secrets.token_urlsafe(24)


def fingerprint(token: str) -> bytes:
    """Tokens are looked up by this, so the time that a look-up takes tells nothing about them."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Lock:
    def __init__(self, pin: str, port: int, clock: Clock) -> None:
        self.pin = Secret(pin, PIN_GUESSES_EACH, PIN_GUESSES_ALL, clock)
        self._cookie = f"buzzbox-{port}"  # browsers share cookies between a machine's ports
        self._given: dict[bytes, None] = {}  # the most recently used last

    def is_open_to(self, request: web.Request) -> bool:
        if (found := fingerprint(request.cookies.get(self._cookie, ""))) not in self._given:
            return False
        self._given[found] = self._given.pop(found)
        return True

    def require(self, request: web.Request) -> None:
        if not self.is_open_to(request):
            raise web.HTTPUnauthorized(text=_("This needs the host's PIN."))

    def open_with(self, response: web.Response) -> None:
        self._given[fingerprint(token := new_token())] = None
        if len(self._given) > MOST_COOKIES:
            del self._given[next(iter(self._given))]
        # Strict would be withheld just after following the ready link from another site or app.
        response.set_cookie(self._cookie, token, httponly=True, samesite="Lax")
