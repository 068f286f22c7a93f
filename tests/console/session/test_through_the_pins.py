"""Bouncing edges go in at mock pins, and pictures come out of fake panels."""

from dataclasses import replace

import pytest

from buzzbox.render.frame import frame
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.registry import game_named
from tests.boxes import Box, one_key_box, three_key_box
from tests.engines.fiesen7.dealing import DOUBLE, DOUBLE_PHONE, GUN, PHONE, SINGLE, SPARE

EXAMPLE = [
    (1, SINGLE, (1,)),
    (2, SINGLE, (2,)),
    (3, PHONE, ("cough",)),
    (4, SINGLE, (4,)),
    (1, GUN, None),
    (2, SINGLE, (6,)),
    (3, DOUBLE, (7, 6)),
    (1, SINGLE, (5,)),
    (2, DOUBLE_PHONE, ("cough", "cough")),
    (4, SINGLE, (2,)),
]


def stacked_for(turns):
    game = game_named("fiesen7")

    def start(options, seats, seed):
        stacks = {seat: (*(c for by, c, _ in turns if by == seat), *SPARE) for seat in seats}
        opening = game.start(options, seats, seed)
        return opening._replace(state=replace(opening.state, stacks=stacks, due=1))

    return replace(game, start=start)


def call_by_its_label(box, seat, call):
    label = " ".join("ahem" if part == "cough" else str(part) for part in call)
    box.tap(seat, next(key.key for key in box.screen(seat).keys if str(key.label) == label))


def assert_the_example_was_played(box):
    assert [(f["seat"], f["card"]) for f in box.told("flip")] == [turn[:2] for turn in EXAMPLE]
    assert [call["said"] for call in box.told("call")] == [turn[2] for turn in EXAMPLE if turn[2]]
    assert box.told("fault") == []


def test_the_four_seat_example_with_three_keys(parts):
    box = Box(parts, three_key_box(4), stacked_for(EXAMPLE))
    for seat, _, call in EXAMPLE:
        box.tap(seat, "B")
        for viewer, panel in box.virtual.panels.items():
            assert panel.picture.tobytes() == frame(box.screen(viewer)).tobytes()
        if call:
            call_by_its_label(box, seat, call)
    assert_the_example_was_played(box)
    box.tap(2)
    assert box.told("fault") == [{"seat": 2, "why": "out_of_turn", "cards": 10}]
    assert [box.lit(seat) for seat in (1, 2, 3, 4)] == [False, True, False, False]


def test_the_four_seat_example_with_one_key(parts):
    box = Box(parts, one_key_box(4), stacked_for(EXAMPLE))
    for seat, card, call in EXAMPLE:
        box.tap(seat)
        if card in (PHONE, DOUBLE_PHONE):
            box.hold(seat, 450)
        elif call:
            for _ in range(call[-1]):
                box.tap(seat)
    box.wait(600)
    assert_the_example_was_played(box)


def test_aloud_with_one_key_a_tap_flips_and_a_hold_accuses(parts):
    box = Box(parts, one_key_box(2), stacked_for(EXAMPLE), mode="aloud")
    box.tap(1)
    box.hold(2, 800)
    assert len(box.told("flip")) == 1
    box.choose(1, "Wrong number")
    assert box.told("fault") == [{"seat": 1, "why": "miscount", "cards": 1}]


def test_a_quiz_is_run_from_the_host_key_alone(parts):
    box = Box(parts, one_key_box(2, host_key=4), "quiz", target=2)
    box.tap(HOST)
    box.tap(2)
    box.tap(1)
    box.hold(HOST)
    box.tap(HOST)
    assert [tuple(mark.values()) for mark in box.told("mark")] == [(2, False), (1, True)]
    box.hold(HOST, 3100)
    box.choose(HOST, "Undo", "Scores", "Seat 2: 0  +1", "Back", "Resume")
    assert "Seat 1" in box.reads(TABLE)
    box.hold(HOST, 3100)  # on its way it marks seat 1 wrong, for all to see
    box.choose(HOST, "Undo", "Resume")
    box.tap(HOST)
    box.hold(HOST, 3100)
    box.choose(HOST, "End the quiz", "Yes")
    assert box.last("end") == {"winners": (1, 2), "scores": {1: 1, 2: 1}}


@pytest.mark.sweep
def test_an_idle_lobby_dims_and_then_goes_dark_and_asks_for_no_wake_up(parts):
    box = Box(parts, three_key_box())
    box.tap(1)
    box.wait(2000)  # the hint to join has gone
    panels = box.virtual.panels.values()
    bright = [(panel.contrast, panel.picture) for panel in panels]
    assert box.virtual.pipeline.dispatcher.wake_us >= 300_000_000
    box.wait(300_000)
    assert all(panel.contrast < 16 and panel.picture.getbbox() for panel in panels)
    box.wait(25 * 60_000)
    assert not any(panel.picture.getbbox() for panel in panels)
    assert box.virtual.turn(box.clock.now_us) is None
    box.tap(0, "B")
    assert [(panel.contrast, panel.picture) for panel in panels] == bright
