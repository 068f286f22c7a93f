"""Importing flash cards, Moodle's formats, Open Trivia's JSON and typed quizzes."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox.errors import InputError
from buzzbox.packs.checking import checked_question
from buzzbox.packs.importing import AmbiguousAnswersError
from buzzbox_engines.questions import Question
from tests.console.packs.files import answers, read

TRUTHS = ("True", "False")
TREE = Question("Which is a tree?", ("Elm",))
AMONG = Question("Which is a tree?", ("Elm",), ("Cod", "Elm"))


def test_quizlet_cards_stay_as_they_were_typed():
    assert read('"Hund\tdog, hound\nwahr\ttrue\n<b>\tbold').questions == (
        Question('"Hund', ("dog, hound",)),
        Question("wahr", ("true",)),
        Question("<b>", ("bold",)),
    )


def test_anki_loses_its_html_and_its_own_columns():
    text = "```\n#separator:Semicolon\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
    text += 'g1;Maps::Asia;"Capital of<br><i>Nepal</i>&nbsp;?";Kathmandu [sound:k.mp3];hills\n'
    text += "g2;Maps::Asia;{{c1::Tokyo::city}} is in {{c2::Japan}};;\n```"
    assert read(text).questions == (
        Question("Capital of Nepal ?", ("Kathmandu",), round="Asia"),
        Question("_____ is in Japan", ("Tokyo",), round="Asia"),
    )


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("::t:: Which is a tree? {\n~Cod#A fish.\n\n=Elm#Yes\n####Well done\n}", AMONG),
        ("Which is a tree? {~%50%Cod =Elm}", AMONG),
        ("[html]<p>Which is a <b>tree</b>?</p>{~%-100%Cod ~%100%Elm}", AMONG),
        ("Which is a tree?\n// a comment\n{=Elm =%50%Oak}", TREE),
        ("Odd? {~%50%1 ~2 ~%50%3}", Question("Odd?", ("1", "3"), ("1", "2", "3"))),
        ("Ice is hot. {F#No}", Question("Ice is hot.", ("False",), TRUTHS)),
        ("An {=elm =oak} is a tree.", Question("An _____ is a tree.", ("elm", "oak"))),
        (r"Is \{1\} \= x\: y? {=\#1 =\~a\\}", Question("Is {1} = x: y?", ("#1", "~a\\"))),
        ("When? {#1815:5}", Question("When?", ("1815",), margin="5")),
        ("How far? {#1..2}", Question("How far?", ("1.5",), margin="0.5")),
        ("When? {# =1815:0 =%50%1815:2}", Question("When?", ("1815",))),
        ("$CATEGORY: $course$/top/Wood\nOak? {T}", Question("Oak?", ("True",), TRUTHS, "Wood")),
    ],
)
def test_gift(text, question):
    assert read(text).questions == (question,)


def test_gift_leaves_out_what_cannot_be_played():
    reading = read("Pair. {=a -> b =c -> d}\n\nWrite. {}\n\nOpen {=a\n\nOak? {T}\nCod? {F}")
    assert [question.text for question in reading.questions] == ["Oak?", "Cod?"]
    assert reading.left_out == [
        ("line 1", "a matching question cannot be played."),
        ("line 3", "an essay question has no right answer."),
        ("line 5", "it needs its answers in one pair of braces."),
    ]


def test_open_trivia():
    result = {"category": "Art &amp; Craft", "question": "It&#039;s wet.", "correct_answer": "True"}
    results = [{**result, "incorrect_answers": ["False"]}, {"question": "Lost?"}]
    reading = read(json.dumps({"response_code": 0, "results": results}))
    assert reading.questions == (Question("It's wet.", ("True",), TRUTHS, "Art & Craft"),)
    assert [place for place, _ in reading.left_out] == ["question 2"]
    with pytest.raises(InputError, match="not Open Trivia's JSON"):
        read('{"results": [')


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("1. Which is\n\n   a tree?\n\n   > Elm", TREE),
        ("# Quiz night\n**1)** Which is a tree?\n- **Answer:** Elm", TREE),
        ("Q: Which is a tree?\nA: Elm", TREE),
        ("Q1. Which is a tree?\nAnswer:\nElm", TREE),
        ("1.\tWhich is a tree?\nAnswer:\tElm", TREE),
        ("1. Which is a tree? Answer: Elm", TREE),
        ("Which is a tree?\nA. Cod\nB. Elm\nANSWER: B", AMONG),
        ("Which is a tree?\n\na) Cod\n\nb) Elm\n\nAnswer: b) Elm", AMONG),
        ("Which is a tree?\nA: Cod\nB: Elm\nAnswer: Elm", AMONG),
        ("1. Which is a tree?\n1) Cod\n2) Elm\nAnswer: 2", AMONG),
        ("First?\nA) B\nB) A\nANSWER: B", Question("First?", ("A",), ("B", "A"))),
        ("One?\nA) 2\nB) 1\nANSWER: 1", Question("One?", ("1",), ("2", "1"))),
        ("1. Ice is hot.\nA: false", Question("Ice is hot.", ("False",), TRUTHS)),
        ("1. Is {=x} <b>?\nA: =1+1", Question("Is {=x} <b>?", ("=1+1",))),
        ("問1\uff1a木は\uff1f\n答え\uff1aニレ", Question("木は\uff1f", ("ニレ",))),
    ],
)
def test_a_typed_question(text, question):
    reading = read(text)
    assert (reading.questions, reading.left_out) == ((question,), [])


def test_a_typed_quiz_has_rounds_and_accounts_for_its_lines():
    text = (
        "Bring a pen\n\nRound 1 Wood\n1. Lost?\n2. Tree?\nA: Elm\n\n## Sea\n1. Fish?\nA: Cod\nA: x"
    )
    reading = read(text)
    assert reading.questions == (
        Question("Tree?", ("Elm",), round="Wood"),
        Question("Fish?", ("Cod",), round="Sea"),
    )
    assert [place for place, _ in reading.left_out] == ["line 1", "line 4", "line 11"]


def test_numbered_choices_that_are_numbers_are_asked_about():
    text = "Half of 2?\n1) 2\n2) 1\nAnswer: 1"
    with pytest.raises(AmbiguousAnswersError):
        read(text)
    assert answers(text, answers_are="text") == [("1",)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = "1. Wer hat größere Füße als der Bär?\r\nAntwort: Der Löwe\r\n"
    assert answers(text.encode(encoding)) == [("Der Löwe",)]


PIECES = ["Question", "Answer", "Correct", "Option 1", "A", "B", "1", "2", "1. ", "A. ", "Answer: "]
PIECES += ["## ", "#separator:", "#html:", "\x1b", "{=", "{#", *',,;\t\n\n\n"{}=~#%\\:?> ²']


@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_anything_gives_good_questions_or_a_message(content):
    try:
        questions = read(content).questions
    except InputError:
        return
    assert questions
    assert questions == tuple(map(checked_question, questions))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Q1. Which is a tree?\nA1. Elm", TREE),
        ("1) Which is a tree? - Elm", TREE),
        ("1. Which is a tree?\na) Cod  b) Elm\nAnswer: b", AMONG),
        ("1. Which is a tree?\na) Cod\nb) Elm *", AMONG),
    ],
)
def test_other_ways_that_people_type_a_quiz(text, question):
    assert read(f"{text}\n\n2. Who?\nAnswer: Me").questions[0] == question


def test_a_typed_question_with_no_answer_is_quoted_with_its_cure():
    assert read("1. Who? Name both.\n2. Why?\nAnswer: Fun").left_out == [
        ("line 1", "“Who? Name both.” has no line such as “Answer: …” after it.")
    ]
