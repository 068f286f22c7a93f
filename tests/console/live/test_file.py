"""`--events`: its flags, and files, pipes and readers that fail."""

import json
import os
import subprocess
import sys
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest

from buzzbox.errors import InputError
from buzzbox.live.events import Cue
from buzzbox.live.file import EventFile
from buzzbox.live.outbox import MOST_WAITING, Outbox
from tests.console.cli.conftest import run  # noqa: F401
from tests.test_docs import example

SHORT = "demo slowest --seats 2 --set lives=1 --seed 1"
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and named pipes")


def cues(*numbers):
    return [Cue(0, number, "quiz") for number in numbers]


def test_the_flag_goes_before_or_after_the_command_and_adds_to_its_file(run):  # noqa: F811
    assert run(f"--events log {SHORT}")[0] == 0
    once = Path("log").read_text()
    _, facts, _ = run(f"{SHORT} --events log --facts")
    assert Path("log").read_text() == once * 2
    events = [json.loads(line) for line in once.splitlines()]
    assert [each["event"] for each in events] == [
        *("game_started", "score", "score", "cue", "buzz", "buzz", "verdict", "score", "game_ended")
    ]
    winners = json.loads(facts.splitlines()[-1])["winners"]
    assert [player["seat"] for player in events[-1]["winners"]] == winners


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"--events - {SHORT} --facts", "both need standard output"),
        ("--events log games", "--events goes with the lobby"),
        (f"{SHORT} --events nowhere/log", "nowhere/log: cannot write there: No such file"),
        pytest.param(f"{SHORT} --events /dev/full", "No space left", marks=LINUX),
    ],
)
def test_a_refusal_names_its_cause(run, line, why):  # noqa: F811
    status, output, message = run(line)
    assert (status, output, why in message) == (2, "", True)


def test_a_stalled_destination_costs_the_oldest_events_and_never_a_wait():
    class Stalled(list):
        entered, freed = Event(), Event()

        def send(self, events):
            self.entered.set()
            self.freed.wait()
            self.extend(event.number for event in events)

        def close(self):
            self.append("closed")

    outbox = Outbox(stalled := Stalled())
    outbox.hear(cues(0))
    stalled.entered.wait()
    outbox.hear(cues(*range(1, MOST_WAITING + 11)))
    stalled.freed.set()
    outbox.close()
    assert stalled == [0, *range(11, MOST_WAITING + 11), "closed"]


@LINUX
def test_a_full_disk_is_a_line_in_the_log(caplog):
    with closing(Outbox(EventFile("/dev/full"))) as outbox:
        outbox.hear(cues(1))
        outbox.hear(cues(2))
    assert caplog.messages == [
        "--events /dev/full: cannot write there: No space left on device. The box plays on."
    ]


@LINUX
def test_a_named_pipe_needs_no_reader_at_first_and_outlasts_each(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with closing(EventFile(str(path))) as pipe:
        for number in 1, 2:
            reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
            pipe.send(cues(number))
            assert json.loads(os.read(reader, 1000))["number"] == number
            os.close(reader)
            with pytest.raises(InputError):
                pipe.send(cues(0))


@pytest.mark.sweep
def test_the_recipe_for_room_lights_follows_a_demo_through_a_pipe(tmp_path):
    colours = []

    class Strip(BaseHTTPRequestHandler):
        def do_POST(self):
            state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            colours.append((self.path, *state["seg"][0]["col"]))
            self.send_response_only(200)
            self.end_headers()

    command = [sys.executable, "-m", "buzzbox", "--events", "-", *SHORT.split()]
    events = subprocess.check_output(command, cwd=tmp_path)
    first, second = (
        e["seat"] for e in map(json.loads, events.splitlines()) if e["event"] == "buzz"
    )
    with HTTPServer(("127.0.0.1", 0), Strip) as strip:
        Thread(target=strip.serve_forever, args=(0.01,), daemon=True).start()
        script = [sys.executable, "-c", example("streams.md", "python")]
        address, direct = f"127.0.0.1:{strip.server_port}", os.environ | {"no_proxy": "*"}
        subprocess.run([*script, address], input=events, env=direct, check=True)
        strip.shutdown()
    own = {1: [0xFF, 0x72, 0x64], 2: [0x35, 0xD6, 0xC3]}
    shown = [[255, 255, 255], own[first], own[second], own[first]]
    assert colours == [("/json/state", colour) for colour in shown]
