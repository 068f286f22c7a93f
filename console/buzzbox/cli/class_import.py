"""Defines `buzzbox class import`, which at a terminal shows what it would do, and asks."""

from __future__ import annotations

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli.flags import data_folder, has_a_terminal, json_flag, show
from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.textfiles import quoted, read_bytes

if TYPE_CHECKING:
    from buzzbox.classroom.enrolment import Plan
    from buzzbox.classroom.rosters.roster import Commas


@click.command("import")
@click.argument("file", type=Path)
@click.option("--name", required=True, metavar="CLASS", help="The class to make or update.")
@click.option("--add", is_flag=True, help="Keep the pupils whom the list leaves out.")
@click.option("--yes", is_flag=True, help="Do not ask. Likely corrections become renames.")
@click.option("--dry-run", is_flag=True, help="Show what --yes would do, and change nothing.")
@json_flag("Print who joined, left and was renamed, as an object.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="COLUMN",
    help="The heading or number of the names' column. Twice for given name and family name.",
)
@click.option("--sheet", metavar="TITLE", help="The sheet of a workbook that lists the class.")
@click.option("--encoding", metavar="NAME", help="Such as cp1250, if names come out wrong.")
@click.option(
    "--commas",
    type=click.Choice(["split", "turn"]),
    help='Whether "Sam, Ali" is two children, or is turned round into Ali Sam.',
)
def import_(
    file: Path,
    name: str,
    *,
    add: bool,
    yes: bool,
    dry_run: bool,
    as_json: bool,
    columns: tuple[str, ...],
    sheet: str | None,
    encoding: str | None,
    commas: str | None,
) -> None:
    """Read a class list: CSV, TSV, xlsx, xls, ods, or one name a line.

    Importing again updates the class, and keeps its records. At a terminal, it first shows who
    would join, leave and be renamed, and asks.
    """
    from buzzbox.classroom.enrolment import Choices, enrol, plan_for
    from buzzbox.classroom.importing import (
        class_name_from,
        edits_in_words,
        enrolment_in_words,
        warnings_about,
    )
    from buzzbox.classroom.rosters.roster import Hints, read_roster
    from buzzbox.classroom.rosters.sheets import LIMIT_MB
    from buzzbox.storage.database import opened, opened_to_read

    name, data, words = class_name_from(name), read_bytes(file, LIMIT_MB), Words()
    asks = has_a_terminal() and not (yes or dry_run)
    hints = Hints(columns, sheet, encoding, name, None if commas is None else commas == "split")
    roster = read_roster(data, str(file), hints)
    if asks and roster.commas:
        roster = read_roster(data, str(file), replace(hints, split=_are_several(roster.commas)))
    for sentence in roster.understood:
        (_remark if as_json else show)(sentence)
    for sentence in warnings_about(roster, words):
        _remark(sentence)
    if roster.commas:
        _remark("If that is wrong, give --commas split or --commas turn.")

    with opened_to_read(data_folder()) as db:
        plan = plan_for(db, name, roster.entries)
    for sentence in edits_in_words(plan, words):
        _remark(sentence)
    if asks:
        plan = _agreed(plan, name, add)
    else:
        plan = replace(plan, choices=Choices(add, plan.likely_renames if yes or dry_run else {}))
    if dry_run:
        said = [*_plan_in_words(plan, name), "Nothing was changed."]
    else:
        with opened(data_folder()) as db:
            said = enrolment_in_words(enrol(db, name, roster.entries, plan.choices), words)
    for line in [json.dumps(_as_json(plan))] if as_json else said:
        show(line)
    for offer in () if asks else plan.declined:
        _remark(
            f"{quoted(offer.to)} counts as a new pupil, but may be {quoted(offer.member.label)}. "
            "If so, `buzzbox class merge` joins their records."
        )


def _as_json(plan: Plan) -> dict[str, object]:
    guessed = {offer.member for offer in plan.offers if offer.is_guess}
    return {
        "joined": plan.joined,
        "left": [member.name for member in plan.left],
        "renamed": [{"from": m.name, "to": to, "guessed": m in guessed} for m, to in plan.renamed],
    }


def _plan_in_words(plan: Plan, name: str) -> list[str]:
    lines = [
        *(f"  joins    {each}" for each in plan.joined),
        *(f"  renamed  {member.label} -> {to}" for member, to in plan.renamed),
        *(f"  leaves   {member.label}" for member in plan.left),
    ]
    size = len(plan.entries) + len(plan.unlisted) - len(plan.left)
    pupils = "1 pupil" if size == 1 else f"{size:,} pupils"
    return [f"{name} would have {pupils}:", *(lines or ["  nobody joins, leaves or is renamed"])]


def _agreed(plan: Plan, name: str, add: bool) -> Plan:
    """Settles each doubt with the teacher, and then the whole."""
    renames = {
        offer.member.id: _ask(
            f"Is {offer.to} the same child as {offer.member.label}?", offer.is_likely
        )
        for offer in plan.offers
    }
    plan = plan.choosing(just_add=add, renames=renames)
    if plan.left:
        question = f"The list leaves out {len(plan.left)} of {name}. Keep them, and just add to it?"
        plan = plan.choosing(just_add=_ask(question, plan.looks_like_an_addition), renames=renames)
    for line in _plan_in_words(plan, name):
        _remark(line)
    if not _ask("Import?", not plan.left):
        raise InputError("nothing was imported.")
    return plan


def _are_several(commas: Commas) -> bool:
    others = f" The answer goes for all {commas.lines} such lines." if commas.lines > 1 else ""
    several = f"{len(commas.several)} children"
    _remark(f"{quoted(commas.line)} may be {several}, or one called {commas.one}.{others}")
    return _ask(f"Is it {several}?", None)


def _ask(question: str, default: bool | None) -> bool:
    keys = {True: "Y/n", False: "y/N", None: "y/n"}[default]
    while True:
        click.echo(f"{question} [{keys}] ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            click.echo(err=True)
            raise InputError("nothing was imported. Answer the questions, or give --yes.")
        answers = {"y": True, "yes": True, "n": False, "no": False, "": default}
        if (answer := answers.get(line.strip().lower())) is not None:
            return answer


def _remark(line: str) -> None:
    click.echo(line, err=True)
