"""Tells a file's layout from what it holds, whatever its name, and hands it to that reader."""

import re

from buzzbox.errors import InputError
from buzzbox.packs.checking import MOST_QUESTIONS, QUESTIONS_LIMIT_MB, excerpt, too_many
from buzzbox.packs.exporting import EXACT_HEADING
from buzzbox.packs.formats import cards, gift, tables, trivia, typed
from buzzbox.packs.formats.headings import headings_in
from buzzbox.packs.reading import Findings
from buzzbox.sheets.rows import Bounds, Row, Sheet
from buzzbox.sheets.text import SAMPLE, decoded, is_binary, likeliest_separator, told_separator
from buzzbox.sheets.workbooks import OLD_OFFICE, UNCALCULATED, ZIPPED, read_workbook

MOST_ROWS = 2 * MOST_QUESTIONS + 1000  # there may be titles, and an empty row after each question
MOST_LINES = 25 * MOST_QUESTIONS
LONGEST_LINE = 100_000
_JSON = re.compile(r'\s*(\{\s*"|\[\s*\{\s*")')
_A_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil(le)?|hoja|シート) ?\d*", re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # round what was copied from a chat
_MARKDOWN_RULE = re.compile(r"^\|[-:| ]+$", re.MULTILINE)


def read_file(data: bytes, file_name: str, found: Findings) -> None:
    _ = found.words
    bounds = Bounds(MOST_ROWS, 4 * QUESTIONS_LIMIT_MB, too_many(_), counts_lines=False)
    if data.startswith((ZIPPED, OLD_OFFICE)):
        _read_sheets(read_workbook(data, bounds), found)
        return
    text, guess = decoded(data)
    if is_binary(text) or _A_DOCUMENT.match(text[:1000]):
        raise InputError(_("this is not a quiz. Save it as plain text, CSV or .xlsx."))
    if guess:
        said = _("Guessed the encoding {name}. If letters look wrong, save as UTF-8.", name=guess)
        found.understood.append(said)
    text = _CODE_FENCE.sub("", text)
    if _JSON.match(text[:1000]) or (file_name.lower().endswith(".json") and "{" in text[:1000]):
        found.understood.append(_("Read the Open Trivia Database's JSON."))
        trivia.read_trivia(text, found)
        return
    if text.count("\n") > MOST_LINES:
        raise InputError(bounds.too_many)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            why = _("“{text}” is over {most} letters long.", text=line[:20], most=LONGEST_LINE)
            raise InputError(f"{found.line(number)}: {why}")
    _read_text(text, file_name.lower(), bounds, found)


def _read_text(text: str, file_name: str, bounds: Bounds, found: Findings) -> None:
    _ = found.words
    text, told = told_separator(text)
    separator, headings, even_rows = likeliest_separator(text, headings_in)
    if EXACT_HEADING not in text[:100] and cards.ANKI_HEADER.search(text[:1000]):
        found.understood.append(_("Read Anki cards."))
        cards.read_anki(text, separator, bounds, found)
        return
    sample = text[:SAMPLE]
    lines = min(sum(bool(line.strip()) for line in sample.split("\n")), tables.SEARCHED_ROWS)
    braces, answers = len(gift.GIFT_ANSWERS.findall(sample)), typed.count_answer_lines(sample)
    has_tabs = 2 * sample.count("\t") >= lines > 0
    # Lines that are split at commas may be sentences, and tabs may only indent.
    is_a_table = 8 * max(braces, answers) < lines and (has_tabs or 2 * even_rows > lines)
    if not headings and (file_name.endswith(".gift") or (braces > answers and not is_a_table)):
        found.understood.append(_("Read Moodle's GIFT."))
        gift.read_gift(text, found)
    elif not headings and answers and not is_a_table:
        found.understood.append(_("Read a typed quiz."))
        typed.read_typed(text, found)
    else:
        separator = told or ("\t" if has_tabs and not headings else separator)
        text = _MARKDOWN_RULE.sub("", text) if separator == "|" else text
        _read_sheets([Sheet(cards.card_rows(text, separator, bounds))], found)


def _read_sheets(sheets: list[Sheet], found: Findings) -> None:
    """Where several sheets hold questions, each is a round."""
    _ = found.words
    if any(sheet.is_cut for sheet in sheets):
        raise InputError(_("it has cells below row {most}. Delete them.", most=MOST_ROWS))
    sheets = [_with_formulas_as_text(sheet) for sheet in sheets if sheet.rows]
    headings = [tables.headings_of(sheet) for sheet in sheets]
    # Beside a table with headings, two columns are likelier to be scores or notes than cards.
    pairs = [None if any(headings) else cards.card_columns(sheet.rows) for sheet in sheets]
    quizzes = sum(map(bool, headings + pairs))
    if sheets and not quizzes:
        raise InputError(
            _(
                "no layout fits it. A table needs headings such as “Question” and “Answer”, "
                "and a typed quiz needs “Answer:” before each answer."
            )
        )
    found.names_sheets = len(sheets) > 1
    for sheet, row, pair in zip(sheets, headings, pairs, strict=True):
        title = sheet.title or ""
        round_ = title if quizzes > 1 and not _UNNAMED_SHEET.fullmatch(title) else ""
        if row:
            tables.read_table(sheet, row, found, round_)
        elif pair:
            found.understood.append(_("Read cards with no headings: a question, then its answer."))
            cards.read_cards(sheet, pair, found, round_)
        else:
            place = _("sheet “{title}”", title=excerpt(title))
            found.leave_out(place, _("it has no headings such as “Question” and “Answer”."))


def _with_formulas_as_text(sheet: Sheet) -> Sheet:
    def row(number: int, cells: tuple[str, ...]) -> Row:
        return Row(number, tuple(cell.removeprefix(UNCALCULATED) for cell in cells))

    return sheet if sheet.title is None else sheet._replace(rows=[row(*r) for r in sheet.rows])
