"""The board's parser, fed good lines, damaged ones and arbitrary bytes."""

import random
import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.firmware.host import SESSION, in_session
from tests.firmware.simulated import Firmware
from tests.firmware.wire import Watermark, line, only

lines = Firmware().load("lines")

NUMBER = rb"[0-9a-f]{1,4}"
COMMAND = re.compile(rb"S %s|[AP] %s %s" % (NUMBER, NUMBER, NUMBER))


def commands_in(data):
    reader = lines.LineReader()
    return [(chr(reader.kind), reader.session, reader.argument) for b in data if reader.feed(b)]


def commands_by_the_book(data):
    found = []
    for text in data.split(b"\n")[:-1]:
        text = text.removesuffix(b"\r")
        if COMMAND.fullmatch(fields := text[:-5]) and line(fields) == text + b"\n":
            kind, session, argument, *_ = [*fields.decode().split(), "0"]
            found.append((kind, int(session, 16), int(argument, 16)))
    return found


near_misses = st.builds(
    lambda kind, numbers: line(" ".join([kind, *numbers])),
    st.sampled_from("SAPHs"),
    st.lists(st.text("05efgF -", max_size=5), max_size=3),
)
sound_lines = st.from_regex(COMMAND, fullmatch=True).map(line)
streams = st.lists(st.binary(max_size=100) | near_misses | sound_lines).map(b"".join)


def test_the_crc_has_the_standard_check_value():
    assert lines.crc_of(bytearray(b"123456789"), 9) == 0x29B1


def test_numbers_may_be_padded_and_lines_may_end_in_a_return():
    data = line("S 005e") + line("A ffff 0").replace(b"\n", b"\r\n") + line("P 1 0a")
    assert commands_in(data) == [("S", 0x5E, 0), ("A", 0xFFFF, 0), ("P", 1, 10)]


@pytest.mark.parametrize(
    "fields",
    [
        "",
        "S",
        "S ",
        "S15",
        "S 1 2",
        "S 10000",
        "S 5E",
        "S -1",
        "A 1",
        "A 1 ",
        "A  1",
        "P 1 2 3",
        "X 1 2",
    ],
)
def test_a_sound_crc_does_not_make_a_command(fields):
    assert commands_in(line(fields)) == []


def test_any_one_wrong_bit_loses_that_line():
    good = line("A 5e 1234")
    for bit in range(8 * len(good)):
        damaged = bytearray(good)
        damaged[bit // 8] ^= 1 << bit % 8
        assert commands_in(damaged + b"\n" + line("S 1")) == [("S", 1, 0)]


@pytest.mark.parametrize("length", [63, 64, 65, 128, 1000])
def test_the_end_of_an_overlong_line_is_not_a_command(length):
    assert commands_in(b"x" * length + line("S 1") + line("S 2")) == [("S", 2, 0)]


@given(streams)
def test_the_parser_finds_just_the_commands_that_the_protocol_allows(data):
    assert commands_in(data) == commands_by_the_book(data)


@given(streams)
def test_the_board_still_answers_after_any_bytes(data):
    host = in_session()
    host.board.receive(data + b"\n")
    host.says(f"S {SESSION:x}")
    assert [watermark.token for watermark in only(Watermark, host.pings(7))] == [7]


@pytest.mark.parametrize("newline", [b"\n", b""])
def test_noise_takes_no_memory(newline):
    noise = random.Random(1).randbytes(50_000).replace(b"\n", newline)
    host = in_session()
    host.board.receive(noise)
    tracemalloc.start()
    try:
        assert host.waits() == []
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert host.board.cable.taken == len(noise)
    assert peak_bytes < 10_000
