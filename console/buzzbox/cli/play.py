"""`buzzbox` and `buzzbox play`."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from buzzbox.cli.files import BoxFlag
from buzzbox.cli.request import Request, bots_flag, game_flags, new_seed
from buzzbox.errors import InputError, PartError
from buzzbox.fittings import TABLE_SCREEN
from buzzbox.lobby.setup import Setup
from buzzbox.lobby.state import Choice, Lobby
from buzzbox.table.evening import Evening
from buzzbox_engines.events import first_seats

if TYPE_CHECKING:
    from buzzbox.box.config import BoxConfig

BOTS_FOR_ONE_PERSON = 2


@click.command()
@game_flags
@bots_flag
def play(request: Request, bots: int | None) -> None:
    """Go straight into a game.

    The virtual box seats one person, and a real box one at every seat. Bots take the other seats.
    """
    run_box(click.get_current_context().obj, request, bots)


def run_box(box: BoxFlag, request: Request | None = None, bots: int | None = None) -> None:
    box = box.or_the_usual()
    if config := box.named():
        try:
            _run_real_box(config, request, bots)
        except PartError as error:
            raise InputError(f"{box.path}: {error}") from None
    else:
        _run_virtual_box(request, bots)


def _run_real_box(config: BoxConfig, request: Request | None, bots: int | None) -> None:
    from buzzbox.box.loop import RealTime, monotonic_us
    from buzzbox.box.station import Station
    from buzzbox.box.wiring import Hardware

    fittings = config.fittings
    if in_the_terminal := TABLE_SCREEN not in fittings.outputs and has_a_terminal():
        fittings = replace(fittings, outputs=fittings.outputs | {TABLE_SCREEN})
    with ExitStack() as parts:
        hardware = Hardware(config, monotonic_us, parts)
        sources, outputs = hardware.sources(), hardware.outputs()
        for caveat in filter(None, (source.caveat for source in sources)):
            click.echo(caveat, err=True)
        if not config.oleds and not in_the_terminal:
            click.echo("With no OLED and no terminal, nothing will show the lobby.", err=True)
        evening = _evening(Lobby(fittings), request, bots, len(config.seat), monotonic_us())
        station = Station(evening, sources, outputs, config.timing, monotonic_us)
        click.echo(f"The box is on, with {len(config.seat)} seats. Ctrl-C stops it.", err=True)
        if in_the_terminal:
            from buzzbox.virtual.window import TableWindow

            TableWindow(station).run()
        else:
            RealTime(station, station.turn).run()


def _run_virtual_box(request: Request | None, bots: int | None) -> None:
    from buzzbox.box.loop import monotonic_us
    from buzzbox.virtual.bench import MOST_FULL_SEATS, Bench, virtual_box
    from buzzbox.virtual.keyboard import BOUND

    config = virtual_box(MOST_FULL_SEATS, seat_panels=True)
    lobby = Lobby(
        config.fittings, people=first_seats(1), bots=BOTS_FOR_ONE_PERSON, bots_unasked=True
    )
    evening = _evening(lobby, request, bots, 1, monotonic_us())
    if not has_a_terminal():
        raise InputError(
            "there is no box.toml, and the virtual box needs a terminal (on Windows, in WSL). "
            "`buzzbox demo GAME` needs neither."
        )
    from buzzbox.virtual.bench_window import BenchWindow

    click.echo("There is no box.toml, so this is the virtual box.", err=True)
    with ExitStack() as parts:
        bench = Bench(config, evening, BOUND, monotonic_us, parts)
        BenchWindow(bench, bench.turn, "virtual box (no box.toml)", playable=True).run()


def has_a_terminal() -> bool:
    return sys.platform != "win32" and all(s and s.isatty() for s in (sys.stdin, sys.stdout))


def _evening(
    lobby: Lobby, request: Request | None, bots: int | None, usual_people: int, now_us: int
) -> Evening:
    if request is None:
        return Evening(lobby, new_seed())
    game, fitted = request.game, len(lobby.fittings.keys)
    if bots is None and game.needs(game.read_options(request.options)).no_bots:
        bots = 0
    if request.seats is None:
        company = 0 if game.brings_an_opponent else lobby.bots
        usual_bots = max(min(company, game.seats[-1] - 1), game.seats[0] - usual_people)
        bots = usual_bots if bots is None else bots
        people = max(min(usual_people, game.seats[-1] - bots), game.seats[0] - bots, 1)
    else:
        people = min(usual_people, request.seats) if bots is None else request.seats - bots
        bots = request.seats - people
    game.check_seats(people + bots)
    if people < 1:
        raise InputError(f"--bots {bots} leaves no seat for a person. `buzzbox demo` is for that.")
    if people > fitted:
        raise InputError(f"this box has keys for {fitted} people, not {people}. Add --bots.")
    choices = {game.id: Choice(request.preset, request.changes)}
    evening = Evening(
        Lobby(lobby.fittings, first_seats(people), bots, request.level, choices), request.seed
    )
    seats = evening.lobby.people
    evening.start(
        Setup.fitted(lobby.fittings, game, request.options, seats, bots, request.level), now_us
    )
    return evening
