"""Plug-ins on the command line: loading them, failing to, and making one."""

import json
import runpy
import sys

import pytest

from tests.plugins import FAULT_LINE, blocks_of, write_ten

BUILT_IN = 7


@pytest.fixture(autouse=True)
def _forget_what_was_imported():
    yield
    for name in [*sys.modules]:
        if name.startswith(("silence", "buzzbox_my_game", "installed_ten")):
            del sys.modules[name]


def plugins_in(output):
    return [game["id"] for game in json.loads(output)[BUILT_IN:]]


def test_the_tutorials_game_is_under_100_lines_plays_and_passes_its_test(
    run, tmp_path, monkeypatch
):
    *parts, test = blocks_of("tutorial.md")
    source = "\n\n".join(parts)
    assert len(source.splitlines()) < 100
    (tmp_path / "silence.py").write_text(source, "utf-8")
    status, out, _ = run("--plugin silence.py demo silence --seed 1 --facts")
    last = json.loads(out.splitlines()[-1])
    # Five seconds from the cue, and three more for the late.
    assert (status, last["fact"], last["at_us"] // 100_000, len(last["winners"])) == (
        0,
        "end",
        80,
        1,
    )
    monkeypatch.syspath_prepend(tmp_path)
    exec(test + "test_it_keeps_the_contract()", {})


def test_files_and_installed_packages_add_games(run, tmp_path, monkeypatch):
    write_ten(tmp_path, more="print('hello')", name="random.py")
    write_ten(tmp_path, "id='installed'", name="installed_ten.py")
    (info := tmp_path / "ten-1.dist-info").mkdir()
    entries = "[buzzbox.games]\ngone = no_such_module:GAME\ninstalled = installed_ten:GAME\n"
    (info / "entry_points.txt").write_text(entries)
    monkeypatch.syspath_prepend(tmp_path)
    status, out, err = run("--plugin random.py --plugin installed_ten.py games --json")
    assert (status, plugins_in(out)) == (0, ["ten", "installed"])
    assert err.splitlines() == [
        "hello",
        "buzzbox: The plug-in gone (no_such_module:GAME) was not loaded: "
        "ModuleNotFoundError: No module named 'no_such_module'.",
    ]
    assert plugins_in(run("games --json")[1]) == ["installed"]
    write_ten(tmp_path, "id='installed', title=box.say('Newer')", name="copy.py")
    _, out, err = run("--plugin copy.py games --json")
    assert [game["title"] for game in json.loads(out)[BUILT_IN:]] == ["Newer"]
    assert "is taken" not in err


@pytest.mark.parametrize("name", ["ten", "ten.py"])
def test_a_plugin_that_was_not_named_is_pointed_out(run, tmp_path, name):
    write_ten(tmp_path)
    status, _, err = run(f"demo {name}")
    assert (status, "buzzbox --plugin ten.py demo ID" in err) == (2, True)


def test_a_game_with_no_facts_has_no_heading_for_them(run, tmp_path):
    write_ten(tmp_path)
    _, out, _ = run("--plugin ten.py simulate ten --games 1 --seats 1 --seed 1")
    assert out.startswith("ten: 1 game, 1 normal bot, seed 1")
    assert "average" not in out


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"fault": "if"}, f"bad.py, line {FAULT_LINE})"),
        ({"fault": "raise SystemExit(3)", "more": "broken()"}, f"bad.py, line {FAULT_LINE})"),
        ({"changes": "id='poli'"}, "'poli' is taken by a built-in game"),
        ({}, "'ten' is taken by"),
        ({"changes": "id='../x'"}, "cannot be a game's id"),
        ({"changes": "id='b'); GAME = (5"}, "where a Game is needed"),
        ({"changes": "id='b', title='B'"}, "Game.title is 'B', and must be of type Message"),
        ({"changes": "id='b', seats=range(0)"}, "Game.seats must be a range"),
        ({"changes": "id='b', for_visitors={'x': 1}"}, "has no option 'x'"),
        ({"more": "box.translator({'ja': {'a': '{b}'}})"}, "has a stray {b}"),
    ],
)
def test_one_that_cannot_be_loaded_is_named_and_the_rest_load(run, tmp_path, written, words):
    write_ten(tmp_path), write_ten(tmp_path, name="bad.py", **written)
    status, out, err = run("--plugin ten.py --plugin bad.py --plugin nowhere.py games --json")
    bad, missing = err.splitlines()
    assert (status, plugins_in(out)) == (0, ["ten"])
    assert bad.startswith("buzzbox: The plug-in bad.py was not loaded: ")
    assert words in bad
    assert missing.endswith("nowhere.py was not loaded: there is no such file.")


@pytest.mark.parametrize("command", ["simulate", "demo"])
def test_a_fault_stops_bots_with_one_message(run, tmp_path, command):
    path = write_ten(tmp_path, "think=broken")
    status, _, err = run(f"--plugin ten.py {command} ten")
    place = f"({path}, line {FAULT_LINE})"
    assert (status, err) == (
        2,
        f"buzzbox: The plug-in ten failed in think: ValueError: a bug {place}.\n",
    )


def test_what_it_prints_in_play_spoils_no_json(run, tmp_path):
    noisy = "def noisy(*args, step=GAME.step):\n    print('hello')\n    return step(*args)"
    write_ten(tmp_path, "step=noisy", more=noisy)
    _, out, err = run("--plugin ten.py simulate ten --games 1 --facts")
    assert [json.loads(line)["fact"] for line in out.splitlines()][-1] == "end"
    assert "hello" in err


@pytest.mark.parametrize(("seat", "words"), [(0, "seats count from 1"), (99, "not all at the")])
def test_a_winner_that_is_no_seat_stops_bots(run, tmp_path, seat, words):
    write_ten(tmp_path, "step=broken", f"return box.Outcome(replace(_[0], winners=({seat},)))")
    status, _, err = run("--plugin ten.py simulate ten --games 1")
    assert (status, words in err) == (2, True)


def test_a_stored_game_outlasts_its_plugin(run, tmp_path):
    write_ten(tmp_path)
    _, facts, _ = run("--data data --plugin ten.py demo ten --seats 1 --facts")
    [game] = json.loads(run("--data data history --json")[1])
    assert (game["game"], game["winners"]) == ("ten", [1])
    assert run("--data data replay 1 --facts")[1] == facts
    assert run("--data data replay 1")[1].count("press") == 10


def test_a_new_game_plays_from_its_folder(run, tmp_path):
    assert run("new-game my-game")[0] == 0
    status, out, err = run("--plugin my-game simulate my-game --games 1 --facts")
    names = [json.loads(line)["fact"] for line in out.splitlines()]
    assert (status, err, names.count("pop"), names[-1]) == (0, "", 5, "end")
    assert not [p for p in tmp_path.glob("my-game/**/*.*") if b"NEW-" in p.read_bytes()]


@pytest.mark.sweep
def test_a_new_game_with_the_longest_name_passes_its_own_tests(run, tmp_path, monkeypatch):
    name = "my_game" + "w" * 13
    run(f"new-game {name}")
    monkeypatch.syspath_prepend(tmp_path / name)
    defined = runpy.run_path(tmp_path / name / "tests/test_game.py")
    assert len([test() for name, test in defined.items() if name.startswith("test_")]) == 3


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Snap", "cannot be a game's id"),
        ("../up", "cannot be a game's id"),
        ("a" * 21, "20 characters at most"),
        ("pack-quiz", "is taken"),
        ("night", "is taken"),
        ("mine", "mine exists, and was left as it is"),
    ],
)
def test_a_bad_name_for_a_new_game_is_refused(run, tmp_path, name, words):
    (tmp_path / "mine").mkdir()
    status, _, err = run(f"new-game {name}")
    assert (status, words in err, [*tmp_path.rglob("*")]) == (2, True, [tmp_path / "mine"])
