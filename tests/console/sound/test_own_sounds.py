"""A host's own sounds, in the data folder."""

import io
import math
import os
import wave
from array import array
from itertools import pairwise

import pytest

from buzzbox.i18n.languages import Words
from buzzbox.sound import RATE
from buzzbox.sound.library import BUNDLED, Library
from buzzbox.sound.preparing import Fault, SoundError, prepared
from tests.recordings import tone, wav


def samples_of(file, original):
    return array("h", prepared(file, original, 10))


def hertz_of(pcm):
    samples = array("h", pcm)
    rises = sum(before < 0 <= after for before, after in pairwise(samples))
    return rises / (len(samples) / RATE)


@pytest.fixture
def sounds(tmp_path):
    (tmp_path / "sounds").mkdir()
    return tmp_path / "sounds"


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44_100, 2), (96_000, 2)])
@pytest.mark.parametrize("peak", [300, 32_000])
def test_any_file_starts_at_once_at_its_own_pitch_and_the_originals_loudness(rate, channels, peak):
    file = wav([0] * (rate // 2) + tone(500, 0.3, peak, rate), rate, channels)
    samples = samples_of(file, wav(tone(500, 0.3, 5000)))
    assert len(samples) / RATE == pytest.approx(0.3, abs=0.006)
    assert hertz_of(samples) == pytest.approx(500, rel=0.03)
    assert max(samples) == pytest.approx(5000, rel=0.06)


def test_a_click_is_left_softer_than_the_original_and_does_not_clip():
    samples = samples_of(wav(tone(1000, 0.002, 1000) + [0] * 5000), wav(tone(500, 0.3, 20_000)))
    assert -4 < 20 * math.log10(max(map(abs, samples)) / 32_768) < -3


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        (b"", Fault.UNREADABLE),
        (b"<html>Not found</html>", Fault.UNREADABLE),
        (wav([]), Fault.UNREADABLE),
        (b"\0\0\0\x1cftypM4A " + bytes(100), Fault.OTHER_FORMAT),
        (wav([0] * 1000), Fault.SILENT),
        (wav([9000, -9000] * 5000, rate=1), Fault.TOO_LONG),  # nearly three hours
    ],
    ids=["empty", "a page", "no samples", "m4a", "silence", "hours"],
)
def test_a_file_that_cannot_be_played_is_refused_with_its_cause(file, fault):
    with pytest.raises(SoundError) as refusal:
        samples_of(file, wav(tone(500, 0.3, 5000)))
    assert refusal.value.fault is fault


def test_a_file_counts_from_when_it_is_dropped_in_until_it_is_taken_out(sounds):
    library, file = Library(sounds.parent), sounds / "Buzzer_horn .WAV"
    original, versions = library.pcm("buzzer-horn"), {library.version("buzzer-horn")}
    for hertz, seconds in (700, 0.3), (1100, 0.4):
        file.write_bytes(wav(tone(hertz, seconds, 9000)))
        assert hertz_of(library.pcm("buzzer-horn")) == pytest.approx(hertz, rel=0.02)
        versions.add(library.version("buzzer-horn"))
    assert len(versions) == 3
    with wave.open(io.BytesIO(library.path("buzzer-horn").read_bytes())) as for_browsers:
        assert for_browsers.readframes(RATE) == library.pcm("buzzer-horn")
    assert len([*(sounds.parent / "sound-cache").iterdir()]) == 1
    file.unlink()
    assert library.pcm("buzzer-horn") == original


def test_each_file_that_is_not_played_gets_one_message_and_the_original_plays(sounds):
    for name in [
        ".DS_Store",
        "Thumbs.db",
        "horn.mp3",
        "fanfair.ogg",
        "zzz.wav",
        "dog.m4a",
        "go.ogg",
        "go.mp3",
    ]:
        (sounds / name).write_bytes(b"no sound")
    os.utime(sounds / "go.ogg", (0, 0))
    with (sounds / "lobby.wav").open("wb") as huge:
        huge.truncate(50_000_001)
    library = Library(sounds.parent)
    expected = {
        "dog.m4a": "cannot play this format",
        "fanfair.ogg": "Did you mean fanfare?",
        "go.mp3": "is damaged",
        "go.ogg": "a newer file",
        "horn.mp3": "Did you mean buzzer-horn?",
        "lobby.wav": "limit of 50 MB",
        "zzz.wav": "No sound has that name.",
    }
    for problem, (file, cause) in zip(library.problems(Words()), expected.items(), strict=True):
        assert problem.startswith(f"sounds/{file}: ")
        assert cause in problem
    assert library.path("go") == BUNDLED / "go.flac"
    assert library.pcm("go") == Library(None).pcm("go") != b""


def test_only_known_names_reach_the_disk(tmp_path):
    library, name = Library(tmp_path), "../recordings/go"
    assert (library.path(name), library.version(name), library.pcm(name)) == (None, "", b"")
