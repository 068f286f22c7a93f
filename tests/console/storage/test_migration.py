"""Each `version-N.db` was written by the code of that format, and must never be made again.

Version 2's class is from 341e124. Its games are from 0cf802e, as is the text of their replay.
Version 3 is from 15a5ff3: a lesson, a finished game, and one cut off with a bot standing in.
Version 4 is from 52e49bb: that box, after its class has also played a pack.
Version 5 is from 0211940: the same, with a class that has readings, and a quiz between bots.
Version 6 is from 5629f02: the same, with final scores, and a class of which one pupil has left.
Version 7 is from 3b1af6f: the same, with a pupil who was renamed, and a game with its clock noted.
"""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from buzzbox.classroom.classes import classes, pupils_of
from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.classroom.quizzes import quizzes_of
from buzzbox.cli.games import press_by_press
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.storage import database
from buzzbox.storage.figures import Figures, Plays, read_figures
from buzzbox.storage.history import game_numbered, steps_of
from buzzbox.storage.schema import MIGRATIONS
from buzzbox_engines import registry
from tests.boxes import three_key_box
from tests.remembering import RememberingBox, games_in

STORED = Path(__file__).with_name("version-1.db")


@pytest.fixture
def folder(tmp_path):
    shutil.copy(STORED, tmp_path / database.FILE)
    return tmp_path


def contents(folder):
    with closing(sqlite3.connect(folder / database.FILE)) as db:
        tables = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        rows = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
        return db.execute("PRAGMA user_version").fetchone()[0], rows


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS)))
def test_every_row_comes_through(tmp_path, version):
    shutil.copy(STORED.with_name(f"version-{version}.db"), tmp_path / database.FILE)
    stored, rows = contents(tmp_path)
    assert stored == version
    assert all(rows.values())
    with database.opened(tmp_path) as db:
        assert ("Oak" in [each.name for each in classes(db)]) == (version > 1)
    if version < 6:
        rows["results"] = [(*row, None) for row in rows["results"]]
    if version < 3:
        rows["games"] = [(*row, "[]") for row in rows["games"]]
    if 1 < version < 5:
        rows["pupils"] = [(*row, None) for row in rows["pupils"]]
    if 1 < version < 7:  # a pupil's first badge is their place in the list
        rows["pupils"] = [(*row, row[4]) for row in rows["pupils"]]
        rows["lessons"] = [(*row, None) for row in rows["lessons"]]
        rows["answers"] = [(*row, None, None) for row in rows["answers"]]
    upgraded, after = contents(tmp_path)
    assert (upgraded, {table: after[table] for table in rows}) == (len(MIGRATIONS), rows)


def test_a_game_in_which_a_pause_went_back_replays_and_resumes_as_it_did(parts, tmp_path):
    shutil.copy(STORED.with_name("version-2.db"), tmp_path / database.FILE)
    with database.opened_to_read(tmp_path) as db:
        lines = list(press_by_press(game_numbered(db, 3), steps_of(db, 3)))
    assert lines == STORED.with_name("version-2-replay.txt").read_text().splitlines()[3:]
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    box.tap(1)
    box.choose(1, "Resume", "Resume")
    assert LANGUAGES["ja"].spell(box.screen().body[1].message) != "The game was paused"
    box.wait(2500)
    assert box.reads().startswith("Seat 1 calls next")  # and seat 2's fault was taken back


def test_a_box_of_format_3_has_its_class_and_resumes_with_its_stand_in(parts, tmp_path):
    shutil.copy(STORED.with_name("version-3.db"), tmp_path / database.FILE)
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    box.tap(1)
    box.select(1, "Same as last time")
    assert box.reads().endswith("Counting drills Oak")
    box.choose(1, "Resume")
    assert (box.session.people, box.bots) == ((1,), (2,))
    box.unplug()
    version, rows = contents(tmp_path)
    assert (version, len(rows["answers"]), rows["quiz_answers"]) == (len(MIGRATIONS), 2, [])


def test_a_class_of_format_4_gains_readings_and_keeps_its_pupils_and_quiz(tmp_path):
    shutil.copy(STORED.with_name("version-4.db"), tmp_path / database.FILE)
    with database.opened(tmp_path) as db:
        before = pupils_of(db, 1)
        assert {pupil.reading for pupil in before} == {""}
        enrol(db, "Oak", [Entry(pupil.name, None, "よみ") for pupil in before])
        assert pupils_of(db, 1) == tuple(replace(pupil, reading="よみ") for pupil in before)
        (quiz,) = quizzes_of(db, 1)
    assert [mark.said for mark in quiz.questions[0].marks.values()] == ["Venus", "Mars"]


def test_a_box_of_format_5_keeps_its_readings_and_games_and_scores_its_next(parts, tmp_path):
    shutil.copy(STORED.with_name("version-5.db"), tmp_path / database.FILE)
    before = games_in(tmp_path)
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest", rounds=1)
    box.race(200, 300)
    box.to_the_result()
    box.unplug()
    *old, new = games_in(tmp_path)
    assert (old, old[-1].game, old[-1].scores) == (before, "quiz", None)
    assert new.scores == {"1": 0, "2": -1}
    with database.opened(tmp_path) as db:
        assert [pupil.reading for pupil in pupils_of(db, 2)] == ["やまだ はなこ"]


def test_a_class_of_format_6_keeps_its_badges_as_others_come_and_go(tmp_path):
    shutil.copy(STORED.with_name("version-6.db"), tmp_path / database.FILE)
    with database.opened(tmp_path) as db:
        assert [pupil.badge for pupil in pupils_of(db, 3)] == [0, 1, 2]
        enrol(db, "Elm", [Entry(name) for name in ("Child Aw", "Zoe", "Child Az", "Child Ay")])
        assert [pupil.badge for pupil in pupils_of(db, 3)] == [0, 3, 2, 1]


def test_a_box_of_format_7_has_no_figures_until_it_is_played_as_a_kiosk(parts, tmp_path):
    shutil.copy(STORED.with_name("version-7.db"), tmp_path / database.FILE)
    with database.opened_to_read(tmp_path) as db:
        assert read_figures(db) == Figures([], [])
    box = RememberingBox(parts, tmp_path, three_key_box(2), kiosk=["slowest"])
    box.tap(1)
    box.wait_until(lambda: box.session.running and box.session.people)
    box.unplug()
    with database.opened_to_read(tmp_path) as db:
        assert read_figures(db).plays == [Plays("2026-01-01", 12, "slowest", 1, 0)]


def test_reading_it_does_not_upgrade_it(folder):
    endings = [(game.ending, game.winners) for game in games_in(folder)]
    assert endings == [("finished", [2]), ("unfinished", None)]
    assert (folder / database.FILE).read_bytes() == STORED.read_bytes()


def test_a_box_has_its_scores_and_settings_and_finishes_its_game(parts, folder, monkeypatch):
    # It was stored under the first version of its rules, and only that may take it up.
    monkeypatch.setattr(registry, "GAMES", (replace(registry.game_named("slowest"), version=1),))
    box = RememberingBox(parts, folder, three_key_box(2))
    best = box.memory.high_scores.best("slowest")[0]
    assert (best.initials, best.rank, box.memory.settings.volume) == ("ABC", 200_000, 1)
    box.tap(1)
    box.choose(1, "Resume", "Resume")
    box.race(200, 300)
    box.to_the_result()
    box.unplug()
    assert games_in(folder)[1].winners == [1]


def test_a_migration_that_fails_leaves_the_old_version_whole(folder, monkeypatch):
    before = contents(folder)
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, "DROP TABLE scores; NOT SQL;"))
    with pytest.raises(sqlite3.OperationalError):
        database.to_write(folder)
    assert contents(folder) == before
