"""Composes the lobby's tune, the music for thinking, and the clock."""

from collections.abc import Iterator

import numpy as np

from buzzbox_engines.sounds import CLOCK_MS
from tools.sounds.instruments import chime, flute, marimba, piano, run, shaker, skin, string, wood
from tools.sounds.synthesis import (
    Signal,
    arrange,
    chance,
    curve,
    fade,
    harmonics,
    hz,
    mix,
    room,
    samples,
    wobble,
)

BEAT = 0.5625  # about 107 to the minute
SWING = 0.58  # the share of a beat that its first eighth takes

# A bar is eight eighths of melody (`-` holds a note, `.` rests), a chord, and two notes of bass.
VERSE = [
    ("E5 .  G5 A5 .  G5 E5 . ", "G3 C4 E4", "C3 G2"),
    ("C5 .  E5 -  -  .  .  D5", "G3 C4 E4", "A2 E3"),
    ("C5 .  A4 C5 .  D5 E5 . ", "A3 C4 F4", "F2 C3"),
    ("D5 -  -  -  .  .  C5 D5", "B3 D4 G4", "G2 B2"),
    ("E5 .  G5 A5 .  G5 E5 . ", "G3 C4 E4", "C3 G2"),
    ("C6 .  A5 -  -  .  G5 E5", "G3 C4 E4", "A2 E3"),
    ("F5 .  E5 D5 .  A4 B4 . ", "A3 D4 F4", "D3 G2"),
    ("C5 -  -  -  .  .  .  . ", "G3 C4 E4", "C3 E3"),
]
BRIDGE = [
    ("A5 -  -  G5 A5 -  C6 - ", "A3 C4 E4", "F3 C3"),
    ("B5 -  G5 -  -  -  D5 - ", "B3 D4 G4", "G2 D3"),
    ("G5 -  -  E5 G5 -  B5 - ", "B3 D4 G4", "E3 B2"),
    ("A5 -  E5 -  -  -  .  . ", "C4 E4 G4", "A2 C3"),
    ("F5 -  -  E5 F5 -  A5 - ", "A3 C4 F4", "D3 A2"),
    ("G5 -  E5 -  C5 -  -  . ", "G3 C4 E4", "E3 C3"),
    ("A4 -  C5 -  F5 -  E5 - ", "A3 C4 F4", "F2 A2"),
    ("D5 -  -  -  .  .  C5 D5", "B3 D4 F4", "G2 B2"),
]

THINKING_CHORDS = ["C4 G4 E5", "A3 E4 C5", "F3 C4 A4", "G3 D4 D5"]
CHORD_SECONDS = 4


def lobby() -> Signal:
    """Plays a verse on the marimba and a bridge on the flute, over a small band."""
    bars = [_bar(*bar, is_bridge=False) for bar in VERSE]
    bars += [_bar(*bar, is_bridge=True) for bar in BRIDGE]
    song = arrange((4 * BEAT * i, bar) for i, bar in enumerate(bars))
    return _loop(room(song, 0.25, 1.0), 4 * BEAT * len(bars))


def _bar(melody: str, chord: str, bass: str, *, is_bridge: bool) -> Signal:
    parts = []
    for eighth, pitch, seconds in _notes(melody):
        if is_bridge:
            note = mix(0.26 * flute(pitch, seconds), 0.08 * chime(2 * pitch, 0.6))
        else:
            note = 0.55 * marimba(pitch, 0.4 + seconds / 2)
        parts.append((eighth, note))
    root, passing = map(hz, bass.split())
    parts += [(0, 0.5 * string(root, 1)), (4, 0.42 * string(passing, 0.7))]
    parts += [(0, 0.13 * run(piano, chord, 0.012, 0.6)), (3, 0.1 * run(piano, chord, 0.008, 0.2))]
    parts += [(6, 0.09 * run(piano, chord, 0.008, 0.25))]
    parts += [(eighth, (0.1 if eighth % 2 else 0.16) * shaker()) for eighth in range(8)]
    parts += [(eighth, 0.14 * wood(hz("G5"), 0.01)) for eighth in (2, 6)]
    if is_bridge:
        parts += [(3, 0.12 * skin(hz("G3"), 0.05)), (7, 0.1 * skin(hz("C4"), 0.04))]
    # No player hits two notes equally hard.
    return arrange((_swung(eighth), chance.uniform(0.85, 1) * part) for eighth, part in parts)


def _swung(eighth: int) -> float:
    return BEAT * (eighth // 2 + SWING * (eighth % 2))


def _notes(melody: str) -> Iterator[tuple[int, float, float]]:
    """Yields the eighth that each note starts on, its pitch, and how long it lasts."""
    marks = melody.split()
    starts = [eighth for eighth, mark in enumerate(marks) if mark != "-"]
    for start, end in zip(starts, [*starts[1:], len(marks)], strict=True):
        if marks[start] != ".":
            yield start, hz(marks[start]), _swung(end) - _swung(start)


def thinking() -> Signal:
    """Lets chords melt into each other. Nothing is struck, so nothing sounds like a start."""
    swells = [
        (CHORD_SECONDS * i + 0.8 * voice + chance.uniform(0, 0.4), _swell(hz(note)))
        for i, chord in enumerate(THINKING_CHORDS)
        for voice, note in enumerate(chord.split())
    ]
    loop = _loop(room(arrange(swells), 0.3, 2), CHORD_SECONDS * len(THINKING_CHORDS))
    # Starting where the wave crosses zero spares the first time round a click.
    return np.roll(loop, -np.abs(loop[: samples(0.1)]).argmin())


def _swell(pitch: float) -> Signal:
    seconds = CHORD_SECONDS + 0.8
    opening = curve(seconds, 0.3, 1, 0.3)
    drift = wobble(seconds, chance.uniform(3.5, 5), 0.0015)
    return fade(harmonics(pitch * drift, [1, 0.4 * opening, 0.18 * opening**2, 0.05]), 1.8, 2.5)


def _loop(signal: Signal, seconds: float) -> Signal:
    """Wraps whatever rings past the end round to the start, so that the loop has no seam."""
    length = samples(seconds)
    return np.pad(signal, (0, -len(signal) % length)).reshape(-1, length).sum(axis=0)


def clock() -> Signal:
    """Ticks and tocks, ever faster and louder, while rising by an octave."""
    seconds = CLOCK_MS / 1000
    ticks: list[tuple[float, Signal]] = []
    at = 0.0
    while at < seconds - 0.1:
        gone = at / seconds
        pitch = hz("G4" if len(ticks) % 2 else "C5") * 2**gone
        ticks.append((at, (0.7 + 0.3 * gone) * wood(pitch, 0.022)))
        at += 0.5 - 0.4 * gone
    return fade(room(arrange(ticks))[: samples(seconds)], 0.0003, 0.03)
