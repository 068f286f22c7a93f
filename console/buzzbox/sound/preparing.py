"""Makes a host's sound file fit in with the bundled ones: mono, prompt, and just as loud.

The decoders are in C and a file may be damaged, so each is prepared by a process of its own.
This module has both ends: `prepare` starts that process, which runs `main`.
"""

import os
import subprocess
import sys
import wave
from enum import IntEnum
from pathlib import Path

from buzzbox.sound import RATE

PATIENCE_S = 90
CEILING = 22_600  # 3.2 dB under full scale, as the bundled ones are, which leaves room to mix
FAINTEST = 32  # 60 dB under it
STEP = RATE // 200  # 5 ms
WINDOW_STEPS = 40  # the ear adds up about 200 ms of a sound


class Fault(IntEnum):
    """Says why a file cannot be used. The process exits with its number."""

    UNREADABLE = 10
    OTHER_FORMAT = 11
    TOO_BIG = 12
    TOO_LONG = 13
    SILENT = 14
    NOT_SAVED = 15


class SoundError(Exception):
    """A host's file cannot be used."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def prepare(source: Path, original: Path, longest_s: int, target: Path) -> None:
    """Writes `source` to `target` as a WAV that is as loud as `original`. It blocks meanwhile."""
    arguments = map(str, (source, original, longest_s, target))
    command = [sys.executable, "-P", "-m", __name__, *arguments]
    try:
        status = subprocess.run(command, input=b"", capture_output=True, timeout=PATIENCE_S)
    except (subprocess.TimeoutExpired, OSError):
        raise SoundError(Fault.NOT_SAVED) from None
    if code := status.returncode:
        raise SoundError(Fault(code) if code in [*Fault] else Fault.UNREADABLE)


def prepared(file: bytes, original: bytes, longest_s: int) -> bytes:
    """Returns the PCM of a sound file, from its first sound on, and as loud as the original's."""
    import audioop

    pcm = _decoded(file, longest_s)
    if (peak := audioop.max(pcm, 2)) < FAINTEST:
        raise SoundError(Fault.SILENT)
    steps = _steps(pcm)
    # Hiss and the echo that an MP3 puts before a sound are both under a fiftieth of its peak.
    start = next(at for at, step in enumerate(steps) if audioop.max(step, 2) > peak / 50)
    gain = _loudness(_steps(_decoded(original, longest_s))) / _loudness(steps[start:])
    return audioop.mul(b"".join(steps[start:]), 2, min(gain, CEILING / peak))


def _decoded(file: bytes, longest_s: int) -> bytes:
    """It decodes a piece at a time, so that an hour of audio costs no more than the limit does."""
    import miniaudio

    # miniaudio has no decoder for M4A or Opus, and may take their bytes for a noisy MP3.
    if file[4:8] == b"ftyp" or file[28:36] == b"OpusHead":
        raise SoundError(Fault.OTHER_FORMAT)
    pcm = bytearray()
    try:
        for piece in miniaudio.stream_memory(file, nchannels=1, sample_rate=RATE):
            pcm += piece
            if len(pcm) // 2 > (longest_s + 0.2) * RATE:  # an encoder pads a little
                raise SoundError(Fault.TOO_LONG)
    except miniaudio.MiniaudioError:
        raise SoundError(Fault.UNREADABLE) from None
    if not pcm:
        raise SoundError(Fault.UNREADABLE)
    return bytes(pcm)


def _steps(pcm: bytes) -> list[bytes]:
    return [pcm[at : at + 2 * STEP] for at in range(0, len(pcm), 2 * STEP)]


def _loudness(steps: list[bytes]) -> float:
    """Returns the root of the energy in the loudest window."""
    import audioop

    energies = [max(audioop.rms(step, 2), 1) ** 2 for step in steps]
    return float(max(sum(energies[at : at + WINDOW_STEPS]) for at in range(len(steps))) ** 0.5)


def _write(pcm: bytes, target: Path) -> None:
    """The speaker and the web server may both be at it, and neither must find half a file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}")
    try:
        with draft.open("wb") as file:
            with wave.open(file, "wb") as sound:
                sound.setparams((1, 2, RATE, 0, "NONE", ""))
                sound.writeframes(pcm)
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def main(source: str, original: str, longest_s: str, target: str) -> int:
    if hasattr(os, "nice"):
        os.nice(10)  # the table and the phones come first
    try:
        pcm = prepared(Path(source).read_bytes(), Path(original).read_bytes(), int(longest_s))
    except SoundError as error:
        return error.fault
    except OSError:
        return Fault.UNREADABLE
    try:
        _write(pcm, Path(target))
    except OSError:
        return Fault.NOT_SAVED
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
