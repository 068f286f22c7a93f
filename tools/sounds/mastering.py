"""Brings each sound to the shared loudness, and gives it a prompt start and a clean end."""

import numpy as np
from pyloudnorm import IIRfilter
from scipy.ndimage import minimum_filter1d, uniform_filter1d

from buzzbox.sound import RATE
from tools.sounds.synthesis import Signal, band, fade, samples

EFFECT_LUFS, MUSIC_LUFS = -20, -30
CEILING = 10 ** (-3.2 / 20)
# The ear adds up about this much of a sound. A meter's 400 ms would make clicks too loud.
WINDOW = 0.2


def loudness(signal: Signal) -> float:
    """Returns the LUFS of the loudest `WINDOW`, weighted as in ITU-R BS.1770."""
    weighted = np.pad(signal, samples(WINDOW))
    weighted = IIRfilter(4, 0.5**0.5, 1500, RATE, "high_shelf").apply_filter(weighted)
    weighted = IIRfilter(0, 0.5, 38, RATE, "high_pass").apply_filter(weighted)
    return float(-0.691 + 10 * np.log10(uniform_filter1d(weighted**2, samples(WINDOW)).max()))


def level(signal: Signal, lufs: float) -> Signal:
    return signal * 10 ** ((lufs - loudness(signal)) / 20)


def limit(signal: Signal) -> Signal:
    """Turns the level down for a few milliseconds round each peak, instead of clipping it."""
    allowed = CEILING / np.maximum(np.abs(signal), CEILING)
    width = samples(0.004) + 1
    return signal * uniform_filter1d(minimum_filter1d(allowed, width), width)


def master_effect(signal: Signal, longest: float = 3) -> Signal:
    # A small speaker only rattles below this band.
    signal = level(band(signal, 110, 13_000), EFFECT_LUFS)
    start = np.flatnonzero(np.abs(signal) > 0.015)[0] - samples(0.001)
    end = np.flatnonzero(np.abs(signal) > 0.001)[-1]
    signal = signal[max(start, 0) : end][: samples(longest)]
    signal = fade(signal, 0.0003, len(signal) / RATE / 5)
    for _ in range(8):  # limiting takes away a little loudness, and making that up adds peaks
        signal = limit(level(signal, EFFECT_LUFS))
    return signal


def master_music(signal: Signal) -> Signal:
    return level(signal - signal.mean(), MUSIC_LUFS)
