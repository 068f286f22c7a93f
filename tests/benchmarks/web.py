"""The real web process on loopback: order among delayed phones, and wired seats beside a crowd."""

import json
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from buzzbox.app import bridge_to
from buzzbox.core.edges import KERNEL_STAMPED
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.virtual.box import VirtualBox, virtual_config
from buzzbox.session.commands import StartMatch
from buzzbox.web.invitation import Inviter
from buzzbox.web.link import Link, listening_socket
from buzzbox.web.protocol import PhoneKey, Start
from buzzbox.web.web import Web, secrets_in
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import Act
from tests.benchmarks import lamp
from tests.benchmarks.figures import Figure, percentile, ratio
from tests.boxes import session_of

PHONES, WATCHERS, RACES = 40, 360, 25


def served(parts, shell, *crowd, module="crowd"):
    """Returns the bridge, and the browsers' process once they have all connected."""
    listener = listening_socket("127.0.0.1", 0)
    folder = parts.enter_context(TemporaryDirectory())
    invitation = Inviter(Path(folder), *listener.getsockname()).invitation()
    start = Start(**secrets_in(invitation), data=folder, virtual=True, lang="en")
    link = parts.enter_context(closing(Link(listener, start)))
    link.wait_until_ready()
    web = Web(link, invitation, list(shell.pipeline.session.capabilities.keys))
    command = [
        sys.executable,
        "-m",
        f"tests.benchmarks.{module}",
        *invitation[:2],
        *map(str, crowd),
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    browsers = parts.enter_context(subprocess.Popen(command, **pipes))
    assert browsers.stdout.readline() == "connected\n"
    bridge = bridge_to(web, shell.pipeline, tv_is_the_screen=False)
    bridge.listen_on(shell)
    return bridge, browsers


def presses():
    """Each race's presses: the true time, the time judged, the time of arrival, and the band."""
    acts, arrivals_us, lines = defaultdict(list), defaultdict(list), []

    def step(state, event):
        if isinstance(event, Act):
            acts[event.seat].append(event)
        return Outcome(state)

    with ExitStack() as parts:
        config = virtual_config(1, seat_panels=False)
        session = session_of(config.capabilities)
        virtual = VirtualBox(config, session, KERNEL_STAMPED, monotonic_us, parts)
        shell = RealTime(virtual.pipeline, virtual.turn)
        bridge, browsers = served(parts, shell, PHONES, 0, RACES)
        hear, phones = bridge.hear, bridge.web.phones

        def note_arrival(note, now_us):
            if isinstance(note, PhoneKey) and note.down:
                arrivals_us[phones.by_number[note.phone].seat].append(note.heard_us)
            hear(note, now_us)

        def start():
            game = replace(lamp.LAMPS, seats=range(1, PHONES + 1), step=step)
            session.send(StartMatch(session.modes[-1].choices.setup(game)))

        def follow():
            lines.extend(browsers.stdout)
            shell.loop.call_soon_threadsafe(shell.stop)

        bridge.hear = note_arrival
        shell.loop.call_later(2, start)
        Thread(target=follow).start()
        shell.run()
    assert lines.pop() == "dropped 0\n"
    true_us = defaultdict(list)
    seats = {str(player.name): seat for seat, player in session.players.beside(None).items()}
    for name, at_us in map(json.loads, lines):
        true_us[seats[name]].append(at_us)
    by_seat = [
        [(t, act.at_us, heard, act.band_us) for t, act, heard in zip(*each, strict=True)]
        for each in ((true_us[seat], acts[seat], arrivals_us[seat]) for seat in true_us)
    ]
    return list(zip(*by_seat, strict=True))


def order():
    races, apart, ours, theirs, bands_us = presses(), 0, 0, 0, []
    for race in races:
        bands_us.append(band_us := max(press[3] for press in race))
        for one, other in combinations(sorted(race), 2):
            if other[0] - one[0] > band_us:
                apart, ours, theirs = (
                    apart + 1,
                    ours + (one[1] >= other[1]),
                    theirs + (one[2] > other[2]),
                )
    measure = f"phones: wrong order, of {apart:,} pairs outside the band"
    yield Figure(measure, str(ours), f"{theirs} by arrival", "", "0", ours == 0, True)
    pairs = [pair for race in races for pair in combinations(sorted(race), 2)]
    shares = (sum(one[at] > other[at] for one, other in pairs) / len(pairs) for at in (1, 2))
    measure = f"phones: stamps out of order, of all {len(pairs):,} pairs"
    yield Figure(measure, *(f"{share:.1%}" for share in shares), "", "", True)
    yield Figure(
        "phones: the median tie band", f"{median(bands_us) / 1000:.0f} ms", "", "", "", True
    )


def lamp_p99_us(*crowd):
    def serve(parts, shell):
        parts.callback(check, served(parts, shell, *crowd, 0)[1])

    def check(browsers):
        assert browsers.communicate()[0] == "dropped 0\n"

    return percentile(lamp.delays_us(around=serve)[0], 0.99)


def figures():
    yield from order()
    crowded, alone = lamp_p99_us(PHONES, WATCHERS), lamp_p99_us(0, 0)
    yield ratio("press to lamp, p99: with 400 connections, and none", crowded, alone, "us", 2)
