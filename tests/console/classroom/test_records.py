"""Answers stay with the right child, from one import to the next."""

import sqlite3

import pytest

from buzzbox.classroom.classes import (
    Member,
    classes,
    find_class,
    lessons_of,
    pupils_of,
    record_answers,
)
from buzzbox.classroom.enrolment import ChangedError, Choices, Entry, enrol, plan_for
from buzzbox.classroom.forgetting import forget
from buzzbox.classroom.matching import respellings
from buzzbox.errors import InputError
from buzzbox_engines.counting import Skill
from buzzbox_engines.events import fact
from tests.console.classroom.marks import RIGHT, SILENT, SLOW, WRONG_TEN, class_of, mark


def answers_each(db, group):
    return [p.practice.get(Skill.COUNTING_ON, (0, 0))[1] for p in pupils_of(db, group.id)]


@pytest.mark.parametrize(
    ("before", "after", "was"),
    [
        (["Mia Fable", "Noah Tale"], ["Zoe", "TALE Noah", "mia fable"], [0, 2, 1]),
        (["Sam", "Sam"], ["Sam", "Mia", "Sam", "Sam"], [1, 0, 2, 0]),
        ([("Sam", "a"), ("Sam", "b")], [("Sam", "b"), ("Sam", "a")], [2, 1]),
        ([("Mia Fable", "041"), ("Noah", "042")], [("Noah", "42"), ("Amy Story", "41")], [2, 1]),
        (["Mia", "Noah"], [("Noah", "b"), ("Mia", "a")], [2, 1]),
        ([("Mia", "a"), ("Noah", "b")], ["Noah", "Mia"], [2, 1]),
        # Another system's ids; a new child with a known name; ids that are only places.
        ([("Mia", "a"), ("Noah", "b")], [("Noah", "x"), ("Mia", "y")], [2, 1]),
        ([("Mia", "a"), ("Sam", "b")], [("Mia", "a"), ("Sam", "c")], [1, 0]),
        ([("Mia", "1"), ("Noah", "2")], [("Abe", "1"), ("Mia", "2"), ("Noah", "3")], [0, 1, 2]),
        ([("Mia", "1"), ("Noah T", "2")], [("Mia Fable", "1"), ("Zoe T", "2")], [1, 0]),
        # Other keyboards.
        (["علی کاملی", "山田 学"], ["山田学", "علي كاملي"], [2, 1]),
        (["Mia O'Tale", "ヤマダ ガク"], ["ﾔﾏﾀﾞ ｶﾞｸ", "\uff2dia O\u2019Tale"], [2, 1]),
        # What spreadsheets do to ids, and ids that only look alike.
        ([("Mia", "041"), ("Noah", "52")], [("Abe", "\u06f5\u06f2"), ("Amy", "41.0")], [2, 1]),
        ([("Sam", "07"), ("Sam", "7")], [("Sam", "7"), ("Sam", "07")], [2, 1]),
        ([("Mia", "07"), ("Noah", "8")], [("Zoe", "7"), ("Amy", "07"), ("Noah", "8")], [0, 1, 2]),
        ([("Mia", "07"), ("Noah", "08")], [("Zoe", "7"), ("Noah", "08")], [0, 2]),
        # Nobody was asked, so a guess is not acted on.
        (["Mia Fabel", "Noah"], ["Mia Fable", "Noah"], [0, 2]),
    ],
)
def test_importing_again_keeps_each_childs_answers(db, before, after, was):
    group = class_of(db, *before)
    mark(db, group, [RIGHT], [RIGHT] * 2)
    assert class_of(db, *after, name="2b") == group
    assert answers_each(db, group) == was


@pytest.mark.parametrize(
    ("old", "new", "is_likely"),
    [
        ("Mia Fabel", "Mia Fable", True),
        ("Zoe Muller", "Zoë Müller", True),
        ("Jon Tale", "John Tale", True),
        ("Catharine Tale", "Katherine Tale", True),
        ("Mia Fable", "Mia Rose Fable", True),
        ("斉藤 学", "斎藤 学", True),
        ("Tim Tale", "Tom Tale", False),
        ("Daniel Tale", "Daniela Tale", False),
        ("山田 太郎", "山田 次郎", False),
        ("Mia", "Mia Fable", False),
        ("Ella Tale", "Emma Tale", None),
        ("Mia Fable", "Noah Fable", None),
        ("Sam A", "Sam B", None),
        ("Pupil 101", "Pupil 102", None),
    ],
)
def test_a_correction_is_offered_but_a_brother_or_sister_is_not_taken_for_one(old, new, is_likely):
    found = respellings([Entry(new)], [Member(1, old, None, False, old, "", 0)], {})
    assert (found[0].is_likely if found else None) is is_likely


def test_no_rename_is_likely_with_two_to_choose_from_or_offered_against_the_schools_ids(db):
    class_of(db, "Sam Tael", "Sam Tael", ("Mia Fabel", "a"), ("Zoe", "b"))
    entries = [Entry("Sam Tale"), Entry("Mia Fable", "c"), Entry("Zoe", "b")]
    offers = plan_for(db, "2B", entries).offers
    assert [(o.member.label, o.is_likely) for o in offers] == [("Sam Tael (1)", False)]


def test_each_rename_is_taken_or_declined_and_adding_drops_nobody(db):
    group = class_of(db, "Abe", "Mia Fabel", ("Noah", "n"))
    mark(db, group, [RIGHT], [RIGHT] * 2, [RIGHT] * 3)
    entries = [Entry("Zoe", "n"), Entry("Mia Fable")]
    plan = plan_for(db, "2B", entries)
    noah, mia = (offer.member.id for offer in plan.offers)
    choices = plan.choosing(just_add=True, renames={mia: True, noah: False}).choices
    enrol(db, "2B", entries, choices)
    assert [pupil.name for pupil in pupils_of(db, group.id)] == ["Abe", "Mia Fable", "Noah", "Zoe"]
    assert answers_each(db, group) == [1, 2, 3, 0]
    with pytest.raises(ChangedError):  # it is no longer the class that the teacher was shown
        enrol(db, "2B", entries, choices)


def test_an_id_keeps_the_zeros_that_a_spreadsheet_dropped(db):
    group = class_of(db, ("Mia", "07"))
    mark(db, group, [RIGHT])
    class_of(db, ("Mia", "7.0"))
    assert answers_each(db, class_of(db, ("Zoe", "7"), ("Amy", "07"))) == [0, 1]


def test_a_pupil_who_was_left_out_by_mistake_comes_back_with_their_answers(db):
    group = class_of(db, "Mia", "Noah")
    mark(db, group, [RIGHT], [RIGHT] * 2)
    assert answers_each(db, class_of(db, "Noah")) == [2]
    assert answers_each(db, class_of(db, "Mia", "Noah")) == [1, 2]


def test_an_import_that_fails_half_way_changes_nothing(db):
    group = class_of(db, "Mia", "Noah")
    before = list(db.iterdump())
    db.execute(
        "CREATE TEMP TRIGGER full BEFORE INSERT ON pupils WHEN new.name = 'Zoe' "
        "BEGIN SELECT raise(ABORT, 'disk full'); END"
    )
    for name in (group.name, "3C"):
        with pytest.raises(sqlite3.Error):
            class_of(db, "Abe", "Zoe", name=name)
    assert list(db.iterdump()) == before


def test_practice_is_the_last_thirty_answers_of_each_skill(db):
    group = class_of(db, "Sam", "Sam")
    mark(db, group, [WRONG_TEN, *[SILENT] * 20])
    mark(db, group, [SLOW] * 25, lesson=2)
    first, second = pupils_of(db, group.id)
    assert first.practice == {Skill.CROSSING_TENS: (0, 1), Skill.COUNTING_ON: (25, 30)}
    assert (first.name, second.name, second.practice) == ("Sam (1)", "Sam (2)", {})


def test_lessons_keep_their_order_when_the_date_goes_back(db):
    group = class_of(db, "Mia")
    for lesson, day in ((1, "2026-09-12"), (2, "1970-01-01")):
        with db:
            db.execute(
                "INSERT INTO games VALUES (?, '', 1, '', '', '', '', 0, ?, '')", (lesson, day)
            )
        mark(db, group, [RIGHT] * lesson, lesson=lesson)
        mark(db, group, [SILENT], lesson=lesson)
    found = [(lesson.day, *lesson.scores.values()) for lesson in lessons_of(db, group.id)]
    assert found == [("2026-09-12", (1, 2)), ("1970-01-01", (2, 3))]


@pytest.mark.parametrize("whole_class", [False, True])
def test_answers_of_someone_forgotten_in_mid_lesson_go_to_nobody(db, tmp_path, whole_class):
    group = class_of(db, "Mia")
    (mia,) = pupils_of(db, group.id)
    forget(db, tmp_path, group.id, None if whole_class else mia.id)
    class_of(db, "Noah")
    facts = [fact("ask", pupil=mia.id), *(fact("answer", pupil=p, **RIGHT) for p in (mia.id, None))]
    with db:
        record_answers(db, 1, group.id, facts)
    assert db.execute("SELECT * FROM answers").fetchall() == []


def test_a_class_is_found_by_name_or_a_near_miss_is_offered(db):
    oak, elm = (class_of(db, "Mia", name=name) for name in ("Oak Class", "elm"))
    assert classes(db) == (elm, oak)
    assert find_class(db, " oak  class") == oak
    with pytest.raises(InputError, match=r"no class 'Oak'\. Did you mean 'Oak Class'"):
        find_class(db, "Oak")


@pytest.mark.parametrize("school_id", [None, "7"])
def test_a_misspelt_child_can_keep_the_teachers_spelling_for_good(db, school_id):
    group = class_of(db, ("Mia Fable", school_id))
    mark(db, group, [RIGHT])
    entries = [Entry("Mia Fabel", school_id)]
    (offer,) = plan_for(db, "2B", entries).offers
    for choices in Choices(keep_names=[offer.member.id]), None:
        enrol(db, "2B", entries, choices)
        assert [pupil.name for pupil in pupils_of(db, group.id)] == ["Mia Fable"]
        assert (answers_each(db, group), plan_for(db, "2B", entries).offers) == ([1], [])
