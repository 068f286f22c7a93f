"""Collects what the readers find: good questions, their media, and what was left out and why."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.packs.checking import (
    check_count,
    check_media,
    check_media_total,
    checked_media_name,
    checked_question,
)
from buzzbox_engines.questions import Question

AnswersAre = Literal["text", "position"]


class LeftOut(NamedTuple):
    """Says which row, line or file gave no question, and why."""

    place: str
    why: str


@dataclass(frozen=True)
class Reading:
    """Holds the questions of a file, and an account of how it was read."""

    questions: tuple[Question, ...]
    media: Mapping[str, bytes]  # by the names that the questions give
    understood: list[str]  # sentences for the host
    left_out: list[LeftOut]


class AmbiguousAnswersError(InputError):
    """An answer such as 2 may be a choice's text or its position, and only the host knows."""


@dataclass
class Findings:
    """Takes what a reader finds in one file. `fetch` gives the bytes of a file beside it."""

    words: Words
    answers_are: AnswersAre | None
    fetch: Callable[[str], bytes]
    questions: list[Question] = field(default_factory=list)
    media: dict[str, bytes] = field(default_factory=dict)
    understood: list[str] = field(default_factory=list)
    remarks: list[tuple[str, str]] = field(default_factory=list)  # by place, on what was kept
    left_out: list[LeftOut] = field(default_factory=list)
    _refused: dict[str, str] = field(default_factory=dict)  # why, by the file's name
    _media_size: int = 0

    def add(self, place: str, question: Question) -> None:
        """Keeps a good question, even if its picture or clip cannot be had."""
        try:
            checked = checked_question(replace(question, media=""), self.words)
        except InputError as error:
            self.leave_out(place, str(error))
            return
        check_count(len(self.questions) + 1, self.words)
        if question.media:
            checked = replace(checked, media=self._attached(place, question.media))
            check_media_total(self._media_size, self.words)
        self.questions.append(checked)

    def leave_out(self, place: str, why: str) -> None:
        check_count(len(self.left_out), self.words)  # or a huge wrong file would take minutes
        self.left_out.append(LeftOut(place, why))

    def line(self, number: int) -> str:
        _ = self.words
        return _("line {number}", number=number)

    def _attached(self, place: str, name: str) -> str:
        _ = self.words
        if name not in self._refused:
            try:
                if (plain := checked_media_name(name, _)) not in self.media:
                    check_media(plain, data := self.fetch(plain), _)
                    self.media[plain] = data
                    self._media_size += len(data)
                return plain
            except InputError as error:
                self._refused[name] = str(error)
        self.remarks.append((place, _("kept without media: {why}", why=self._refused[name])))
        return ""
