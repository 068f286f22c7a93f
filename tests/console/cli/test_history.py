import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from buzzbox.session.commands import ChangeSetting
from tests.boxes import session_of, three_key_box
from tests.remembering import RememberingBox, memory_in
from tests.sweeps import first_only


@pytest.fixture
def played(parts, tmp_path):
    box = RememberingBox(parts, tmp_path / "d", three_key_box(2), "slowest", rounds=1)
    box.race(250.003, 212.5)
    box.to_the_result()
    box.choose(1, "Rematch")
    box.unplug()
    return tmp_path / "d"


def test_history_lists_the_latest_first(run, played):
    games = json.loads(run("--data d history --json")[1])
    found = [(game["id"], game["game"], game["finished"], game["winners"]) for game in games]
    assert found == [(2, "slowest", False, None), (1, "slowest", True, [2])]
    _, listing, message = run("--data d history --limit 1")
    assert " ".join(listing.split()).endswith("Result 2 2026-01-01 12:00 slowest 2 0 unfinished")
    assert "--limit 0" in message


def test_history_has_the_final_scores(run):
    ending = json.loads(run("--data d demo quiz --set target=2 --facts")[1].splitlines()[-1])
    assert json.loads(run("--data d history --json")[1])[0]["scores"] == ending["scores"]
    assert f"[{ending['winners'][0]}: 2, " in run("--data d history")[1]


def test_replay_gives_each_press_with_its_gap(run, played):
    lines = [line.split(maxsplit=1)[1] for line in run("--data d replay 1")[1].splitlines()[3:]]
    presses = [" ".join(line.split()) for line in lines if ": press" in line]
    assert presses == ["+212.500 seat 2: press A", "+37.503 seat 1: press A"]


def test_scores_lists_the_best_first(run, played):
    rows = json.loads(run("--data d scores --json")[1])
    ever = [(row["score"], row["seat"], row["id"]) for row in rows if row["period"] == "ever"]
    assert ever == [(212_500, 2, 1), (250_003, 1, 1)]
    assert "212.500 ms" in run("--data d scores")[1]


@pytest.mark.sweep
def test_a_demo_is_saved_only_with_data_and_replays_its_very_facts(run, tmp_path):
    run("demo slowest --seats 2 --set rounds=1")
    assert run("history --json")[:2] == (0, "[]\n")
    assert not list(tmp_path.iterdir())
    facts = run(f"--data d demo kiri-ai --seed {2**70} --facts")[1]
    assert run("--data d replay 1 --facts")[:2] == (0, facts)


def test_each_refusal_is_one_message(run, played):
    def refusal(line):
        status, out, message = run(line)
        assert (status, out, message.count("\n")) == (2, "", 1)
        return message

    assert "there is no game 3" in refusal("--data d replay 3")
    assert "no game" in refusal(f"--data d replay {10**30}")
    assert "goes before the command" in refusal("history --data d")
    assert "its folder is a file" in refusal("--data d/buzzbox.db history")
    with closing(sqlite3.connect(played / "buzzbox.db")) as db, db:
        db.execute("DELETE FROM steps")
    assert "for room, or erased. Its result: won by seat 2" in refusal("--data d replay 1")
    (played / "buzzbox.db").write_text("rubbish" * 99)
    assert "is damaged" in refusal("--data d history")
    assert "22-8" in refusal("kiosk --quiet late")
    assert "Choose from: slowest" in refusal("kiosk --games poli")
    assert "there is no pack" in refusal("kiosk --games quiz --pack Bees")
    assert "--pack is for quiz" in refusal("kiosk --games slowest --pack Bees")


def test_as_a_service_a_kiosk_starts_without_its_pack(run, monkeypatch):
    started = []
    monkeypatch.setattr("buzzbox.hardware.system.is_an_appliance", lambda: True)
    monkeypatch.setattr(
        "buzzbox.app.run_virtual_box", lambda launch, _, like: started.append(launch)
    )
    assert (run("--data d kiosk --pack Bees")[0], len(started)) == (0, 1)


def test_play_with_a_class_names_what_is_wrong(run, tmp_path):
    (tmp_path / "list.txt").write_text("Ann Lee\nBo Kim\n")
    run("--data d class import list.txt --name 2B")
    assert "Did you mean '2B'" in run("--data d play drill --class 2bb")[2]
    assert "poli cannot be played by a class" in run("--data d play poli --class 2B")[2]
    assert "without bots" in run("--data d play drill --class 2B --bots 1")[2]


def test_a_demo_is_saved_as_the_bots_game_and_sets_no_high_score(run):
    run("--data d demo slowest --seats 2 --set rounds=1 --seed 3")
    [game] = json.loads(run("--data d history --json")[1])
    assert (game["people"], game["bots"], game["finished"]) == ([], [1, 2], True)
    assert json.loads(run("--data d scores --json")[1]) == []


def spoil(folder, table, column, row, place, byte):
    with closing(sqlite3.connect(folder / "buzzbox.db")) as db, db:
        query = f"SELECT CAST({column} AS BLOB) FROM {table} WHERE rowid = ?"
        text = bytearray(db.execute(query, (row,)).fetchone()[0])
        text[place % len(text)] = byte
        db.execute(f"UPDATE {table} SET {column} = CAST(? AS TEXT) WHERE rowid = ?", (text, row))


@pytest.mark.parametrize("byte", [0xFF, ord("x")])
def test_a_damaged_game_is_skipped_by_name_and_the_rest_are_listed(run, played, caplog, byte):
    spoil(played, "games", "options", 2, 0, byte)
    status, listing, _ = run("--data d history --json")
    assert (status, [game["id"] for game in json.loads(listing)]) == (0, [1])
    assert caplog.messages == ["Game 2 is damaged, and was skipped. The rest is kept."]


def test_a_damaged_setting_is_skipped_by_name_and_the_rest_are_kept(parts, played, caplog):
    with parts:
        memory = memory_in(played, parts)
        session = session_of(three_key_box(2).capabilities, memory=memory)
        session.send(ChangeSetting("volume", 1))
        session.send(ChangeSetting("quiet_from", 22))
    with closing(sqlite3.connect(played / "buzzbox.db")) as db, db:
        db.execute("UPDATE settings SET value = '7' WHERE name = 'volume'")
    memory = memory_in(played, parts, three_key_box(2).capabilities)
    assert (memory.settings.volume, memory.settings.quiet_from) == (3, 22)
    assert (memory.unfinished.game_id, len(memory.high_scores.best("slowest"))) == (2, 2)
    assert caplog.messages == [
        "The setting 'volume' is damaged, and was skipped. The rest is kept."
    ]


STORED_TEXT = {
    "settings": ("value",),
    "games": ("seed", "options", "people", "bots"),
    "results": ("winners",),
    "steps": ("event", "facts"),
    "answers": ("grade", "offered"),
}


@pytest.mark.parametrize("table", first_only(STORED_TEXT))
def test_no_bad_byte_in_a_stored_value_stops_the_box_or_a_command(run, parts, tmp_path, table):
    dice, stored = random.Random(1), Path(__file__).parents[1] / "storage/version-2.db"
    for attempt in range(12):
        (folder := tmp_path / f"d{attempt}").mkdir()
        shutil.copy(stored, folder / "buzzbox.db")
        column = dice.choice(STORED_TEXT[table])
        with closing(sqlite3.connect(folder / "buzzbox.db")) as db:
            rows = db.execute(f"SELECT rowid FROM {table} WHERE {column} != ''").fetchall()
        row = dice.choice(rows[-4:])[0]
        spoil(folder, table, column, row, dice.randrange(99), dice.choice(b'\xff\0"9{]x'))
        with parts:
            memory = memory_in(folder, parts, three_key_box(2).capabilities)
            assert [len(each.pupils) for each in memory.journal.archives[0].classes] == [2]
            assert len(memory.high_scores.best("slowest")) == 2
        assert run(f"--data {folder} history")[0] == 0
        assert run(f"--data {folder} replay 3")[0] in (0, 2)
        assert run(f"--data {folder} class forget Oak --yes")[0] == 0
