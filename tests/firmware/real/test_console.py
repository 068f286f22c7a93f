"""The real firmware under real MicroPython, with the real console, in real time."""

import re
from dataclasses import replace

import pytest

from buzzbox.config.schema import BoardConfig, BoxConfig, SeatConfig, SeatOnPico, TimingConfig
from buzzbox.core.capabilities import CUE_LAMP
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.outputs.outputs import Outputs
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.wiring import Hardware
from buzzbox.setup.checks import KeyListener
from buzzbox.setup.presets import box_text
from buzzbox_engines.events import MS, SECOND, TABLE
from tests.boxes import session_of
from tests.console.virtual.test_terminal import BUZZBOX, Window
from tests.firmware.real.rig import MicroPythonBoard

PATIENCE_S = 90


@pytest.fixture
def board(parts):
    return parts.enter_context(MicroPythonBoard())


def box_on(port, seats):
    """Seat n's key is on GPn."""
    places = tuple(SeatConfig(pico=SeatOnPico((seat,))) for seat in range(1, seats + 1))
    return BoxConfig(places, timing=TimingConfig(tie_us=0), board=(BoardConfig(port=port),))


def race(board, *seats):
    """Their keys close 3 µs apart, and then all bounce."""
    closed = [sum(1 << seat for seat in seats[: place + 1]) for place in range(len(seats))]
    first, *rest = closed
    bounce = [(200, 0), (300, closed[-1]), (60 * MS, 0)]
    board.play([(150 * MS, first), *((3, pins) for pins in rest), *bounce])


def test_a_whole_game_is_judged_to_3_microseconds_and_outlives_a_reset_and_a_new_cable(
    board, parts, tmp_path
):
    (link := tmp_path / "by-id").symlink_to(board.port)
    config, facts = box_on(str(link), seats=3), []

    def told(name):
        return [fact.fields for fact in facts if fact.name == name]

    def unplug_and_plug_in():
        board.__exit__()
        board.__enter__()
        link.unlink()
        link.symlink_to(board.port)

    script = [board.reset, lambda: race(board, 3, 1, 2), unplug_and_plug_in]
    script += [lambda: race(board, 3, 1)]

    def on_fact(fact):
        facts.append(fact)
        if fact.name == "cue":
            shell.loop.call_soon(script.pop(0))
        elif fact.name == "end":
            shell.stop()

    sources = Hardware(config, monotonic_us, parts).sources()
    outputs = Outputs({TABLE: lambda lit: None}, None, {}, monotonic_us)
    capabilities = replace(config.capabilities, outputs=frozenset({CUE_LAMP}))
    session = session_of(capabilities, "slowest", on_fact=on_fact, lives=1)
    pipeline = Pipeline(session, sources, outputs, config.timing, monotonic_us)
    shell = RealTime(pipeline, pipeline.turn)
    shell.loop.call_later(PATIENCE_S, shell.stop)
    shell.run()

    assert [void["reason"] for void in told("void")] == ["Pico: was reset", "Pico: unplugged"]
    assert [each["losers"] for each in told("round")] == [(2,), (1,)]
    times_us = told("round")[0]["reactions_us"]
    assert [times_us[seat] - times_us[3] for seat in (1, 2)] == [3, 6]
    assert told("end")[0]["winners"] == (3,)


def test_a_laptop_with_no_oled_plays_in_the_terminal(board, parts, tmp_path):
    (tmp_path / "box.toml").write_text(box_text(box_on(board.port, seats=2)))
    command = (*BUZZBOX, "play", "slowest", "--seed", "1", "--set", "lives=1")
    parts.callback((window := Window(command, tmp_path)).close)
    window.shows("● cue")
    race(board, 2, 1)
    assert re.search(r"2 +[0-9.]+ .*\n.* 1 +[0-9.]+ +\+0.003", window.shows("+0.003"))
    window.shows("Rematch")
    window.type("\x03")
    assert window.exit_status() == 0
    window.assert_given_back()


def test_two_boards_stamp_within_their_bounds_of_the_true_time(board, parts):
    boards = (board, parts.enter_context(MicroPythonBoard("0b")))
    seats = tuple(SeatConfig(pico=SeatOnPico((0,), number)) for number in (1, 2))
    config = BoxConfig(seats, board=tuple(BoardConfig(b.board_id, b.port) for b in boards))
    listener = KeyListener(Hardware(config, monotonic_us, parts).sources(), monotonic_us)
    changes = [(300 * MS, 1), *((10 * MS, level % 2) for level in range(19))]
    first_us = {seat: each.play(changes) + 300 * MS for seat, each in enumerate(boards, 1)}
    stamps = {1: [], 2: []}
    for _, batch in listener.batches(PATIENCE_S * SECOND):
        for edge in batch.edges:
            stamps[edge.switch.seat].append((edge.at_us, batch.bound))
        if all(len(heard) >= len(changes) for heard in stamps.values()):
            break
    for seat, heard in stamps.items():
        assert len(heard) == len(changes)
        for place, (at_us, bound) in enumerate(heard):
            assert abs(at_us - first_us[seat] - place * 10 * MS) <= bound.error_us + bound.sync_us
