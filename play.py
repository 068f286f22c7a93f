"""Sets up .venv, once, and runs Buzzbox from it with the same arguments. It needs only Python."""

import os
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
STAMP = VENV / ".play"  # the Makefile's too, so neither repeats the other's work
LOCK = PROJECT / "requirements.lock"
OLDEST_PYTHON = (3, 11)
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def is_set_up() -> bool:
    """Returns whether .venv is newer than the lists of what goes into it."""
    changed = max(path.stat().st_mtime for path in (PROJECT / "pyproject.toml", LOCK))
    return STAMP.exists() and STAMP.stat().st_mtime >= changed


def set_up() -> None:
    """Makes .venv, and installs Buzzbox in it with the locked versions of its libraries."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Buzzbox needs Python 3.11 or later. Run this file with a newer one.")
    print("Setting up .venv, once.", flush=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for command in (
        [sys.executable, "-m", "venv", str(VENV)],
        [*install, "--constraint", LOCK.name, "--editable", "."],
    ):
        if subprocess.call(command, cwd=PROJECT):
            sys.exit("Buzzbox could not be set up. The lines above say why.")
    STAMP.touch()


def main() -> None:
    """Opens the terminal's box, or serves the pages on Windows, which cannot have that box."""
    if not is_set_up():
        set_up()
    command = [str(PYTHON), "-m", "buzzbox"]
    if WINDOWS:  # its `exec` would give the prompt back while Buzzbox still runs
        signal.signal(signal.SIGINT, lambda *_: None)  # Buzzbox gets Ctrl-C too, and stops itself
        sys.exit(subprocess.call(command + (sys.argv[1:] or ["--web"])))
    os.execv(PYTHON, command + sys.argv[1:])


if __name__ == "__main__":
    main()
