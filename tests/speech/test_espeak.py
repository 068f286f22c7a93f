"""Runs the real espeak-ng, and reads the phonemes that it makes of what the box gives it."""

import subprocess
from array import array

import pytest

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.speech import for_the_box
from buzzbox.setup.voices import check_voices
from buzzbox.sound import RATE
from buzzbox.sound.voice import ESPEAK_OPTIONS, Voice
from buzzbox_engines.words import plain
from tests import spoken


def phonemes(messages, lang):
    text = "\n".join(for_the_box(messages, LANGUAGES[lang]))
    command = ("espeak-ng", *ESPEAK_OPTIONS[lang], "-q", "-x")
    written = subprocess.check_output(command, input=text, encoding="utf-8")
    return written.translate(str.maketrans("", "", "',")).strip()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_language_is_spoken_at_once_and_unclipped(lang):
    (text,) = for_the_box([plain("5, 6, 7")], LANGUAGES[lang])
    samples = array("h", Voice(None).pcm(text, lang))
    assert 1 < len(samples) / RATE < 4
    assert 8000 < max(map(abs, samples)) < 30000
    for edge in samples[: RATE // 20], samples[-RATE // 20 :]:
        assert max(map(abs, edge)) > 50


@pytest.mark.parametrize(
    ("lang", "value", "expected"),
    [
        ("en", -3, "maIn@s Tri:"),
        ("ja", 7, "nana"),
        ("ja", -2, "mainasu ni"),
        ("fa", 9, "noh"),
        ("fa", -7, "manfi haft"),
    ],
)
def test_numbers_are_said_as_a_child_would_count(lang, value, expected):
    assert phonemes([plain(value)], lang) == expected


def test_no_japanese_is_spelt_out_in_english():
    cards = [each for game in spoken.GAMES for each in spoken.on_the_rule_cards(game)]
    letters = [chr(code) for code in range(ord("ァ"), ord("ヶ") + 1)]
    pairs = [plain(one + two) for one in letters for two in "ァョッー"]
    numbers = map(plain, range(101))
    assert "(en)" not in phonemes([*spoken.NAMES, *cards, *pairs, *numbers], "ja")


@pytest.mark.parametrize(
    ("typed", "as_text"),
    [("[[h@loU]]", "h@loU"), ("\x01450S hello", "450S hello"), ("<break/> hi", "break/ hi")],
)
def test_markup_is_read_out_and_not_obeyed(typed, as_text):
    assert Voice(None).pcm(typed, "en") == Voice(None).pcm(as_text, "en") != b""


def test_an_option_is_read_out_and_not_obeyed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(Voice(None).pcm("-w made.wav", "en")) > RATE
    assert list(tmp_path.iterdir()) == []


def test_doctor_finds_it(tmp_path):
    assert [finding.status for finding in check_voices(tmp_path)] == ["ok"]
