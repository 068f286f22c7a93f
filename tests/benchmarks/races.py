"""Six-seat races on a real kernel, judged from kernel stamps and from Python callbacks' stamps.

A line can have only one listener, so each key is two lines that a separate process closes back to
back. Buzzbox's own source, debounce and adjudicator hear one. The baseline hears the other as the
usual recipe does: a thread for each pin, whose callback reads the clock.
"""

import json
import os
import random
import select
import subprocess
import sys
import time
from collections import Counter
from multiprocessing import Pipe, Process
from pathlib import Path
from threading import Event, Thread

from tests.benchmarks.figures import Figure

RACES = int(os.environ.get("BENCH_RACES", 3000))
GAPS_US = (200, 1000, 5000)
LOADS = {"paced": 1 / 30, "flat-out": 0}
WAKING_NS = 30_000
# The guest's clock counts instructions, 500 million to the second. By the host's clock, emulation
# is too slow to close two lines every 0.2 ms.
QEMU = {"KERNEL_TIMEOUT_S": "3600", "QEMU_FLAGS": "-icount shift=1,sleep=off"}
OURS, THEIRS = range(4, 10), range(14, 20)


def figures():
    run = Path(__file__).parents[2] / "hw_tests/qemu/run.sh"
    command = [run, "env", f"BENCH_RACES={RACES}", sys.executable, "-m", __name__]
    said = subprocess.check_output(command, text=True, env={**os.environ, **QEMU})
    for line in said.splitlines():
        if line.startswith("{"):
            cell = json.loads(line)
            measure = "wrong order, {load} drawing, {gap_ms:g} ms apart ({real_ms:.2f})".format(
                **cell
            )
            ours, theirs = (f"{cell[who]} of {cell['races']}" for who in ("ours", "theirs"))
            yield Figure(
                measure, ours, theirs, f"{cell['void']} void", "none", not cell["ours"], True
            )


def press_in_turn(lines, pipe):
    from hw_tests.rigs import simulated_keys

    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))  # below the interrupt threads
    with simulated_keys(lines, [*OURS, *THEIRS]) as set_pin:
        while race := pipe.recv():
            order, gap_us = race
            due_ns = 0
            for seat in order:
                if (wait_ns := due_ns - time.monotonic_ns() - WAKING_NS) > 0:
                    time.sleep(wait_ns / 1e9)
                while time.monotonic_ns() < due_ns:
                    pass
                due_ns = time.monotonic_ns() + gap_us * 1000
                set_pin(OURS[seat - 1], True)
                set_pin(THEIRS[seat - 1], True)
            pipe.send("pressed")
            pipe.recv()
            for pin in (*OURS, *THEIRS):
                set_pin(pin, False)
            pipe.send("released")


def draw_until(stop, every_s):

    from buzzbox.core.display import Screen
    from buzzbox.hardware.outputs.panel import Panel, PanelI2C
    from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
    from buzzbox.render.frame import frame
    from buzzbox_engines.views import View
    from buzzbox_engines.widgets import Big
    from buzzbox_engines.words import plain

    with fake_buses({(1, 0x3C): FakePanel("ssd1306")}):
        panel = Panel("ssd1306", PanelI2C())
    count = 0
    while not stop.is_set():
        started, count = time.monotonic(), count + 1
        panel.show(frame(Screen(View((Big(plain(count)),)))))
        if every_s:
            time.sleep(max(started + every_s - time.monotonic(), 0))


def stamp_in_a_callback(seat, stamps_ns):
    import gpiod

    from buzzbox.hardware.inputs.kernel import find_chip

    settings = gpiod.LineSettings(
        edge_detection=gpiod.line.Edge.FALLING, bias=gpiod.line.Bias.PULL_UP
    )
    line = gpiod.request_lines(find_chip(None), {THEIRS[seat - 1]: settings})

    def listen():
        while line.wait_edge_events(None):
            stamps_ns[seat] = time.monotonic_ns()
            line.read_edge_events()

    Thread(target=listen, daemon=True).start()


def in_the_guest():
    from buzzbox.core.debounce import Settling
    from buzzbox.core.edges import Stroke, Switch
    from buzzbox.core.lane import Lane
    from buzzbox.hardware.inputs.kernel import KernelKeys
    from buzzbox.hardware.loop import monotonic_us
    from buzzbox_engines.race import Race
    from hw_tests.rigs import simulated_chip

    seats, theirs, shuffler = tuple(range(1, 7)), {}, random.Random(1)
    chip = simulated_chip()
    pipe, far_end = Pipe()
    Process(target=press_in_turn, args=(chip.__enter__(), far_end), daemon=True).start()
    keys = KernelKeys({OURS[seat - 1]: Switch(seat, "A") for seat in seats}, None, monotonic_us())
    lane = Lane(keys.name, keys.switches, keys.bound, Settling())
    for seat in seats:
        stamp_in_a_callback(seat, theirs)

    def six_strokes():
        found = []
        while sum(isinstance(each, Stroke) for each in found) < len(seats):
            select.select([keys._request.fd], [], [], 0.005)
            found += lane.feed(keys.read(monotonic_us()))
        pipe.recv()
        return found

    def race(gap_us):
        order = shuffler.sample(seats, len(seats))
        theirs.clear()
        pipe.send((order, gap_us))
        found, judged = six_strokes(), Race(seats).cued(0)
        for stroke in sorted(each for each in found if isinstance(each, Stroke)):
            judged = judged.pressed(stroke.switch.seat, stroke.at_us, 100)
        while len(theirs) < len(seats):
            time.sleep(0.001)
        verdict = judged.verdict
        tied = any(verdict.too_close(seat) for seat in seats)
        counts = Counter(
            ours=tied or list(verdict.order) != order,
            theirs=sorted(theirs, key=theirs.get) != order,
            void=len(found) > len(seats),
            apart_us=verdict.gap_us(verdict.order[-1]) / (len(seats) - 1),
        )
        pipe.send("let go")
        six_strokes()
        return counts

    each = RACES // (len(LOADS) * len(GAPS_US))
    for load, every_s in LOADS.items():
        stop = Event()
        (drawing := Thread(target=draw_until, args=(stop, every_s))).start()
        for gap_us in GAPS_US:
            total = sum((race(gap_us) for _ in range(each)), Counter())
            cell = {name: int(total[name]) for name in ("ours", "theirs", "void")}
            cell |= {"load": load, "gap_ms": gap_us / 1000, "races": each}
            print(json.dumps({**cell, "real_ms": total["apart_us"] / each / 1000}), flush=True)
        stop.set()
        drawing.join()
    os._exit(0)  # the baseline's threads are still holding their lines


if __name__ == "__main__":
    in_the_guest()
