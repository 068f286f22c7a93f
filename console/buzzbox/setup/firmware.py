"""Copies the firmware onto a board, with `mpremote`."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from buzzbox.errors import PartError
from buzzbox.hardware.inputs.pico.serial_port import IF_NO_MICROPYTHON, close_port, open_port
from buzzbox.setup.stdio import tell

PACKAGE = Path(__file__).parents[1]
# A wheel has the firmware inside the package. An editable install has only the checkout's.
FOLDERS = (PACKAGE / "firmware", PACKAGE.parents[1] / "firmware")
COPY_TIMEOUT_S = 120
PROBES, PROBE_TIMEOUT_S = 12, 0.25
PROBE, ANSWER = b"\r\x03\r\x01", b"raw REPL"  # Ctrl-C, then Ctrl-A, as mpremote begins
MOST_BYTES = 65_536
TRY_AGAIN = "Unplug the board, plug it in again, and try once more."


def firmware_files() -> list[Path]:
    """Returns the files to copy. main.py is last, so a first copy cut short starts nothing."""
    for folder in FOLDERS:
        if (folder / "main.py").is_file():
            return sorted(folder.glob("*.py"), key=lambda file: (file.name == "main.py", file))
    raise PartError("this Buzzbox has no firmware files.", "Install Buzzbox again.")


def install_on(port: str, files: list[Path]) -> None:
    """Copies the files to the board on this port, and resets it. Raises `PartError`."""
    no_micropython = PartError(
        f"MicroPython does not answer on {port}.",
        f"Check that this is the Pico's port, and plug it in again. {IF_NO_MICROPYTHON}",
    )
    if not _has_micropython(port):
        raise no_micropython
    tell(f"Copying {len(files)} files.")
    steps = ["connect", f"port:{port}", "fs", "cp", *map(str, files), ":", "+", "reset"]
    try:
        done = subprocess.run(
            [sys.executable, "-m", "mpremote", *steps],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=COPY_TIMEOUT_S,
        )
    except subprocess.TimeoutExpired:
        raise PartError(f"the board on {port} stopped answering.", TRY_AGAIN) from None
    if "could not enter raw repl" in done.stderr:
        raise no_micropython
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2].rstrip(".")
        raise PartError(f"the copy to {port} failed: {last_line}.", TRY_AGAIN)


def _has_micropython(path: str) -> bool:
    """Probes a port first, as mpremote may wait for ever, and has one message for any fault."""
    port, heard = open_port(path), b""
    try:
        tell(f"Looking for MicroPython on {path}.")
        port.timeout = port.write_timeout = PROBE_TIMEOUT_S
        for _ in range(PROBES):
            port.write(PROBE)
            heard += port.read(MOST_BYTES)
            if ANSWER in heard:
                return True
    except Exception:  # unplugging raises SerialException, OSError or termios.error
        return False
    finally:
        with suppress(Exception):
            close_port(port)
    return False
