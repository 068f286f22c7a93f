"""Importing questions from spreadsheets, and never taking the wrong choice for the right one."""

import io

import pytest
from openpyxl import Workbook

from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES, Words
from buzzbox.packs.importing import AmbiguousAnswersError, read_pack
from buzzbox_engines.questions import Question
from tests.console.classroom.rosters import BOTH, names, workbook
from tests.console.packs.files import answers, ods, read, xls, zipped

KAHOOT = [
    *(None, "Question - max 120 characters"),
    *(f"Answer {number} - max 75 characters" for number in (1, 2, 3, 4)),
    *("Time limit (sec) - 5, 10, 20, or 240 secs", "Correct answer(s) - choose at least one"),
]
SUMS = "Question,Option 1,Option 2,Option 3,Correct\nHalf of 4?,2,3,1,2\n"


def test_kahoot_counts_positions_even_among_numbers():
    rows = [[None, "Fill this in"], [], KAHOOT]
    rows += [[1, "Half of 4?", 4, 3, 1, 2, 10, 4], [2, "Odd?", 3, 2, 1, 4, 30, 1.3], [3]]
    reading = read(workbook(Quiz=rows))
    assert reading.questions == (
        Question("Half of 4?", ("2",), ("4", "3", "1", "2"), seconds=10),
        Question("Odd?", ("3", "1"), ("3", "2", "1", "4"), seconds=30),
    )
    assert reading.left_out == []


def test_quizizz_with_its_help_row_and_kinds():
    reading = read(
        "Question Text,Question Type,Option 1,Option 2,Correct Answer,Time in seconds,Image Link\n"
        '"Text\n(required)",Type,"One\n(optional)",Two,Which,Seconds,Link\n'
        "A bee is…,Multiple Choice,a bird,an insect,2,45,https://pictures.invalid/bee.png\n"
        "Like it?,Poll,Yes,No,1,20,\n"
        "Bees make…,Fill-in-the-Blank,honey,wax,,20,\n"
    )
    assert reading.questions == (
        Question("A bee is…", ("an insect",), ("a bird", "an insect"), seconds=45),
        Question("Bees make…", ("honey", "wax")),
    )
    assert reading.left_out == [("row 4", "a question of the kind “Poll” has no right answer.")]
    assert reading.understood[-1].startswith("row 3: kept without media")
    assert reading.understood[-1].endswith("is a link, and nothing is fetched.")


def test_blooket_has_line_breaks_in_its_headings():
    text = 'Blooket\nQuestion #,Question Text,Answer 1,"Answer 2\n(Optional)","Time Limit (sec)\n'
    text += '(Max: 300)","Correct Answer(s)\n(Only include Answer #)"\n1,One?,2,1,15,2\n2,,,,,\n'
    assert read(text).questions == (Question("One?", ("1",), ("2", "1"), seconds=15),)


@pytest.mark.parametrize("wrong", ["Incorrect Answer 1,Incorrect Answer 2", "Option 2,Option 3"])
def test_a_right_answer_that_comes_first_is_text_and_is_shuffled(wrong):
    rows = "".join(f"Sum {number}?,2,1,3\n" for number in range(30))
    questions = read(f"Gimkit\nQuestion,Correct Answer,{wrong}\n{rows}").questions
    assert {question.answers for question in questions} == {("2",)}
    assert {question.choices.index("2") for question in questions} == {0, 1, 2}


@pytest.mark.parametrize(
    "text",
    [
        "Question,Choice A,Choice B,Answer\nQ,Oak,Elm,elm",
        "Correct\tAnswer 2\tNotes\tQuestion\tAnswer 1\n2\tElm\t\tQ\tOak",
        "Q,Answer,Answer,Right answer\nQ,Oak,Elm,Option 2",
        "Question,Options,Answer\nQ,Oak|Elm,B) Elm",
        "| Question | A | B | Answer |\n|---|---|---|---|\n| Q | Oak | Elm | b |",
        "Frage;Antwort 1;Antwort 2;Richtige Antwort\nQ;Oak;Elm;2.0",
        "Question;Choix 1;Choix 2;Bonne réponse\nQ;Oak;Elm;B",
        "Pregunta,Opción 1,Opción 2,Respuesta correcta\nQ,Oak,Elm,2",
        "問題,選択肢\uff11,選択肢\uff12,正解\nQ,Oak,Elm,\uff12",
        "سؤال,گزینه الف,گزینه ب,پاسخ صحیح\nQ,Oak,Elm,۲",
    ],
)
def test_columns_are_found_by_their_headings(text):
    assert read(text).questions == (Question("Q", ("Elm",), ("Oak", "Elm")),)


def test_an_answer_that_reads_two_ways_is_asked_about():
    with pytest.raises(AmbiguousAnswersError, match=r"row 2: the answer “2” .* position of “3”"):
        read(SUMS)
    assert answers(SUMS, answers_are="text") == [("2",)]
    assert answers(SUMS, answers_are="position") == [("3",)]


@pytest.mark.parametrize(
    ("other_row", "meant"),
    [("Tree?,Oak,Cod,Ant,Oak", "2"), ("Legs?,4,6,8,8", "2"), ("Tree?,Oak,Cod,Ant,1", "3")],
)
def test_other_rows_settle_it(other_row, meant):
    assert answers(SUMS + other_row)[0] == (meant,)


@pytest.mark.parametrize(
    "text",
    [
        SUMS + "Tree?,Oak,Cod,Ant,A",
        SUMS + "Tree?,Oak,Cod,Ant,1\nFish?,Oak,Cod,Ant,Cod",
        SUMS + "Both ways?,1,2,3,3",
        "Question,A,B,C,Answer\nVitamin in limes?,C,A,B,C",
    ],
)
def test_other_rows_that_do_not_settle_it(text):
    with pytest.raises(AmbiguousAnswersError):
        read(text)


def test_among_answers_in_text_a_missing_number_is_no_position():
    text = "Question,A,B,Answer\nTree?,Oak,Cod,Oak\nHalf of 4?,4,8,2\nFish?,Oak,Cod,Eel"
    with pytest.raises(AmbiguousAnswersError):
        read(text)
    reading = read(text, answers_are="text")
    assert [question.text for question in reading.questions] == ["Tree?"]
    assert reading.left_out == [
        ("row 3", "its answer “2” is none of its choices."),
        ("row 4", "its answer “Eel” is none of its choices."),
    ]


def test_a_round_is_named_once_or_is_a_sheet():
    first = [["Round", "Q", "A", "Points"], [None, "Year?", 1815.0, 3], ["Late", "Sum?", "=1+1"]]
    first += [[None, "Is ice cold?", True, "lots"], ["Round 3: Last"], [None, "End?", 0.1 + 0.2]]
    notes, second = [["Bring pens"]], [["Question", "Answer"], ["Sea?", "Salt"]]
    reading = read(workbook(["Old"], Early=first, Notes=notes, Water=second, Old=second))
    assert reading.questions == (
        Question("Year?", ("1815",), round="Early", points=3),
        Question("Sum?", ("=1+1",), round="Late"),
        Question("Is ice cold?", ("True",), ("True", "False"), round="Late"),
        Question("End?", ("0.3",), round="Last"),
        Question("Sea?", ("Salt",), round="Water"),
    )
    assert [place for place, _ in reading.left_out] == ["sheet “Notes”"]
    assert reading.understood[-1].startswith("sheet “Early”, row 4: took 1 for “lots”")


@pytest.mark.parametrize("write", [ods, xls])
def test_other_workbooks_open_as_packs_and_as_class_lists(write):
    assert answers(write([["Question", "Answer"], ["Café?", "Coffee"]])) == [("Coffee",)]
    assert names(write([["Name"], *([name] for name in BOTH)])) == BOTH


def with_a_cell_at(place):
    book, file = Workbook(), io.BytesIO()
    for at, text in {"A1": "Question", "B1": "Answer", "A2": "Q", "B2": "Elm", place: "x"}.items():
        book.active[at] = text
    book.save(file)
    return file.getvalue()


def test_a_far_off_cell_takes_no_memory():
    assert answers(with_a_cell_at("XFD1048576")) == [("Elm",)]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "there are no questions"),
        ("Question,Answer\nWho?,", "no questions in it. row 2: it has no right answer"),
        ("Question,Answer\nWho, then?,Me", "more cells than headings"),
        ("Question,Answer\nWho?,#NAME?", "spreadsheet's error"),
        ('Question,Answer\n"Who?,Me\nWhy?,So', "line 2: a quotation mark"),
        ("Question,Answer,Answer 2\nWho?,Me,You", "which answer is right"),
        ("Question,Answer 1,Answer 2\nWho?,Me,You", "which answer is right"),
        ("Question,A,B,C,Answer\nTree?,Oak,Cod,Ant,0\nFish?,Oak,Cod,Ant,1", "from 1"),
        ("Tree?,Oak,Cod,Ant\nFish?,Cod,Oak,Ant", "no layout fits"),
        ("Who?\tMe\n" * 500_001, "20,000 questions"),
        ("%PDF-1.7", "not a quiz"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not a quiz"),
        (workbook(Quiz=[KAHOOT])[:-200], "damaged"),
        (with_a_cell_at("A1048576"), "cells below row"),
        (ods([["Q", "A"] * 10], 'table:number-rows-repeated="1000000"'), "repeat too much"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(content, complaint):
    with pytest.raises(InputError, match=f"^quiz.csv: .*{complaint}"):
        read(content, "quiz.csv")


def test_the_account_is_in_the_language_of_the_page():
    reading = read_pack(b"Question,Answer\nWho?,Me\nWhy?,", "q.csv", None, Words(LANGUAGES["ja"]))
    assert reading.left_out == [("3行目", "正解がありません。")]


@pytest.mark.sweep
def test_the_limit_of_questions_is_exact():
    text = "Question,Answer\n" + "Who?,Me\n" * 20_000
    assert len(read(text).questions) == 20_000
    with pytest.raises(InputError, match="20,000 questions"):
        read(text + "Why?,So")
