"""A small child's long press, at a whole box."""

from dataclasses import replace

from buzzbox.classroom.lesson import SchoolClass
from buzzbox.session.commands import StartMatch
from buzzbox.session.match import Stage
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.registry import game_named
from tests.boxes import Box, one_key_box
from tests.engines.drill.drilling import class_of
from tests.rooms import Room


def begin(box, *seats):
    setup = Setup.fitted(box.session.capabilities, game_named("drill"), {}, seats, 0, Level.NORMAL)
    box.send(StartMatch(replace(setup, content=SchoolClass(1, "Oak", class_of(3)).as_content())))
    box.wait_until(lambda: box.session.running)


def test_leaning_on_a_key_does_nothing_but_a_teacher_can_hold_it_twice_to_pause(parts):
    box = Box(parts, one_key_box())
    begin(box, 1)
    for _ in range(2):
        box.wait(2100)
        box.hold(1, 7000)
        assert box.session.running
    assert box.told("absent") == box.told("ask") == []
    box.hold(1, 3100)
    assert box.session.match.stage is Stage.PAUSED


def test_no_hold_on_a_tablet_pauses_or_takes_a_turn(parts):
    room = Room(parts)
    tablet = room.phone()
    room.wait(2000)
    begin(room, tablet.seat)
    for hold_ms in 3200, 3200, 100:
        assert room.told("ask") == []
        for down in True, False:
            tablet.send(type="key", key="A", down=down, phone_ms=tablet.now_ms())
            room.wait(hold_ms if down else 300)
    assert room.session.running
    assert (len(room.told("ask")), room.told("absent")) == (1, [])
