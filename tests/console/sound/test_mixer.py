"""The mixer, through the player's orders. Each sound is a steady level, so sums can be read off."""

from array import array
from itertools import pairwise

import pytest

from buzzbox.sound import RATE
from buzzbox.sound.messages import Play, Say, SetGains, SetMusic, Sounded, Spoke
from buzzbox.sound.player import Player
from buzzbox_engines.events import MS

SOUNDS = {  # the level and the length in ms
    "ding": (1000, 100),
    "buzz": (300, 200),
    "bang": (30000, 100),
    "lobby": (2000, 333),
    "clock": (4000, 300),
    "one": (500, 100),
    "two": (700, 100),
}


class Steady:
    """Is both the library and the voice."""

    def __init__(self):
        self.asked = []

    def prepare(self, lang):
        pass

    def pcm(self, name, lang=None):
        self.asked.append(name)
        level, length_ms = SOUNDS.get(name, (0, 0))
        return array("h", [level]).tobytes() * (length_ms * RATE // 1000)


class Desk:
    def __init__(self):
        self.voice, self.jobs, self.is_slow, self.now_ms = Steady(), [], False, 0
        self.player = Player(Steady(), self.voice, self._run)

    def _run(self, job):
        self.jobs.append(job) if self.is_slow else job()

    def hear(self, ms, *orders):
        for order in orders:
            self.player.obey(order)
        self.now_ms += ms
        return array("h", self.player.mix(ms * RATE // 1000, (self.now_ms - ms) * MS))

    def levels(self, ms, *orders):
        return set(self.hear(ms, *orders))


@pytest.fixture
def desk():
    return Desk()


def test_effects_and_speech_add_up_each_at_its_own_gain(desk):
    orders = SetGains(1, 0.5, 0.25), Play("ding", ()), Play("buzz", ()), Say(("one",))
    assert desk.levels(100, *orders) == {500 + 150 + 125}
    assert desk.levels(100) == {150}
    assert desk.levels(100) == {0}


def test_loud_sounds_together_are_turned_down_and_not_clipped(desk):
    samples = desk.hear(50, *[Play("bang", ())] * 3, Play("", ((1000, 50),)))
    assert 25000 < min(samples) < max(samples) < 32767 * 0.9
    assert samples.count(max(samples)) < len(samples) / 10  # the tone on top keeps its shape
    desk.hear(1000)
    assert desk.levels(100, Play("ding", ())) == {1000}


def test_music_fades_in_loops_ducks_under_speech_and_fades_out(desk):
    rising = desk.hear(1000, SetMusic("lobby"))
    assert rising[0] < 100
    assert list(rising) == sorted(rising)
    assert desk.levels(1000) == {2000}
    assert desk.hear(300, Say(("one", "one")))[-1] - 500 < 2000 / 2
    assert desk.hear(1000)[-1] == 2000
    falling = desk.hear(500, SetMusic(None))
    assert (falling[0] > 1800, falling[-1]) == (True, 0)


def test_the_clock_plays_once_from_its_first_tick_as_an_effect(desk):
    assert desk.levels(300, SetGains(0, 0.5, 1), SetMusic("clock")) == {2000}
    assert desk.levels(300) == {0}


def test_a_buzz_is_heard_alone_and_the_rest_waits_for_it(desk):
    desk.hear(1000, SetMusic("lobby"))
    desk.hear(10, Play("ding", ()), Say(("one",), take=1))
    desk.hear(10, Play("buzz", (), alone=True), Say(("two",), take=2))
    assert desk.levels(190) == {300}
    assert 700 <= desk.hear(10)[0] < 800
    spoke = [Spoke(1000 * MS, 1, False), Spoke(1010 * MS, 1, True), Spoke(1210 * MS, 2, False)]
    assert list(desk.player.news) == spoke
    assert desk.hear(1000)[-1] == 2000


@pytest.mark.parametrize("name", ["", "no-such-sound"])
def test_a_sound_with_no_recording_is_its_notes(desk, name):
    tone = desk.hear(100, Play(name, ((500, 100), (0, 50))))
    assert sum(a <= 0 < b for a, b in pairwise(tone)) == 50
    assert desk.levels(100) == {0}


def test_a_cue_sounds_when_muted_and_says_when(desk):
    assert desk.levels(50, SetGains(0, 0, 0), Play("buzz", ())) == {0}
    assert min(desk.hear(50, Play("ding", (), tickets=(7,)))) > 0
    assert list(desk.player.news) == [Sounded(50 * MS, (7,))]


def test_speech_waits_its_time_and_reports_its_beginning_and_end(desk):
    assert desk.levels(25, Say(("unsayable", "one"), after_ms=25, take=3)) == {0}
    assert desk.levels(100) == {500}
    assert desk.levels(100) == {0}
    assert list(desk.player.news) == [Spoke(25 * MS, 3, False), Spoke(125 * MS, 3, True)]


def test_new_speech_cuts_the_last_short(desk):
    desk.hear(20, Say(("one",), take=1))
    desk.hear(10, Say(("two",)))
    assert desk.levels(90) == {700}
    assert list(desk.player.news) == [Spoke(0, 1, False), Spoke(20 * MS, 1, True)]


def test_with_no_voice_nothing_is_reported(desk):
    assert desk.levels(100, Say(("unsayable",), take=1)) == {0}
    assert not desk.player.news
    assert not desk.player.is_speaking


@pytest.mark.parametrize(("ready_ms", "heard"), [(1000, {500}), (4000, {0})])
def test_speech_that_is_ready_too_late_is_dropped(desk, ready_ms, heard):
    desk.is_slow = True
    desk.hear(ready_ms, Say(("one",)))
    desk.jobs.pop()()
    assert desk.levels(100) == heard


def test_a_slow_voice_skips_what_is_out_of_date_and_gets_ready_for_what_may_come(desk):
    desk.is_slow = True
    desk.hear(10, Say(("old",), expect=("older",)), Say(("one",), expect=("two",)))
    for job in desk.jobs:
        job()
    assert desk.voice.asked == ["one", "two"]
    assert desk.levels(500) == {500, 0}
