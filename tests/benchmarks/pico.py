"""A flood of edges from a Pico: the real firmware's lines, through a pty, into a running game.

Time is virtual and only the host's processor time is counted, so the firmware's costs nothing.
"""

import os
import random
import select
import time
from contextlib import ExitStack

from buzzbox.config.schema import TimingConfig
from buzzbox.core.capabilities import CUE_LAMP, Capabilities
from buzzbox.core.edges import Switch
from buzzbox.hardware.inputs.pico.board import Board
from buzzbox.hardware.inputs.pico.serial_port import SerialCable, open_port
from buzzbox.hardware.outputs.outputs import Outputs
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox_engines.events import MS, SECOND, TABLE, Key, first_seats
from buzzbox_engines.words import plain
from tests.benchmarks.figures import ratio
from tests.boxes import session_of
from tests.console.inputs.pico.on_a_pty import Pty
from tests.firmware.simulated import SimulatedBoard

PINS = dict(enumerate(Switch(seat, key) for seat in first_seats(6) for key in Key))
PRESSES_A_SECOND = 10
EDGES_A_CHANGE = 71  # a little over ten times the virtual box's worst bounce, of 7
FLOOD_S = 4
START_US = 3 * SECOND  # after the countdown
ROUND_TRIP_US = 250


class CountingBoard(Board):
    edges = 0

    def read(self, now_us):
        batch = super().read(now_us)
        assert (batch.lost_edges, batch.outage) == (False, None)
        self.edges += len(batch.edges)
        return batch


def flood(firmware):
    """Returns how many edges it makes. No two share a microsecond, so each takes a line."""
    dice, toggles, half_us = random.Random(1), {}, SECOND // PRESSES_A_SECOND // 2
    for pin in PINS:
        first_us = START_US + dice.randrange(half_us)
        for at_us in range(first_us, first_us + FLOOD_S * SECOND, half_us):
            for _ in range(EDGES_A_CHANGE):
                at_us += dice.randint(2, 70)
                while at_us in toggles:
                    at_us += 1
                toggles[at_us] = pin
    pins = 0
    for at_us in sorted(toggles):
        firmware.set_keys(at_us, pins := pins ^ 1 << toggles[at_us])
    return len(toggles)


def buzzbox_s(pty, parts, sent):
    clock, firmware = VirtualClock(), SimulatedBoard()
    parts.callback((cable := SerialCable(None, pty.port)).finish)
    while not cable.connect():
        time.sleep(0.001)
    cable.connect = lambda: True
    board, edges = CountingBoard(plain("Pico"), PINS, None, cable, clock), flood(firmware)
    capabilities = Capabilities(dict.fromkeys(first_seats(6), 3), False, frozenset({CUE_LAMP}))
    outputs = Outputs({TABLE: lambda lit: None}, None, {}, clock)
    session = session_of(capabilities, "slowest", lives=9)
    pipeline, spent_s = Pipeline(session, [board], outputs, TimingConfig(), clock), 0
    while board.edges < edges:
        clock.now_us += ROUND_TRIP_US
        assert clock.now_us < START_US + FLOOD_S * SECOND + 200 * MS, "it has fallen behind"
        firmware.receive(pty.heard())
        if data := firmware.run(clock()):
            sent.append(data)
            os.write(pty.device, data)
            select.select([pty.host], [], [])
        started = time.thread_time()
        pipeline.turn(clock())
        spent_s += (time.thread_time() - started) * (clock() >= START_US)
    return spent_s, edges


def readline_s(pty, sent):
    """The usual recipe, which here only takes the same lines and throws them away."""
    spent_s = 0
    with open_port(pty.port) as port:
        port.timeout = 1
        for data in sent:
            os.write(pty.device, data)
            select.select([pty.host], [], [])
            started = time.thread_time()
            for _ in range(data.count(b"\n")):
                port.readline()
            spent_s += time.thread_time() - started
    return spent_s


def figures():
    with Pty() as pty:
        with ExitStack() as parts:
            ours_s, edges = buzzbox_s(pty, parts, sent := [])
        baseline_s = readline_s(pty, sent)
    measure = f"processor time for {edges // FLOOD_S:,} Pico edges a second"
    yield ratio(measure, ours_s, FLOOD_S, "s", 1, required=True)
    each_us = (SECOND * spent_s / edges for spent_s in (ours_s, baseline_s))
    yield ratio("  for each edge, beside pyserial's readline", *each_us, "us", 1)
