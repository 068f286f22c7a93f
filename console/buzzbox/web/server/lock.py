"""Which browsers have given the PIN."""

import hashlib
import hmac
import secrets

from aiohttp import web

from buzzbox.web.server.allowance import Clock, Secret
from buzzbox.web.server.limits import COOKIE_S, PIN_GUESSES_ALL, PIN_GUESSES_EACH
from buzzbox.web.server.words import _


def new_token() -> str:
    return secrets.token_urlsafe(24)


def fingerprint(token: str) -> bytes:
    """Tokens are looked up by this, so the time that a look-up takes tells nothing about them."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Lock:
    """Cookies are signed, not listed, so they last for as long as the box keeps its key."""

    def __init__(self, pin: str, key: str, port: int, clock: Clock) -> None:
        self.pin = Secret(pin, PIN_GUESSES_EACH, PIN_GUESSES_ALL, clock)
        self.key = key
        self._cookie = f"buzzbox-{port}"  # browsers share cookies between a machine's ports

    def is_open_to(self, request: web.Request) -> bool:
        cookie = request.cookies.get(self._cookie, "")
        signed = self._signed(cookie.partition(".")[0])
        return hmac.compare_digest(fingerprint(cookie), fingerprint(signed))

    def require(self, request: web.Request) -> None:
        if not self.is_open_to(request):
            raise web.HTTPUnauthorized(text=_("This needs the host's PIN."))

    def open_with(self, response: web.Response) -> None:
        cookie = self._signed(new_token())
        # Strict would be withheld just after following the ready link from another site or app.
        response.set_cookie(self._cookie, cookie, max_age=COOKIE_S, httponly=True, samesite="Lax")

    def _signed(self, token: str) -> str:
        return f"{token}.{hmac.digest(self.key.encode(), fingerprint(token), 'sha256').hex()}"
