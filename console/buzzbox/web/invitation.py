"""Keeps the invitation true while networks come and go, and when the owner resets its secrets."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from msgspec.structs import replace

from buzzbox.core.capabilities import Invitation
from buzzbox.web.access import FILE, kept_access, new_access, read_access, save_access
from buzzbox.web.addresses import addresses_for_guests

log = logging.getLogger("buzzbox")

LOOK_AGAIN_S = 2.0


class Inviter:
    """It reads the disk and the network's state, so the table's thread only ever calls `choose`."""

    def __init__(self, folder: Path, listening_on: str, port: int) -> None:
        self._folder, self._listening_on, self._port = folder, listening_on, port
        self._chosen: str | None = None
        self._wake = Event()
        try:
            self._access = kept_access(folder)
        except OSError as error:
            self._access = new_access()
            why = f"{folder / FILE}: cannot use it: {error.strerror}."
            log.warning("%s The PIN and the join code last only until the box stops.", why)
        self._stored = self._access

    def choose(self, address: str) -> None:
        """Shows guests this address from now on, whenever the machine has it."""
        self._chosen = address
        self._wake.set()

    def invitation(self) -> Invitation:
        with suppress(OSError, ValueError):
            if (stored := read_access(self._folder)) != self._stored:
                self._access = self._stored = stored
        if self._chosen not in (None, self._access.address):
            self._access = replace(self._access, address=self._chosen)
            with suppress(OSError):
                save_access(self._folder, self._access)
        access, port = self._access, self._port
        hosts = addresses_for_guests(self._listening_on)
        offered = tuple(f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host in hosts)
        address = access.address if access.address and access.address in offered else offered[0]
        return Invitation(address, access.code, access.pin, access.key, offered)

    @contextmanager
    def following(self, tell: Callable[[Invitation], None]) -> Iterator[None]:
        """Meanwhile, a thread hands `tell` the present invitation every few seconds."""
        closing = Event()

        def follow() -> None:
            while not closing.is_set():
                self._wake.clear()
                tell(self.invitation())
                self._wake.wait(LOOK_AGAIN_S)

        thread = Thread(target=follow, daemon=True)
        thread.start()
        try:
            yield
        finally:
            closing.set()
            self._wake.set()
            thread.join(LOOK_AGAIN_S)
