"""The real firmware under CPython, in virtual time."""

import array
import builtins
import random
from collections import deque
from functools import cache
from pathlib import Path
from types import ModuleType

from tests.firmware.cable import Cable
from tests.firmware.chip import TICKS_MASK, Chip

FIRMWARE = Path(__file__).parents[2] / "firmware"
BOARD_ID = "e661410403724a2c"
BOOT_US = 312_345  # `ticks_us` starts at power-up, well before the sampler's counter

_boot_ids = random.Random(0)


@cache
def _compiled(name):
    path = FIRMWARE / f"{name}.py"
    return compile(path.read_text(encoding="utf-8"), path, "exec")


class Firmware:
    """A private copy of the firmware's modules, which can import only each other and these."""

    def __init__(self, *hardware):
        self._modules = {"array": array}
        for part in hardware:
            self._modules |= part.modules()

    def load(self, name, *_):
        if name not in self._modules:
            module = self._modules[name] = ModuleType(name)
            module.__builtins__ = vars(builtins) | {"__import__": self.load}
            exec(_compiled(name), vars(module))
        return self._modules[name]

    def start(self):
        """The board as `main.py` builds it, but with the turns left to the caller."""
        sampler = self.load("sampler").Sampler()
        return self.load("board").Board(sampler, self.load("port").Port())


class VirtualChip(Chip):
    uptime_us = BOOT_US

    def __init__(self, board_id=BOARD_ID, **options):
        super().__init__(board_id, _boot_ids.getrandbits(24), **options)

    def ticks_us(self):
        return self.uptime_us & TICKS_MASK

    def ticks_ms(self):
        return self.uptime_us // 1000 & TICKS_MASK


class SimulatedBoard:
    """Times are true times. The sampler's counter reads `start_count` at `now_us`."""

    def __init__(self, board_id=BOARD_ID, drift_ppm=0, start_count=0, now_us=0):
        self.board_id = board_id
        self._drift_ppm = drift_ppm
        self._changes = deque()
        self._power_up(now_us, start_count, pins=0)

    def set_keys(self, at_us, pins):
        if at_us < (self._changes[-1][0] if self._changes else self._now_us):
            raise ValueError(f"{at_us} µs is in the past: the sampler cannot stamp it")
        self._changes.append((at_us, pins))

    def receive(self, data):
        self.cable.send(data)

    def run(self, now_us):
        self._advance(now_us)
        while self._board.turn():
            pass
        return self.cable.collect()

    def reset(self, now_us):
        self._advance(now_us)
        self._power_up(now_us, 0, self.chip.pins)

    def count_at(self, at_us):
        """What the sampler's counter reads at a true time, were it never to wrap."""
        elapsed_us = at_us - self._powered_at_us
        return self._start_count + elapsed_us + int(elapsed_us * self._drift_ppm // 1_000_000)

    def _power_up(self, now_us, start_count, pins):
        self._now_us = self._powered_at_us = now_us
        self._start_count = start_count
        self.chip, self.cable = VirtualChip(self.board_id), Cable()
        self.chip.pins = pins
        firmware = Firmware(self.chip, self.cable)
        sampler = firmware.load("sampler").Sampler()
        self.chip.uptime_us += start_count
        self._board = firmware.load("board").Board(sampler, firmware.load("port").Port())

    def _advance(self, now_us):
        if now_us < self._now_us:
            raise ValueError("time cannot go back")
        changes = self._changes
        while changes and changes[0][0] <= now_us:
            at_us, pins = changes.popleft()
            count = self.count_at(at_us)
            while changes and changes[0][0] <= now_us and self.count_at(changes[0][0]) == count:
                _, pins = changes.popleft()  # one sample sees all the changes in its microsecond
            self.chip.sample(count, pins)
        self._now_us = now_us
        self.chip.uptime_us = BOOT_US + self.count_at(now_us)
