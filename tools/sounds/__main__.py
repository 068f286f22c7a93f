"""Writes the recordings: `python -m tools.sounds [NAME ...]`, or `make sounds`."""

import sys
import zlib
from pathlib import Path

import numpy as np
import soundfile

from buzzbox.session.buzzers import BUZZERS
from buzzbox.sound import RATE
from buzzbox_engines.sounds import EFFECTS, MUSIC
from tools.sounds import buzzers, effects, music
from tools.sounds.mastering import loudness, master_effect, master_music
from tools.sounds.synthesis import Signal, chance, room

FOLDER = Path(__file__).parents[2] / "console/buzzbox/sound/recordings"
NAMES = (*EFFECTS, *BUZZERS, *MUSIC)


def make(name: str) -> Signal:
    chance.seed(zlib.crc32(name.encode()))  # so that changing one sound changes no other
    if name in MUSIC:
        return master_music(getattr(music, name)())
    if name in BUZZERS:
        dry = getattr(buzzers, name.removeprefix("buzzer-"))()
        return master_effect(room(dry, 0.15, 0.35), buzzers.LONGEST)
    return master_effect(getattr(effects, name.replace("-", "_"))())


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"There is no sound called {unknown[0]}. There are: {', '.join(NAMES)}.")
    for name in names or NAMES:
        signal = make(name)
        soundfile.write(FOLDER / f"{name}.flac", np.round(signal * 32767).astype(np.int16), RATE)
        seconds, peak = len(signal) / RATE, 20 * np.log10(np.abs(signal).max())
        print(f"{name:16}{seconds:6.2f} s {loudness(signal):6.1f} LUFS, peak {peak:5.1f} dBFS")


if __name__ == "__main__":
    main(sys.argv[1:])
