"""Speaks through espeak-ng, or through Piper where the owner has installed one of its voices.

Both are under the GPL, so they are run as programs and never imported.
"""

import audioop
import logging
import math
import os
import shutil
import subprocess
import sys
import threading
import unicodedata
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from buzzbox.i18n.speech import LONGEST_SENTENCE
from buzzbox.i18n.text import NON_JOINER
from buzzbox.sound import RATE

VOICES = "voices"  # in the data folder
# Slower than the usual 175 words a minute, for children. f3 is one of its women's voices.
ESPEAK_OPTIONS = {
    "en": ("-v", "en-us+f3", "-s", "150"),
    "ja": ("-v", "ja+f3", "-s", "150"),
    "fa": ("-v", "fa+f3", "-s", "150"),
}
ESPEAK_TIMEOUT_S = 5.0
PIPER_TIMEOUT_S = 30.0  # the first sentence waits for the model to load
CACHE_BYTES = 8_000_000  # two minutes of speech
IN_MEMORY = Path("/dev/shm")

FULL_SCALE = 32767
SPEECH_RMS = FULL_SCALE * 10 ** (-19.5 / 20)  # which measures about -20 LUFS
HIGHEST_PEAK = FULL_SCALE * 10 ** (-1 / 20)
FRAME_BYTES = 2 * RATE // 100  # 10 ms
SILENT_BELOW = 0.01  # of the loudest frame

log = logging.getLogger(__name__)


class VoiceError(Exception):
    """A speech program gave no sound. The message never holds what it was to say."""


class Voice:
    """Turns a sentence into sound. Piper's voices are looked for in the data `folder`.

    Any thread may use it. What it has said is kept in memory alone, since names are among it.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._pipers: dict[str, Piper | None] = {}
        self._cache: OrderedDict[tuple[str, str], bytes] = OrderedDict()
        self._lock = threading.Lock()  # never held while a program speaks

    def speaks(self, lang: str) -> bool:
        """Whether a voice is installed for the language. It runs no program, so it is quick."""
        has_espeak = lang in ESPEAK_OPTIONS and shutil.which("espeak-ng") is not None
        return has_espeak or self._piper(lang) is not None

    def pcm(self, sentence: str, lang: str) -> bytes:
        """Returns the sentence spoken, or nothing if there is no voice. It blocks meanwhile."""
        if len(sentence) > LONGEST_SENTENCE:
            return b""
        key = text, lang = _only_text(sentence), lang
        if not any(map(str.isalnum, text)):
            return b""
        with self._lock:
            if key in self._cache:
                self._cache.move_to_end(key)
                return self._cache[key]
        pcm = _levelled(self._spoken(text, lang))
        if 0 < len(pcm) <= CACHE_BYTES // 4:  # or one long question would push out every call
            with self._lock:
                self._cache[key] = pcm
                while sum(map(len, self._cache.values())) > CACHE_BYTES:
                    self._cache.popitem(last=False)
        return pcm

    def prepare(self, lang: str) -> None:
        """Has Piper load its model now, or the first sentence would come seconds late."""
        if self._piper(lang):
            self.pcm("1", lang)

    def close(self) -> None:
        """Stops Piper, which would also stop by itself once this process had gone."""
        with self._lock:
            pipers, self._pipers = self._pipers, {}
        for piper in filter(None, pipers.values()):
            piper.close()

    def _spoken(self, text: str, lang: str) -> bytes:
        if piper := self._piper(lang):
            try:
                return piper.say(text)
            except VoiceError as error:
                log.warning("%s It is left out until the next start.", error)
                self._pipers[lang] = None
        try:
            return espeak(text, lang)
        except VoiceError:
            return b""  # everything is on screen too, and `doctor` says why

    def _piper(self, lang: str) -> "Piper | None":
        with self._lock:
            if lang not in self._pipers:
                model = piper_model(self._folder, lang)
                program = model and piper_program()
                self._pipers[lang] = Piper(program, model) if program and model else None
            return self._pipers[lang]


def espeak(text: str, lang: str) -> bytes:
    """Runs espeak-ng once. The text goes to its input, so it cannot be taken for an option."""
    if lang not in ESPEAK_OPTIONS:
        raise VoiceError("espeak-ng is not set up for this language.")
    command = ("espeak-ng", *ESPEAK_OPTIONS[lang], "-b", "1", "--stdin", "--stdout")
    try:
        ran = subprocess.run(
            command, input=f"{text}\n".encode(), capture_output=True, timeout=ESPEAK_TIMEOUT_S
        )
    except FileNotFoundError:
        raise VoiceError("espeak-ng is not installed.") from None
    except OSError as error:
        raise VoiceError(f"espeak-ng cannot be run: {error.strerror}.") from None
    except subprocess.TimeoutExpired:
        raise VoiceError(f"espeak-ng took more than {ESPEAK_TIMEOUT_S:g} s.") from None
    if ran.returncode:
        raise VoiceError(f"espeak-ng failed with status {ran.returncode}.")
    return _decoded(ran.stdout, "espeak-ng")


def piper_model(folder: Path | None, lang: str) -> Path | None:
    """Finds the first voice, by name, that is for the language: en_US-ljspeech-medium.onnx."""
    with suppress(OSError):
        models = sorted((folder / VOICES).glob("*.onnx")) if folder else []
        return next((each for each in models if each.name.startswith(f"{lang}_")), None)
    return None


def piper_program() -> str | None:
    """Finds Piper beside this Python, where the `piper` extra puts it, or else on the PATH."""
    return shutil.which("piper", path=Path(sys.executable).parent) or shutil.which("piper")


class Piper:
    """Keeps one `piper` running, because loading its model takes longer than a sentence does.

    Its raw output does not mark where a sentence ends. So it is asked for a file a sentence, in a
    private folder that on Linux is in memory, and each file is removed as soon as it is read.
    """

    def __init__(self, program: str, model: Path) -> None:
        self._program, self._model = program, model
        self._running: tuple[subprocess.Popen[bytes], TemporaryDirectory[str]] | None = None
        self._lock = threading.RLock()

    def say(self, text: str) -> bytes:
        with self._lock:
            try:
                return _decoded(self._wav(text), "Piper")
            except (OSError, VoiceError):
                self.close()
                raise VoiceError(f"Piper cannot speak with {self._model.name}.") from None

    def close(self) -> None:
        if running := self._running:
            running[0].kill()  # first, since a thread that waits for it has the lock
        with self._lock:
            if self._running:
                (process, folder), self._running = self._running, None
                with folder, suppress(OSError), process:
                    process.kill()

    def _wav(self, text: str) -> bytes:
        process, folder = self._running = self._running or self._start()
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(PIPER_TIMEOUT_S, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(f"{text}\n".encode())
            process.stdin.flush()
            for line in process.stdout:
                if line.rstrip().endswith(b".wav"):  # it names each file that it has finished
                    for path in Path(folder.name).iterdir():
                        wav = path.read_bytes()
                        path.unlink()
                        return wav
            return b""
        finally:
            watchdog.cancel()

    def _start(self) -> tuple["subprocess.Popen[bytes]", "TemporaryDirectory[str]"]:
        in_memory = IN_MEMORY if os.access(IN_MEMORY, os.W_OK) else None
        folder = TemporaryDirectory(prefix="buzzbox-", dir=in_memory)
        try:
            process = subprocess.Popen(
                (self._program, "--model", self._model.absolute(), "--output_dir", folder.name),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=os.environ | {"PYTHONUTF8": "1"},
            )
        except OSError:
            folder.cleanup()
            raise
        if sys.platform != "win32":
            with suppress(OSError):  # it takes every core, and the game comes first
                os.setpriority(os.PRIO_PROCESS, process.pid, 10)
        return process, folder


def _only_text(sentence: str) -> str:
    """Makes one line with no markup in it.

    Both programs take what is between [[ and ]] as phonemes. espeak-ng takes Ctrl-A as the start
    of a command, and would take <tags> as SSML if it were given -m.
    """

    def is_text(each: str) -> bool:
        return each == NON_JOINER or (unicodedata.category(each)[0] != "C" and each not in "[]<>")

    return " ".join("".join(each if is_text(each) else " " for each in sentence).split())


def _decoded(wav: bytes, program: str) -> bytes:
    import miniaudio

    try:
        return bytes(miniaudio.decode(wav, nchannels=1, sample_rate=RATE).samples)
    except miniaudio.MiniaudioError:
        raise VoiceError(f"{program} gave no sound.") from None


def _levelled(pcm: bytes) -> bytes:
    """Trims the silence from both ends, and makes the speech as loud as the effects."""
    starts = range(0, len(pcm), FRAME_BYTES)
    levels = {at: audioop.rms(pcm[at : at + FRAME_BYTES], 2) for at in starts}
    floor = max(levels.values(), default=0) * SILENT_BELOW
    if not (heard := [at for at, level in levels.items() if level > floor]):
        return b""
    pcm = pcm[max(heard[0] - FRAME_BYTES, 0) : heard[-1] + 2 * FRAME_BYTES]
    rms = math.sqrt(sum(levels[at] ** 2 for at in heard) / len(heard))  # pauses do not count
    return audioop.mul(pcm, 2, min(SPEECH_RMS / rms, HIGHEST_PEAK / audioop.max(pcm, 2)))
