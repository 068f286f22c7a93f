"""A class at a whole box: from the lobby, through the pins, into the database."""

from collections import defaultdict
from dataclasses import replace

import pytest

from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.classroom.forgetting import forget
from buzzbox.classroom.lesson import LessonMode, RepeatLesson, StartLesson, pupils_in
from buzzbox.classroom.summary import summarise
from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.session.commands import StartMatch
from buzzbox.session.match import Stage
from buzzbox.session.setup import Setup
from buzzbox.storage.database import opened
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Action, first_seats
from buzzbox_engines.registry import game_named
from tests.boxes import one_key_box, three_key_box
from tests.console.classroom.marks import RIGHT, mark
from tests.remembering import RememberingBox, games_in, memory_in
from tests.rooms import Room

NAMES = [f"Child {letter}{other}" for letter in "ABCDEFG" for other in "wxyz"]


def enrolled(folder, names=NAMES, called="2B"):
    with opened(folder) as db:
        return enrol(db, called, [Entry(name, None) for name in names]).of


def answers_in(folder):
    found = defaultdict(list)
    with opened(folder) as db:
        query = "SELECT name, said FROM answers a JOIN pupils p ON p.id = pupil_id ORDER BY a.id"
        for name, said in db.execute(query):
            found[name].append(str(said))
    return found


def take_the_lesson(box, absent=()):
    """Children go by the screens alone. Returns what each of them said."""
    sitting, said = {}, defaultdict(list)

    def asked():
        return [seat for seat in box.session.people if box.screen(seat).keys]

    def over():
        return box.session.match.stage is Stage.DONE

    while box.wait_until(lambda: over() or asked()) or not over():
        seat = asked()[0]
        if str(box.screen(seat).keys[0].label) == "here":
            sitting[seat] = next(name for name in NAMES if name in box.reads(seat))
            box.wait(1500)
            away = Action("away", box.screen(seat).keys[0].action.value)
            box.send(away) if sitting[seat] in absent else box.tap(seat)
        else:
            box.wait(500)
            key = box.dice.pick(box.screen(seat).keys)
            said[sitting[seat]].append(str(key.label))
            box.tap(seat, key.key)
    return said


@pytest.mark.sweep
@pytest.mark.parametrize("seat_panels", [True, False])
def test_a_class_of_28_goes_through_six_seats_and_each_answer_is_its_own(
    parts, tmp_path, seat_panels
):
    enrolled(tmp_path)
    box = RememberingBox(parts, tmp_path, virtual_config(6, seat_panels=seat_panels))
    [lessons] = (mode for mode in box.session.modes if isinstance(mode, LessonMode))
    drill, (school_class,) = game_named("drill"), lessons.records.classes
    options = {**drill.preset("year2").options, "each": 2}
    setup = Setup.fitted(box.session.capabilities, drill, options, first_seats(6), 0, Level.NORMAL)
    box.send(StartMatch(replace(setup, content=school_class.as_content())))
    absent = (NAMES[3], NAMES[27])
    said = take_the_lesson(box, absent)
    box.unplug()
    assert said.keys() == set(NAMES) - set(absent)
    assert answers_in(tmp_path) == said
    assert "Child" not in repr((games_in(tmp_path), box.facts))


@pytest.mark.parametrize("config", [one_key_box(), three_key_box()], ids=["one key", "three"])
def test_a_drill_starts_in_five_presses_and_the_same_again_in_one(parts, tmp_path, config):
    def press(*moves):
        for move in moves:
            if config.seat[0].key_count == 3:
                box.tap(1, {"next": "B", "choose": "C"}[move])
            else:
                box.tap(1) if move == "next" else box.hold(1)

    enrolled(tmp_path)
    box = RememberingBox(parts, tmp_path, config)
    box.tap(1)
    on_one_key = config.seat[0].key_count == 1  # where drills and quizzes share an entry
    press("next", "choose" if on_one_key else "next", "choose", "choose")
    first = box.session.match.setup
    assert (first.game.id, len(first.content.value), first.people) == ("drill", 28, (1, 2, 3))
    box.unplug()

    box = RememberingBox(parts, tmp_path, config)
    box.tap(1)
    assert box.reads().endswith("Same as last time Counting drills 2B")
    press("choose")
    assert box.session.match.setup == first


def test_a_lesson_on_tablets_is_offered_again_once_they_are_back(parts, tmp_path):
    enrolled(tmp_path)
    capabilities = three_key_box(2).capabilities
    with parts:
        room = Room(parts, memory=memory_in(tmp_path, parts, capabilities))
        room.phone()
        room.host("lesson", game="drill", preset="year1", class_id=1)
        assert room.session.people == (3,)

    room = Room(parts, memory=memory_in(tmp_path, parts, capabilities))
    room.tap(1)
    assert "Same as last time" not in room.reads()
    room.phone()
    room.choose(1, "Same as last time")
    assert (room.session.people, room.session.match.setup.options["year"]) == ((3,), 1)


def test_a_follow_up_and_its_repeats_are_for_the_pupils_who_were_named(parts, tmp_path):
    enrolled(tmp_path)
    capabilities = three_key_box(2).capabilities
    asked = {"game": "drill", "class_id": 1, "need": "counting_back", "year": 3}
    with parts:
        room = Room(parts, memory=memory_in(tmp_path, parts, capabilities))
        room.host("follow-up", **asked, pupils=[99])
        room.host("follow-up", **asked | {"need": "spelling"}, pupils=[2])
        assert room.session.match is None
        room.host("follow-up", **asked, pupils=[5, 2, 99])
        first = room.session.match.setup
    assert [*pupils_in(first).values()] == [NAMES[1], NAMES[4]]
    assert (first.options["focus"], first.options["year"]) == ("counting_back", 3)

    room = Room(parts, memory=memory_in(tmp_path, parts, capabilities))
    room.send(RepeatLesson())
    assert room.session.match.setup == first


@pytest.mark.parametrize(("is_set", "day"), [(True, "2026-01-01"), (False, "")])
def test_a_lesson_has_a_date_only_if_the_clock_had_been_set(parts, tmp_path, is_set, day):
    group = enrolled(tmp_path)
    box = RememberingBox(parts, tmp_path, three_key_box(1))
    box.memory.calendar.is_set = is_set
    box.send(StartLesson("drill", group.id, "year1"))
    box.unplug()
    with opened(tmp_path) as db:
        mark(db, group, [RIGHT], lesson=1)
        assert summarise(db, group).days == [day]


def test_an_answer_that_was_marked_is_saved_at_once_and_stands_through_a_pause(parts, tmp_path):
    enrolled(tmp_path, NAMES[:1])
    box = RememberingBox(parts, tmp_path, three_key_box(1))
    box.tap(1)
    box.choose(1, "Counting", "Start with a class")
    box.wait_until(lambda: box.session.running)
    box.tap(1)
    for hold_ms in 60, 3200:
        box.wait_until(lambda: box.session.match.racing)
        box.wait(500)
        box.hold(1, hold_ms)
        box.writer.flush()
        assert len(answers_in(tmp_path)[NAMES[0]]) == len(box.told("answer"))
    box.hold(1, 3200)
    assert (len(box.told("answer")), box.session.match.stage) == (2, Stage.PAUSED)
    box.unplug()
    assert len(answers_in(tmp_path)[NAMES[0]]) == 2


def test_a_running_box_learns_of_a_new_class_and_of_a_forgotten_one(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box())
    box.writer.flush()
    group = enrolled(tmp_path)
    box.writer.flush()
    box.tap(1)
    box.choose(1, "Counting", "Start with a class")
    box.wait_until(lambda: box.session.running)
    box.writer.flush()
    assert NAMES[0] in box.reads()
    with opened(tmp_path) as db:
        forget(db, tmp_path, group.id)
    box.writer.flush()
    box.wait(1)
    assert box.session.match is None
    assert not {"2B", NAMES[0]} & {*repr(box.virtual.pipeline.display).split("'")}
