import csv
import html
import io
import re

import pytest
from openpyxl import load_workbook

from buzzbox.classroom import editing
from buzzbox.classroom.classes import members_of
from buzzbox.classroom.report import report_csv, report_html, report_xlsx, summarise
from buzzbox.i18n.languages import LANGUAGES, Words
from buzzbox.i18n.text import shortened
from tests.console.classroom.marks import (
    OVER_A_TEN,
    REVERSED,
    RIGHT,
    SLOW,
    WRONG_TEN,
    class_of,
    dots,
    mark,
    right_in,
)
from tests.console.web.pseudo import speak_pseudo

AWKWARD = ["=1+1", "<b>Ben</b>", '@SUM(1);-2" onload="x', "#N/A", "007", "架空 一郎", "پریسا نمونه"]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def rows_of(page, name):
    rows = (re.findall("<t[hd].*?</t[hd]>", row, re.DOTALL) for row in page.split("<tr")[1:])
    return [list(map(words, cells[1:])) for cells in rows if words(cells[0]) == name]


def csv_rows(summary):
    return list(csv.reader(io.StringIO(report_csv(summary).decode("utf-8-sig"))))


@pytest.fixture
def summary(db):
    group = class_of(db, "Mia", "Noah", "Zoe", "Abe")
    mark(db, group, [WRONG_TEN] * 10, [WRONG_TEN] * 10, [SLOW] * 10, [RIGHT] * 7)
    mark(db, group, [OVER_A_TEN] * 6 + [WRONG_TEN] * 4, lesson=2)
    return summarise(db, group)


def test_it_opens_with_who_needs_help_with_what(summary):
    page = report_html(summary)
    assert words(re.search(r"<p\b.*?</p>", page, re.DOTALL)[0]) == (
        "Help Mia and Noah with crossing tens (39 to 40, or 40 to 39). "
        "No clear need so far: Zoe. "
        "There is not enough yet to go on for Abe: they need to answer more questions."
    )
    assert "Mia: Missed 14 of 20. After “38, 39” they said 30, not 40." in words(page)
    assert re.search(r"right but slow[^.]*: Zoe \(counting on\)", words(page))


def test_those_who_are_doing_well_are_named_however_their_answers_are_spread(db):
    group = class_of(db, "Dev", "Ellie", "Flo", "Gus")
    spread = right_in(counting_on=8, counting_back=8, counting_in_steps=8)
    mark(db, group, spread, [dots(4), dots(9)] * 4, spread + [WRONG_TEN] * 3, [dots(4)] * 7)
    assert "Doing well so far: Dev and Ellie. " in words(report_html(summarise(db, group)))


def test_a_habit_beside_a_name_says_what_its_figures_count(db):
    group = class_of(db, "Mia")
    mark(db, group, [RIGHT, REVERSED] * 8)
    assert "* reversed digits<br>8 times in 16 chances." in report_html(summarise(db, group))


def test_a_newcomer_brings_their_answers_but_not_their_old_classs_lessons(db):
    oak, elm = class_of(db, "Mia", name="Oak"), class_of(db, "Noah", name="Elm")
    for lesson in 1, 2:
        mark(db, oak, [WRONG_TEN] * 5, lesson=lesson)
    editing.move(db, oak, members_of(db, oak.id)[0], elm, Words())
    page = report_html(summarise(db, elm))
    assert "Lessons: 0 · Answers: 10" in words(page)
    assert "Help Mia with crossing tens" in words(page)
    assert "no turn" not in page
    mark(db, elm, [RIGHT] * 3, [RIGHT] * 2, lesson=3)
    summary = summarise(db, elm)
    progress = [rows_of(report_html(summary), name)[1] for name in ("Mia", "Noah")]
    assert progress == [["0 of 10", "2 of 2"], ["", "3 of 3"]]
    assert [row[-1] for row in csv_rows(summary)] == ["In another class: answers", "0", "10"]


def test_the_heat_map_and_progress_read_without_colour(summary):
    page = report_html(summary)
    assert rows_of(page, "Mia") == [["not asked", "○ 30%* of 20"], ["0 of 10", "6 of 10"]]
    assert rows_of(page, "Zoe")[0] == ["● 100% of 10", "not asked"]
    assert rows_of(page, "Abe") == [
        ["7 of 7", "not asked"],
        ["7 of 7", "no turn"],
    ]


def test_a_spreadsheet_has_the_same_figures(summary):
    headings, mia, *_, abe = csv_rows(summary)
    mia, abe = (dict(zip(headings, row, strict=True)) for row in (mia, abe))
    assert (mia["Needs help with"], mia["Crossing tens: % right"]) == ("crossing tens", "30")
    assert (mia["Lesson 2: % right"], abe["Counting on: % right"]) == ("60", "not enough yet")
    book = load_workbook(io.BytesIO(report_xlsx(summary)))
    assert list(book["Progress"].values)[1] == ("Mia", 0, 10, 60, 10)
    assert list(book["Who needs help"].values)[2][:2] == ("Noah", "crossing tens")


def test_a_class_that_has_not_played_has_a_report(db):
    summary = summarise(db, class_of(db, "Mia"))
    assert rows_of(report_html(summary), "Mia") == [["not asked"]]
    assert csv_rows(summary)[1][:2] == ["Mia", "not enough yet"]


def test_names_stay_text(db):
    group = class_of(db, *AWKWARD, name="<script>")
    mark(db, group, *[[WRONG_TEN] * 10] * len(AWKWARD))
    summary = summarise(db, group)
    page = report_html(summary)
    assert not re.search(r'<b>|<script|<link|<img|onload="|https?:|url\(', page)
    assert all(len(rows_of(page, name)) == 2 for name in AWKWARD)
    assert [row[0] for row in csv_rows(summary)[1:4]] == [
        "'=1+1",
        "<b>Ben</b>",
        "'@SUM(1);'-2\" onload=\"x",
    ]
    for sheet in load_workbook(io.BytesIO(report_xlsx(summary))):
        assert [(c.value, c.data_type) for c in sheet["A"][1:]] == [(n, "s") for n in AWKWARD]


def test_a_long_name_keeps_both_its_ends_and_all_its_accents():
    assert shortened("Wilhelmina Fable-Tale (2)", 13) == "Wilhelmi…(2)"
    assert shortened("架空" * 10, 13) == "架空架空…架空"
    assert shortened("कि" * 10, 7) == "कि" * 4 + "…" + "कि" * 2


def test_a_translated_report_has_no_english_and_no_western_digit(summary, monkeypatch):
    speak_pseudo(monkeypatch)
    page = report_html(summary, LANGUAGES["fa"])
    assert '<html lang="fa" dir="rtl">' in page
    text = words(re.sub("<style>.*</style>", "", page, flags=re.DOTALL))
    left = set(re.findall("[A-Za-z]+|[0-9]+", text))
    in_the_advice = {"37", "39", "40", "43"}
    assert left - in_the_advice == {"2", "B", "Mia", "Noah", "Zoe", "Abe"}


def test_persian_sequences_all_run_with_their_sentence(summary):
    """Figures alone in an isolate would run left to right, so none may hold two numbers."""
    page = report_html(summary, LANGUAGES["fa"])
    assert "«\u2068۳۸\u2069، \u2068۳۹\u2069»" in page
    assert re.search("[(][^\u2068)]*۳۹", page)


def test_a_teacher_is_not_spoken_to_as_a_child():
    assert Words(LANGUAGES["ja"])("Better than before").startswith("前より")
