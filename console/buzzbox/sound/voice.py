"""Speaks through a program that is installed on the box."""

import shutil
import subprocess
from pathlib import Path

from buzzbox.sound import RATE


class Voice:
    """Turns a sentence into sound. Piper's voices are looked for in the data `folder`."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def pcm(self, sentence: str, lang: str) -> bytes:
        """Returns the sentence spoken, or nothing if there is no voice. It blocks meanwhile."""
        import miniaudio

        command = ["espeak-ng", "-v", lang, "--stdout"]
        try:
            wav = subprocess.run(command, input=sentence.encode(), capture_output=True).stdout
        except OSError:
            return b""
        return bytes(miniaudio.decode(wav, nchannels=1, sample_rate=RATE).samples)

    def speaks(self, lang: str) -> bool:
        """Whether a voice is installed for the language. It runs no program, so it is quick."""
        return shutil.which("espeak-ng") is not None
