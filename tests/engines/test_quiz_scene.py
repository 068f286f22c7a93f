"""What the quiz tells its pages, and where it places everyone."""

from buzzbox_engines.events import HOST, TABLE, Action
from buzzbox_engines.quiz.scene import Buzz, Clock, Lockout, Turn
from buzzbox_engines.quiz.state import Happening, News
from tests.engines.test_quiz import armed, buzz, score
from tests.playing import Play


def data(play, viewer):
    return play.state.view(viewer).scene.data


def studio(play):
    return data(play, TABLE).studio


def turns(play):
    return [data(play, seat).contestant.turn for seat in play.state.seats]


def test_no_phone_is_live_before_the_room_has_been_shown_the_arming():
    play = Play("quiz", 2)
    play.shows_cues = False
    asleep = data(play, 1)
    play.act(HOST, "arm")
    assert data(play, 1) == asleep
    play.show_cue()
    assert turns(play) == [Turn.LIVE, Turn.LIVE]


def test_until_a_tie_is_ruled_out_only_the_phone_that_pressed_hears_of_it():
    play = armed(2)
    before = data(play, TABLE), data(play, 2)
    play.act(1, "buzz")
    assert turns(play) == [Turn.PRESSED, Turn.LIVE]
    assert (data(play, TABLE), data(play, 2)) == before


def test_a_tie_in_the_queue_shares_a_place():
    play = armed(5)
    buzz(play, 1, apart_us=1000)
    buzz(play, 2, 3, apart_us=50)
    buzz(play, 4)
    assert studio(play).floor.queue == (
        Buzz(2, 2, 2000, True),
        Buzz(3, 2, 2050, True),
        Buzz(4, 4, 3100, False),
    )
    assert turns(play) == [Turn.ANSWERING, *[Turn.QUEUED] * 3, Turn.LIVE]


def test_whoever_loses_the_draw_is_second_even_if_their_stamp_was_first():
    plays = [armed(2, seed) for seed in range(8)]
    for play in plays:
        buzz(play, 1, 2, apart_us=50)
    assert {studio(play).floor.queue[0][:2] for play in plays} == {(1, 2), (2, 2)}


def test_a_wrong_answer_keeps_the_queue_on_show_until_the_next_is_called():
    play = armed()
    buzz(play, 1, 2, 3)
    play.act(HOST, "wrong", 1)
    assert studio(play).floor.passing_on
    assert turns(play) == [Turn.OUT, Turn.QUEUED, Turn.QUEUED]
    play.wait(1)
    assert turns(play) == [Turn.OUT, Turn.ANSWERING, Turn.QUEUED]


def test_a_team_buzzes_scores_and_is_out_together():
    play = armed(4, teams="1,1,2,2")
    buzz(play, 1)
    assert turns(play) == [Turn.ANSWERING, Turn.MATE_BUZZED, Turn.LIVE, Turn.LIVE]
    play.act(HOST, "wrong", 1)
    assert not studio(play).floor.passing_on
    buzz(play, 4)
    assert turns(play) == [Turn.OUT, Turn.OUT, Turn.MATE_BUZZED, Turn.ANSWERING]
    play.act(HOST, "right", 4)
    assert turns(play) == [Turn.WAITING, Turn.WAITING, Turn.SCORED, Turn.SCORED]
    assert [(each.team, each.points) for each in studio(play).leaders] == [(2, 1), (1, 0)]


def test_the_verdict_keeps_its_questions_number_and_is_news_until_the_next_arming():
    play = armed()
    buzz(play, 2)
    play.act(HOST, "right", 2)
    assert data(play, TABLE).question == 1
    play.wait(60_000)
    assert (data(play, TABLE).question, studio(play).floor.news) == (2, News(Happening.RIGHT, 2, 1))
    play.act(HOST, "arm")
    assert studio(play).floor.news is None


def test_running_out_of_time_is_told_apart_from_a_wrong_answer():
    play = armed(answer_s=5, penalty=2)
    buzz(play, 1)
    play.wait(2000)
    assert studio(play).floor.clock == data(play, 1).contestant.clock == Clock(3, 5)
    play.wait(3000)
    assert studio(play).floor.news == News(Happening.OUT_OF_TIME, 1, -2)


def test_an_early_press_is_shown_only_if_it_is_punished_and_only_for_its_question():
    play, lenient = Play("quiz", 2), Play("quiz", 2, lockout_ms=0)
    for each in play, lenient:
        each.act(2, "buzz")
    assert (studio(play).lockouts, studio(lenient).lockouts) == ((Lockout(2, 250_000, 250),), ())
    score(play, 1)
    assert studio(play).lockouts == ()


def test_among_forty_a_phone_hears_nothing_of_the_clock_or_of_those_behind_it():
    play = armed(40)
    buzz(play, 1, 2)
    before = data(play, 2), data(play, 40)
    buzz(play, *range(3, 40))
    play.wait(3000)
    assert (data(play, 2), data(play, 40)) == before
    assert studio(play).floor.queued == 38


def test_a_crowd_has_desks_for_its_leaders():
    play = Play("quiz", 40)
    score(play, 33)
    assert studio(play).leaders[0].members == (33,)
    assert (len(studio(play).leaders), len(studio(play).crowd)) == (6, 34)
    assert studio(Play("quiz", 8)).crowd == ()


def test_every_control_of_a_hosting_seat_is_a_move_that_its_phone_may_ask_for():
    play = Play("quiz", 3, host=1)

    def offered():
        controls = data(play, 1).controls
        moves = [each for each in controls if isinstance(each, Action)]
        sheet = [move for entry in controls.entries for move in entry if isinstance(move, Action)]
        assert {*moves, *sheet} <= {*play.state.view(1).untimed}
        return [move.name for move in moves]

    assert offered() == ["arm", "end"]
    play.act(1, "arm")
    assert offered() == ["pass", "end"]
    buzz(play, 2)
    assert offered() == ["right", "wrong", "end"]
    play.act(1, "right", 2)
    assert offered() == ["arm", "undo", "end"]
    assert play.state.view(2).untimed == ()


def test_team_mates_share_a_place_and_the_host_has_none():
    play = Play("quiz", 6, teams="0,1,1,2,2,0", host=1)
    for seat in 4, 5, 2:
        play.act(HOST, "add", seat)
    play.act(HOST, "end")
    assert [(each.who, each.place, str(each.score)) for each in play.state.placings] == [
        *((seat, 1, "Team 2 · Points: 2") for seat in (4, 5)),
        *((seat, 2, "Team 1 · Points: 1") for seat in (2, 3)),
        (6, 3, "Points: 0"),
    ]
