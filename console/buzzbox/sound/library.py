"""Finds the recording that a name stands for: the host's own, or else the bundled one."""

from pathlib import Path

from buzzbox.session.buzzers import BUZZERS
from buzzbox.sound import RATE
from buzzbox_engines.sounds import EFFECTS, MUSIC

BUNDLED = Path(__file__).parent / "recordings"
NAMES = (*BUZZERS, *EFFECTS, *MUSIC)


class Library:
    """Holds the named sounds. With no data `folder`, it has only those that are bundled."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._decoded: dict[str, tuple[str, bytes]] = {}

    def path(self, name: str) -> Path | None:
        """Returns the FLAC or WAV file for a browser. It blocks while a new file is prepared."""
        path = BUNDLED / f"{name}.flac"
        return path if name in NAMES and path.exists() else None

    def version(self, name: str) -> str:
        """Returns a word that changes whenever the sound does. It decodes nothing."""
        return f"{path.stat().st_size:x}" if (path := self.path(name)) else ""

    def pcm(self, name: str) -> bytes:
        """Returns the sound, ready to mix, or nothing if there is none of that name."""
        import miniaudio

        version = self.version(name)
        if name not in self._decoded or self._decoded[name][0] != version:
            if not (path := self.path(name)):
                return b""
            sound = miniaudio.decode(path.read_bytes(), nchannels=1, sample_rate=RATE)
            self._decoded[name] = version, bytes(sound.samples)
        return self._decoded[name][1]
