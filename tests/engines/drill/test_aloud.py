"""What the drill says aloud, which voice says it, and how speaking stops the clock."""

import re

import pytest

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.speech import can_be_read
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill.options import Kind
from buzzbox_engines.events import HOST, SECOND, SPEAKING, SPOKEN, TABLE
from buzzbox_engines.words import Secret
from tests.engines.drill.drilling import Drill, class_of, wrongly

ROOM = HOST
FIRST_TIME = " Hold a button down to hear it again."


class Aloud(Drill):
    def speech(self, voice=ROOM):
        return self.state.view(voice).own_speech if voice else self.state.view(TABLE).speech

    def hears(self, voice=ROOM):
        speech = self.speech(voice)
        return " ".join(map(str, speech.sentences)) if speech else ""

    def speaks(self, ms, voice=ROOM):
        take = self.speech(voice).take
        self.act(voice, SPEAKING, take)
        self.wait(ms)
        self.act(voice, SPOKEN, take)

    def answers(self, seat=None):
        return self.says(self.ask(seat)["answer"], seat)


@pytest.mark.parametrize(
    ("options", "question", "correction"),
    [
        ({"start": 7}, "7. What number comes next?", "7, 8. So it is 8."),
        (
            {"start": 0, "step": -5},
            "Count back by 5. 0. What number comes next?",
            "0, minus 5. So it is minus 5.",
        ),
        (
            {"kind": "bounce", "start": 2, "limit": 5},
            "Count from 2 to 5, and back again. 2. What number comes next?",
            "2, 3. So it is 3.",
        ),
        (
            {"kind": "fizz", "start": 2, "buzz": 0},
            "For multiples of 3, say Fizz. 2. What do we say next?",
            "2, 3. For 3, we say Fizz.",
        ),
    ],
)
def test_a_question_is_read_and_a_miss_is_counted_out(options, question, correction):
    drill = Aloud(**options)
    assert drill.hears() == question + FIRST_TIME
    drill.says(wrongly(None, drill.ask()))
    assert drill.hears() == correction


def test_a_gap_is_read_with_its_neighbours_and_never_its_answer():
    drill, gaps = Aloud(kind="missing", each=12), 0
    for _ in range(12):
        ask = drill.ask()
        numbers = [*map(int, re.findall(r"\d+", drill.hears()))]
        assert ask["answer"] not in numbers
        assert numbers[-1] == (*ask["shown"], *ask["after"])[-1]
        gaps += "What goes between" in drill.hears()
        drill.answers()
        drill.move_on()
    assert 0 < gaps < 12


def test_things_are_counted_from_one_or_if_many_from_ten():
    drill, firsts = Aloud(kind="dots", each=12), set()
    for _ in range(12):
        assert drill.hears().startswith("How many can you see?")
        count = drill.ask()["answer"]
        drill.says(99)
        firsts.add(first := 10 if count > 10 else 1)
        counting = ", ".join(map(str, range(first, count + 1)))
        assert drill.hears().endswith(f". {counting}. That makes {count}.")
        drill.move_on()
    assert firsts == {1, 10}


def test_praise_varies():
    drill, heard = Aloud(), set()
    for _ in range(5):
        drill.answers()
        heard.add(drill.hears())
        drill.move_on()
    assert len(heard) == 5


@pytest.mark.parametrize("kind", Kind)
def test_the_box_can_read_all_of_it_in_every_language(kind):
    drill, sentences = Aloud(kind=kind, each=4, one_key=True, answer_s=1), set()
    while not drill.state.over:
        sentences |= {*drill.speech().sentences}
        drill.move_on()
    for language in LANGUAGES.values():
        assert [each for each in sentences if not can_be_read(each, language)] == []


def test_a_pupil_is_called_and_then_asked_by_the_reading_of_their_name():
    drill = Aloud(2, pupils=(Pupil(1, "学", reading="がく"), Pupil(2, "Bo")))
    assert drill.hears() == "がく the fox. Go to seat 1, and press a button."
    drill.act(1, "here", 1)
    drill.act(2, "here", 2)
    ((_, name),) = drill.speech().sentences[0].args
    assert (name, type(name), name.seen_on) == ("がく", Secret, "unlocked pages")
    assert "がく" not in drill.screen()


def test_each_thing_is_said_by_one_voice():
    drill = Aloud(3, pupils=class_of(3), kind="dots", own_screens=True, first_tablet=2)
    assert [drill.hears(voice)[:7] for voice in range(4)] == ["Pupil 0", "", "Pupil 1", "Pupil 2"]
    for seat in 1, 2, 3:
        drill.act(seat, "here", drill.called(seat))
    drill.wait()
    question = "How many can you see?"
    on_a_tablet = f"{question} Touch each one to count it."
    assert [*map(drill.hears, range(4))] == [question + FIRST_TIME, "", on_a_tablet, on_a_tablet]
    round_the_table = Aloud(2, own_screens=True, first_tablet=1, start=4)
    assert [*map(round_the_table.hears, range(3))] == ["Seat 1 4. What number comes next?", "", ""]


def test_wired_seats_that_work_at_once_are_read_to_on_request_and_in_turn():
    drill = Aloud(3, kind="dots", own_screens=True)
    drill.wait()
    assert drill.hears() == "How many can you see? Hold a button down to hear yours."
    drill.speaks(3000)
    assert drill.hears() == ""
    for seat in 3, 2:
        drill.wait(500)
        drill.act(seat, "repeat")
    assert drill.hears() == "Seat 3 How many can you see?"
    drill.speaks(1000)
    assert drill.hears() == "Seat 2 How many can you see?"
    drill.speaks(2000)
    assert [drill.answers(seat)["spoken_us"] / SECOND for seat in (1, 2, 3)] == [3, 5, 4]


@pytest.mark.parametrize(("thinks_ms", "grade"), [(6000, "fluent"), (6001, "slow")])
def test_readings_and_repeats_are_in_the_time_taken_but_not_held_against_it(thinks_ms, grade):
    drill = Aloud()
    drill.speaks(3000)
    drill.wait(thinks_ms)
    drill.act(1, "repeat")
    drill.speaks(2000)
    answer = drill.answers()
    assert (answer["grade"], answer["spoken_us"]) == (grade, 5 * SECOND)
    assert answer["took_us"] == (5000 + thinks_ms) * 1000


def test_the_time_to_answer_waits_for_a_reading_but_for_15_seconds_at_most():
    drill = Aloud()
    drill.speaks(3000)
    assert drill.wait_for("answer")["took_us"] == 23 * SECOND
    drill.move_on()
    for _ in range(3):  # the same reading, again and again, which never ends
        drill.act(ROOM, SPEAKING, drill.speech().take)
        drill.wait(10_000)
    answer = drill.wait_for("answer")
    assert (answer["took_us"], answer["spoken_us"]) == (35 * SECOND, 15 * SECOND)


def test_stale_reports_and_another_voices_excuse_nothing():
    drill = Aloud(2, kind="dots", own_screens=True, first_tablet=1)
    drill.wait()
    old = drill.speech(1).take
    drill.act(1, "repeat")
    for voice, take in (1, old), (2, drill.speech(1).take), (ROOM, drill.speech(1).take):
        drill.act(voice, SPEAKING, take)
    drill.wait(7000)
    assert "spoken_us" not in drill.answers(1) | drill.answers(2)


def test_a_void_silences_the_voice_and_starts_afresh():
    drill = Aloud()
    first = drill.speech()
    drill.act(ROOM, SPEAKING, first.take)
    drill.wait(1000)
    drill.void()
    assert drill.speech().sentences == ()
    drill.move_on()
    assert drill.speech().sentences == first.sentences
    drill.speaks(2000)
    assert drill.answers()["spoken_us"] == 2 * SECOND


@pytest.mark.parametrize(("lasts_ms", "stays_ms"), [(1000, 4000), (7000, 7400), (60_000, 15_000)])
def test_the_right_answer_stays_until_it_has_been_counted_out(lasts_ms, stays_ms):
    drill = Aloud()
    drill.says(wrongly(None, drill.ask()))
    drill.speaks(lasts_ms)
    drill.wait(5000)
    assert [each.at_us for each in drill.facts if each.name == "ask"][1] == stays_ms * 1000


def test_a_ranking_goes_by_the_time_spent_thinking():
    drill = Aloud(2, each=1, ranking=True)
    drill.speaks(5000)
    drill.wait(1000)
    drill.answers()
    drill.move_on()
    drill.wait(2000)
    assert drill.play_out().last("end")["winners"] == (1,)


def test_spot_waits_for_each_number_to_be_said_and_is_timed_from_the_slip():
    drill = Aloud(kind="spot", start=1)
    assert drill.hears() == "Press when I count wrong. 1"
    for number in drill.ask()["shown"]:
        drill.speaks(3000)
        assert drill.screen() == drill.hears().split()[-1] == str(number)
        drill.wait(400)
    assert drill.hears() == str(drill.ask()["slip"])
    drill.wait(700)
    drill.act(1, "press")
    assert (drill.last("answer")["grade"], drill.last("answer")["took_us"]) == ("fluent", 700_000)
