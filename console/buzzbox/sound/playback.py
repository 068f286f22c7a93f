"""Runs the speaker's own process. Orders come on its standard input, and news goes to its output.

It ends when its input does, and so with the box. On any fault it ends too, and the box starts
another. Its arguments are part of a device's name, and the data folder. Either may be empty.
"""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NoReturn

import msgspec

from buzzbox.session.buzzers import BUZZERS
from buzzbox.sound.library import Library
from buzzbox.sound.messages import Failed, Logged, News, Order, as_line
from buzzbox.sound.player import Player, Runner
from buzzbox.sound.voice import Voice
from buzzbox_engines.sounds import EFFECTS

STALLED_S = 2.0  # miniaudio does not always tell of a device that has gone: it only stops asking
NICENESS = 10  # of slow work, which must delay neither the table nor the device
SWITCH_S = 0.001  # how long the device's thread may wait for Python's lock


class Playback:
    """Joins a player to a sound card, and to the box."""

    def __init__(self, folder: Path | None) -> None:
        self._library, self._voice = Library(folder), Voice(folder)
        self._player = Player(self._library, self._voice, _worker(), _worker())
        self._periods = 0  # that the device has asked for

    def run(self, wanted: str) -> NoReturn:
        from buzzbox.sound.card import BUFFER_US, open_card  # only now that `main` has hidden NumPy

        threading.excepthook = lambda crash: self.stop(Failed(f"It failed: {crash.exc_value!r}."))
        threading.Thread(target=self._take_orders).start()
        card, news = open_card(wanted)
        if card is None:
            self.stop(news)
        stream = self._stream(BUFFER_US)
        next(stream)
        card.start(stream)
        tell(news)
        for name in (*EFFECTS, *BUZZERS):  # so that none waits to be read
            self._library.pcm(name)
        while True:
            before = self._periods
            time.sleep(STALLED_S)
            if self._periods == before:
                self.stop(Failed("The sound device has stopped."))

    def stop(self, news: News | None = None) -> NoReturn:
        """Ends the process without closing the device, which may hang if it has been unplugged."""
        if news:
            tell(news)
        self._voice.close()
        os._exit(0)

    def _take_orders(self) -> None:
        decoder = msgspec.json.Decoder(Order)
        for line in sys.stdin.buffer:
            self._player.obey(decoder.decode(line))
        self.stop()

    def _stream(self, buffer_us: int) -> Generator[bytes, int, None]:
        player, samples = self._player, (yield b"")
        while True:
            self._periods += 1
            pcm = player.mix(samples, time.monotonic_ns() // 1000 + buffer_us)
            while player.news:
                tell(player.news.popleft())
            samples = yield pcm


class _ToTheBox(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(Logged(record.getMessage()))


def tell(news: News) -> None:
    with suppress(OSError):  # the box has gone, and the end of the input is on its way
        os.write(sys.stdout.fileno(), as_line(news))


def _worker() -> Runner:
    """Starts a thread that does the jobs that it is given, in order."""
    jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def work() -> None:
        if sys.platform == "linux":  # where it is this thread's alone, and its programs'
            with suppress(OSError):
                os.nice(NICENESS)
        while True:
            jobs.get()()

    threading.Thread(target=work).start()
    return jobs.put


def main(wanted: str, folder: str) -> NoReturn:
    # miniaudio loads NumPy wherever it is installed, as it is with Piper. That is 12 MB, unused.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    sys.setswitchinterval(SWITCH_S)
    logging.getLogger().addHandler(_ToTheBox())
    playback = Playback(Path(folder) if folder else None)
    try:
        playback.run(wanted)
    except Exception as error:
        playback.stop(Failed(f"It failed: {error!r}."))


if __name__ == "__main__":
    main(*sys.argv[1:])
