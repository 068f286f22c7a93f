"""Every command in the README, in its order, in a fresh clone and a real terminal."""

import re
import shlex
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from signal import SIGTERM

from tests.terminals import Window

PROJECT = Path(__file__).parents[2]
RUNS_ON = None
# What each must show, and its exit status. There is no GPIO here, so the real box must say so.
EXPECTED = {
    "python3 play.py": ("Play a night", RUNS_ON),
    "make play": ("Play a night", RUNS_ON),
    "buzzbox night": ("15 minutes", RUNS_ON),
    "buzzbox play kiri-ai": ("Kiri-ai", RUNS_ON),
    "buzzbox play": ("Count to 7 and back", RUNS_ON),
    "buzzbox --lang ja": ("席1", RUNS_ON),
    "buzzbox pack": ("General knowledge", 0),
    "buzzbox demo": ("demo of slowest", RUNS_ON),
    "buzzbox simulate": ("200 games", 0),
    "buzzbox judge": ("seat", 0),
    "buzzbox history": ("fiesen7", 0),
    "buzzbox kiosk": ("press to play", RUNS_ON),
    "buzzbox games": ("agent-p", 0),
    "python3 play.py --web": ("/host?pin=", RUNS_ON),
    "buzzbox init": ("GPIO17", 0),
    "buzzbox doctor": ("GPIO", 1),
    "buzzbox": ("box.toml: ", 2),
}


def commands():
    blocks = re.findall(r"```sh\n(.*?)```", (PROJECT / "README.md").read_text("utf-8"), re.DOTALL)
    return [line.split("#")[0].strip() for block in blocks for line in block.splitlines()]


def test_each_command_does_what_the_readme_says(tmp_path):
    subprocess.run(["git", "clone", "--quiet", PROJECT, tmp_path / "clone"], check=True)
    shell_so_far, tried = "", set()
    for command in commands():
        if command.startswith(". "):
            shell_so_far += f"{command} && "
        elif command == "make test":  # too long to run twice
            assert command in (PROJECT / ".ci/run").read_text().splitlines()
        else:
            start = max((each for each in EXPECTED if command.startswith(each)), key=len)
            assert start != "buzzbox" or command == start, f"nothing is expected of {command!r}"
            tried.add(start)
            check(f"cd clone && {shell_so_far}exec {command}", tmp_path, *EXPECTED[start])
    assert tried == EXPECTED.keys()


def check(script, folder, words, status):
    # The real home is where pip finds its settings.
    command = ["sh", "-c", f"HOME={shlex.quote(str(Path.home()))}; {script}"]
    window = Window(command, folder, rows=24 if status is RUNS_ON else 200)
    statuses = [status or 0]
    try:
        window.shows(words, patience_s=200)
        if status is RUNS_ON and "--web" in script:
            with closing(HTTPConnection("127.0.0.1", 8080, timeout=30)) as tv:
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
