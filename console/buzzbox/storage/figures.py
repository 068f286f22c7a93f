"""Stores a kiosk's figures, and reads them back. They are only sums, with no visit among them."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import astuple, replace

from buzzbox.session.events import AnswersCounted, PlaysCounted
from buzzbox_engines.play import AnyGame, with_variants

NO_DAY, NO_HOUR = "", -1  # in the table, since a key cannot be NULL
CLOCK_NOT_SET = "clock not set"

Table = list[Sequence[str | int | date]]


class Plays(Struct):
    """How often a game was begun in one hour. With no `day`, the box's clock was not set."""

    day: str | None
    hour: int | None
    game: str
    started: int
    finished: int

    @property
    def day_in_a_sheet(self) -> date | str:
        return date.fromisoformat(self.day) if self.day else CLOCK_NOT_SET


class QuestionFigures(Struct):
    """How many answers visitors have given to a question, and how many were right."""

    pack: str
    question: str
    answer: str
    answers: int
    right: int

    @property
    def percent_right(self) -> int:
        return (200 * self.right + self.answers) // (2 * self.answers)


class Figures(Struct):
    """A kiosk's plays, earliest first, and its questions by pack, the hardest first."""

    plays: list[Plays]
    questions: list[QuestionFigures]

    def with_titles(self, games: Iterable[AnyGame]) -> "Figures":
        """Calls each game by its English title. One that is not among them keeps its id."""
        titles = {game.id: str(game.title) for game in with_variants(games)}
        plays = [replace(each, game=titles.get(each.game, each.game)) for each in self.plays]
        return Figures(plays, self.questions)

    def as_tables(self) -> dict[str, Table]:
        """Gives each sheet of the spreadsheet by its title."""
        by_day: dict[date | str, Counter[int | None]] = {}
        for each in self.plays:
            by_day.setdefault(each.day_in_a_sheet, Counter())[each.hour] += each.started
        hours = range(24)
        days: Table = [("Day", "Plays", *(f"{hour:02}:00" for hour in hours))]
        days += ((day, n.total(), *(n[hour] for hour in hours)) for day, n in by_day.items())
        games: Table = [("Day", "Hour", "Game", "Plays", "Finished")]
        for each in self.plays:
            hour = "" if each.hour is None else each.hour
            games.append((each.day_in_a_sheet, hour, each.game, each.started, each.finished))
        questions: Table = [("Pack", "Question", "Answer", "Answers", "Right", "% right")]
        questions += ((*astuple(each), each.percent_right) for each in self.questions)
        return {"Days": days, "Games": games, "Questions": questions}


def count_plays(db: sqlite3.Connection, plays: PlaysCounted) -> None:
    when = (NO_DAY, NO_HOUR) if plays.day is None else (plays.day, plays.hour)
    db.execute(
        "INSERT INTO kiosk_plays VALUES (?, ?, ?, ?, ?) ON CONFLICT (day, hour, game) DO UPDATE "
        "SET started = started + excluded.started, finished = finished + excluded.finished",
        (*when, plays.game, plays.started, plays.finished),
    )


def count_answers(db: sqlite3.Connection, answers: AnswersCounted) -> None:
    db.execute(
        "INSERT INTO kiosk_questions VALUES (?, ?, ?, ?, ?) ON CONFLICT (pack, question, answer) "
        "DO UPDATE SET given = given + excluded.given, correct = correct + excluded.correct",
        astuple(answers),
    )


def read_figures(db: sqlite3.Connection) -> Figures:
    plays = db.execute("SELECT * FROM kiosk_plays ORDER BY day = '', day, hour, game")
    questions = db.execute(
        "SELECT * FROM kiosk_questions WHERE given > 0 "
        "ORDER BY pack, 1.0 * correct / given, given DESC, question"
    )
    return Figures(
        [Plays(day or None, hour if day else None, *rest) for day, hour, *rest in plays],
        [QuestionFigures(*row) for row in questions],
    )
