"""Tells what each column of a table holds from its heading, in six languages."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from buzzbox.packs.exporting import EXACT_HEADING
from buzzbox.sheets.rows import Row

_VOCABULARY = {
    "question": "question|questions|question text|q|prompt|clue|term|front|frage|fragen|fragetext"
    "|begriff|vorderseite|énoncé|intitulé|terme|recto|pregunta|preguntas|enunciado|término"
    "|問題|問題文|質問|問|設問|クイズ|単語|用語|سوال|سؤال|پرسش|متن سوال|متن پرسش|صورت سوال",
    "answer": "answer|answers|ans|answer text|definition|back|antwort|antworten|rückseite|réponse"
    "|réponses|rép|verso|respuesta|respuestas|resp|definición|答え|答|こたえ|回答|解答|意味|پاسخ|جواب",
    "correct": "correct|right|key|answer key|solution|lösung|richtig|korrekt|bonne réponse"
    "|bonnes réponses|corrigé|solución|correcta|correcto|正解|正答|正解番号|کلید|درست|صحیح",
    "also": "also right|also accept|also|accept|accepted answers|accepted answer|alternative answer"
    "|alternative answers|alternate answer|auch richtig|別解",
    "choice": "choice|choices|option|options|opt|alternative|alternatives|answer choice"
    "|answer choices|answer option|answer options|auswahl|optionen|möglichkeit|antwortmöglichkeit"
    "|antwortmöglichkeiten|antwortoption|choix|proposition|propositions|opción|opciones"
    "|alternativa|選択肢|選択|گزینه|گزینه\u200c\u0647\u0627",
    "wrong": "wrong|incorrect|distractor|distractors|falsch|leurre|誤答|不正解|غلط|نادرست",
    "type": "type|question type|typ|fragetyp|type de question|tipo|tipo de pregunta|種類|形式"
    "|問題形式|نوع|نوع سوال",
    "round": "round|round name|category|topic|section|theme|runde|kategorie|thema|manche|catégorie"
    "|tour|ronda|categoría|tema|ラウンド|カテゴリ|カテゴリー|ジャンル|分野|دور|دسته|دسته بندی"
    "|مرحله|موضوع",
    "points": "points|point|pts|score|marks|punkte|punkt|puntos|puntuación|点|点数|得点|配点"
    "|ポイント|امتیاز|نمره",
    "seconds": "seconds|secs|sec|time|timer|duration|sekunden|zeit|secondes|temps|durée|segundos"
    "|tiempo|秒|秒数|時間|ثانیه|زمان",
    "media": "media|media file|file|image|image link|image url|image file|picture|photo|audio|sound"
    "|clip|medien|datei|bild|ton|média|fichier|son|medios|archivo|imagen|foto|sonido|画像|写真"
    "|音声|メディア|ファイル|تصویر|عکس|صدا|رسانه|فایل",
    "margin": "margin|tolerance|toleranz|marge|margen|tolerancia|誤差|許容誤差|خطای مجاز",
}
# A longer heading is known by a word in it. The first that matches counts.
_TELLING_WORDS = {
    "": r"explan|feedback|comment|hint|erklär|explica|解説|توضیح",
    "wrong": r"incorrect|wrong|false answer|falsch|mauvaise|fausse|不正解|誤答|間違|نادرست|غلط",
    "correct": r"\bcorrect|right answer|right option|richtig|korrekt|bonne|正解|正しい|درست|صحیح",
    "seconds": r"^time (limit|in)|^zeit(limit| in)|de temps|^temps |tiempo|制限時間|زمان",
}
_LOOKALIKES = str.maketrans("\u064a\u0643\u200c_", "\u06cc\u06a9  ")  # Arabic for Persian letters
_HINT = re.compile(
    r"\(.*?(\)|$)|\[.*?\]|\s[-\u2013\u2014]\s.*|[:,].*|\b(max|choose|only include)\b.*|[*.?¿]"
)
_INDEXED = re.compile(r"(.*?)[ #-]*(\d{1,2}|(?<![a-z])[a-h]|(?<= )(?:الف|ب|ج|د))")
_LETTERS = ("abcdefgh", ("الف", "ب", "ج", "د"), "アイウエオカ")

Numbered = list[tuple[int, int]]  # each heading's number, or 0, and its column


class Columns(NamedTuple):
    """Says where each part of a question is, by column from 0."""

    question: int
    answers: list[int]
    choices: list[int]  # in the order of their headings' numbers, with -1 for one that is missing
    wrong: list[int]
    others: dict[str, int]  # by kind, such as "points"
    is_a_template: bool  # of a tool whose right answers are positions
    is_exact: bool  # Buzzbox wrote it


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Drops the differences of case, width and accent."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LOOKALIKES))
    return " ".join("".join(c for c in letters if not "\u0300" <= c <= "\u036f").split())


_KINDS = {plain(word): kind for kind, words in _VOCABULARY.items() for word in words.split("|")}
_TELLING = {kind: re.compile(plain(words)) for kind, words in _TELLING_WORDS.items()}


def position_of_letter(letter: str) -> int | None:
    """Counts from 1."""
    return next((list(each).index(letter) + 1 for each in _LETTERS if letter in list(each)), None)


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> tuple[str, int]:
    """Gives the kind of a column, and its number if it has one: "Option B" is choice 2."""
    if len(heading) > 200:
        return "", 0
    whole, first_line = plain(heading), plain(heading.partition("\n")[0])
    for text in (whole.strip("()"), _HINT.sub("", whole), _HINT.sub("", first_line)):
        text, number = " ".join(text.split()), 0
        if text not in _KINDS and (indexed := _INDEXED.fullmatch(text)):
            text, number = indexed[1], position_of_letter(indexed[2]) or int(indexed[2])
        elif position := position_of_letter(text):
            text, number = "", position
        if number and text in ("", "a"):
            return "choice", number
        if text in _KINDS:
            return _KINDS[text], number
    short = len(text.split()) <= 5 and "?" not in whole
    return next((k for k, words in _TELLING.items() if short and words.search(text)), ""), number


def headings_in(row: Row) -> int:
    """Counts the headings that we know in it, if they are over questions and answers."""
    kinds = [_meaning(cell)[0] for cell in row.filled]
    answered = {"answer", "correct", "choice"} & set(kinds)
    return sum(map(bool, kinds)) if answered and "question" in kinds else 0


def columns_of(headings: Row, body: list[Row]) -> Columns:
    """`answers` is empty if no heading says which choice is right."""
    found: dict[str, Numbered] = defaultdict(list)
    for at, heading in enumerate(headings.cells):
        kind, number = _meaning(heading)
        if kind == "answer" and number:
            kind = "numbered answer"
        found[kind].append((number, at))

    def places(kind: str) -> list[int]:
        return [at for _, at in sorted(found[kind])]

    def length(column: int) -> int:
        return sum(len(row.at(column)) for row in body[:20])

    def is_numbering(column: int) -> bool:
        return not any(row.at(column).strip("0123456789.Q") for row in body[:20])

    answers, choices, wrong = _roles(found)
    kinds = ("type", "round", "points", "seconds", "media", "margin")
    others = {kind: max(places(kind), key=length) for kind in kinds if found[kind]}
    text = plain(" ".join(headings.cells))
    is_a_template = "seconds" in others and bool(
        re.search(r"correct answer\(s\)|choose at least one|answer #", text)  # Kahoot, Blooket
        or all(words in text for words in ("question text", "question type", "option 1"))  # Quizizz
    )
    return Columns(
        min(places("question"), key=lambda at: (is_numbering(at), at)),
        [at for _, at in answers] + places("also") if answers else [],
        _in_order(choices),
        [at for _, at in wrong],
        others,
        is_a_template,
        EXACT_HEADING in headings.cells,
    )


def _roles(found: dict[str, Numbered]) -> tuple[Numbered, Numbered, Numbered]:
    """Tells the right answers, the choices and the wrong answers, since "Answer" may be any."""
    plain_answers, correct, wrong = found["answer"], found["correct"], found["wrong"]
    choices = found["choice"] or found["numbered answer"]
    first = min((number for number, _ in choices), default=None)
    if not found["choice"] and (len(plain_answers) > 1 or (plain_answers and first == 2)):
        return correct, plain_answers + choices, wrong  # Answer, Answer 2, Correct
    if not choices:
        return (correct or plain_answers) if wrong else (plain_answers or correct), [], wrong
    if not (answers := correct or plain_answers):
        return (choices, [], wrong) if len(choices) == 1 == first else ([], choices, wrong)  # Q, A
    if first == 2:  # Correct answer, Option 2, Option 3
        return answers, [], wrong + choices
    return answers, choices, wrong


def _in_order(choices: Numbered) -> list[int]:
    by_number = dict(choices)
    if len(by_number) < len(choices) or 0 in by_number:
        return [at for _, at in choices]
    return [by_number.get(number + 1, -1) for number in range(max(by_number, default=0))]
