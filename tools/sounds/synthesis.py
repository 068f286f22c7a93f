"""Provides what the sounds are built from: oscillators, envelopes, filters and a room.

A signal is an array of samples at `RATE`. Times are in seconds and pitches in hertz.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.signal import butter, oaconvolve, sosfilt

from buzzbox.sound import RATE

Signal = NDArray[np.float64]
Mode = tuple[float, float, float]  # a multiple of the pitch, its level, and its decay time

HIGHEST_HZ = 0.45 * RATE  # a partial above this is left out, before it can alias

# NumPy promises that this generator, unlike its newer ones, never changes its numbers.
chance = np.random.RandomState(0)


def hz(note: str) -> float:
    """Returns the pitch of a note such as `A4` or `Eb5`."""
    semitones = "C D EF G A B".index(note[0]) - note.count("b") + 12 * int(note[-1])
    return 440 * 2 ** ((semitones - 57) / 12)


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def times(seconds: float) -> Signal:
    return np.arange(samples(seconds)) / RATE


def curve(seconds: float, *values: float) -> Signal:
    """Returns straight lines through evenly spaced values, for a level or a pitch to follow."""
    return np.interp(times(seconds), np.linspace(0, seconds, len(values)), values)


def wobble(seconds: float, rate_hz: float, depth: float) -> Signal:
    """Returns a swing about 1. It gives a pitch vibrato, and a level tremolo."""
    return 1 + depth * np.sin(2 * np.pi * rate_hz * times(seconds))


def fade(signal: Signal, attack: float, release: float) -> Signal:
    t = np.arange(len(signal)) / RATE
    ramps = np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    return signal * np.sin(np.pi / 2 * ramps) ** 2


def decay(signal: Signal, seconds: float) -> Signal:
    """Lets a signal die away, to 1/e in `seconds`."""
    return fade(signal * np.exp(-np.arange(len(signal)) / samples(seconds)), 0.0005, seconds / 2)


def unit(signal: Signal) -> Signal:
    """Scales a signal to a peak of 1, so that a recipe's levels can be compared."""
    return signal / np.abs(signal).max()


def mix(*signals: Signal) -> Signal:
    return arrange((0, signal) for signal in signals)


def arrange(parts: Iterable[tuple[float, Signal]]) -> Signal:
    """Adds signals up, each from its own starting time."""
    placed = [(samples(at), signal) for at, signal in parts]
    total = np.zeros(max(start + len(signal) for start, signal in placed))
    for start, signal in placed:
        total[start : start + len(signal)] += signal
    return total


def phase(pitch: Signal) -> Signal:
    return 2 * np.pi * np.cumsum(pitch) / RATE


def harmonics(pitch: Signal, levels: Iterable[float | Signal]) -> Signal:
    """Returns a tone that follows `pitch`, with a level for each harmonic from the first."""
    angle = phase(pitch)
    total = np.zeros(len(pitch))
    for n, level in enumerate(levels, 1):
        if n * pitch.max() < HIGHEST_HZ:
            total += level * np.sin(n * angle)
    return total


def struck(pitch: float, modes: Iterable[Mode]) -> Signal:
    """Returns the ring of a struck object: a dying sine for each way that it can vibrate."""
    return mix(
        *(
            level * decay(np.sin(2 * np.pi * pitch * ratio * times(6 * life)), life)
            for ratio, level, life in modes
            if pitch * ratio < HIGHEST_HZ
        )
    )


def band(signal: Signal, low: float, high: float) -> Signal:
    return sosfilt(butter(2, (low, high), "bandpass", fs=RATE, output="sos"), signal)


def noise(seconds: float, low: float = 100, high: float = 10_000) -> Signal:
    return unit(band(chance.standard_normal(samples(seconds)), low, high))


def burst(life: float, low: float, high: float) -> Signal:
    """Returns noise that dies away: the moment at which two things touch."""
    return unit(decay(noise(6 * life, low, high), life))


def resonate(signal: Signal, centre: float | Signal, width: float) -> Signal:
    """Passes the frequencies round `centre`, which may move as a mouth's resonances do."""
    radius = np.exp(-np.pi * width / RATE)
    turns = radius * np.exp(2j * np.pi * np.broadcast_to(centre, len(signal)) / RATE)
    state, passed = 0j, []
    for sample, turn in zip(signal.tolist(), turns.tolist(), strict=True):
        state = state * turn + sample
        passed.append(state.imag)
    return unit(np.array(passed))


def room(signal: Signal, wet: float = 0.2, seconds: float = 0.45) -> Signal:
    """Adds the echoes of a soft room, which fall by 60 dB in `seconds`, the high ones sooner."""
    echoes = mix(
        decay(noise(seconds, 250, 2500), seconds / 6.9),
        0.5 * decay(noise(seconds, 2500, 7000), seconds / 14),
    )
    echoes *= np.sqrt(0.2 / np.sum(echoes**2))  # about unit gain in the band that it fills
    return arrange([(0, signal), (0.012, wet * oaconvolve(signal, echoes))])
