"""Makes each of `buzzbox.session.buzzers.BUZZERS`: `buzzer-horn` is `horn`.

They differ in register, rhythm and timbre at once, so that a noisy room can tell who buzzed.
"""

import numpy as np

from tools.sounds import instruments
from tools.sounds.instruments import brass, bubble, cymbal, flute, metal, mouth, run, skin, throat
from tools.sounds.synthesis import (
    Signal,
    arrange,
    band,
    burst,
    curve,
    decay,
    fade,
    harmonics,
    hz,
    mix,
    noise,
    phase,
    times,
    wobble,
)

LONGEST = 0.88


def horn() -> Signal:
    """Squeezes a clown's bulb horn twice."""

    def honk(seconds: float) -> Signal:
        reed = band(throat(hz("F4") * curve(seconds, 0.88, 1, 1, 1, 0.93), 0.01), 500, 8000)
        return fade(mouth(reed, (750, 300, 0.7), (1500, 300, 1), (2700, 500, 0.4)), 0.006, 0.03)

    return arrange([(0, honk(0.14)), (0.2, honk(0.28))])


def bell() -> Signal:
    """Slaps the bell on a hotel's desk."""
    return mix(instruments.bell(hz("C7"), 0.8), 0.5 * burst(0.002, 2000, 9000))


def spring() -> Signal:
    """Goes "boing": a twang that rises, and shakes less and less."""
    t = times(0.7)
    shake = np.sin(2 * np.pi * 15 * t) * np.exp(-t / 0.45)
    twang = band(throat(curve(0.7, 130, 200, 235, 250) * (1 + 0.2 * shake), 0), 300, 8000)
    vowel = curve(0.7, 500, 1100, 1600, 1900) * (1 + 0.3 * shake)
    return decay(mouth(twang, (vowel, 200, 1), (450, 200, 0.4)), 0.3)


def laser() -> Signal:
    angle = phase(350 + 3600 * np.exp(-times(0.22) / 0.045))
    pew = decay(np.sin(angle + 0.9 * np.sin(angle / 2)), 0.11)
    return arrange((at, pew) for at in (0, 0.15, 0.3))


def frog() -> Signal:
    """Goes "rib-bit": pulses slow enough to be heard one by one, in a ringing throat."""

    def croak(seconds: float, rate_hz: float, low: float, high: float) -> Signal:
        pulses = np.diff(phase(curve(seconds, rate_hz, 1.2 * rate_hz)) // (2 * np.pi), prepend=-1)
        sac = curve(seconds, low, high)
        return fade(mouth(pulses, (sac, 70, 1), (2.6 * sac, 110, 0.7)), 0.001, 0.03)

    return arrange([(0, croak(0.24, 48, 520, 640)), (0.32, croak(0.14, 85, 650, 900))])


def whistle() -> Signal:
    """Blows a referee's whistle, which the pea inside makes trill."""

    def blast(seconds: float) -> Signal:
        pitch = hz("F7") * wobble(seconds, 36, 0.035) * (1 - 0.1 * np.exp(-times(seconds) / 0.01))
        return flute(pitch, seconds, breath=0.35) * wobble(seconds, 36, 0.5)

    return arrange([(0, blast(0.11)), (0.16, blast(0.4))])


def gong() -> Signal:
    """Strikes an opera gong, whose pitch sinks as its shimmer swells."""
    angle = phase(hz("A3") * (1 + 0.1 * np.exp(-times(LONGEST) / 0.15)))
    modes = [(1, 0.8), (1.52, 0.7), (2.01, 1), (2.46, 0.6), (2.98, 0.5), (3.63, 0.4), (4.4, 0.3)]
    body = mix(*(level * decay(np.sin(ratio * angle), 0.7 / ratio**0.5) for ratio, level in modes))
    return mix(body, 3 * fade(metal(900, 5000, 0.45, 50), 0.12, 0.1), burst(0.01, 200, 1500))


def bubbles() -> Signal:
    pops = [(0, 420), (0.08, 640), (0.14, 500), (0.24, 820), (0.3, 680), (0.38, 1050), (0.47, 1300)]
    return arrange((at, bubble(pitch, 0.022)) for at, pitch in pops)


def trumpet() -> Signal:
    call = [(0, "G4", 0.085), (0.1, "C5", 0.085), (0.2, "E5", 0.085), (0.3, "G5", 0.36)]
    return arrange((at, brass(hz(note), seconds)) for at, note, seconds in call)


def cuckoo() -> Signal:
    return arrange([(0, flute(hz("G5"), 0.16, 0.15)), (0.27, flute(hz("E5"), 0.3, 0.15))])


def robot() -> Signal:
    """Says "bee-boo-bee-bop" on flat pitches, through a ring modulator."""
    syllables = [("C4", 350, 2300), ("C3", 400, 850), ("G4", 400, 2300), ("G3", 700, 1100)]

    def syllable(note: str, jaw: float, tongue: float) -> Signal:
        square = harmonics(curve(0.13, hz(note), hz(note)), [n % 2 / n**0.5 for n in range(1, 40)])
        vowel = mouth(square, (jaw, 120, 0.8), (tongue, 150, 1), (3000, 200, 0.4))
        return fade(vowel * wobble(0.13, 70, 0.8), 0.003, 0.01)

    return arrange((0.15 * i, syllable(*each)) for i, each in enumerate(syllables))


def drums() -> Signal:
    """Goes "ba-dum, tss", as after a joke."""
    snare = mix(skin(hz("C4"), 0.05), 0.6 * burst(0.035, 1500, 7000))
    crash = mix(0.7 * cymbal(0.17), 0.5 * skin(hz("C3"), 0.05))
    return arrange([(0, snare), (0.12, skin(hz("G3"), 0.08)), (0.38, crash)])


def train() -> Signal:
    """Goes "choo-choo" on a steam whistle of four pipes."""

    def toot(seconds: float) -> Signal:
        pressure = 1 - 0.07 * np.exp(-times(seconds) / 0.04)
        pipes = [flute(hz(note) * pressure, seconds, 0.5) for note in ("A4", "C5", "D5", "F5")]
        return mix(*pipes, 1.3 * fade(noise(seconds, 1500, 6000), 0.004, 0.08))

    return arrange([(0, toot(0.2)), (0.27, toot(0.46))])


def harp() -> Signal:
    return run(instruments.string, "C4 E4 G4 A4 C5 D5 E5 G5 A5 C6 E6", 0.038, 0.7)
