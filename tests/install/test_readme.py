"""Every command in the README, in its order, in a fresh clone and a real terminal."""

import re
import shlex
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from signal import SIGTERM

from tests.manual import commands_in
from tests.terminals import Window

PROJECT = Path(__file__).parents[2]
RUNS_ON = None
# What each must show, and its exit status.
EXPECTED = {
    "python3 play.py party": ("Ctrl-C stops it.", RUNS_ON),
    "make play": ("Play a night", RUNS_ON),
    "buzzbox games": ("agent-p", 0),
    "buzzbox demo slowest": ("demo of slowest", RUNS_ON),
}
NO_DESKTOP = "unset BROWSER DISPLAY WAYLAND_DISPLAY; export SSH_CONNECTION=1"


def test_each_command_does_what_the_readme_says(tmp_path):
    subprocess.run(["git", "clone", "--quiet", PROJECT, tmp_path / "clone"], check=True)
    shell_so_far, tried = "", set()
    for command in commands_in(PROJECT / "README.md"):
        if command.startswith(". "):
            shell_so_far += f"{command} && "
        elif command == "make test":  # too long to run twice
            assert command in (PROJECT / ".ci/run").read_text().splitlines()
        else:
            tried.add(command)
            check(f"cd clone && {shell_so_far}exec {command}", tmp_path, *EXPECTED[command])
    assert tried == EXPECTED.keys()


def check(script, folder, words, status):
    # The real home is where pip finds its settings.
    command = ["sh", "-c", f"HOME={shlex.quote(str(Path.home()))}; {NO_DESKTOP}; {script}"]
    window = Window(command, folder, rows=24 if status is RUNS_ON else 200)
    statuses = [status or 0]
    try:
        window.shows(words, patience_s=200)
        if status is RUNS_ON and script.endswith("party"):
            port = int(re.search(rb"http://\S+:(\d+)/", window.raw)[1])
            with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as tv:
                tv.request("GET", "/")
                assert b"Buzzbox" in tv.getresponse().read()
            window.process.terminate()
            statuses.append(-SIGTERM)  # if it comes before the box has begun to turn
        elif status is RUNS_ON:
            window.type("\x03")
        assert window.exit_status() in statuses, script
        assert b"Traceback" not in window.raw
    finally:
        window.close()
