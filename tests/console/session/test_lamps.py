"""A move's own lamp changes before the other views are drawn, unless something must come first."""

from dataclasses import dataclass, replace

from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.session.setup import Content
from buzzbox_engines.contract import Cue, Game, Outcome, Takes
from buzzbox_engines.events import TABLE, Act, Action
from buzzbox_engines.views import View, any_key
from buzzbox_engines.words import plain
from tests.boxes import Box


@dataclass(frozen=True)
class Pressed:
    seats: frozenset = frozenset()
    cues: tuple = ()
    racing = ()
    deadline_us = winners = None


def lamp_while_the_table_is_drawn(parts, cues=(), content=None):
    """Has seat 2 make a move that lights its lamp. Returns whether that beat the table's view."""
    seen = []

    def step(state, event):
        if isinstance(event, Act):
            return Outcome(Pressed(state.seats | {event.seat}, cues))
        return Outcome(replace(state, cues=()))

    def look(state, viewer):
        if viewer == TABLE and state.seats:
            seen.append(box.lit(2))
        return viewer in state.seats

    def start(*_):
        return Outcome(Pressed())

    game = Game(
        id="lamps",
        title=plain("Lamps"),
        pitch=plain("Press"),
        start=start,
        takes=Takes("anything", start),
        step=step,
        look=look,
        draw=lambda lit: View(bindings=any_key(Action("press"), plain("press")), lamp=lit),
    )
    box = Box(parts, virtual_config(2, seat_panels=False), game)
    if content:
        setup = replace(box.session.match.setup, content=content)
        box.session.match = replace(box.session.match, setup=setup)
    box.tap(2)
    assert (box.lit(1), box.lit(2)) == (False, True)
    return seen[0]


def test_a_moves_own_lamp_does_not_wait_for_the_other_views(parts):
    assert lamp_while_the_table_is_drawn(parts)


def test_it_does_not_beat_a_cue_that_the_move_sets_off(parts):
    assert not lamp_while_the_table_is_drawn(parts, cues=(Cue(1),))


def test_in_a_class_it_waits_with_the_marks(parts):
    assert not lamp_while_the_table_is_drawn(parts, content=Content(1, (), supervised=True))
