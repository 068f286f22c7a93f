"""Stamps, go-back-N, and what an overrun does to them."""

import random

import pytest

from tests.firmware.host import SESSION, Host, in_session
from tests.firmware.wire import WRAP, Record, Watermark, line, only, parse


def seqs(messages):
    return [record.seq for record in only(Record, messages)]


def test_a_record_carries_the_time_of_the_change_and_not_of_its_sending():
    host = in_session()
    host.board.set_keys(1500, 0b01)
    host.board.set_keys(1501, 0b11)
    assert host.waits(ms=9) == [
        Record("E", SESSION, seq=1, count=1500, pins=0b01),
        Record("E", SESSION, seq=2, count=1501, pins=0b11),
    ]


def test_stamps_and_the_clock_wrap_together():
    host = in_session(start_count=WRAP - 1002)
    host.keys_chatter(3)
    assert [record.count for record in host.drains()] == [WRAP - 1, 0, 1]
    assert host.pings()[0].count == 1


def test_records_are_sent_again_from_the_oldest_that_is_not_acknowledged():
    host = in_session()
    host.keys_chatter(3)
    sent = host.waits()
    assert host.waits(ms=19) == []
    assert host.waits(ms=1) == sent
    host.acknowledges(2)
    assert host.waits(ms=20) == sent[1:]
    host.acknowledges(4)
    assert host.waits(ms=20) == []


def test_new_records_do_not_put_off_the_resending_of_an_old_one():
    host = in_session()
    host.board.set_keys(1000, 1)
    host.board.set_keys(16_000, 2)
    assert [seqs(host.waits(ms)) for ms in (0, 15, 5)] == [[1], [2], [1, 2]]


@pytest.mark.parametrize("seq", [0, 1, 5, 0x8000, 0xFFFF])
def test_a_stale_or_impossible_acknowledgement_is_ignored(seq):
    host = in_session()
    host.keys_chatter(3)
    host.waits()
    host.waits(ms=10)
    host.acknowledges(seq)
    assert seqs(host.waits(ms=10)) == [1, 2, 3]


def test_the_longest_records_keep_under_256_bytes_in_flight():
    host = Host(start_count=WRAP // 2)
    host.says("S ffff")
    host.says("A ffff 1")
    for at_us in range(1, 100):
        host.board.set_keys(at_us, 0x7FFF00 + at_us)
    in_flight = parse(host.board.run(100))
    longest = line("E ffff ffff 3fffffff 7fffff")
    assert 256 - len(longest) <= len(in_flight) * len(longest) < 256


def test_a_watermark_counts_records_that_are_still_waiting():
    host = in_session()
    host.keys_chatter(100)
    assert only(Watermark, host.pings())[0].seq == 101


def test_a_burst_that_just_fits_the_ring_arrives_whole():
    host = in_session()
    host.keys_chatter(4088)
    assert host.drains() == [Record("E", SESSION, n, 1000 + n, n) for n in range(1, 4089)]


@pytest.mark.parametrize("changes", [4089, 4096, 4097, 2 * 4096 + 1, 0x10000 + 3])
def test_an_overrun_is_one_loss_with_the_newest_level(changes):
    host = in_session()
    host.keys_chatter(changes)
    watermark, loss = host.pings()
    assert loss == Record("L", SESSION, seq=1, count=1000 + changes, pins=changes)
    assert watermark.seq == 2
    host.keys_chatter(1)
    assert host.waits() == [Record("E", SESSION, seq=2, count=1001 + changes, pins=1)]


def test_an_overrun_does_not_change_records_in_flight():
    host = in_session()
    host.keys_chatter(7)
    sent = host.waits()
    host.keys_chatter(5000)
    assert host.waits(ms=15) == sent
    assert [(r.kind, r.seq, r.pins) for r in host.acknowledges(8)] == [("L", 8, 5000)]


def test_sequence_numbers_wrap():
    host = in_session()
    host.board._board._outbox._oldest_seq = 0xFFFA  # rather than send 65,000 records first
    host.keys_chatter(20)
    assert only(Watermark, host.pings())[0].seq == 14
    host.now_us += 20_000
    assert [(r.seq, r.pins) for r in host.drains()] == [
        ((0xFFF9 + n) % 0x10000, n) for n in range(1, 21)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_every_edge_gets_through_a_link_that_loses_a_fifth_each_way(seed):
    chance = random.Random(seed)
    host = in_session()
    host.keys_chatter(500)
    arrived = []
    for _ in range(2000):
        for record in only(Record, host.waits(ms=5)):
            if chance.random() > 0.2 and record.seq == len(arrived) + 1:
                arrived.append((record.count, record.pins))
        if chance.random() > 0.2:
            host.board.receive(line(f"A 5e {len(arrived) + 1:x}"))
    assert arrived == [(1000 + n, n) for n in range(1, 501)]
