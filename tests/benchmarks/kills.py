"""Kills the real command in mid-lesson, again and again, while WebSocket tablets answer it.

Each answer is a number that nobody else gives, so each can be looked for in the database.
"""

import asyncio
import os
import random
import re
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

import aiohttp

from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.storage.database import FILE, opened
from tests.benchmarks.figures import Figure

TABLETS, PUPILS = 8, 400  # too many to finish
PATIENCE_S = 60


class Page:
    """A browser: it answers pings, and keeps its token and what it was last shown."""

    def __init__(self):
        self.token = self.page = None

    async def open(self, client, url):
        self.page, self._socket = None, await client.ws_connect(url)
        self.listening = asyncio.create_task(self._listen())

    async def send(self, **message):
        with suppress(ConnectionError):
            await self._socket.send_json(message)

    async def _listen(self):
        async for frame in self._socket:
            if frame.type is not aiohttp.WSMsgType.TEXT:
                return
            if (message := frame.json())["type"] == "ping":
                await self.send(type="pong", n=message["n"], t=monotonic() * 1000)
            elif message["type"] == "welcome":
                self.token = message["token"]
            elif "screen" in message:
                self.page = message
                self.look()

    def look(self):
        pass


class Tablet(Page):
    def __init__(self, lesson):
        super().__init__()
        self._lesson, self._given = lesson, None

    @property
    def scene(self):
        scene = self.page and self.page["screen"]["scene"]
        return scene["data"] if scene and scene["name"] == "games/drill" else {}

    async def open(self, client, url):
        self._given = None
        await super().open(client, url)

    def look(self):
        task = self.scene.get("task")
        if task and task["mark"] and self._given and self._given[0] == task["id"]:
            _, number, given_s = self._given
            self._lesson.marked_after_s[number], self._given = monotonic() - given_s, None

    async def work(self):
        while True:
            await asyncio.sleep(0.1)
            if any(each["called"] for each in self.scene.get("seated", ())):
                here = self.page["screen"]["keys"][0]["id"]
                await asyncio.sleep(1.6)  # a lesson ignores a tap that comes sooner
                await self.send(type="do", id=here)
            elif self.page["screen"]["number_pad"] and not self._given:
                question = self.scene["task"]["id"]
                await asyncio.sleep(self._lesson.thinking.uniform(0.7, 1))
                self._given = question, next(self._lesson.numbers), monotonic()
                await self.send(type="number", value=self._given[1])
                self._lesson.answers += 1


class Result(NamedTuple):
    marked_after_s: dict[int, float]  # by the number that was given
    lost: set[int]
    twice: set[int]
    lessons: int


class Lesson:
    def __init__(self, folder):
        self.folder, self.numbers, self.answers = folder, count(100_000), 0
        self.thinking, self.marked_after_s = random.Random(2), {}
        self.teacher, self.tablets = Page(), [Tablet(self) for _ in range(TABLETS)]
        with opened(folder) as db:
            enrol(db, "2B", [Entry(f"Pupil {number}") for number in range(PUPILS)])

    async def live(self, dice):
        """Half of the kills come at any time, and half as an answer is on its way to the disk."""
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
            with ExitStack() as parts:
                box, said = switched_on(self.folder, parts)
                await self._begin(client, said)
                working = [asyncio.create_task(tablet.work()) for tablet in self.tablets]
                await self._next_answer()
                await until(lambda: self.marked_after_s)  # so that there is something to lose
                await asyncio.sleep(dice.uniform(0, 1))
                if dice.random() < 0.5:
                    await self._next_answer()
                    await asyncio.sleep(dice.uniform(0, 0.04))
                box.kill()
                for task in working:
                    task.cancel()
                # What the web process was already given is still shown.
                await asyncio.gather(*(page.listening for page in (self.teacher, *self.tablets)))

    async def _next_answer(self):
        so_far = self.answers
        await until(lambda: self.answers > so_far)

    async def _begin(self, client, said):
        address, code = re.search(r"Phones: http://(\S+)/seat\?code=(\w+)", said).groups()
        is_new, teacher = self.tablets[0].token is None, self.teacher
        (await client.get(re.search(r"Host: +(\S+)", said)[1])).close()
        await teacher.open(client, f"ws://{address}/ws/host")
        for tablet in self.tablets:
            await tablet.open(client, f"ws://{address}/ws/seat")
            await tablet.send(type="hello", **{"code": code} if is_new else {"token": tablet.token})
        await until(lambda: teacher.page and all(tablet.page for tablet in self.tablets))
        if is_new:
            await teacher.send(type="lesson", class_id=1, game="drill", preset="year2")
        else:
            await until(lambda: teacher.page["stage"] == "paused")
            await teacher.send(type="pick", id=teacher.page["screen"]["menu"]["items"][0]["id"])
        await until(lambda: all(tablet.scene for tablet in self.tablets))

    def stored(self):
        """Reads a copy, so that the next life meets the log just as this one left it."""
        with TemporaryDirectory() as place:
            copy = copytree(self.folder, Path(place, "copy"))
            with closing(sqlite3.connect(copy / FILE)) as db:
                assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                said = Counter(int(said) for (said,) in db.execute("SELECT said FROM answers"))
                return said, db.execute("SELECT count(*) FROM games").fetchone()[0]


def switched_on(folder, parts, **environment):
    command = [sys.executable, "-m", "buzzbox", "--web", "--port", "0", "--data", folder]
    quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    home = os.environ | {"XDG_CONFIG_HOME": str(folder)} | environment
    box = parts.enter_context(subprocess.Popen(command, cwd=folder, env=home, **quiet))
    parts.callback(box.send_signal, signal.SIGKILL)
    said = ""
    while "Box:" not in said:
        said += (line := box.stderr.readline())
        assert line, said
    return box, said


async def until(done):
    async with asyncio.timeout(PATIENCE_S):
        while not done():
            await asyncio.sleep(0.002)


def killed(times):
    dice, lost, twice = random.Random(1), set(), set()
    with TemporaryDirectory() as folder:
        lesson = Lesson(Path(folder))
        for _ in range(times):
            asyncio.run(lesson.live(dice))
            stored, games = lesson.stored()
            lost |= lesson.marked_after_s.keys() - stored.keys()
            twice |= {number for number in stored if stored[number] > 1}
    return Result(lesson.marked_after_s, lost, twice, games)


def figures():
    marked, lost, twice, lessons = killed(times := 100)
    assert len(marked) >= times
    for measure, found, right in (
        (f"{times} kills: answers lost, of {len(marked):,} marked", len(lost), 0),
        ("  answers stored twice", len(twice), 0),
        ("  lessons that it took", lessons, 1),
    ):
        yield Figure(measure, str(found), "", "", str(right), found == right, required=True)
    median_ms = f"{1000 * median(marked.values()):.0f} ms"
    yield Figure("  from an answer to its mark, median", median_ms, "", "", "", True)
