"""Starts the web process, and talks to it in lines of JSON."""

import errno
import os
import select
import socket
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from buzzbox.errors import InputError
from buzzbox.web.protocol import FromBox, Log, Ready, Start, ToBox, as_line

START_S, STOP_S = 60, 3
BACKLOG = 512
PORTS_TO_TRY = 20
READ_BYTES = 65536
COMMAND = (sys.executable, "-m", "buzzbox.web.server")

_TO_BOX: msgspec.json.Decoder[ToBox] = msgspec.json.Decoder(ToBox)


def listening_socket(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError, ValueError) as error:
        why = {
            errno.EADDRINUSE: "another program has that port. Stop it, or give another --port",
            errno.EACCES: "no permission. Give a --port above 1023",
            errno.EAFNOSUPPORT: "networking is off. Under the service, install with --network",
        }.get(getattr(error, "errno", 0), "that is not an address of this machine")
        raise InputError(f"cannot listen on {address}, port {port}: {why}.") from None


def free_port(address: str, usual: int) -> int:
    """Returns the first free port from the usual one on. With none, that one will say why."""
    # macOS and Windows let one program have a port on loopback, and another on every address.
    places = (address, "127.0.0.1") if address == "0.0.0.0" else (address,)
    for port in range(usual, usual + PORTS_TO_TRY):
        with suppress(InputError):
            for place in places:
                listening_socket(place, port).close()
            return port
    return usual


def _start_inheriting(*sockets: socket.socket) -> subprocess.Popen[bytes]:
    """Starts the web process on Unix, where it inherits the sockets' file descriptors."""
    handles = [each.fileno() for each in sockets]
    command = [*COMMAND, *map(str, handles)]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=handles)
    with suppress(OSError):  # on a busy processor, the table goes first
        os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 5)
    return process


def _start_sharing(*sockets: Any) -> subprocess.Popen[bytes]:
    """Starts the web process on Windows, where a socket is shared with a process by its id."""
    priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    process = subprocess.Popen(
        COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=priority
    )
    assert process.stdin is not None
    assert process.stdout is not None
    # If it dies meanwhile, `wait_until_ready` finds the link closed, and says so.
    with suppress(OSError, ValueError), process.stdin, process.stdout:
        pid = int(process.stdout.readline())  # in a venv, `process.pid` is only a launcher's
        process.stdin.write(" ".join(each.share(pid).hex() for each in sockets).encode() + b"\n")
        process.stdin.flush()
        process.stdout.readline()  # ours must stay open until it has its own
    return process


class Link:
    """Starts the web process, and holds the box's end of the socket to it."""

    def __init__(self, listener: socket.socket, start: Start) -> None:
        self.socket, theirs = socket.socketpair()
        self._unfinished = b""
        with listener, theirs:
            spawn = _start_sharing if hasattr(listener, "share") else _start_inheriting
            self._process = spawn(listener, theirs)
        self.send([start])

    def wait_until_ready(self) -> None:
        self.socket.settimeout(START_S)
        line = b""
        with suppress(OSError):
            while not line.endswith(b"\n") and (byte := self.socket.recv(1)):
                line += byte
        self.socket.settimeout(None)
        first = _TO_BOX.decode(line) if line.endswith(b"\n") else None
        if not isinstance(first, Ready):
            why = first.text if isinstance(first, Log) else ""
            raise InputError(f"the web server did not start. {why}".strip())

    def send(self, messages: Iterable[FromBox]) -> None:
        """Sends messages. It may wait, so the table's own thread never calls it."""
        with suppress(OSError):  # `read` will find that it has gone
            self.socket.sendall(b"".join(map(as_line, messages)))

    def read(self) -> list[ToBox] | None:
        """Returns what has come, or None once the web process has gone."""
        try:
            # The socket blocks, for `send`'s sake, and Windows has no MSG_DONTWAIT.
            if not select.select([self.socket], [], [], 0)[0]:
                return []
            data = self.socket.recv(READ_BYTES)
        except (OSError, ValueError):
            return None
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        return [_TO_BOX.decode(line) for line in lines] if data else None

    def close(self) -> None:
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()
        try:
            self._process.wait(STOP_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
