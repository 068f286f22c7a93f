"""Works out which choices are right from a key such as 2, B, "1,3" or the choice's own text.

Where the choices are themselves numbers or letters, a key can be read two ways. The other
questions or the layout may settle which is meant. If they do not, the host is asked.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.text import tidy
from buzzbox.packs.checking import excerpt, not_a_choice
from buzzbox.packs.formats.headings import plain, position_of_letter
from buzzbox.packs.reading import AmbiguousAnswersError, AnswersAre, Findings
from buzzbox_engines.questions import Question, number_in

_TRUTHS = (
    *(("True", "False"), ("Wahr", "Falsch"), ("Vrai", "Faux"), ("Verdadero", "Falso")),
    *(("○", "\u00d7"), ("درست", "نادرست"), ("صحیح", "غلط")),
)
_TRUTH_PAIRS = {word.casefold(): (word, pair) for pair in _TRUTHS for word in pair}
_PREFIX = re.compile(r"(option|answer|choice|antwort|reponse|respuesta|opcion|選択肢|گزینه) ?")
_BETWEEN = re.compile(r"(?:[\s,.;:/&+|()、،]|\b(?:and|und|et|y|or|و)\b)+")
_LABELLED = re.compile(r"\(?(\w)\s?[.):-]?\s+\(?(.+?)\)?")


class Draft(NamedTuple):
    """Holds a question whose right choices are not yet known. An empty choice keeps its place."""

    place: str
    question: Question
    keys: tuple[str, ...] = ()  # none if the question has its answers already
    why_not: str = ""  # why it is left out, whatever its key


class _Key(NamedTuple):
    """Holds both readings of a key. One that cannot be is empty."""

    as_text: tuple[str, ...]
    as_position: tuple[str, ...]
    kind: str  # "number" or "letter" if it looks like a position, and otherwise "text"
    is_doubtful: bool  # the choices look like positions too


def true_or_false(question: Question) -> Question:
    """Gives two choices to a question whose only answer is True or False."""
    if len(question.answers) == 1 and not any(question.choices):
        answer = question.answers[0].casefold().rstrip(".")
        if answer in _TRUTH_PAIRS:
            word, pair = _TRUTH_PAIRS[answer]
            return replace(question, answers=(word,), choices=pair)
    return question


def add_settled(drafts: Sequence[Draft], found: Findings, *, positions_usual: bool = False) -> None:
    """Adds the questions of one table or text, whose keys are taken to be written alike."""
    _ = found.words
    keys = [[_read(key, draft.question.choices) for key in draft.keys] for draft in drafts]
    if not positions_usual and found.answers_are != "text":
        _refuse_counting_from_zero(drafts, keys, _)
    seen = {
        key.kind if key.as_position else "text"
        for each in keys
        for key in each
        if key.kind == "text" or bool(key.as_text) != bool(key.as_position)
    }
    for draft, readings in zip(drafts, keys, strict=True):
        answers, why_not = list(draft.question.answers), draft.why_not
        for written, key in zip(draft.keys, readings, strict=True):
            meant = key.as_text or key.as_position
            if key.is_doubtful and key.as_text != key.as_position:
                way = found.answers_are or _way(key.kind, seen, positions_usual)
                if way is None and key.as_position:
                    raise _question(draft.place, written, key, _)
                meant = key.as_position if way == "position" else key.as_text
            answers += meant
            if not meant:
                why_not = not_a_choice(written, _)
        if why_not:
            found.leave_out(draft.place, why_not)
        else:
            found.add(draft.place, replace(draft.question, answers=tuple(answers)))


def _way(kind: str, seen: set[str], positions_usual: bool) -> AnswersAre | None:
    """`seen` has the kinds of the keys that could be read in only one way."""
    if positions_usual:
        return None if seen == {"text"} else "position"
    if seen == {"text"}:
        return "text"
    return "position" if seen == {kind} else None


def _question(place: str, written: str, key: _Key, _: Words) -> AmbiguousAnswersError:
    return AmbiguousAnswersError(
        _(
            "{place}: the answer “{key}” may be a choice's text, or the position of “{other}”.",
            place=place,
            key=excerpt(written),
            other=excerpt(", ".join(key.as_position)),
        )
    )


def _refuse_counting_from_zero(drafts: Sequence[Draft], keys: list[list[_Key]], _: Words) -> None:
    """Read from 1, such a table would have the wrong answer to every question."""
    zeros, by_position = [], False
    for draft, readings in zip(drafts, keys, strict=True):
        choices = list(filter(None, draft.question.choices))
        for written, key in zip(draft.keys, readings, strict=True):
            if key.kind == "number" and not key.as_text and choices:
                if tidy(choices[-1]) in key.as_position:
                    return
                by_position |= bool(key.as_position)
                zeros += [draft.place] if _number(written) == 0 else []
    if zeros and by_position:
        raise InputError(
            _("{place}: the answer is 0. Count the choices from 1, in every row.", place=zeros[0])
        )


def _read(key: str, choices: Sequence[str]) -> _Key:
    key, choices = tidy(key), [tidy(choice) for choice in choices]
    as_text = _by_text(key, choices)
    text = re.sub(r"^(\d)\.0+$", r"\1", plain(key))
    prefix = _PREFIX.match(text)
    labels = [label for label in _BETWEEN.split(text[prefix.end() if prefix else 0 :]) if label]
    if labels and all(label.isdecimal() and len(label) < 5 for label in labels):
        kind, positions = "number", [int(label) for label in labels]
        alike = any(_number(choice) is not None for choice in choices)
    elif labels and all(map(position_of_letter, labels)):
        kind, positions = "letter", [position_of_letter(label) or 0 for label in labels]
        alike = any(len(choice) == 1 and choice.isalpha() for choice in choices)
    else:
        return _Key(as_text or _by_label_and_text(key, choices), (), "text", is_doubtful=False)
    picked = [choices[at - 1] if 0 < at <= len(choices) else "" for at in positions]
    as_position = tuple(dict.fromkeys(picked)) if all(picked) else ()
    return _Key(as_text, as_position, kind, bool(as_text) or (alike and not prefix))


@lru_cache(maxsize=64)  # each choice is asked about several times in a row
def _number(text: str) -> Fraction | None:
    return number_in(text)


def _by_text(key: str, choices: Sequence[str]) -> tuple[str, ...]:
    if whole := _choice_called(key, choices):
        return (whole,)
    parts = [_choice_called(part.strip(), choices) for part in re.split(r"[,;|、،]", key)]
    return tuple(parts) if len(parts) > 1 and all(parts) else ()


def _choice_called(key: str, choices: Sequence[str]) -> str:
    if key in choices:
        return key
    number, folded = _number(key), key.casefold()
    alike = {
        choice
        for choice in choices
        if choice.casefold() == folded or (number is not None and _number(choice) == number)
    }
    return alike.pop() if len(alike) == 1 else ""


def _by_label_and_text(key: str, choices: Sequence[str]) -> tuple[str, ...]:
    """Reads "B) Venus", if the two agree."""
    if labelled := _LABELLED.fullmatch(key):
        label, choice = plain(labelled[1]), _choice_called(labelled[2], choices)
        at = int(label) if label.isdecimal() else position_of_letter(label)
        if choice and at == choices.index(choice) + 1:
            return (choice,)
    return ()
