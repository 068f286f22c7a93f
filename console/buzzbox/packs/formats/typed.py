"""Reads a quiz that was typed line by line: a pub quiz, plain or in Markdown, or Moodle's Aiken."""

import re
from dataclasses import dataclass, field, replace

from buzzbox.packs.checking import check_count, excerpt
from buzzbox.packs.formats.headings import position_of_letter
from buzzbox.packs.formats.keys import Draft, add_settled, true_or_false
from buzzbox.packs.reading import Findings
from buzzbox_engines.questions import Question

_ANSWER_WORD = (
    r"(?:(?:correct |right )?answer|ans|antwort|lösung|réponse|respuesta|答え?|正解|پاسخ|جواب)"
)
_COLON = r" ?[:\uff1a] ?"
_ANSWER = re.compile(
    rf"(?:[-*] |> ?)?(?:{_ANSWER_WORD}|a\d*){_COLON}(.*)|(?:> ?|a\d+[.)] )(.*)", re.IGNORECASE
)
_ANSWER_AFTER = re.compile(rf"(.+?[?\uff1f؟.!]) ?{_ANSWER_WORD}{_COLON}(.+)", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:(?:q|question|frage|pregunta|問|第|سوال|پرسش) ?(\d{0,5})問? ?[.):\uff1a]"
    r"|(\d{1,5}) ?(?:[.:](?!\d)|[)\uff09\uff0e、]|- )) ?(.*)",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"(?:[-*] )?\(?([a-h]) ?(?:\)|\.(?!\w\.)|:) ?(.+)", re.IGNORECASE)
_ANSWER_AFTER_A_DASH = re.compile(r"(.+[?\uff1f؟]) [-\u2013\u2014] ([^?]+)")
_NEXT_CHOICE = re.compile(r" (?=\(?[b-h]\) )", re.IGNORECASE)
_BULLET = re.compile(r"[-*•] (.+)")
_ROUND = re.compile(
    r"(?:(?:round|runde|manche|ronda|ラウンド|دور) ?(?:\d+|[ivx]+|one|two|three|four|five|six|seven"
    r"|eight|nine|ten)|round(?=:)|第\d+ラウンド)"
    r"(?:(?: ?[-:.\u2013\u2014\uff1a] ?| (?=(?-i:[^a-z])))(.*))?",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(#{1,6})(?: |(?<=##))(.+?)(?: #+)?")
_MEDIA = re.compile(
    rf"!\[[^][]*]\(([^()]+)\)|^(?:picture|image|media|audio|clip){_COLON}(.+\.\w{{3,4}})$",
    re.IGNORECASE,
)
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*]+)\*\*(?!\*)")
_RULE = re.compile(r"([-=*_])\1{2,}")
_QUESTION_MARKS = ("?", "\uff1f", "؟")


@dataclass
class _Entry:
    """Gathers the lines of one question."""

    line: int
    round: str
    text: list[str]
    is_numbered: bool = False
    choices: list[str] = field(default_factory=list)
    labels: str = ""  # of its choices: "letter", "number" or "bullet"
    answer: list[str] | None = None
    media: str = ""


def count_answer_lines(text: str) -> int:
    lines = map(_plain, text.split("\n"))
    return sum(bool(_ANSWER.fullmatch(line) or _ANSWER_AFTER.fullmatch(line)) for line in lines)


def read_typed(text: str, found: Findings) -> None:
    lines = [(number, _plain(line)) for number, line in enumerate(text.split("\n"), 1) if line]
    lines = [(number, line) for number, line in lines if line and not _RULE.fullmatch(line)]
    lines = [(number, part) for number, line in lines for part in _choices_on(line)]
    headings = [line for _, line in lines if _HEADING.fullmatch(line) or _ROUND.fullmatch(line)]
    title = ""
    if lines and lines[0][1].startswith("# ") and sum(h.startswith("# ") for h in headings) == 1:
        title = "" if _ROUND.fullmatch(lines[0][1][2:]) else lines[0][1]
    quiz = _Quiz()
    for at, (number, line) in enumerate(lines):
        if at or not title:
            quiz.take(number, line, lines[at + 1][1] if at + 1 < len(lines) else "")
        check_count(len(quiz.entries) // 2, found.words)  # some may be titles and notes
    check_count(sum(bool(entry.answer) for entry in quiz.entries), found.words)
    add_settled([_draft(entry, found) for entry in quiz.entries], found)


def _plain(line: str) -> str:
    return _BOLD.sub(r"\1", " ".join(line.split()))


def _choices_on(line: str) -> list[str]:
    """Splits "a) Oak b) Ash" into two lines."""
    return _NEXT_CHOICE.split(line) if line.lower().startswith(("a) ", "(a) ")) else [line]


class _Quiz:
    """Sorts lines into questions. What a line is depends on the question that is open."""

    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        self._open: _Entry | None = None
        self._round, self._last_number, self._last_line = "", 0, ""

    def take(self, number: int, line: str, following: str) -> None:
        if (round_ := _round_in(line, following)) is not None:
            self._round, self._open = round_, None
        elif not (self._open and self._continue(self._open, number, line, following)):
            self._begin(number, line)
        self._last_number, self._last_line = number, line

    def _begin(self, number: int, line: str) -> None:
        line = heading[2] if (heading := _HEADING.fullmatch(line)) else line
        numbered = _NUMBERED.fullmatch(line)
        self._open = _Entry(number, self._round, [], is_numbered=bool(numbered))
        self.entries.append(self._open)
        if stray := _ANSWER.fullmatch(line):
            self._open.answer = [stray[1] or stray[2] or ""]
        else:
            _add_text(self._open, numbered[3] if numbered else line)

    def _continue(self, entry: _Entry, number: int, line: str, following: str) -> bool:
        """Adds the line to the open question, unless it begins another."""
        is_adjacent = number == self._last_number + 1
        if entry.answer is None and _add_choice(entry, line, following):
            return True
        if answer := _ANSWER.fullmatch(line):
            is_quote = line[0] == self._last_line[0] == ">" and is_adjacent
            if entry.answer is not None and any(entry.answer) and not is_quote:
                return False
            entry.answer = entry.answer or []
            entry.answer += filter(None, answer.groups())
        elif _NUMBERED.fullmatch(line) or _HEADING.fullmatch(line):
            return False
        elif entry.answer is not None:
            if any(entry.answer) or line.endswith(_QUESTION_MARKS):
                return False
            entry.answer = [line]  # "Answer:" stood on a line by itself
        elif entry.choices:
            if not (is_adjacent and _CHOICE.fullmatch(following) and following[0] not in "aA"):
                return False
            entry.choices[-1] += f" {line}"
        elif is_adjacent or entry.is_numbered or _MEDIA.fullmatch(line):
            _add_text(entry, line)
        else:
            return False
        return True


def round_named_in(line: str) -> str | None:
    """Reads a line such as "Round 2: Rivers"."""
    named = _ROUND.fullmatch(line)
    return (named[1] or line.rstrip(":")) if named else None


def _round_in(line: str, following: str) -> str | None:
    heading = _HEADING.fullmatch(line)
    name = heading[2] if heading else line
    if name.endswith(_QUESTION_MARKS) and not _NUMBERED.fullmatch(following):
        return None
    if named := round_named_in(name):
        return named
    return name if heading and not _ANSWER.fullmatch(following) else None


def _add_text(entry: _Entry, line: str) -> None:
    if media := _MEDIA.search(line):
        entry.media, line = media[1] or media[2], _MEDIA.sub("", line)
    if both := _ANSWER_AFTER.fullmatch(line):
        line, entry.answer = both[1], [both[2]]
    entry.text.append(line)


def _add_choice(entry: _Entry, line: str, following: str) -> bool:
    """Takes a line whose label is the next in turn. "A: …" is the answer, unless B follows."""
    due = len(entry.choices) + 1
    lettered, numbered = _CHOICE.fullmatch(line), _NUMBERED.fullmatch(line)
    if lettered and position_of_letter(lettered[1].lower()) == due:
        second = _CHOICE.fullmatch(following)
        if due == 1 and _ANSWER.fullmatch(line) and not (second and second[1] in "bB"):
            return False
        labels, text = "letter", lettered[2]
    elif numbered and numbered[2] and int(numbered[2]) == due:
        second = _NUMBERED.fullmatch(following)
        is_asked = entry.is_numbered or "".join(entry.text).endswith(_QUESTION_MARKS)
        if line.endswith(_QUESTION_MARKS) or not is_asked or (due == 1 and not second):
            return False
        labels, text = "number", numbered[3]
    elif (bullet := _BULLET.fullmatch(line)) and not _ANSWER.fullmatch(line):
        labels, text = "bullet", bullet[1]
    else:
        return False
    if entry.labels not in ("", labels):
        return False
    entry.labels = labels
    entry.choices.append(text)
    return True


def _draft(entry: _Entry, found: Findings) -> Draft:
    place, answer, choices = found.line(entry.line), " ".join(entry.answer or ()), entry.choices
    if len(choices) == 1 and not answer:  # "Q. …" and then "A. …"
        answer, choices = choices[0], []
    text, starred = (
        " ".join(entry.text),
        [c.removesuffix(" *") for c in choices if c.endswith(" *")],
    )
    if not (answer or choices) and (both := _ANSWER_AFTER_A_DASH.fullmatch(text)):
        text, answer = both.groups()
    question = Question(text, (), tuple(choices), entry.round, media=entry.media)
    if not answer and starred:
        choices = [choice.removesuffix(" *") for choice in choices]
        return Draft(place, replace(question, answers=tuple(starred), choices=tuple(choices)))
    if not answer:
        _ = found.words
        why = _("“{text}” has no line such as “Answer: …” after it.", text=excerpt(text))
        return Draft(place, question, why_not=why)
    if not choices:
        return Draft(place, true_or_false(replace(question, answers=(answer.strip(),))))
    if entry.labels == "letter":
        at = position_of_letter(answer.strip("(). ").lower()) or 0
        if 0 < at <= len(choices):  # the label, even if the choices are letters too
            return Draft(place, replace(question, answers=(choices[at - 1],)))
        if answer in choices or answer.isdecimal():  # nothing here is labelled with a number
            return Draft(place, replace(question, answers=(answer,)))
    return Draft(place, question, (answer,) if answer else ())
