"""The same frames, from whole games of up to six seats, sent by Buzzbox and by stock luma.

Only frames that differ from a panel's last are counted, on both sides.
"""

import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import pairwise

from luma.oled.device import ssd1306

from buzzbox.core.edges import EXACT
from buzzbox.hardware.outputs.panel import Panel, PanelI2C, packed
from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock, virtual_config
from buzzbox.hardware.virtual.demo import Demo
from buzzbox.hardware.virtual.fakes import FakePanel, fake_buses
from buzzbox_engines.registry import GAMES
from tests.benchmarks.figures import ratio
from tests.boxes import session_of


class Meter(FakePanel):
    """It counts and does not decode, so that the time is the sender's alone."""

    def write(self, control, payload):
        self.bytes_heard += 2 + len(payload)
        if len(payload) == 1:  # the switch, which its status must follow
            self._on = {0xAE: False, 0xAF: True}.get(payload[0], self._on)


def frames_of(game):
    config = virtual_config(min(6, game.seats[-1]), seat_panels=True)
    clock, frames = VirtualClock(), defaultdict(list)

    def keep(viewer, picture):
        if frames[viewer][-1:] != [picture]:
            frames[viewer].append(picture)

    with ExitStack() as parts:
        session = session_of(config.capabilities, game, **game.presets[0].options)
        Demo(VirtualBox(config, session, EXACT, clock, parts), 1).run_in_virtual_time(clock, keep)
    return list(frames.values())


def cost(sender, films):
    """Bytes on the wire, and processor seconds: the best of five."""
    sent, seconds = 0, 0
    for film in films:
        runs = []
        for _ in range(5):
            with fake_buses({(1, 0x3C): (meter := Meter("ssd1306"))}):
                send = sender(PanelI2C())
            meter.bytes_heard, started = 0, time.process_time()
            for picture in film:
                send(picture)
            runs.append(time.process_time() - started)
        sent, seconds = sent + meter.bytes_heard, seconds + min(runs)
    return sent, seconds


def changed(films):
    """What no way of sending could leave out."""
    pairs = (pair for film in films for pair in pairwise([bytes(1024), *map(packed, film)]))
    return sum(old != new for pair in pairs for old, new in zip(*pair, strict=True))


def figures():
    count, ours_s, theirs_s = 0, 0, 0
    for game in GAMES:
        films = frames_of(game)
        ours = cost(lambda wire: Panel("ssd1306", wire).show, films)
        theirs = cost(lambda wire: ssd1306(wire).display, films)
        yield ratio(
            f"I2C bytes in {game.id}, beside those that changed", ours[0], changed(films), "B"
        )
        yield ratio("  beside what stock luma sends", ours[0], theirs[0], "B")
        count, ours_s, theirs_s = (
            count + sum(map(len, films)),
            ours_s + ours[1],
            theirs_s + theirs[1],
        )
    yield ratio(
        "processor time to send a frame", ours_s / count * 1e6, theirs_s / count * 1e6, "us", 1 / 3
    )
