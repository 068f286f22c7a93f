"""Copies the firmware onto a board, with `mpremote`."""

import subprocess
import sys
from pathlib import Path

from buzzbox.errors import PartError
from buzzbox.inputs.pico.cable import open_port

PACKAGE = Path(__file__).parents[1]
# A wheel has the firmware inside the package. An editable install has only the checkout's.
FOLDERS = (PACKAGE / "firmware", PACKAGE.parents[1] / "firmware")
PATIENCE_S = 120
TRY_AGAIN = "Unplug the board, plug it in again, and try once more."


def firmware_files() -> list[Path]:
    """main.py is last, so that a first copy that is cut short starts nothing."""
    for folder in FOLDERS:
        if (folder / "main.py").is_file():
            return sorted(folder.glob("*.py"), key=lambda file: (file.name == "main.py", file))
    raise PartError("this Buzzbox has no firmware files.", "Install Buzzbox again.")


def install_on(port: str, files: list[Path]) -> None:
    open_port(port).close()  # mpremote has the same words for a missing, busy and forbidden port
    steps = ["connect", f"port:{port}", "fs", "cp", *map(str, files), ":", "+", "reset"]
    try:
        done = subprocess.run(
            [sys.executable, "-m", "mpremote", *steps],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_S,
        )
    except subprocess.TimeoutExpired:
        raise PartError(f"the board on {port} stopped answering.", TRY_AGAIN) from None
    if "could not enter raw repl" in done.stderr:
        fix = f"{TRY_AGAIN} If it has none, hold BOOTSEL as you do, and run this with no --port."
        raise PartError(f"MicroPython does not answer on {port}.", fix)
    if done.returncode:
        last_words = done.stderr.strip().rpartition("\n")[2].rstrip(".")
        raise PartError(f"the copy to {port} failed: {last_words}.", TRY_AGAIN)
