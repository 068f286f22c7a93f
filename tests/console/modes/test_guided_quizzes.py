"""Newcomers who do only what the tips say get through Last one loses and both quizzes."""

import pytest

from buzzbox.session.attendance import IDLE_AFTER_US
from buzzbox_engines import registry
from buzzbox_engines.events import HOST, SECOND, TABLE
from buzzbox_engines.slowest import guide as slowest_guide
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Big, note
from buzzbox_engines.words import say
from tests.boxes import one_key_box, three_key_box
from tests.learners import Learners
from tests.packs import pack_mode
from tests.screens import assert_view_fits

PACKS = registry.game_named("quiz").with_a_pack


def assert_unhurried(box, viewer=TABLE):
    assert 40 <= box.took_s <= 90
    assert min(seconds for _, seconds in box.stays_s(viewer)) >= 3, box.stays_s(viewer)


def signal(box):
    box.wait_until(lambda: box.screen().view.lamp)
    return box.reads().split()[-1]


def race(box):
    """Each seat is a little slower than the one before it."""
    shown = signal(box)
    for seat in box.people:
        box.push(seat, shown if shown in "ABC" else "A", after_ms=300 + 50 * seat)
    box.wait_for("round")


@pytest.mark.parametrize(
    ("config", "options", "winning"),
    [
        (one_key_box(2), {}, "The last player with a life left wins"),
        (one_key_box(4), {"decoys": True, "rounds": 10}, "Whoever loses the fewest rounds wins"),
        (three_key_box(2), {"choice": True, "lives": 1}, "The last player with a life left wins"),
        (one_key_box(1), {}, "With others, the last with a life left wins"),
    ],
)
def test_three_races_teach_last_one_loses(parts, config, options, winning):
    box = Learners(parts, config, "slowest", **options)
    for _ in range(3):
        race(box)
    box.wait_until(lambda: not box.is_learning)
    assert_unhurried(box)
    assert box.tips()[-1] == winning
    assert len(box.told("decoy")) == options.get("decoys", 0)
    assert all(each["order"] == box.people for each in box.told("round"))
    assert ("You came last, so you lose the round" in box.tips(box.people[-1])) == (
        len(box.people) > 1
    )


def test_each_fault_is_explained_and_costs_nothing(parts):
    box = Learners(parts, three_key_box(2), "slowest", choice=True, decoys=True)
    box.tap(1)
    assert box.tip(1).startswith("Too early!")
    assert box.tip() == "Seat 1: too early! Wait for the signal"
    shown = signal(box)
    box.push(1, shown, after_ms=300)
    box.push(2, "A" if shown != "A" else "B", after_ms=300)
    box.wait_for("round")
    side = {"A": "left", "B": "middle", "C": "right"}[shown]
    assert box.tip(2) == f"Wrong button! The signal was for the {side} one"
    assert f"It was {shown}" in box.reads()
    shown = signal(box)
    assert box.state.losses == {1: 0, 2: 0}
    box.push(1, shown, after_ms=300)
    box.wait_for_tip("Too late!", 2)
    race(box)
    box.wait_for("decoy")
    box.tap(1)
    assert box.tip(1).startswith("That was the duck!")
    race(box)
    assert "Not for the duck!" in box.reads()


@pytest.mark.sweep
def test_a_dead_heat_is_explained_and_an_idle_table_gets_to_the_end(parts):
    box = Learners(parts, one_key_box(2), "slowest")
    signal(box)
    box.push(1, after_ms=300)
    box.push(2, after_ms=300)
    box.wait_for_tip("A dead heat")
    box.wait_until(lambda: not box.is_learning)
    assert box.told("end")


def host_a_quiz(box, host, players):
    """The host reads the table's tip, and takes a few seconds to ask. Players read their own."""
    while box.is_learning:
        tip = box.read_the_tip()
        if "arm the buzzers" in tip:
            box.wait(2500)
            box.tap(host)
        elif "answer is wrong" in tip:
            box.hold(host)
        elif "mark it" in tip.lower():
            box.tap(host)
        elif "buzz" in tip and "The rest" not in tip:
            box.tap(next(seat for seat in players if "buzz" in box.tip(seat)))
        box.wait(100)


@pytest.mark.parametrize(
    ("config", "host", "options", "winning"),
    [
        (three_key_box(2), HOST, {"target": 1}, "The first to score 1 wins"),
        (one_key_box(3), 1, {"target": 0, "penalty": 1}, "The most points wins"),
    ],
)
def test_three_questions_teach_the_quiz_and_its_host(parts, config, host, options, winning):
    box = Learners(parts, config, "quiz", **options)
    first, second = players = [seat for seat in box.people if seat != host]
    host_a_quiz(box, host, players)
    marks = [(each["seat"], each["right"]) for each in box.told("mark")]
    assert marks == [(first, True), (first, False), (second, True), (first, True)]
    assert box.tips()[-1].startswith(winning)
    assert_unhurried(box)


@pytest.mark.sweep
def test_a_host_who_marks_against_the_tip_has_another_go(parts):
    box = Learners(parts, three_key_box(2), "quiz")
    box.wait_for_tip("arm the buzzers")
    box.tap(1)
    before = box.tip(1), box.screen(2).view
    assert before[0].endswith("locks you out")
    box.tap(HOST)
    assert (box.tip(1), box.screen(2).view) == before  # a seat's panel gives nobody a start
    for _ in range(2):
        box.wait(500)
        box.tap(2)
        box.tap(1)
        assert box.tip(1).startswith("You are in the queue")
        box.wait(15_000)  # longer than the game allows
        box.tap(HOST)
        box.tap(HOST)
    box.tap(1)
    assert box.tip() == "Host: pretend their answer is wrong, and mark it so"


def test_an_idle_host_holds_nobody_up_and_a_full_table_sees_its_scores(parts):
    box = Learners(parts, one_key_box(8), "quiz")
    assert box.tip().startswith("Seat 1 is the host")
    for seat, tip in (2, "are on!"), (2, "are on!"), (3, "others may buzz"):
        box.wait_for_tip(tip)
        box.tap(seat)
    box.wait_for_tip("the scores so far")
    assert [each["right"] for each in box.told("mark")] == [True, False, True]
    assert max(seconds for _, seconds in box.stays_s()) <= 21
    assert "Seat 3" in box.reads()
    box.wait_until(lambda: box.clock.now_us > box.session.pressed_us + IDLE_AFTER_US + SECOND)
    assert box.is_learning
    assert box.screen().hint is None  # not "Stuck?"


RIGHT_TAPS = (2, 3)  # a bird is the second choice, and a cow the third


@pytest.mark.parametrize(
    "style", ["everyone", pytest.param("last-one-out", marks=pytest.mark.sweep)]
)
def test_two_easy_questions_teach_a_style_with_choices(parts, style):
    box = Learners(parts, three_key_box(2), PACKS, style=style, lives=1)
    for taps, wrong in zip(RIGHT_TAPS, (1, 2), strict=True):
        for seat in (wrong, 3 - wrong):
            box.wait_for_tip("Tap once for A" if taps == 2 else "after D comes A", seat)
            assert "Which animal" in box.reads(seat)
            box.read_the_tip(seat)
            for _ in range(1 if seat == wrong else taps):
                box.tap(seat)
            box.wait(1600)
            assert ("Dog" if taps == 2 else "Cat") in box.reads(wrong)  # what was locked in
        box.wait_for_tip("Not quite", wrong)
    box.wait_until(lambda: not box.is_learning)
    assert "Not quite. The right answer was: Bird" in box.tips(1)
    assert "Not quite. The right answer was: Cow" in box.tips(2)
    assert box.tips()[-1].endswith("wins")
    assert 40 <= box.took_s <= 90
    box.wait_until(lambda: box.session.running)
    assert box.session.match.setup.content.value.pack != "Practice"
    assert pack_mode(box).records.asked == {}


@pytest.mark.sweep
def test_buzzing_is_taught_with_choices_and_then_aloud(parts):
    box = Learners(parts, one_key_box(2), PACKS, style="buzz")
    for seat, tip in (1, "buzz as soon as"), (2, "the others may buzz"):
        box.wait_for_tip(tip, seat)
        box.tap(seat)
        assert box.read_the_tip(seat).startswith("Tap once for A")
        box.tap(seat)  # a choice that was wrong is gone, so the second time this is B
    box.wait_for_tip("Not quite. The right answer was: Bird", 1)
    box.wait_for_tip("buzz as soon as", 1)
    box.tap(1)
    assert box.read_the_tip() == "Seat 1: answer aloud, then see the answer"
    box.hold(1)
    assert box.read_the_tip().startswith("Seat 1: own up")
    assert "Cow" in box.reads()
    box.tap(1)
    box.wait_for_tip("The most points")
    assert box.state.points == {1: -250 + 1000, 2: 1000}


@pytest.mark.sweep
def test_a_guess_is_entered_digit_by_digit(parts):
    box = Learners(parts, three_key_box(1), PACKS, pack="Guess the number", style="closest")
    box.wait_for_tip("pick each digit", 1)
    box.choose(1, "Add 7", "Lock it in")
    box.wait_for_tip("The nearest guesses", 1)
    box.wait_for_tip("Time ran out. The answer was: 24", 1)
    assert [each["marks"][0]["right"] for each in box.told("marks")] == [True, False]


def test_the_rarer_tips_fit_too():
    who = say("Seat {seat}", seat=40)
    for tip in (
        *slowest_guide.IT_WAS.values(),
        say("Answer aloud. In the game you have {seconds} s", seconds=600),
        say("{who}: answer aloud, and the host marks it", who=who),
    ):
        assert_view_fits(View((note(tip), Big(say("Wrong key")))))
