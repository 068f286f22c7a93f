"""Which place sounds, a cue by sound, and timed speech, on a whole box in virtual time."""

from dataclasses import replace

import pytest

from buzzbox.hardware.pipeline import Attachment
from buzzbox.modes.service import OpenService
from buzzbox.modes.service import TestParts as StartTest
from buzzbox.session.commands import ChangeSetting
from buzzbox.sound.messages import Failed, Opened
from buzzbox_engines.contract import Outcome
from buzzbox_engines.emblems import DING
from buzzbox_engines.events import HOST, MS, SPEAKING, SPOKEN, TABLE, Act, Action, Shown
from buzzbox_engines.registry import game_named
from buzzbox_engines.sounds import SILENCE
from buzzbox_engines.views import Speech, View, any_key
from buzzbox_engines.words import plain
from tests.boxes import Box, kiosk_of, one_key_box
from tests.hearing import LETTER_MS, Ears

PIEZO_PIN = 18


class Presses(tuple):
    """Is a game's state: all that it has been sent."""

    racing = cues = ()
    deadline_us = winners = None


def game_that_shows(**heard):
    """Each press makes what is `heard` new."""

    def draw(state):
        count = sum(act.seat != HOST for act in state)
        new = {k: v if k == "music" else replace(v, take=count) for k, v in heard.items() if count}
        return View((), any_key(Action("press"), plain("press")), **new)

    return replace(
        game_named("slowest"),
        start=lambda *_: Outcome(Presses()),
        step=lambda state, event: Outcome(Presses((*state, event))),
        look=lambda state, viewer: state,
        draw=draw,
        admit=None,
        scene=None,
    )


def with_ears(parts, game, **table):
    box = Box(parts, one_key_box(**{"speaker": True, **table}), game)
    return box, Ears(box)


def piezo_sounds(box):
    return bool(box.virtual.pins.pin(PIEZO_PIN).frequency)


def test_a_page_has_the_sound_or_else_the_speaker_or_else_the_piezo(parts):
    box, ears = with_ears(parts, game_that_shows(sound=DING, music="lobby"), piezo=PIEZO_PIN)

    def who_sounds():
        box.wait(3000)
        ears.heard.clear()
        box.tap(1)
        return ears.effects, piezo_sounds(box)

    assert who_sounds() == (["ding"], False)
    box.virtual.pipeline.outputs.page_has_the_sound = True
    assert who_sounds() == ([], False)
    assert ears.recording.peak(box.clock.now_us - 500 * MS) == 0
    box.virtual.pipeline.outputs.page_has_the_sound = False
    box.wait(1)
    assert (ears.effects, ears.music) == ([], "lobby")  # what was missed is not played late

    ears.player.news.append(Failed("unplugged"))
    assert who_sounds() == ([], True)
    assert [*map(str, box.virtual.pipeline.dispatcher.notices)] == ["Table speaker: lost"]
    ears.player.news.append(Opened("back"))
    assert who_sounds() == (["ding"], False)
    assert not box.virtual.pipeline.dispatcher.notices


def test_a_laptop_with_no_sound_device_makes_no_fuss(parts):
    box, ears = with_ears(parts, None, speaker=None)
    ears.player.news.append(Failed("no device"))
    box.wait(10)
    assert not box.virtual.pipeline.outputs.speaker_works
    assert not box.virtual.pipeline.dispatcher.notices


def test_a_sound_for_the_piezo_alone_is_nothing_on_a_speaker(parts):
    box, ears = with_ears(parts, game_that_shows(sound=replace(DING, name=SILENCE)))
    box.tap(1)
    assert ears.recording.peak() == 0


def test_the_service_menu_tests_the_piezo_and_then_the_speaker(parts):
    config = one_key_box(piezo=PIEZO_PIN, speaker=True, host_key=4)
    box = Box(parts, config, session=kiosk_of(config.capabilities, ["slowest"]))
    ears = Ears(box)
    box.send(OpenService())
    box.send(StartTest("lamps"))
    box.wait(50)
    assert ("piezo" in box.reads(), piezo_sounds(box), ears.effects) == (True, True, [])
    box.wait(1500)
    assert ("speaker" in box.reads(), piezo_sounds(box), ears.effects) == (True, False, ["go"])


def speech_told_to(box):
    acts = [act for act in box.session.match.state.inner if isinstance(act, Act)]
    return [(act.action, act.at_us - acts[0].at_us) for act in acts if act.seat == HOST]


HELLO = Speech((plain("hello"),), after_ms=200, timed=True)


def test_the_game_is_told_when_timed_speech_begins_and_ends(parts):
    box, _ = with_ears(parts, game_that_shows(speech=HELLO))
    box.tap(1)
    box.wait(1000)
    (begun, begun_us), (ended, ended_us) = speech_told_to(box)
    assert (begun, ended) == (Action(SPEAKING, 1), Action(SPOKEN, 1))
    assert begun_us == pytest.approx(200 * MS, abs=70 * MS)
    assert ended_us - begun_us == pytest.approx(len("hello") * LETTER_MS * MS, abs=50 * MS)


def test_speech_is_over_when_its_speaker_is_lost(parts):
    box, ears = with_ears(parts, game_that_shows(speech=HELLO))
    box.tap(1)
    box.wait_until(lambda: speech_told_to(box))
    ears.player.news.append(Failed("unplugged"))
    box.wait(5)
    assert [action.name for action, _ in speech_told_to(box)] == [SPEAKING, SPOKEN]


def test_a_voice_that_is_turned_off_says_and_reports_nothing(parts):
    box, ears = with_ears(parts, game_that_shows(speech=HELLO))
    box.send(ChangeSetting("voice", 0))
    box.tap(1)
    box.wait(1000)
    assert (speech_told_to(box), ears.recording.peak()) == ([], 0)


class Onlooker(Attachment):
    """Notes when a page or a terminal could first have shown the cue, and when the lamp did."""

    def __init__(self, box):
        self.box, self.page_us, self.lamp_us, self.cue_us = box, None, None, None
        box.virtual.pipeline.attachments.append(self)
        box.session.recorders.append(self.record)

    def record(self, step):
        if isinstance(event := getattr(step, "event", None), Shown):
            self.cue_us = self.box.session.match.zero_us + event.at_us

    def before_turn(self, now_us):
        if self.lamp_us is None and self.box.lit(TABLE):
            self.lamp_us = self.last_us
        self.last_us = now_us

    def after_turn(self, now_us):
        if self.page_us is None and (self.box.session.match.cues or self.cue_us):
            self.page_us = now_us


def race(box):
    onlooker = Onlooker(box)
    if box.session.match.setup.game.id == "quiz":
        box.tap(HOST)
    box.wait_until(lambda: onlooker.cue_us)
    box.wait(100)
    return onlooker


def delay(ears, by_us):
    """Makes the tape a device that holds each sample for a while."""
    mix = ears.player.mix
    ears.player.mix = lambda samples, heard_us: mix(samples, heard_us + by_us)


@pytest.mark.parametrize("game", ["slowest", "quiz"])
def test_a_cue_by_speaker_counts_from_when_it_is_heard_and_nothing_shows_it_sooner(parts, game):
    box, ears = with_ears(parts, game, cue_lamp=7, host_key=4)
    delay(ears, 30 * MS)
    box.send(ChangeSetting("cue_by_sound", 1))
    box.send(ChangeSetting("volume", 0))
    seen = race(box)
    assert ears.effects == ["go"]
    assert ears.recording.peak(ears.when_us("go")) > 1000
    assert seen.cue_us == pytest.approx(ears.when_us("go") + 30 * MS, abs=100)
    assert min(seen.lamp_us, seen.page_us) >= seen.cue_us


def test_a_light_is_the_cue_unless_the_host_asks_and_no_sound_comes_before_it(parts):
    box, ears = with_ears(parts, "slowest", cue_lamp=7)
    delay(ears, 30 * MS)
    seen = race(box)
    assert seen.lamp_us == seen.cue_us <= ears.when_us("go")


def test_the_piezo_gives_a_cue_by_sound_and_nothing_repeats_it(parts):
    box, ears = with_ears(parts, "slowest", cue_lamp=7, piezo=PIEZO_PIN)
    box.send(ChangeSetting("cue_by_sound", 1))
    race(box)
    assert piezo_sounds(box)
    assert "go" not in ears.effects
    assert box.screen().sound is None  # which is what a page would play


def test_a_lost_speaker_hands_its_cue_back_to_the_lamp(parts):
    box, ears = with_ears(parts, "slowest", cue_lamp=7)
    box.send(ChangeSetting("cue_by_sound", 1))
    ears.player.news.append(Failed("unplugged"))
    seen = race(box)
    assert seen.lamp_us == seen.cue_us


def test_speech_and_music_wait_for_a_cue_that_is_on_its_way_to_a_panel(parts):
    slowest = game_named("slowest")

    def draw(sight):
        view = slowest.draw(sight)
        return replace(view, speech=HELLO, music="clock") if view.lamp else view

    box, ears = with_ears(parts, replace(slowest, draw=draw))
    (writer,) = box.virtual.pipeline.outputs.writers
    flush, writer.flush = writer.flush, lambda: None  # the bus is busy
    box.wait_until(lambda: box.session.match.cues)
    box.wait(20)
    assert not {"go", "hello", "clock"} & {each.what for each in ears.heard}
    writer.flush = flush
    box.wait(1)
    assert {"go", "hello", "clock"} <= {each.what for each in ears.heard}
