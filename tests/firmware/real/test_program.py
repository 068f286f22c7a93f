"""The firmware's PIO program, cycle by cycle in an emulator."""

import random
from bisect import bisect_right
from itertools import pairwise

import pytest
from pioemu import ShiftRegister, State, emulate

from tests.firmware.real.assembler import asm_pio
from tests.firmware.simulated import Firmware, VirtualChip
from tests.firmware.wire import WRAP

CYCLES_PER_US = 25
SET_UP_CYCLES = 2
ALL_KEYS = (1 << 23) - 1


class Assembling(VirtualChip):
    asm_pio = staticmethod(asm_pio)


PROGRAM = Firmware(Assembling()).load("program").stamp_changes


def run(changes, for_us, start_count=None):
    """`changes` maps cycles to closed pins. Gives the records, and the cycle of each sample."""
    cycles = sorted(changes)
    levels = [0, *(changes[cycle] for cycle in cycles)]

    def inputs(cycle: int):
        return ~levels[bisect_right(cycles, cycle)] & 0xFFFF_FFFF

    start = State()
    if start_count is not None:
        start = State(
            clock=SET_UP_CYCLES,
            program_counter=PROGRAM.wrap_bottom,
            output_shift_register=ShiftRegister(~start_count & 0xFFFF_FFFF, 0),
        )
    words, samples = [], []
    for before, after in emulate(
        PROGRAM.opcodes,
        stop_when=lambda _, state: state.clock >= for_us * CYCLES_PER_US,
        initial_state=start,
        input_source=inputs,
        shift_isr_right=PROGRAM.shifts_right,
        wrap_target=PROGRAM.wrap_bottom,
        wrap_top=PROGRAM.wrap_top,
    ):
        if before.program_counter == PROGRAM.wrap_bottom:
            samples.append(before.clock)
        while after.receive_fifo:
            words.append(after.receive_fifo.popleft())
    return list(zip(words[1::2], words[::2], strict=True)), samples


@pytest.mark.parametrize("pins", [0, 0b101, ALL_KEYS])
def test_the_first_sample_is_recorded_and_then_only_changes(pins):
    assert run({0: pins}, for_us=20)[0] == [(0, pins)]


@pytest.mark.parametrize("phase", range(CYCLES_PER_US))
def test_edges_a_microsecond_apart_are_stamped_in_order(phase):
    order = random.Random(phase).sample(range(23), 23)
    levels = [sum(1 << pin for pin in order[: n + 1]) for n in range(23)]
    first_cycle = 100 + SET_UP_CYCLES - phase
    records, _ = run({first_cycle + 25 * n: pins for n, pins in enumerate(levels)}, for_us=30)
    assert records[1:] == list(enumerate(levels, start=4))


def test_edges_between_two_samples_share_a_stamp():
    assert run({53: 1, 77: 1 | 1 << 22, 78: ALL_KEYS}, for_us=6)[0][1:] == [
        (3, 1 | 1 << 22),
        (4, ALL_KEYS),
    ]


def test_all_the_keys_at_once_are_one_record():
    assert run({60: ALL_KEYS, 160: 0}, for_us=9)[0][1:] == [(3, ALL_KEYS), (7, 0)]


def test_pins_above_gp22_are_ignored():
    changes = {50 * n: 1 << pin for n, pin in enumerate(range(23, 32))}
    assert run(changes, for_us=20)[0] == [(0, 0)]


def test_under_bounce_every_sample_is_on_time_and_every_stamp_exact():
    chance = random.Random(6)
    changes = {cycle: chance.getrandbits(23) for cycle in chance.sample(range(50_000), 1500)}
    records, samples = run(changes, for_us=2001)
    assert {later - earlier for earlier, later in pairwise(samples)} == {CYCLES_PER_US}
    seen = {-((SET_UP_CYCLES - cycle) // 25): changes[cycle] for cycle in sorted(changes)}
    assert records == sorted(({0: 0} | seen).items())


@pytest.mark.parametrize("wrap", [1 << 30, 1 << 31, 1 << 32])
@pytest.mark.parametrize("busy", [False, True])
def test_the_counter_wraps_without_a_slip(wrap, busy):
    at_us = range(8) if busy else [0, 7]
    records, samples = run({25 * n: n + 1 for n in at_us}, for_us=9, start_count=wrap - 4)
    assert records == [((n - 4) % WRAP, n + 1) for n in at_us]
    assert {later - earlier for earlier, later in pairwise(samples)} == {CYCLES_PER_US}
