"""Turns a session's records into rows, and keeps the file under its cap."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Protocol

from buzzbox.core.capabilities import Capabilities
from buzzbox.session import events
from buzzbox.session.events import Record
from buzzbox.session.memory import UNSIGNED, Memory
from buzzbox.storage.codec import as_json, event_text, facts_text
from buzzbox.storage.figures import count_answers, count_plays
from buzzbox.storage.recall import keep
from buzzbox.textfiles import MB

# The write-ahead log gets a fiftieth of the cap. A tenth is left for it, and for one last batch.
LOG_SHARE, FILE_SHARE, SPARE_BYTES = 0.02, 0.9, 100_000


# What is stored. The first kinds may wait to be batched, and the rest are committed at once.
UNHURRIED: tuple[type[Record], ...] = (
    *(events.Step, events.Kept, events.SettingChanged, events.PlaysCounted, events.AnswersCounted),
)
URGENT: tuple[type[Record], ...] = (
    *(events.MatchOpened, events.MatchReopened, events.StandInsChanged, events.GameEnded),
    *(events.ScoreEntered, events.InitialsRemoved, events.ScoresCleared, events.Failed),
    events.KeptAtOnce,
)


class Archive(Protocol):
    """Keeps tables of its own in the journal's database, such as the classroom's."""

    @property
    def stores(self) -> tuple[type[Record], ...]:
        """The kinds of record that are its own."""

    def recall(self, db: sqlite3.Connection, memory: Memory, box: Capabilities | None) -> None:
        """Reads what it needs as the box starts. With no `box`, no game is to be resumed."""

    def write(self, db: sqlite3.Connection, game_id: int, record: Record) -> None:
        """Sees every record that is stored, in the journal's own transaction."""

    def refresh(self, db: sqlite3.Connection, *, changed_elsewhere: bool) -> None:
        """Reads again what it, or another program, may have changed."""


class JournalFile:
    """Wraps an open database that records are written to."""

    def __init__(self, db: sqlite3.Connection, cap_bytes: int, archives: Sequence[Archive]) -> None:
        self.db, self._archives = db, archives
        page_bytes = self._pragma("page_size")
        self._most_pages = int(cap_bytes * FILE_SHARE - SPARE_BYTES) // page_bytes
        log_bytes = min(int(cap_bytes * LOG_SHARE), 4 * MB)
        db.execute(f"PRAGMA wal_autocheckpoint = {max(log_bytes // page_bytes, 1)}")
        db.execute(f"PRAGMA journal_size_limit = {log_bytes}")

    def write(self, records: Iterable[Record], game_id: int | None) -> int | None:
        """Writes all of them or none. `game_id` is the game that is on, before and after."""
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            for record in records:
                game_id = self._write(record, game_id)
                if game_id is not None:
                    for archive in self._archives:
                        archive.write(self.db, game_id, record)
            self._drop_old_replays(game_id)
        if self._pragma("page_count") > self._most_pages:
            self.db.executescript("PRAGMA incremental_vacuum")
        return game_id

    def _write(self, record: Record, game_id: int | None) -> int | None:
        run = self.db.execute
        match record:
            case events.MatchOpened(setup, seed, time, clock_was_set):
                people, bots = ((), setup.people) if setup.is_a_demo else (setup.people, setup.bots)
                rules = (
                    setup.game.name,
                    setup.game.version,
                    str(seed),
                    as_json(dict(setup.options)),
                )
                row = (*rules, as_json(people), as_json(bots), setup.level, time)
                insert = "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, '[]')"
                game_id = run(insert, row).lastrowid
                run("INSERT INTO clocks VALUES (?, ?)", (game_id, clock_was_set))
            case events.MatchReopened():
                return record.game_id
            case events.Kept(name, value) | events.SettingChanged(name, value):
                keep(self.db, name, value)
            case events.PlaysCounted():
                count_plays(self.db, record)
            case events.AnswersCounted():
                count_answers(self.db, record)
            case events.ScoresCleared():
                run("DELETE FROM scores")
            case events.InitialsRemoved(initials):
                run("UPDATE scores SET initials = ? WHERE initials = ?", (UNSIGNED, initials))
            case _ if game_id is None:
                pass  # its beginning is in a database that has been set aside
            case events.Step(number, event, facts):
                step = (game_id, number, event and event_text(event), facts_text(facts))
                run("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?)", step)
            case events.GameEnded(_, ending, length_us, winners):
                won, scores = (None if v is None else as_json(v) for v in (winners, record.scores))
                result = (game_id, ending, won, length_us, scores)
                run("REPLACE INTO results VALUES (?, ?, ?, ?, ?)", result)
            case events.StandInsChanged(seats):
                run("UPDATE games SET stand_ins = ? WHERE id = ?", (as_json(seats), game_id))
            case events.ScoreEntered(game, rank, day, seat, initials):
                place = (game_id, seat, game, day, rank, initials)
                run("REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)", place)
        return game_id

    def _drop_old_replays(self, game_id: int | None) -> None:
        """Drops whole games' steps, oldest first. Nothing else goes, whatever the cap."""
        while self._pragma("page_count") - self._pragma("freelist_count") > self._most_pages:
            oldest = self.db.execute(
                "DELETE FROM steps WHERE game_id = (SELECT min(game_id) FROM steps) "
                "AND game_id IS NOT ?",
                (game_id,),
            )
            if not oldest.rowcount:
                return
            self.db.execute(
                "UPDATE papers SET paper = NULL WHERE paper IS NOT NULL "
                "AND game_id < (SELECT min(game_id) FROM steps)"
            )

    def _pragma(self, name: str) -> int:
        return int(self.db.execute(f"PRAGMA {name}").fetchone()[0])
