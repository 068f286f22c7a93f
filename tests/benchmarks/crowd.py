"""Browsers on loopback, in a process of their own. It prints each press's true time."""

import asyncio
import json
import os
import random
import sys
import time

import aiohttp

RACE_S, SPREAD_S = 2.0, 0.6


class Phone:
    def __init__(self, number, socket, delays_s):
        self.number, self._socket, self._delays_s = number, socket, delays_s
        self._dice = random.Random(number)
        self._offset_s = self._dice.uniform(-1000, 0)
        self._up, self._down = asyncio.Queue(), asyncio.Queue()

    async def run(self):
        await asyncio.gather(
            self._carry(self._up, self._socket.send_json),
            self._carry(self._down, self._answer),
            self._listen(),
        )

    def key(self, down):
        now_s = time.monotonic()
        self._post(self._up, {"type": "key", "key": "A", "down": down, "t": self._ms(now_s)})
        if down:
            print(json.dumps([str(self.number), round(now_s * 1e6)]), flush=True)

    def _ms(self, at_s):
        return (at_s + 2000 + self._offset_s) * 1000

    def _post(self, way, message):
        way.put_nowait((time.monotonic() + self._dice.uniform(*self._delays_s), message))

    async def _listen(self):
        async for message in self._socket:
            if '"ping"' in message.data[:20]:
                self._post(self._down, message.json())

    async def _answer(self, ping):
        self._post(self._up, {"type": "pong", "n": ping["n"], "t": self._ms(time.monotonic())})

    async def _carry(self, way, deliver):
        while True:
            due_s, message = await way.get()
            await asyncio.sleep(due_s - time.monotonic())
            await deliver(message)


async def watch(socket):
    async for _ in socket:
        pass


async def main(address, code, phones, watchers, races):
    delays_s, dice, crowd, tasks = (0.005, 0.150) if races else (0, 0), random.Random(1), [], []
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        for number in range(phones):
            socket = await session.ws_connect(f"http://{address}/ws/seat")
            await socket.send_json({"type": "hello", "code": code, "name": str(number)})
            crowd.append(Phone(number, socket, delays_s))
            tasks.append(asyncio.create_task(crowd[-1].run()))
        for _ in range(watchers):
            socket = await session.ws_connect(f"http://{address}/ws/tv")
            tasks.append(asyncio.create_task(watch(socket)))
        print("connected", flush=True)
        await asyncio.sleep(6)
        loop = asyncio.get_running_loop()
        for _ in range(races):
            for phone in crowd:
                loop.call_later(after_s := dice.uniform(0, SPREAD_S), phone.key, True)
                loop.call_later(after_s + 0.08, phone.key, False)
            await asyncio.sleep(RACE_S)
        if not races:
            await loop.run_in_executor(None, sys.stdin.read)
        print("dropped", sum(task.done() for task in tasks), flush=True)
        os._exit(0)


if __name__ == "__main__":
    os.nice(10)  # in a room, they would have processors of their own
    asyncio.run(main(*sys.argv[1:3], *map(int, sys.argv[3:])))
