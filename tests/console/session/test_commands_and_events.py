"""A session through its two doors alone: commands go in, and events come out."""

import random
from dataclasses import replace

import msgspec
import pytest

from buzzbox.classroom.lesson import SchoolClass, StartLesson
from buzzbox.modes.choices import AddBots, ChoosePreset, StartGame
from buzzbox.modes.learn import Learn
from buzzbox.modes.service import OpenService
from buzzbox.modes.signing import OpenSigning, Write
from buzzbox.session import commands as do
from buzzbox.session import events as told
from buzzbox.session.commands import Command
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.session.screens import views_of
from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import HOST, MS, TABLE, Action, Key, Seat
from tests.boxes import Box, kiosk_of, session_of, three_key_box
from tests.console.storage.playing_fast import step_once
from tests.rooms import Room

CLASSES = (SchoolClass(7, "Oak", (Pupil(1, "Zelda"),)),)


def heard(box, *kinds):
    return [event for event in box.events if isinstance(event, kinds)]


def until(box, kind):
    count = len(heard(box, kind))
    box.wait_until(lambda: len(heard(box, kind)) > count)
    return heard(box, kind)[-1]


def test_a_whole_evening(parts):
    box = Box(parts, three_key_box(3), classes=CLASSES)
    for seat in 1, 2:
        box.send(do.Join(), seat)
    box.send(ChoosePreset("quiz", "open"), 1)
    box.send(StartGame("quiz"), 1)
    assert heard(box, told.GameStarted) == [told.GameStarted("quiz", (1, 2), ())]

    box.wait(3000)
    box.send(do.Move(Action("arm")))
    box.wait(300)
    box.send(do.Move(Action("buzz")), 2)
    box.wait(100)
    box.send(do.Move(Action("right", 2)))
    box.send(do.Pause(), 1)
    assert heard(box, told.GamePaused) == []
    box.send(do.Pause(), 2)
    assert heard(box, told.GamePaused) == [told.GamePaused(by=2)]
    box.send(do.Move(Action("end")))
    assert heard(box, told.GameEnded)[0].winners == (2,)
    box.wait(4100)

    box.send(do.Quit(), 2)
    box.wait_for_the_others()
    box.send(do.Leave(), 2)
    box.send(StartGame("slowest"), 1)
    for _ in range(5):
        box.wait_until(lambda: box.lit(TABLE))
        box.wait(250)
        box.send(do.Move(Action("press", Key.A)), 1)
        box.wait(100)
    assert until(box, told.GameEnded).ranks == {1: 250 * MS}
    box.wait(4100)
    box.send(OpenSigning(), 1)
    box.send(Write("ANN"), 1)
    assert [score.initials for score in heard(box, told.ScoreEntered)] == ["---", "ANN"]

    box.send(StartLesson("drill", 7, "year1"))
    box.send(do.ClearTable())
    endings = [(each.game, each.ending) for each in heard(box, told.GameEnded)]
    assert endings == [("quiz", "finished"), ("slowest", "finished"), ("drill", "abandoned")]
    assert heard(box, told.Refused) == []
    assert "Zelda" not in repr(box.events)


def test_a_name_a_colour_a_team_and_wins_follow_a_player_who_changes_seats(parts):
    room = Room(parts)
    ann, bo = room.phone("Ann"), room.phone("Bo")
    room.send(do.SetTeam(ann.seat, 2))
    room.start("quiz")
    room.send(do.Move(Action("add", ann.seat)))
    room.send(do.Move(Action("end")))
    room.send(do.ClearTable())
    before = room.host()["players"]
    room.send(do.SwapSeats(3, 4))
    after = room.host()["players"]
    assert (ann.seat, bo.seat) == (4, 3)
    looks = [[(p["name"], p["colour"], p["shape"]) for p in each] for each in (before, after)]
    assert looks[0] == looks[1][::-1]
    assert room.posts["tv"][-1]["tally"][0] == {"seat": 4, "won": 1, "played": 1}
    room.send(StartGame("quiz"))
    assert room.session.match.setup.options["teams"] == (0, 0, 0, 2)


def test_a_bot_is_not_shown_with_the_wins_of_whoever_last_had_its_seat(parts):
    room = Room(parts)
    ann = room.phone("Ann")
    room.host()
    room.send(do.Join(), 1)
    room.start("quiz")
    room.send(do.Move(Action("add", 1)))
    room.send(do.Move(Action("end")))
    room.send(do.ClearTable())
    room.send(do.Leave(), 1)
    room.wait(100)
    assert [score["seat"] for score in room.posts["tv"][-1]["tally"]] == [1, ann.seat]
    room.start("poli")
    assert 1 in room.bots
    assert [score["seat"] for score in room.posts["tv"][-1]["tally"]] == [ann.seat]


def test_bots_have_names_on_the_pages(parts):
    room = Room(parts)
    room.phone("Ann")
    room.start("poli")
    assert [p["name"] for p in room.posts["tv"][-1]["players"]] == ["Bolt", "Pixel", "Ann"]


@pytest.mark.parametrize(
    ("command", "seat", "reason"),
    [
        (do.RenamePlayer(1, "Al"), 1, "That needs the role host."),
        (do.SwitchOff(), 3, "That needs the role wired."),
        (OpenService(), 3, "That needs the role wired."),
        (do.Rematch(), 1, "That cannot be done now."),
        (do.RenamePlayer(9, "Al"), HOST, "There is no seat 9."),
        (do.SwapSeats(3, 1), HOST, "Only a phone can move, and not to a wired seat."),
        (do.ChangeSetting("volume", 9), HOST, "volume cannot be set to 9."),
        (do.SetDate(2027, 2, 29, 0, 0), HOST, "There is no such time as 2027-02-29 00:00."),
        (StartGame("chess"), 1, "There is no game 'chess'."),
        (StartLesson("quiz", None), HOST, "quiz cannot be played by a class."),
        (StartLesson("drill", 8), HOST, "That class has no pupils."),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_bad_command_is_refused_with_its_reason(parts, command, seat, reason):
    room = Room(parts)
    room.phone()
    room.send(command, seat)
    assert heard(room, told.Refused) == [told.Refused(command, seat, reason)]


def kinds_of(command):
    return [each for kind in command.__subclasses__() for each in (kind, *kinds_of(kind))]


@pytest.mark.parametrize("kiosk", [False, True], ids=["lobby", "kiosk"])
def test_no_command_from_anyone_at_any_time_raises(kiosk):
    dice, box = random.Random(1), three_key_box(2).capabilities
    box = replace(box, keys={**box.keys, 3: 3}, guests=frozenset({3}))
    session = kiosk_of(box, ["slowest"]) if kiosk else session_of(box, classes=CLASSES)
    words = ("slowest", "drill", "teams", "lives", "year1", "volume", "day", "keys", "ja", "")
    numbers = (-1, 0, 1, 2, 3, 7, 10**12)
    values = {str: words, Key: Key, Action: (Action("press", "A"), Action("end"))}
    values[KioskSettings] = (KioskSettings(games=("slowest",)), KioskSettings(questions=0))
    from_modes_alone = {do.StartMatch, do.ChangeContent, Learn}
    kinds = sorted({*kinds_of(Command)} - from_modes_alone, key=lambda kind: kind.__name__)
    likely = (do.Join(), StartGame("slowest"), OpenService(), AddBots("slowest", 1), do.Pause())
    refused = 0
    for turn in range(3000):
        kind = dice.choice(kinds)
        types = [field.type for field in msgspec.structs.fields(kind)]
        given = (dice.choice([*values.get(str if t == str | None else t, numbers)]) for t in types)
        command = dice.choice((kind(*given), dice.choice(likely)))
        refused += session.send(command, Seat(dice.choice((HOST, HOST, 1, 2, 3, 9)))) is not None
        if session.match and session.match.due_us is not None:
            step_once(session, turn)
        if turn % 10 == 0:
            assert views_of(session).keys() == {*box.viewers}
    assert 300 < refused < 2700
