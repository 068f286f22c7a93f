"""Reads the JSON of the Open Trivia Database, which the host has saved as a file."""

import html

import msgspec

from buzzbox.errors import InputError
from buzzbox.packs.checking import check_count
from buzzbox.packs.formats.keys import true_or_false
from buzzbox.packs.formats.tables import mixed
from buzzbox.packs.reading import Findings
from buzzbox_engines.questions import Question

Value = str | int | float | bool


class _Result(msgspec.Struct):
    question: str
    correct_answer: Value
    incorrect_answers: list[Value] | None = None
    category: str | None = None


class _Response(msgspec.Struct):
    results: list[msgspec.Raw]


def read_trivia(text: str, found: Findings) -> None:
    _ = found.words
    try:
        response = msgspec.json.decode(text, type=_Response | list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(_("this is not Open Trivia's JSON: {why}.", why=str(error))) from None
    results = response.results if isinstance(response, _Response) else response
    check_count(len(results), _)
    for number, raw in enumerate(results, 1):
        place = _("question {number}", number=number)
        try:
            found.add(place, _question(msgspec.json.decode(raw, type=_Result)))
        except (msgspec.DecodeError, RecursionError) as error:
            found.leave_out(place, f"{error}.")


def _question(result: _Result) -> Question:
    values = (result.question, result.category or "", result.correct_answer)
    texts = (html.unescape(str(value)) for value in (*values, *(result.incorrect_answers or ())))
    text, category, right, *wrong = texts
    question = Question(text, (right,), round=category)
    if not wrong or {right, *wrong} == {"True", "False"}:
        return true_or_false(question)
    return Question(text, (right,), mixed(text, (right, *wrong)), category)
