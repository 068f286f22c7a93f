"""`buzzbox` and `buzzbox play`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from buzzbox.cli.flags import BoxFlag, Request, bots_flag, data_folder, game_flags, new_seed
from buzzbox.core.capabilities import Capabilities
from buzzbox.errors import InputError
from buzzbox.modes.lobby.state import Choice, Lobby
from buzzbox.session.setup import SchoolClass, Setup
from buzzbox_engines.events import first_seats

if TYPE_CHECKING:
    from buzzbox.session.evening import Evening
    from buzzbox.session.memory import Memory

BOTS_FOR_ONE_PERSON = 2


@click.command()
@game_flags
@bots_flag
@click.option("--class", "class_name", metavar="CLASS", help="Take that class through a drill.")
def play(request: Request, bots: int | None, class_name: str | None) -> None:
    """Go straight into a game.

    The virtual box seats one person, and a real box one at every seat. Bots take the other seats.
    """
    from buzzbox.cli.running import run_box

    school_class = None if class_name is None else _class_named(class_name, request, bots)
    run_box(click.get_current_context().obj, partial(_in_a_game, request, bots, school_class))


def from_the_lobby(box: BoxFlag) -> None:
    from buzzbox.cli.running import run_box
    from buzzbox.session.game_night import GameNight

    def programme(capabilities: Capabilities, memory: Memory, virtual: bool) -> Evening:
        alone = Lobby(capabilities, first_seats(1), BOTS_FOR_ONE_PERSON, bots_unasked=True)
        lobby = alone if capabilities.one_terminal else Lobby(capabilities)
        return GameNight(lobby, new_seed(), memory=memory)

    run_box(box, programme)


def _class_named(name: str, request: Request, bots: int | None) -> SchoolClass:
    from buzzbox.classroom.classes import find_class
    from buzzbox.storage.database import opened_to_read
    from buzzbox.storage.recall import with_its_pupils

    if not request.game.takes_a_class:
        raise InputError(f"{request.game.id} cannot be played by a class. Leave out --class.")
    if bots:
        raise InputError("a class plays without bots. Leave out --bots.")
    with opened_to_read(data_folder()) as db:
        return with_its_pupils(db, find_class(db, name))


def _in_a_game(
    request: Request,
    bots: int | None,
    school_class: SchoolClass | None,
    capabilities: Capabilities,
    memory: Memory,
    virtual: bool,
) -> Evening:
    from buzzbox.hardware.loop import monotonic_us
    from buzzbox.session.game_night import GameNight

    people, bots = _people_and_bots(request, 0 if school_class else bots, capabilities, virtual)
    game, seats = request.game, first_seats(people)
    choices = {game.id: Choice(request.preset, request.changes)}
    evening = GameNight(
        Lobby(capabilities, seats, bots, request.level, choices), request.seed, memory=memory
    )
    setup = Setup.fitted(capabilities, game, request.options, seats, bots, request.level)
    evening.start(replace(setup, school_class=school_class), monotonic_us())
    return evening


def _people_and_bots(
    request: Request, bots: int | None, capabilities: Capabilities, virtual: bool
) -> tuple[int, int]:
    game, fitted = request.game, len(capabilities.keys)
    usual_people = 1 if virtual else fitted
    if bots is None and game.needs(game.read_options(request.options)).no_bots:
        bots = 0
    if request.seats is None:
        company = BOTS_FOR_ONE_PERSON if virtual and not game.brings_an_opponent else 0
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
    return people, bots
