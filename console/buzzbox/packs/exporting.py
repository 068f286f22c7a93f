"""Writes a pack as a spreadsheet, or as a .zip with its media, which imports as the same pack."""

import csv
import io
import re
import zipfile

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.packs.checking import IN_ENGLISH, checked_media_name, excerpt
from buzzbox.packs.store import Pack, PackStore

SUFFIXES = (".xlsx", ".csv", ".zip")
EXACT_HEADING = "Answer (exact text)"  # tells the reader to take each cell as it stands

# Where Excel splits at semicolons, it ignores our quotes and would begin a cell there.
_FORMULA = r"""(?=[' "]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
_UNGUARDED, _GUARDED = re.compile(f"(^|;){_FORMULA}"), re.compile(f"(^|;)'{_FORMULA}")
_WIDEST_COLUMN = 60

Table = list[list[str | int]]


def exported(pack: Pack, store: PackStore, suffix: str) -> bytes:
    match suffix.lower():
        case ".xlsx":
            return _workbook(_table(pack))
        case ".csv":
            return _csv(_table(pack))
        case ".zip":
            return _archive(pack, store)
    raise InputError("a pack is exported as .xlsx, .csv or .zip.")


def what_is_lost(pack: Pack, suffix: str, _: Words = IN_ENGLISH) -> str:
    """Says that the file will lack the pack's media, or else gives an empty string."""
    if not pack.files or suffix.lower() == ".zip":
        return ""
    return _("Only .zip keeps media. Pictures and clips left out: {count}.", count=len(pack.files))


def unguarded(cell: str) -> str:
    """Takes off the apostrophe that stops a spreadsheet from running a cell of our CSV."""
    return _GUARDED.sub(r"\1", cell)


def _table(pack: Pack) -> Table:
    choices = max((len(question.choices) for question in pack.questions), default=0)
    answers = max((len(question.answers) for question in pack.questions), default=1)
    headings: list[str | int] = ["Round", "Question", EXACT_HEADING]
    headings += [f"Also right {number}" for number in range(1, answers)]
    headings += [f"Choice {number + 1}" for number in range(choices)]
    table = [[*headings, "Points", "Seconds", "Media", "Margin"]]
    for q in pack.questions:
        texts = (q.round, q.text, *_padded(q.answers, answers), *_padded(q.choices, choices))
        table.append([*texts, q.points, q.seconds, q.media, q.margin])
    return table


def _padded(texts: tuple[str, ...], length: int) -> tuple[str, ...]:
    return texts + ("",) * (length - len(texts))


def _csv(table: Table) -> bytes:
    """Excel needs the byte order mark to know that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows((_UNGUARDED.sub(r"\1'", str(c)) for c in row) for row in table)
    return text.getvalue().encode("utf-8-sig")


def _workbook(table: Table) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*table, strict=True), 1):
        width = min(max(len(str(each)) for each in column) + 2, _WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(value: str | int) -> object:
        if isinstance(value, int) or not value:
            return None if value == "" else value
        # In a workbook, _x0041_ would stand for the letter A.
        made = WriteOnlyCell(sheet, re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value))
        made.data_type = "s"  # or =1+1 would be a formula
        if _UNGUARDED.match(value):
            made.quotePrefix = True  # even once it is edited
        return made

    for row in table:
        sheet.append([cell(value) for value in row])
    book.save(file)
    return file.getvalue()


def _archive(pack: Pack, store: PackStore) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        archive.writestr("questions.csv", _csv(_table(pack)), zipfile.ZIP_DEFLATED)
        for name, stored in pack.files.items():
            if (path := store.media_path(stored)) is None:
                raise InputError(f"“{excerpt(name)}” is gone from the data folder. Export a .csv.")
            archive.write(path, checked_media_name(name))
    return file.getvalue()
