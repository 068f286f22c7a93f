"""Changing a class by hand, and what becomes of the answers."""

import json

import pytest

from buzzbox.classroom import editing
from buzzbox.classroom.answers import ClassAnswers, answers_csv
from buzzbox.classroom.classes import (
    answer_counts,
    classes,
    lessons_of,
    members_of,
    pupils_of,
    record_answers,
)
from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.classroom.forgetting import find_pupil, forget
from buzzbox.classroom.importing import edits_in_words
from buzzbox.classroom.quizzes import Mark, MarkedQuestion, record_marks, record_quiz
from buzzbox.errors import InputError
from buzzbox.i18n.languages import ENGLISH, Words
from buzzbox_engines.events import fact
from tests.console.classroom.marks import REVERSED, RIGHT, class_of, mark

_ = Words()


def quiz(db, group, *said):
    """One question, to which the answer is Mars, and its replay."""
    pupils = [pupil.id for pupil in pupils_of(db, group.id)]
    marks = {p: Mark(text, text == "Mars", 1, 0) for p, text in zip(pupils, said, strict=True)}
    with db:
        game = db.execute(
            "INSERT INTO games (game, rules, seed, options, people, bots, level, started) "
            "VALUES ('quiz', 1, '', '{}', '[]', '[]', 1, '')"
        ).lastrowid
        paper = json.dumps({"pupils": dict.fromkeys(pupils, "")})
        db.execute("INSERT INTO papers VALUES (?, 'Space', ?)", (game, paper))
        db.execute("INSERT INTO steps (game_id, number, facts) VALUES (?, 0, '[]')", (game,))
        record_quiz(db, game, group.id, "Space")
        record_marks(db, game, MarkedQuestion(1, "Red?", "Mars", marks))


def quiz_answers(db, group):
    rows = answers_csv(ClassAnswers.read(db, group.id), ENGLISH).decode().splitlines()[1:]
    return [(cells[0], cells[7]) for cells in (row.split(",") for row in rows)]


def scores(db, group):
    return [[*lesson.scores.values()] for lesson in lessons_of(db, group.id)]


def names(db, group):
    return [pupil.name for pupil in pupils_of(db, group.id)]


def rows(db, *tables):
    return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


@pytest.fixture
def moved(db):
    """Xanthe has had a lesson and a quiz in Oak, and is now in Elm."""
    oak, elm = class_of(db, "Xanthe", "Bo", name="Oak"), class_of(db, "Cy", name="Elm")
    mark(db, oak, [RIGHT, REVERSED], [RIGHT], lesson=50)
    quiz(db, oak, "Mars", "Venus")
    editing.move(db, oak, find_pupil(db, oak, "Xanthe"), elm, _)
    return oak, elm


def test_answers_follow_a_pupil_to_another_class(db, moved):
    oak, elm = moved
    assert (scores(db, oak), scores(db, elm)) == ([[(1, 1)]], [[(1, 2)]])
    assert quiz_answers(db, oak) == [("Bo", "Venus")]
    assert quiz_answers(db, elm) == [("Xanthe", "Mars")]


def test_a_pupil_who_moves_keeps_their_badge_unless_it_is_taken(db):
    oak, elm = class_of(db, "Al", "Bo", "Cy", "Di", name="Oak"), class_of(db, "Ed", name="Elm")
    for name in "Di", "Al":
        editing.move(db, oak, find_pupil(db, oak, name), elm, _)
    assert [(p.name, p.badge) for p in pupils_of(db, elm.id)] == [("Ed", 0), ("Di", 3), ("Al", 1)]


def test_erasing_the_old_class_spares_a_pupil_who_moved(db, moved, tmp_path):
    oak, elm = moved
    forget(db, tmp_path, oak.id)
    assert classes(db) == (elm,)
    assert (scores(db, elm), quiz_answers(db, elm)) == ([[(1, 2)]], [("Xanthe", "Mars")])
    forget(db, tmp_path, elm.id)
    assert not any(rows(db, "lessons", "answers", "quizzes", "quiz_questions", "aliases"))


@pytest.mark.parametrize("whole_class", [False, True])
def test_erasing_a_pupil_reaches_their_old_class_and_names(db, moved, tmp_path, whole_class):
    oak, elm = moved
    editing.merge(db, elm, find_pupil(db, elm, "Xanthe"), cy := find_pupil(db, elm, "Cy"), _)
    forget(db, tmp_path / "data", elm.id, None if whole_class else cy.id)
    assert rows(db, "answers", "quiz_answers", "steps") == [1, 1, 0]
    assert quiz_answers(db, oak) == [("Bo", "Venus")]
    assert not any(b"Xanthe" in path.read_bytes() for path in (tmp_path / "data").iterdir())


def test_a_merged_pupil_has_both_records_answers_and_one_for_each_question(db):
    group = class_of(db, ("Jon", "A1"), "John")
    mark(db, group, [RIGHT, RIGHT], [REVERSED], lesson=50)
    quiz(db, group, "Mars", None)
    quiz(db, group, "Venus", "Pluto")
    jon, john = members_of(db, group.id)
    editing.leave(db, group, john, _)
    editing.merge(db, group, jon, john, _)
    [kept] = members_of(db, group.id)
    assert (kept.name, kept.school_id, kept.has_left) == ("John", "A1", False)
    assert scores(db, group) == [[(2, 3)]]
    assert quiz_answers(db, group) == [("John", "Mars"), ("John", "Pluto")]
    with pytest.raises(InputError, match="no longer in this class"):
        editing.merge(db, group, john, jon, _)
    assert answer_counts(db, group.id) == {john.id: 5}


def test_an_answer_on_its_way_to_the_disk_finds_a_pupil_who_was_moved_or_merged(db):
    oak, elm = class_of(db, "Al", "Jon", "John", name="Oak"), class_of(db, "Cy", name="Elm")
    al, jon, john = members_of(db, oak.id)
    editing.move(db, oak, al, elm, _)
    editing.merge(db, oak, jon, john, _)
    with db:
        record_answers(db, 1, oak.id, [fact("answer", pupil=p.id, **RIGHT) for p in (al, jon)])
    assert (answer_counts(db, oak.id), answer_counts(db, elm.id)[al.id]) == ({john.id: 1}, 1)


@pytest.mark.parametrize("ids", [[None] * 7, "ABCDEFG", "1234567"])
def test_the_schools_unchanged_list_undoes_no_edit(db, ids):
    listed = "Jonathan", "Kit", "Kitt", "Moved", "Sam", "Sam", "Zoe"
    entries = [Entry(name, number, "old") for name, number in zip(listed, ids, strict=True)]
    oak, elm = enrol(db, "Oak", entries).of, class_of(db, "Cy", name="Elm")
    jonathan, kit, kitt, mover, sam, other_sam, zoe = members_of(db, oak.id)
    editing.rename(db, oak, jonathan, "Jon", None, _)
    editing.rename(db, oak, zoe, "Zoe", "Zo-ee", _)
    editing.merge(db, oak, kitt, kit, _)
    editing.merge(db, oak, sam, other_sam, _)
    editing.rename(db, oak, kit, "Kate", None, _)
    editing.move(db, oak, mover, elm, _)
    before = members_of(db, oak.id), members_of(db, elm.id)
    plan = enrol(db, "Oak", entries).plan
    assert (members_of(db, oak.id), members_of(db, elm.id)) == before
    assert plan.joined == plan.left == plan.renamed == []
    assert "Moved was moved to Elm, and stays there." in edits_in_words(plan, _)


def test_a_newcomer_may_have_the_name_that_another_pupil_once_had(db):
    group = class_of(db, "Sam")
    editing.rename(db, group, find_pupil(db, group, "Sam"), "Samuel", None, _)
    assert enrol(db, "2B", [Entry("Sam"), Entry("Samuel")]).plan.joined == ["Sam"]


def test_a_full_class_takes_nobody_else(db):
    full, elm = class_of(db, *(f"P{n}" for n in range(2000))), class_of(db, "Cy", name="Elm")
    with pytest.raises(InputError, match="at most 2000"):
        editing.add(db, full, "Ann", "", _)
    with pytest.raises(InputError, match="at most 2000"):
        editing.move(db, elm, find_pupil(db, elm, "Cy"), full, _)
    assert (names(db, elm), rows(db, "aliases")) == (["Cy"], [0])


def test_a_move_says_so_if_it_changes_a_childs_animal(db):
    oak, elm = class_of(db, "Ada", "Bo", "Cy"), class_of(db, "Di", name="Elm")
    ada, _bo, cy = members_of(db, oak.id)
    assert editing.move(db, oak, ada, elm, _)[1].endswith("a new one: the panda.")
    assert editing.move(db, oak, cy, elm, _) == ["Moved Cy to Elm, with their answers."]
