import http.client
import json
import os
import resource
import signal
import socket
import subprocess
import sys

import pytest

from buzzbox.web.server.limits import OPEN_FILES
from tests.console.web.server.fake_box import PIN, hello

LOW_LIMIT = "ulimit -S -n 256 && exec"


@pytest.fixture
def started(parts, tmp_path):
    listener = parts.enter_context(socket.create_server(("127.0.0.1", 0)))
    ours, theirs = socket.socketpair()
    with theirs:
        handles = (listener.fileno(), theirs.fileno())
        command = [sys.executable, "-m", "buzzbox.web.server", *map(str, handles)]
        process = subprocess.Popen(
            ["sh", "-c", f'{LOW_LIMIT} "$@"', "sh", *command],
            pass_fds=handles,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "PYTHONASYNCIODEBUG": "1"},
        )
    parts.enter_context(process)
    parts.callback(process.kill)
    parts.enter_context(ours).settimeout(30)
    port = listener.getsockname()[1]
    greeting = hello(port, tmp_path)
    greeting["join_url"] += "x" * 5000  # too long for a QR code: a fault to be had on demand
    ours.sendall(f"{json.dumps(greeting)}\n".encode())
    assert json.loads(ours.recv(100)) == {"type": "ready"}
    return process, ours, port


def test_it_outlives_signals_and_faults_in_silence_and_ends_with_the_link(started, parts):
    process, link, port = started
    process.send_signal(signal.SIGINT)
    process.send_signal(signal.SIGHUP)
    if hasattr(resource, "prlimit"):
        soft, hard = resource.prlimit(process.pid, resource.RLIMIT_NOFILE)
        assert soft == min(OPEN_FILES, hard)
    with socket.create_connection(("127.0.0.1", port)) as rude:
        rude.sendall(b"GET / HTTP/1.1\r\nno header\r\n\r\n")
        assert b" 400 " in rude.recv(100)
    browser = http.client.HTTPConnection("127.0.0.1", port)
    parts.callback(browser.close)
    browser.request("GET", f"/host?pin={PIN}")
    with browser.getresponse() as unlocked:
        cookie = unlocked.headers["Set-Cookie"].partition(";")[0]
    browser.request("GET", "/qr.svg", headers={"Cookie": cookie})
    with browser.getresponse() as fault:
        assert (fault.status, b"Traceback" in fault.read()) == (500, False)
    assert "DataOverflowError" in json.loads(link.recv(1000))["text"]
    link.close()  # with the browser still connected
    assert (process.communicate(timeout=30)[0], process.returncode) == (b"", 0)


@pytest.mark.sweep
def test_a_fault_that_ends_it_is_told_to_the_box_alone(started):
    process, link, _ = started
    link.sendall(b"x" * 4_000_001)  # a line over the limit
    assert "LimitOverrunError" in json.loads(link.recv(1000))["text"]
    assert (process.communicate(timeout=30)[0], process.returncode) == (b"", 1)
