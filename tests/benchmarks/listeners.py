"""Press to lamp with a file, a WebSocket and MQTT all taking an event for each press, against none.

The file is a named pipe that is full, and is never read. The WebSocket's listener and Mosquitto are
processes of their own. Both sides serve the pages, and they take turns, so as to share any drift.
"""

import logging
import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory

from buzzbox import app
from buzzbox.config.schema import MqttConfig
from buzzbox.web.web import serving
from buzzbox_engines.highlights import Highlights
from tests.benchmarks.figures import percentile, ratio
from tests.benchmarks.lamp import LAMPS, delays_us
from tests.listeners import PASSWORD, USER, Mosquitto

ROUNDS, PRESSES = 4, 500
SCORING = replace(LAMPS, highlights=lambda sight: Highlights(scores={1: sight[2]}))
COUNT_EVENTS = """
import sys, websocket
socket, count = websocket.create_connection(sys.argv[1], http_no_proxy=["*"]), 0
print(flush=True)
try:
    while socket.recv():
        count += 1
except (OSError, websocket.WebSocketException):
    pass
print(count)
"""


def full_pipe(parts, path):
    os.mkfifo(path)
    handle = os.open(path, os.O_RDWR | os.O_NONBLOCK)
    parts.callback(os.close, handle)
    with suppress(BlockingIOError):
        while True:
            os.write(handle, b"\n" * 4096)
    return str(path)


def one_round(*, listening):
    logging.getLogger("buzzbox").addHandler(log := BufferingHandler(100))
    with ExitStack() as outside:
        folder, clients = Path(outside.enter_context(TemporaryDirectory())), []
        launch = app.Launch((), folder)
        if listening:
            mosquitto = Mosquitto(outside, folder)
            mqtt = MqttConfig("127.0.0.1", mosquitto.port, username=USER, password=PASSWORD)
            launch = replace(launch, events=full_pipe(outside, folder / "pipe"), mqtt=mqtt)

        def attach(parts, shell):
            pipeline = shell.pipeline
            seats, feed = [*pipeline.session.capabilities.keys], app.open_feed(launch, parts)
            served = serving("127.0.0.1", 0, folder, seats, "en", (), virtual=False, saved={})
            web = parts.enter_context(served)
            app.bridge_to(web, pipeline, tv_is_the_screen=False).listen_on(shell)
            app.feed_the_web(feed, web, pipeline.session.memory)
            parts.enter_context(feed.following(pipeline))
            if listening:
                address = f"ws://{web.invitation.address}/api/events"
                command = [sys.executable, "-c", COUNT_EVENTS, address]
                clients.append(subprocess.Popen(command, stdout=subprocess.PIPE))
                clients[0].stdout.readline()

        ours_us, _ = delays_us(PRESSES, around=attach, game=SCORING)
        for client in clients:
            assert int(client.communicate()[0]) >= PRESSES, "the WebSocket missed events"
        assert not log.buffer, log.buffer[0].getMessage()  # such as a broker that was not reached
        return ours_us


def figures():
    with_us, without_us = [], []
    for _ in range(ROUNDS):
        without_us += one_round(listening=False)
        with_us += one_round(listening=True)
    for name, share in (("median", 0.5), ("p99", 0.99)):
        ours, theirs = (percentile(spans_us, share) for spans_us in (with_us, without_us))
        target = 1.2 if name == "p99" else None
        yield ratio(f"press to lamp, 3 listeners, 1 stalled, {name}", ours, theirs, "us", target)
