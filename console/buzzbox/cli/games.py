"""Defines the commands about games: `games`, `simulate`, `history`, `replay` and `scores`."""

from __future__ import annotations

import json
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import TYPE_CHECKING

import click

from buzzbox.cli import flags
from buzzbox.errors import InputError
from buzzbox.setup.stdio import tell
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level, Outcome
from buzzbox_engines.events import (
    HOST,
    JOIN,
    SECOND,
    Act,
    Event,
    Fact,
    Seat,
    Shown,
    Void,
    first_seats,
)
from buzzbox_engines.options import Value, options_of
from buzzbox_engines.play import AnyGame, GameState, possible_winners, with_variants
from buzzbox_engines.questions import Paper
from buzzbox_engines.words import exact_milliseconds, listed

if TYPE_CHECKING:
    from buzzbox.session.events import Step
    from buzzbox.storage.history import PastGame

USUAL_LIMIT = 50
SCORES_LISTED = 4  # in a line of `history`. Its JSON has them all
LARGEST_ID = 2**63 - 1


@click.command()
@flags.json_flag("Print them as a JSON list.")
def games(as_json: bool) -> None:
    """List the games, with their presets and options."""
    if as_json:
        print(json.dumps([_game_as_json(game) for game in flags.all_games()], indent=2))
    else:
        print("\n\n".join(map(_game_in_words, with_variants(flags.all_games()))))


def _game_as_json(game: AnyGame) -> dict[str, object]:
    return {
        "id": game.name,
        "title": str(game.title),
        "min_seats": game.seats[0],
        "max_seats": game.seats[-1],
        "presets": [{"id": preset.id, "options": preset.options} for preset in game.presets],
        "options": [
            {"name": name, "default": each.default, "allowed": each.allowed, "about": each.about}
            for name, each in options_of(game.options).items()
        ],
        "with_a_pack": game.with_a_pack and _game_as_json(game.with_a_pack),
    }


def _game_in_words(game: AnyGame) -> str:
    typed = f"{game.variant_of} --pack NAME" if game.variant_of else game.id
    lines = [
        f"{typed}: {game.title} ({game.seats_in_words} seats). {game.pitch}",
        f"  presets: {listed(preset.id for preset in game.presets)}",
    ]
    for name, option in options_of(game.options).items():
        setting = f"  {name}={_typed(option.default)}".ljust(28)
        about = f"{option.about} Takes {option.allowed}."
        lines += textwrap.wrap(about, 79, initial_indent=setting, subsequent_indent=" " * 28)
    return "\n".join(lines)


def _typed(value: Value) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


@dataclass
class Tally:
    """Adds up what happened over many simulated games."""

    wins: Counter[int | str] = field(default_factory=Counter)
    facts: Counter[str] = field(default_factory=Counter)
    lengths_us: list[int] = field(default_factory=list)

    def note(self, fact: Fact) -> None:
        why = fact.fields.get("why")
        self.facts[f"{fact.name} ({why})" if why else fact.name] += 1


@click.command()
@flags.game_flags
@click.option("--games", type=click.IntRange(1), default=100, metavar="N", help="How many (100).")
@flags.facts_flag
def simulate(request: flags.Request, games: int, facts: bool) -> None:
    """Have bots play many games on the rules alone, and sum them up.

    Game 1 uses the seed, game 2 the next number, and so on.
    """
    seats, tally = first_seats(request.bot_seats()), Tally()
    _opening(request, seats, request.seed)  # refuse before the bar
    for number in _with_progress(range(1, games + 1), hidden=facts and sys.stdout.isatty()):
        seed = request.seed + number - 1
        opening = _opening(request, seats, seed)
        steps = [opening, *self_play(opening.state, request.level, seed)]
        for fact in (fact for step in steps for fact in step.facts):
            if facts:
                flags.print_fact(fact, number)
            else:
                tally.note(fact)
        winners = steps[-1].state.inner.winners or ()
        tally.wins.update(winners)
        if not {*winners} <= possible_winners(request.game, seats):
            raise InputError(f"{request.game.id}'s winners, {winners}, are not all at the table.")
        tally.lengths_us.append(steps[-1].state.at_us)
    if not facts:
        _report(request, len(seats), tally)


def _opening(request: flags.Request, seats: tuple[Seat, ...], seed: int) -> Outcome[GameState]:
    paper = None
    if pack := request.pack:
        from buzzbox.packs.dealing import ON_PHONES, DealOptions, deal

        rounds = frozenset(pack.rounds[number - 1] for number in request.rounds)
        wishes = DealOptions.of(request.game.read_options(request.options), rounds)
        paper = Paper(pack.name, *deal(pack, wishes, ON_PHONES, {}, seed))
    return GameState.start(request.game, request.options, seats, seed, paper)


def _with_progress(numbers: range, *, hidden: bool) -> Iterable[int]:
    if hidden or not sys.stderr.isatty():
        yield from numbers
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(numbers, description="Playing")


def _report(request: flags.Request, seats: int, tally: Tally) -> None:
    games, lengths_us = len(tally.lengths_us), tally.lengths_us
    level = request.level.name.lower()
    played = f"{games} game{'s' * (games != 1)}, {seats} {level} bot{'s' * (seats != 1)}"
    print(f"{request.game.name}: {played}, seed {request.seed}")
    shortest, usual, longest = (
        flags.minutes_and_seconds(pick(lengths_us)) for pick in (min, median, max)
    )
    print(f"\nLength  {usual} (median), from {shortest} to {longest}\n\nWins")
    for who in dict.fromkeys([*range(1, seats + 1), *tally.wins]):
        name, share = who if isinstance(who, str) else f"seat {who}", tally.wins[who] / games
        print(f"  {name:<8}{tally.wins[who]:>7}  {share:>6.1%}  {'#' * round(40 * share)}")
    if names := sorted(tally.facts.keys() - {"start", "end"}):
        print("\nIn an average game")
        for name in names:
            print(f"  {name:<26}{tally.facts[name] / games:>8.1f}")


@click.command()
@click.option(
    "--limit",
    type=int,
    default=USUAL_LIMIT,
    metavar="N",
    help=f"How many: {USUAL_LIMIT} unless given, and 0 for all.",
)
@flags.json_flag("Print JSON.")
def history(limit: int, as_json: bool) -> None:
    """List past games, the latest first."""
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.history import latest_games

    if limit < 0:
        raise InputError(f"--limit cannot be {limit}. Give 0 for all.")
    with opened_to_read(flags.data_folder()) as db:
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
        tell(f"No game has been saved in {flags.data_folder()} yet.")
    if len(games) > len(shown):
        tell(f"These are the latest {limit}. --limit 0 lists all.")


@click.command()
@click.argument("game_id", metavar="ID", type=int)
@flags.facts_flag
def replay(game_id: int, facts: bool) -> None:
    """Show one game press by press, with times and gaps."""
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.history import game_numbered, standing, steps_of

    with opened_to_read(flags.data_folder()) as db:
        game = game_numbered(db, game_id) if 0 < game_id <= LARGEST_ID else None
        steps = steps_of(db, game_id) if game else []
    if game is None:
        raise InputError(
            f"there is no game {game_id} in {flags.data_folder()}. See `buzzbox history`."
        )
    if not steps:
        raise InputError(
            f"game {game_id}'s replay was dropped for room, or erased. "
            f"Its result: {_result(game)}. A kiosk keeps no replays."
        )
    if standing(steps) is None:
        tell("Some of this game is missing: it was damaged, or the disk was not saving.")
    if facts:
        for fact in (fact for step in steps for fact in step.facts):
            flags.print_fact(fact)
        return
    click.echo(f"Game {game.id}: {game.game}, {game.started}, seed {game.seed}: {_result(game)}")
    click.echo(f"\n{'Time, s':>12}  {'Gap, ms':>11}")
    for line in press_by_press(game, steps):
        click.echo(line)


@click.command()
@flags.json_flag("Print JSON.")
def scores(as_json: bool) -> None:
    """Show the high scores, of today and of all time."""
    from buzzbox.hardware.system import WallCalendar
    from buzzbox.modes.screens import in_words
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.history import best_scores

    periods = {"today": WallCalendar().now().date, "ever": None}
    with opened_to_read(flags.data_folder()) as db:
        boards = [
            (game, period, best)
            for game in flags.all_games()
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
        tell(f"No high score has been saved in {flags.data_folder()} yet.")


def _length(game: PastGame) -> str:
    return "" if game.length_us is None else flags.minutes_and_seconds(game.length_us)


def _result(game: PastGame) -> str:
    if game.winners is None:
        return game.ending
    by_bots = bool(game.winners) and set(game.winners) <= {*game.bots, *game.stand_ins}
    result = flags.result_in_words(game.winners) + (" (bot)" if by_bots else "")
    best = [f"{who}: {score}" for who, score in (game.scores or {}).items()]
    shown = ", ".join(best[:SCORES_LISTED] + ["..."] * (len(best) > SCORES_LISTED))
    return f"{result} [{shown}]" if best else result


def press_by_press(game: PastGame, steps: Sequence[Step]) -> Iterator[str]:
    """Puts a stored game into words. A gap runs from the cue or press before."""
    from buzzbox.session.match import STAND_IN

    bots = set(game.bots)
    last_us, acts = None, (step.event for step in steps if isinstance(step.event, Act))
    with_values = {act.action.name for act in acts if act.action.value}  # for the rest, 0 is none
    for step in steps:
        match step.event:
            case Act(seat=seat, action=action) if action.name == STAND_IN:
                bots.add(seat)
            case Act(seat=seat, action=action) if action == JOIN:
                bots.discard(seat)
        event, what = step.event, _event_in_words(bots, step.event, with_values)
        if event and what:
            later = last_us is not None and event.at_us >= last_us and not isinstance(event, Shown)
            gap = f"+{exact_milliseconds(event.at_us - (last_us or 0))}" if later else ""
            yield f"{_seconds(event.at_us)}  {gap:>11}  {what}"
            last_us = event.at_us
        for fact in step.facts:
            yield f"{_seconds(fact.at_us)}  {'':11}    {_fact_in_words(fact)}"


def _seconds(at_us: int) -> str:
    return "{:5}.{:06}".format(*divmod(at_us, SECOND))


def _event_in_words(bots: set[Seat], event: Event | None, with_values: set[str]) -> str | None:
    match event:
        case Act(_, seat, action, _, late_us):
            who = "host" if seat == HOST else f"seat {seat}"
            if seat in bots:
                who += " (bot)"
            value = f" {action.value}" if action.name in with_values else ""
            late = f", made {exact_milliseconds(late_us)} ms earlier" if late_us else ""
            return f"{who}: {action.name}{value}{late}"
        case Shown():
            return "cue shown"
        case Void(_, reason):
            return f"void: {reason}"
    return None


def _fact_in_words(fact: Fact) -> str:
    if fact.name == "pause" and not fact.fields:  # only in games from before format 3
        return "pause, which takes back all since this time"
    fields = (f"{name} {json.dumps(value)}" for name, value in fact.fields.items() if value != [])
    return f"{fact.name}: {listed(fields)}".rstrip(": ").replace('"', "")
