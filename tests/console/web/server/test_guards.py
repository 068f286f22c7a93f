import gzip
import socket

import aiohttp
import pytest

from buzzbox.web.server import routes
from tests.console.web.server.fake_box import PIN, fetch


async def status_as(box, name):
    return (await fetch(box.stranger, "/", headers={"Host": name})).status


async def test_only_our_own_names_are_answered(box):
    own = socket.gethostname()
    local = f"{own.partition('.')[0]}.local"
    for name in ("10.0.0.7:80", "[::1]:80", "localhost", own.upper(), f"{local}:80", f"{local}."):
        assert await status_as(box, name) == 200, name
    for name in ("other.invalid", "127.0.0.1.invalid", f"{local}.invalid", "a@localhost", "[::1"):
        assert await status_as(box, name) == 421, name
    reader, _ = await box.wire("GET / HTTP/1.0\r\n\r\n")
    assert b" 421 " in await reader.readline()


async def test_another_origin_is_refused_even_with_the_cookie(box):
    host = await box.host()
    for origin in ("http://other.invalid", "null", "http://127.0.0.1:1", f"{box.url}.invalid"):
        for path in ("/ws/tv", "/ws/seat", "/ws/host", "/ws/box"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await box.socket(path, host, origin=origin)
        for path in ("/unlock", "/classes?name=2B", "/classes/1/forget"):
            assert (await fetch(host, path, "POST", headers={"Origin": origin})).status == 403
    await box.socket("/ws/host", host, origin=box.url)
    assert await box.hears() == {"type": "watchers", "host": 1, "box": 0}


async def test_every_answer_forbids_framing_sniffing_foreign_files_and_caching(box):
    host = await box.host()
    for path in ("/", "/host", "/qr.svg", "/nowhere", f"/?pin={PIN}"):
        headers = (await fetch(host, path)).headers
        policy = headers["Content-Security-Policy"].split("; ")
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
        assert not any("unsafe" in part for part in policy)
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["X-Frame-Options"] == "DENY"
        assert headers["Cache-Control"] == "no-store"


async def test_static_files_are_served_and_nothing_beside_them(box):
    first = await fetch(box.stranger, "/static/page.js")
    assert (first.content_type, first.body) == ("text/javascript", b"export {};")
    known = {"If-None-Match": first.headers["ETag"]}
    assert (await fetch(box.stranger, "/static/page.js", headers=known)).status == 304
    for name in ("../templates/host.html", "..%2ftemplates%2fhost.html"):
        reader, _ = await box.wire(f"GET /static/{name} HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b" 404 " in await reader.readline()


async def test_a_form_must_be_small(box):
    form = {"pin": PIN, "next": "/" * 2000}
    assert (await fetch(box.stranger, "/unlock", "POST", data=form)).status == 413


async def test_a_requests_head_must_be_small(box):
    for headers in ({"Cookie": "x" * 5000}, {f"X-{n}": "x" for n in range(41)}):
        assert (await fetch(box.stranger, "/", headers=headers)).status == 400


async def test_a_compressed_body_is_not_unpacked(box):
    packed = {"data": gzip.compress(f"pin={PIN}".encode()), "headers": {"Content-Encoding": "gzip"}}
    assert (await fetch(box.stranger, "/unlock", "POST", **packed)).status == 401


async def test_sockets_are_not_compressed(box):
    assert not (await box.socket("/ws/tv", compress=15)).compress


async def test_a_fault_gives_the_client_no_traceback_and_the_log_no_secret(box, monkeypatch):
    def break_down(*args, **more):
        raise KeyError(PIN)

    reader, _ = await box.wire(f"GET /?pin={PIN} \0 HTTP/1.1\r\n\r\n")
    assert b" 400 " in await reader.readline()  # the client's own fault, which is not logged
    monkeypatch.setattr(routes.PageRoutes, "_render", break_down)
    answer = await fetch(box.stranger, "/")
    assert answer.status == 500
    assert b"KeyError" not in answer.body
    text = (await box.hears("log"))["text"]
    assert "KeyError at test_guards.py:" in text
    assert PIN not in text


async def test_a_bad_line_from_the_box_is_logged_and_passed_over(box):
    box.writer.write(b'not json\n{"type": "post", "to": "public", "message": 7}\n')
    box.post("public")
    assert [(await box.hears())["type"] for _ in range(2)] == ["log", "log"]
    assert await (await box.socket("/ws/tv")).receive_json() == {"type": "view"}
