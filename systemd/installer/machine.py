"""The machine that is installed on: where things go, and how its commands are run."""

import fcntl
import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InputError, StepError

SHIPPED = Path(__file__).resolve().parents[1]
USER = "buzzbox"
UNIT = "buzzbox.service"
TV_USER = "buzzbox-tv"
TV_UNIT = "buzzbox-tv.service"
BOOKWORM = 12
LINES_OF_A_FAILURE = 12

Done = subprocess.CompletedProcess[str]


def wrapped(words: str, columns: int) -> str:
    """At spaces, but never inside a `command`. A failed step's own lines stay as they are."""
    first, newline, rest = words.partition("\n")
    glued = re.sub("`[^`]*`", lambda command: command[0].replace(" ", "\0"), first)
    filled = textwrap.fill(glued, columns, break_long_words=False, break_on_hyphens=False)
    return filled.replace("\0", " ") + newline + rest


def say(words: str) -> None:
    with suppress(OSError):  # a dropped SSH connection must not stop an undoing halfway
        if sys.stderr.isatty():
            words = wrapped(words, os.get_terminal_size(sys.stderr.fileno()).columns or 80)
        print(words, file=sys.stderr, flush=True)


def run(*command: str | Path, check: bool = True) -> Done:
    """Quiet, unless it fails."""
    environment = {name: value for name, value in os.environ.items() if name[:6] != "PYTHON"}
    done = subprocess.run(
        command,
        env=environment | {"DEBIAN_FRONTEND": "noninteractive"},
        cwd="/",
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if check and done.returncode:
        last = (done.stderr or done.stdout).splitlines()[-LINES_OF_A_FAILURE:]
        raise StepError("\n    ".join([f"`{' '.join(map(str, command))}` failed:", *last]))
    return done


class Machine:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.programs = root / "opt/buzzbox"
        self.current = self.programs / "current"
        self.settings = root / "etc/buzzbox"
        self.box = self.settings / "box.toml"
        self.environment = self.settings / "service.env"
        self.data = root / "var/lib/buzzbox"
        self.config_txt = root / "boot/firmware/config.txt"
        self.units = root / "etc/systemd/system"
        self.dropins = self.units / f"{UNIT}.d"
        self.network = self.dropins / "network.conf"  # the owner's choice
        self.needed_network = self.dropins / "needed-network.conf"  # for whatever cannot do without
        self.screen_token = self.settings / "screen.token"
        self.hotspot_settings = self.settings / "hotspot.toml"
        self.hotspot_dropin = self.dropins / "hotspot.conf"
        profiles = root / "etc/NetworkManager/system-connections"
        self.hotspot_profile = profiles / "buzzbox-hotspot.nmconnection"
        self.tv_copies = {
            TV_UNIT: self.units / TV_UNIT,
            "tv.conf": self.dropins / "tv.conf",
            "tv-sysusers.conf": root / "etc/sysusers.d/buzzbox-tv.conf",
            "tv-udev.rules": root / "etc/udev/rules.d/60-buzzbox-tv.rules",
        }
        self.copies = {
            UNIT: self.units / UNIT,
            "udev.rules": root / "etc/udev/rules.d/60-buzzbox.rules",
            "polkit.rules": root / "etc/polkit-1/rules.d/50-buzzbox.rules",
            "sysusers.conf": root / "etc/sysusers.d/buzzbox.conf",
            "modules.conf": root / "etc/modules-load.d/buzzbox.conf",
            "command.sh": root / "usr/local/bin/buzzbox",
        }

    def live(self, tool: str, *words: str, check: bool = True) -> Done:
        """For a command that acts on the running system, which `--root` must leave alone."""
        if self.root == Path("/"):
            return run(tool, *words, check=check)
        if (stand_in := self.root / "stand-ins" / tool).exists():
            return run(stand_in, *words, check=check)
        say(f"Not run, because of --root: {tool} {' '.join(words)}")
        return Done([tool, *words], 0, "", "")

    def ids_of(self, user: str) -> tuple[int, int] | None:
        entry = re.search(rf"^{user}:[^:]*:(\d+):(\d+):", self.text("etc/passwd"), re.MULTILINE)
        return (int(entry[1]), int(entry[2])) if entry else None

    def check(self) -> None:
        if not self.config_txt.is_file():
            raise InputError(f"this is not Raspberry Pi OS: there is no {self.config_txt}.")
        system = self.text("etc/os-release")
        version = re.search(r'^VERSION_ID="?(\d+)', system, re.MULTILINE)
        if not version or int(version[1]) < BOOKWORM:
            raise InputError("this needs Raspberry Pi OS Bookworm or later.")
        if re.search(r"^ID=raspbian$", system, re.MULTILINE) or sys.maxsize < 2**32:
            raise InputError("this Raspberry Pi OS is 32-bit. Buzzbox needs the 64-bit one.")
        if re.search(r"^overlayroot / ", self.text("proc/mounts"), re.MULTILINE):
            raise InputError(
                "the SD card is read-only, so changes would be gone at the next start. "
                "Take overlayroot=... out of /boot/firmware/cmdline.txt, and reboot."
            )
        if os.geteuid():
            raise InputError("this needs root. Run it with sudo.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        folder = os.open(self.config_txt.parent, os.O_RDONLY)  # no lock file to leave behind
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError("another install.sh is running. Wait for it to end.") from None
        yield
        os.close(folder)

    def text(self, name: str) -> str:
        path = self.root / name
        return path.read_text(errors="replace") if path.exists() else ""
