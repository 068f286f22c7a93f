"""What an import asks about, refuses and reports."""

import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox.errors import InputError
from tests.console.classroom.rosters import BOTH, names, read, workbook


def archive(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(f"xl/{name}.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Mia,Fable\nNoah,Tale", ("1", "2")),
        ("Ukoo,Jina\nFable,Mia\nTale,Noah", ("jina", "Ukoo")),
        ("Who,Score\nMia Fable,3\nNoah Tale,4", ("Who",)),
        ("Name,Name\nPat Fable,Mia Fable\nKim Tale,Noah Tale", ("2",)),
        ("Surname,Kid\nFable,Mia\nTale,Noah", ("Kid", "Surname")),
        ("Parent name,Kid\nPat Fable,Mia Fable\nKim Tale,Noah Tale", ("Kid",)),
    ],
)
def test_it_asks_for_a_column_rather_than_guess(text, columns):
    with pytest.raises(InputError, match=r"^list.csv, line 1: .*The columns are 1 '.*--column"):
        read(text)
    assert names(text, *columns) == BOTH


@pytest.mark.parametrize(
    ("column", "complaint"),
    [("Nmae", "no column 'Nmae'"), ("9", "no column '9'"), ("2", "never"), ("Password", "never")],
)
def test_a_column_that_cannot_be_used(column, complaint):
    with pytest.raises(InputError, match=complaint):
        read("Name,Mother's name,Password\nMia Fable,Pat Fable,sesame", column)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "no pupils"),
        (b"First name,Last name\n,\n", "no pupils"),
        (b"Name,Role\nTina Teach,Teacher", "no pupils.*staff"),
        (b"m@s.test\nn@s.test", "no pupils"),
        (b"Parent name\nPat Fable", "--column"),
        (b'Name,Age\nMia,6\n"Noah,7\nZoe,6', "line 3: a quotation mark"),
        (b"Name,Age\nMia,6\nTale, Noah,7", "line 3: there are more cells"),
        (b"Zo\xc3\xab\nJos\xe9", "line 2: this is not UTF-8"),
        (b"Mia\nJos\xef\xbf\xbd", "line 2: .* lost a letter"),
        (b"Mia\n" + b"x" * 501, "line 2: a name is over"),
        ("Mia".encode("utf-16")[:-1], "cut short"),
        (b"%PDF-1.7\nMia", "not a list"),
        (b'[{"name": "Mia"}]', "not a list"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a list"),
        (b"\xd0\xcf\x11\xe0....", "old Office file"),
        (archive(document="Mia"), "not an .xlsx"),
        (archive(workbook="<broken"), "damaged"),
        (archive(workbook='<!DOCTYPE a [<!ENTITY b "c">]><a/>'), "entities"),
        (workbook(List=[["Mia"]])[:-200], "damaged"),
        (workbook(List=[["Name", "Age"], ["Mia", 6], ["=D3&E3", 7]]), "row 3: .*formula"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(data, complaint):
    with pytest.raises(InputError, match=f"^list.csv.*{complaint}"):
        read(data)


@pytest.mark.sweep
def test_the_limits():
    assert len(names("Name\n" + "Mia\n" * 2000)) == 2000
    for data, limit in (
        ("Mia\n" * 2001, "2,000 pupils"),
        ("Name,Age\n" + "Mia,6\n" * 500_000, "2,000 pupils"),
        ("Mia" + "\n" * 5_000_000, "5 MB"),
        (archive(workbook=bytes(21_000_000)), "unpacks"),
    ):
        with pytest.raises(InputError, match=limit):
            read(data)


def test_the_sheet_is_found_or_asked_for():
    oak, elm = ([["Name"], [name]] for name in BOTH)
    assert names(workbook(["Old"], Old=elm, Help=[["Fill it in"]], Staff=elm, Oak=oak)) == BOTH[:1]
    two = workbook(Oak=oak, Elm=elm)
    assert names(two, sheet="elm") == names(two, class_name="Elm") == BOTH[1:]
    with pytest.raises(InputError, match="Give --sheet: 'Oak', 'Elm'"):
        read(two)
    with pytest.raises(InputError, match="no sheet 'Ash'"):
        read(two, sheet="Ash")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Nr", "1 2"), ("ID", "7 7"), ("UPN", "m@s.test n@s.test"), ("UPN", "1.2E+11 1.3E+11")],
)
def test_what_is_not_kept_as_an_id(heading, cells):
    rows = map(",".join, zip([heading, *cells.split()], ["Name", *BOTH], strict=True))
    assert read("\n".join(rows)).entries == tuple((name, None, None) for name in BOTH)


def test_it_accounts_for_every_line():
    text = (
        "Oak class\nUPN;Name;Role;Class\n1;Tina;Teacher;2B\n2;Sam;;2B\n3;Sam;;2C\n3;Sam;;2C\n4;;;"
    )
    assert read(text).understood == (
        "Read a table with semicolons.",
        "Took names from 'Name', and ids from 'UPN'. Nothing else is kept.",
        "Left out line 1: titles or other sections.",
        "Left out line 3: staff or parents.",
        "Left out line 6: the same pupil again.",
        "Left out line 7: no name.",
        "2 pupils are called 'Sam'. They are kept apart.",
    )


PIECES = ["Name", "Surname", "ID", "Role", "Mia", "1", "2. ", "é", "\x1b", *',,;\t\n\n\n" ']


@given(
    st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from([(), ("1",), ("Name", "2")]),
)
def test_anything_gives_clean_names_or_a_message(data, columns):
    try:
        found = names(data, *columns)
    except InputError:
        return
    assert found
    assert all(name == name.strip() != "" and not {"\x1b", "\n"} & set(name) for name in found)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_large_export(encoding):
    rows = "".join(f"Mia Fable,{'x' * 300}\n" for _ in range(1000))
    roster = read(f"Name,Note\n{rows}Zoë Müller,\n".encode(encoding))
    assert roster.entries[-1].name == "Zoë Müller"
