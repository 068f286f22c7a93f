"""Bots think on the table's own thread, so the longest thought must be short.

The baseline is the time that one frame takes to reach a panel at 400 kHz.
"""

import time
from dataclasses import replace

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import first_seats
from buzzbox_engines.play import GameState
from buzzbox_engines.registry import GAMES
from tests.benchmarks.figures import percentile, ratio

FRAME_US = 1034 * 9 / 0.4


def thoughts_us(game):
    spans_us = []

    def think(memory, sight):
        started = time.thread_time()
        thought = game.think(memory, sight)
        spans_us.extend([(time.thread_time() - started) * 1e6] if thought.action else [])
        return thought

    for seed in range(30):
        options = game.presets[seed % len(game.presets)].options
        seats = first_seats(game.seats[:3][-1])
        state = GameState.start(replace(game, think=think), options, seats, seed).state
        list(self_play(state, Level.HARD, seed))
    return spans_us


def figures():
    slowest_us, game_id = max((percentile(thoughts_us(game), 0.99), game.id) for game in GAMES)
    yield ratio(f"the slowest bot's thought ({game_id}), p99", slowest_us, FRAME_US, "us", 0.25)
