"""Ways to make a class list, and to read one."""

import io

from openpyxl import Workbook

from buzzbox.classroom.rosters.roster import Hints, read_roster

BOTH = ["Mia Fable", "Noah Tale"]


def read(data, *columns, **hints):
    data = data.encode() if isinstance(data, str) else data
    return read_roster(data, "list.csv", Hints(columns, **hints))


def names(data, *columns, **hints):
    return [entry.name for entry in read(data, *columns, **hints).entries]


def workbook(hidden=(), **sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
