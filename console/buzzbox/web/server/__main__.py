"""Starts the web process. The box runs `python -m buzzbox.web.server [LISTEN_FD LINK_FD]`."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import suppress

from buzzbox.web.protocol import Log, as_line
from buzzbox.web.server.limits import OPEN_FILES
from buzzbox.web.server.words import fault_in_words


def main() -> int:
    for name in ("SIGINT", "SIGHUP"):  # the box gets these too, and closes the link
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    listener, link = [socket.socket(fileno=int(fd)) for fd in sys.argv[1:]] or _shared_sockets()
    _leave_the_terminal()
    allow_open_files()
    # Nothing here speaks TLS. Given `ssl`, aiohttp would load every root certificate as it starts.
    sys.modules["ssl"] = None  # type: ignore[assignment]
    with listener, link.dup() as last_words:
        try:
            from buzzbox.web.server.server import serve  # here, so that a broken install is told

            # In debug mode, which the environment can ask for, aiohttp answers with tracebacks.
            asyncio.run(serve(listener, link), debug=False)
        except Exception as error:
            with suppress(OSError):
                last_words.sendall(as_line(Log(fault_in_words(error))))
            return 1
    return 0


def _shared_sockets() -> list[socket.socket]:
    """Asks the box for the sockets, on Windows. `_start_sharing` in web/link.py answers."""
    fromshare = getattr(socket, "fromshare")  # noqa: B009 (the type checker knows only Unix's)
    print(os.getpid(), flush=True)
    sockets = [fromshare(bytes.fromhex(share)) for share in sys.stdin.readline().split()]
    print("taken", flush=True)
    return sockets


def _leave_the_terminal() -> None:
    """Lets go of the standard streams, since the terminal may be the box's screen."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def allow_open_files() -> None:
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:  # no limit is -1
            wanted = OPEN_FILES if hard < 0 else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


if __name__ == "__main__":
    sys.exit(main())
