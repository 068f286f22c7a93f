"""The four styles, and what a host may do in them."""

from dataclasses import replace

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, MS, TABLE, Act, Action
from buzzbox_engines.options import SetupError
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Paper, Question, Style, TypedAnswer
from tests.packs import CITY, MIXED, MOON, PLANET, SUN
from tests.playing import Play
from tests.sweeps import first_only


class Quiz(Play):
    def __init__(self, *questions, seats=3, keys=None, hosted=False, pupils=None, **options):
        paper = Paper("Test", questions, 0, keys or {}, hosted, pupils or {})
        super().__init__("quiz", seats, paper=paper, **options)

    @property
    def phase(self):
        return self.state.inner.phase

    @property
    def points(self):
        return list(self.state.inner.points.values())

    def reach(self, phase):
        while self.phase is not phase:
            self.wait(us=self.state.deadline_us - self.now_us)
        return self

    def choose(self, seat, text, late_ms=0):
        at = self.state.inner.question.choices.index(text)
        action = Action("choose", f"{self.state.inner.number}.{at}")
        self.send(Act(self.now_us, seat, action, self.band_us, late_ms * MS))

    def type(self, seat, text, right=False, rude=False):
        self.act(seat, *TypedAnswer(self.state.inner.number, text, right, rude).action)

    def everyone(self, *texts, apart_ms=100):
        """Each seat in turn chooses its text, or with None, says nothing."""
        self.reach(Phase.OPEN)
        for seat, text in enumerate(texts, 1):
            if text:
                self.choose(seat, text)
            self.wait(apart_ms)
        return self.reach(Phase.REVEAL)

    def guess(self, *texts):
        self.reach(Phase.OPEN)
        for seat, text in enumerate(texts, 1):
            self.type(seat, text)
        return self.reach(Phase.REVEAL)

    def buzz(self, seat):
        self.act(seat, "buzz")
        self.wait(600)

    def shown(self, viewer=TABLE):
        return self.state.look(viewer).asked


# Everyone answers.


def test_right_scores_from_full_marks_down_to_half():
    quiz = Quiz(PLANET, seats=4).everyone("Venus", "Mars", "Venus", "Venus", apart_ms=5000)
    assert quiz.points == [1000, 0, 750, 625]


def test_a_question_has_its_own_points_and_clock():
    assert Quiz(SUN, seats=2).everyone("True", "True", apart_ms=5000).points == [2000, 1500]


def test_quicker_goes_by_the_stamp_and_not_by_arrival():
    quiz = Quiz(PLANET, seats=2).reach(Phase.OPEN)
    quiz.wait(2400)
    quiz.choose(1, "Venus")
    quiz.wait(400)
    quiz.choose(2, "Venus", late_ms=800)
    assert quiz.reach(Phase.REVEAL).points == [940, 950]


def test_an_answer_counts_if_it_was_made_before_the_clock_ran_out():
    quiz = Quiz(PLANET).reach(Phase.OPEN)
    quiz.wait(20_300)
    quiz.choose(1, "Venus", late_ms=500)
    quiz.choose(2, "Venus", late_ms=200)
    assert quiz.reach(Phase.REVEAL).points == [505, 0, 0]


def test_the_first_answer_stands_and_one_for_another_question_does_nothing():
    quiz = Quiz(PLANET, PLANET, seats=2).reach(Phase.OPEN)
    quiz.choose(1, "Mars")
    quiz.choose(1, "Venus")
    quiz.reach(Phase.STANDINGS).reach(Phase.OPEN)
    quiz.act(2, "choose", "1.1")
    assert quiz.reach(Phase.OVER).points == [0, 0]
    assert quiz.last("end")["winners"] == ()


def test_it_waits_for_everyone_but_those_who_have_gone():
    quiz = Quiz(PLANET).reach(Phase.OPEN)
    quiz.choose(1, "Venus")
    quiz.choose(2, "Venus")
    quiz.wait(3000)
    assert quiz.phase is Phase.OPEN
    quiz.act(3, "leave")
    quiz.wait(600)
    assert quiz.phase is Phase.REVEAL


def test_a_team_has_its_mean_so_that_size_is_no_help():
    quiz = Quiz(PLANET, teams="1,1,0").everyone("Venus", "Mars", "Venus", apart_ms=0)
    assert quiz.wait_for("end") == {"winners": (3,), "scores": {1: 500, 2: 500, 3: 1000}}


def test_a_latecomer_answers_the_question_that_is_open():
    quiz = Quiz(PLANET, seats=1).reach(Phase.OPEN)
    quiz.act(2, "join")
    quiz.choose(2, "Venus")
    assert quiz.reach(Phase.REVEAL).points == [0, 1000]


def test_one_key_steps_through_the_choices_and_is_timed_by_its_last_tap():
    quiz = Quiz(PLANET, seats=1, keys={1: 1}).reach(Phase.OPEN)
    for _ in range(6):  # once round, and on to the second
        quiz.wait(1000)
        quiz.act(1, "step")
    assert quiz.reach(Phase.REVEAL).points == [850]


def test_a_key_that_is_still_stepping_as_the_clock_runs_out_has_its_choice_taken():
    quiz = Quiz(SUN, seats=1, keys={1: 1}).reach(Phase.OPEN)
    quiz.wait(9500)
    quiz.act(1, "step")
    assert quiz.reach(Phase.REVEAL).points == [1050]


def test_a_number_is_entered_on_keys():
    quiz = Quiz(MOON, seats=1, keys={1: 3}).reach(Phase.OPEN)
    for sign in "done", "1", "9", "-", "7", "erase", "6", "9", "done":
        quiz.act(1, "digit", sign)
    assert quiz.reach(Phase.REVEAL).points == [1000]


def test_with_no_question_it_does_not_start():
    with pytest.raises(SetupError, match="none of the questions of Test"):
        Quiz()


# Closest.


@pytest.mark.parametrize(
    ("guesses", "points"),
    [
        (("1960", "1970", "1968", "1900", "1950", "1"), [600, 1000, 1000, 0, 300, 0]),
        (("1900", "2000"), [0, 1000]),
        (("1,969", "\u06f1\u06f9\u06f6\u06f9"), [1000, 1000]),
        (("1969.5", "soon", "1968"), [1000, 0, 0]),
    ],
)
def test_the_nearest_three_guesses_score_but_never_the_furthest(guesses, points):
    assert Quiz(MOON, seats=len(guesses), style="closest").guess(*guesses).points == points


# Last one out.


def last_one_out(lives=2, seats=3, **options):
    return Quiz(*[PLANET] * 9, seats=seats, style="last-one-out", lives=lives, **options)


def test_wrong_or_silent_loses_a_life():
    assert last_one_out().everyone("Mars", None, "Venus").points == [1, 1, 2]


def test_if_all_are_right_the_slowest_loses_one():
    assert last_one_out().everyone("Venus", "Venus", "Venus").points == [2, 2, 1]


def test_a_dead_heat_costs_nobody():
    assert last_one_out().everyone("Venus", "Venus", "Venus", apart_ms=0).points == [2, 2, 2]


def test_the_last_rivals_never_go_out_together_and_whoever_lasted_longer_is_placed_higher():
    quiz = last_one_out(lives=1).everyone("Mars", "Venus", "Venus")
    assert quiz.everyone("Venus", "Mars", "Mars").points == [0, 1, 1]
    quiz.everyone(None, "Mars", "Venus").reach(Phase.OVER)
    assert [(each.who, each.place) for each in quiz.state.placings] == [(3, 1), (2, 2), (1, 3)]
    assert len(quiz.told("ask")) == 3


def test_alone_it_goes_on_until_the_lives_are_gone():
    quiz = last_one_out(seats=1).everyone("Venus").everyone("Mars").everyone("Mars")
    assert quiz.wait_for("end")["scores"] == {1: 0}
    assert len(quiz.told("ask")) == 3


def test_a_team_is_in_while_any_of_it_is():
    quiz = last_one_out(lives=1, teams="1,1,0").everyone("Mars", "Venus", "Venus")
    assert quiz.everyone(None, "Venus", "Mars").wait_for("end")["winners"] == (1, 2)


# Buzz.


def test_the_question_comes_word_by_word_and_stops_at_the_first_buzz():
    quiz = Quiz(PLANET, style="buzz").reach(Phase.READING)
    quiz.wait(650)
    assert (quiz.shown().text, quiz.shown().choices) == ("Which planet is", ())
    assert quiz.shown(1).text == ""
    quiz.buzz(2)
    quiz.wait(2000)
    assert (quiz.shown().text, quiz.shown().choices) == ("Which planet is", PLANET.choices)
    quiz.choose(1, "Venus")
    quiz.choose(2, "Venus")
    assert quiz.points == [0, 1000, 0]


def test_japanese_comes_two_letters_at_a_time():
    quiz = Quiz(Question("日本で一番高い山は", ("富士山",)), style="buzz").reach(Phase.READING)
    quiz.wait(350)
    assert quiz.shown().text == "日本で一"


def test_a_wrong_answer_costs_a_quarter_and_shuts_its_team_out_while_it_reads_on():
    quiz = Quiz(PLANET, style="buzz", teams="1,1,0").reach(Phase.READING)
    quiz.buzz(1)
    quiz.choose(1, "Mars")
    quiz.wait(350)
    assert quiz.shown().text == "Which planet"
    quiz.buzz(2)
    quiz.buzz(3)
    quiz.choose(3, "Mars")
    quiz.choose(3, "Venus")
    assert quiz.points == [-250, 0, 1000]


def test_true_or_false_is_not_passed_on():
    quiz = Quiz(SUN, style="buzz").reach(Phase.READING)
    quiz.buzz(1)
    quiz.choose(1, "False")
    assert (quiz.phase, quiz.points) == (Phase.REVEAL, [-500, 0, 0])


def test_a_second_press_of_the_buzzer_is_not_taken_for_a_choice():
    quiz = Quiz(PLANET, style="buzz").reach(Phase.READING)
    quiz.act(1, "buzz")
    quiz.wait(200)
    quiz.choose(1, "Mercury")
    assert quiz.phase is Phase.ANSWERING


def test_buzzes_within_the_band_are_drawn_by_lot():
    def first(seed):
        quiz = Quiz(PLANET, style="buzz", seed=seed).reach(Phase.READING)
        quiz.act(1, "buzz")
        quiz.wait(us=100)
        quiz.buzz(2)
        assert quiz.last("answer")["tied"] == (1, 2)
        return quiz.last("answer")["seat"]

    assert {first(seed) for seed in range(8)} == {1, 2}


def test_a_buzz_that_cannot_be_trusted_is_run_again():
    quiz = Quiz(PLANET, style="buzz").reach(Phase.READING)
    quiz.act(1, "buzz")
    quiz.void()
    quiz.buzz(2)
    assert [each["seat"] for each in quiz.told("answer")] == [2]


def test_the_host_alone_sees_a_spoken_answer_and_marks_it():
    quiz = Quiz(CITY, style="buzz", hosted=True).reach(Phase.READING)
    quiz.buzz(1)
    quiz.act(1, "show")
    quiz.act(1, "right", 1)
    assert [bool(quiz.shown(each).answers) for each in (HOST, TABLE, 1, 2)] == [1, 0, 0, 0]
    quiz.act(HOST, "wrong", 1)
    quiz.buzz(2)
    quiz.act(HOST, "right", 2)
    assert quiz.points == [-250, 1000, 0]


def test_with_no_host_the_speaker_is_shown_the_answer_and_owns_up():
    quiz = Quiz(CITY, style="buzz").reach(Phase.READING)
    quiz.buzz(1)
    quiz.act(1, "show")
    assert quiz.shown().answers == CITY.answers
    quiz.act(2, "right", 1)
    quiz.act(1, "wrong", 1)
    assert (quiz.phase, quiz.points) == (Phase.REVEAL, [-250, 0, 0])


# The host.


def typed_three_ways():
    quiz = Quiz(CITY, PLANET).reach(Phase.OPEN)
    quiz.type(1, "Bogota", right=True)
    quiz.type(2, "Bacatá")
    quiz.type(3, "BACATÁ")
    return quiz.reach(Phase.REVEAL)


@pytest.mark.parametrize(("answers", "seconds"), [((), 6), (("Lima",), 20)])
def test_a_reveal_waits_for_the_host_only_if_there_is_an_answer_to_overrule(answers, seconds):
    quiz = Quiz(CITY, PLANET, hosted=True).guess(*answers)
    revealed_us = quiz.now_us
    assert quiz.reach(Phase.STANDINGS).now_us - revealed_us == seconds * 1000 * MS


def test_overruling_changes_everyone_who_typed_the_same_and_can_be_undone():
    quiz = typed_three_ways()
    quiz.act(HOST, "overrule", 2)
    assert quiz.points == [1000, 1000, 1000]
    assert [mark["right"] for mark in quiz.last("marks")["marks"]] == [True, True, True]
    quiz.act(HOST, "undo")
    assert quiz.points == [1000, 0, 0]
    assert [mark["right"] for mark in quiz.last("marks")["marks"]] == [True, False, False]


def test_a_rude_answer_is_kept_off_the_tv_and_the_host_can_hide_any():
    def texts(viewer):
        return [said.text for said in quiz.state.look(viewer).table.said]

    quiz = Quiz(CITY, seats=2).reach(Phase.OPEN)
    quiz.type(1, "rude", rude=True)
    quiz.type(2, "Lima")
    quiz.reach(Phase.REVEAL)
    assert (texts(TABLE), texts(HOST)) == (["", "Lima"], ["rude", "Lima"])
    quiz.act(HOST, "hide", 2)
    assert texts(TABLE) == ["", ""]


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("later", [False, True], ids=["at once", "during the next question"])
def test_in_every_style_undo_strikes_a_question_out(style, later):
    question = MOON if style is Style.CLOSEST else PLANET
    quiz = Quiz(question, question, style=style)
    before = quiz.reach(Phase.OPEN).points
    if style is Style.BUZZ:
        quiz.buzz(1)
    quiz.type(1, "1969") if style is Style.CLOSEST else quiz.choose(1, "Venus")
    assert quiz.reach(Phase.REVEAL).points != before
    if later:
        quiz.reach(Phase.OPEN)
    quiz.act(HOST, "undo")
    assert quiz.points == before
    assert (quiz.last("marks")["number"], quiz.last("marks")["struck"]) == (1, True)
    assert quiz.phase is (Phase.OPEN if later else Phase.REVEAL)


@pytest.mark.parametrize("style", Style)
def test_in_every_style_scores_and_teams_are_mended_and_undone(style):
    quiz = Quiz(MOON, style=style).reach(Phase.OPEN)
    before = quiz.points
    quiz.act(HOST, "add", 2)
    quiz.act(HOST, "team", 3)
    assert quiz.points[1] - before[1] == (1 if style is Style.LAST_ONE_OUT else 500)
    assert quiz.state.inner.teams == {1: 0, 2: 0, 3: 1}
    quiz.act(HOST, "undo")
    quiz.act(HOST, "undo")
    assert (quiz.points, quiz.state.inner.teams[3], quiz.phase) == (before, 0, Phase.OPEN)


def test_a_spoken_mark_is_undone_and_made_again():
    quiz = Quiz(CITY, style="buzz", hosted=True).reach(Phase.READING)
    quiz.buzz(1)
    quiz.act(HOST, "wrong", 1)
    quiz.act(HOST, "undo")
    quiz.act(HOST, "right", 1)
    assert quiz.points == [1000, 0, 0]


def test_next_skips_only_the_phase_that_the_host_saw():
    quiz = Quiz(PLANET).reach(Phase.READING)
    skip = quiz.state.look(HOST).controls.skip
    quiz.act(HOST, *skip)
    quiz.act(HOST, *skip)
    assert quiz.phase is Phase.OPEN


# A class.


def test_each_pupil_has_one_seat_and_a_seat_with_none_does_not_answer():
    quiz = Quiz(PLANET, pupils={7: "Ada", 8: "Bo"})
    quiz.act(1, "name", 7)
    quiz.act(2, "name", 7)
    quiz.act(3, "name", 8)
    quiz.everyone("Venus", "Venus", "Mars")
    marks = [(each["pupil"], each["said"], each["right"]) for each in quiz.last("marks")["marks"]]
    assert marks == [(7, "Venus", True), (8, "Mars", False)]


# Whatever happens.


def mashed(style, seed):
    """Yields each state while seats and the host try whatever is on offer to any of them."""
    questions = (MOON,) * 4 if style is Style.CLOSEST else MIXED
    quiz, dice = Quiz(*questions, style=style, keys={1: 1}, hosted=seed % 2), Dice(seed)
    for _ in range(250):
        views = [quiz.state.view(each) for each in (HOST, *quiz.state.seats)]
        offered = [a for view in views for a in view.actions if a.name != "end"]
        typed = TypedAnswer(quiz.state.inner.number, str(dice.below(3)), dice.one_in(2))
        extra = [
            Action("step"),
            Action("leave"),
            Action("join"),
            Action("digit", "7"),
            typed.action,
        ]
        quiz.act(dice.below(5), *dice.pick(offered + extra))
        quiz.void() if dice.one_in(30) else quiz.wait(dice.pick([0, 0, 0, 200, 700, 2000]))
        yield quiz.state


def with_other_answers(state, viewer):
    """Changes every answer that has not been revealed, and what everyone else has said."""

    def changed(question):
        wrong = [choice for choice in question.choices if choice not in question.answers]
        untried = [c for c in wrong if all(c != each.text for each in state.given.values())]
        if question.choices:
            return replace(question, answers=tuple(untried[:1]) or question.answers)
        return replace(question, answers=("secret" if question.number is None else "42",))

    is_known = state.phase in (Phase.OWNING, Phase.REVEAL, Phase.STANDINGS)
    past = state.paper.questions[: state.number - 1 + is_known]
    coming = map(changed, state.paper.questions[len(past) :])
    given = state.given
    if not is_known and state.style is not Style.BUZZ:
        given = {
            seat: each._replace(right=not each.right, text=each.text if seat == viewer else "?")
            for seat, each in given.items()
        }
    return replace(state, paper=replace(state.paper, questions=(*past, *coming)), given=given)


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("seed", first_only(range(1, 6)))
def test_any_move_at_any_moment_is_safe_leaks_nothing_and_the_game_still_ends(style, seed):
    for state in mashed(style, seed):
        for viewer in TABLE, *state.seats:
            other = replace(state, inner=with_other_answers(state.inner, viewer))
            assert other.look(viewer) == state.look(viewer)
    assert [state, *(step.state for step in self_play(state, Level.NORMAL, seed))][-1].over
