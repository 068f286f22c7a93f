"""A box at the far end of a socketpair, with the real server in between and a clock of its own."""

import asyncio
import json
import socket
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp

from buzzbox.web.server import jobs
from buzzbox.web.server.server import serve
from buzzbox_engines.events import SECOND

PIN, CODE, KEY = "271828", "WXYZ", "k" * 43


def hello(port, data):
    url = f"http://127.0.0.1:{port}/seat"
    fields = {"pin": PIN, "code": CODE, "key": KEY, "join_url": url, "virtual": True, "lang": "en"}
    return {"type": "hello", "data": str(data), **fields}


class FakeBox:
    def __init__(self, data):
        self.data, self.now_us, self.server = data, 1000 * SECOND, None

    @asynccontextmanager
    async def running(self):
        async with AsyncExitStack() as self.stack:
            listener = self.stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            self.port = listener.getsockname()[1]
            self.url = f"http://127.0.0.1:{self.port}"
            ours, theirs = socket.socketpair()
            self.reader, self.writer = await asyncio.open_connection(sock=ours)
            serving = asyncio.create_task(serve(listener, theirs, lambda: self.now_us))
            try:
                self.say(**hello(self.port, self.data))
                assert await self.hears() == {"type": "ready"}
                self.stranger = self.browser()
                yield
            finally:
                self.writer.close()
                await serving

    def say(self, type, **fields):
        self.writer.write(json.dumps({"type": type, **fields}).encode() + b"\n")

    def post(self, to, type="view", **fields):
        self.say("post", to=to, message={"type": type, **fields})

    async def hears(self, *kinds):
        """The next message; or with `kinds`, the next of those."""
        while True:
            message = json.loads(await self.reader.readline())
            if not kinds or message["type"] in kinds:
                return message

    async def waits(self, seconds):
        self.now_us += round(seconds * SECOND)
        await self.server.tick()

    def browser(self):
        session = aiohttp.ClientSession(
            self.url,
            connector=aiohttp.TCPConnector(limit=0, force_close=True),
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # which means: for an IP address too
        )
        self.stack.push_async_callback(session.close)
        return session

    async def host(self):
        browser = self.browser()
        assert (await fetch(browser, f"/host?pin={PIN}")).status == 303
        return browser

    async def socket(self, path, browser=None, **options):
        opened = await (browser or self.stranger).ws_connect(path, **options)
        self.stack.push_async_callback(opened.close)
        return opened

    async def knock(self, **fields):
        """A seat's socket, and the answer to its hello."""
        phone = await self.socket("/ws/seat")
        await phone.send_json({"type": "hello", **fields})
        return phone, await phone.receive_json()

    async def phone(self, name="Ann"):
        """One that has joined, and has had its first ping."""
        phone, welcome = await self.knock(code=CODE, name=name)
        phone.token, phone.number = welcome["token"], (await self.hears("join"))["phone"]
        assert await self.hears() == {"type": "online", "phone": phone.number}
        assert await phone.receive_json() == {"type": "ping", "n": 1}
        return phone

    async def wire(self, text=""):
        """A bare connection, for what no well-made client would send."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=10**7)
        self.stack.callback(lambda: writer.transport.abort())  # which keeps the writer alive
        writer.write(text.encode())
        return reader, writer


async def fetch(browser, path, method="GET", **options):
    async with browser.request(method, path, allow_redirects=False, **options) as response:
        response.body = await response.read()
        return response


async def next_view(page):
    while (message := await page.receive_json())["type"] == "ping":
        pass
    return message


async def last_words(page):
    """All that it is sent before it is closed. The test times out if it never is."""
    return [frame.json() async for frame in page if frame.type is aiohttp.WSMsgType.TEXT]


async def is_open(page):
    """Needs a socket that was opened with `autoping=False`."""
    await page.ping(b"there?")
    async for frame in page:
        if frame.type is aiohttp.WSMsgType.PONG:
            return True
    return False


def jobs_in_a_thread(monkeypatch):
    """Spares each job the start of a process."""

    def run(job, data, most_s):
        return jobs.attempt(sys.modules[type(job).__module__].do, job, Path(data))

    monkeypatch.setattr(jobs, "run", run)
