from statistics import mean

import pytest

from buzzbox_engines.events import SECOND, TABLE, Tick
from buzzbox_engines.slowest import GAME
from tests.playing import Play, words_in


def race(play, reactions_ms, key="A"):
    """Waits for the cue; each seat then presses after its time."""
    cue = play.wait_for("cue")
    cue_us = play.now_us
    for seat, after_ms in sorted(reactions_ms.items(), key=lambda each: each[1]):
        play.wait(us=cue_us + round(after_ms * 1000) - play.now_us)
        play.act(seat, "press", key(seat, cue["key"]) if callable(key) else key)
    return play.wait_for("round")


def test_the_last_to_press_loses_a_life():
    result = race(Play("slowest", 3), {1: 250, 2: 210.5, 3: 300})
    assert (result["order"], result["first"], result["losers"]) == ((2, 1, 3), (2,), (3,))
    assert result["reactions_us"] == {2: 210_500, 1: 250_000, 3: 300_000}


def test_the_last_seat_with_a_life_wins():
    play = Play("slowest", 3)
    for _ in range(3):
        race(play, {1: 200, 2: 300, 3: 400})
    for _ in range(3):
        assert not play.told("end")
        assert race(play, {3: 150, 1: 300, 2: 200})["order"] == (2, 1)
    assert play.wait_for("end")["winners"] == (2,)


def test_a_press_during_the_wait_is_a_false_start_and_spares_the_slowest():
    play = Play("slowest", 3)
    play.wait(500)
    play.act(1, "press", "A")
    result = race(play, {1: 150, 2: 200, 3: 900})
    assert (result["early"], result["losers"], result["order"]) == ((1,), (1,), (2, 3))


def test_a_press_at_exactly_3_s_counts():
    result = race(Play("slowest", 3), {1: 200, 2: 3000})
    assert (result["order"], result["absent"], result["losers"]) == ((1, 2), (3,), (3,))


@pytest.mark.parametrize("reactions_ms", [{}, {1: 50, 2: 60}, {1: 200, 2: 200.05}])
def test_if_everyone_would_lose_nobody_does(reactions_ms):
    play = Play("slowest", 2, lives=1)
    result = race(play, reactions_ms)
    assert (result["losers"], result["replayed"]) == ((), True)
    race(play, {1: 200, 2: 300})
    assert play.wait_for("end")["winners"] == (1,)


def test_the_wait_is_one_and_a_half_seconds_plus_an_exponential_time_cut_at_eight():
    waits_us = [Play("slowest", 2, seed).state.deadline_us for seed in range(3000)]
    assert 1_500_000 <= min(waits_us) < 1_510_000
    assert max(waits_us) == 8 * SECOND
    assert mean(waits_us) == pytest.approx(2_980_000, rel=0.03)  # 1.5 + 1.5 (1 - e^(-6.5/1.5))


def test_reactions_run_from_when_the_cue_was_shown():
    play = Play("slowest", 2)
    play.shows_cues = False
    play.send(Tick(play.state.deadline_us))
    play.wait(90)
    play.show_cue()
    play.wait(99)
    play.act(1, "press", "A")
    play.wait(101)
    play.act(2, "press", "A")
    result = play.wait_for("round")
    assert (result["early"], result["reactions_us"]) == ((1,), {2: 200_000})


def test_a_seats_own_screen_does_not_change_at_the_cue():
    play = Play("slowest", 2)
    before = play.state.view(2)
    play.wait_for("cue")
    assert play.state.view(2) == before
    assert play.state.view(TABLE).lamp


def test_answering_a_decoy_is_a_false_start():
    play = Play("slowest", 2, decoys=True)
    play.wait_for("decoy")
    assert play.screen() == "duck"
    assert not play.state.view(TABLE).lamp
    play.wait(250)
    play.act(2, "press", "A")
    assert race(play, {1: 400})["early"] == (2,)


def test_with_choice_the_wrong_key_is_a_false_start():
    def key(seat, named):
        return named if seat == 1 else {"A": "B", "B": "C", "C": "A"}[named]

    result = race(Play("slowest", 2, choice=True), {1: 500, 2: 300}, key)
    assert (result["order"], result["early"]) == ((1,), (2,))


def test_a_handicap_lets_a_child_beat_an_adult():
    result = race(Play("slowest", 2, handicap_ms="200"), {1: 220, 2: 400})
    assert (result["reactions_us"], result["losers"]) == ({2: 400_000, 1: 420_000}, (1,))


def test_a_handicap_does_not_excuse_a_guess():
    assert race(Play("slowest", 2, handicap_ms="200"), {1: 50, 2: 400})["early"] == (1,)


def test_with_rounds_nobody_is_knocked_out_and_fewest_losses_wins():
    play = Play("slowest", 3, rounds=5)
    race(play, {})
    for _ in range(4):
        race(play, {1: 200, 2: 300, 3: 400})
    assert race(play, {1: 400, 2: 300, 3: 200})["order"] == (3, 2, 1)
    assert play.wait_for("end") == {"winners": (2,), "losses": {1: 1, 2: 0, 3: 4}}


def test_alone_it_is_a_five_round_reaction_test():
    play = Play("slowest", 1)
    for after_ms in (300, 50, 200, 250, 250):
        race(play, {1: after_ms})
    assert play.wait_for("end")["winners"] == (1,)
    assert "200.0" in play.screen()
    assert "Mean of 4: 250.0 ms" in play.screen()


def test_the_result_shows_every_time_and_gap_and_marks_a_tie():
    play = Play("slowest", 3)
    race(play, {1: 200, 2: 250.001, 3: 250.041})
    play.wait(2000)
    assert "1 200.000  2 250.001 +50.001 tie 3 250.041 +50.041 tie" in play.screen()


def test_a_void_round_says_why_and_is_run_again():
    play = Play("slowest", 2, lives=1)
    play.wait_for("cue")
    play.wait(150)
    play.act(2, "press", "A")
    play.void()
    assert "a loose wire" in play.screen()
    assert race(play, {1: 200, 2: 300})["losers"] == (2,)
    assert len(play.told("round")) == 1


def test_a_false_start_stands_through_a_void():
    play = Play("slowest", 2, lives=1)
    play.act(1, "press", "A")
    play.void()
    assert race(play, {1: 200, 2: 300})["losers"] == (1,)


def test_losing_a_last_life_is_announced():
    play = Play("slowest", 3, lives=2)
    race(play, {1: 200, 2: 300, 3: 400})
    assert "out" not in play.screen()
    race(play, {1: 200})
    assert "Seat 3 is out! Also lost: Seat 2" in play.screen()


def test_the_times_are_headed_by_seat_and_not_by_rank():
    play = Play("slowest", 2)
    race(play, {1: 300, 2: 200})
    play.wait(2000)
    assert play.screen().startswith("Seat ms behind 2 200.000")


def test_after_two_empty_rounds_in_a_row_it_waits_for_a_press():
    play = Play("slowest", 2)
    for reactions_ms in ({}, {1: 50, 2: 60}, {}, {}):
        race(play, reactions_ms)
    play.wait(600_000)
    assert (len(play.told("round")), len(play.told("rest"))) == (4, 1)
    assert "Still there?" in play.screen()
    play.act(2, "go-on")
    assert race(play, {1: 300, 2: 200})["losers"] == (1,)


@pytest.mark.parametrize(
    ("tie_break", "second_ms", "winners"),
    [(False, 250, (1, 2)), (True, 250, (2,)), (True, 350, (1,)), (True, 300.1, (1, 2))],
)
def test_a_tie_break_goes_to_the_quicker_mean_outside_the_band(tie_break, second_ms, winners):
    play = Play("slowest", 3, rounds=2, tie_break=tie_break)
    race(play, {1: 200, 2: 300, 3: 500})
    race(play, {1: 400, 2: second_ms, 3: 500})
    assert play.wait_for("end")["winners"] == winners
    assert ("Seat 1 300.000" in play.screen()) == tie_break


def test_a_tie_break_does_not_make_up_for_a_loss():
    play = Play("slowest", 2, rounds=3, tie_break=True)
    for reactions_ms in ({1: 300, 2: 310}, {1: 300, 2: 310}, {1: 2000, 2: 200}):
        race(play, reactions_ms)
    assert play.wait_for("end")["winners"] == (1,)


@pytest.mark.parametrize(("options", "hearts"), [({}, 3), ({"lives": 5}, 5), ({"rounds": 5}, 0)])
def test_the_cards_show_as_many_hearts_as_there_are_lives(options, hearts):
    cards = GAME.how_to_play(GAME.read_options(options))
    assert "".join(words_in(card.panel) for card in cards).count("♥") == hearts
