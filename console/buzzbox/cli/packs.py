"""Defines `buzzbox pack`, which imports, lists, exports and removes packs of questions."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli.flags import (
    can_ask,
    check_writable,
    confirm,
    data_folder,
    force_flag,
    json_flag,
    show,
    write_whole,
    yes_flag,
)
from buzzbox.errors import InputError
from buzzbox.textfiles import quoted

if TYPE_CHECKING:
    from buzzbox.packs.reading import AnswersAre, Reading
    from buzzbox.packs.store import Pack, PackStore
    from buzzbox_engines.questions import Question

WAYS: click.Choice[AnswersAre] = click.Choice(["text", "position"])


@click.group("pack", no_args_is_help=False)
def group() -> None:
    """Packs of questions for the quiz."""


@group.command("import")
@click.argument("file", type=Path)
@click.option("--name", metavar="NAME", help="The pack to make: the file's name unless given.")
@click.option(
    "--answers-are", type=WAYS, help="Whether the answer 2 is the choice 2, or the second choice."
)
@click.option("--force", is_flag=True, help="Replace a pack of that name without asking.")
def import_(file: Path, name: str | None, answers_are: AnswersAre | None, force: bool) -> None:
    """Read questions from a file, a .zip or a folder.

    It knows Kahoot, Quizizz, Blooket, Gimkit, Quizlet, Anki, Moodle's Aiken and GIFT, the Open
    Trivia Database, a sheet of your own, and a typed quiz.
    """
    from buzzbox.packs.checking import checked_name
    from buzzbox.packs.store import Pack

    name, store = checked_name(file.absolute().stem if name is None else name), _store()
    reading = _read(file, answers_are)
    old = store.find(name)
    if old and not old.is_a_starter and not force:
        there = f"a pack {quoted(old.name)} of {_questions(old)}"
        if not (can_ask() and click.confirm(f"There is {there}. Replace it?", err=True)):
            raise InputError(f"there is already {there}. --force replaces it.")
    pack = store.save(Pack(name, reading.questions), reading.media)
    for sentence in reading.understood:
        show(sentence)
    for place, why in reading.left_out:
        show(f"Left out {place}: {why}")
    if old and old.is_a_starter:
        show("It hides the starter pack of that name, until you remove it.")
    show(f"Saved {quoted(pack.name)}, with {_questions(pack)}.")


@group.command("list")
@click.argument("name", required=False)
@json_flag("Print a list of objects.")
def list_(name: str | None, as_json: bool) -> None:
    """List a pack's questions with their answers, or all the packs."""
    store = _store()
    if name is None:
        rows = [_pack_as_json(pack) for pack in store.packs()]
        lines = [
            f"{pack.name}: {_questions(pack)}{' (starter, model-written)' * pack.is_a_starter}"
            for pack in store.packs()
        ]
    else:
        questions = store.named(name).questions
        rows, lines = list(map(_question_as_json, questions)), _in_lines(questions)
    for line in [json.dumps(rows)] if as_json else lines:
        show(line)


@group.command()
@click.argument("name")
@click.option("--out", metavar="FILE", type=Path, required=True, help="A .xlsx, .csv or .zip file.")
@force_flag
def export(name: str, out: Path, force: bool) -> None:
    """Write a pack to a file. Only a .zip keeps its media."""
    from buzzbox.packs.exporting import SUFFIXES, exported, what_is_lost

    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"{out}: its name must end in .xlsx, .csv or .zip.")
    store = _store()
    pack = store.named(name)
    check_writable(out, force=force)
    write_whole(out, exported(pack, store, out.suffix))
    click.echo(f"Wrote {out}. {what_is_lost(pack, out.suffix)}".strip(), err=True)


@group.command()
@click.argument("name")
@yes_flag
def remove(name: str, yes: bool) -> None:
    """Remove one of your packs."""
    store = _store()
    pack = store.removable(name)
    if not yes:
        confirm(f"Remove {quoted(pack.name)}, with its {_questions(pack)}?", not_done="removed")
    store.remove(name)
    click.echo(f"Removed {quoted(pack.name)}.", err=True)


def _store() -> PackStore:
    from buzzbox.packs.store import PackStore

    return PackStore(data_folder())


def _read(file: Path, answers_are: AnswersAre | None) -> Reading:
    from buzzbox.packs.importing import AmbiguousAnswersError, read_path

    try:
        return read_path(file, answers_are)
    except AmbiguousAnswersError as error:
        if not can_ask():
            raise InputError(
                f"{error} Which is it? Give --answers-are text or --answers-are position."
            ) from None
        click.echo(error, err=True)
        told: AnswersAre = click.prompt("Which are the answers?", type=WAYS, err=True)
        return read_path(file, told)


def _questions(pack: Pack) -> str:
    return "1 question" if len(pack.questions) == 1 else f"{len(pack.questions):,} questions"


def _pack_as_json(pack: Pack) -> dict[str, object]:
    return {
        "name": pack.name,
        "questions": len(pack.questions),
        "starter": pack.is_a_starter,
        "language": pack.language or None,
        "written_by": "model" if pack.is_a_starter else None,
    }


def _question_as_json(question: Question) -> dict[str, object]:
    return {
        "text": question.text,
        "choices": question.choices,
        "answers": question.answers,
        "round": question.round or None,
        "points": question.points,
        "seconds": question.seconds,
        "media": question.media or None,
        "margin": question.margin or None,
    }


def _in_lines(questions: tuple[Question, ...]) -> list[str]:
    lines, round_ = [], ""
    for number, question in enumerate(questions, 1):
        if question.round != round_:
            round_ = question.round
            lines.append(f"## {round_ or 'No round'}")
        lines.append(f"{number}. {question.text}")
        if question.media:
            lines.append(f"   Media: {question.media}")
        lines += [f"   - {choice}" for choice in question.choices]
        margin = f" (give or take {question.margin})" if question.margin else ""
        lines.append(f"   Answer: {' | '.join(question.answers)}{margin}")
    return lines
