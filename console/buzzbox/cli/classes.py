"""Defines `buzzbox class`, which imports, lists, edits, reports on and erases classes."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli.class_import import import_
from buzzbox.cli.flags import (
    BoxFlag,
    all_games,
    check_writable,
    confirm,
    data_folder,
    force_flag,
    global_flag,
    has_a_terminal,
    json_flag,
    show,
    yes_flag,
)
from buzzbox.errors import InputError
from buzzbox.i18n.languages import ENGLISH, LANGUAGES, Language, Words
from buzzbox.textfiles import quoted

if TYPE_CHECKING:
    from sqlite3 import Connection

    from buzzbox.classroom.classes import Class

class_argument = click.argument("class_name", metavar="CLASS")
pupil_argument = click.argument("pupil_name", metavar="PUPIL")
reading_flag = click.option("--reading", metavar="TEXT", help="How the name is said.")


@click.group("class", no_args_is_help=False)
def group() -> None:
    """Class lists, reports on who needs help, and quiz answers."""


group.add_command(import_)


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


def _file_flags(formats: str, usual: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    about = f"A {formats} file. At a terminal, {usual} unless given."
    out = click.option("--out", metavar="FILE", type=Path, help=about)
    return lambda command: class_argument(out(force_flag(command)))


@group.command()
@_file_flags(".html, .csv or .xlsx", "CLASS.html")
def report(class_name: str, out: Path | None, force: bool) -> None:
    """Write a report on who needs help with what."""
    _write("report", (".html", ".csv", ".xlsx"), class_name, out, force)


@group.command()
@_file_flags(".xlsx or .csv", "CLASS-answers.xlsx")
def answers(class_name: str, out: Path | None, force: bool) -> None:
    """Write each pupil's answers to the packs that they played."""
    _write("answers", (".xlsx", ".csv"), class_name, out, force)


@group.command()
@_file_flags(".html", "CLASS-worksheets.html")
@click.option("--need", metavar="NEED", help="Only this need, such as crossing_tens.")
def worksheets(class_name: str, out: Path | None, force: bool, need: str | None) -> None:
    """Write a worksheet for each pupil with a need, and a key."""
    _write("worksheets", (".html",), class_name, out, force, need)


@group.command()
@_file_flags(".html", "CLASS-notes.html")
def notes(class_name: str, out: Path | None, force: bool) -> None:
    """Write a page for each pupil's parents."""
    _write("notes", (".html",), class_name, out, force)


@group.command()
@_file_flags(".html", "CLASS-badges.html")
def badges(class_name: str, out: Path | None, force: bool) -> None:
    """Write a sheet of the pupils' animal badges, with names."""
    _write("badges", (".html",), class_name, out, force)


@group.command("follow-up")
@class_argument
@click.option(
    "--need",
    metavar="NEED",
    help="Such as crossing_tens. Unless given, the need that most pupils have.",
)
@click.pass_obj
def follow_up(box: BoxFlag, class_name: str, need: str | None) -> None:
    """Play a short lesson on a need, with the pupils who have it."""
    from buzzbox.classroom.classes import find_class
    from buzzbox.classroom.lesson import Focus, StartLesson
    from buzzbox.classroom.summary import summarise
    from buzzbox.cli.play import from_the_lobby
    from buzzbox.storage.database import opened_to_read

    with opened_to_read(data_folder()) as db:
        summary = summarise(db, find_class(db, class_name))
    chosen = summary.group_with(need)
    focus = Focus(chosen.need.key, chosen.year, tuple(pupil.id for pupil, _ in chosen.pupils))
    game = next(each for each in all_games() if each.follow_ups)
    from_the_lobby(box, StartLesson(game.id, summary.class_id, focus=focus))


def _write(
    what: str,
    suffixes: tuple[str, ...],
    class_name: str,
    out: Path | None,
    force: bool,
    need: str | None = None,
) -> None:
    """Writes one of a class's documents. The first suffix is the usual one."""
    from buzzbox.classroom.classes import find_class
    from buzzbox.classroom.documents import Document
    from buzzbox.classroom.quizzes import quizzes_of
    from buzzbox.classroom.summary import summarise
    from buzzbox.storage.database import opened_to_read

    endings = " or ".join(filter(None, (", ".join(suffixes[:-1]), suffixes[-1])))
    if out is None and not has_a_terminal():  # a script must choose where children's names go
        raise InputError(f"give --out FILE, which ends in {endings}.")
    if (suffix := out.suffix.lower() if out else suffixes[0]) not in suffixes:
        pdf = " For a PDF, print the .html." if ".html" in suffixes else ""
        raise InputError(f"{out}: the name must end in {endings}.{pdf}")
    is_in_english = what == "report" and suffix != ".html"
    language = ENGLISH if is_in_english else _language_of(click.get_current_context().obj)
    document, remark = Document(what, suffix), ""
    with opened_to_read(data_folder()) as db:
        found = find_class(db, class_name)
        if what == "worksheets":
            named = summarise(db, found).group_with(need)  # or it says which needs there are
            document = document._replace(need=need and named.need.key)
        elif what == "answers" and not quizzes_of(db, found.id):
            remark = f" It has only headings: {found.name} has played no pack yet."
        check_writable(out := out or Path(document.file_name(found)), force=force)
        content = document.write(db, found, language, all_games())
    _write_privately(out, content)
    click.echo(f"Wrote {out}.{remark}", err=True)


@group.command()
@class_argument
@click.argument("name")
@reading_flag
def add(class_name: str, name: str, reading: str | None) -> None:
    """Add a pupil, or bring back one who has left."""
    from buzzbox.classroom import editing

    with _editing(class_name) as (db, found):
        _tell(editing.add(db, found, name, reading or "", Words()))


@group.command()
@class_argument
@click.argument("names", metavar="[PUPIL] NEW_NAME", nargs=-1, required=True)
@reading_flag
def rename(class_name: str, names: tuple[str, ...], reading: str | None) -> None:
    """Rename a pupil, or the class.

    With --reading and no new name, only set how the pupil's name is said.
    """
    from buzzbox.classroom import editing
    from buzzbox.classroom.forgetting import find_pupil

    if len(names) > 2:
        raise InputError('give a pupil and a new name, each in quotes: "Jon Lee" "John Lee".')
    with _editing(class_name) as (db, found):
        if len(names) == 1 and reading is None:
            if editing.pupils_called(db, found, names[0]):
                raise InputError(f"{quoted(names[0])} is a pupil. Give their new name after it.")
            _tell(editing.rename_class(db, found, names[0], Words()))
        else:
            pupil = find_pupil(db, found, names[0])
            name = names[1] if len(names) == 2 else pupil.name
            _tell(editing.rename(db, found, pupil, name, reading, Words()))


@group.command()
@class_argument
@pupil_argument
@click.argument("new_class")
def move(class_name: str, pupil_name: str, new_class: str) -> None:
    """Move a pupil to another class, with their answers."""
    from buzzbox.classroom import editing
    from buzzbox.classroom.classes import find_class
    from buzzbox.classroom.forgetting import find_pupil

    with _editing(class_name) as (db, found):
        pupil = find_pupil(db, found, pupil_name)
        _tell(editing.move(db, found, pupil, find_class(db, new_class), Words()))


@group.command()
@class_argument
@pupil_argument
def leave(class_name: str, pupil_name: str) -> None:
    """Mark a pupil as having left. Their answers stay."""
    from buzzbox.classroom import editing
    from buzzbox.classroom.forgetting import find_pupil

    with _editing(class_name) as (db, found):
        _tell(editing.leave(db, found, find_pupil(db, found, pupil_name), Words()))


@group.command()
@class_argument
@pupil_argument
@click.argument("into")
@yes_flag
def merge(class_name: str, pupil_name: str, into: str, yes: bool) -> None:
    """Join two records of one child, under the name INTO."""
    from buzzbox.classroom import editing
    from buzzbox.classroom.forgetting import find_pupil

    with _editing(class_name) as (db, found):
        pupil, kept = find_pupil(db, found, pupil_name), find_pupil(db, found, into)
        if pupil != kept:
            _confirm(f"{pupil.label} into {kept.label}", yes, "Merge", "merged")
        _tell(editing.merge(db, found, pupil, kept, Words()))


@group.command()
@class_argument
@click.argument("pupil_name", metavar="[PUPIL]", required=False)
@yes_flag
def forget(class_name: str, pupil_name: str | None, yes: bool) -> None:
    """Erase a pupil, or a whole class, and their answers."""
    from buzzbox.classroom import forgetting
    from buzzbox.classroom.classes import find_class
    from buzzbox.storage.database import opened_to_edit

    folder = data_folder()
    copies = ", ".join(path.name for path in forgetting.damaged_copies(folder))
    with opened_to_edit(folder) as db:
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


@contextmanager
def _editing(class_name: str) -> Iterator[tuple["Connection", "Class"]]:
    from buzzbox.classroom.classes import find_class
    from buzzbox.storage.database import opened_to_edit

    with opened_to_edit(data_folder()) as db:
        yield db, find_class(db, class_name)


def _tell(sentences: list[str]) -> None:
    show(" ".join(sentences))


def _pupils(count: int) -> str:
    return "1 pupil" if count == 1 else f"{count:,} pupils"


def _language_of(box: BoxFlag) -> Language:
    chosen: Language | None = global_flag("lang")
    if chosen is None and (config := box.or_the_usual().named()):
        return LANGUAGES[config.lang]
    return chosen or ENGLISH


def _confirm(what: str, yes: bool, verb: str = "Erase", done: str = "erased") -> None:
    if not yes:
        confirm(f"{verb} {what}? This cannot be undone.", not_done=done)


def _write_privately(path: Path, content: bytes) -> None:
    """Writes a file that only its owner can read, since a report is about children."""
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}.") from None
