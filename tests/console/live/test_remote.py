"""A Stream Deck runs a quiz on a box with no host key, and no host's page."""

from dataclasses import replace
from itertools import count

import pytest

from buzzbox.live.feed import Feed
from buzzbox.session.commands import ClearTable, Move
from buzzbox.session.match import Stage
from buzzbox.web.live import WebListener
from buzzbox.web.protocol import Controlled
from buzzbox_engines.events import Action
from tests.boxes import one_key_box
from tests.listeners import Heard
from tests.packs import CITY, shelve
from tests.rooms import Room


class Studio(Room):
    def __init__(self, parts):
        self.answers, self._numbers = {}, count(1)
        super().__init__(parts, one_key_box(2), new_here=True)
        self.heard = Heard(parts, self, WebListener(self.web, self.session.memory))

    def _from_the_box(self, messages):
        messages = list(messages)
        self.answers |= {m.number: m.reason for m in messages if isinstance(m, Controlled)}
        super()._from_the_box(messages)

    def refuses(self, name, **arguments):
        self.hear(type="control", number=(number := next(self._numbers)), name=name, **arguments)
        self.wait(300)
        return self.answers[number]

    def does(self, name, **arguments):
        assert self.refuses(name, **arguments) is None
        return self.heard.news()

    def begin(self, **arguments):
        self.tap(1), self.tap(2)
        assert self.does("start", **arguments) == ["game_started", "score 1 0 +0", "score 2 0 +0"]
        self.wait_until(lambda: self.session.running)


@pytest.fixture
def studio(parts):
    return Studio(parts)


def test_a_quiz_with_no_pack(studio):
    assert studio.refuses("right") == "No game is on."
    assert studio.refuses("start") == "Nobody has joined yet."
    studio.begin()
    assert "End it first" in studio.refuses("start")
    assert studio.refuses("right") == "No answer is waiting for a mark."
    assert studio.does("open") == ["cue"]
    studio.tap(1)
    assert studio.does("wrong") == ["buzz 1", "verdict [] [1]", "cue"]
    studio.tap(2)
    assert studio.does("pause") == ["buzz 2", "game_paused"]
    assert studio.refuses("right") == "The game is paused."
    assert studio.does("points", seat=1, by=-1) == ["score 1 -1 -1"]
    assert studio.refuses("points", seat=9).startswith(
        "Seat 9 has no points to change. The seats in this game are 1, 2"
    )
    assert studio.does("resume") == ["game_resumed"]
    assert studio.does("right") == ["verdict [2] []", "score 2 1 +1"]
    assert studio.does("open") + studio.does("next") == ["cue", "verdict [] []"]
    assert studio.does("points", seat=1) + studio.does("undo") == ["score 1 0 +1", "score 1 -1 -1"]
    assert studio.does("end") == ["finished [2]"]
    studio.wait_until(lambda: studio.session.match.stage is Stage.DONE)
    studio.does("end")
    assert (studio.session.match, studio.session.capabilities.hosted) == (None, False)


def test_a_quiz_with_a_pack(studio):
    shelve(studio, CITY, replace(CITY, text="And again?"), name="Cities")
    studio.begin(pack="cities", preset="buzz")
    studio.wait_until(lambda: studio.session.match.racing)
    assert studio.does("open") == ["cue"]
    assert studio.refuses("open") == "No question is waiting to be opened."
    studio.tap(2)
    assert studio.does("wrong") == ["buzz 2", "verdict [] [2]", "score 2 -250 -250", "cue"]
    studio.tap(1)
    assert studio.does("right") == ["buzz 1", "verdict [1] []", "score 1 1000 +1000"]
    assert studio.does("points", seat=2) == ["score 2 250 +500"]
    assert studio.does("next") + studio.does("next") == ["cue"]
    assert studio.does("end") == ["finished [1]"]


def test_another_game_is_given_up_and_wrong_names_are_refused(studio):
    studio.tap(1), studio.tap(2)
    assert "Did you mean 'slowest'" in studio.refuses("start", game="slowst")
    assert studio.refuses("start", pack="Nothing") == "There is no pack 'Nothing'."
    assert "no preset 'x'" in studio.refuses("start", preset="x")
    assert not studio.session.capabilities.hosted
    studio.does("start", game="slowest")
    studio.wait_until(lambda: studio.session.running)
    assert studio.does("end")[-1] == "abandoned []"


def test_an_overlay_that_opens_in_mid_game_is_shown_how_it_stands(parts):
    room = Room(parts, one_key_box(2, host_key=7), game="quiz")
    parts.enter_context(
        Feed([WebListener(room.web, room.session.memory)]).following(room.virtual.pipeline)
    )
    room.send(Move(Action("add", 2)))
    assert room.posts["overlay"] == []
    room.hear(type="followers", events=0, overlay=1)
    room.wait(10)
    rows = room.posts["overlay"][-1]["rows"]
    assert [(row["name"], row["score"]) for row in rows] == [("Teal Moon", 1), ("Red Star", 0)]
    room.send(ClearTable())
    assert room.posts["overlay"][-1]["title"] is None
