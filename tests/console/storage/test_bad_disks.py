import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from buzzbox.session.events import Kept
from buzzbox.storage import database, writer
from buzzbox.storage.database import FILE, NewerError
from tests.boxes import one_key_box, session_of, three_key_box
from tests.console.storage.playing_fast import play_a_game
from tests.remembering import RememberingBox, games_in, memory_in

PROJECT = Path(__file__).parents[3]


def save_games(folder, parts, count, **named):
    with parts:
        memory = memory_in(folder, parts, **named)
        session = session_of(one_key_box().capabilities, seed=1, memory=memory)
        for _ in range(count):
            play_a_game(session)
            memory.journal.flush()


def a_game_on_a_box(parts, folder):
    box = RememberingBox(parts, folder, three_key_box(2), "slowest", rounds=1)
    box.race(200, 300)
    box.to_the_result()
    assert box.last("end")["winners"] == (1,)
    return box


def test_a_write_that_hangs_is_reported_while_it_lasts(parts, tmp_path, monkeypatch):
    writer, now_s, said = memory_in(tmp_path, parts).journal, [0], []

    def hang(*_):
        for now_s[0] in 1, 4:
            said.append(str(writer.trouble))

    monkeypatch.setattr("buzzbox.storage.writer.time", SimpleNamespace(monotonic=lambda: now_s[0]))
    monkeypatch.setattr("buzzbox.storage.journal.JournalFile.write", hang)
    writer.write(Kept("tally", []))
    writer.flush()
    assert (said, writer.trouble) == (["None", "Disk busy: not saving"], None)


@pytest.mark.sweep
def test_killed_at_200_random_moments_it_loses_no_finished_game(tmp_path):
    command = [sys.executable, "-m", "tests.console.storage.killed", tmp_path / "data", "200"]
    lives = list(map(json.loads, subprocess.check_output(command, cwd=PROJECT).splitlines()))
    assert [life[:3] for life in lives] == [["ok", True, []]] * 200
    assert lives[-1][3] >= 150
    assert not list(tmp_path.glob("data/damaged*"))


@pytest.mark.parametrize(
    ("fault", "notice"),
    [("max_page_count = 1", "Disk full: not saving"), ("query_only = 1", "Read-only: not saving")],
)
def test_on_a_failing_disk_play_goes_on_and_is_saved_once_it_mends(
    parts, tmp_path, monkeypatch, fault, notice
):
    save_games(tmp_path, parts, 1)

    def failing(folder, sound=database.to_write):
        db = sound(folder)
        db.execute(f"PRAGMA {fault}")  # SQLite itself now gives the error that such a disk gives
        return db

    with monkeypatch.context() as disk:
        disk.setattr(database, "to_write", failing)
        box = a_game_on_a_box(parts, tmp_path)
        for _ in range(9):
            play_a_game(box.session)
        assert not box.writer.flush()
        assert box.notices() == {notice}
    assert box.writer.flush()
    assert box.notices() == set()
    assert [game.ending for game in games_in(tmp_path)] == ["finished"] * 11


def test_a_data_folder_that_cannot_be_made_stops_no_game(parts, tmp_path):
    (tmp_path / "file").touch()
    box = a_game_on_a_box(parts, tmp_path / "file" / "data")
    box.writer.flush()
    assert box.notices() == {"Disk fault: not saving"}


def test_while_it_cannot_save_it_lets_go_of_replays_before_results(parts, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MOST_WAITING", 200)
    (folder := tmp_path / "data").touch()
    memory = memory_in(folder, parts)
    session = session_of(one_key_box().capabilities, seed=1, memory=memory)
    for _ in range(20):
        play_a_game(session)
        assert not memory.journal.flush()
    folder.unlink()
    assert memory.journal.flush()
    assert [game.ending for game in games_in(folder)] == ["finished"] * 20
    assert not games_in(folder)[0].replay


def test_a_whole_game_is_judged_while_the_disk_is_stalled(parts, tmp_path):
    save_games(tmp_path, parts, 1)
    with closing(sqlite3.connect(tmp_path / FILE)) as hog:
        hog.execute("BEGIN IMMEDIATE")
        box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest", rounds=1)
        box.writer.start()
        box.race(200, 300)
        box.to_the_result()
        assert (box.last("end")["winners"], len(games_in(tmp_path))) == ((1,), 1)
    box.unplug()
    assert games_in(tmp_path)[1].winners == [1]


def overwrite(at):
    def spoil(path):
        data = bytearray(path.read_bytes())
        start = at(data)
        data[start : start + 4096] = b"\xff" * 4096
        path.write_bytes(data)

    return spoil


def someone_elses(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


DAMAGE = {
    "its header": overwrite(lambda data: 0),
    "a page that starting never reads": overwrite(lambda data: data.rindex(b'["tick"') & ~4095),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "text": lambda path: path.write_text("hello"),
    "another program's": someone_elses,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_untouched(parts, tmp_path, caplog, damage):
    save_games(tmp_path, parts, 12)
    DAMAGE[damage](tmp_path / FILE)
    damaged = (tmp_path / FILE).read_bytes()
    (tmp_path / "damaged-1.db").write_text("an earlier one")
    with parts:
        box = RememberingBox(parts, tmp_path, three_key_box(2))
        box.writer.flush()
        assert box.notices() == {"Damaged data set aside"}
    assert "is damaged" in caplog.text
    assert "damaged-2.db" in caplog.text
    save_games(tmp_path, parts, 1)
    assert (tmp_path / "damaged-2.db").read_bytes() == damaged
    assert (tmp_path / "damaged-1.db").read_text() == "an earlier one"
    assert len(games_in(tmp_path)) == 1


def test_a_database_from_a_newer_version_is_refused_and_left_as_it_is(parts, tmp_path):
    save_games(tmp_path, parts, 1)
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(NewerError, match="format 99"), parts:
        memory_in(tmp_path, parts)
    kiosks = writer.JournalWriter(tmp_path, 1_000_000)
    assert (kiosks.flush(), str(kiosks.trouble)) == (False, "Newer data: not saving")
    assert (tmp_path / FILE).read_bytes() == before


@pytest.mark.sweep
def test_the_cap_drops_the_oldest_replays_and_no_result(parts, tmp_path):
    save_games(tmp_path, parts, 150, cap_bytes=500_000)
    save_games(tmp_path, parts, 1, cap_bytes=350_000)  # a cap that is lowered shrinks the file
    games = games_in(tmp_path)
    assert [game.ending for game in games] == ["finished"] * 151
    replays = [game.replay for game in games]
    assert replays == sorted(replays)
    assert 10 < sum(replays) < 100
    assert sum(path.stat().st_size for path in tmp_path.glob("*.db")) <= 350_000
