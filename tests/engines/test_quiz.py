from collections import Counter

from buzzbox_engines.events import HOST
from tests.playing import Play


def armed(seats=3, seed=1, **options):
    play = Play("quiz", seats, seed, **options)
    play.act(HOST, "arm")
    play.wait(500)
    return play


def buzz(play, *seats, apart_us=10_000):
    for seat in seats:
        play.act(seat, "buzz")
        play.wait(us=apart_us)
    play.wait(1)


def lit(play):
    return [seat for seat in play.state.seats if play.state.view(seat).lamp]


def score(play, seat):
    play.act(HOST, "arm")
    buzz(play, seat)
    play.act(HOST, "right", seat)
    play.wait(2500)


def final_scores(play):
    play.act(HOST, "end")
    return play.last("end")["scores"]


def test_the_first_press_lights_its_seat_and_later_ones_queue_with_their_gaps():
    play = armed()
    buzz(play, 2, 3, 2, 1, apart_us=1500)
    assert lit(play) == [2]
    assert [tuple(each.values()) for each in play.told("buzz")] == [(2, 0), (3, 1500), (1, 4500)]
    assert "3 +1.5ms 1 +4.5ms" in play.screen()


def test_nobody_is_lit_until_a_tie_is_ruled_out():
    play = armed()
    play.act(2, "buzz")
    play.wait(us=100)
    assert lit(play) == []
    play.wait(us=1)
    assert lit(play) == [2]


def test_wrong_passes_to_the_next_in_the_queue():
    play = armed()
    buzz(play, 2, 3, 1)
    play.act(HOST, "wrong", 2)
    play.wait(1)
    assert (lit(play), len(play.told("arm"))) == ([3], 1)


def test_wrong_with_no_queue_arms_again_for_those_who_have_not_answered():
    play = armed()
    buzz(play, 2)
    play.act(HOST, "wrong", 2)
    buzz(play, 2, 1)
    assert (lit(play), len(play.told("arm"))) == ([1], 2)


def test_when_everyone_has_been_wrong_the_question_is_over():
    play = armed(2)
    buzz(play, 1, 2)
    for seat in (1, 2):
        play.act(HOST, "wrong", seat)
        play.wait(1)
    assert "Question 2" in play.screen()


def test_a_press_before_arming_locks_that_seat_out_for_250_ms():
    play = Play("quiz", 2)
    play.act(1, "buzz")
    play.wait(100)
    play.act(HOST, "arm")
    play.wait(us=149_999)
    play.act(1, "buzz")
    assert play.told("buzz") == []
    play.wait(us=1)
    buzz(play, 1)
    assert lit(play) == [1]


def test_arming_counts_from_when_it_was_shown():
    play = Play("quiz", 2)
    play.shows_cues = False
    play.act(HOST, "arm")
    play.act(1, "buzz")
    play.wait(20)
    play.show_cue()
    buzz(play, 1, 2)
    assert lit(play) == [2]


def test_a_tie_is_shown_and_settled_by_a_fair_draw():
    drawn = Counter()
    for seed in range(200):
        play = armed(seed=seed)
        buzz(play, 1, 2, 3, apart_us=80)
        assert play.last("answer")["tied"] == (1, 2)
        assert "Tie!" in play.screen()
        drawn.update(lit(play))
    assert drawn.keys() == {1, 2}
    assert 75 < drawn[1] < 125


def test_a_tie_further_down_the_queue_is_drawn_too():
    play = armed()
    buzz(play, 1)
    buzz(play, 2, 3, apart_us=0)
    play.act(HOST, "wrong", 1)
    assert play.wait_for("answer")["tied"] == (2, 3)


def test_an_answer_clock_that_runs_out_marks_wrong():
    play = armed(answer_s=5)
    buzz(play, 1)
    play.wait(4900)
    assert play.told("mark") == []
    play.wait(100)
    assert play.told("mark") == [{"seat": 1, "right": False}]


def test_a_mark_meant_for_one_seat_does_not_land_on_the_next():
    play = armed(answer_s=1)
    buzz(play, 1, 2)
    play.wait(1100)
    play.act(HOST, "wrong", 1)
    assert (lit(play), len(play.told("mark"))) == ([2], 1)


def test_the_game_ends_at_the_target():
    play = Play("quiz", 2, target=2)
    for seat in (1, 2, 1):
        assert not play.told("end")
        score(play, seat)
    play.wait(6000)  # in which the host could undo it
    assert play.last("end") == {"winners": (1,), "scores": {1: 2, 2: 1}}


def test_the_host_can_undo_a_mark_and_give_the_other():
    play = armed(penalty=1)
    buzz(play, 1, 2)
    play.act(HOST, "wrong", 1)
    play.wait(10)
    play.act(HOST, "undo")
    assert lit(play) == [1]
    play.act(HOST, "right", 1)
    assert final_scores(play) == {1: 1, 2: 0, 3: 0}


def test_a_penalty_costs_a_point():
    play = armed(penalty=1)
    buzz(play, 3)
    play.act(HOST, "wrong", 3)
    assert final_scores(play) == {1: 0, 2: 0, 3: -1}


def test_the_host_can_adjust_scores_and_undo_that():
    play = Play("quiz", 2)
    for action, seat in (("add", 1), ("add", 1), ("deduct", 2), ("add", 2), ("undo", 0)):
        play.act(HOST, action, seat)
    assert final_scores(play) == {1: 2, 2: -1}


def test_a_team_shares_its_score_and_wins_together():
    play = Play("quiz", 3, target=2)
    play.act(HOST, "team", 1)
    play.act(HOST, "team", 3)
    score(play, 1)
    score(play, 3)
    play.wait(6000)
    assert play.last("end")["winners"] == (1, 3)
    assert "Team 1" in play.screen()


def test_a_team_has_one_answer_to_a_question():
    play = armed(teams="1,1,2")
    buzz(play, 1, 2)
    play.act(HOST, "wrong", 1)
    buzz(play, 2, 3)
    assert [each["seat"] for each in play.told("buzz")] == [1, 3]


def test_a_seat_can_host_and_then_does_not_play():
    play = Play("quiz", 3, host=1)
    play.act(2, "arm")
    assert play.told("arm") == []
    play.act(1, "arm")
    buzz(play, 1, 3)
    play.act(3, "right", 3)
    play.act(1, "right", 3)
    assert final_scores(play) == {2: 0, 3: 1}


def test_a_void_race_is_armed_again():
    play = armed()
    play.act(1, "buzz")
    play.void()
    play.wait_for("arm")
    buzz(play, 2)
    assert [each["seat"] for each in play.told("answer")] == [2]


def test_lost_presses_during_an_answer_drop_the_queue_but_not_the_answer():
    play = armed()
    buzz(play, 1, 2)
    play.void()
    assert lit(play) == [1]
    play.act(HOST, "wrong", 1)
    buzz(play, 3)
    assert lit(play) == [3]


def test_every_screen_says_which_seat_hosts():
    play = Play("quiz", 3, host=2)
    assert all("Seat 2 hosts" in screen for screen in (play.screen(), play.screen(1)))
    assert "You host" in play.screen(2)


def test_a_gap_of_ten_seconds_is_given_in_seconds():
    play = armed(answer_s=0)
    buzz(play, 2, 3, apart_us=12_000_000)
    assert "3 +12s" in play.screen()
