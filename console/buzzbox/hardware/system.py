"""Talks to the machine under the box: its date, its power, and systemd's watchdog."""

import logging
import os
import socket
import subprocess
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread

from buzzbox.session.memory import LocalTime

log = logging.getLogger("buzzbox")


def is_an_appliance() -> bool:
    """Tells whether this is the installed service. Only that may power off or set the date."""
    return os.environ.get("BUZZBOX_POWER") == "1"


def power_off() -> None:
    _run("systemctl", "poweroff")


def keeps_time(root: Path = Path("/")) -> bool:
    """Tells whether the machine knows the date with nobody's help.

    A Pi that does not know it carries on from when it was switched off, so the date itself tells
    nothing. The service's sandbox forbids adjtimex(2), which is why this looks at files.
    """
    try:
        if b"Raspberry Pi" not in (root / "proc/device-tree/model").read_bytes():
            return True
    except OSError:
        return True  # a laptop
    with suppress(OSError, ValueError):  # with no battery, a Pi 5's own clock starts from 1970
        if abs(int((root / "sys/class/rtc/rtc0/since_epoch").read_text()) - time.time()) < 60:
            return True
    return (root / "run/systemd/timesync/synchronized").exists()


def _mark_of_a_set_date() -> Path | None:
    """systemd keeps this folder while the service restarts, and it goes with the power."""
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder) / "date-was-set" if folder and is_an_appliance() else None


class WallCalendar:
    """Tells and sets the local date and time.

    A date that is set holds at once, and until Buzzbox stops if the machine will not take it.
    """

    def __init__(self) -> None:
        self._set: tuple[datetime, float] | None = None
        self._was_set = bool((mark := _mark_of_a_set_date()) and mark.exists())
        self.setter: Thread | None = None

    @property
    def is_set(self) -> bool:
        return self._was_set or keeps_time()

    def now(self) -> LocalTime:
        return LocalTime(*self._now().timetuple()[:5])

    def set(self, time_set: LocalTime) -> None:
        self._set, self._was_set = (datetime(*time_set), time.monotonic()), True
        if is_an_appliance():
            self.setter = Thread(target=self._set_system_clock, daemon=True)
            self.setter.start()

    def _now(self) -> datetime:
        if by_hand := self._set:
            return by_hand[0] + timedelta(seconds=time.monotonic() - by_hand[1])
        return datetime.now()

    def _set_system_clock(self) -> None:
        _run("timedatectl", "set-ntp", "false")  # it refuses a date while this is on
        if _run("timedatectl", "set-time", f"{self._now():%Y-%m-%d %H:%M:%S}"):
            self._set = None
            if mark := _mark_of_a_set_date():
                with suppress(OSError):
                    mark.touch()
        _run("timedatectl", "set-ntp", "true")


def notify(state: str) -> None:
    """Tells systemd our state, as sd_notify(3) does. It never waits, and needs no systemd."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)


def watchdog_interval_s() -> float | None:
    """Returns how often to feed systemd's watchdog, if there is one: a third of its timeout."""
    timeout_us = os.environ.get("WATCHDOG_USEC", "")
    if not timeout_us.isdecimal() or int(timeout_us) == 0:
        return None
    return int(timeout_us) / 3e6


def _run(*command: str) -> bool:
    """Runs a command, and returns whether it succeeded. A failure is logged."""
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.SubprocessError) as error:
        why = (getattr(error, "stderr", None) or str(error)).strip()
        log.warning("`%s` failed: %s", " ".join(command), why)
        return False
    return True
