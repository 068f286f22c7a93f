"""Keeps the speaker's process running, and holds the box's end of the pipes to it.

In a process of its own, sound takes no turn at Python's lock from the table, ALSA's complaints
stay off the terminal, and a crash costs only the sound.
"""

import io
import logging
import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import cast

import msgspec

from buzzbox.sound.messages import Failed, Logged, News, Opened, Order, as_line

log = logging.getLogger("buzzbox")

COMMAND = (sys.executable, "-P", "-m", "buzzbox.sound.playback")
FIRST_WAIT_S, LONGEST_WAIT_S = 1.0, 30.0  # before it is tried again: longer after each failure
STOP_S = 1.0


class SoundProcess:
    """Plays through the device that has `wanted` in its name, or with no name, the default one.

    A thread starts the process, reads its news and starts it again, so no method waits but `close`.
    """

    def __init__(
        self, wanted: str, folder: Path | None, *, after_s: float = 0, logs_failures: bool = False
    ) -> None:
        self.on_news: Callable[[], object] = lambda: None
        self._command = (*COMMAND, wanted, str(folder or ""))
        self._logs_failures = logs_failures
        self._news: deque[News] = deque()
        self._state: Opened | Failed | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._closing = Lock(), Event()  # the lock guards `_process` and its input
        self._thread = Thread(target=self._keep_running, args=(after_s,), daemon=True)
        self._thread.start()

    def send(self, order: Order) -> None:
        line = as_line(order)
        with self._lock, suppress(OSError):  # if it has gone, the thread is about to say so
            process = self._process
            if process and process.stdin and process.stdin.write(line) != len(line):
                process.kill()  # the pipe is full, so it has hung

    def read(self) -> list[News]:
        return [self._news.popleft() for _ in range(len(self._news))]

    def close(self) -> None:
        self._closing.set()
        self.on_news = lambda: None
        if process := self._hang_up():
            self._thread.join(STOP_S if isinstance(self._state, Opened) else 0)
            process.kill()
        self._thread.join(STOP_S)

    def _keep_running(self, wait_s: float) -> None:
        while not self._closing.wait(wait_s):
            try:
                failure, has_played = self._run()
            except OSError as error:
                failure, has_played = Failed(f"It cannot be started: {error.strerror}."), False
            wait_s = FIRST_WAIT_S if has_played else min(2 * wait_s + FIRST_WAIT_S, LONGEST_WAIT_S)
            if not self._closing.is_set() and failure != self._state:
                if self._logs_failures:
                    log.warning("The speaker is silent. %s", failure.problem)
                self._pass_on(failure)

    def _run(self) -> tuple[Failed, bool]:
        """Runs the process once. Returns why it ended, and whether it ever had a device."""
        failure, has_played, decoder = None, False, msgspec.json.Decoder(News)
        with self._start() as process, io.BufferedReader(cast(io.FileIO, process.stdout)) as lines:
            if self._closing.is_set():
                process.kill()
            for line in lines:
                with suppress(msgspec.DecodeError):  # a sound library may print, too
                    match news := decoder.decode(line):
                        case Logged(text):
                            log.warning("%s", text)
                        case Failed():
                            failure = news
                        case _:
                            has_played = True
                            self._pass_on(news)
            self._hang_up()
        return failure or Failed(f"Its process ended with status {process.returncode}."), has_played

    def _start(self) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            self._command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the box, which then closes the pipe
        )
        assert process.stdin
        with suppress(AttributeError):  # Windows has it from Python 3.12
            os.set_blocking(process.stdin.fileno(), False)
        with self._lock:
            self._process = process
        return process

    def _hang_up(self) -> "subprocess.Popen[bytes] | None":
        with self._lock:
            process, self._process = self._process, None
            if process and process.stdin:
                process.stdin.close()
        return process

    def _pass_on(self, news: News) -> None:
        if isinstance(news, Opened | Failed):
            self._state = news
        self._news.append(news)
        with suppress(RuntimeError):  # the table's loop has closed meanwhile
            self.on_news()
