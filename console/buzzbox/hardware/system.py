"""The machine under the box: its date, its power, and systemd's watchdog."""

import logging
import os
import socket
import subprocess
import time
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Thread

from buzzbox.session.dates import LocalTime

log = logging.getLogger("buzzbox")


def is_an_appliance() -> bool:
    """The service says so. Nobody's laptop is switched off, or has its date set, from a menu."""
    return os.environ.get("BUZZBOX_POWER") == "1"


def power_off() -> None:
    _succeeds("systemctl", "poweroff")


class WallCalendar:
    """A date that is set holds at once, and until Buzzbox stops if the machine will not take it."""

    def __init__(self) -> None:
        self._set: tuple[datetime, float] | None = None
        self.setter: Thread | None = None

    def now(self) -> LocalTime:
        return LocalTime(*self._now().timetuple()[:5])

    def set(self, time_set: LocalTime) -> None:
        self._set = (datetime(*time_set), time.monotonic())
        if is_an_appliance():
            self.setter = Thread(target=self._set_the_machine, daemon=True)
            self.setter.start()

    def _now(self) -> datetime:
        if by_hand := self._set:
            return by_hand[0] + timedelta(seconds=time.monotonic() - by_hand[1])
        return datetime.now()

    def _set_the_machine(self) -> None:
        _succeeds("timedatectl", "set-ntp", "false")  # it refuses a date while this is on
        if _succeeds("timedatectl", "set-time", f"{self._now():%Y-%m-%d %H:%M:%S}"):
            self._set = None
        _succeeds("timedatectl", "set-ntp", "true")


def notify(state: str) -> None:
    """sd_notify(3). It never waits, and does nothing outside systemd."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)


def watchdog_interval_s() -> float | None:
    patience_us = os.environ.get("WATCHDOG_USEC", "")
    return int(patience_us) / 3e6 or None if patience_us.isdecimal() else None


def _succeeds(*command: str) -> bool:
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.SubprocessError) as error:
        why = (getattr(error, "stderr", None) or str(error)).strip()
        log.warning("`%s` failed: %s", " ".join(command), why)
        return False
    return True
