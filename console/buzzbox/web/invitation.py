"""Provides what guests and the host need to reach the pages: an address, a code and a PIN."""

import logging
import os
import re
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Event, Thread
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from buzzbox.core.capabilities import Invitation
from buzzbox.web.credentials import own_hotspot

log = logging.getLogger("buzzbox")

FILE = "web.json"
# No vowels, so it spells nothing; and none that look alike on a panel.
CODE_LETTERS, CODE_LENGTH, PIN_LENGTH = "BCDFGHJKLMNPQRSTVXZ", 4, 6
TOKEN_BYTES = 16


class Access(msgspec.Struct, frozen=True):
    """Holds what a browser needs to get in, and the address that the host has chosen to show."""

    pin: Annotated[str, Meta(pattern=rf"\A[0-9]{{{PIN_LENGTH}}}\Z")]
    code: Annotated[str, Meta(pattern=rf"\A[A-Z]{{{CODE_LENGTH}}}\Z")]
    key: Annotated[str, Meta(min_length=32)]  # signs the cookies of unlocked browsers
    address: str | None = None
    token: Annotated[str, Meta(pattern=r"\A([0-9A-Za-z_-]{16,})?\Z")] = ""  # for commands by HTTP


def new_access(address: str | None = None) -> Access:
    pin = f"{secrets.randbelow(10**PIN_LENGTH):0{PIN_LENGTH}}"
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return Access(pin, code, secrets.token_urlsafe(32), address, secrets.token_hex(TOKEN_BYTES))


def read_access(folder: Path) -> Access:
    """Raises `OSError`, or `ValueError` if the file is damaged."""
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=Access)
    except msgspec.DecodeError as error:
        raise ValueError(error) from None


def save_access(folder: Path, access: Access) -> None:
    """A power cut leaves the old file or the new one. Raises `OSError`."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = folder / f"{FILE}.{os.getpid()}"
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(msgspec.json.encode(access))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder / FILE)
    finally:
        draft.unlink(missing_ok=True)


def kept_access(folder: Path) -> Access:
    """Returns the folder's secrets, which are made if it has none. Raises `OSError`."""
    try:
        return _with_a_token(folder, read_access(folder))
    except FileNotFoundError:
        pass
    except ValueError:
        log.warning("%s is damaged, so the PIN and the join code are new.", folder / FILE)
    save_access(folder, access := new_access())
    return access


def renew_token(folder: Path) -> str:
    """Makes a new token, which ends the old one. Raises `OSError`."""
    access = replace(kept_access(folder), token=secrets.token_hex(TOKEN_BYTES))
    save_access(folder, access)
    return access.token


def _with_a_token(folder: Path, access: Access) -> Access:
    """A file from an earlier release has none. If it cannot be given one, its PIN still holds."""
    if not access.token:
        with suppress(OSError):
            save_access(folder, given := replace(access, token=secrets.token_hex(TOKEN_BYTES)))
            return given
    return access


# Containers, virtual machines and VPNs, by the start of their names on Linux and macOS.
VIRTUAL = re.compile(
    "docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|flannel"
    "|u?tun|tap|wg|zt|tailscale|ppp|ipsec"
)
# Windows names an adapter after its driver.
VIRTUAL_DRIVERS = ("hyper-v", "virtualbox", "vmware", "vpn", "wireguard", "wintun", "zerotier")
WIRELESS = ("wlan", "wlp", "wlx", "wi-fi", "wireless")


def addresses_for_guests(listening_on: str) -> tuple[str, ...]:
    """Returns every address that the server answers at, the likeliest first."""
    import ifaddr  # here, so that `buzzbox pin` does without it

    listening = ip_address(listening_on)
    if not listening.is_unspecified:
        return (listening_on,)
    # The machine's name needs mDNS on the phone, but beats an address that no phone can reach.
    own_name = f"{socket.gethostname().partition('.')[0]}.local"
    found: list[tuple[tuple[bool, ...], str]] = [((False, True), own_name)]
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox may forbid it
        return (own_name,)
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = bool(VIRTUAL.match(name)) or any(each in name for each in VIRTUAL_DRIVERS)
        wired = not any(each in name for each in WIRELESS)
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == listening.version and not address.is_loopback:
                unreachable = virtual or address.is_link_local
                found.append(((unreachable, False, not address.is_private, wired), str(address)))
    return tuple(dict.fromkeys(address for _, address in sorted(found, key=lambda each: each[0])))


LOOK_AGAIN_S = 2.0
HOTSPOT_HOST = "10.42.0.1"  # as in systemd/installer/hotspot.py


class Inviter:
    """Keeps the invitation true as networks come and go, and when the owner resets its secrets.

    It reads the disk and the network's state, so the table's thread only ever calls `choose`.
    """

    def __init__(self, folder: Path, listening_on: str, port: int) -> None:
        self._folder, self._listening_on, self._port = folder, listening_on, port
        self._chosen: str | None = None
        self._hotspot = own_hotspot()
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
        on_hotspot = f"{HOTSPOT_HOST}:{port}" if self._hotspot else None
        wished = (each for each in (access.address, on_hotspot) if each and each in offered)
        address = next(wished, offered[0])
        hotspot = self._hotspot if address == on_hotspot else None
        return Invitation(
            address, access.code, access.pin, access.key, offered, access.token, hotspot
        )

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
