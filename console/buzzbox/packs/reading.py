"""Collects what the readers find: good questions, their media, and what was left out and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.packs.checking import (
    MEDIA_FILE_LIMIT_MB,
    check_count,
    check_media,
    check_media_total,
    checked_media_name,
    checked_question,
    excerpt,
)
from buzzbox.packs.folders import Folder
from buzzbox.sheets.rows import Row, Sheet
from buzzbox_engines.questions import Question

AnswersAre = Literal["text", "position"]
MOST_REMARKS = 100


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
    """Takes what a reader finds in one file."""

    words: Words
    answers_are: AnswersAre | None
    folder: Folder
    beside: PurePosixPath = field(default_factory=PurePosixPath)  # where in the folder the file is
    names_sheets: bool = False  # a row's number alone would not say where it is
    questions: list[Question] = field(default_factory=list)
    media: dict[str, bytes] = field(default_factory=dict)
    understood: list[str] = field(default_factory=list)
    remarks: list[tuple[str, str]] = field(default_factory=list)  # by place, on what was kept
    left_out: list[LeftOut] = field(default_factory=list)
    _refused: dict[str, str] = field(default_factory=dict)  # why, by the file's name
    _media_size: int = 0

    def add(self, place: str, question: Question) -> None:
        """Keeps a good question, even if its picture or clip cannot be had."""
        bare = replace(question, media="") if question.media else question
        try:
            checked = checked_question(bare, self.words)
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

    def place_of(self, sheet: Sheet, row: Row) -> str:
        _ = self.words
        if self.names_sheets and sheet.title:
            return _("sheet “{title}”, row {number}", title=excerpt(sheet.title), number=row.number)
        return _("row {number}", number=row.number)

    def merge(self, part: "Findings", file_name: str) -> None:
        """Adds one file of a folder. It has a name here only if it is one of several."""
        _ = self.words

        def placed(place: str) -> str:
            return _.listed([excerpt(file_name), place]) if file_name else place

        def renamed(media: str) -> str:  # two files may each have a cat.png beside them
            return str(part.beside / media) if file_name and media else media

        earlier = set(self.questions)
        questions = (replace(each, media=renamed(each.media)) for each in part.questions)
        self.questions += [question for question in questions if question not in earlier]
        self.media |= {renamed(name): data for name, data in part.media.items()}
        check_count(len(self.questions), _)
        check_media_total(sum(map(len, self.media.values())), _)
        self.understood += part.understood
        self.remarks += [(placed(place), remark) for place, remark in part.remarks]
        self.left_out += [LeftOut(placed(place), why) for place, why in part.left_out]

    def reading(self) -> Reading:
        _ = self.words
        summary = _(
            "Questions: {questions}. Rounds: {rounds}. Pictures and clips: {media}.",
            questions=len(self.questions),
            rounds=len({question.round for question in self.questions} - {""}),
            media=len(self.media),
        )
        said = [*dict.fromkeys(self.understood), summary]
        said += [f"{place}: {remark}" for place, remark in self.remarks[:MOST_REMARKS]]
        if (more := len(self.remarks) - MOST_REMARKS) > 0:
            said.append(_("More remarks like these: {count}.", count=more))
        return Reading(tuple(self.questions), self.media, said, self.left_out)

    def _attached(self, place: str, name: str) -> str:
        _ = self.words
        if name not in self._refused:
            try:
                if (plain := checked_media_name(name, _)) not in self.media:
                    path = str(self.beside / plain)
                    check_media(plain, data := self.folder.read(path, MEDIA_FILE_LIMIT_MB), _)
                    self.media[plain] = data
                    self._media_size += len(data)
                return plain
            except InputError as error:
                self._refused[name] = str(error)
        self.remarks.append((place, _("kept without media: {why}", why=self._refused[name])))
        return ""
