"""From the report to the next lesson: follow-ups, worksheets, notes, and the files' names."""

import io
import re
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from buzzbox.classroom.classes import Class, classes
from buzzbox.classroom.documents import Document
from buzzbox.classroom.follow_ups import Change
from buzzbox.classroom.needs import EVERYTHING
from buzzbox.classroom.report import report_html, report_xlsx
from buzzbox.classroom.scores import Score
from buzzbox.classroom.summary import summarise
from buzzbox.classroom.worksheets import worksheets_for
from buzzbox.i18n.languages import ENGLISH
from buzzbox_engines.counting import Grade, Mistake, Skill
from buzzbox_engines.registry import GAMES, game_named
from tests.console.classroom.marks import (
    OVER_A_TEN,
    RIGHT,
    WRONG_TEN,
    class_of,
    dots,
    mark,
    right_in,
)
from tests.console.classroom.test_report import rows_of, words

FOCUS = {"focus": "crossing_tens"}
BACKWARDS = {
    Skill.COUNTING_BACK: (17, 16, 15),
    Skill.CROSSING_TENS: (41, 40, 39),
    Skill.BACK_IN_STEPS: (40, 30, 20),
}


def backwards(skill, is_right):
    *shown, expected = BACKWARDS[skill]
    offered = (Mistake.WRONG_DIRECTION, Mistake.SKIPPED)
    asked = RIGHT | {"skill": skill, "shown": shown, "expected": expected, "offered": offered}
    wrong = {"said": shown[0], "grade": Grade.WRONG, "mistake": Mistake.WRONG_DIRECTION}
    return asked | ({"said": expected} if is_right else wrong)


def pages_of(db, group, what, **how):
    page = Document(what, ".html", **how).write(db, group, ENGLISH, GAMES).decode()
    return re.findall("<article.*?</article>", page, re.DOTALL)


@settings(
    max_examples=20, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.lists(st.tuples(st.sampled_from([*BACKWARDS]), st.booleans()), max_size=70))
def test_the_words_count_the_answers_of_the_tables_cell(db, others):
    answers = [*others, *[(Skill.COUNTING_BACK, False)] * 12]
    group = class_of(db, "Mia", name=f"Class {len(classes(db))}")
    mark(db, group, [RIGHT] * 20 + [backwards(*each) for each in answers], lesson=group.id)
    summary = summarise(db, group)
    page = report_html(summary)
    cells = dict(zip(summary.skills, rows_of(page, "Mia")[0], strict=True))
    counts = re.findall(r"Mia: Missed (\d+) of (\d+)", words(page))
    assert counts
    for named, (missed, asked) in zip(summary.groups, counts, strict=True):
        marks = [is_right for skill, is_right in answers if skill is named.need.skill][-30:]
        assert (int(missed), int(asked)) == (marks.count(False), len(marks))
        share = f"{round(100 * sum(marks) / len(marks))}%*" if len(marks) >= 10 else sum(marks)
        assert f"{share} of {asked}" in cells[named.need.skill]


def test_the_next_report_says_whether_a_follow_up_helped(db):
    group = class_of(db, "Mia", "Noah", "Zoe", "Abe")
    mark(db, group, *[[OVER_A_TEN] * 3 + [WRONG_TEN] * 9] * 4)
    assert "follow-up" not in words(report_html(summarise(db, group)))
    right, wrong = OVER_A_TEN | FOCUS, WRONG_TEN | FOCUS
    mark(db, group, [right] * 11 + [wrong], [right] * 6 + [wrong] * 6, [right] * 7, lesson=2)
    mark(db, group, [OVER_A_TEN, RIGHT], lesson=3)
    summary = summarise(db, group)
    section = re.search('id="follow-ups".*?</section>', report_html(summary), re.DOTALL)[0]
    assert [row[1:] for p in summary.pupils for row in rows_of(section, p.name)] == [
        ["3 of 12", "12 of 13", "Better than before"],
        ["3 of 12", "6 of 12", "Too early to say: the change is within chance"],
        ["3 of 12", "7 of 7", "Too early to say: too few answers"],
    ]
    sheet = load_workbook(io.BytesIO(report_xlsx(summary)))["Follow-ups"]
    assert [*sheet.values][1] == ("Mia", "crossing tens", 3, 12, 12, 13, "Better than before")


# Of ten each, Fisher's test gives 0.0115 for 2 against 8, and 0.0349 for 2 against 7.
@pytest.mark.parametrize(
    ("before", "since", "verdict"), [(2, 8, "better"), (2, 7, "chance"), (8, 2, "worse")]
)
def test_a_change_counts_only_if_chance_seldom_gives_it(before, since, verdict):
    assert Change(EVERYTHING, Score(before, 10), Score(since, 10)).verdict == verdict


def test_each_child_with_the_need_gets_a_sheet_and_the_key_has_a_page_of_its_own(db):
    group = class_of(db, "Mia", "<b>Noah", "Zoe")
    mark(db, group, [WRONG_TEN] * 10, [WRONG_TEN] * 10, [RIGHT] * 10)
    *sheets, key = pages_of(db, group, "worksheets", need="crossing_tens")
    assert "Zoe" not in key
    for name, sheet in zip(("Mia", "<b>Noah"), sheets, strict=True):
        assert words(sheet).startswith(name)
        _, *questions = (re.findall(r'<b class="\w+">(\d*)<', li) for li in sheet.split("<li")[1:])
        [answers] = rows_of(key, name)
        for row, answer in zip(questions, answers, strict=True):
            numbers, gap = [int(each or answer) for each in row], row.index("")
            assert {b - a for a, b in pairwise(numbers)} in ({1}, {-1})
            assert numbers[gap] // 10 != numbers[gap - 1] // 10
    assert not pages_of(db, group, "worksheets", need="multiples")


def test_a_young_childs_sheet_is_pictures(db):
    group = class_of(db, "Mia", "Noah")
    back = backwards(Skill.COUNTING_BACK, False) | {"year": 0}
    mark(db, group, [RIGHT] * 10 + [dots(9, 1)] * 12, [back] * 12)
    things, towers, key = pages_of(db, group, "worksheets")
    drawn = [str(question.count("<use")) for question in things.split("<li")[2:]]
    assert [drawn] == rows_of(key, "Mia")
    for question in towers.split("<li")[2:]:
        assert question.count("<i>") == sum(map(int, re.findall(r'stone">(\d+)', question))) > 0
    mark(db, group, [], [back | {"year": 2}] * 20, lesson=2)
    _, older = worksheets_for(summarise(db, group), None, game_named("drill").follow_ups)
    assert not older.is_in_pictures


def test_a_need_is_followed_up_in_the_kind_and_year_in_which_it_showed(db):
    group = class_of(db, "Ben")
    mark(db, group, [dots(4, 1)] * 7 + [dots(9, -1)] * 5)
    mark(db, group, right_in(counting_on=15, counting_back=15), lesson=2)
    summary = summarise(db, group)
    assert summary.group_with("counting objects").year == 0
    sheets = worksheets_for(summary, None, game_named("drill").follow_ups)
    assert [(sheet.has_things, sheet.most <= 10) for sheet in sheets] == [(True, True)] * 2
    assert re.search(
        "to practise.*Counting things one by one", words(*pages_of(db, group, "notes"))
    )


def test_a_note_gives_a_strong_child_their_due_and_something_harder(db):
    group = class_of(db, "Amelia", "Chloe")
    rest = right_in(counting_on=10, counting_back=8, crossing_tens=7, counting_in_steps=3)
    lost = [backwards(Skill.COUNTING_BACK, False)] * 14
    chloes = right_in(counting_on=4, counting_in_steps=4) + [dots(4)] * 4 + lost
    mark(db, group, [dots(4)] * 4 + [dots(4, 1)] + [dots(9)] * 4 + rest, chloes)
    amelia, chloe = (words(page) for page in pages_of(db, group, "notes"))
    can_do = "doing well.*one by one.*next number.*backwards.*past a ten.*in jumps"
    assert re.search(f"{can_do}.*new challenge: Counting backwards in jumps", amelia)
    assert re.search("can do Seeing how many.*next number.*in jumps.*practise.*backwards", chloe)


def test_a_note_is_about_one_child_and_claims_only_what_they_have_shown(db):
    group = class_of(db, *(names := ("Mia", "Noah", "Zoe")))
    mark(db, group, [RIGHT] * 12 + [WRONG_TEN] * 10, [WRONG_TEN] * 2)
    mia, noah, zoe = notes = [words(page) for page in pages_of(db, group, "notes")]
    assert [[name for name in names if name in note] for note in notes] == [[n] for n in names]
    assert re.search("can do Saying the next number.*to practise.*past a ten.*home.*river", mia)
    assert re.search("can do Questions tried so far: 2.*too early to say", noah)
    assert "turn is still to come" in zoe
    assert "can do" not in zoe


def test_a_saved_report_has_no_buttons(db):
    group = class_of(db, "Mia")
    mark(db, group, [WRONG_TEN] * 10)
    assert b"<a " not in Document("report", ".html").write(db, group, ENGLISH, GAMES)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("2年1組", "2年1組.csv"),
        ("کلاس دوم", "کلاس_دوم.csv"),
        ('3/4 "B"', "3_4_B_.csv"),
        ("Aux", "_Aux.csv"),
        ("𠮷" * 60, "𠮷" * 50 + ".csv"),
    ],
)
def test_a_file_is_named_after_its_class(name, file):
    assert Document("report", ".csv").file_name(Class(1, name)) == file
