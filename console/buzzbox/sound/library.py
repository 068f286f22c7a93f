"""Finds the recording that a name stands for: the host's own, or else the bundled one.

The host's files lie in `sounds/` in the data folder, as they were given. What is played is a WAV
that is prepared from each, once, and kept in `sound-cache/`.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from buzzbox.i18n.languages import Words
from buzzbox.session.buzzers import BUZZERS
from buzzbox.sound import RATE
from buzzbox.sound.preparing import Fault, SoundError, prepare
from buzzbox.textfiles import MB
from buzzbox_engines.sounds import CLOCK, EFFECTS, MUSIC

BUNDLED = Path(__file__).parent / "recordings"
NAMES = (*BUZZERS, *EFFECTS, *MUSIC)
SUFFIXES = (".wav", ".mp3", ".flac", ".ogg")
LIMIT_MB = 50
LONGEST_EFFECT_S, LONGEST_MUSIC_S = 10, 300

_SUFFIX_BY_START = {b"RIFF": ".wav", b"FORM": ".wav", b"fLaC": ".flac", b"OggS": ".ogg"}
_LITTER = ("thumbs.db", "desktop.ini")


class Library:
    """Holds the named sounds. With no data `folder`, it has only those that are bundled."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._decoded: dict[str, tuple[str, bytes]] = {}
        self._faults: dict[Path, Fault] = {}  # by the prepared file that could not be made

    def path(self, name: str) -> Path | None:
        """Returns the FLAC or WAV file for a browser. It blocks while a new file is prepared."""
        if name not in NAMES:
            return None
        if own := self.own_file(name):
            with suppress(SoundError):
                return self._prepared(name, own)
        return _bundled(name)

    def version(self, name: str) -> str:
        """Returns a word that changes whenever the sound does. It decodes nothing."""
        return _stamp(self.own_file(name) or _bundled(name)) if name in NAMES else ""

    def pcm(self, name: str) -> bytes:
        """Returns the sound, ready to mix, or nothing if there is none of that name."""
        import miniaudio

        if not (version := self.version(name)):
            return b""
        if name not in self._decoded or self._decoded[name][0] != version:
            try:
                file = (self.path(name) or _bundled(name)).read_bytes()
                sound = miniaudio.decode(file, nchannels=1, sample_rate=RATE)
            except (OSError, miniaudio.MiniaudioError):  # it was replaced again just now
                return b""
            self._decoded[name] = version, bytes(sound.samples)
        return self._decoded[name][1]

    def own_file(self, name: str) -> Path | None:
        """Returns the host's file for a sound, usable or not. Of several, the newest counts."""
        return max(self._own_files(name), key=_changed_ns, default=None)

    def replace(self, name: str, upload: Path) -> None:
        """Moves a file into the folder, or raises `SoundError` and leaves all as it was."""
        assert self._folder is not None
        self._prepared(name, upload)
        with upload.open("rb") as file:
            suffix = _SUFFIX_BY_START.get(file.read(4), ".mp3")
        (self._folder / "sounds").mkdir(exist_ok=True)
        kept = upload.replace(self._folder / "sounds" / f"{name}{suffix}")
        for earlier in self._own_files(name):
            if not earlier.samefile(kept):  # some disks ignore the case of names
                earlier.unlink()

    def restore(self, name: str) -> None:
        """Deletes the host's files for a sound."""
        for file in (*self._own_files(name), *self._cached(name)):
            file.unlink(missing_ok=True)

    def is_replaced(self, name: str) -> bool:
        """Whether the host has a file for it that can be played."""
        return self.path(name) != _bundled(name)

    def problems(self, _: Words) -> Iterator[str]:
        """Prepares every file in the folder, and yields a message for each that is not played."""
        for file in sorted(self._listing()):
            if problem := self._problem_with(file, _):
                shown = "".join(each if each.isprintable() else "?" for each in file.name)
                yield f"{_.value(f'sounds/{shown}')}: {problem}"

    def _problem_with(self, file: Path, _: Words) -> str | None:
        from difflib import get_close_matches

        if (name := _as_a_name(file.stem)) not in NAMES:
            # "horn" is far from "buzzer-horn", letter by letter.
            meant = {each.removeprefix("buzzer-"): each for each in NAMES} | {n: n for n in NAMES}
            if near := get_close_matches(name.partition(".")[0], meant, 1):
                return _("No sound has that name. Did you mean {name}?", name=meant[near[0]])
            return _("No sound has that name.")
        if file.suffix.lower() not in SUFFIXES:
            return explain(Fault.OTHER_FORMAT, name, _)
        if file != self.own_file(name):
            return _("There is a newer file for the same sound.")
        try:
            self._prepared(name, file)
        except SoundError as error:
            return f"{explain(error.fault, name, _)} {_('The original plays instead.')}"
        return None

    def _prepared(self, name: str, source: Path) -> Path:
        assert self._folder is not None
        target = self._folder / "sound-cache" / f"{name}.{_stamp(source)}.wav"
        if target in self._faults:
            raise SoundError(self._faults[target])
        if not _stamp(target):
            try:
                if source.stat().st_size > LIMIT_MB * MB:
                    raise SoundError(Fault.TOO_BIG)
                prepare(source, _bundled(name), _longest_s(name), target)
            except OSError:
                raise SoundError(Fault.UNREADABLE) from None
            except SoundError as error:
                self._faults[target] = error.fault
                raise
            for stale in {*self._cached(name)} - {target}:
                with suppress(OSError):
                    stale.unlink()
        return target

    def _cached(self, name: str) -> list[Path]:
        return [*(self._folder / "sound-cache").glob(f"{name}.*.wav")] if self._folder else []

    def _own_files(self, name: str) -> list[Path]:
        return [file for file in self._listing() if _sound_in(file) == name]

    def _listing(self) -> list[Path]:
        """The folder is read afresh each time, so a file that is dropped into it counts at once."""
        if self._folder is None:
            return []
        try:
            with os.scandir(self._folder / "sounds") as entries:
                return [_as_a_path(each.path) for each in entries if _is_meant(each)]
        except OSError:
            return []


def explain(fault: Fault, name: str, _: Words) -> str:
    """Tells the host why a file cannot be this sound."""
    match fault:
        case Fault.UNREADABLE:
            return _("The file is damaged, or is not WAV, MP3, FLAC or Ogg Vorbis.")
        case Fault.OTHER_FORMAT:
            return _("The box cannot play this format. Save it as WAV, MP3, FLAC or Ogg Vorbis.")
        case Fault.TOO_BIG:
            return _("The file is over the limit of {size} MB.", size=LIMIT_MB)
        case Fault.TOO_LONG:
            return _("The sound is over the limit of {seconds} seconds.", seconds=_longest_s(name))
        case Fault.SILENT:
            return _("The file holds only silence.")
        case Fault.NOT_SAVED:
            return _("The box could not store the sound. Its disk may be full.")


def _bundled(name: str) -> Path:
    return BUNDLED / f"{name}.flac"


def _longest_s(name: str) -> int:
    return LONGEST_MUSIC_S if name in MUSIC and name != CLOCK else LONGEST_EFFECT_S


def _is_meant(entry: os.DirEntry[str]) -> bool:
    """Leaves out folders, and what macOS and Windows drop into them."""
    return entry.is_file() and entry.name[0] != "." and entry.name.lower() not in _LITTER


def _as_a_name(stem: str) -> str:
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", stem).lower()).strip("-")


# These two are cached, since the speaker looks through the folder before each sound.
_as_a_path = lru_cache(maxsize=1000)(Path)


@lru_cache(maxsize=1000)
def _sound_in(file: Path) -> str | None:
    return _as_a_name(file.stem) if file.suffix.lower() in SUFFIXES else None


def _changed_ns(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0


def _stamp(file: Path) -> str:
    try:
        status = file.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns:x}-{status.st_size:x}"
