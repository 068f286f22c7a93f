"""Listeners for the live events: one that keeps them, and a real Mosquitto with a subscriber."""

import json
import os
import shutil
import socket
import subprocess
import time
from queue import Queue
from threading import Event

import msgspec

from buzzbox.live.feed import Feed, Listener

USER, PASSWORD = "box", "open sesame"
PATIENCE_S = 30


class Heard(Listener):
    """Follows a `Box`, and keeps its events as JSON would give them."""

    def __init__(self, parts, box, *others):
        self.events = []
        parts.enter_context(Feed([self, *others]).following(box.virtual.pipeline))

    def hear(self, events):
        self.events += json.loads(msgspec.json.encode(events))

    def news(self):
        """What has come since the last call, in few words."""
        events, self.events = self.events, []
        return [in_short(event) for event in events]


def in_short(event):
    match event:
        case {"event": "buzz", "seat": seat}:
            return f"buzz {seat}"
        case {"event": "score", "seat": seat, "score": score, "change": change}:
            return f"score {seat} {score} {change:+}"
        case {"event": "verdict", "winners": winners, "losers": losers}:
            return f"verdict {[p['seat'] for p in winners]} {[p['seat'] for p in losers]}"
        case {"event": "game_ended", "ending": ending, "winners": winners}:
            return f"{ending} {[p['seat'] for p in winners]}"
    return event["event"]


class Mosquitto:
    """Listens on a free port of the loopback address, and wants a password."""

    def __init__(self, parts, folder):
        self._parts, self._config = parts, folder / "mosquitto.conf"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        passwords = folder / "passwords"
        subprocess.run(["mosquitto_passwd", "-c", "-b", passwords, USER, PASSWORD], check=True)
        stay_root = "user root\n" * (os.geteuid() == 0)  # or it could not read this folder
        lines = f"{stay_root}listener {self.port} 127.0.0.1\npassword_file {passwords}\n"
        self._config.write_text(lines)
        self.start()

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        self.process = subprocess.Popen([program, "-c", self._config], stderr=subprocess.DEVNULL)
        self._parts.enter_context(self.process)
        self._parts.callback(self.process.kill)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.01)
        raise AssertionError("Mosquitto did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def subscribe(self):
        """Returns a queue of each topic with its event."""
        from paho.mqtt.client import CallbackAPIVersion, Client

        client, heard, ready = Client(CallbackAPIVersion.VERSION2), Queue(), Event()
        client.username_pw_set(USER, PASSWORD)
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: ready.set()
        client.on_message = lambda _, __, m: heard.put((m.topic, json.loads(m.payload)))
        client.connect("127.0.0.1", self.port)
        client.loop_start()
        self._parts.callback(client.loop_stop)
        self._parts.callback(client.disconnect)
        assert ready.wait(PATIENCE_S)
        return heard
