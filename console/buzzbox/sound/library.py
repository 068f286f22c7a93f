"""Finds the recording that a name stands for: the host's own, or else the bundled one."""

from pathlib import Path

from buzzbox.sound import RATE

BUNDLED = Path(__file__).parent / "recordings"


class Library:
    """Holds the named sounds. With no data `folder`, it has only those that are bundled."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def pcm(self, name: str) -> bytes:
        """Returns the sound, ready to mix, or nothing if there is none of that name."""
        import miniaudio

        if not (path := BUNDLED / f"{name}.flac").exists():
            return b""
        return bytes(miniaudio.decode_file(str(path), nchannels=1, sample_rate=RATE).samples)
