"""Writes a pack as a spreadsheet, or as a .zip with its media, which imports as the same pack."""

import io
import zipfile

from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.packs.checking import IN_ENGLISH, checked_media_name, excerpt
from buzzbox.packs.store import Pack, PackStore
from buzzbox.sheets.writing import as_csv, as_workbook

SUFFIXES = (".xlsx", ".csv", ".zip")
EXACT_HEADING = "Answer (exact text)"  # tells the reader to take each cell as it stands

Table = list[list[str | int]]


def exported(pack: Pack, store: PackStore, suffix: str) -> bytes:
    match suffix.lower():
        case ".xlsx":
            return as_workbook({"Questions": _table(pack)})
        case ".csv":
            return as_csv(_table(pack))
        case ".zip":
            return _archive(pack, store)
    raise InputError("a pack is exported as .xlsx, .csv or .zip.")


def what_is_lost(pack: Pack, suffix: str, _: Words = IN_ENGLISH) -> str:
    """Says that the file will lack the pack's media, or else gives an empty string."""
    if not pack.files or suffix.lower() == ".zip":
        return ""
    return _("Only .zip keeps media. Pictures and clips left out: {count}.", count=len(pack.files))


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


def _archive(pack: Pack, store: PackStore) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        archive.writestr("questions.csv", as_csv(_table(pack)), zipfile.ZIP_DEFLATED)
        for name, stored in pack.files.items():
            if (path := store.media_path(stored)) is None:
                raise InputError(f"“{excerpt(name)}” is gone from the data folder. Export a .csv.")
            archive.write(path, checked_media_name(name))
    return file.getvalue()
