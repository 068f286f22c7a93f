"""Stands in for espeak-ng and Piper, as programs that note what they are given and play a tone."""

import math
import os
import wave
from array import array

ESPEAK = """#!/bin/sh
here=${0%/*}
echo "$*" >>"$here/espeak-ng.options"
cat >>"$here/espeak-ng.heard"
cat "$here/espeak-ng.wav"
"""
PIPER = """#!/bin/sh
here=${0%/*}
echo "$*" >>"$here/piper.options"
while read -r line; do
    echo "$line" >>"$here/piper.heard"
    cp "$here/piper.wav" "$4/1.wav"
    echo "INFO:__main__:Wrote $4/1.wav" >&2
done
"""
THEIR_RATE = 22_050


class StandIn:
    def __init__(self, folder, name, script, seconds):
        self.path = folder / name
        self.becomes(script)
        self.plays(tone(seconds))

    def becomes(self, script):
        self.path.write_text(script)
        self.path.chmod(0o755)

    def plays(self, samples):
        """The samples come between half-seconds of silence."""
        with wave.open(f"{self.path}.wav", "wb") as file:
            file.setparams((1, 2, THEIR_RATE, 0, "NONE", ""))
            silence = bytes(THEIR_RATE // 2 * 2)
            file.writeframes(silence + array("h", samples).tobytes() + silence)

    @property
    def heard(self):
        return self._lines(".heard")

    @property
    def runs(self):
        return self._lines(".options")

    def _lines(self, suffix):
        path = self.path.with_suffix(suffix)
        return path.read_text("utf-8").splitlines() if path.exists() else []


def tone(seconds, peak=8000):
    return [round(peak * math.sin(at / 8)) for at in range(int(THEIR_RATE * seconds))]


def stand_in_voices(monkeypatch, folder):
    """Returns espeak-ng, whose tone lasts 0.1 s, and Piper, whose tone lasts 0.3 s."""
    (folder := folder / "programs").mkdir(exist_ok=True)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return StandIn(folder, "espeak-ng", ESPEAK, 0.1), StandIn(folder, "piper", PIPER, 0.3)
