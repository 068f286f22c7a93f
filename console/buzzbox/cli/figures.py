"""Defines `buzzbox figures`, which shows how a kiosk has been played."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from buzzbox.cli import flags
from buzzbox.errors import InputError
from buzzbox.i18n.text import tidy

if TYPE_CHECKING:
    from buzzbox.storage.figures import Figures

LONGEST_BAR = 40


@click.command()
@click.option("--out", metavar="FILE", type=Path, help="Write a spreadsheet, as .xlsx.")
@flags.force_flag
@flags.json_flag("Print JSON.")
def figures(out: Path | None, force: bool, as_json: bool) -> None:
    """Show a kiosk's plays by day and hour, and each question's share of right answers."""
    from buzzbox.sheets.writing import as_workbook
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.figures import read_figures

    if out and as_json:
        raise InputError("give --out or --json, and not both.")
    if out and out.suffix.lower() != ".xlsx":
        raise InputError(f"{out}: the name must end in .xlsx.")
    with opened_to_read(flags.data_folder()) as db:
        found = read_figures(db)
    if not as_json:
        found = found.with_titles(flags.all_games())
    if out:
        flags.check_writable(out, force=force)
        flags.write_whole(out, as_workbook(found.as_tables()))
        click.echo(f"Wrote {out}.", err=True)
    elif as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(found)))
    elif not found.plays:
        click.echo(f"Nobody has played at a kiosk in {flags.data_folder()} yet.")
    else:
        for line in _in_lines(found):
            flags.show(line)


def _in_lines(found: "Figures") -> Iterator[str]:
    from buzzbox.storage.figures import CLOCK_NOT_SET

    days, hours, games = Counter[str](), Counter[str](), Counter[str]()
    for each in found.plays:
        days[each.day or CLOCK_NOT_SET] += each.started
        hours[f"{each.hour:02}:00" if each.day else CLOCK_NOT_SET] += each.started
        games[each.game] += each.started
    for title, counts in ("day", days), ("hour", hours), ("game", games):
        yield f"Plays by {title}"
        most = max(1, *counts.values())
        for name, count in sorted(counts.items()):
            yield f"  {name:<16}{count:>6}  {'#' * round(LONGEST_BAR * count / most)}".rstrip()
    pack = None
    for question in found.questions:
        if question.pack != pack:
            pack = question.pack
            yield f"Right answers in {tidy(pack)}"
        share = f"{question.percent_right:>3}% of {question.answers:<6}"
        yield f"  {share}{tidy(question.question)} ({tidy(question.answer)})"
