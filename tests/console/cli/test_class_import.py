"""`buzzbox class import` shows what it would do, and asks."""

import io
import json
from pathlib import Path

import pytest

CLASS = ["Mia Fabel", "Noah Tale", "Zoe Story"]


@pytest.fixture
def importing(run, monkeypatch):
    """Imports some names into 2B. With `answers`, a teacher is at the terminal."""

    def importing(names, flags="", answers=None):
        Path("list.txt").write_text("\n".join(names))
        monkeypatch.setattr("buzzbox.cli.class_import.has_a_terminal", lambda: answers is not None)
        monkeypatch.setattr("sys.stdin", io.StringIO(answers))
        return run(f"--data data class import list.txt --name 2B {flags}")

    return importing


def pupils(run):
    return run("--data data class list 2B")[1].splitlines()


def test_a_dry_run_gives_the_plan_and_touches_nothing(importing):
    assert json.loads(importing(CLASS, "--dry-run --json")[1])["joined"] == CLASS
    assert not Path("data").exists()
    importing(CLASS)
    before = Path("data/buzzbox.db").read_bytes()
    assert json.loads(importing(["Mia Fable", "Noah Tale", "Abe"], "--dry-run --json")[1]) == {
        "joined": ["Abe"],
        "left": ["Zoe Story"],
        "renamed": [{"from": "Mia Fabel", "to": "Mia Fable", "guessed": True}],
    }
    assert Path("data/buzzbox.db").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "answers", "is_renamed"),
    [("", "\n\n", True), ("", "n\nn\ny\n", False), ("--yes", "", True), ("", None, False)],
)
def test_a_corrected_spelling_is_a_rename_only_if_someone_agrees(
    importing, flags, answers, is_renamed
):
    importing(CLASS)
    status, said, remarks = importing(["Mia Fable", *CLASS[1:]], flags, answers)
    assert (status, "Mia Fabel is now Mia Fable" in said) == (0, is_renamed)
    assert ("may be 'Mia Fabel'" in remarks) == (answers is None)


def test_a_teacher_who_only_presses_enter_drops_nobody(importing, run):
    importing(CLASS)
    status, _, shown = importing(["Amy", "Bo", "Cy"], answers="\n\n")
    assert (status, pupils(run)) == (2, CLASS)
    assert "leaves   Zoe Story" in shown
    importing(["Sam, Ali"], answers="\ny\n\n\n")  # the first question has no default
    assert pupils(run) == [*CLASS, "Sam", "Ali"]


def test_a_list_of_users_with_no_roles_comes_with_a_warning(importing):
    _, _, remarks = importing(["sourcedId,givenName,familyName", "u1,Tina,Teach", "u2,Mia,Fable"])
    assert "teachers and parents" in remarks
