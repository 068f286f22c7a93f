"""Makes each of `buzzbox_engines.sounds.EFFECTS`, in a function of the same name.

Whatever has a tune is in C major, as the music is, except for bad news.
"""

import numpy as np

from tools.sounds.instruments import (
    bell,
    brass,
    bubble,
    chime,
    cymbal,
    marimba,
    metal,
    mouth,
    piano,
    run,
    skin,
    string,
    throat,
    whoosh,
    wood,
)
from tools.sounds.synthesis import (
    Signal,
    arrange,
    band,
    burst,
    chance,
    curve,
    decay,
    fade,
    harmonics,
    hz,
    mix,
    noise,
    room,
    struck,
    times,
    unit,
    wobble,
)

# Every game


def go() -> Signal:
    """Starts a race, so all of it begins at once."""
    return room(mix(run(chime, "C6 G6 C7", 0, 0.35), run(string, "C5 G5", 0, 0.4), wood(hz("G6"))))


def right() -> Signal:
    return room(mix(run(chime, "C6 E6 G6", 0.07, 0.45), 0.6 * run(marimba, "C5 E5 G5", 0.07, 0.3)))


def wrong() -> Signal:
    first = mix(brass(hz("Eb4"), 0.16), 0.6 * brass(hz("A3"), 0.16))
    sag = curve(0.36, 1, 1, 0.94)
    second = mix(brass(hz("Bb3") * sag, 0.36), 0.6 * brass(hz("E3") * sag, 0.36))
    return room(arrange([(0, first), (0.18, second)]))


def ding() -> Signal:
    return room(mix(run(chime, "E6 C6", 0.13, 0.6), 0.3 * run(piano, "E5 C5", 0.13, 0.2)))


def fanfare() -> Signal:
    return room(
        arrange(
            [
                (0, run(brass, "G4 C5 E5", 0.12, 0.115)),
                (0.36, 0.6 * run(brass, "C4 E5 G5", 0, 0.22)),
                (0.36, 0.5 * skin(hz("G2"), 0.1)),
                (0.6, 0.7 * run(brass, "C5 E5", 0, 0.11)),
                (0.72, 0.5 * run(brass, "C3 G4 E5 G5 C6", 0.004, 0.85)),
                (0.72, mix(0.7 * skin(hz("C3"), 0.2), 0.4 * cymbal(0.3))),
                (0.84, 0.2 * run(chime, "C6 E6 G6 C7", 0.07, 0.7)),
            ]
        ),
        0.3,
        0.8,
    )


def defeat() -> Signal:
    """Plays a sad trombone, with a mute that opens and shuts on each note."""

    def wah(pitch: float | Signal, seconds: float) -> Signal:
        horn = brass(pitch, seconds)
        return mouth(horn, (curve(seconds, 500, 1200, 900, 450), 300, 1), (2400, 600, 0.15))

    last = hz("E3") * curve(0.8, 1, 1, 0.96) * wobble(0.8, 6, 0.02)
    return room(arrange([(0, run(wah, "G3 Gb3 F3", 0.28, 0.26)), (0.84, wah(last, 0.8))]))


def pip() -> Signal:
    """Counts down. It is lower and duller than `go`, which must not be mistaken for it."""
    return room(mix(run(marimba, "G4 G5", 0, 0.15), 0.6 * wood(hz("G5"))), 0.15, 0.25)


def join() -> Signal:
    return room(arrange([(0, bubble(380, 0.025)), (0.07, 0.6 * run(marimba, "G5 C6", 0.07, 0.25))]))


def tick() -> Signal:
    return room(wood(hz("E6"), 0.02), 0.15, 0.12)


def tap() -> Signal:
    return mix(bubble(hz("G5"), 0.014), 0.3 * wood(hz("C6"), 0.008))


# The quiz and the drills


def ask() -> Signal:
    """Rises as a question does, and leaves the chord open."""
    return room(mix(run(marimba, "G4 D5 A5", 0.075, 0.35), 0.3 * run(piano, "G4 D5", 0.075, 0.2)))


def locked() -> Signal:
    latch = mix(marimba(hz("E6"), 0.09), 0.5 * wood(hz("C5")))
    return room(arrange([(0, 0.6 * wood(hz("A5"), 0.008)), (0.04, latch)]), 0.12, 0.15)


def time_up() -> Signal:
    hits = [(at, run(bell, "A4 D5", 0, life)) for at, life in ((0, 0.2), (0.11, 0.2), (0.22, 0.7))]
    return room(arrange([*hits, (0.22, skin(hz("D3"), 0.1))]))


def jingle() -> Signal:
    """Opens a show with the first bar of the lobby's tune."""
    tune = [(0, "E5"), (0.2, "G5"), (0.33, "A5"), (0.53, "G5"), (0.8, "C6")]
    stabs = [(0, "C3 G4 C5", 0.15), (0.33, "F3 A4 C5", 0.14), (0.53, "G3 B4 D5", 0.16)]
    parts = [(at, mix(marimba(hz(n), 0.4), 0.4 * chime(2 * hz(n), 0.6))) for at, n in tune]
    parts += [(at, 0.4 * run(brass, chord, 0, seconds)) for at, chord, seconds in stabs]
    end = mix(0.4 * run(brass, "C3 G4 C5 E5", 0, 0.5), 0.4 * cymbal(0.2), skin(hz("C3"), 0.1))
    return room(arrange([*parts, (0.8, end)]), 0.25, 0.7)


def your_turn() -> Signal:
    return room(mix(run(piano, "G5 C6", 0.12, 0.14), 0.5 * run(marimba, "G4 C5", 0.12, 0.35)))


def star() -> Signal:
    return room(run(chime, "C6 E6 G6 A6 C7 E7 G7", 0.05, 0.45), 0.35, 0.8)


def try_again() -> Signal:
    """Dips and comes back up, softly: a miss is no disgrace."""
    return room(mix(run(marimba, "E5 C5 D5", 0.16, 0.35), 0.4 * run(piano, "C4 A3 G3", 0.16, 0.1)))


# The card table


def card() -> Signal:
    slap = mix(burst(0.016, 900, 6000), 0.6 * wood(420, 0.016))
    return room(arrange([(0, 0.6 * whoosh(0.05, 2000, 4500)), (0.035, slap)]), 0.15, 0.12)


def shuffle() -> Signal:
    """Riffles a pack, faster and faster, and knocks it square."""
    starts = np.cumsum([0, *np.linspace(0.03, 0.012, 26)])
    flicks = [(at, chance.uniform(0.5, 1) * burst(0.005, 900 + 1500 * at, 6500)) for at in starts]
    knocks = [(at, mix(0.6 * wood(380), 0.5 * burst(0.01, 700, 4000))) for at in (0.68, 0.8)]
    return room(arrange([*flicks, (0.45, 0.4 * whoosh(0.2, 3500, 1800)), *knocks]), 0.15, 0.25)


def _cough(pitch: float, seconds: float) -> Signal:
    """Bursts the glottis open, lets the breath rush out, and ends in a short grunt."""
    breath = noise(seconds, 250, 6000) * curve(seconds, 1, 0.75, 0.35, 0.25, 0.18, 0.08, 0)
    folds = throat(curve(seconds, 1.4 * pitch, pitch, 0.7 * pitch), 0.2)
    source = breath + 0.4 * folds * curve(seconds, 0.5, 0.35, 0.15, 0.45, 0.3, 0.05, 0)
    jaw, tongue = curve(seconds, 720, 620, 450), curve(seconds, 1450, 1300, 1200)
    vowel = mouth(source, (jaw, 170, 1), (tongue, 220, 0.8), (2500, 350, 0.45), (3600, 600, 0.25))
    return fade(mix(vowel, 0.5 * burst(0.015, 150, 700)), 0.003, 0.03)


def cough() -> Signal:
    return room(_cough(200, 0.23), 0.15, 0.15)


def two_coughs() -> Signal:
    return room(arrange([(0, _cough(215, 0.17)), (0.22, 0.9 * _cough(180, 0.23))]), 0.15, 0.15)


def phone() -> Signal:
    """Swings a clapper between two bells, twenty times a second."""
    gongs = hz("C6"), hz("E6")
    hits = [
        (i / 40, chance.uniform(0.7, 1) * mix(bell(gongs[i % 2], 0.2), burst(0.002, 2000, 8000)))
        for i in range(18)
    ]
    return room(arrange(hits), 0.15, 0.3)


def objection() -> Signal:
    """Raps a gavel twice, under an indignant chord."""
    gavel = mix(wood(520, 0.025), 0.5 * skin(180, 0.03))
    stab = 0.3 * run(brass, "D4 Ab4 B4 F5", 0, 0.3)
    return room(arrange([(0, gavel), (0.13, mix(gavel, stab))]))


def quack() -> Signal:
    def one(seconds: float, pitch: float) -> Signal:
        buzz = band(throat(pitch * curve(seconds, 0.9, 1.08, 1, 0.8), 0.05), 600, 8000)
        bill = curve(seconds, 700, 1250, 1200, 1100, 850)
        call = mouth(buzz, (bill, 130, 1), (1.7 * bill, 180, 0.8), (2900, 300, 0.5))
        return fade(call, 0.008, 0.04)

    return room(arrange([(0, one(0.14, 260)), (0.19, one(0.2, 235))]), 0.15, 0.25)


# The raids


def siren() -> Signal:
    """Sounds a two-tone horn that comes near and passes."""
    pitch = np.where(times(1.32) % 0.44 < 0.22, hz("A5"), hz("E5")) * curve(1.32, 1, 1, 1, 0.96)
    horn = harmonics(pitch, [1, 0.35, 0.5, 0.15, 0.2, 0.05, 0.08])
    return room(fade(horn * curve(1.32, 0.5, 1, 1, 0.5), 0.005, 0.15), 0.35, 0.6)


def knock() -> Signal:
    def knuckles(force: float) -> Signal:
        door = [(1, 0.7, 0.035), (1.7, 0.9, 0.028), (2.6, 1, 0.02), (3.8, 0.8, 0.015)]
        return force * mix(struck(170, door), 1.5 * burst(0.007, 500, 2800))

    return room(arrange([(0, knuckles(1)), (0.17, knuckles(0.85)), (0.34, knuckles(1))]), 0.3)


def dog() -> Signal:
    def bark(pitch: float) -> Signal:
        folds = throat(pitch * curve(0.17, 0.7, 1.1, 1, 0.8, 0.55), 0.16)
        jaw = curve(0.17, 450, 850, 800, 550, 380)
        call = mouth(folds + noise(0.17), (jaw, 160, 1), (1.9 * jaw, 220, 0.7), (2500, 400, 0.25))
        return call * curve(0.17, 0.2, 1, 0.9, 0.6, 0.25, 0)

    return room(arrange([(0, bark(430)), (0.26, bark(390))]), 0.3)


def coins() -> Signal:
    drops = [(0, "E7"), (0.06, "G7"), (0.1, "D7"), (0.17, "A7"), (0.21, "E7"), (0.24, "C8")]
    disc = [(1, 1, 0.05), (1.73, 0.6, 0.04), (2.33, 0.5, 0.03), (3.91, 0.25, 0.015)]
    clinks = [(at, mix(struck(hz(note), disc), burst(0.002, 1000, 8000))) for at, note in drops]
    return room(arrange((at, (1 - 2 * at) * clink) for at, clink in clinks), 0.2, 0.3)


# The duel


def drum() -> Signal:
    """Beats a taiko, overdriven so that a small speaker has overtones to play."""
    boom = np.tanh(2.5 * skin(hz("C3"), 0.16))
    return room(mix(boom, 0.6 * wood(430, 0.03)), 0.35, 0.7)


def footsteps() -> Signal:
    def step(pitch: float) -> Signal:
        gravel = [(chance.uniform(0, 0.09), 0.3 * burst(0.004, 1200, 6000)) for _ in range(14)]
        heel = mix(0.7 * wood(pitch, 0.02), 0.6 * burst(0.02, 300, 1500))
        return arrange([(0, heel), (0.05, 0.5 * burst(0.02, 500, 2500)), *gravel])

    return room(arrange([(0, step(260)), (0.27, 0.85 * step(300))]), 0.15, 0.3)


def swish() -> Signal:
    return room(whoosh(0.26, 700, 1800, 3200, 1200, 600), 0.15, 0.25)


def swords() -> Signal:
    clash = mix(metal(1500, 9000, 0.17, 22), 0.7 * burst(0.008, 1000, 9000))
    return room(arrange([(0, clash), (0.03, 0.25 * whoosh(0.3, 3500, 7000))]), 0.25, 0.6)


def cut() -> Signal:
    blow = mix(0.8 * skin(150, 0.06), burst(0.04, 900, 6000), 0.4 * metal(2600, 8000, 0.18, 7))
    return room(arrange([(0, 0.8 * whoosh(0.12, 6000, 3500, 1200)), (0.07, blow)]))


# The river


def _drops(count: int, seconds: float) -> Signal:
    drops = []
    for at in chance.uniform(0, seconds, count):
        drop = bubble(chance.uniform(600, 2400), chance.uniform(0.005, 0.015))
        drops.append((at, (1 - 0.8 * at / seconds) * drop))
    return arrange(drops)


def splash() -> Signal:
    slap = mix(0.7 * burst(0.02, 400, 5000), 0.8 * bubble(260, 0.035))
    spray = fade(burst(0.13, 900, 7000), 0.04, 0.1)
    return room(arrange([(0, slap), (0.03, spray), (0.08, 0.25 * _drops(36, 0.55))]))


def oars() -> Signal:
    def stroke(pitch: float) -> Signal:
        rowlock = 0.5 * wood(pitch, 0.02)
        water = whoosh(0.38, 450, 1000, 600)
        return arrange([(0, rowlock), (0.03, water), (0.14, 0.2 * _drops(9, 0.25))])

    return room(arrange([(0, stroke(330)), (0.46, stroke(360))]))


def dice() -> Signal:
    """Throws two dice. Each bounce is lower than the last, and so comes sooner."""
    bounces = []
    for start, pitch in ((0, 1500), (0.045, 1900)):
        for i in range(9):
            clack = mix(wood(pitch * chance.uniform(0.9, 1.1), 0.007), 0.4 * wood(480, 0.012))
            bounces.append((start + 0.48 * (1 - 0.76**i), 0.86**i * clack))
    return room(arrange(bounces), 0.25, 0.25)


def click() -> Signal:
    """Cocks a hammer, and drops it on an empty chamber."""
    cock = mix(metal(2200, 7000, 0.01, 10), 0.5 * wood(1400, 0.006))
    hammer = mix(metal(1500, 6000, 0.025, 14), 0.7 * wood(700, 0.018))
    return room(arrange([(0, 0.6 * cock), (0.1, hammer)]), 0.2, 0.2)


def shots() -> Signal:
    """Fires three pops and a cartoon's ricochet."""

    def pop() -> Signal:
        return np.tanh(2 * unit(mix(burst(0.022, 300, 5000), 0.7 * skin(160, 0.025))))

    whine = decay(harmonics(curve(0.4, 3200, 2000, 1400) * wobble(0.4, 45, 0.02), [1, 0.2]), 0.15)
    return room(arrange([(0, pop()), (0.12, pop()), (0.24, pop()), (0.28, 0.25 * whine)]), 0.3, 0.6)
