"""Defines `buzzbox class`, which imports, lists, reports on and erases classes."""

import json
import os
import re
import sys
from pathlib import Path

import click

from buzzbox.cli.flags import (
    BoxFlag,
    check_writable,
    data_folder,
    force_flag,
    global_flag,
    has_a_terminal,
    json_flag,
    show,
)
from buzzbox.errors import InputError
from buzzbox.i18n.languages import ENGLISH, LANGUAGES, Language, Words
from buzzbox.textfiles import quoted, read_bytes

class_argument = click.argument("class_name", metavar="CLASS")


@click.group("class", no_args_is_help=False)
def group() -> None:
    """Class lists, reports on who needs help, and quiz answers."""


@group.command("import")
@click.argument("file", type=Path)
@click.option("--name", required=True, metavar="CLASS", help="The class to make or update.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="COLUMN",
    help="The heading or number of the names' column. Twice for given name and family name.",
)
@click.option("--sheet", metavar="TITLE", help="The sheet of a workbook that lists the class.")
@click.option("--encoding", metavar="NAME", help="Such as cp1250, if names come out wrong.")
def import_(
    file: Path, name: str, columns: tuple[str, ...], sheet: str | None, encoding: str | None
) -> None:
    """Read a class list: CSV, TSV, xlsx, xls, ods, or one name a line.

    Importing again updates the class, and keeps its records.
    """
    from buzzbox.classroom.enrolment import enrol
    from buzzbox.classroom.importing import class_name_from, enrolment_in_words
    from buzzbox.classroom.rosters.roster import Hints, read_roster
    from buzzbox.classroom.rosters.sheets import LIMIT_MB
    from buzzbox.storage.database import opened

    name = class_name_from(name)
    roster = read_roster(
        read_bytes(file, LIMIT_MB), str(file), Hints(columns, sheet, encoding, name)
    )
    with opened(data_folder()) as db:
        enrolment = enrol(db, name, roster.entries)
    for sentence in (*roster.understood, *enrolment_in_words(enrolment, roster.entries, Words())):
        show(sentence)


@group.command("list")
@click.argument("class_name", metavar="[CLASS]", required=False)
@json_flag("Print a list of objects.")
def list_(class_name: str | None, as_json: bool) -> None:
    """List a class's pupils, or all the classes."""
    from buzzbox.classroom.classes import classes, find_class, members_of
    from buzzbox.classroom.importing import left_in_words
    from buzzbox.storage.database import opened_to_read

    rows: list[dict[str, object]]
    with opened_to_read(data_folder()) as db:
        if class_name is None:
            sizes = {c.name: sum(not m.has_left for m in members_of(db, c.id)) for c in classes(db)}
            rows = [{"name": name, "pupils": size} for name, size in sizes.items()]
            lines = [f"{name}: {_pupils(size)}" for name, size in sizes.items()]
            remark = "" if sizes else "There are no classes yet. `buzzbox class import` makes one."
        else:
            members = members_of(db, find_class(db, class_name).id)
            present = [member for member in members if not member.has_left]
            rows = [{"name": m.name, "id": m.school_id, "label": m.label} for m in present]
            lines = [member.label for member in present]
            remark = left_in_words([member for member in members if member.has_left], Words())
    for line in [json.dumps(rows)] if as_json else lines:
        show(line)
    if remark:
        click.echo(remark, err=True)


@group.command()
@class_argument
@click.option(
    "--out",
    metavar="FILE",
    type=Path,
    help="A .html, .csv or .xlsx file. At a terminal, CLASS.html unless given.",
)
@force_flag
@click.pass_obj
def report(box: BoxFlag, class_name: str, out: Path | None, force: bool) -> None:
    """Write a report on who needs help with what."""
    from buzzbox.classroom.classes import find_class
    from buzzbox.classroom.report import FORMATS, summarise
    from buzzbox.storage.database import opened_to_read

    if out is None and not has_a_terminal():  # a script must choose where children's names go
        raise InputError("give --out FILE, which ends in .html, .csv or .xlsx.")
    out = out or Path(re.sub(r"^[-.]+|[/\\:*?\"<>|\s]+", "_", class_name) + ".html")
    if (write := FORMATS.get(out.suffix.lower())) is None:
        raise InputError(
            f"{out}: a report's name must end in .html, .csv or .xlsx. For a PDF, print the .html."
        )
    language = _language_of(box) if out.suffix.lower() == ".html" else ENGLISH
    with opened_to_read(data_folder()) as db:
        found = find_class(db, class_name)
        check_writable(out, force=force)
        summary = summarise(db, found)
    _write_privately(out, write(summary, language))
    click.echo(f"Wrote {out}.", err=True)


@group.command()
@class_argument
@click.option("--out", required=True, metavar="FILE", type=Path, help="A .xlsx or .csv file.")
@force_flag
@click.pass_obj
def answers(box: BoxFlag, class_name: str, out: Path, force: bool) -> None:
    """Write each pupil's answers to the packs that they played."""
    from buzzbox.classroom.answers import FORMATS, ClassAnswers
    from buzzbox.classroom.classes import find_class
    from buzzbox.storage.database import opened_to_read

    if (write := FORMATS.get(out.suffix.lower())) is None:
        raise InputError(f"{out}: a spreadsheet's name must end in .xlsx or .csv.")
    with opened_to_read(data_folder()) as db:
        found = find_class(db, class_name)
        check_writable(out, force=force)
        stored = ClassAnswers.read(db, found.id)
    _write_privately(out, write(stored, _language_of(box)))
    empty = "" if stored.quizzes else f" It has only headings: {found.name} has played no pack yet."
    click.echo(f"Wrote {out}.{empty}", err=True)


@group.command()
@class_argument
@click.argument("pupil_name", metavar="[PUPIL]", required=False)
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(class_name: str, pupil_name: str | None, yes: bool) -> None:
    """Erase a pupil, or a whole class, and their answers."""
    from buzzbox.classroom import forgetting
    from buzzbox.classroom.classes import find_class
    from buzzbox.storage.database import FILE, opened, opened_to_read

    folder = data_folder()
    copies = ", ".join(path.name for path in forgetting.damaged_copies(folder))
    with (opened if (folder / FILE).exists() else opened_to_read)(folder) as db:
        try:
            found = find_class(db, class_name)
            pupil = None if pupil_name is None else forgetting.find_pupil(db, found, pupil_name)
        except forgetting.AmbiguousError:
            raise
        except InputError:
            forgetting.scrub(db, folder)  # in case the last attempt got no further than deleting
            if not forgetting.damaged_copies_hold(folder, name := pupil_name or class_name):
                raise
            _confirm(what := f"the damaged files that hold {quoted(name)} ({copies})", yes)
            forgetting.erase_damaged_copies(folder)
        else:
            what = f"{pupil.label} of {found.name}" if pupil else f"every pupil of {found.name}"
            what += ", with their answers"
            if copies:
                what += f", and the damaged files {copies}"
            _confirm(what, yes)
            forgetting.forget(db, folder, found.id, pupil.id if pupil else None)
    click.echo(f"Erased {what}. Delete any class lists and reports that you saved.", err=True)


def _pupils(count: int) -> str:
    return "1 pupil" if count == 1 else f"{count:,} pupils"


def _language_of(box: BoxFlag) -> Language:
    chosen: Language | None = global_flag("lang")
    if chosen is None and (config := box.or_the_usual().named()):
        return LANGUAGES[config.lang]
    return chosen or ENGLISH


def _confirm(what: str, yes: bool) -> None:
    if yes:
        return
    click.echo(f"Erase {what}? This cannot be undone. [y/N] ", nl=False, err=True)
    if (sys.stdin.readline() if sys.stdin else "").strip().lower() not in ("y", "yes"):
        click.echo(err=True)
        raise InputError("nothing was erased. Answer y, or give --yes.")


def _write_privately(path: Path, content: bytes) -> None:
    """Writes a file that only its owner can read, since a report is about children."""
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}.") from None
