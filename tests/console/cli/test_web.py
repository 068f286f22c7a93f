"""`--web`, as the real command. The pages themselves are in tests/browser."""

import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest


@pytest.fixture
def box(tmp_path, parts):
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


def test_the_box_plays_on_if_its_server_dies(box):
    os.kill(box.server, signal.SIGKILL)
    assert "The web server has stopped. The wired seats play on." in box.stderr.readline()
    box.terminate()
    assert box.wait() == 0


def test_each_refusal_names_its_cause(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, message = run(f"--web --port {taken.getsockname()[1]}")
    assert (status, "another program has that port" in message) == (2, True)
    assert "Add --web" in run("--port 8000")[2]
    assert "goes with the lobby" in run("--web history")[2]
    assert "goes before the command" in run("play quiz --web")[2]


def test_pin_prints_the_running_boxs_pin_until_it_is_reset(box, run, tmp_path):
    status, pin, message = run(f"--data {tmp_path} pin")
    assert (status, f"?pin={pin}" in box.said) == (0, True)
    assert re.fullmatch(r"The join code is ([A-Z]{4})\.\n", message)[1] in box.said
    before = (tmp_path / "web.json").read_text()
    fresh = run(f"--data {tmp_path} pin --reset")[1]
    assert fresh == run(f"--data {tmp_path} pin")[1]
    assert (tmp_path / "web.json").read_text() != before


def test_pin_names_a_folder_that_it_cannot_use(run, tmp_path):
    (tmp_path / "file").touch()
    status, _, message = run("--data file pin")
    assert (status, message) == (2, "buzzbox: file/web.json: cannot use it: Not a directory.\n")
