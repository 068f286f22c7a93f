"""Decides which stored dates may be printed. A Pi whose clock was never set stores wrong ones."""

import sqlite3
from collections.abc import Mapping

from buzzbox.hardware import system

EARLIEST_DAY = "2026-01-01"  # there was no Buzzbox before this


def believed(db: sqlite3.Connection, days: Mapping[int, str]) -> dict[int, str]:
    """Takes the day of each game by its id, and gives an empty string for any that is in doubt.

    A game from before the box noted the state of its clock is believed only if this machine keeps
    time, and the date has not gone backwards on either side of it.
    """
    was_set = dict(db.execute("SELECT game_id, was_set FROM clocks"))
    possible = {game: day for game, day in days.items() if day >= EARLIEST_DAY}
    possible = {game: day for game, day in possible.items() if was_set.get(game, True)}
    keeps_time = system.keeps_time()

    def is_in_order(game: int) -> bool:
        day = possible[game]
        return all(d <= day if other < game else d >= day for other, d in possible.items())

    sure = {game for game in possible if game in was_set or (keeps_time and is_in_order(game))}
    return {game: day if game in sure else "" for game, day in days.items()}
