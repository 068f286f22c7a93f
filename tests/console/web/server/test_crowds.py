import asyncio
from contextlib import suppress

import aiohttp
import pytest

from buzzbox.web.server import connections, limits
from buzzbox.web.server.__main__ import allow_open_files
from buzzbox.web.server.connections import Client
from tests.console.web.server.fake_box import fetch, is_open, last_words, next_view

GET = "GET /static/page.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
WATCH = (
    "GET /ws/tv HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


async def watcher(box):
    reader, writer = await box.wire(WATCH)
    assert b" 101 " in await reader.readuntil(b"\r\n\r\n")
    return reader, writer


async def rest_of(reader):
    """Up to the end of the connection."""
    with suppress(ConnectionResetError):
        return await reader.read()
    return b""


async def stalled_watcher(box):
    """It has read none of 100 large views, every one of which a quick watcher has had."""
    (reader, writer), quick = await watcher(box), await box.socket("/ws/tv")
    writer.transport.pause_reading()
    for n in range(100):
        box.post("public", n=n, padding="." * 50_000, end=f"view {n}")
        assert (await quick.receive_json())["n"] == n
    return reader, writer, quick


async def test_a_slow_watcher_holds_nobody_up_and_skips_to_the_newest_view(box):
    reader, writer, _ = await stalled_watcher(box)
    writer.transport.resume_reading()
    reading = asyncio.create_task(reader.readuntil(b"view 99"))
    while not reading.done():
        await box.waits(0)
        await asyncio.sleep(0)
    assert reading.result().count(b'"type"') < 20


async def test_one_that_stays_behind_is_dropped_though_it_is_not_silent(box):
    reader, writer, quick = await stalled_watcher(box)
    await box.waits(0)
    await box.waits(limits.BEHIND_S)
    writer.transport.resume_reading()
    assert b"view 99" not in await rest_of(reader)
    box.post("public", n="after")
    assert (await quick.receive_json())["n"] == "after"


async def test_a_full_house_of_watchers_keeps_no_phone_or_host_out_or_waiting(box, monkeypatch):
    allow_open_files()
    crowd = [await watcher(box) for _ in range(limits.MOST_SOCKETS["public"])]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await box.socket("/ws/tv")
    host = await box.host()
    await box.socket("/ws/tv", host), await box.socket("/ws/host", host)
    phone = await box.phone()

    async def write_in_a_microsecond(self, *args, write=Client._write):
        box.now_us += 1
        await write(self, *args)

    # So the clock counts the writes that come before each stamp.
    monkeypatch.setattr(Client, "_write", write_in_a_microsecond)
    began_us = box.now_us
    box.post("public")
    box.post("phone:1")
    box.say("ask", phones=[1])
    assert await next_view(phone) == {"type": "view"}
    await phone.send_json({"type": "pong", "n": (await phone.receive_json())["n"], "t": 0})
    pong = await box.hears("pong")
    assert pong["sent_us"] - began_us == 1
    assert pong["heard_us"] - pong["sent_us"] < 40
    assert len([await reader.readuntil(b'"view"}') for reader, _ in crowd]) >= 400


async def test_idle_connections_make_way_for_new_ones(box, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PENDING", 8)
    ann = await box.phone()
    idle = [await box.wire("GET /") for _ in range(8)]
    await box.phone()
    assert await rest_of(idle[0][0]) == b""
    await ann.send_json({"type": "pick", "id": "still here"})
    assert (await box.hears())["id"] == "still here"


def test_room_is_made_at_the_cost_of_the_greediest_address(monkeypatch):
    class Connection:
        def __init__(self, address):
            self.address, self.aborted = address, False
            waiting.allow(self, 10)

        def get_extra_info(self, name):
            return (self.address, 1)

        def is_closing(self):
            return False

        def abort(self):
            self.aborted = True

    monkeypatch.setattr(limits, "MOST_PENDING", 3)
    waiting = connections.PendingConnections(lambda: 0)
    made = [Connection(address) for address in ("pupil", *["greedy"] * 4)]
    assert [each.aborted for each in made] == [False, True, True, False, False]


async def test_a_request_or_a_hello_that_never_comes_is_not_waited_for(box):
    head, _ = await box.wire("GET / HTTP/1.1\r\nHost: local")
    body, _ = await box.wire(
        "POST /unlock HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
    )
    seat = await box.socket("/ws/seat", autoping=False)
    await box.waits(limits.HELLO_S - 1)
    assert await is_open(seat)
    await box.waits(1)
    assert await last_words(seat) == []
    await box.waits(limits.REQUEST_S - limits.HELLO_S)
    assert (await rest_of(head), await rest_of(body)) == (b"", b"")


async def test_a_flood_of_requests_ends_its_connection(box):
    reader, writer = await box.wire()
    for _ in range(limits.REQUESTS.burst):
        writer.write(GET.encode())
        await reader.readuntil(b"export {};")
    writer.write(GET.encode())
    assert await rest_of(reader) == b""
    assert (await fetch(box.stranger, "/")).status == 200


async def test_dead_sockets_are_noticed_and_live_ones_kept(box):
    live = await box.socket("/ws/tv", autoping=False)
    await box.socket("/ws/host", await box.host())
    await box.phone()
    for gone in (None, "offline", None, "watchers"):  # at 10 s and at 20 s
        await box.waits(limits.HEARTBEAT_S)
        assert (await live.receive()).type is aiohttp.WSMsgType.PING
        await live.pong()
        assert await is_open(live)
        assert gone is None or (await box.hears())["type"] == gone


async def test_when_the_box_stops_reading_clients_are_dropped_instead_of_queued(box, monkeypatch):
    monkeypatch.setattr(limits, "LINK_BACKLOG_BYTES", 10_000)
    phone = await box.phone()
    box.writer.transport.pause_reading()
    with suppress(ConnectionError):
        for _ in range(10_000):
            box.now_us += 20_000  # well within the rate
            await phone.send_json({"type": "pick", "id": "🦊" * 150})
            await asyncio.sleep(0)
    await last_words(phone)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await box.socket("/ws/seat")
    box.writer.transport.resume_reading()
    await box.hears("offline")
    assert (await box.knock(token=phone.token))[1]["type"] == "welcome"
