"""`buzzbox history`, `buzzbox replay` and `buzzbox scores`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

from buzzbox.cli.files import data_folder
from buzzbox.cli.request import facts_flag, minutes_and_seconds, print_fact, result_in_words
from buzzbox.errors import InputError
from buzzbox.setup.wording import tell
from buzzbox_engines.contract import Level
from buzzbox_engines.registry import GAMES

if TYPE_CHECKING:
    from buzzbox.storage.history import PastGame

USUAL_LIMIT = 50
LARGEST_ID = 2**63 - 1
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command()
@click.option(
    "--limit",
    type=int,
    default=USUAL_LIMIT,
    metavar="N",
    help=f"How many: {USUAL_LIMIT} unless given, and 0 for all.",
)
@json_flag
def history(limit: int, as_json: bool) -> None:
    """List past games, the latest first."""
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.history import latest_games

    if limit < 0:
        raise InputError(f"--limit cannot be {limit}. Give 0 for all.")
    with opened_to_read(data_folder()) as db:
        games = latest_games(db, limit and min(limit + 1, LARGEST_ID))
    shown = games[: limit or None]
    if as_json:
        rows = [
            {**vars(g), "level": Level(g.level).name.lower(), "finished": g.ending == "finished"}
            for g in shown
        ]
        click.echo(json.dumps(rows, indent=2))
    elif games:
        click.echo(f"{'ID':>6}  {'Started':16}  {'Game':8}  People  Bots  Length  Result")
        for game in shown:
            size = f"{len(game.people):6}  {len(game.bots):4}  {_length(game):>6}"
            click.echo(f"{game.id:6}  {game.started}  {game.game:8}  {size}  {_result(game)}")
    else:
        tell(f"No game has been saved in {data_folder()} yet.")
    if len(games) > len(shown):
        tell(f"These are the latest {limit}. --limit 0 lists all.")


@click.command()
@click.argument("game_id", metavar="ID", type=int)
@facts_flag
def replay(game_id: int, facts: bool) -> None:
    """Show one game press by press, with times and gaps."""
    from buzzbox.cli.replay_text import press_by_press
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.history import game_numbered, standing, steps_of

    with opened_to_read(data_folder()) as db:
        game = game_numbered(db, game_id) if 0 < game_id <= LARGEST_ID else None
        steps = steps_of(db, game_id) if game else []
    if game is None:
        raise InputError(f"there is no game {game_id} in {data_folder()}. See `buzzbox history`.")
    if not steps:
        raise InputError(
            f"game {game_id}'s replay was dropped for room, or erased. Its result: {_result(game)}."
        )
    if standing(steps) is None:
        tell("Some of this game is missing: it was damaged, or the disk was not saving.")
    if facts:
        for fact in (fact for step in steps for fact in step.facts):
            print_fact(fact)
        return
    click.echo(f"Game {game.id}: {game.game}, {game.started}, seed {game.seed}: {_result(game)}")
    click.echo(f"\n{'Time, s':>12}  {'Gap, ms':>11}")
    for line in press_by_press(game, steps):
        click.echo(line)


@click.command()
@json_flag
def scores(as_json: bool) -> None:
    """Show the high scores, of today and of all time."""
    from buzzbox.hardware.system import WallCalendar
    from buzzbox.session.boards import in_words
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.history import best_scores

    periods = {"today": WallCalendar().now().date, "ever": None}
    with opened_to_read(data_folder()) as db:
        boards = [
            (game, period, best)
            for game in GAMES
            for period, day in periods.items()
            if (best := best_scores(db, game.id, day))
        ]
    if as_json:
        rows = [
            {"game": game.id, "period": period, "place": place, "initials": score.initials}
            | {"score": abs(score.rank), "day": score.day, "id": game_id, "seat": seat}
            for game, period, best in boards
            for place, ((game_id, seat), score) in enumerate(best.items(), 1)
        ]
        click.echo(json.dumps(rows, indent=2))
        return
    for game, period, best in boards:
        click.echo(f"{game.id}: {game.contest and game.contest.label} {period}")
        for place, ((game_id, _), score) in enumerate(best.items(), 1):
            value = str(in_words(score))
            click.echo(f"  {place}  {score.initials}  {value:>11}  {score.day}  game {game_id}")
    if not boards:
        tell(f"No high score has been saved in {data_folder()} yet.")


def _length(game: PastGame) -> str:
    return "" if game.length_us is None else minutes_and_seconds(game.length_us)


def _result(game: PastGame) -> str:
    if game.winners is None:
        return game.ending
    by_bots = bool(game.winners) and set(game.winners) <= {*game.bots, *game.stand_ins}
    return result_in_words(game.winners) + " (bot)" * by_bots
