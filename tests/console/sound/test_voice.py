import math
from array import array
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from buzzbox.setup.voices import check_voices
from buzzbox.sound import RATE
from buzzbox.sound import voice as module
from buzzbox.sound.voice import Voice
from tests.voices import stand_in_voices, tone

FAILS, HANGS = "#!/bin/sh\nexit 3\n", "#!/bin/sh\nexec sleep 60\n"
BABBLES = "#!/bin/sh\necho Wrote nothing.wav\n"


@pytest.fixture
def programs(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "python"))  # with no Piper beside it
    return stand_in_voices(monkeypatch, tmp_path)


@pytest.fixture
def espeak(programs):
    return programs[0]


@pytest.fixture
def piper(programs, tmp_path):
    (tmp_path / "voices").mkdir()
    (tmp_path / "voices/en_US-test-medium.onnx").touch()
    return programs[1]


@pytest.fixture
def voice(programs, tmp_path, parts):
    voice = Voice(tmp_path)
    parts.callback(voice.close)
    return voice


def lasts(pcm, seconds):
    return len(pcm) / 2 / RATE == pytest.approx(seconds, abs=0.045)


@pytest.mark.parametrize("peak", [500, 32000])
def test_speech_is_trimmed_and_brought_to_one_loudness(voice, espeak, peak):
    espeak.plays(tone(0.5, peak))
    pcm = voice.pcm("Seven", "en")
    samples = array("h", pcm)
    assert lasts(pcm, 0.5)
    assert 20 * math.log10(math.hypot(*samples) / len(samples) ** 0.5 / 32768) == pytest.approx(
        -20, abs=1
    )


def test_a_sharp_peak_is_not_clipped(voice, espeak):
    espeak.plays([*tone(0.2, 500), *[20000] * 5, *tone(0.2, 500)])
    assert 25000 < max(array("h", voice.pcm("Two", "en"))) < 30000


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("--version", "--version"),
        ("-w stolen.wav", "-w stolen.wav"),
        ("$(reboot); `id`", "$(reboot); `id`"),
        ("[[h@loU]] [\u200b[a]]", "h@loU a"),
        ('<audio src="x">', 'audio src="x"'),
        ("\x01450S Ann\x00\nBo\u2028Cy\ud800", "450S Ann Bo Cy"),
    ],
)
def test_text_reaches_either_program_as_one_line_of_text(voice, espeak, piper, typed, heard):
    assert voice.pcm(typed, "fa")
    assert voice.pcm(typed, "en")
    assert espeak.heard == piper.heard == [heard]
    assert not any(heard in options for options in espeak.runs + piper.runs)
    assert "-m" not in espeak.runs[0].split()


@pytest.mark.parametrize(
    ("text", "lang"), [("", "en"), ("?!", "en"), ("a" * 1001, "en"), ("Hi", "../en")]
)
def test_no_program_is_run_for_what_cannot_be_said(voice, espeak, text, lang):
    assert (voice.pcm(text, lang), espeak.runs) == (b"", [])


def test_the_cache_forgets_what_was_said_longest_ago(voice, espeak, monkeypatch):
    monkeypatch.setattr(module, "CACHE_BYTES", 4 * len(voice.pcm("a", "en")))
    for text in "bcdaeab":
        voice.pcm(text, "en")
    assert espeak.heard == [*"abcdeb"]


@pytest.mark.parametrize("script", [FAILS, HANGS, BABBLES])
def test_a_broken_espeak_is_silent_and_doctor_warns(voice, espeak, monkeypatch, tmp_path, script):
    monkeypatch.setattr(module, "ESPEAK_TIMEOUT_S", 0.05)
    espeak.becomes(script)
    assert voice.pcm("Seven", "en") == b""
    (finding,) = check_voices(tmp_path)
    assert (finding.status, finding.detail.split()[0]) == ("warning", "espeak-ng")


def test_with_no_program_there_is_no_voice(voice, piper, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert (voice.speaks("en"), voice.pcm("Seven", "en")) == (False, b"")
    assert [finding.detail for finding in check_voices(tmp_path)] == [
        "espeak-ng is not installed.",
        "en_US-test-medium.onnx needs Piper, which is missing.",
    ]


def test_piper_alone_speaks_only_its_voices_language(voice, espeak, piper, monkeypatch):
    espeak.path.unlink()
    monkeypatch.setenv("PATH", str(piper.path.parent))
    assert (voice.speaks("en"), voice.speaks("ja")) == (True, False)


def test_one_piper_serves_every_thread_and_leaves_no_file(voice, espeak, piper):
    with ThreadPoolExecutor(4) as threads:
        said = list(threads.map(voice.pcm, "12345678", ["en"] * 8))
    assert all(lasts(pcm, 0.3) for pcm in said)
    assert (sorted(piper.heard), len(piper.runs), espeak.runs) == ([*"12345678"], 1, [])
    folder = Path(piper.runs[0].split()[-1])
    assert list(folder.iterdir()) == []
    voice.close()
    assert not folder.exists()


def test_piper_can_be_started_before_it_is_needed(voice, espeak, piper):
    voice.prepare("ja")
    voice.prepare("en")
    assert (len(piper.runs), espeak.runs) == (1, [])


@pytest.mark.parametrize("script", [FAILS, HANGS, BABBLES, "not a program"])
def test_espeak_takes_over_from_a_broken_piper(voice, piper, monkeypatch, tmp_path, caplog, script):
    monkeypatch.setattr(module, "PIPER_TIMEOUT_S", 0.05)
    piper.becomes(script)
    assert lasts(voice.pcm("Annabel", "en"), 0.1)
    assert lasts(voice.pcm("Bo", "en"), 0.1)
    assert caplog.text.count("Piper cannot speak with en_US-test-medium.onnx") == 1
    assert "Annabel" not in caplog.text
    assert [finding.status for finding in check_voices(tmp_path)] == ["ok", "warning"]


def test_doctor_names_each_voice(piper, tmp_path):
    assert [finding[1:3] for finding in check_voices(tmp_path)] == [
        ("ok", "espeak-ng speaks en, ja, fa."),
        ("ok", "Piper speaks en with en_US-test-medium.onnx."),
    ]
