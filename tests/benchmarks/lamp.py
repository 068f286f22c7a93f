"""From a confirmed press to its lamp, while seven panels draw on a bus that takes 400 kHz time.

The game is a stand-in in which each press turns that seat's lamp over and changes every panel. The
baseline is a gpiozero Button that lights an LED, in the same process and under the same load. Its
time runs from when its edge was due. Ours runs from the end of the 12 ms that confirm a press.
"""

import random
import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from threading import Thread

from gpiozero import LED, Button
from gpiozero.pins.mock import MockFactory

from buzzbox.core.edges import KERNEL_STAMPED, Switch
from buzzbox.hardware.inputs.pins import PinKeys
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.hardware.virtual.fakes import FakePanel, MockPins, fake_buses
from buzzbox.hardware.wiring import Hardware
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import Action
from buzzbox_engines.registry import game_named
from buzzbox_engines.views import View, any_key
from buzzbox_engines.widgets import Big, heading
from buzzbox_engines.words import plain
from tests.benchmarks.figures import medians, percentile, ratio
from tests.boxes import session_of

PRESSES = 1000
PRESSES_A_RUN = 500  # of the five that make the headline figures
BYTE_S = 9 / 400_000


@dataclass(frozen=True)
class Lamps:
    racing: tuple
    lit: frozenset = frozenset()
    presses: int = 0
    cues = ()
    deadline_us = winners = None


LAMPS = replace(
    game_named("slowest"),
    start=lambda options, seats, seed: Outcome(Lamps(seats)),
    admit=None,
    scene=None,
    step=lambda s, event: Outcome(
        Lamps(s.racing, s.lit ^ {getattr(event, "seat", 0)}, s.presses + 1)
    ),
    look=lambda state, viewer: (viewer, viewer in state.lit, state.presses),
    draw=lambda sight: View(
        (heading(plain(sight[0])), Big(plain(sight[2] * 37))),
        any_key(Action("press"), plain("press")),
        lamp=sight[1],
    ),
)


class SlowPanel(FakePanel):
    def write(self, control, payload):
        time.sleep((2 + len(payload)) * BYTE_S)


def timed(pin, changes_us):
    change = pin._change_state
    pin._change_state = lambda value: (changes_us.append(monotonic_us()), change(value))[1]


def sleep_until(at_us):
    time.sleep(max(at_us - monotonic_us(), 0) / 1e6)


def delays_us(presses=PRESSES, memory=None, around=None, game=LAMPS, confirmed_us=None):
    """Returns our delays and the baseline's. `confirmed_us` is given each press's time."""
    config, pins, plain_pins = virtual_config(6, seat_panels=True), MockPins(), MockFactory()
    lit_us, led_us = [], []
    with ExitStack() as parts:
        keys = PinKeys({pin: key for key, pin in config.key_pins.items()}, pins, KERNEL_STAMPED, 0)
        with fake_buses({(o.bus, o.address): SlowPanel("ssd1306") for o in config.oleds.values()}):
            outputs = Hardware(config, monotonic_us, parts, pins).outputs()
        session = session_of(config.capabilities, game, memory=memory)
        pipeline = Pipeline(session, [keys], outputs, config.timing, monotonic_us)
        assert len(outputs.writers) == 1
        # A key's edge is stamped when it is due, as a kernel would, however late this thread runs.
        shell = RealTime(pipeline, lambda now_us: (pins.drive(now_us), pipeline.turn(now_us))[1])
        if around:
            around(parts, shell)
        button, led = Button(2, pin_factory=plain_pins), LED(4, pin_factory=plain_pins)
        button.when_pressed = led.toggle
        timed(led.pin, led_us)
        for seat in range(1, 7):
            timed(pins.pin(config.lamp_pins[seat]), lit_us)

        dice, start_us = random.Random(1), monotonic_us() + 3_000_000
        presses_us = [start_us + n * 40_000 + dice.randrange(10_000) for n in range(presses)]
        clicks_us = [start_us + n * 40_000 + dice.randrange(40_000) for n in range(presses)]
        for press, at_us in enumerate(presses_us):
            pin = config.key_pins[Switch(press % 6 + 1, "A")]
            pins.schedule(pin, [(at_us, True), (at_us + 20_000, False)])
            for edge_us in (at_us, at_us + 20_000):
                shell.loop.call_at(edge_us / 1e6, shell.wake)

        def click():
            for at_us in clicks_us:
                sleep_until(at_us)
                button.pin.drive_low()
                button.pin.drive_high()
            sleep_until(presses_us[-1] + 500_000)
            shell.loop.call_soon_threadsafe(shell.stop)

        Thread(target=click, daemon=True).start()
        shell.run()
        lit_us = [at_us for at_us in lit_us if at_us > start_us]
        confirm_us = config.timing.settling.hum_us
        if confirmed_us is not None:
            confirmed_us += [at_us + confirm_us for at_us in presses_us]
        ours_us = [lit - at - confirm_us for lit, at in zip(lit_us, presses_us, strict=True)]
        theirs_us = [lit - at for lit, at in zip(led_us, clicks_us, strict=True)]
    return ours_us, theirs_us


def figures():
    def run():
        both_us = delays_us(PRESSES_A_RUN)
        return [percentile(spans_us, share) for share in (0.5, 0.99) for spans_us in both_us]

    ours, theirs, our_p99, their_p99 = medians(run)
    yield ratio("confirmed press to lamp, median", ours, theirs, "us", 2)
    yield ratio("confirmed press to lamp, p99", our_p99, their_p99, "us", 1.2)
