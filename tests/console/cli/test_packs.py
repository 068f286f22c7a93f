"""`buzzbox pack`, from an import to a removal."""

import io
import json
import sys
from pathlib import Path

import pytest

from tests.console.packs.files import png

QUIZ = "Round,Question,A,B,Answer,Media\n,Tree?,Elm,Cod,A,\nSea,What?,,,Cod,cod.png\n,Lost?,,,,\n"
SUMS = "Question,A,B,Answer\nHalf of 4?,2,3,2\n"


@pytest.fixture
def imported(run):
    Path("quiz.csv").write_text(QUIZ)
    Path("sums.csv").write_text(SUMS)
    Path("cod.png").write_bytes(png())
    return run("pack import quiz.csv --name Night")


@pytest.fixture
def types(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    return lambda text: monkeypatch.setattr(sys, "stdin", Terminal(text))


def listed(run, name=""):
    return json.loads(run(f"pack list {name} --json")[1])


def test_an_import_says_what_it_read_and_left_out(run, imported):
    status, said, _ = imported
    assert status == 0
    assert "Left out row 4: it has no right answer.\nSaved 'Night', with 2 questions." in said
    usual = {"points": 1, "seconds": 20, "margin": None, "round": None, "media": None}
    sea = {"round": "Sea", "media": "cod.png"}
    assert listed(run, "night") == [
        usual | {"text": "Tree?", "choices": ["Elm", "Cod"], "answers": ["Elm"]},
        usual | {"text": "What?", "choices": [], "answers": ["Cod"]} | sea,
    ]
    mine, *starters = listed(run)
    assert (mine["name"], mine["questions"], mine["starter"]) == ("Night", 2, False)
    assert {pack["starter"] for pack in starters} == {True}
    assert "## Sea\n2. What?\n   Media: cod.png\n   Answer: Cod" in run("pack list Night")[1]


def test_a_script_must_say_how_to_read_an_answer_and_a_person_is_asked(run, imported, types):
    status, _, complaint = run("pack import sums.csv --name Sums")
    assert (status, "--answers-are" in complaint) == (2, True)
    run("pack import sums.csv --name Sums --answers-are text")
    types("position\n")
    run("pack import sums.csv --name Places")
    assert [listed(run, name)[0]["answers"] for name in ("Sums", "Places")] == [["2"], ["3"]]


def test_a_pack_is_replaced_only_when_that_is_wanted(run, imported, types):
    again = "pack import sums.csv --name NIGHT --answers-are text"
    assert "--force" in run(again)[2]
    types("n\n")
    assert run(again)[0] == 2
    assert run("pack import cod.png --name Night --force")[0] == 2
    assert len(listed(run, "Night")) == 2
    assert run(f"{again} --force")[0] == 0
    assert len(listed(run, "Night")) == 1


def test_export(run, imported):
    assert "Only .zip keeps media" in run("pack export Night --out night.csv")[2]
    assert "--force" in run("pack export Night --out night.csv")[2]
    assert "must end in" in run("pack export Night --out night.pdf")[2]
    assert run("pack export Night --out night.zip")[2] == "Wrote night.zip.\n"
    Path("cod.png").unlink()
    run("pack import night.zip --name Copy")
    assert listed(run, "Copy") == listed(run, "Night")
    assert "Saved 'quiz'" in run("pack import quiz.csv")[1]


def test_remove_asks_first(run, imported, types):
    types("\n")
    assert "nothing was removed" in run("pack remove Night")[2]
    assert run("pack remove Night --yes")[0] == 0
    assert "there is no pack 'Night'" in run("pack list Night")[2]
    starter = next(pack["name"] for pack in listed(run) if " " not in pack["name"])
    assert "cannot be removed" in run(f"pack remove {starter} --yes")[2]
