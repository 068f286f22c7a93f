"""From a confirmed press to its sound, and what sound costs the lamps and the start.

The box is the lamp benchmark's, with the real speaker's process on miniaudio's null device, which
keeps real time. The baseline is a flag that a bare callback reads, on the same kind of device.
"""

import random
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec

from buzzbox.hardware.loop import monotonic_us
from buzzbox.hardware.outputs.speaker import Speaker
from buzzbox.sound.card import BUFFER_US, NO_SOUND, open_card
from buzzbox.sound.messages import Opened, Play, Sounded
from buzzbox.sound.process import SoundProcess
from buzzbox_engines.emblems import DING
from buzzbox_engines.sounds import THINKING_MUSIC
from buzzbox_engines.views import Speech
from buzzbox_engines.words import plain
from tests.benchmarks.figures import percentile, ratio
from tests.benchmarks.footprint import BOX, ms_to_first_output, write_box
from tests.benchmarks.lamp import LAMPS, delays_us

PRESSES = 500


def draw(sight):
    presses = sight[2]
    speech = Speech((plain(f"That makes {presses // 10}."),))
    sound = replace(DING, notes=((880, presses),)) if presses else None
    return replace(LAMPS.draw(sight), sound=sound, speech=speech, music=THINKING_MUSIC)


NOISY_LAMPS = replace(LAMPS, draw=draw)


class TimedProcess(SoundProcess):
    """Has every effect's first sample reported, as a cue's is. The table is not woken for them."""

    def __init__(self):
        self.handed_us = {}
        super().__init__(NO_SOUND, None)

    def send(self, order):
        if isinstance(order, Play):  # its note's length is the number of its press
            order = msgspec.structs.replace(order, tickets=(order.notes[0][1],))
        super().send(order)

    def _pass_on(self, news):
        if isinstance(news, Sounded):
            self.handed_us[news.tickets[0]] = news.at_us - BUFFER_US
        else:
            super()._pass_on(news)


def bare_delays_us(presses):
    asked_us, delays = [], []

    def stream():
        samples = yield b""
        while True:
            while asked_us:
                delays.append(monotonic_us() - asked_us.pop())
            samples = yield bytes(2 * samples)

    (card, _), callback, dice = open_card(NO_SOUND), stream(), random.Random(1)
    next(callback)
    with card:
        card.start(callback)
        for _ in range(presses):
            asked_us.append(monotonic_us())
            time.sleep(dice.uniform(0.03, 0.05))
    return delays


def with_sound_us(presses):
    """Returns the delays to the sound, and to the lamp."""
    process, confirmed_us = TimedProcess(), []
    while not isinstance(process._state, Opened):
        assert process._state is None, process._state
        time.sleep(0.1)

    def fit(parts, shell):
        parts.callback(process.close)
        shell.pipeline.outputs.speaker = Speaker(process, is_fitted=False)

    lamps_us, _ = delays_us(presses, around=fit, game=NOISY_LAMPS, confirmed_us=confirmed_us)
    # Presses that one turn judges together share a sound, which is the last one's.
    handed_us = [
        next(at for last, at in process.handed_us.items() if last > n) for n in range(presses)
    ]
    return [at - each for at, each in zip(handed_us, confirmed_us, strict=True)], lamps_us


def starts_ms():
    with TemporaryDirectory() as loud, TemporaryDirectory() as silent:
        write_box(loud)
        write_box(silent)
        box = Path(loud, "box.toml")
        box.write_text(
            box.read_text().replace("\n[table]\n", f'\n[table]\nspeaker = "{NO_SOUND}"\n')
        )
        assert NO_SOUND in box.read_text()
        pairs = []
        for _ in range(11):
            pairs.append((ms_to_first_output(silent, BOX), ms_to_first_output(loud, BOX)))
            time.sleep(0.5)  # for the last speaker's process to find that its box has gone
    without, with_one = map(median, zip(*pairs, strict=True))
    return with_one, without


def figures(presses=PRESSES):
    def p99(spans_us):
        return percentile(spans_us, 0.99)

    sounds_us, lamps_us = with_sound_us(presses)
    bare_us, (silent_us, _) = bare_delays_us(presses), delays_us(presses, game=NOISY_LAMPS)
    yield ratio("confirmed press to first sample, p99", p99(sounds_us), p99(bare_us), "us", 2)
    yield ratio("press to lamp with sound, p99", p99(lamps_us), p99(silent_us), "us", 1.1)
    yield ratio("start to the first frame, with a speaker", *starts_ms(), "ms", 1.1)
