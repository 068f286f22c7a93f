"""The firmware's own PIO program and DMA settings, together in rp2040js."""

from subprocess import PIPE, Popen

import pytest

from tests.firmware.cable import Cable
from tests.firmware.real.emulated import EmulatedChip
from tests.firmware.real.tools import HERE, NODE, NODE_ENV
from tests.firmware.simulated import Firmware
from tests.firmware.wire import Record, Watermark, line, parse


@pytest.fixture
def chip():
    command = [NODE, HERE / "rp2040.cjs"]
    with Popen(command, stdin=PIPE, stdout=PIPE, env=NODE_ENV, text=True) as emulator:
        yield EmulatedChip(emulator)


def taken_from(ring):
    records = []
    while ring.take():
        records.append((ring.after_loss, ring.count, ring.pins))
    return records


def test_presses_go_from_the_pins_to_the_wire_on_the_clock_that_answers_pings(chip):
    cable = Cable()
    board = Firmware(chip, cable).start()
    chip.hold([0] * 100)
    cable.send(line("S 1"))
    board.turn()
    cable.collect()

    chip.hold([0] * 50 + [1 << 22, 1 << 22 | 1] + [0x7FFFFF] * 48)
    cable.send(line("P 1 9"))
    while board.turn():
        pass
    assert parse(cable.collect()) == [
        Watermark(1, token=9, seq=4, count=200),
        Record("E", 1, seq=1, count=150, pins=1 << 22),
        Record("E", 1, seq=2, count=151, pins=1 << 22 | 1),
        Record("E", 1, seq=3, count=152, pins=0x7FFFFF),
    ]


def test_a_change_in_every_sample_survives_the_rings_end_and_the_counts_end(chip):
    firmware = Firmware(chip)
    module = firmware.load("ring")
    module.WORDS_PER_RUN, module.NUMBER_MASK = 16_384, 8191  # two laps, where a board does 16,384
    ring = firmware.load("sampler").Sampler().ring
    records = []
    for start in range(0, 9000, 3000):
        chip.hold(range(start, start + 3000))
        records += taken_from(ring)
    assert records == [(False, count, count) for count in range(9000)]


def test_an_overrun_is_noticed_and_stays_inside_the_buffer(chip):
    ring = Firmware(chip).load("sampler").Sampler().ring
    chip.hold(range(20_000))
    assert taken_from(ring) == [(True, 19_999, 19_999)]
    assert chip[chip.heap.start - 4] == chip[chip.heap.stop] == 0
    chip.hold([5])
    assert taken_from(ring) == [(False, 20_000, 5)]
