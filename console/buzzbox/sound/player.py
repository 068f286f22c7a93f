"""Carries out the table's orders: it finds each sound, and hands it to the mixer."""

import math
from array import array
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from threading import Lock

from buzzbox.core.display import Gains
from buzzbox.sound import RATE
from buzzbox.sound.library import Library
from buzzbox.sound.messages import News, Order, Play, Say, SetGains, SetMusic, Sounded, Spoke
from buzzbox.sound.mixer import QUIETEST_CUE, WIDTH, Line, Mixer, Track
from buzzbox.sound.voice import Voice
from buzzbox_engines.events import SECOND
from buzzbox_engines.sounds import CLOCK

Runner = Callable[[Callable[[], None]], object]

TOO_LATE_S = 3  # speech that is not ready by then is about something that has passed
BREATH = bytes(RATE // 8 * WIDTH)  # between sentences
TONE_PEAK, TONE_EDGE = 6000, RATE // 200  # about as loud as a recording, and 5 ms to swell


def at_once(job: Callable[[], None]) -> None:
    job()


class Player:
    """Takes orders on one thread, and is asked for samples on another.

    Making speech and reading music are slow, so each is handed to a runner. In virtual time the
    runners do the work at once.
    """

    def __init__(
        self,
        library: Library,
        voice: Voice,
        run_speech: Runner = at_once,
        run_music: Runner = at_once,
    ) -> None:
        self.news: deque[News] = deque()
        self._library, self._voice = library, voice
        self._run_speech, self._run_music = run_speech, run_music
        self._mixer, self._lock = Mixer(), Lock()
        self._said: Say | None = None  # the latest of each, so that slow work can be given up
        self._music: SetMusic | None = None
        self._heard_us = 0  # when the samples that are being mixed will be heard

    @property
    def is_speaking(self) -> bool:
        return self._mixer.line is not None

    def obey(self, order: Order) -> None:
        match order:
            case Play():
                self._play(order)
            case Say():
                self._say(order)
            case SetMusic():
                with self._lock:
                    self._music = order
                    self._mixer.set_music(None)
                self._run_music(partial(self._start_music, order))
            case SetGains(music, effects, voice):
                self._mixer.gains = Gains(music, effects, voice)

    def mix(self, samples: int, heard_us: int) -> bytes:
        """Returns the next samples, the first of which will be heard at `heard_us`."""
        with self._lock:
            self._heard_us = heard_us
            return self._mixer.mix(samples)

    def _play(self, order: Play) -> None:
        effect = Track((order.name and self._library.pcm(order.name)) or tones(order.notes))
        if order.tickets:
            effect.least_gain = QUIETEST_CUE
            effect.on_begin = lambda at: self.news.append(Sounded(self._time(at), order.tickets))
        with self._lock:
            self._mixer.play(effect, alone=order.alone)

    def _say(self, order: Say) -> None:
        line = Line(b"", wait=order.after_ms * RATE // 1000, patience=TOO_LATE_S * RATE)
        if (take := order.take) is not None:
            line.on_begin = lambda at: self.news.append(Spoke(self._time(at), take, False))
            line.on_end = lambda at: self.news.append(Spoke(self._time(at), take, True))
        with self._lock:
            self._said = order
            self._mixer.speak(line)
        self._run_speech(partial(self._make_speech, order, line))

    def _make_speech(self, order: Say, line: Line) -> None:
        """Makes a sentence at a time, so that the first is heard while the rest are being made."""
        try:
            for sentence in order.sentences:
                if self._mixer.line is line and (pcm := self._voice.pcm(sentence, order.lang)):
                    line.pcm += BREATH + pcm if line.pcm else pcm
        finally:
            line.is_whole = True
        if not order.sentences:  # as in the lobby
            self._voice.prepare(order.lang)
        for sentence in order.expect:
            if self._said is order:
                self._voice.pcm(sentence, order.lang)  # which the voice keeps

    def _start_music(self, order: SetMusic) -> None:
        if order.name and self._music is order and (pcm := self._library.pcm(order.name)):
            music = Track(pcm) if order.name == CLOCK else Track(pcm, loops=True, level=0.0)
            with self._lock:
                if self._music is order:
                    self._mixer.set_music(music)

    def _time(self, samples: int) -> int:
        return self._heard_us + samples * SECOND // RATE


@lru_cache(maxsize=64)
def tones(notes: tuple[tuple[int, int], ...]) -> bytes:
    """Plays a piezo's notes as sine waves that swell and die away."""
    samples = array("h")
    for hertz, length_ms in notes:
        count, step = length_ms * RATE // 1000, math.tau * hertz / RATE
        for at in range(count):
            swell = min(at / TONE_EDGE, (count - at) / TONE_EDGE, 1 - at / count / 2)
            samples.append(round(TONE_PEAK * swell * math.sin(step * at)))
    return samples.tobytes()
