"""Reads past games. Every query goes by an index, so none slows down as the journal grows."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from buzzbox.memory.records import Step
from buzzbox.memory.scores import PLACES, Score
from buzzbox.store.codec import read_event, read_facts
from buzzbox_engines.events import Seat

GAMES = """
SELECT id, game, rules, seed, options, people, bots, level, started, ending, winners, length_us,
    EXISTS (SELECT 1 FROM steps WHERE steps.game_id = games.id)
FROM games LEFT JOIN results ON results.game_id = games.id
"""


@dataclass(frozen=True)
class PastGame:
    id: int
    game: str
    rules: int
    seed: int
    options: dict[str, object]
    people: list[Seat]
    bots: list[Seat]
    level: int
    started: str
    ending: str  # `finished`, `abandoned`, `failed`, or `unfinished` until it has one
    winners: list[Seat | str] | None
    length_us: int | None
    replay: bool


def latest_games(db: sqlite3.Connection, limit: int | None) -> list[PastGame]:
    return _games(db.execute(f"{GAMES} ORDER BY id DESC LIMIT ?", (limit or -1,)))


def game_numbered(db: sqlite3.Connection, game_id: int) -> PastGame | None:
    return next(iter(_games(db.execute(f"{GAMES} WHERE id = ?", (game_id,)))), None)


def steps_of(db: sqlite3.Connection, game_id: int) -> list[Step]:
    """As they were told, with those that a pause took back."""
    query = "SELECT number, event, facts FROM steps WHERE game_id = ? ORDER BY id"
    return [
        Step(number, read_event(event) if event else None, read_facts(facts))
        for number, event, facts in db.execute(query, (game_id,))
    ]


def standing(steps: Iterable[Step]) -> list[Step] | None:
    """Those that were not taken back, or None if some were never saved."""
    kept: list[Step] = []
    for step in steps:
        if step.number > len(kept):
            return None
        kept[step.number :] = [step]
    return kept or None


def best_scores(db: sqlite3.Connection, game: str, day: str | None) -> dict[tuple[int, int], Score]:
    """Best first, keyed by game id and seat."""
    query = f"""
        SELECT game_id, rank, day, seat, initials FROM scores
        WHERE game = :game {"AND day = :day" if day else ""} ORDER BY rank, game_id LIMIT {PLACES}
    """
    rows = db.execute(query, {"game": game, "day": day})
    return {(game_id, row[2]): Score(game, *row) for game_id, *row in rows}


def _games(rows: Iterable[sqlite3.Row]) -> list[PastGame]:
    return [
        PastGame(
            row[0],
            row[1],
            row[2],
            int(row[3]),
            json.loads(row[4]),
            json.loads(row[5]),
            json.loads(row[6]),
            row[7],
            row[8],
            row[9] or "unfinished",
            json.loads(row[10] or "null"),
            row[11],
            bool(row[12]),
        )
        for row in rows
    ]
