"""Tells how to install an optional library that is missing."""

import os
import shlex
import sys
from importlib.util import find_spec

from buzzbox.errors import PartError

APTS_LIBRARIES = "/usr/lib/python3/dist-packages"
NEED_A_COMPILER = ("evdev", "lgpio", "spidev")  # from pip. Raspberry Pi OS has them ready built


def missing_library(library: str, needed_for: str) -> PartError:
    """Names an optional library, with the command that installs it into the running Python."""
    problem = f"{needed_for} needs the library {library}, which is not installed."
    if library in NEED_A_COMPILER and APTS_LIBRARIES in sys.path:
        return PartError(problem, f"Run `sudo apt install python3-{library}`.")
    python = f'"{sys.executable}"' if os.name == "nt" else shlex.quote(sys.executable)
    has_pip = find_spec("pip") is not None  # uv makes its environments without
    command = f"{python} -m pip install" if has_pip else f"uv pip install --python {python}"
    # The installer's environment is root's, and its `buzzbox` command has been through sudo.
    if not os.access(sys.prefix, os.W_OK) or (os.getenv("SUDO_USER") and os.geteuid() == 0):
        command = f"sudo {command}"
    return PartError(problem, f"Run `{command} {shlex.quote(library)}`.")
