"""Groups, absences, practice that adapts, and who wins."""

import json
from collections import Counter

import pytest

from buzzbox_engines.chance import Dice
from buzzbox_engines.counting import Pupil, Skill
from buzzbox_engines.drill.syllabus import mistake_in
from buzzbox_engines.events import HOST, TABLE, Action
from buzzbox_engines.options import SetupError
from tests.engines.drill.drilling import Drill, class_of, rightly, wrongly
from tests.playing import Play


@pytest.mark.parametrize("pace", ["turns", "together"])
def test_a_class_of_28_goes_through_six_seats_with_two_absent(pace):
    pupils, absent = class_of(28), (102, 127)
    named = {pupil.name: pupil.id for pupil in pupils}

    def sign_the_answer(pupil, ask):
        """Whoever the seat's own screen called last types their own number."""
        return 1000 + at_the_seat[ask["seat"]]

    class Watched(Drill):
        def act(self, seat, name, value=0):
            if name == "here":
                assert self.screen(TABLE).endswith(self.screen(seat).split(maxsplit=1)[1])
                at_the_seat[seat] = named[self.screen(seat).split(maxsplit=1)[1]]
            super().act(seat, name, value)

    at_the_seat = {}
    drill = Watched(6, pupils=pupils, each=2, pace=pace).play_out(sign_the_answer, absent)
    answers = drill.told("answer")
    assert all(answer["said"] == 1000 + answer["pupil"] for answer in answers)
    present = [pupil.id for pupil in pupils if pupil.id not in absent]
    assert Counter(answer["pupil"] for answer in answers) == dict.fromkeys(present, 4)
    assert [call["pupil"] for call in drill.told("call")] == [pupil.id for pupil in pupils]
    assert drill.told("call")[6] == {"seat": 3, "pupil": 106}
    assert drill.last("end")["goal"] == 26 * 2 * 70 // 100
    assert "Pupil" not in json.dumps([fact.fields for fact in drill.facts])


def test_a_late_press_does_not_speak_for_the_next_pupil():
    drill = Drill(1, pupils=class_of(3))
    for seat, name in (HOST, "away"), (HOST, "away"), (1, "here"):
        drill.act(seat, name, 100)
        drill.wait(2000)
    assert (drill.screen(), drill.told("ask")) == ("1 Pupil 1", [])


@pytest.mark.parametrize(("own_screens", "begun"), [(False, False), (True, True)])
def test_nobody_answers_to_a_name_that_has_not_been_shown(own_screens, begun):
    drill = Drill(2, pupils=class_of(2), own_screens=own_screens)
    drill.act(2, "here", 101)
    drill.act(1, "here", 100)
    assert bool(drill.told("ask")) == begun


def test_the_host_passes_over_whoever_is_called_and_whoever_has_left():
    drill = Drill(2, pupils=class_of(3), each=3)
    drill.act(1, "here", 100)
    assert drill.state.view(HOST).bindings[0].action == Action("away", 101)
    drill.act(HOST, "away", 101)
    drill.arrives(2)
    assert Action("away", 100) in drill.state.view(HOST).actions
    drill.act(HOST, "away", 100)
    assert [answer["pupil"] for answer in drill.play_out().told("answer")] == [102] * 3


def test_a_class_that_is_all_away_ends():
    drill = Drill(2, pupils=class_of(3)).play_out(absent=(100, 101, 102))
    assert drill.last("end")["winners"] == ()


def test_only_a_drill_takes_a_class_and_ids_must_differ():
    with pytest.raises(SetupError, match="slowest cannot be played by a class"):
        Play("slowest", 2, pupils=class_of(2))
    with pytest.raises(SetupError, match="same id"):
        Drill(pupils=(Pupil(1, "Sam"), Pupil(1, "Sam")))


@pytest.mark.parametrize(
    ("seats", "kind", "own_screens", "asked"),
    [(6, "dots", False, 1), (6, "dots", True, 6), (6, "count", True, 1), (40, "count", True, 40)],
)
def test_seats_with_their_own_screens_play_at_once_unless_it_is_one_count(
    seats, kind, own_screens, asked
):
    assert len(Drill(seats, kind=kind, own_screens=own_screens).told("ask")) == asked


def going_back(drill, pupil):
    new = [a for a in drill.told("answer") if a["pupil"] == pupil and not a["again"]]
    return sum(answer["skill"] == "counting_back" for answer in new)


@pytest.mark.parametrize("kind", ["count", "missing"])
def test_a_pupil_gets_more_of_what_they_missed_last_time_or_miss_today(kind):
    def reply(pupil, ask):
        backwards = ask["answer"] == ask["shown"][-1] - 1 and ask["answer"] % 10 != 9
        return (wrongly if pupil == 2 and backwards else rightly)(pupil, ask)

    pupils = (Pupil(1, "Ada", {Skill.COUNTING_BACK: (4, 20)}), Pupil(2, "Bo"), Pupil(3, "Cy"))
    drill = Drill(3, pupils=pupils, kind=kind, each=30).play_out(reply)
    assert going_back(drill, 3) == 8  # 4 in 15
    assert min(going_back(drill, 1), going_back(drill, 2)) >= 11


@pytest.mark.parametrize("preset", ["year1", "year2", "year3"])
def test_three_lessons_give_a_pupil_ten_chances_to_show_their_weakness(preset):
    """Even one who falls for it only half the time, and whose earlier lessons are forgotten."""
    pupils, chances, dice = class_of(6), Counter(), Dice(1)
    weaknesses = ("boundary", "wrong_direction", "reversed_digits") * 2
    weakness = {pupil.id: mistake for pupil, mistake in zip(pupils, weaknesses, strict=True)}

    def reply(pupil, ask):
        last, right = ask["shown"][-1], ask["answer"]
        for choice in ask["choices"]:
            if choice != right and mistake_in(choice, last, right - last) == weakness[pupil]:
                chances[pupil] += 1
                return dice.pick((choice, right))
        return right

    for seed in range(3):
        Drill(6, seed, pupils, preset).play_out(reply)
    assert min(chances[pupil.id] for pupil in pupils) >= 10


def seat_2_misses(pupil, ask):
    return (wrongly if ask["seat"] == 2 else rightly)(pupil, ask)


@pytest.mark.parametrize(
    ("seats", "options", "winners"),
    [
        (4, {}, (1, 2, 3, 4)),  # three quarters right reaches the goal
        (3, {}, ()),  # and two thirds does not
        (4, {"teams": (1, 1, 1, 2)}, (4,)),
        (3, {"ranking": True}, (1, 3)),
    ],
)
def test_who_wins(seats, options, winners):
    drill = Drill(seats, each=10, **options).play_out(seat_2_misses)
    assert drill.last("end")["winners"] == winners


def test_nobody_is_knocked_out_unless_the_teacher_says():
    def asked_of_seat_2(**options):
        asks = Drill(2, each=5, **options).play_out(seat_2_misses).told("ask")
        return sum(ask["seat"] == 2 for ask in asks)

    assert (asked_of_seat_2(), asked_of_seat_2(lives=2)) == (10, 2)


def register(drill):
    return [(str(item.label), item.action) for item in drill.state.view(HOST).pause_items[0].items]


def test_the_host_sees_the_whole_class_and_gives_a_seat_back():
    drill = Drill(1, pupils=class_of(3), each=1)
    drill.act(HOST, "away", 100)
    assert register(drill) == [
        ("Away: bring back", Action("back", 100)),
        ("Seat 1", Action("away", 101)),
        ("Still to come", Action("away", 102)),
    ]
    drill.act(HOST, "back", 100)
    drill.act(HOST, "back", 100)
    assert [answer["pupil"] for answer in drill.play_out().told("answer")] == [100, 101, 102]


def test_a_pupil_who_comes_late_is_next_and_one_known_to_be_away_is_never_called():
    drill = Drill(1, pupils=class_of(4), each=10)
    drill.act(HOST, "away", 102)
    drill.act(HOST, "away", 100)
    drill.arrives(1)
    drill.act(HOST, "back", 100)
    assert [call["pupil"] for call in drill.play_out().told("call")] == [100, 101, 100, 103]
    assert drill.last("end")["goal"] == 3 * 10 * 70 // 100


def test_a_waiting_child_sees_the_count_but_no_name_and_no_keys():
    drill = Drill(2, pupils=class_of(2), start=5, own_screens=True)
    drill.act(1, "here", 100)
    drill.act(2, "here", 101)
    assert drill.screen(2) == "1 ▲ +1 5 ?"
    assert not drill.state.view(2).actions


@pytest.mark.parametrize("preset", ["reception", "year1", "year2"])
def test_a_struggling_child_has_three_repeats_spread_out_and_an_easy_last_item(preset):
    def knows_only_the_first(pupil, ask):
        first = next(each for each in drill.told("ask") if each["seat"] == ask["seat"])
        same = (ask["shown"], ask["answer"]) == (first["shown"], first["answer"])
        known = same and (ask["again"] or ask == first)
        return (rightly if known or ask["seat"] != 2 else wrongly)(pupil, ask)

    drill = Drill(3, preset=preset, each=8)
    answers = drill.play_out(knows_only_the_first).told("answer")
    own = [answer for answer in answers if answer["seat"] == 2]
    assert (sum(answer["again"] for answer in own), own[-1]["grade"]) == (3 + 1, "fluent")
    assert "222" not in "".join(str(answer["seat"]) for answer in answers)


def test_a_child_who_gets_nothing_right_is_given_only_one_easy_item():
    assert len(Drill(preset="year1").play_out(wrongly).told("answer")) == 15 + 3 + 1


@pytest.mark.parametrize("seed", range(20))
def test_reception_starts_small_and_offers_nothing_above_ten(seed):
    asks = Drill(2, seed, preset="reception").play_out().told("ask")
    assert all(ask["answer"] <= most for ask, most in zip(asks, (3, 3, 5, 5), strict=False))
    assert all(len(set(ask["choices"])) == 3 and max(ask["choices"]) <= 10 for ask in asks)


@pytest.mark.parametrize("seed", range(5))
def test_dots_get_fewer_after_misses_and_more_again_after_right_answers(seed):
    asks = Drill(1, seed, preset="reception").play_out(wrongly).told("ask")
    assert max(ask["answer"] for ask in asks) <= 3
    replies = iter([wrongly] * 6 + [rightly] * 30)
    drill = Drill(1, seed, kind="dots", year=1).play_out(lambda *asked: next(replies)(*asked))
    asks = drill.told("ask")
    assert max(ask["answer"] for ask in asks[3:7] if not ask["again"]) <= 3
    assert max(ask["answer"] for ask in asks[8:]) > 6


def test_receptions_sequences_get_easier_after_two_misses():
    asks = Drill(kind="count", year=0).play_out(wrongly).new_items()[2:]
    assert all(ask["answer"] <= 6 or ask["answer"] in (10, 20) for ask in asks)


@pytest.mark.parametrize("options", [{}, {"teams": (1, 2)}])
@pytest.mark.parametrize(("reply", "stars"), [(rightly, 6), (seat_2_misses, 3)])
def test_the_number_beside_a_star_is_always_the_stars_won(options, reply, stars):
    drill = Drill(2, each=3, start=8, **options)
    drill.says(9)
    assert drill.screen().startswith("✓ 9")
    assert f"★ {stars}" in drill.play_out(reply).screen()
