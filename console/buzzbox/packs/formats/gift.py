"""Reads Moodle's GIFT format: `::title:: question {=right ~wrong#feedback}`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.packs.formats.cards import media_in, without_html
from buzzbox.packs.reading import Findings
from buzzbox_engines.questions import Question

GIFT_ANSWERS = re.compile(r"\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)\s*+[}#])")

# While a question is parsed, its escaped signs are hidden as surrogates, which no text holds.
_ESCAPED = "\\~=#{}:n"
_SHOW = {0xD800 + at: " " if sign == "n" else sign for at, sign in enumerate(_ESCAPED)}
_PARTS = re.compile(
    r"\s*+(?:::.*?::)?+\s*+(?:\[(html|moodle|plain|markdown)])?([^{}]*)\{([^{}]*)}([^{}]*)",
    re.DOTALL,
)
_ANSWER = re.compile(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~#]*)[^=~]*")
_NUMBER = r"\s*(-?\d{1,20}(?:\.\d{1,20})?)\s*"
_NUMERIC = re.compile(rf"{_NUMBER}(?:(:|\.\.){_NUMBER})?")
_CATEGORY_LEVEL = re.compile(r"\$\w+\$|top")


def read_gift(text: str, found: Findings) -> None:
    round_ = ""
    for number, block in _blocks(text):
        if block.startswith("$CATEGORY:"):
            round_ = block.partition(":")[2].rstrip("/ \t").rpartition("/")[2].strip()
            round_ = "" if _CATEGORY_LEVEL.fullmatch(round_) else round_
            continue
        try:
            question = _question(block, found.words)
        except InputError as error:
            found.leave_out(found.line(number), str(error))
        else:
            found.add(found.line(number), replace(question, round=round_))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Yields each question or category with its line. A blank line ends one, unless in braces."""
    text = re.sub(r"\\([\\~=#{}:n])", lambda sign: chr(0xD800 + _ESCAPED.index(sign[1])), text)
    start, lines, is_open, is_answered, after_a_gap = 0, list[str](), False, False, False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("//"):
            after_a_gap |= not line
            continue
        is_a_category = line.startswith("$CATEGORY:")
        goes_on = line[0] in "=~#}" if is_open else line[0] == "{" and not is_answered
        if lines and (
            is_a_category or (after_a_gap and not goes_on) or (is_answered and "{" in line)
        ):
            yield start, "\n".join(lines)
            lines, is_open, is_answered = [], False, False
        after_a_gap = False
        if is_a_category:
            yield number, line.translate(_SHOW)
            continue
        start = start if lines else number
        lines.append(line)
        if "{" in line or "}" in line:
            is_open = line.rfind("{") > line.rfind("}")
            is_answered = not is_open
    if lines:
        yield start, "\n".join(lines)


def _question(block: str, _: Words) -> Question:
    if not (parts := _PARTS.fullmatch(block)):
        raise InputError(_("it needs its answers in one pair of braces."))
    markup, before, body, after = parts.groups("")

    def shown(text: str) -> str:
        text = re.sub(r"^\s*\[(html|moodle|plain|markdown)]", "", text).translate(_SHOW)
        return (without_html(text) if markup == "html" else text).strip()

    text = f"{before}_____{after}" if after.strip() else before
    media = media_in(text.translate(_SHOW)) if markup == "html" else ""
    question = Question(shown(text), (), media=media.removeprefix("@@PLUGINFILE@@/"))
    body = body.partition("####")[0].strip()
    if not body:
        raise InputError(_("an essay question has no right answer."))
    if (truth := body.partition("#")[0].strip().upper()) in ("T", "TRUE", "F", "FALSE"):
        return replace(question, answers=(str(truth[0] == "T"),), choices=("True", "False"))
    if body.startswith("#"):
        return _numeric(question, body[1:].strip(), _)
    entries = _ANSWER.findall(body if body[0] in "=~" else f"={body}")
    has_choices = any(sign == "~" for sign, _weight, _text in entries)
    if not has_choices and any("->" in text for _sign, _weight, text in entries):
        raise InputError(_("a matching question cannot be played."))
    choices = tuple(shown(text) for _sign, _weight, text in entries) if has_choices else ()
    return replace(question, answers=tuple(map(shown, _right(entries))), choices=choices)


def _right(entries: list[tuple[str, str, str]]) -> list[str]:
    """Part of the marks makes an answer right only where no answer earns them all."""
    weights = [float(weight or (100 if sign == "=" else 0)) for sign, weight, _ in entries]
    least = 100 if max(weights, default=0) >= 100 else 0.001
    return [text for weight, (*_, text) in zip(weights, entries, strict=True) if weight >= least]


def _numeric(question: Question, body: str, _: Words) -> Question:
    """Reads `1822:5`, or `1817..1827`. Of several margins, the narrowest holds."""
    answers, margins = [], []
    for text in _right(_ANSWER.findall(body if body.startswith("=") else f"={body}")):
        if not (numeric := _NUMERIC.fullmatch(text)):
            raise InputError(_("its answer is not a number."))
        value, margin = Decimal(numeric[1]), Decimal(numeric[3] or 0)
        if numeric[2] == "..":
            value, margin = (value + margin) / 2, (margin - value) / 2
        answers.append(f"{value:f}")
        margins.append(abs(margin))
    narrowest = min(margins, default=0)
    return replace(question, answers=tuple(answers), margin=f"{narrowest:f}" if narrowest else "")
