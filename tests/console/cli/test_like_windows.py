"""The pages and `demo`, on a Python that has only what Windows has."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs abstract sockets")


@pytest.fixture
def start(tmp_path, parts):
    shutil.copy(Path(__file__).with_name("like_windows.py"), tmp_path / "sitecustomize.py")
    env = os.environ | {"PYTHONPATH": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    assert subprocess.run([sys.executable, "-c", "import fcntl"], env=env).returncode == 1

    def start(*arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", "buzzbox", "--data", tmp_path, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
            env=env,
            # A shell's background job inherits a SIGINT that is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        parts.enter_context(process)
        parts.callback(process.kill)
        return process

    return start


async def name_on_the_seat(origin, code, name):
    async with (
        asyncio.timeout(30),
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{origin}/ws/seat") as phone,
    ):
        await phone.send_json({"type": "hello", "code": code, "name": name})
        while (message := await phone.receive_json())["type"] != "seat":
            pass
        return message["me"]["name"]


@pytest.mark.sweep
def test_a_phone_joins_the_virtual_box_and_ctrl_c_stops_it(start):
    box, said = start("--web", "--port", "0"), ""
    while "Box:" not in said:
        said += (line := box.stderr.readline())
        assert line, said
    origin, code = re.search(r"(http\S+)/seat\?code=(\w+)", said).groups()
    assert asyncio.run(name_on_the_seat(origin, code, "Ana")) == "Ana"
    box.send_signal(signal.SIGINT)
    assert (box.communicate(timeout=30)[1].strip(), box.returncode) == ("", 0)


@pytest.mark.sweep
def test_bots_play_a_demo(start):
    facts, errors = start("demo", "slowest", "--facts").communicate(timeout=60)
    assert facts, errors
    assert json.loads(facts.splitlines()[-1])["fact"] == "end"
