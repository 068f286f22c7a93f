"""What every request must pass, and what every answer carries."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from buzzbox.web.server.callers import Callers, hang_up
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
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")


def own_names(join_url: str) -> frozenset[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return frozenset(
        {"localhost", name, short, f"{short}.local", urlsplit(join_url).hostname or name}
    )


def guard(names: frozenset[str], callers: Callers) -> Middleware:
    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.transport is None:
            raise web.HTTPBadRequest
        if not callers.may_request(request.transport):
            hang_up(request.transport)
            raise web.HTTPTooManyRequests
        if not _is_ours(host := _host_of(request), names):
            raise web.HTTPMisdirectedRequest(text=_("Use the address that the box shows."))
        # Browsers name the origin of every WebSocket and POST, and no page can change it.
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise web.HTTPForbidden(text=_("Only the box's own pages may do this."))
        return await handler(request)

    return guarded


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
    found = _HOST.fullmatch(_host_of(request))
    sockets = f" ws://{found[0]}" if found and found["name"] else ""
    for name, value in {**_HEADERS, POLICY: f"{NOTHING_ELSE}; {_OWN_FILES}{sockets}"}.items():
        response.headers.setdefault(name, value)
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
