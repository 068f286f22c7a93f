"""Stands in for the sound device in virtual time, and keeps all that it would have played."""

import io
import wave
from collections.abc import Callable

from buzzbox.sound import RATE
from buzzbox.sound.messages import News, Opened, Order
from buzzbox.sound.mixer import WIDTH
from buzzbox.sound.player import Player
from buzzbox_engines.events import SECOND


class Tape:
    """Records a player from the clock's zero. It is a device with no delay."""

    def __init__(self, player: Player, clock: Callable[[], int]) -> None:
        self.player, self._clock = player, clock
        self.on_news: Callable[[], object] = lambda: None  # unused: it has no thread to wake from
        self._pcm = bytearray()
        player.news.append(Opened("tape"))

    def send(self, order: Order) -> None:
        self._run_to(_sample_at(self._clock()))
        self.player.obey(order)

    def read(self) -> list[News]:
        self._run_to(_sample_at(self._clock()))
        news = self.player.news
        return [news.popleft() for _ in range(len(news))]

    def pcm(self, from_us: int = 0) -> bytes:
        """Returns what has been played from that time until now."""
        self._run_to(_sample_at(self._clock()))
        return bytes(self._pcm[_sample_at(from_us) * WIDTH :])

    def wav(self, from_us: int = 0) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as out:
            out.setparams((1, WIDTH, RATE, 0, "NONE", ""))
            out.writeframes(self.pcm(from_us))
        return file.getvalue()

    def _run_to(self, sample: int) -> None:
        done = len(self._pcm) // WIDTH
        self._pcm += self.player.mix(sample - done, done * SECOND // RATE)


def _sample_at(at_us: int) -> int:
    return at_us * RATE // SECOND
