"""Gives a `Box` a speaker in virtual time, so that a test can ask what was heard, and when.

    ears = Ears(box)
    box.tap(1)
    assert ears.effects == ["buzzer-horn"]

`Recording` measures the samples themselves: `ears.recording`, or a file from `demo --audio`.
"""

import math
import wave
from array import array
from typing import NamedTuple

from buzzbox.core.capabilities import SPEAKER
from buzzbox.core.lane import earliest
from buzzbox.hardware.outputs.speaker import Speaker
from buzzbox.sound import RATE
from buzzbox.sound.library import Library
from buzzbox.sound.messages import Play, Say, SetMusic
from buzzbox.sound.player import Player
from buzzbox.sound.tape import Tape
from buzzbox_engines.events import MS, SECOND

LETTER_MS = 50


class Hum:
    """A voice that needs no program: it hums for `LETTER_MS` a letter."""

    def prepare(self, lang):
        pass

    def pcm(self, sentence, lang):
        cycle = array("h", [4000] * 40 + [-4000] * 40).tobytes()
        return cycle * (len(sentence) * LETTER_MS * RATE // 1000 // 80)


class Heard(NamedTuple):
    at_us: int  # by the box's clock: game time is this less `match.zero_us`
    kind: str  # "effect", "speech" or "music"
    what: str | None  # a recording's name, a speech's sentences, or None as the music stops


class Recording:
    def __init__(self, pcm):
        self.samples = array("h", pcm)
        self.length_us = len(self.samples) * SECOND // RATE

    @staticmethod
    def read(path):
        with wave.open(str(path)) as file:
            assert file.getparams()[:3] == (1, 2, RATE)
            return Recording(file.readframes(file.getnframes()))

    def between(self, from_us=0, until_us=None):
        until_us = self.length_us if until_us is None else until_us
        return self.samples[max(from_us, 0) * RATE // SECOND : until_us * RATE // SECOND]

    def peak(self, from_us=0, until_us=None):
        return max(map(abs, self.between(from_us, until_us)), default=0)

    def rms(self, from_us=0, until_us=None):
        samples = self.between(from_us, until_us)
        return math.sqrt(sum(each * each for each in samples) / len(samples))

    def onset_us(self, from_us=0, above=100):
        """When it is first louder than `above`, or None."""
        loud = (at for at, each in enumerate(self.between(from_us)) if abs(each) > above)
        return next((from_us + at * SECOND // RATE for at in loud), None)


class Ears(Tape):
    """Hears all that the box's speaker plays from now on. `Voice(None)` is the real voice."""

    def __init__(self, box, voice=None, library=None, times_speech=True):
        super().__init__(Player(library or Library(None), voice or Hum()), box.clock)
        self.heard, self._sent_us = [], None
        pipeline, is_fitted = box.virtual.pipeline, SPEAKER in box.session.capabilities.outputs
        pipeline.outputs.speaker = Speaker(self, is_fitted=is_fitted)
        pipeline.outputs.speaker.times_speech = times_speech
        turn = box.turn
        box.turn = lambda now_us: earliest(turn(now_us), self._next_look_us(now_us))
        box.wait(0)

    @property
    def effects(self):
        return [each.what for each in self.heard if each.kind == "effect"]

    @property
    def said(self):
        """Every speech that was handed to the voice, even if the next one cut it short."""
        return [each.what for each in self.heard if each.kind == "speech"]

    @property
    def music(self):
        """What is playing now."""
        return next((each.what for each in reversed(self.heard) if each.kind == "music"), None)

    @property
    def recording(self):
        return Recording(self.pcm())

    def when_us(self, what):
        return next(each.at_us for each in reversed(self.heard) if each.what == what)

    def send(self, order):
        super().send(order)
        now_us = self._sent_us = self._clock()
        match order:
            case Play(name):
                self.heard.append(Heard(now_us, "effect", name))
            case Say(sentences, _, after_ms) if sentences:
                self.heard.append(Heard(now_us + after_ms * MS, "speech", " ".join(sentences)))
            case SetMusic(name):
                self.heard.append(Heard(now_us, "music", name))

    def _next_look_us(self, now_us):
        """A real device wakes the box with its news. A tape has to be asked."""
        if self._sent_us == now_us:
            return now_us + MS
        return now_us + 50 * MS if self.player.is_speaking else None
