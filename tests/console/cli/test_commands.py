import json
import subprocess
import sys

import pytest
from PIL import Image

from buzzbox.core.display import Screen
from buzzbox.render.frame import frame
from buzzbox_engines.common import winners_view
from buzzbox_engines.events import TABLE
from buzzbox_engines.registry import GAMES
from tests.hum import hum_us
from tests.sweeps import sweep

# Seat 1 bounces, and seat 2 is 40 µs behind it. Seat 3 has a spike and then presses; 4 guesses.
RACE = """at_us,seat,key,level
700000,3,A,1
700040,3,A,0
1050000,4,B,1
1130000,4,B,0
1210040,2,C,1
1210000,1,A,1
1210300,1,A,0
1212000,1,A,1
1330000,3,A,1
"""
TWO_SEATS = "[[seat]]\nkeys = [17]\n[[seat]]\nkeys = [27]\n[table]\noled = {}\n"


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "race.csv").write_text(RACE)
    (tmp_path / "two.toml").write_text(TWO_SEATS)


def facts_of(out):
    return [json.loads(line) for line in out.splitlines()]


def test_judge_in_json(run, monkeypatch):
    monkeypatch.setattr("buzzbox.setup.judging.PRINTED_AT_ONCE", 3)
    _, out, _ = run("judge race.csv --cue-us 1000000 --seats 5 --json")
    assert json.loads(out) == {
        "presses": [
            {"seat": 4, "key": "B", "at_us": 1050000},
            {"seat": 1, "key": "A", "at_us": 1210000},
            {"seat": 2, "key": "C", "at_us": 1210040},
            {"seat": 3, "key": "A", "at_us": 1330000},
        ],
        "order": [1, 2, 3],
        "first": [1, 2],
        "losers": [4],
        "early": [4],
        "absent": [5],
        "reactions_us": {"1": 210000, "2": 210040, "3": 330000},
        "humming": [],
    }


def test_judge_leaves_out_a_key_that_hums_and_names_it(run, tmp_path):
    rows = [f"{at_us},1,B,{1 - n % 2}" for n, at_us in enumerate(hum_us(1_150_000, 600_000))]
    rows = ["at_us,seat,key,level", *rows, "1400000,2,A,1", "1480000,2,A,0"]
    (tmp_path / "hum.csv").write_text("\n".join(rows))
    verdict = json.loads(run("judge hum.csv --cue-us 1000000 --json")[1])
    assert (verdict["first"], verdict["absent"], len(verdict["presses"])) == ([2], [1], 1)
    assert verdict["humming"] == [{"seat": 1, "key": "B", "at_us": 1_270_000}]
    assert "Seat 1 key B hummed" in run("judge hum.csv --cue-us 1000000")[1]


def test_judge_says_so_when_memory_runs_out(run, monkeypatch):
    monkeypatch.setattr("buzzbox.textfiles.read_bytes", lambda *_: bytes(sys.maxsize // 2))
    status, out, err = run("judge race.csv --json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "race.csv: there is not enough memory" in err


def test_judge_in_words(run):
    _, out, _ = run("judge race.csv --cue-us 1000000")
    assert "2 210.040 ms +0.040 ms too close to call" in " ".join(out.split())
    assert out.endswith("First: seats 1, 2\nLoses: seat 4 (false start)\n")
    assert "First: seat 1\n" in run("judge race.csv --cue-us 1000000 --tie-us 39")[1]


def test_judge_takes_its_timing_from_a_box_file(run, tmp_path):
    (tmp_path / "fine.toml").write_text(TWO_SEATS + "[timing]\ntie_us = 0\ngap_ms = 1\n")
    _, out, _ = run("--box fine.toml judge race.csv --cue-us 1000000 --json")
    assert json.loads(out)["order"] == [2, 1, 3]


def test_games(run):
    games = json.loads(run("games --json")[1])
    assert {game["id"] for game in games} == {
        *("slowest", "quiz", "fiesen7", "poli", "kiri-ai", "agent-p", "drill")
    }
    listing = run("games")[1]
    assert all(f"{option['name']}=" in listing for game in games for option in game["options"])


def test_simulate_numbers_its_games_and_its_statistics_agree_with_its_facts(run):
    facts = facts_of(run("simulate fiesen7 --seats 3 --games 9 --seed 4 --preset quick --facts")[1])
    ends = [fact for fact in facts if fact["fact"] == "end"]
    assert [end["game"] for end in ends] == list(range(1, 10))
    assert facts[0] == {**facts[0], "game": 1, "at_us": 0, "fact": "start", "stacks": [8, 8, 8]}
    wins = sum(2 in end["winners"] for end in ends)
    report = run("simulate fiesen7 --seats 3 --games 9 --seed 4 --preset quick")[1]
    assert f"seat 2 {wins} {wins / 9:.1%}" in " ".join(report.split())


@pytest.mark.parametrize(
    "game",
    [
        sweep("slowest --seats 8 --set choice=true --set lives=1"),
        *(
            pytest.param(
                f"{game.id} --seats {max(game.seats[0], 2)} --preset {preset.id}",
                marks=()
                if preset is game.presets[0] and game.id != "agent-p"
                else pytest.mark.sweep,
            )
            for game in GAMES
            for preset in game.presets
        ),
        "quiz --seats 3 --set penalty=3 --set target=1 --set host=1",
        sweep("quiz --seats 40 --set target=1 --set host=2"),
        sweep("fiesen7 --preset nasty --set mode=taps"),
        sweep("fiesen7 --preset nasty --set mode=aloud --level easy"),
    ],
)
def test_demo_plays_through_the_pins_to_a_winner(run, game):
    status, out, _ = run(f"demo {game} --seed 2 --facts")
    facts = facts_of(out)
    assert (status, facts[0]["fact"], facts[-1]["fact"]) == (0, "start", "end")
    assert facts[-1]["winners"]
    assert not {"void", "pause"} & {fact["fact"] for fact in facts}


def test_demo_saves_frames_that_end_on_the_winner(run, tmp_path):
    _, out, _ = run("--box two.toml demo fiesen7 --set cards_each=3 --seed 1 --facts --frames a/b")
    facts = facts_of(out)
    assert "choices" not in facts[1]  # one key each, so they tap
    with Image.open(max((tmp_path / "a/b").glob("table-*.png"))) as last:
        assert last.tobytes() == frame(Screen(winners_view(facts[-1]["winners"], TABLE))).tobytes()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play fiesen", "Did you mean 'fiesen7'?"),
        ("simulat quiz", "Did you mean 'simulate'?"),
        ("demo quiz --seet 1", "'--seed'"),
        ("simulate slowest --set live=2", "Did you mean 'lives'?"),
        ("demo slowest --set lives", "OPTION=VALUE"),
        ("play slowest --set lives=many", "takes 1 to 9"),
        ("demo fiesen7 --preset quik", "Did you mean 'quick'?"),
        ("play fiesen7 --seats 7", "2 to 6 seats, not 7"),
        ("play fiesen7 --bots 6", "2 to 6 seats, not 7"),
        ("simulate slowest --seats 0", "1 to 8 seats, not 0"),
        ("play slowest --seats 2 --bots 2", "no seat for a person"),
        ("play quiz --seats 9 --bots 0", "keys for 8 people"),
        ("simulate quiz --games 0", "--games"),
        ("demo quiz --frames race.csv", "cannot save frames"),
        ("play quiz --box two.toml", "--box goes before the command"),
        ("help", "See `buzzbox --help`"),
        ("init --preset onekey", "Did you mean 'one-key'?"),
        ("init --seats 7", "up to 6 seats"),
        ("--box no/box.toml init", "there is no folder no"),
        ("doctor --seconds 3", "goes with --record"),
        ("doctor --jumper 5", "two different BCM pins"),
        ("doctor --record race.csv", "race.csv exists, and was left as it is"),
        ("judge gone.csv", "gone.csv: no such file"),
        ("judge two.toml", "no header"),
        ("judge race.csv --seats 3", "edges from seat 4"),
        ("--box gone.toml", "gone.toml: no such file"),
        ("--box race.csv games", "not TOML"),
        ("--box two.toml demo slowest --set choice=true", "needs 3 keys"),
        ("", "needs a terminal"),
        ("--box two.toml --virtual", "buzzbox: the virtual box needs a terminal"),
        ("--virtual doctor", "--virtual goes with the lobby"),
        ("play slowest --virtual", "--virtual goes before the command"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, line, message):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("line", ["", "play slowest"])
def test_a_box_file_with_no_gpio_never_turns_into_a_fake(run, tmp_path, monkeypatch, line):
    pytest.importorskip("gpiod", reason="gpiod exists only on Linux")
    monkeypatch.setattr("buzzbox.hardware.inputs.kernel.DEVICES", tmp_path)
    (tmp_path / "two.toml").rename("box.toml")
    status, _, err = run(line)
    assert (status, err.count("\n")) == (2, 1)
    assert "box.toml: keys: this machine has no GPIO chip" in err


def test_a_reader_that_has_had_enough_causes_no_traceback():
    command = [sys.executable, "-m", "buzzbox", "simulate", "fiesen7", "--facts"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
