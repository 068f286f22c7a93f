"""`demo --audio`, and the speaker in `box.toml` and `doctor`."""

import json
from pathlib import Path

import pytest

from buzzbox.config.validate import read_box
from buzzbox.errors import InputError
from buzzbox_engines.events import MS, SECOND
from tests.hearing import Hum, Recording

SHORT_GAME = "demo slowest --seats 2 --set lives=1 --seed 1 --facts"
SEAT = "[[seat]]\nkeys = [17]\n[table]\n"


def test_a_demos_audio_keeps_the_time_of_its_facts_and_does_not_change_them(run, monkeypatch):
    monkeypatch.setattr("buzzbox.sound.voice.Voice", lambda folder: Hum())
    status, out, _ = run(f"{SHORT_GAME} --audio room.wav")
    assert (status, out) == run(SHORT_GAME)[:2]
    facts, room = [*map(json.loads, out.splitlines())], Recording.read("room.wav")
    cue_us = next(fact["at_us"] for fact in facts if fact["fact"] == "cue")
    assert room.onset_us(cue_us - 200 * MS) == pytest.approx(cue_us + 3 * MS, abs=3 * MS)
    assert room.length_us == pytest.approx(facts[-1]["at_us"] + 4 * SECOND, abs=100 * MS)
    assert 3000 < room.peak() < 32767


@pytest.mark.parametrize(
    ("path", "why"), [("no/a.wav", "there is no folder no"), (".", "a folder")]
)
def test_audio_that_cannot_be_written_is_refused_before_the_game(run, path, why):
    status, out, said = run(f"{SHORT_GAME} --audio {path}")
    assert (status, out, said.count("\n")) == (2, "", 1)
    assert why in said


@pytest.mark.parametrize(
    ("written", "name"),
    [("true", ""), ('"Yes"', ""), ('" USB "', "USB"), ("false", None), ('"off"', None)],
)
def test_a_speaker_is_the_default_device_or_a_named_one(run, written, name):
    Path("box.toml").write_text(f"{SEAT}speaker = {written}")
    assert read_box(Path("box.toml")).table.speaker_name == name


@pytest.mark.parametrize("written", ["18", '["USB"]', '"a\\u0000"'])
def test_a_speaker_is_no_pin(run, written):
    Path("box.toml").write_text(f"{SEAT}speaker = {written}")
    with pytest.raises(InputError, match=r"table speaker is .* must be true, or part of a"):
        read_box(Path("box.toml"))


def test_doctor_says_why_a_laptop_has_no_sound(run, monkeypatch):
    monkeypatch.setenv("BUZZBOX_SPEAKER", "gramophone")
    checks = json.loads(run("doctor --json")[1])["checks"]
    (speaker,) = (check for check in checks if check["check"] == "speaker")
    assert speaker["status"] == "warning"
    assert "'gramophone' in its name" in speaker["detail"] or "no sound system" in speaker["detail"]
