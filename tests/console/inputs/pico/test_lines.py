"""The host's parser, and the source behind it, against whatever may come down the cable."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox.hardware.inputs.pico.lines import (
    Heartbeat,
    Hello,
    LineReader,
    OtherVersion,
    Record,
    encode,
)
from tests.console.inputs.pico.rigs import Listening
from tests.firmware.wire import WRAP, line

EDGE, RECORD = line("E 1f 2 3fffffff 400001"), Record(0x1F, 2, WRAP - 1, 1 << 22 | 1, False)


def test_its_check_is_the_standard_crc():
    assert encode("123456789") == b"123456789*29b1\n"  # the catalogue's check value
    assert encode("A", 0xBEEF, 10) == line("A beef a")


@pytest.mark.parametrize(
    ("fields", "meaning"),
    [
        ("H 1 00e661 0a0b0c 1f 4", Hello("00e661", 0x0A0B0C, 0x1F, 4)),
        ("H 2 whatever comes later", OtherVersion(2)),
        ("L 1 ffff 0 0", Record(1, 0xFFFF, 0, 0, True)),
        ("W 0001 0 7 10", Heartbeat(1, 0, 7, 16)),
        ("H 1 e661", None),
        ("E 1 2 40000000 0", None),
        ("E 1 2 3 800000", None),
        ("E 1 10000 3 4", None),
        ("E 1 2 -3 4", None),
        ("E 1 2 3_0 4", None),
        ("E 1 2 3 4 5", None),
        ("W 1 2 3 40000000", None),
        ("P 1 2", None),
        ("H 2 " + "a" * 60, None),
    ],
)
def test_a_line_means_what_the_protocol_says_or_nothing(fields, meaning):
    assert LineReader().feed(line(fields)) == ([meaning] if meaning else [])


def test_no_flipped_bit_gets_through():
    for bit in range(8 * len(EDGE)):
        flipped = (int.from_bytes(EDGE) ^ 1 << bit).to_bytes(len(EDGE))
        assert LineReader().feed(flipped) == []


@given(st.lists(st.binary(max_size=200), max_size=8), st.integers(1, 70))
def test_lines_are_found_between_any_bytes_however_they_are_split(noises, size):
    data = b"".join(noise + b"\n" + EDGE.replace(b"\n", b"\r\n") for noise in noises)
    reader, pieces = LineReader(), [data[at : at + size] for at in range(0, len(data), size)]
    assert [found for piece in pieces for found in reader.feed(piece)] == [RECORD] * len(noises)


def test_a_line_that_never_ends_takes_no_memory_and_hides_no_line_at_its_end():
    reader = LineReader()
    tracemalloc.start()
    for _ in range(1000):
        reader.feed(b"x" * 4096)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert reader.feed(EDGE + EDGE) == [RECORD]


SMALL = st.integers(0, 12) | st.sampled_from([0xFFFF, 0x10000])
COUNTS = st.integers(0, 400_000) | st.integers(0, WRAP) | st.sampled_from([WRAP // 2, WRAP - 1])
ABSURD = st.one_of(
    st.tuples(
        st.sampled_from(["E {ours} {:x} {:x} {:x}", "L {ours} {:x} {:x} {:x}"]),
        SMALL,
        COUNTS,
        SMALL,
    ),
    st.tuples(st.just("W {ours} {:x} {:x} {:x}"), SMALL, SMALL, COUNTS),
    st.tuples(st.just("H {:x} e661410403724a2c {:x} {ours} {:x}"), SMALL, COUNTS, SMALL),
)


@given(st.lists(st.tuples(st.integers(0, 30), ABSURD), max_size=12))
def test_sound_lines_with_absurd_fields_break_no_watermark_and_it_recovers(forgeries):
    host, sessions = Listening(tick_us=50_000), [b"0"]
    host.pico.up.alter = lambda data: sessions.append(data.split()[1].split(b"*")[0]) or data
    for after_ms, (form, *numbers) in forgeries:
        host.wait(after_ms)
        host.pico.received += line(form.format(*numbers, ours=sessions[-1].decode()))
    host.wait(3000)
    host.pico.board.set_keys(host.clock(), 0b110)
    host.wait(100)
    host.pico.board.set_keys(at_us := host.clock(), 0b100)
    host.wait(100)
    edge, bound = host.edges[-1]
    assert (edge.switch.seat, edge.closed) == (1, False)
    assert abs(edge.at_us - at_us) <= bound.error_us + bound.sync_us
