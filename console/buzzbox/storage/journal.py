"""Turns the table's records into rows, and keeps the file under its cap."""

import sqlite3
from collections.abc import Iterable

from buzzbox.classroom.classes import record_answers
from buzzbox.session.records import (
    Answered,
    Begun,
    Ended,
    Kept,
    Record,
    Resumed,
    RubbedOut,
    Scored,
    ScoresCleared,
    StandIns,
    Step,
)
from buzzbox.session.scores import UNSIGNED
from buzzbox.storage.codec import as_json, event_text, facts_text
from buzzbox.textfiles import MB

# The write-ahead log gets a fiftieth of the cap. A tenth is left for it, and for one last batch.
LOG_SHARE, FILE_SHARE, SPARE_BYTES = 0.02, 0.9, 100_000


class JournalFile:
    def __init__(self, db: sqlite3.Connection, cap_bytes: int) -> None:
        self.db = db
        page_bytes = self._pragma("page_size")
        self._most_pages = int(cap_bytes * FILE_SHARE - SPARE_BYTES) // page_bytes
        log_bytes = min(int(cap_bytes * LOG_SHARE), 4 * MB)
        db.execute(f"PRAGMA wal_autocheckpoint = {max(log_bytes // page_bytes, 1)}")
        db.execute(f"PRAGMA journal_size_limit = {log_bytes}")

    def write(self, records: Iterable[Record], game_id: int | None) -> int | None:
        """All of them or none. `game_id` is the game that is on, before and after."""
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            for record in records:
                game_id = self._write(record, game_id)
            self._drop_old_replays(game_id)
        if self._pragma("page_count") > self._most_pages:
            self.db.executescript("PRAGMA incremental_vacuum")
        return game_id

    def _write(self, record: Record, game_id: int | None) -> int | None:
        run = self.db.execute
        match record:
            case Begun(setup, seed, time):
                rules = (setup.game.id, setup.game.version, str(seed), as_json(dict(setup.options)))
                seats = (as_json(setup.people), as_json(setup.bots), setup.level)
                row = (*rules, *seats, str(time))
                new = run(
                    "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, '[]')", row
                ).lastrowid
                if setup.game.takes_a_class and setup.people:
                    class_id = setup.school_class and setup.school_class.id
                    self._write(Kept("last_lesson", (new, class_id)), new)
                return new
            case Resumed():
                return record.game_id
            case Kept(name, value):
                run("REPLACE INTO settings VALUES (?, ?)", (name, as_json(value)))
            case ScoresCleared():
                run("DELETE FROM scores")
            case RubbedOut(initials):
                run("UPDATE scores SET initials = ? WHERE initials = ?", (UNSIGNED, initials))
            case _ if game_id is None:
                pass  # its beginning is in a database that has been set aside
            case Step(number, event, facts):
                step = (game_id, number, event and event_text(event), facts_text(facts))
                run("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?)", step)
            case Ended(ending, length_us, winners):
                result = (game_id, ending, None if winners is None else as_json(winners), length_us)
                run("REPLACE INTO results VALUES (?, ?, ?, ?)", result)
            case Answered(class_id, facts):
                record_answers(self.db, game_id, class_id, facts)
            case StandIns(seats):
                run("UPDATE games SET stand_ins = ? WHERE id = ?", (as_json(seats), game_id))
            case Scored(score):
                place = (game_id, score.seat, score.game, score.day, score.rank, score.initials)
                run("REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)", place)
        return game_id

    def _drop_old_replays(self, game_id: int | None) -> None:
        """Whole games' steps, oldest first. Nothing else is ever dropped, whatever the cap."""
        while self._pragma("page_count") - self._pragma("freelist_count") > self._most_pages:
            oldest = self.db.execute(
                "DELETE FROM steps WHERE game_id = (SELECT min(game_id) FROM steps) "
                "AND game_id IS NOT ?",
                (game_id,),
            )
            if not oldest.rowcount:
                return

    def _pragma(self, name: str) -> int:
        return int(self.db.execute(f"PRAGMA {name}").fetchone()[0])
