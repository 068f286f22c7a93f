"""The memory of all the box's processes, as 40 phones play a quiz with a TV, music and speech.

It is the real `buzzbox --web`, with the speaker's process on miniaudio's null device. The host's
page is open too. The browsers are simulated on loopback, in this process, which is not counted.
"""

import asyncio
import json
import random
import re
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

import buzzbox
from buzzbox.sound.card import NO_SOUND
from tests.benchmarks.audience import Browser
from tests.benchmarks.figures import SMALL_PI_MB, medians, ratio
from tests.benchmarks.footprint import compile_buzzbox, mb_of
from tests.benchmarks.kills import switched_on

PHONES, QUESTIONS = 40, 3
LOOK_EVERY_S, PATIENCE_S = 0.1, 240
STATIC = Path(buzzbox.__path__[0], "web/server/static")


class Meter:
    """Keeps the most memory that a process and its descendants have had at one time.

    RSS counts a shared library again in each process, and each process at its own peak so far, so
    its sum errs high. PSS splits a shared page among all who use it, outside the box too.
    """

    def __init__(self, pid):
        self._pid, self.rss_mb, self.pss_mb, self.commands = pid, 0, 0, set()

    async def watch(self):
        while True:
            rss_mb, pss_mb = map(sum, zip(*self._sizes(self._pid), strict=True))
            self.rss_mb, self.pss_mb = max(self.rss_mb, rss_mb), max(self.pss_mb, pss_mb)
            await asyncio.sleep(LOOK_EVERY_S)

    def _sizes(self, pid, parents_command=None):
        process = Path(f"/proc/{pid}")
        with suppress(OSError):  # it has just ended
            command, status = (process / "cmdline").read_text(), (process / "status").read_text()
            # Until a child has started its own program, the memory that it shows is its parent's.
            if "VmHWM" in status and command and command != parents_command:
                self.commands.add(command)
                yield mb_of("VmHWM", status), mb_of("Pss", (process / "smaps_rollup").read_text())
                for child in children_of(process):
                    yield from self._sizes(child, command)


def children_of(process):
    children = []
    for thread in (process / "task").iterdir():
        with suppress(OSError):
            children += (thread / "children").read_text().split()
    return children


async def fetch(client, url):
    async with client.get(url) as response:
        body = await response.read()
        assert response.ok, (url, body)
        return body


async def load_the_pages(client, site):
    """Asks for every script, style, font and sound, which is more than any one game needs."""
    files = [path.relative_to(STATIC) for path in STATIC.rglob("*") if path.is_file()]
    sounds = json.loads(await fetch(client, f"{site}/sounds.json"))
    paths = ["", "qr.svg", *(f"sounds/{name}" for name in sounds)]
    paths += [f"static/{file}" for file in files if file.suffix in (".js", ".css", ".woff2")]
    for path in paths:
        await fetch(client, f"{site}/{path}")


async def host(client, site, token, tv):
    """Starts the quiz, and cuts everything but the answering down to a second."""
    while True:
        board = tv.data.get("board")
        if not board or board["phase"] != "open":
            command = "next?" if board else "start?pack=General knowledge&"
            async with client.get(f"{site}/api/host/{command}token={token}"):
                pass  # it is refused during the countdown, and is simply sent again
        await asyncio.sleep(1)


async def play(client, said, folder):
    site, code = re.search(r"Phones: (\S+)/seat\?code=(\w+)", said).groups()
    await fetch(client, re.search(r"Host: +(\S+)", said)[1])
    await load_the_pages(client, site)
    tv, _host = [Browser(await client.ws_connect(f"{site}/ws/{page}")) for page in ("tv", "host")]
    dice, phones = random.Random(1), []
    for number in range(PHONES):
        await fetch(client, f"{site}/seat?code={code}")
        socket = await client.ws_connect(f"{site}/ws/seat")
        await socket.send_json({"type": "hello", "code": code, "name": f"Player {number}"})
        phones.append(Browser(socket))
    while not all(phone.data for phone in phones):
        await asyncio.sleep(0.1)
    token = json.loads((folder / "web.json").read_text())["token"]
    hosting = asyncio.create_task(host(client, site, token, tv))
    for question in range(QUESTIONS):
        if question:
            await tv.sees("board", lambda board: board["phase"] != "reveal")
        offers = [await phone.sees("contestant", lambda me: me["answers"]) for phone in phones]
        answering = (
            phone.answer(dice.choice(me["answers"]), dice.random())
            for phone, me in zip(phones, offers, strict=True)
        )
        await asyncio.gather(*answering)
        await tv.sees("board", lambda board: board["phase"] == "reveal")
    hosting.cancel()


async def measured(folder):
    jar, connector = aiohttp.CookieJar(unsafe=True), aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(cookie_jar=jar, connector=connector) as client:
        with ExitStack() as parts:
            box, said = switched_on(folder, parts, BUZZBOX_SPEAKER=NO_SOUND)
            meter = Meter(box.pid)
            watching = asyncio.create_task(meter.watch())
            parts.callback(watching.cancel)
            await asyncio.wait_for(play(client, said, folder), PATIENCE_S)
            assert not watching.done(), watching.exception()
    for program in ("buzzbox.web.server", "buzzbox.sound.playback", "espeak-ng"):
        assert any(program in command for command in meter.commands), f"{program} did not run"
    return meter.rss_mb, meter.pss_mb


def peaks_mb():
    with TemporaryDirectory() as folder:
        return asyncio.run(measured(Path(folder)))


def figures():
    compile_buzzbox()
    rss_mb, pss_mb = medians(peaks_mb)
    measure = f"all processes, TV, {PHONES} phones, sound (PSS {pss_mb:.0f} MB)"
    yield ratio(measure, rss_mb, SMALL_PI_MB, "MB", 1, required=True)
