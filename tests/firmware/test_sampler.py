"""The sampler and its ring, on a chip where time passes while the firmware runs."""

import random

import pytest

from tests.firmware.cable import Cable
from tests.firmware.simulated import Firmware, VirtualChip
from tests.firmware.wire import Hello, Record, Watermark, line, only, parse


def sampler_on(chip):
    return Firmware(chip).load("sampler").Sampler()


class SlowToStart(VirtualChip):
    def __init__(self, before_us, after_us):
        super().__init__()
        self._before_us, self._after_us = before_us, after_us

    def activate(self, on):
        self.uptime_us += self._before_us
        super().activate(on)
        self.uptime_us += self._after_us


class Restless(SlowToStart):
    """Each look at the clock or the DMA takes a while, and a key may change meanwhile."""

    def __init__(self, seed):
        self._chance = random.Random(seed)
        super().__init__(self._chance.randrange(20), self._chance.randrange(20))
        self.restless = False

    def ticks_us(self):
        self.catch_up()
        return super().ticks_us()

    def catch_up(self):
        if self.restless:
            self.uptime_us += 1
            if self._chance.random() < 0.3:
                self.sample(self.uptime_us - self.started_at, self.pins + 1)
            self.uptime_us += self._chance.randrange(100)


class LappedInMidRead(VirtualChip):
    """DMA goes right round the ring between the reading of a record's two words."""

    lapped = False

    def __getitem__(self, address):
        word = super().__getitem__(address)
        if not self.lapped:
            self.lapped = True
            for count in range(1, 4097):
                self.sample(count, pins=count)
        return word


def test_gp0_to_gp22_are_pulled_up_and_no_other_pin_is_touched():
    chip = VirtualChip()
    sampler_on(chip)
    assert chip.pulled_up == set(range(23))
    assert chip.in_base.number == 0


@pytest.mark.parametrize(("mhz", "runs_at"), [(125, 125), (150, 150), (200, 200), (133, 125)])
def test_the_sampler_gets_exactly_25_mhz(mhz, runs_at):
    chip = VirtualChip(system_hz=mhz * 1_000_000)
    sampler_on(chip)
    assert (chip.system_hz, chip.pio_hz) == (runs_at * 1_000_000, 25_000_000)


@pytest.mark.parametrize(("before_us", "after_us"), [(0, 0), (301, 0), (0, 301), (20, 9)])
def test_the_slack_covers_a_slow_start(before_us, after_us):
    chip = SlowToStart(before_us, after_us)
    sampler = sampler_on(chip)
    chip.uptime_us = chip.started_at + 5000
    assert abs(sampler.now() - 5000) + 3 <= sampler.slack_us <= (before_us + after_us) / 2 + 4


def test_a_record_overwritten_while_it_is_read_is_not_passed_on():
    ring = sampler_on(LappedInMidRead()).ring
    assert ring.take()
    assert (ring.after_loss, ring.count, ring.pins) == (True, 4096, 4096)


def test_half_a_record_is_not_taken():
    chip = VirtualChip()
    ring = sampler_on(chip).ring
    ring.take()
    chip.channels[0].carry(0b11)
    assert not ring.take()
    chip.channels[0].carry(77)
    assert ring.take()
    assert (ring.count, ring.pins) == (77, 0b11)


def test_nothing_is_lost_when_the_transfer_count_runs_out():
    chip = VirtualChip()
    ring = sampler_on(chip).ring
    chip.channels[0].words_left = 8192 - 2  # as if all laps but the last were done
    ring.skip()
    taken = []
    for count in range(1, 6001):
        chip.sample(count, pins=count)
        while count % 1000 == 0 and ring.take():
            taken.append((ring.after_loss, ring.count))
    assert taken == [(False, count) for count in range(1, 6001)]


@pytest.mark.parametrize("seed", range(20))
def test_stamps_never_go_back_and_no_watermark_lies(seed):
    chip, cable = Restless(seed), Cable()
    board = Firmware(chip, cable).start()
    chip.uptime_us += 1000
    chip.restless = True
    cable.send(line("S 1"))
    messages = []
    for _ in range(100):
        board.turn()
        messages += parse(cable.collect())
        cable.send(line("P 1 1") + line(f"A 1 {only(Record, messages)[-1].seq + 1:x}"))

    slack = only(Hello, messages)[0].slack
    stamps = {record.seq: record.count for record in only(Record, messages)}
    assert len(stamps) > 20
    assert list(stamps.values()) == sorted(stamps.values())
    for watermark in only(Watermark, messages):
        later = [count for seq, count in stamps.items() if seq >= watermark.seq]
        assert min(later, default=watermark.count) >= watermark.count - slack
