"""Remembers what games with a pack were dealt, and which questions have been asked lately."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from buzzbox.core.capabilities import Capabilities
from buzzbox.packs.dealing import fingerprint
from buzzbox.packs.store import PackStore
from buzzbox.session.events import MatchOpened, Record, Step
from buzzbox.session.memory import Journal, Memory
from buzzbox.session.setup import Content, Setup
from buzzbox.storage.codec import from_json, skipped
from buzzbox.storage.history import latest_games
from buzzbox.storage.recall import saved_match
from buzzbox_engines.play import AnyGame
from buzzbox_engines.questions import Paper

MOST_REMEMBERED = 20_000


def takes_a_pack(game: AnyGame) -> bool:
    return game.takes is not None and game.takes.kind == "pack"


def paper_in(setup: Setup) -> Paper | None:
    return setup.content.value if setup.content and isinstance(setup.content.value, Paper) else None


class Asked(Record, frozen=True):
    """Says that the question with this fingerprint was the `turn`th that the box has asked."""

    fingerprint: int
    turn: int


class PackRecords:
    """Holds the packs and what has been asked. The journal's thread writes and rereads them."""

    stores = (Asked,)

    def __init__(self, games: Sequence[AnyGame], store: PackStore) -> None:
        self.store, self.packs = store, store.packs()  # another program may change them at any time
        self.asked: dict[int, int] = {}
        self.turn = 0  # how many questions the box has asked
        self.last_pack: str | None = None
        self._games = [game.with_a_pack for game in games if game.with_a_pack]

    def note_the_asked(self, record: Record, paper: Paper, journal: Journal) -> None:
        """Sends each question that a step has asked to the back of the line."""
        for fact in record.facts if isinstance(record, Step) else ():
            if fact.name == "ask" and isinstance(number := fact.fields["number"], int):
                self.turn += 1
                asked = Asked(fingerprint(paper.questions[number - 1]), self.turn)
                self.asked[asked.fingerprint] = asked.turn
                journal.write(asked)

    def recall(self, db: sqlite3.Connection, memory: Memory, box: Capabilities | None) -> None:
        lately = "SELECT fingerprint, turn FROM asked WHERE typeof(turn) = 'integer'"
        self.asked = dict(db.execute(lately))
        self.turn = max(self.asked.values(), default=0)
        for (name,) in db.execute("SELECT pack FROM papers ORDER BY game_id DESC LIMIT 1"):
            self.last_pack = name
        for last in latest_games(db, 1):
            if last.pack is not None:
                memory.unfinished = None
                paper = _paper_of(db, last.id) if last.ending == "unfinished" else None
                if box and paper:
                    whose = db.execute("SELECT class_id FROM quizzes WHERE id = ?", (last.id,))
                    (class_id,) = whose.fetchone() or (0,)
                    content = Content(class_id, paper, supervised=bool(paper.pupils))
                    memory.unfinished = saved_match(db, last, self._games, box, content)

    def write(self, db: sqlite3.Connection, game_id: int, record: Record) -> None:
        match record:
            case MatchOpened(setup) if paper := paper_in(setup):
                nameless = replace(paper, pupils=dict.fromkeys(paper.pupils, ""))
                row = (game_id, paper.pack, msgspec.json.encode(nameless).decode())
                db.execute("INSERT INTO papers VALUES (?, ?, ?)", row)
            case Asked(question, turn):
                db.execute("REPLACE INTO asked VALUES (?, ?)", (question, turn))
                db.execute("DELETE FROM asked WHERE turn <= ?", (turn - MOST_REMEMBERED,))

    def refresh(self, db: sqlite3.Connection, *, changed_elsewhere: bool) -> None:
        if (packs := self.store.packs()) != self.packs:
            self.packs = packs


def _paper_of(db: sqlite3.Connection, game_id: int) -> Paper | None:
    query = "SELECT paper FROM papers WHERE game_id = ? AND paper IS NOT NULL"
    for (text,) in db.execute(query, (game_id,)):
        try:
            return from_json(text, Paper)
        except ValueError:
            skipped(f"The list of questions of game {game_id}")
    return None
