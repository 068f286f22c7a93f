import pytest

from buzzbox.modes.screens import tally_board
from buzzbox.session.memory import HighScores, LocalTime, Score
from buzzbox_engines.events import fact
from buzzbox_engines.registry import game_named
from tests.boxes import one_key_box, three_key_box
from tests.playing import words_in
from tests.remembering import RememberingBox
from tests.sweeps import sweep


def play(box, *after_ms):
    box.race(*after_ms)
    box.to_the_result()


def boards(box):
    box.choose(1, "Scores")
    seen = []
    for _ in box.screen().page.items[:-1]:
        seen.append(words_in(box.screen().page.item.preview))
        box.tap(1, "B" if box.virtual.config.capabilities.keys[1] == 3 else "A")
    box.choose(1, "Back")
    return seen


@pytest.mark.parametrize("config", [one_key_box(2, cue_lamp=7), sweep(three_key_box(2))])
def test_a_high_score_is_signed_at_its_seat_and_outlasts_the_box(parts, tmp_path, config):
    box = RememberingBox(parts, tmp_path, config, "slowest", rounds=1)
    play(box, 250, 212.5)
    box.choose(2, "Sign")
    box.sign(2, "BC")
    box.choose(2, "Rub out")
    box.sign(2, "EA")
    assert str(box.screen().hint) == "BEA: No. 1 today!"
    box.unplug()

    box = RememberingBox(parts, tmp_path, config)
    box.tap(1)
    places = "1 BEA 212.500 ms 2 --- 250.000 ms"
    assert boards(box)[1:] == [f"Best times today {places}", f"Best times ever {places}"]
    box.memory.calendar.set(LocalTime(2026, 1, 2, 9, 0))
    box.tap(2)
    assert boards(box)[1:] == [f"Best times ever {places}"]


def test_the_evenings_scoreboard_counts_wins_across_games(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest", rounds=1)
    for times_ms in (200, 300), (300, 200), (300, 200):
        play(box, *times_ms)
        board = boards(box)[0]
        box.choose(1, "Rematch")
    assert board == "Tonight won of Seat 2 2 3 Seat 1 1 3"


def test_bots_set_no_high_score_and_an_abandoned_signature_gives_way(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(1), "slowest", rounds=1, bots=2)
    play(box, 900)
    assert [score.seat for score in box.memory.high_scores.best("slowest")] == [1]
    box.choose(1, "Sign")
    box.sign(1, "AS")
    assert "P Q R T" in [str(item.label) for item in box.screen(1).page.items]
    box.wait(20_000)
    assert box.memory.high_scores.names == ["AS-"]
    assert "> Rematch" in box.reads()


def test_a_board_has_five_places_and_an_equal_score_does_not_take_one():
    scores = HighScores()
    for rank in 300, 100, 500, 200, 400:
        assert scores.enter([Score("g", rank, "monday", 1)], "monday")
    assert not scores.enter([Score("g", 500, "monday", 2)], "monday")
    assert scores.enter([Score("g", 900, "tuesday", 2)], "tuesday")  # the day's best, at least
    assert [score.rank for score in scores.best("g")] == [100, 200, 300, 400, 500]


def test_a_run_in_fiesen7_ends_at_its_own_seats_fault():
    story = "flip 1, flip 2, flip 1, flip 2, fault 2, flip 2, flip 1, fault 1, flip 1, flip 2"
    facts = [fact(name, seat=int(seat)) for name, seat in map(str.split, story.split(", "))]
    assert game_named("fiesen7").contest.scores([*facts, fact("end")]) == {1: 2, 2: 2}


def test_poli_scores_go_by_seat_even_with_a_gap_at_the_table():
    facts = [fact("start", seats=(1, 2, 4)), fact("end", scores=(9, 21, 12))]
    assert game_named("poli").contest.scores(facts) == {1: 9, 2: 21, 4: 12}


def test_full_boards_fit_the_panel(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, one_key_box(2))
    seats = range(35, 41)
    for _ in range(120):
        box.session.players.count(seats, seats)
    for game, rank in ("slowest", 29_999_999), ("fiesen7", -108), ("poli", -100):
        day = box.memory.today
        box.memory.high_scores.enter([Score(game, rank, day, s, "WWW") for s in seats], day)
    box.tap(1)
    assert len(boards(box)) == 7  # the box draws every frame strictly


def test_a_seat_signs_its_second_score_with_one_choice(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(1), "slowest", rounds=1, bots=1)
    play(box, 250)
    box.choose(1, "Sign")
    box.sign(1, "TOM")
    box.choose(1, "Rematch")
    play(box, 240)
    box.choose(1, "Sign", "TOM")
    assert [score.initials for score in box.memory.high_scores.best("slowest")] == ["TOM", "TOM"]


@pytest.mark.sweep
def test_a_name_is_rubbed_out_for_good_and_its_score_stays(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest", rounds=1)
    play(box, 200, 300)
    for seat, name in (1, "POO"), (2, "ANN"):
        box.choose(seat, "Sign")
        box.sign(seat, name)
    box.choose(1, "Lobby")
    box.tap(1)
    box.choose(1, "Service", "Rub out a name", "POO")
    assert [str(item.label) for item in box.screen().page.item.items] == ["ANN"]
    box.unplug()
    best = RememberingBox(parts, tmp_path, three_key_box(2)).memory.high_scores.best("slowest")
    assert [(score.initials, score.rank) for score in best] == [("---", 200_000), ("ANN", 300_000)]


def test_tonight_lists_all_of_six():
    tally = [(6, 1, 1), *((seat, 0, 1) for seat in range(1, 6))]
    assert words_in(tally_board(tally)) == "Wins tonight #6 1 " + " ".join(
        f"#{seat} 0" for seat in range(1, 6)
    )
