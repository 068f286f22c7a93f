"""Hellos, sessions and heartbeats."""

import pytest

from tests.firmware.host import SESSION, Host, in_session
from tests.firmware.wire import Hello, Record, Watermark, only


def sessions_in(messages):
    return [hello.session for hello in only(Hello, messages)]


def test_a_board_alone_says_hello_twice_a_second_and_nothing_else():
    host = Host(board_id="00ab00cd00ef0012")
    (hello,) = host.at_power_up
    assert (hello.version, hello.board, hello.session) == (1, "00ab00cd00ef0012", 0)
    host.keys_chatter(3)
    assert [host.waits(ms=250) for _ in range(4)] == [[], [hello], [], [hello]]


def test_a_session_begins_with_a_hello_and_the_keys_present_level():
    host = Host()
    host.board.set_keys(100, 0b001)
    host.board.set_keys(200, 0b101)
    host.waits(ms=1)
    hello, level = host.says("S 5e")
    assert hello.session == SESSION
    assert level == Record("E", SESSION, seq=0, count=1000 - hello.slack, pins=0b101)


def test_an_overrun_before_the_session_is_no_loss():
    host = Host()
    host.keys_chatter(10_000)
    (level,) = only(Record, host.says("S 5e"))
    assert (level.kind, level.pins) == ("E", 10_000)


@pytest.mark.parametrize("fields", ["S 5e", "S 0", "A 77 2", "P 77 2", "A 0 2", "P 0 2"])
def test_these_get_a_hello_and_change_nothing(fields):
    host = in_session()
    host.keys_chatter(1)
    (edge,) = host.waits()
    (hello,) = host.says(fields)
    assert hello.session == SESSION
    assert host.waits(ms=20) == [edge]


@pytest.mark.parametrize("fields", ["S 0", "A 0 0", "P 0 1", "P 5e 1"])
def test_without_a_session_every_command_gets_a_hello(fields):
    host = Host()
    assert host.says(fields) == host.at_power_up


def test_a_new_session_drops_what_was_queued():
    host = in_session()
    host.keys_chatter(50)
    host.waits()
    _, level = host.says("S 77")
    assert (level.session, level.seq, level.pins) == (0x77, 0, 50)
    assert host.says("A 77 1") + host.waits(ms=50) == []


def test_a_session_ends_after_two_silent_seconds():
    host = in_session()
    host.waits(ms=1999)
    assert sessions_in(host.says("S 0")) == [SESSION]
    host.waits(ms=1)
    assert sessions_in(host.pings()) == [0]


@pytest.mark.parametrize(
    ("fields", "left"), [("P 5e 1", SESSION), ("A 5e 1", SESSION), ("P 7 1", 0)]
)
def test_only_its_own_host_keeps_a_session_alive(fields, left):
    host = in_session()
    for _ in range(3):
        host.waits(ms=900)
        host.says(fields)
    assert sessions_in(host.says("S 0")) == [left]


def test_a_reset_ends_the_session_and_changes_the_boot_id():
    host = in_session()
    (before,) = host.says("S 0")
    host.board.reset(host.now_us)
    (after,) = host.waits()
    assert (after.board, after.session) == (before.board, 0)
    assert after.boot != before.boot


def test_a_ping_is_answered_at_once_with_the_clock():
    host = in_session()
    host.waits(us=234)
    assert host.pings(0xBEEF) == [Watermark(SESSION, token=0xBEEF, seq=1, count=1234)]


def test_the_heartbeat_comes_every_100_ms():
    host = in_session()
    assert [host.waits(ms=50) for _ in range(4)] == [
        [],
        [Watermark(SESSION, token=0, seq=1, count=101_000)],
        [],
        [Watermark(SESSION, token=0, seq=1, count=201_000)],
    ]


def test_a_host_that_stops_reading_blocks_nothing_and_misses_no_edge():
    host = in_session()
    host.board.cable.host_is_reading = False
    host.keys_chatter(30)
    assert host.pings() + host.waits(ms=500) == []
    host.board.cable.host_is_reading = True
    host.now_us += 20_000
    assert [record.pins for record in host.drains()] == list(range(1, 31))
