"""Defines the errors that reach the user as one plain message, with no traceback."""

import os
import shlex
import sys
from importlib.util import find_spec

ALREADY_RUNNING = "Another Buzzbox is running: stop it first."
PORT_BUSY = "Another Buzzbox has it, or a program such as mpremote or Thonny: stop that first."


class InputError(Exception):
    """A file, a flag or a part of the box is wrong. The message says which, and is all we print."""


class PartError(InputError):
    """A part of a real box cannot be used."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem, self.fix = problem, fix


def join_group(group: str) -> str:
    return f"Run `sudo adduser $USER {group}`, then log out and in again."


def missing_library(library: str, needed_for: str) -> PartError:
    """Names an optional library, with the command that installs it into the running Python."""
    python = f'"{sys.executable}"' if os.name == "nt" else shlex.quote(sys.executable)
    has_pip = find_spec("pip") is not None  # uv makes its environments without
    command = f"{python} -m pip install" if has_pip else f"uv pip install --python {python}"
    # The installer's environment is root's, and its `buzzbox` command has been through sudo.
    if not os.access(sys.prefix, os.W_OK) or (os.getenv("SUDO_USER") and os.geteuid() == 0):
        command = f"sudo {command}"
    problem = f"{needed_for} needs the library {library}, which is not installed."
    return PartError(problem, f"Run `{command} {shlex.quote(library)}`.")
