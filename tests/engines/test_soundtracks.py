"""What the room hears of each game, and what a phone plays for its owner."""

import ast
import re
from pathlib import Path

import pytest

import buzzbox_engines
from buzzbox.core.display import Gains, Screen
from buzzbox.i18n.languages import LANGUAGES, translate
from buzzbox.web.audio import AudioRenderer
from buzzbox_engines.events import HOST, TABLE, Key
from buzzbox_engines.questions import Paper, Question
from buzzbox_engines.sounds import CLOCK, SILENCE, THINKING_MUSIC
from buzzbox_engines.speech import winning
from tests.engines.fiesen7.dealing import DOUBLE, DOUBLE_PHONE, GUN, PHONE, SINGLE, Deal
from tests.packs import PLANET
from tests.playing import Play


def sound(play):
    return play.state.view(TABLE).sound


def said(play):
    speech = play.state.view(TABLE).speech
    return speech and " ".join(map(str, speech.sentences))


def music(play):
    return play.state.view(TABLE).music


def own_sounds(play):
    views = {seat: play.state.view(seat) for seat in play.state.seats}
    return {seat: view.own_sound.name for seat, view in views.items() if view.own_sound}


@pytest.mark.parametrize(
    ("winners", "words"),
    [
        ((), "Nobody wins this time."),
        ((2,), "The winner is Seat 2!"),
        ((1, 2, 4), "Seat 1, Seat 2 and Seat 4 share the win!"),
        ((1, 2, 3, 4), "4 of you share the win!"),
    ],
)
def test_up_to_three_winners_are_named(winners, words):
    assert [*map(str, winning(winners).sentences)] == [words]


def test_what_is_only_spoken_has_no_kanji():
    calls = [
        node
        for path in Path(buzzbox_engines.__file__).parent.rglob("speech.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"
    ]
    japanese = [translate(call.args[0].value, LANGUAGES["ja"], "box") for call in calls]
    assert japanese
    assert [text for text in japanese if re.search("[\u3400-\u9fff]", text)] == []


# fiesen7


@pytest.mark.parametrize(
    ("card", "flipped", "call", "called", "words"),
    [
        (SINGLE, "card", (1,), SILENCE, "1"),
        (DOUBLE, "card", (1, 2), SILENCE, "1 2"),
        (PHONE, "phone", ("cough",), "cough", None),
        (DOUBLE_PHONE, "phone", ("cough", "cough"), "two-coughs", None),
    ],
)
def test_a_call_is_spoken_or_coughed_once_it_is_made(card, flipped, call, called, words):
    deal = Deal([card], [], []).flips(1)
    assert (sound(deal).name, said(deal)) == (flipped, None)
    deal.says(*call)
    assert (sound(deal).name, said(deal), music(deal)) == (called, words, None)


def test_a_gun_is_only_a_flick_of_the_piezo():
    deal = Deal([GUN], []).flips(1)
    assert (sound(deal).name, said(deal)) == (SILENCE, None)
    assert sound(deal).notes


def test_a_call_is_not_spoken_again_when_its_card_is_covered():
    deal = Deal([SINGLE], [GUN]).flips(1)
    deal.says(1)
    speech = deal.state.view(TABLE).speech
    deal.wait(1000)
    assert deal.state.view(TABLE).speech == speech
    assert deal.flips(2).state.view(TABLE).speech == speech


def test_a_tapped_call_is_spoken_though_the_next_flip_closes_it():
    deal = Deal([SINGLE], [SINGLE], mode="taps").flips(1).taps(1)
    assert said(deal) is None
    assert said(deal.flips(2)) == "1"


def test_the_box_does_not_count_for_people_who_call_aloud():
    deal = Deal([SINGLE, DOUBLE], [SINGLE], mode="aloud")
    assert [said(deal.flips(seat)) for seat in (1, 2, 1)] == [None] * 3


def test_the_winning_call_is_spoken_before_the_winner():
    deal = Deal([SINGLE], [SINGLE], exactly=True).flips(1)
    deal.says(1)
    assert said(deal) == "1 The winner is Seat 1!"


@pytest.mark.parametrize(
    ("card", "words"),
    [(SINGLE, "it was 1."), (PHONE, "you had to cough."), (GUN, "a gun is silent.")],
)
def test_a_fault_is_announced_with_what_was_right(card, words):
    deal = Deal([card], []).flips(1)
    deal.says(2)
    assert (said(deal), own_sounds(deal)) == (f"No, Seat 1, {words}", {1: "wrong"})


# slowest


def test_every_wait_and_every_decoy_sounds_the_same():
    waits_us, heard = set(), {"READY": set(), "DECOY": set()}
    for seed in range(12):
        play = Play("slowest", 2, seed, decoys=True)
        while (phase := play.state.inner.phase.name) != "GO":
            view = play.state.view(TABLE)
            heard[phase].add((view.sound, said(play) or "", view.music, *own_sounds(play)))
            play.wait(us=play.state.deadline_us - play.now_us)
        waits_us.add(play.now_us)
    assert len(waits_us) > 6
    assert (heard["READY"], len(heard["DECOY"])) == ({(None, "", None)}, 1)


@pytest.mark.parametrize(
    ("lives", "buzzer", "words"), [(3, 2, "came last."), (1, None, "is out of the game.")]
)
def test_a_round_is_the_quickest_buzzer_and_the_slowest_name(lives, buzzer, words):
    play = Play("slowest", 3, lives=lives)
    play.wait_for("cue")
    for seat in 2, 3, 1:
        play.wait(200)
        play.act(seat, "press", "A")
    play.wait(100)
    assert (sound(play).buzz_of, said(play)) == (buzzer, f"Seat 1 {words}")
    assert own_sounds(play) == {1: "wrong"}


# The quizzes


def test_only_the_buzzer_of_whoever_has_the_floor_is_heard():
    play = Play("quiz", 3)
    play.act(HOST, "arm")
    play.wait(300)
    play.act(2, "buzz")
    play.wait(50)
    first = sound(play)
    play.act(3, "buzz")
    assert (first.buzz_of, sound(play)) == (2, first)
    play.wait(4900)
    assert music(play) is None
    play.wait(100)
    assert music(play) == CLOCK
    play.act(HOST, "wrong", 2)
    play.wait(1)
    assert (sound(play).buzz_of, said(play), music(play)) == (3, "Over to Seat 3.", None)
    assert own_sounds(play) == {2: "wrong"}


def asked(question, style="everyone", **paper):
    play = Play("quiz", 3, paper=Paper("Test", (question,), **paper), style=style)
    play.wait_for("ask")
    return play


def reach(play, phase):
    while play.state.inner.phase.name != phase:
        play.wait(us=play.state.deadline_us - play.now_us)


def test_a_question_then_its_choices_then_its_answer_are_read():
    play = asked(PLANET)
    assert (said(play), music(play)) == (PLANET.text, None)
    reach(play, "OPEN")
    assert (said(play), music(play)) == (
        "A: Mercury. B: Venus. C: Mars. D: Saturn.",
        THINKING_MUSIC,
    )
    play.act(1, "choose", "1.1")
    play.act(2, "choose", "1.0")
    assert own_sounds(play) == {1: "locked", 2: "locked"}
    play.wait(15_000)
    assert music(play) == CLOCK
    reach(play, "REVEAL")
    assert (said(play), music(play)) == ("The answer is Venus.", THINKING_MUSIC)
    assert own_sounds(play) == {1: "right", 2: "wrong"}


def test_one_piece_of_music_runs_from_the_choices_to_the_next_question():
    play = Play("quiz", 3, paper=Paper("Test", (PLANET, PLANET)), style="everyone")
    reach(play, "OPEN")
    heard = {"OPEN": music(play)}
    for seat in play.state.seats:
        play.act(seat, "choose", "1.1")
    while (phase := play.state.inner.phase.name) != "READING":
        heard[phase] = music(play)
        play.wait(us=play.state.deadline_us - play.now_us)
    assert {"REVEAL", "STANDINGS"} <= heard.keys()
    assert {*heard.values()} == {THINKING_MUSIC}


def test_a_buzz_stops_the_reading():
    play = asked(Question("Who wrote Emma?", ("Austen",)), "buzz")
    assert (said(play), play.state.view(1).speech) == ("Who wrote Emma?", None)
    play.wait(400)
    play.act(3, "buzz")
    play.wait(10)
    assert (said(play), sound(play).buzz_of) == ("", 3)


@pytest.mark.parametrize(("open_to_all", "told"), [(False, ["Who wrote Emma?"]), (True, [])])
def test_a_page_needs_the_pin_to_be_told_the_rest_of_a_question(open_to_all, told):
    view = asked(Question("Who wrote Emma?", ("Austen",)), "buzz").state.view(TABLE)
    audio = AudioRenderer(LANGUAGES["en"], Gains(), "key", open_to_all).table(
        Screen(view, tuple(Key))
    )
    assert audio.speech.for_a_browser == told


def test_the_box_keeps_quiet_for_a_host_or_a_clip():
    assert said(asked(Question("Who wrote Emma?", ("Austen",)), "buzz", hosted=True)) == ""
    play = asked(Question("Which bird?", ("Owl",), ("Owl", "Crow"), media="bird.mp3"))
    assert said(play) == ""
    reach(play, "OPEN")
    assert (said(play), music(play)) == ("", None)
