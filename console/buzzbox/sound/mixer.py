"""Adds effects, a line of speech and music into one signal that never clips.

It has no clock, thread or file. Time passes only as `mix` is asked for more.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

from buzzbox.core.display import GAINS, Gains
from buzzbox.sound import RATE

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    import audioop  # Python 3.13 has it from audioop-lts

WIDTH = 2  # bytes in a sample
BLOCK = RATE // 100  # samples: a gain moves once in each block
MOST_EFFECTS = 8
FADE_IN_S, FADE_OUT_S, DUCK_S, RECOVER_S = 0.6, 0.25, 0.15, 0.5  # each from 0 to 1, or back
DUCKED = 0.3  # the music's share while the voice speaks
QUIETEST_CUE = GAINS[1]
HEADROOM = 16  # sounds are added in 32 bits, this many times below the top
CEILING = 0.89 * 2**31 / HEADROOM  # 1 dB below full scale
TAIL_STEPS, TAIL_STEP_BYTES = 16, 10 * WIDTH  # a sound that is cut fades for 5 ms, or it clicks

Notice = Callable[[int], None]  # is told how many samples into the mix something happened


@dataclass(eq=False)
class Track:
    """Holds a sound, and how far it has been played."""

    pcm: bytes
    loops: bool = False
    level: float = 1.0  # its share of its kind's gain
    least_gain: float = 0.0
    on_begin: Notice | None = None
    at: int = 0  # bytes

    @property
    def is_over(self) -> bool:
        return self.at >= len(self.pcm)

    def read(self, samples: int) -> bytes:
        """Returns the next samples, or as many as are left."""
        size = samples * WIDTH
        piece = self.pcm[self.at : self.at + size]
        self.at += len(piece)
        if self.loops and self.is_over:
            rest = self.pcm[: size - len(piece)]
            piece, self.at = piece + rest, len(rest)
        return piece


@dataclass(eq=False)
class Line(Track):
    """Holds speech, whose later sentences may still be on their way."""

    wait: int = 0  # samples before it may begin
    patience: int = 0  # samples before it is too late to begin
    is_whole: bool = False
    on_end: Notice | None = None

    @property
    def has_begun(self) -> bool:
        return self.at > 0


class Mixer:
    """Plays several effects, one line of speech and one piece of music at once."""

    def __init__(self) -> None:
        self.gains = Gains()
        self.line: Line | None = None
        self._effects: list[Track] = []
        self._solo: Track | None = None  # an effect that the speech and the music wait for
        self._music: Track | None = None
        self._fading: list[Track] = []  # music on its way out
        self._tails: list[Track] = []  # of sounds that were cut, with their gain in `level`
        self._ended: list[Notice] = []  # of lines that were cut since the last mix
        self._limit = 1.0

    def play(self, effect: Track, *, alone: bool = False) -> None:
        """Starts an effect. One that is to be heard alone stops everything else."""
        while len(self._effects) >= (1 if alone else MOST_EFFECTS):
            self._cut(self._effects.pop(0), self.gains.effects)
        self._effects.append(effect)
        if alone:
            self.speak(None)
            for music in filter(None, (self._music, *self._fading)):
                self._cut(music, self._gain_of(music))
                music.level = 0.0
            self._solo = effect

    def speak(self, line: Line | None) -> None:
        """Cuts short the line that is being said, and puts this one in its place."""
        if self.line and self.line.has_begun:
            self._cut(self.line, self.gains.voice)
            self._ended += filter(None, [self.line.on_end])
        self.line = line

    def set_music(self, music: Track | None) -> None:
        self._fading += filter(None, [self._music])
        self._music = music

    def mix(self, samples: int) -> bytes:
        """Returns the next samples of the whole."""
        while self._ended:
            self._ended.pop(0)(0)
        blocks = []
        for start in range(0, samples, BLOCK):
            if not (self._effects or self.line or self._music or self._fading or self._tails):
                self._limit = 1.0
                blocks.append(bytes((samples - start) * WIDTH))
                break
            blocks.append(self._block(start, min(BLOCK, samples - start)))
        return b"".join(blocks)

    def _block(self, start: int, samples: int) -> bytes:
        is_solo = self._solo in self._effects
        parts = [(tail.read(samples), tail.level) for tail in self._tails]
        for effect in self._effects:
            if effect.on_begin and not effect.at:
                effect.on_begin(start)
            parts.append((effect.read(samples), max(self.gains.effects, effect.least_gain)))
        parts.append((self._speech(start, samples, is_solo), self.gains.voice))
        self._move_the_faders(samples / RATE, is_solo)
        for music in filter(None, (self._music, *self._fading)):
            parts.append((music.read(samples), self._gain_of(music)))

        self._tails = [each for each in self._tails if not each.is_over]
        self._effects = [each for each in self._effects if not each.is_over]
        self._fading = [each for each in self._fading if each.level]
        total = bytes(samples * 4)
        for pcm, gain in parts:
            if pcm and gain:
                wide = audioop.lin2lin(pcm.ljust(samples * WIDTH, b"\0"), WIDTH, 4)
                total = audioop.add(total, audioop.mul(wide, 4, gain / HEADROOM), 4)
        return self._limited(total, samples / RATE)

    def _speech(self, start: int, samples: int, is_solo: bool) -> bytes:
        if (line := self.line) is None:
            return b""
        waited = samples if is_solo else min(line.wait, samples)
        line.wait = max(line.wait - samples, 0)
        if not line.has_begun:
            if waited == samples:
                return b""
            if line.is_over:  # nothing has come yet
                line.patience -= samples
                self.line = None if line.is_whole or line.patience < 0 else line
                return b""
            if line.on_begin:
                line.on_begin(start + waited)
        pcm = bytes(waited * WIDTH) + line.read(samples - waited)
        if line.is_over and line.is_whole:
            self.line = None
            if line.on_end:
                line.on_end(start + len(pcm) // WIDTH)
        return pcm

    def _move_the_faders(self, seconds: float, is_solo: bool) -> None:
        for old in self._fading:
            old.level = max(old.level - seconds / FADE_OUT_S, 0.0)
        if (music := self._music) and not is_solo:
            goal = DUCKED if self.line and self.line.has_begun and self.gains.voice else 1.0
            lowest, highest = music.level - seconds / DUCK_S, music.level + seconds / FADE_IN_S
            music.level = min(max(goal, lowest), highest)

    def _gain_of(self, music: Track) -> float:
        """Music that does not loop, as the clock, tells the players something: it is an effect."""
        return music.level * (self.gains.music if music.loops else self.gains.effects)

    def _limited(self, total: bytes, seconds: float) -> bytes:
        """Turns the whole down at once where it would clip, and slowly up again."""
        room = CEILING / max(audioop.max(total, 4), 1)
        self._limit = min(self._limit + seconds / RECOVER_S, room, 1.0)
        return audioop.lin2lin(audioop.mul(total, 4, HEADROOM * self._limit), 4, WIDTH)

    def _cut(self, track: Track, gain: float) -> None:
        steps = []
        for step in range(TAIL_STEPS):
            at = track.at + step * TAIL_STEP_BYTES
            piece = track.pcm[at : at + TAIL_STEP_BYTES]
            steps.append(audioop.mul(piece, WIDTH, 1 - step / TAIL_STEPS))
        if track.at:
            self._tails.append(Track(b"".join(steps), level=gain))
