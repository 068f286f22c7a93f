import io
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from buzzbox import app
from buzzbox.classroom.classes import find_class, pupils_of
from buzzbox.packs.store import Pack, PackStore
from buzzbox.storage import database
from buzzbox.storage.codec import facts_text
from buzzbox.storage.database import opened, set_aside
from buzzbox_engines.events import fact
from tests.boxes import three_key_box
from tests.console.classroom.marks import RIGHT, WRONG_TEN, class_of, mark
from tests.packs import PLANET, SUN

DATA = Path("data")
ROSTER = """UPN,Forename,Surname,Parent,Password,Email
A41,Xanthe,Quibble,Petronella,sesame,xq@school.test
A42,Noah,Tale,Kimberley,swordfish,nt@school.test
"""


@pytest.fixture
def teacher(run):
    """Runs `buzzbox class …`, once 2B has been imported."""
    Path("2b.csv").write_text(ROSTER)
    assert run("--data data class import 2b.csv --name 2B")[0] == 0
    return lambda line: run(f"--data data class {line}")


def on_disk(*texts):
    everything = b"".join(path.read_bytes() for path in DATA.iterdir())
    return [text for text in texts if text.encode() in everything]


def listed(teacher, name="2B"):
    return [pupil["name"] for pupil in json.loads(teacher(f"list {name} --json")[1])]


def test_only_names_and_ids_are_kept(teacher):
    assert listed(teacher) == ["Xanthe Quibble", "Noah Tale"]
    assert teacher("list") == (0, "2B: 2 pupils\n", "")
    assert on_disk("Xanthe", "A41", "Petronella", "sesame", "school.test") == ["Xanthe", "A41"]


def test_importing_again_says_what_changed(teacher):
    Path("new.csv").write_text("UPN;Name\nA43;Zoe Story\nA42;Noah Yarn")
    assert teacher("import new.csv --name 2B")[1].splitlines()[2:] == [
        "2B has 2 pupils: Zoe Story, Noah Yarn.",
        "Kept the records of 1 pupil.",
        "New: Zoe Story.",
        "Renamed: Noah Tale is now Noah Yarn.",
        "No longer in the class: Xanthe Quibble. Their records stay until you erase them.",
    ]
    assert teacher("forget 2B A41 --yes")[0] == 0
    assert on_disk("Xanthe", "Tale", "Yarn") == ["Yarn"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("import nowhere.csv --name 2B", "nowhere.csv: no such file"),
        ("import 2b.csv --name 2B --column Password", "2b.csv: column 'Password'"),
        ("import 2b.csv --name 3C --encoding klingon", "no encoding 'klingon'"),
        ("import 2b.csv --name \u200b", "needs a name"),
        ("list 2C", "no class '2C'"),
        ("report 2B --out report.pdf", ".html, .csv or .xlsx"),
        ("report 2B", "--out FILE"),
        ("report 2B --out 2b.csv", "--force"),
        ("answers 2B", "--out"),
        ("answers 2B --out answers.html", ".xlsx or .csv"),
        ("answers 2B --out 2b.csv", "--force"),
        ("answers 2C --out answers.csv", "no class '2C'"),
        ("forget 2B Xanthe --yes", "Did you mean 'Xanthe Quibble'"),
        ("forget 2B", "nothing was erased"),
    ],
)
def test_a_refusal_changes_nothing(teacher, monkeypatch, line, complaint):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    status, output, message = teacher(line)
    assert (status, output) == (2, "")
    assert complaint in message
    assert teacher("list")[1] == "2B: 2 pupils\n"
    assert Path("2b.csv").read_text() == ROSTER


@pytest.mark.parametrize(
    ("out", "start"), [("a.HTML", b"<!doc"), ("a.csv", b"\xef"), ("a.xlsx", b"PK")]
)
def test_a_reports_name_decides_its_format(teacher, out, start):
    assert teacher(f"report 2b --out {out}")[0] == 0
    assert Path(out).read_bytes().lstrip().startswith(start)
    assert Path(out).stat().st_mode & 0o077 == 0


def test_at_a_terminal_a_report_is_named_after_its_class(teacher, monkeypatch):
    monkeypatch.setattr("buzzbox.cli.classes.has_a_terminal", lambda: True)
    teacher("import 2b.csv --name ../3/4")
    assert teacher("report 2B") == (0, "", "Wrote 2B.html.\n")
    assert teacher("report ../3/4")[0] == 0
    assert sorted(path.name for path in Path().glob("*.html")) == ["2B.html", "__3_4.html"]


def test_a_report_is_in_the_language_of_the_flag_or_else_of_the_box(teacher, run):
    Path("box.toml").write_text('lang = "ja"\n[[seat]]\nkeys = [17]\n')
    for flag, start in ("", '<html lang="ja" dir="ltr">'), ("--lang fa", 'lang="fa" dir="rtl"'):
        for name in "a.html", "a.csv":
            assert run(f"--data data {flag} class report 2B --force --out {name}")[0] == 0
        assert start in Path("a.html").read_text("utf-8")
        assert "Needs help with" in Path("a.csv").read_text("utf-8")


def test_answers_are_written_privately_in_the_language_of_the_box(teacher):
    assert "2B has played no pack yet" in teacher("answers 2B --out a.XLSX")[2]
    assert Path("a.XLSX").read_bytes().startswith(b"PK")
    assert Path("a.XLSX").stat().st_mode & 0o077 == 0
    Path("box.toml").write_text('lang = "ja"\n[[seat]]\nkeys = [17]\n')
    teacher("answers 2B --out a.csv")
    assert not re.search("[A-Za-z]", Path("a.csv").read_text("utf-8"))


def test_a_need_leads_to_worksheets_and_a_follow_up(teacher, monkeypatch):
    sessions = []

    def open_only(launch, opening, like):
        with app.remembering(config := three_key_box(2), launch) as (recalled, _):
            sessions.append(opening(config.capabilities, recalled, False))

    monkeypatch.setattr(app, "run_virtual_box", open_only)
    monkeypatch.setattr("buzzbox.cli.classes.has_a_terminal", lambda: True)
    assert "names no need so far" in teacher("worksheets 2B")[2]
    with opened(DATA) as db:
        mark(db, find_class(db, "2B"), [], [WRONG_TEN] * 10, lesson=1000)
    assert "Choose from: crossing_tens." in teacher("follow-up 2B --need spelling")[2]
    assert teacher("follow-up 2B --need Crossing-Tens")[0] == 0
    assert [pupil.name for pupil in sessions[0].match.setup.content.value] == ["Noah Tale"]
    for what, has_both in ("worksheets", False), ("notes", True), ("badges", True):
        assert teacher(f"{what} 2B") == (0, "", f"Wrote 2B-{what}.html.\n")
        page = Path(f"2B-{what}.html").read_text("utf-8")
        assert ("Noah Tale" in page, "Xanthe" in page) == (True, has_both)


def test_play_takes_a_class_into_a_pack(teacher, run, monkeypatch):
    sessions = []

    def open_only(launch, opening, like):
        with app.remembering(config := three_key_box(2), launch) as (recalled, _):
            sessions.append(opening(config.capabilities, recalled, False))

    monkeypatch.setattr(app, "run_virtual_box", open_only)
    PackStore(DATA).save(Pack("Space", (PLANET, SUN)))
    assert "Add --pack" in run("--data data play quiz --class 2B")[2]
    assert "without bots" in run("--data data play quiz --pack Space --class 2B --bots 1")[2]
    assert run("--data data play quiz --pack Space --class 2B --set length=1")[0] == 0
    setup = sessions[0].match.setup
    assert (setup.people, setup.bots, setup.supervised) == ((1, 2), (), True)
    paper = setup.content.value
    assert (paper.pack, len(paper.questions), paper.keys) == ("Space", 1, {1: 3, 2: 3})
    assert [*paper.pupils.values()] == ["Xanthe Quibble", "Noah Tale"]


def test_forgetting_a_pupil_leaves_no_trace_while_a_box_has_the_database_open(teacher, monkeypatch):
    set_aside(DATA)
    with opened(DATA) as box:
        box.execute("PRAGMA secure_delete = OFF")  # so that free pages hold the name too
        class_of(box, *(f"Xanthe Quibble {n}" for n in range(300)), name="Old")
        with box:
            box.execute("DELETE FROM pupils")
        group = class_of(box, ("Xanthe Quibble", "A41"), "Noah Tale")
        mark(box, group, [RIGHT | {"kind": "hers"}], [RIGHT])
        with box:
            for game, pupil in enumerate(pupils_of(box, group.id)):
                box.execute(
                    "INSERT INTO games VALUES (?, '', 1, '', '', '', '', 0, '', '')", (game,)
                )
                call = facts_text((fact(f"call {game}", pupil=pupil.id),))
                box.execute("INSERT INTO steps VALUES (NULL, ?, 0, NULL, ?)", (game, call))
        traces = ["Xanthe", "A41", "hers", "call 0", "call 1"]
        assert on_disk(*traces) == traces

        monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
        status, _, message = teacher("forget 2B A41")
        assert status == 0
        assert "Erase Xanthe Quibble of 2B, with their answers, and the damaged files" in message
        assert on_disk(*traces) == ["call 1"]
        mark(box, group, [RIGHT])
        assert box.execute("SELECT count(*) FROM answers").fetchone() == (2,)
    assert listed(teacher) == ["Noah Tale"]


def test_forgetting_a_class_leaves_the_others(teacher):
    with opened(DATA) as db:
        mark(db, find_class(db, "2B"), [RIGHT])
        mark(db, class_of(db, "Zoe Story", name="3C"), [RIGHT], lesson=2)
        assert teacher("forget 2B --yes")[0] == 0
        assert db.execute("SELECT lesson_id FROM answers").fetchall() == [(2,)]
        assert on_disk("Xanthe", "Noah", "Zoe") == ["Zoe"]


def test_a_reader_that_keeps_the_log_alive_is_reported(teacher, monkeypatch):
    monkeypatch.setattr(database, "BUSY_WAIT_S", 0)
    with closing(sqlite3.connect(DATA / database.FILE)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM pupils").fetchall()
        status, _, message = teacher("forget 2B A41 --yes")
        assert (status, on_disk("Xanthe")) == (2, ["Xanthe"])
        assert "run this command again" in message
        reader.rollback()
        teacher("forget 2B A41 --yes")
        assert on_disk("Xanthe") == []


def test_a_name_that_is_only_in_a_damaged_database_can_be_forgotten(teacher):
    set_aside(DATA)
    assert (teacher("forget 2B Nobody --yes")[0], on_disk("Xanthe")) == (2, ["Xanthe"])
    assert (teacher("forget 2B xanthe --yes")[0], on_disk("Xanthe")) == (0, [])


def test_namesakes_are_never_forgotten_by_a_guess(teacher):
    with opened(DATA) as db:
        class_of(db, ("Sam", "S1"), ("Sam", "S2"), name="3C")
    assert 'Say which: "Sam (1)", "Sam (2)"' in teacher("forget 3C Sam --yes")[2]
    assert teacher("forget 3C S2 --yes")[0] == 0
    assert json.loads(teacher("list 3C --json")[1]) == [{"name": "Sam", "id": "S1", "label": "Sam"}]


def test_a_class_is_edited_one_pupil_at_a_time(teacher):
    assert teacher("add 2B Zoe --reading Zo-ee") == (0, "Added Zoe to 2B.\n", "")
    teacher("rename 2B A42 Noa")
    teacher("rename 2B noa --reading No-ah")
    teacher("rename 2B A41 Xanthe")
    teacher("leave 2B A41")
    assert listed(teacher) == ["Noa", "Zoe"]
    assert "is back" in teacher("add 2B xanthe")[1]
    teacher("rename 2B Oak")
    with opened(DATA) as db:
        assert [each.reading for each in pupils_of(db, 1)] == ["No-ah", "Zo-ee", ""]
        class_of(db, ("Zoe", "E1"), name="Elm")
    assert "Elm has another Zoe" in teacher("move Oak Zoe Elm")[1]
    teacher("rename Elm E1 Zoey")
    teacher("merge Elm Zoey Zoe --yes")
    assert (listed(teacher, "Oak"), listed(teacher, "Elm")) == (["Noa", "Xanthe"], ["Zoe"])


def test_an_edit_that_cannot_be_made_says_why_and_changes_nothing(teacher, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    with opened(DATA) as db:
        class_of(db, "Sam", "Sam", name="Elm")
    for line, cause in {
        "add Elm sam": "already has",
        "add 2B ?": "needs a name",
        f"add 2B {'x' * 501}": "at most 500",
        "leave 2B Noah": "Did you mean 'Noah Tale'?",
        "rename Elm Sam": "is a pupil",
        "leave Elm Sam": "more than one",
        "move 2B A41 Ash": "no class",
        "move 2B A41 2b": "already in 2B",
        "rename 2B elm": "already a class",
        "rename 2B Noah Tale Noa": "in quotes",
        "merge 2B A41 A41": "two different",
        "merge 2B A41 A42": "nothing was merged",
    }.items():
        status, _, error = teacher(line)
        assert status, line
        assert cause in error
    assert listed(teacher) == ["Xanthe Quibble", "Noah Tale"]
