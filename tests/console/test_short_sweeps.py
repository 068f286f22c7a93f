"""Runs a small part of the console's sweeps, so that `make test` also checks their rules."""

import json
import random
import subprocess
import sys
from collections import Counter

import pytest

from buzzbox_engines.events import MS
from tests.console.inputs.pico.rigs import Listening
from tests.console.inputs.pico.test_delivery import SEATS, assert_honest, damaging, toggle
from tests.console.session import test_fairness
from tools.catalogues import PROJECT


def test_a_box_that_is_killed_loses_no_finished_game(tmp_path):
    command = [sys.executable, "-m", "tests.console.storage.killed", tmp_path / "data", "8"]
    lives = list(map(json.loads, subprocess.check_output(command, cwd=PROJECT).splitlines()))
    assert [life[:3] for life in lives] == [["ok", True, []]] * 8
    assert lives[-1][3] >= 6


def test_edges_arrive_once_each_and_in_order_over_a_cable_that_damages_lines():
    host, dice, damaged = Listening(SEATS), random.Random(1), Counter()
    host.pico.up.alter = host.pico.down.alter = damaging(dice, damaged)
    start_us = host.start().clock() + MS
    bursts = (start_us + burst * 50 * MS for burst in range(40))
    made = toggle(host, dice, (at_us + edge for at_us in bursts for edge in range(100)))
    host.wait(3000)
    assert_honest(host, made)
    assert damaged.keys() == {"dropped", "doubled", "cut", "garbled"}


@pytest.mark.parametrize("seed", range(3))
def test_a_close_race_has_the_same_verdict_in_any_delivery_order(seed):
    sweep = test_fairness.test_neither_delay_nor_delivery_order_changes_a_verdict
    reactions_us = {1: 200 * MS, 2: 300 * MS, 3: 301 * MS, 4: 250 * MS}
    delays_us = [450 * MS, 300 * MS, 0, 100 * MS]
    sweep.hypothesis.inner_test(reactions_us, (), delays_us, random.Random(seed))
