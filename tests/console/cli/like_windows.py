"""Takes from this Python what Windows lacks, and adds its way of sharing sockets.

The tests copy it to `sitecustomize.py`, so that it holds in the web server's process too. It shows
that Buzzbox asks for nothing that Windows lacks. It cannot show how Windows itself behaves.
"""

import asyncio
import os
import signal
import socket
import subprocess
import sys

import ifaddr  # noqa: F401

# The Unix halves of the standard library and ifaddr are imported above, and may keep these.
for module in "fcntl", "termios", "tty", "pty", "resource", "pwd", "grp", "gpiod":
    sys.modules[module] = None
for owner, names in (
    (os, ("setpriority", "PRIO_PROCESS", "nice", "fork", "uname")),
    (signal, ("SIGHUP", "SIGWINCH", "SIGKILL")),
    (socket, ("MSG_DONTWAIT",)),
):
    for name in names:
        delattr(owner, name)


def _inbox_of(pid):
    return f"\0buzzbox-test-{pid}"


def share(self, pid):
    """Offers a copy of the socket, which only the process `pid` can take."""
    offer = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    offer.connect(_inbox_of(pid))
    with offer:
        socket.send_fds(offer, [b"."], [self.fileno()])
    return b"\r\n\x1a" + str(pid).encode()  # bytes that a stream in text mode would spoil


def fromshare(data):
    assert data == b"\r\n\x1a" + str(os.getpid()).encode()
    return socket.socket(fileno=socket.recv_fds(_inbox, 1, 1)[1][0])


class Popen(subprocess.Popen):
    """As in a venv on Windows, the child is a launcher, and Python is the launcher's child."""

    def __init__(self, command, **options):
        assert not options.get("pass_fds"), "pass_fds not supported on Windows."
        super().__init__(["sh", "-c", '"$@"; exit', "sh", *command], **options)


def _no_signal_handlers(*_):
    raise NotImplementedError


_inbox = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
_inbox.bind(_inbox_of(os.getpid()))
socket.socket.share, socket.fromshare, subprocess.Popen = share, fromshare, Popen
asyncio.SelectorEventLoop.add_signal_handler = _no_signal_handlers
