"""What the live events say in each game, and what they never say."""

import json
from dataclasses import replace

import pytest

from buzzbox.classroom.lesson import StartLesson
from buzzbox.live.commentator import Commentator
from buzzbox.session.commands import ClearTable, HideName, Move, RenamePlayer, RenameTeam
from buzzbox.session.match import Match, Stage
from buzzbox.session.setup import Setup
from buzzbox.web.live import WebListener
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE, Action, Shown, first_seats
from buzzbox_engines.highlights import Highlights
from buzzbox_engines.registry import GAMES, game_named
from tests.boxes import Box, session_of, three_key_box
from tests.console.classroom.test_quizzes import NAMES, School
from tests.engines.hidden import WITH_OTHER_SECRETS
from tests.halls import Hall
from tests.listeners import Heard, in_short
from tests.packs import CITY, PLANET
from tests.rooms import INVITATION


def started(parts, game, **options):
    box = Box(parts, three_key_box(), game, **options)
    heard = Heard(parts, box)
    box.wait(0)
    return box, heard


def test_a_quiz_is_told_as_it_goes_and_an_undone_mark_is_followed_by_a_new_score(parts):
    box, heard = started(parts, "quiz", penalty=1)
    assert heard.news() == ["game_started", "score 1 0 +0", "score 2 0 +0", "score 3 0 +0"]
    box.send(RenamePlayer(2, "Ann"))
    box.tap(1)  # too soon
    box.wait(500)
    box.tap(HOST)
    box.wait(300)
    pressed_us = box.clock.now_us
    box.tap(2), box.tap(3)
    cue, buzz = heard.events
    assert buzz.items() >= {"game": "quiz", "name": "Ann", "colour": "#35d6c3"}.items()
    assert (cue["number"], buzz["number"]) == (5, 6)
    # The feed began as the countdown ended, and a buzz waits out the tie band.
    assert buzz["at_us"] == pytest.approx(pressed_us - box.session.match.zero_us, abs=1000)
    assert heard.news() == ["cue", "buzz 2"]
    box.hold(HOST)
    assert heard.news() == ["verdict [] [2]", "score 2 -1 -1", "buzz 3"]
    box.tap(HOST)
    assert heard.news() == ["verdict [3] []", "score 3 1 +1"]
    box.send(Move(Action("undo")))
    assert heard.news() == ["buzz 3", "score 3 0 -1"]
    box.send(ClearTable())
    assert heard.news() == ["abandoned []"]


def test_a_round_of_slowest_has_no_event_until_its_cue_and_a_false_start_is_no_buzz(parts):
    box, heard = started(parts, "slowest", lives=3)
    heard.news()
    box.tap(3)
    while not box.lit(TABLE):
        assert heard.news() == []
        box.wait(50)
    box.wait(200)
    box.tap(2), box.tap(1)
    assert heard.news() == ["cue", "buzz 2", "buzz 1", "verdict [2] [3]", "score 3 2 -1"]


def test_a_game_that_lists_no_highlights_still_has_every_event(parts):
    box, heard = started(parts, replace(game_named("slowest"), highlights=None), lives=1)
    for racing in (2, 1, 3), (1, 2):
        box.wait_until(lambda: box.lit(TABLE))
        box.wait(200)
        for seat in racing:
            box.tap(seat)
    box.wait_for("end")
    assert heard.news() == [
        *("game_started", "cue", "buzz 2", "buzz 1", "buzz 3"),
        *("cue", "buzz 1", "buzz 2", "verdict [1] [2, 3]"),
        *("score 1 0 +0", "score 2 -1 +0", "score 3 -1 +0", "finished [1]"),
    ]


@pytest.mark.parametrize("broken", [lambda s: 1 / 0, lambda s: Highlights(scores={1: object()})])
def test_a_game_whose_highlights_fail_is_named_once_and_plays_on(parts, caplog, broken):
    box, _ = started(parts, replace(game_named("slowest"), highlights=broken))
    box.wait(8000)
    assert caplog.messages == ["The live events of slowest failed."]
    assert box.session.running


def test_a_team_shares_its_score_and_a_hidden_name_stays_hidden(parts):
    box, heard = started(parts, "quiz", teams=(1, 1, 0))
    for command in RenamePlayer(1, "Rude"), HideName(1, True), RenameTeam(1, "Owls"):
        box.send(command)
    heard.news()
    box.send(Move(Action("add", 2)))
    told = [(each["name"], each["team"], each["score"]) for each in heard.events]
    assert told == [("Red Star", "Owls", 1), ("Teal Moon", "Owls", 1)]


def test_each_of_a_crowd_that_answers_at_once_has_a_buzz_and_a_place_in_the_verdict(parts):
    hall = Hall(parts)
    phones, heard = hall.crowd(45), Heard(parts, hall)
    hall.open_a_question()
    heard.news()
    for phone in phones:
        hall.answer(phone, PLANET.answers[0])
    hall.wait(3000)
    seats = [phone.seat for phone in phones]
    assert heard.news()[:46] == [*(f"buzz {seat}" for seat in seats), f"verdict {seats} []"]


def with_other_secrets(match):
    inner = WITH_OTHER_SECRETS[match.setup.game.id](match.state.inner, TABLE)
    return replace(match, play=replace(match.play, state=replace(match.state, inner=inner)))


def told_both_ways(game, most_steps):
    """Has bots play, and returns the events of the real game and of one with other secrets."""
    seats = first_seats(min(3, game.seats[-1]))
    session = session_of(three_key_box().capabilities)
    options = {"host": 1} if game.id == "quiz" else {}
    setup = Setup(game, options, (), seats, Level.NORMAL)
    match = Match.begin(setup, setup.start(session.capabilities, 1), 1, 0)
    match = replace(match, stage=Stage.RUNNING, zero_us=0)
    real, other = Commentator(session, match), Commentator(session, with_other_secrets(match))
    told = [[*real.opening()]], [[*other.opening()]]
    while not match.state.over and match.steps < most_steps:
        shown = Shown(match.state.at_us, match.cues[0].id) if match.cues else None
        match = (match.step(shown) if shown else match.tick(100)).state
        told[0].append([*real.step(match)])
        told[1].append([*other.step(with_other_secrets(match))])
    return told


KINDS = {
    "agent-p": {"Cue", "Score"},
    "drill": {"Cue", "Verdict", "Score"},
    "fiesen7": {"Cue", "Verdict", "Score"},
}


@pytest.mark.parametrize("most_steps", [60, pytest.param(600, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_other_secrets_would_give_the_same_events_at_the_same_moments(game, most_steps):
    real, other = told_both_ways(game, most_steps)
    assert real == other
    kinds = {news.kind.__name__ for step in real for news in step}
    usual = KINDS.get(game.id, {"Cue", "Buzz", "Verdict", "Score"})
    assert kinds >= (usual if most_steps > 60 else {"GameStarted", "Score"})


def test_that_check_catches_a_game_that_tells_a_secret():
    game = game_named("slowest")
    leaky = replace(
        game,
        look=lambda state, viewer: game.look(state, viewer)._replace(attempt=state.cue_at_us),
        highlights=lambda sight: game.highlights(sight)._replace(scores={1: sight.attempt}),
    )
    real, other = told_both_ways(leaky, 5)
    assert real != other


@pytest.mark.parametrize("lesson", ["quiz", "drill"])
def test_no_pupil_is_named_though_a_tablet_and_a_team_are_called_after_one(parts, tmp_path, lesson):
    school = School(parts, tmp_path, CITY, teams=(0, 0, 1, 1))
    school.hear(type="followers", events=0, overlay=1)
    heard = Heard(parts, school, WebListener(school.web, school.session.memory))
    school.send(RenamePlayer(school.one.seat, NAMES[0]))
    school.send(RenameTeam(1, NAMES[1]))
    if lesson == "quiz":
        school.begin()
        school.answer(CITY.answers[0], "Nowhere")
        school.wait(100)
        told = [in_short(each) for each in heard.events]
        # Nothing tells the right answer from the wrong one before the reveal.
        assert told[told.index("cue") :][:4] == ["cue", "buzz 3", "buzz 4", "verdict [3] [4]"]
    else:
        school.send(StartLesson("drill", 1))
        school.wait(5000)
    assert "Pupil" in json.dumps(school.posts["host"])
    school.send(ClearTable())
    assert [heard.events[at]["event"] for at in (0, -1)] == ["game_started", "game_ended"]
    said = json.dumps([heard.events, school.posts["overlay"]])
    secrets = ("Pupil", "Zelda", INVITATION.code, f'"{INVITATION.pin}"', CITY.answers[0], "Nowhere")
    assert [secret for secret in secrets if secret in said] == []
