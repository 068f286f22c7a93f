"""Reads past games. Every query goes by an index, so none slows down as the journal grows."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from buzzbox.session.events import Step
from buzzbox.session.memory import PLACES, Score
from buzzbox.storage.codec import from_json, read_event, read_facts, skipped
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Seat

GAMES = """
SELECT id, game, rules, seed, options, people, bots, level, started, ending, winners, length_us,
    EXISTS (SELECT 1 FROM steps WHERE steps.game_id = games.id), stand_ins,
    (SELECT pack FROM papers WHERE papers.game_id = games.id), results.scores
FROM games LEFT JOIN results ON results.game_id = games.id
"""


@dataclass(frozen=True)
class PastGame:
    """Holds a stored game, with its result if it has one."""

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
    stand_ins: list[Seat]  # people's seats that bots had at the end
    pack: str | None = None
    scores: dict[str, int] | None = None  # by seat, best first


def latest_games(db: sqlite3.Connection, limit: int | None) -> list[PastGame]:
    return _games(db.execute(f"{GAMES} ORDER BY id DESC LIMIT ?", (limit or -1,)))


def game_numbered(db: sqlite3.Connection, game_id: int) -> PastGame | None:
    return next(iter(_games(db.execute(f"{GAMES} WHERE id = ?", (game_id,)))), None)


def steps_of(db: sqlite3.Connection, game_id: int) -> list[Step]:
    """As they were told. Before format 3 a pause could go back, so a number may come again."""
    query, steps = "SELECT number, event, facts FROM steps WHERE game_id = ? ORDER BY id", []
    for number, event, facts in db.execute(query, (game_id,)):
        try:
            steps.append(Step(number, read_event(event) if event else None, read_facts(facts)))
        except ValueError:
            skipped(f"Step {number} of game {game_id}")
    return steps


def standing(steps: Iterable[Step]) -> list[Step] | None:
    """Returns the steps that were not taken back, or None if some are missing."""
    kept: list[Step] = []
    for step in steps:
        if step.number > len(kept):
            return None
        kept[step.number :] = [step]
    return kept or None


def best_scores(db: sqlite3.Connection, game: str, day: str | None) -> dict[tuple[int, int], Score]:
    """Reads a game's high scores, best first, by match id and seat."""
    query = f"""
        SELECT game_id, rank, day, seat, initials FROM scores
        WHERE game = :game {"AND day = :day" if day else ""} ORDER BY rank, game_id LIMIT {PLACES}
    """
    rows = db.execute(query, {"game": game, "day": day})
    return {(game_id, row[2]): Score(game, *row) for game_id, *row in rows}


def _games(rows: Iterable[Any]) -> list[PastGame]:
    games = []
    for row in rows:
        try:
            games.append(_game(row))
        except ValueError:
            skipped(f"Game {row[0]}")
    return games


def _game(row: Any) -> PastGame:
    return PastGame(
        id=row[0],
        game=row[1],
        rules=row[2],
        seed=int(row[3]),
        options=from_json(row[4], dict[str, Any]),
        people=from_json(row[5], list[Seat]),
        bots=from_json(row[6], list[Seat]),
        level=Level(row[7]),
        started=row[8],
        ending=row[9] or "unfinished",
        winners=from_json(row[10], list[Seat | str]) if row[10] else None,
        length_us=row[11],
        replay=bool(row[12]),
        stand_ins=from_json(row[13], list[Seat]),
        pack=row[14],
        scores=from_json(row[15], dict[str, int]) if row[15] else None,
    )
