"""Every edge arrives once, in order, and with an honest stamp, over a bad cable."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from buzzbox_engines.events import MS, SECOND
from tests.console.inputs.pico.rigs import Listening
from tests.firmware.wire import WRAP, line, parse

SEATS = range(1, 19)


def damaging(dice, tally):
    def damaged(text):
        if dice.random() >= 0.01:
            return text
        at = dice.randrange(len(text))
        garbled = text[:at] + bytes([text[at] ^ dice.randrange(1, 256)]) + text[at + 1 :]
        ways = {"dropped": b"", "doubled": text * 2, "cut": text[:at], "garbled": garbled}
        tally[way := dice.choice(list(ways))] += 1
        return ways[way]

    return lambda data: b"".join(map(damaged, data.splitlines(keepends=True)))


def toggle(host, dice, stamps_us, pins=0):
    """Returns the edges that it made."""
    made = []
    for at_us in stamps_us:
        pins ^= 1 << (seat := dice.choice(SEATS))
        host.pico.board.set_keys(at_us, pins)
        made.append((at_us, seat, bool(pins >> seat & 1)))
    return made


def assert_honest(host, made):
    assert [(edge.switch.seat, edge.closed) for edge, _ in host.edges] == [m[1:] for m in made]
    assert all(one.at_us < other.at_us for (one, _), (other, _) in pairwise(host.edges))
    for (edge, bound), (true_us, *_) in zip(host.edges, made, strict=True):
        assert abs(edge.at_us - true_us) <= bound.error_us + bound.sync_us
    assert host.troubles == []


@pytest.mark.sweep
def test_100_000_edges_arrive_once_each_and_in_order_with_a_line_in_a_hundred_damaged():
    host, dice, up, down = Listening(SEATS), random.Random(1), Counter(), Counter()
    host.pico.up.alter, host.pico.down.alter = damaging(dice, up), damaging(dice, down)
    start_us = host.start().clock() + MS
    bursts = (start_us + burst * 50 * MS for burst in range(1000))
    made = toggle(host, dice, (at_us + edge for at_us in bursts for edge in range(100)))
    host.wait(51_000)
    assert len(made) == 100_000
    assert_honest(host, made)
    assert (len(up), len(down)) == (4, 4)


@pytest.mark.parametrize(
    ("drift_ppm", "up_us", "down_us", "minutes"),
    [
        pytest.param(100, (0, 5000), (0, 5000), 60, marks=pytest.mark.sweep),
        pytest.param(-100, (0, 0), (4000, 5000), 60, marks=pytest.mark.sweep),
        (100, (5000, 5000), (0, 0), 5),
        (-450, (0, 0), (0, 0), 5),
    ],
    ids=["even", "slow back", "slow out", "all drift"],
)
def test_with_drift_and_delay_the_error_stays_in_the_bound_and_races_keep_their_spacing(
    drift_ppm, up_us, down_us, minutes
):
    host = Listening(SEATS, tick_us=100 * MS, drift_ppm=drift_ppm, start_count=WRAP - SECOND)
    dice = random.Random(2)
    host.pico.up.delay_us = lambda: dice.randint(*up_us)
    host.pico.down.delay_us = lambda: dice.randint(*down_us)
    races = [
        [cue_us + after_us for after_us in (0, 3, 1000, dice.randrange(2000, 2 * SECOND))]
        for cue_us in range(SECOND, minutes * 60 * SECOND, 6 * SECOND)
    ]
    made = toggle(host, dice, (at_us for race in races for at_us in race))
    host.wait(minutes * 60_000)
    assert_honest(host, made)
    stamps_us = iter(edge.at_us for edge, _ in host.edges)
    for race in races:
        assert len({next(stamps_us) - host.pico.board.count_at(at_us) for at_us in race}) == 1
    half_a_round_trip_us = (up_us[1] + down_us[1]) // 2
    assert max(bound.sync_us for _, bound in host.edges) <= half_a_round_trip_us + 2 * MS


@pytest.mark.parametrize("drift_ppm", [400, -400])
def test_keys_that_never_rest_keep_a_small_bound_and_their_closest_spacings(drift_ppm):
    host = Listening(SEATS, tick_us=50 * MS, drift_ppm=drift_ppm).start()
    pairs = [(at_us, at_us + 900) for at_us in range(SECOND, 60 * SECOND, 170 * MS)]
    made = toggle(host, random.Random(3), (at_us for pair in pairs for at_us in pair))
    host.wait(61_000)
    assert_honest(host, made)
    stamps_us = iter(edge.at_us for edge, _ in host.edges)
    for pair in pairs:
        assert len({next(stamps_us) - host.pico.board.count_at(at_us) for at_us in pair}) == 1
    assert host.source.bound.sync_us < 2 * MS  # the clocks have drifted by 24 ms


@pytest.mark.parametrize("wrong_by_us", [700, -700])
def test_it_allows_for_the_slack_that_the_board_owns_up_to(wrong_by_us):
    def with_slack(data):
        for text, message in zip(data.splitlines(keepends=True), parse(data), strict=True):
            if text.startswith(b"H"):
                text = line(text.rpartition(b" ")[0] + b" %x" % (message.slack + 700))
            elif text.startswith(b"W"):
                text = line(text.rpartition(b" ")[0] + b" %x" % (message.count + wrong_by_us))
            yield text

    host = Listening(SEATS, start_count=SECOND)
    host.pico.down.alter = lambda data: b"".join(with_slack(data))
    host.start()
    made = toggle(host, random.Random(4), range(20 * MS, 2 * SECOND, 1700))
    host.wait(2100)
    assert_honest(host, made)


def test_a_better_fit_puts_no_edge_behind_a_watermark():
    host = Listening(SEATS)
    host.pico.down.delay_us = lambda: 18 * MS  # so stamps start out 9 ms late
    host.start().wait(1000)
    host.pico.down.delay_us = lambda: 0
    host.wait(30)
    for _ in range(3):
        host.source.hurry(host.clock())
        host.wait(1)
    made = toggle(host, random.Random(5), [host.clock() + 1])
    host.wait(100)
    assert_honest(host, made)


def test_it_starts_although_a_key_never_stops_chattering():
    host = Listening()
    for edge in range(3000):
        host.pico.board.set_keys(edge * 80, edge % 2 << 1)
    assert host.start().clock() < 50 * MS
