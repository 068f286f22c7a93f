"""`--web`, as the real command. The pages themselves are in tests/browser."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from time import monotonic
from urllib.request import ProxyHandler, build_opener

import aiohttp
import pytest

from buzzbox.modes.learn import KnowIt
from buzzbox_engines.registry import game_named
from tests.remembering import games_in


@pytest.fixture
def box(tmp_path, parts):
    return switched_on(tmp_path, parts)


def switched_on(tmp_path, parts):
    command = [sys.executable, "-m", "buzzbox", "--web", "--port", "0", "--data", tmp_path]
    quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    home = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    process = parts.enter_context(subprocess.Popen(command, cwd=tmp_path, env=home, **quiet))
    parts.callback(process.terminate)
    process.said = ""
    while "Box:" not in process.said:
        process.said += (line := process.stderr.readline())
        assert line, process.said
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
    process.server = int(children)
    return process


def test_with_no_terminal_it_serves_loopback_alone_and_takes_its_server_down_with_it(box):
    links = dict(re.findall(r"(\w+): +(http\S+)", box.said))
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/host\?pin=\d{6}", links["Host"])
    with build_opener(ProxyHandler({})).open(links["TV"]) as page:
        assert b"Buzzbox" in page.read()
    box.send_signal(signal.SIGTERM)
    assert (box.wait(), box.stderr.read()) == (0, "")
    assert not Path(f"/proc/{box.server}").exists()


@pytest.mark.sweep
def test_the_box_plays_on_if_its_server_dies(box):
    os.kill(box.server, signal.SIGKILL)
    assert "The web server has stopped. The wired seats play on." in box.stderr.readline()
    box.terminate()
    assert box.wait() == 0


class Browser:
    """A phone's page: it answers pings, and keeps its token and what it was last shown."""

    def __init__(self, client):
        self.client, self.token, self.page = client, None, None

    async def open(self, box, name=""):
        address, code = re.search(r"Phones: http://(\S+)/seat\?code=(\w+)", box.said).groups()
        self.socket, self.page = await self.client.ws_connect(f"ws://{address}/ws/seat"), None
        hello = {"token": self.token} if self.token else {"code": code, "name": name}
        await self.socket.send_json({"type": "hello", **hello})
        self.listening = asyncio.create_task(self._listen(self.socket))
        await until(lambda: self.page)

    async def pick(self, label):
        def entry():
            items = (self.page["screen"]["menu"] or {"items": ()})["items"]
            return next((each for each in items if each["label"].startswith(label)), None)

        await until(entry)
        await self.socket.send_json({"type": "pick", "id": entry()["id"]})

    async def _listen(self, socket):
        async for frame in socket:
            if (message := frame.json())["type"] == "ping":
                await socket.send_json({"type": "pong", "n": message["n"], "t": monotonic() * 1000})
            elif message["type"] == "welcome":
                self.token = message["token"]
            else:
                self.page = message


async def until(done):
    async with asyncio.timeout(60):
        while not done():
            await asyncio.sleep(0.05)


@pytest.mark.sweep
def test_phones_and_their_game_outlast_a_killed_process(box, tmp_path, parts):
    asyncio.run(play_through_a_kill(box, tmp_path, parts))


async def play_through_a_kill(box, tmp_path, parts):
    async with aiohttp.ClientSession() as client:
        phones, saved = (Browser(client), Browser(client)), tmp_path / "table.json"
        for phone, name in zip(phones, ("Annika", "Bodhi"), strict=True):
            await phone.open(box, name)
        for label in game_named("kiri-ai").title, "Start":
            await phones[0].pick(str(label))
        await until(lambda: phones[0].page["game"] or phones[0].page["screen"]["keys"])
        for phone in phones:  # they know the game, if they are asked
            await phone.socket.send_json({"type": "do", "id": KnowIt(knows=True).id})
        await until(lambda: all(phone.page["may_pause"] for phone in phones))
        await until(lambda: '"running"' in saved.read_text() and games_in(tmp_path))
        before = [(phone.page["me"], phone.page["game"]) for phone in phones]
        assert not any(phone.token in saved.read_text() for phone in phones)
        box.kill()
        box.wait()
        again = switched_on(tmp_path, parts)
        for phone in reversed(phones):
            await phone.open(again)
        await until(lambda: all(phone.page["may_pause"] for phone in phones))
        assert [(phone.page["me"], phone.page["game"]) for phone in phones] == before
        assert len(games_in(tmp_path)) == 1


def test_each_refusal_names_its_cause(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, message = run(f"--web --port {taken.getsockname()[1]}")
    assert (status, "another program has that port" in message) == (2, True)
    assert "Add --web" in run("--port 8000")[2]
    assert "goes with the lobby" in run("--web history")[2]
    assert "goes before the command" in run("play quiz --web")[2]


@pytest.mark.sweep
def test_pin_prints_the_running_boxs_pin_until_it_is_reset(box, run, tmp_path):
    status, pin, message = run(f"--data {tmp_path} pin")
    assert (status, f"?pin={pin}" in box.said) == (0, True)
    assert re.fullmatch(r"The join code is ([A-Z]{4})\.\n", message)[1] in box.said
    before = (tmp_path / "web.json").read_text()
    (tmp_path / "table.json").touch()
    fresh = run(f"--data {tmp_path} pin --reset")[1]
    assert not (tmp_path / "table.json").exists()
    assert fresh == run(f"--data {tmp_path} pin")[1]
    assert (tmp_path / "web.json").read_text() != before


def test_pin_names_a_folder_that_it_cannot_use(run, tmp_path):
    (tmp_path / "file").touch()
    status, _, message = run("--data file pin")
    assert (status, message) == (2, "buzzbox: file/web.json: cannot use it: Not a directory.\n")
