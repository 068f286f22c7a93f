"""A class plays a pack on tablets: from the lobby, into the database, and out as a spreadsheet."""

import csv
import io
import json
from contextlib import closing

import pytest
from openpyxl import load_workbook

from buzzbox.app import Recalled, lobby_session
from buzzbox.classroom.answers import ClassAnswers, answers_csv, answers_xlsx
from buzzbox.classroom.classes import Class
from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.classroom.forgetting import forget
from buzzbox.classroom.lesson import ClassRecords
from buzzbox.classroom.report import summarise
from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from buzzbox.modes.choices import Choice, Choices
from buzzbox.packs.records import PackRecords
from buzzbox.packs.store import Pack, PackStore
from buzzbox.session.commands import Move
from buzzbox.session.match import Stage
from buzzbox.session.memory import Memory, StoppedCalendar
from buzzbox.storage.database import opened
from buzzbox.storage.folder import open_memory
from buzzbox.storage.writer import JournalWriter
from buzzbox_engines.events import HOST, Action
from buzzbox_engines.questions import Question
from buzzbox_engines.registry import GAMES, game_named
from tests.boxes import three_key_box
from tests.packs import CITY, PLANET, SUN
from tests.remembering import games_in
from tests.rooms import Room

ZELDA, YUSUF, XENIA = 1, 2, 3
NAMES = ("Zelda Pupil", "Yusuf Pupil", "Xenia Pupil")
QUIZ = game_named("quiz").with_a_pack


class School(Room):
    """A box with the class Oak, the pack Space and two tablets. The teacher has the host's page."""

    def __init__(self, parts, folder, *questions, style="everyone", cap_bytes=10**8, **options):
        self.folder, box = folder, three_key_box(2).capabilities
        self.enrol(*NAMES)
        PackStore(folder).save(Pack("Space", questions))
        archives = ClassRecords(GAMES), PackRecords(GAMES, PackStore(folder))
        self.writer = parts.enter_context(closing(JournalWriter(folder, cap_bytes, archives)))
        blank = Memory(self.writer, StoppedCalendar())
        recalled = Recalled(open_memory(folder, self.writer, blank, GAMES, box, parts), *archives)
        choice = Choice(QUIZ.preset(style), {"shuffle": False, **options})
        session = lobby_session(Choices(box, by_game={QUIZ.id: choice}), GAMES, recalled, 1, 0)
        session.recorders.append(lambda record: self.facts.extend(getattr(record, "facts", ())))
        super().__init__(parts, session=session)
        self.one, self.two = self.crowd(2, "Tablet")
        self.host()

    def enrol(self, *names):
        with opened(self.folder) as db:
            enrol(db, "Oak", [Entry(name) for name in names])

    def teacher_picks(self, *labels):
        for label in labels:
            items = self.host()["screen"]["menu"]["items"]
            self.host("pick", id=next(i["id"] for i in items if i["label"].startswith(label)))

    def begin(self):
        self.teacher_picks("Quiz packs", "Start with a class")
        self.sit_down()

    def sit_down(self, pupils=(ZELDA, YUSUF)):
        self.wait_until(lambda: self.session.running)
        for tablet, pupil in zip((self.one, self.two), pupils, strict=True):
            tablet.send(type="do", id=Action("name", pupil).id)
        self.wait(10)

    def answer(self, *texts):
        """The tablets answer the next question after a second, and it is marked."""
        self.wait_until(lambda: self.screen(self.one.seat).view.answers)
        offered, choices = self.screen(self.one.seat).view.answers, self.last("ask")["choices"]
        self.wait(1000)
        for tablet, text in zip((self.one, self.two), texts, strict=False):
            action, typed = (offered[choices.index(text)], "") if choices else (offered[0], text)
            tablet.send(type="answer", id=action.id, text=typed, phone_ms=tablet.now_ms())
        self.wait_for("marks")

    def end(self):
        self.host("pause")
        self.teacher_picks("End the quiz", "Yes")
        self.wait_until(lambda: self.session.match.stage is Stage.DONE)
        self.wait(400)

    def stored(self):
        self.writer.flush()
        with opened(self.folder) as db:
            return ClassAnswers.read(db, 1)

    def rows(self, *columns):
        text = answers_csv(self.stored(), ENGLISH).decode("utf-8-sig")
        rows = csv.DictReader(io.StringIO(text))
        return [tuple(row[name] for name in columns or row) for row in rows]

    def on_disk(self, *texts):
        files = (path.read_bytes() for path in self.folder.glob("buzzbox.db*"))
        everything = b"".join(files)
        return [text for text in texts if text.encode() in everything]


def test_the_teacher_gets_a_row_for_each_pupil_and_question(parts, tmp_path):
    school = School(parts, tmp_path, PLANET, SUN)
    school.begin()
    school.answer("Venus", "Mars")
    school.answer("True")
    about, planet, sun = ("1", "2026-01-01", "Space"), ("1", PLANET.text), ("2", SUN.text)
    # A right answer has full marks at once, and half of them when its clock runs out.
    assert school.rows() == [
        ("Zelda Pupil", *about, *planet, "Venus", "Venus", "1", "1.0", "975"),
        ("Zelda Pupil", *about, *sun, "True", "True", "1", "1.0", "1900"),
        ("Yusuf Pupil", *about, *planet, "Venus", "Mars", "0", "1.0", "0"),
        ("Yusuf Pupil", *about, *sun, "True", "", "0", "", "0"),
    ]
    book = load_workbook(io.BytesIO(answers_xlsx(school.stored(), ENGLISH)))
    assert (book.sheetnames, book["Every answer"].max_row) == (["Quiz 1", "Every answer"], 5)
    assert [*book["Quiz 1"].values] == [
        ("Space 2026-01-01", "Right answers", "Points", f"1. {PLANET.text}", f"2. {SUN.text}"),
        ("Right answer", None, None, "Venus", "True"),
        ("Zelda Pupil", 2, 2875, "✓ Venus", "✓ True"),
        ("Yusuf Pupil", 0, 0, "✗ Mars", "✗"),
        ("Xenia Pupil", None, None, None, None),
        ("Pupils who were right", None, None, 1, 1),
    ]
    with opened(tmp_path) as db:
        report = summarise(db, Class(1, "Oak"))
    assert (report.days, [pupil.answers for pupil in report.pupils]) == ([], [0, 0, 0])


def test_the_last_marks_of_a_question_stand(parts, tmp_path):
    school = School(parts, tmp_path, CITY, PLANET)
    school.begin()
    school.answer("Bogota", "The one in the Andes")
    seen = []
    for action in Action("overrule", school.two.seat), Action("undo"), Action("undo"):
        school.send(Move(action))
        live = [(row["right"], row["asked"]) for row in school.host()["live"][:2]]
        seen.append((school.rows("Marked right"), live))
    assert seen == [
        ([("1",), ("1",)], [(1, 1), (1, 1)]),
        ([("1",), ("0",)], [(1, 1), (0, 1)]),
        ([], [(0, 0), (0, 0)]),
    ]


def test_text_stays_text_in_any_language(parts, tmp_path):
    school = School(parts, tmp_path, Question("=1+1 is a what?", ("@formula",)))
    school.begin()
    school.answer("=SUM(A1)", "1/2")
    assert school.rows("Question", "Right answer", "What they said")[0] == (
        *("'=1+1 is a what?", "'@formula", "'=SUM(A1)"),
    )
    book = load_workbook(io.BytesIO(answers_xlsx(school.stored(), LANGUAGES["fa"])))
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    headings, *rows = book.worksheets[-1].values
    assert [row[7] for row in rows] == ["=SUM(A1)", "1/2"]
    assert not any(text.isascii() for text in (*headings, *book.sheetnames))
    assert all(sheet.sheet_view.rightToLeft for sheet in book)


def test_an_answer_said_aloud_has_its_mark_and_no_text(parts, tmp_path):
    school = School(parts, tmp_path, CITY, style="buzz")
    school.begin()
    school.wait_for("ask")
    school.two.push(after_ms=500)
    school.wait_for("answer")
    school.send(Move(Action("right", school.two.seat)))
    school.wait(500)
    assert school.rows("Pupil", "What they said", "Marked right", "Points") == [
        ("Zelda Pupil", "", "0", "0"),
        ("Yusuf Pupil", "(spoken)", "1", "1000"),
    ]


def test_the_teacher_sees_who_is_who_and_the_open_tv_sees_no_name(parts, tmp_path):
    school = School(parts, tmp_path, PLANET)
    school.begin()
    school.two.send(type="do", id=Action("unname", school.two.seat).id)
    school.wait(10)
    assert "Pupil" not in school.posts["phone:2"][-1]["me"]["name"]
    school.two.send(type="do", id=Action("name", XENIA).id)
    school.answer("Venus", "Mars")
    page = school.host()
    assert [tuple(row.values()) for row in page["live"]] == [
        ("Zelda Pupil", 1, 1, None, school.one.seat),
        ("Yusuf Pupil", 0, 0, "away", None),
        ("Xenia Pupil", 0, 1, "Mars", school.two.seat),
    ]
    assert (page["quizzed"], page["last_lesson"]) == (1, None)
    tablets = [school.posts[f"phone:{number}"][-1] for number in (1, 2)]
    assert [(each["me"]["name"], each["may_pause"]) for each in tablets] == [
        *(("Zelda Pupil", False), ("Xenia Pupil", False))
    ]
    school.end()
    public = json.dumps(school.posts["public"])
    assert [word for word in ("Pupil", "Zelda", "Xenia", "Yusuf", "Oak") if word in public] == []


@pytest.mark.sweep
def test_a_rematch_has_fresh_questions_and_the_class_and_tablets_as_they_are_now(parts, tmp_path):
    school = School(parts, tmp_path, PLANET, SUN, length=1)
    school.begin()
    school.answer("Venus", "Venus")
    school.wait_until(lambda: school.session.match.stage is Stage.DONE)
    school.enrol(*NAMES, "Walt Pupil")
    school.writer.flush()
    third = school.phone()
    school.wait(400)
    school.teacher_picks("Rematch")
    setup = school.session.match.setup
    assert (setup.supervised, setup.bots, third.seat in setup.people) == (True, (), True)
    assert (setup.content.value.hosted, setup.content.value.keys) == (True, {1: 3, 2: 3})
    school.sit_down((4, ZELDA))
    third.send(type="do", id=Action("name", XENIA).id)
    school.answer("True", "False")
    assert school.rows("Quiz number", "Pupil", "What they said") == [
        *(("1", "Zelda Pupil", "Venus"), ("1", "Yusuf Pupil", "Venus")),
        *(("2", "Zelda Pupil", "False"), ("2", "Xenia Pupil", ""), ("2", "Walt Pupil", "True")),
    ]
    school.end()
    school.teacher_picks("Lobby", "Quiz packs", "Start: ")
    assert (school.session.match.setup.supervised, school.host()["live"]) == (False, None)


@pytest.mark.sweep
def test_a_quiz_is_started_and_left_on_the_box_and_the_last_drill_stays_on_offer(parts, tmp_path):
    with parts:
        school = School(parts, tmp_path, PLANET)
        school.host("lesson", game="drill", preset="year1", class_id=1)
        school.wait_until(lambda: school.session.running)
        school.host("pause")
        school.teacher_picks("Quit", "Yes")
        school.tap(1)
        school.choose(1, "Quiz packs", "Start with a class")
        school.wait_until(lambda: school.session.running)
        assert school.host()["quizzed"] == 1
        school.tap(HOST, "B")
        school.choose(1, "Quit", "Yes")
        assert school.session.match is None

    school = School(parts, tmp_path, PLANET)
    school.teacher_picks("Same as last time")
    assert school.session.match.setup.game.id == "drill"


def test_answers_outlive_their_replay_and_the_journal_has_no_name(parts, tmp_path):
    school = School(parts, tmp_path, PLANET, SUN, cap_bytes=1)
    school.begin()
    school.answer("Venus", "Mars")
    school.writer.flush()
    with opened(tmp_path) as db:
        assert "Pupil" not in repr(db.execute("SELECT * FROM steps, papers").fetchall())
    school.end()
    school.teacher_picks("Rematch")
    assert school.rows("Question", "What they said") == [
        *((PLANET.text, "Venus"), (PLANET.text, "Mars"))
    ]
    assert [game.replay for game in games_in(tmp_path)] == [False, True]


@pytest.mark.parametrize(("pupil", "left"), [(ZELDA, ["Yusuf", "Quito"]), (None, [])])
def test_forgetting_leaves_no_trace_and_any_others_play_on(parts, tmp_path, pupil, left):
    school = School(parts, tmp_path, CITY, Question("And of Peru?", ("Lima",)))
    school.begin()
    school.answer("Caracas", "Quito")
    school.writer.flush()
    traces = ["Zelda", "Caracas", '"pupil', "Yusuf", "Quito"]
    assert school.on_disk(*traces) == traces
    school.has_a_quick_disk = False
    school.answer("Santiago", "Lima")  # it has yet to be saved
    with opened(tmp_path) as db:
        forget(db, tmp_path, 1, pupil)
    school.writer.flush()
    school.wait(1)
    assert (bool(school.session.running), school.writer.flush()) == (bool(pupil), True)
    assert school.on_disk(*traces, "Santiago") == left
    assert school.rows("What they said") == ([("Quito",), ("Lima",)] if pupil else [])


def test_forgetting_a_pupil_spares_the_replay_of_a_quiz_from_before_they_came(parts, tmp_path):
    school = School(parts, tmp_path, PLANET)
    school.begin()
    school.writer.flush()
    school.enrol(*NAMES, "Walt Pupil")
    replays = []
    for pupil in 4, XENIA:  # she was away, but her number is on its paper
        with opened(tmp_path) as db:
            forget(db, tmp_path, 1, pupil)
        replays.append(games_in(tmp_path)[0].replay)
    assert replays == [True, False]
