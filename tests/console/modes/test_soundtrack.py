"""What a speaker plays round the games, and that a demo's sounds keep time with its facts."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from buzzbox.cli.main import buzzbox
from buzzbox.core.capabilities import SPEAKER
from buzzbox.modes.kiosk import Phase
from buzzbox.session.commands import Interrupt
from buzzbox.session.match import Stage
from buzzbox.sound.voice import Voice
from buzzbox_engines.events import MS
from tests.boxes import Box, three_key_box
from tests.hearing import Ears, Hum, Recording
from tests.remembering import RememberingBox


def test_the_lobby_has_music_greets_each_player_and_reads_the_rules(parts):
    box = Box(parts, three_key_box())
    ears = Ears(box)
    box.tap(1)
    box.tap(2)
    assert (ears.effects, ears.music) == (["join", "join"], "lobby")
    box.choose(1, "Last one loses", "How to play")
    box.select(1, "Page 2")
    assert ears.said[-1] == "The slowest loses the round"
    assert ears.player.is_speaking
    box.choose(1, "Page 2")
    assert not ears.player.is_speaking


def test_a_pause_silences_the_voice(parts):
    box = Box(parts, three_key_box(), "slowest")
    ears = Ears(box)
    box.tap(1)
    box.wait_for("round")
    box.wait(1000)
    assert (ears.said, ears.player.is_speaking) == (["Too early, Red Star!"], True)
    box.send(Interrupt())
    box.wait(20)
    assert box.session.match.stage is Stage.PAUSED
    assert (ears.player.is_speaking, ears.music) == (False, None)


def test_a_kiosk_attracts_in_silence_and_teaches_aloud(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(), kiosk=("fiesen7",))
    ears = Ears(box)
    box.wait(14_000)
    assert box.session.running
    assert ears.heard == []
    box.tap(1)
    assert (ears.effects, ears.music) == (["join"], "lobby")
    box.wait_until(lambda: box.mode.phase is Phase.TEACHING)
    assert ears.said[0].startswith("Count together")


def test_a_kiosk_with_a_speaker_leaves_a_long_card_up_until_it_is_read(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(), kiosk=("fiesen7",))
    outputs = box.session.capabilities.outputs | {SPEAKER}
    box.session.capabilities = replace(box.session.capabilities, outputs=outputs)
    box.tap(1)
    box.wait_until(lambda: box.mode.phase is Phase.TEACHING)
    box.wait(5500)  # a silent kiosk turns the card after 4 s
    assert "Count together" in box.reads()
    box.wait(2000)
    assert "Flip a card" in box.reads()


# The files of `demo --audio`

SOON_US = 60 * MS  # a recording may take a moment to swell


@pytest.fixture
def demo(tmp_path, monkeypatch):
    """Plays a game with a voice that needs no program, and returns its facts and its sound."""
    monkeypatch.setattr(Voice, "pcm", lambda self, *words: Hum().pcm(*words))

    def play(*arguments):
        path = tmp_path / "room.wav"
        result = CliRunner().invoke(buzzbox, ["demo", *arguments, "--facts", "--audio", str(path)])
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()], Recording.read(path)

    return play


def assert_begins_at(recording, at_us):
    """The last sound may still be dying away, so this one has only to stand out from it."""
    before = recording.peak(at_us - 20 * MS, at_us - MS)
    assert recording.peak(at_us - MS, at_us + SOON_US) > max(3 * before, 500), at_us


def test_each_card_and_call_is_heard_at_its_fact_and_a_gun_is_silent(demo):
    facts, recording = demo("fiesen7", "--seats", "2", "--seed", "1", "--set", "cards_each=5")
    guns = [at for at, fact in enumerate(facts) if fact.get("card") == "gun"]
    others = [f for f in facts if f["fact"] in ("flip", "call") and f.get("card") != "gun"]
    assert guns
    assert len(others) > 8
    for fact in others:
        assert_begins_at(recording, fact["at_us"])
    for at in guns:
        assert recording.peak(facts[at]["at_us"], facts[at + 1]["at_us"] - MS) == 0


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (("slowest", "--set", "rounds=2"), {"cue", "round"}),
        pytest.param(("quiz", "--set", "target=2"), {"arm", "answer"}, marks=pytest.mark.sweep),
    ],
)
def test_a_cue_and_its_verdict_are_heard_at_their_facts(demo, arguments, names):
    facts, recording = demo(*arguments, "--seats", "2", "--seed", "1")
    heard = [fact for fact in facts if fact["fact"] in names]
    assert {fact["fact"] for fact in heard} == names
    for fact in heard:
        assert_begins_at(recording, fact["at_us"])
