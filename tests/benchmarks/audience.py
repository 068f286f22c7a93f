"""A quiz with a pack, on the real box and web process, with 200 phones and then with 20.

The phones and a TV are simulated in a process of their own, on loopback. All answer each question
within one second. A reveal is timed from the last answer's sending to the TV's receiving it.
"""

import asyncio
import json
import os
import random
import sys
import time
from contextlib import ExitStack
from statistics import median
from threading import Thread

import aiohttp

from buzzbox.core.edges import KERNEL_STAMPED
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.virtual.box import VirtualBox, virtual_config
from buzzbox.modes.choices import StartGame
from buzzbox.packs.mode import ChoosePack, PackMode
from buzzbox.packs.store import Pack
from buzzbox_engines.events import HOST, MOST_PLAYERS, MS
from buzzbox_engines.pack_quiz.hosting import skipping
from buzzbox_engines.pack_quiz.pacing import ALL_IN_US
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Question
from tests.benchmarks.figures import Figure, ratio
from tests.benchmarks.web import served
from tests.boxes import session_of

FEW, QUESTIONS = 20, 3
SUMS = tuple(
    Question(f"What is {n} + 1?", (str(n + 1),), tuple(str(n + more) for more in range(4)))
    for n in range(QUESTIONS)
)


def now_ms():
    return time.monotonic() * 1000


class Browser:
    """Answers pings, and keeps the newest data of the quiz's scene."""

    def __init__(self, socket):
        self.socket, self.data, self.heard_ms = socket, {}, 0
        self._news = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    async def sees(self, part, wanted):
        """Waits until this part of the scene is as wanted, and returns it."""
        while not (self.data.get(part) and wanted(self.data[part])):
            self._news.clear()
            await self._news.wait()
        return self.data[part]

    async def answer(self, action, after_s):
        await asyncio.sleep(after_s)
        await self.socket.send_json({"type": "answer", "id": action, "t": (sent_ms := now_ms())})
        return sent_ms

    async def _listen(self):
        async for frame in self.socket:
            heard_ms, message = now_ms(), frame.json()
            if message["type"] == "ping":
                await self.socket.send_json({"type": "pong", "n": message["n"], "t": now_ms()})
            elif scene := message.get("screen", {}).get("scene"):
                self.data, self.heard_ms = scene["data"], heard_ms
                self._news.set()


async def audience(address, code, count):
    """Prints how many milliseconds each reveal took."""
    dice, phones = random.Random(1), []
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        tv = Browser(await session.ws_connect(f"http://{address}/ws/tv"))
        for number in range(count):
            socket = await session.ws_connect(f"http://{address}/ws/seat")
            await socket.send_json({"type": "hello", "code": code, "name": f"Player {number}"})
            phones.append(Browser(socket))
        print("connected", flush=True)
        for _ in SUMS:
            offers = [await phone.sees("contestant", lambda me: me["answers"]) for phone in phones]
            answering = (
                phone.answer(dice.choice(me["answers"]), dice.random())
                for phone, me in zip(phones, offers, strict=True)
            )
            last_ms = max(await asyncio.gather(*answering))
            await tv.sees("board", lambda board: board["phase"] == "reveal")
            print(tv.heard_ms - last_ms, flush=True)
            await tv.sees("board", lambda board: board["phase"] != "reveal")


def quiz_between(count):
    """Returns how many answers were marked, and the median time to the reveal in milliseconds."""
    facts, times_ms = [], []
    with ExitStack() as parts:
        config = virtual_config(1, seat_panels=False)
        session = session_of(config.capabilities, on_fact=facts.append)
        packs = next(mode for mode in session.modes if isinstance(mode, PackMode))
        packs.records.packs = (Pack("Sums", SUMS, {}),)
        virtual = VirtualBox(config, session, KERNEL_STAMPED, monotonic_us, parts)
        shell = RealTime(virtual.pipeline, virtual.turn)
        _, browsers = served(parts, shell, count, module="audience")

        def send(intent):
            virtual.pipeline.dispatcher.submit(intent, HOST, monotonic_us())
            shell.wake()

        def host():
            """Starts once all are there, and cuts everything but the answering down to a second."""
            if session.match is None and len(session.people) == count:
                send(ChoosePack("Sums"))
                send(StartGame("pack-quiz"))
            elif session.running:
                quiz = session.running.state.inner
                if quiz.phase is not Phase.OPEN and quiz.beats and (skip := skipping(quiz)):
                    send(skip)
            shell.loop.call_later(0.1, host)

        def follow():
            times_ms.extend(map(json.loads, browsers.stdout))
            shell.loop.call_soon_threadsafe(shell.stop)

        shell.loop.call_later(1, host)
        Thread(target=follow).start()
        shell.run()
    marks = [mark for fact in facts if fact.name == "marks" for mark in fact.fields["marks"]]
    return sum(mark["said"] is not None for mark in marks), median(times_ms)


def figures():
    (marked, many_ms), (_, few_ms) = quiz_between(MOST_PLAYERS), quiz_between(FEW)
    sent, beat_ms = MOST_PLAYERS * QUESTIONS, ALL_IN_US / MS
    lost = sent - marked
    yield Figure(f"answers lost, of {sent} from 200 phones", str(lost), "", "", "0", not lost, True)
    yield ratio("last answer to the TV's reveal: 200 phones, and 20", many_ms, few_ms, "ms", 1.5)
    measure = f"the same, less the rules' pause of {beat_ms:.0f} ms"
    yield ratio(measure, many_ms - beat_ms, few_ms - beat_ms, "ms")


if __name__ == "__main__":
    os.nice(10)  # in a hall, they would have processors of their own
    asyncio.run(asyncio.wait_for(audience(*sys.argv[1:3], int(sys.argv[3])), 120))
