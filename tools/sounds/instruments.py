"""Models the instruments that the effects, the buzzers and the music share.

Low ones are rich in overtones, from which the ear infers a note that a small speaker cannot play.
"""

from collections.abc import Callable

import numpy as np

from tools.sounds.synthesis import (
    Signal,
    arrange,
    burst,
    chance,
    curve,
    decay,
    fade,
    harmonics,
    hz,
    mix,
    noise,
    phase,
    resonate,
    struck,
    times,
    unit,
    wobble,
)

Instrument = Callable[[float, float], Signal]  # plays a pitch for about so many seconds


def run(instrument: Instrument, notes: str, step: float, seconds: float) -> Signal:
    """Plays notes `step` apart, each for `seconds`. With no step, they are a chord."""
    return arrange(
        (i * step, instrument(hz(note), seconds)) for i, note in enumerate(notes.split())
    )


def marimba(pitch: float, seconds: float) -> Signal:
    """Strikes a wooden bar, carved so that its overtones are at 4 and 10 times its pitch."""
    life = seconds / 3
    bar = struck(pitch, [(1, 1, life), (4, 0.3, life / 4), (9.9, 0.08, life / 10)])
    return mix(bar, 0.15 * burst(0.003, 400, 3000))


def chime(pitch: float, seconds: float) -> Signal:
    """Strikes a plain steel bar, as on a glockenspiel."""
    life = seconds / 3
    return struck(pitch, [(1, 1, life), (2.756, 0.22, life / 3), (5.404, 0.1, life / 8)])


def bell(pitch: float, seconds: float) -> Signal:
    """Strikes a small dome. No dome is quite round, so its modes come in pairs that beat."""
    life = seconds / 3
    modes = [(1, 1, life), (2.32, 0.5, life / 1.5), (4.25, 0.3, life / 3), (6.63, 0.15, life / 6)]
    return mix(struck(pitch, modes), 0.4 * struck(pitch * 1.005, modes))


def string(pitch: float, seconds: float) -> Signal:
    """Plucks a string a fifth of the way along. Its higher harmonics die sooner."""
    modes = [(n, np.sin(n * np.pi / 5) / n**1.4, seconds / 3 / n**0.7) for n in range(1, 13)]
    return unit(struck(pitch, modes))


def piano(pitch: float, seconds: float) -> Signal:
    """Plays an electric piano by frequency modulation, which mellows as the note dies."""
    t = times(seconds + 0.15)
    angle = 2 * np.pi * pitch * t
    tone = np.sin(angle + (0.4 + 1.1 * np.exp(-t / 0.15)) * np.sin(angle))
    return fade(tone * np.exp(-t / 0.8), 0.003, 0.15)


def brass(pitch: float | Signal, seconds: float) -> Signal:
    """Blows a horn. The lips scoop up to the note, and the high harmonics come in last."""
    t = times(seconds)
    lips = (1 - 0.04 * np.exp(-t / 0.015)) * wobble(seconds, 5.5, 0.005)
    force = fade(0.8 + 0.2 * np.exp(-t / 0.1), 0.025, min(0.15, seconds / 3))
    levels = [force ** (n / 2) * n / (1 + (n / 2.5) ** 2.7) for n in range(1, 18)]
    return unit(harmonics(pitch * lips, levels))


def flute(pitch: float | Signal, seconds: float, breath: float = 0.05) -> Signal:
    pitch = pitch * wobble(seconds, 5, 0.004)
    tone = harmonics(pitch, [1, 0.18, 0.1, 0.02])
    air = resonate(noise(seconds), pitch, 120) + 0.3 * noise(seconds, 1500, 5000)
    return fade(tone + breath * air, 0.02, min(0.12, seconds / 3))


def wood(pitch: float, life: float = 0.018) -> Signal:
    """Knocks on a hollow block."""
    modes = [(1, 1, life), (1.58, 0.55, life * 0.7), (2.57, 0.4, life / 2), (3.9, 0.2, life / 3)]
    return unit(mix(struck(pitch, modes), 0.4 * burst(0.002, 800, 6000)))


def skin(pitch: float, life: float) -> Signal:
    """Beats a drum. The blow stretches the skin, so the pitch starts high and sinks."""
    angle = phase(pitch * (1 + 0.3 * np.exp(-times(6 * life) / 0.025)))
    ratios = (1, 1.59, 2.14, 2.3, 2.65, 2.92, 3.5, 4.15)  # of a round membrane
    modes = [decay(np.sin(ratio * angle), life / ratio**0.7) / ratio**0.6 for ratio in ratios]
    return unit(mix(*modes, 1.2 * burst(0.008, 400, 3500)))


def metal(low: float, high: float, life: float, count: int) -> Signal:
    """Strikes a plate or a blade, whose modes are many and in no tune."""
    pitches = np.geomspace(low, high, count) * chance.uniform(0.95, 1.05, count)
    modes = [(p, chance.uniform(-1, 1), life * (low / p) ** 0.4) for p in pitches]
    return unit(struck(1, modes))


def cymbal(life: float) -> Signal:
    return mix(0.6 * metal(2500, 10_000, life, 60), 0.6 * burst(life * 0.7, 3500, 10_000))


def shaker() -> Signal:
    return fade(burst(0.02, 4000, 9000), 0.012, 0.02)


def bubble(pitch: float, life: float) -> Signal:
    """Rings a bubble, whose pitch climbs as it nears the surface."""
    return decay(harmonics(curve(5 * life, pitch, 2.2 * pitch), [1, 0.08]), life)


def whoosh(seconds: float, *centres: float) -> Signal:
    """Moves air or water, in a band that sweeps through `centres`."""
    centre = curve(seconds, *centres)
    return unit(resonate(noise(seconds), centre, 450) * curve(seconds, 0.15, 0.6, 1, 0.35, 0.1, 0))


def throat(pitch: Signal, roughness: float) -> Signal:
    """Returns the buzz of vocal folds, which flap less evenly in a rough voice."""
    jitter = unit(resonate(chance.standard_normal(len(pitch)), 60, 120))
    return unit(harmonics(pitch * (1 + roughness * jitter), [n**-0.6 for n in range(1, 40)]))


def mouth(source: Signal, *formants: tuple[float | Signal, float, float]) -> Signal:
    """Shapes a buzz into a vowel. Each formant is a centre, a width and a level."""
    return unit(mix(*(level * resonate(source, at, width) for at, width, level in formants)))
