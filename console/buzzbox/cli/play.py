"""Defines the commands that run a box: `buzzbox` itself, `night`, `play` and `kiosk`."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from buzzbox.cli.flags import (
    USUAL_MINUTES,
    BoxFlag,
    Request,
    all_games,
    bots_flag,
    data_folder,
    events_file,
    events_flag,
    game_flags,
    global_flag,
    has_a_terminal,
    minutes_flag,
    new_seed,
    plugins_left_out,
)
from buzzbox.errors import InputError, PartError
from buzzbox.setup.stdio import tell
from buzzbox_engines.bots import BOTS_FOR_ONE_PERSON
from buzzbox_engines.events import SECOND, first_seats
from buzzbox_engines.play import AnyGame, with_variants
from buzzbox_engines.words import listed, near_miss, say

if TYPE_CHECKING:
    from buzzbox.app import Launch, Opening, Party, Recalled
    from buzzbox.core.capabilities import Capabilities
    from buzzbox.session.commands import Command
    from buzzbox.session.session import Session
    from buzzbox.session.setup import Content

LEARN_HINT_US = 12 * SECOND
VOLUMES = ("off", "low", "medium", "full")


def launch_from_the_flags(*, unattended: bool = False) -> Launch:
    from buzzbox.app import Launch

    web = (global_flag("web"), global_flag("listen"), global_flag("port"))
    return Launch(
        all_games(), data_folder(), global_flag("lang"), has_a_terminal(), unattended, *web
    )


def _run(
    box: BoxFlag, opening: Opening, *, unattended: bool = False, party: Party | None = None
) -> None:
    from buzzbox.hardware.system import is_an_appliance
    from buzzbox.storage.restoring import RestartError, settle

    box, launch = box.or_the_usual(), launch_from_the_flags(unattended=unattended)
    launch = replace(launch, events=events_file(), mqtt=box.mqtt(), box=box.path)
    if party:
        launch = replace(launch, web=True, listen=party.listen, port=party.port, party=party)
    while True:
        try:
            return _run_once(box, launch, opening)
        except RestartError as restart:
            tell("A backup is being restored, so the box restarts.")
            if is_an_appliance():  # systemd starts it again, and allows that longer than a hang
                return None
            settle(launch.folder)
            launch = replace(launch, port=restart.port)
            if not unattended:  # `play` may hold a class or a pack from the old data
                opening = _lobby_opening(party=party)


def _run_once(box: BoxFlag, launch: Launch, opening: Opening) -> None:
    from buzzbox import app

    opening = app.naming_plugins(plugins_left_out(), opening)
    if (config := box.named()) is None or global_flag("virtual"):
        app.run_virtual_box(launch, opening, like=config)
        return
    try:
        app.run_real_box(config, launch, opening)
    except PartError as error:
        raise InputError(f"{box.path}: {error}") from None


def from_the_lobby(box: BoxFlag, first: Command | None = None, party: Party | None = None) -> None:
    _run(box, _lobby_opening(first, party), party=party)


def _lobby_opening(first: Command | None = None, party: Party | None = None) -> Opening:
    from buzzbox import app
    from buzzbox.hardware.loop import monotonic_us
    from buzzbox.modes.choices import Choices

    def opening(capabilities: Capabilities, recalled: Recalled, virtual: bool) -> Session:
        choices = Choices(capabilities, rivals=BOTS_FOR_ONE_PERSON if party else 0)
        if virtual and capabilities.one_terminal:
            choices = Choices(capabilities, first_seats(1), BOTS_FOR_ONE_PERSON, bots_unasked=True)
        session = app.lobby_session(choices, all_games(), recalled, new_seed(), monotonic_us())
        table = recalled.memory.table
        if first and table and table.phones and table.night:
            tell("A night was cut off. It goes on as its phones come back, or start a new one.")
        elif first and (reason := session.send(first)):
            raise InputError(reason)
        return session

    return opening


@click.command()
@minutes_flag
@events_flag
def night(minutes: int | None) -> None:
    """Play a whole game night: short games that suit the players, points, and a winner.

    It begins once people have joined.
    """
    from buzzbox.modes.night.commands import StartNight

    from_the_lobby(click.get_current_context().obj, StartNight(minutes or USUAL_MINUTES))


@click.command()
@game_flags
@bots_flag
@click.option(
    "--class", "class_name", metavar="CLASS", help="Play a drill or a pack with that class."
)
@click.option("--learn", is_flag=True, help="Begin with a guided round of about a minute.")
@events_flag
def play(request: Request, bots: int | None, class_name: str | None, learn: bool) -> None:
    """Go straight into a game.

    The virtual box seats one person, and a real box one at every seat. Bots take the other seats.
    """
    from buzzbox import app
    from buzzbox.core.display import HINT_US, Hint
    from buzzbox.hardware.loop import monotonic_us
    from buzzbox.modes.choices import Choice, Choices
    from buzzbox.session.setup import Setup

    if learn and class_name is not None:
        raise InputError("a class has no guided round. Leave out --learn or --class.")
    if learn and not request.game.guide:
        raise InputError(f"{request.game.name} has no guided round. Leave out --learn.")
    pupils = None if class_name is None else _class_named(class_name, request, bots)
    game, level = request.game, request.level

    def opening(capabilities: Capabilities, recalled: Recalled, virtual: bool) -> Session:
        people, count = _people_and_bots(request, 0 if pupils else bots, capabilities, virtual)
        seats, chosen = first_seats(people), {game.id: Choice(request.preset, request.changes)}
        choices = Choices(capabilities, seats, count, level, chosen)
        session = app.lobby_session(choices, all_games(), recalled, request.seed, monotonic_us())
        setup = Setup.fitted(capabilities, game, request.options, seats, count, level)
        request.start_in(session, replace(setup, content=pupils), learn=learn)
        if game.guide and not (learn or pupils):
            # The terminal draws a hint in its frame. On a panel it hides the keys' labels.
            for_us = LEARN_HINT_US if capabilities.one_terminal else HINT_US
            session.hint = Hint.at(session.now_us, say("New to it? Add --learn"), for_us)
            if not virtual or has_a_terminal() or global_flag("web"):  # or else it will not run
                tell("New to it? Add --learn for a guided round first.")
        return session

    _run(click.get_current_context().obj, opening)


@click.command()
@click.option("--games", metavar="A,B", help="Offer only these games.")
@click.option("--pack", metavar="NAME", help="For quiz: ask this pack's questions.")
@click.option("--volume", type=click.Choice(VOLUMES, case_sensitive=False))
@click.option(
    "--quiet", metavar="FROM-UNTIL", help="Dark and silent hours, such as 22-8, or never."
)
@events_flag
def kiosk(games: str | None, pack: str | None, volume: str | None, quiet: str | None) -> None:
    """Run unattended: attract passers-by, and play short games with them.

    Hold the host key for 2 s for the service menu. --volume and --quiet change the same settings
    as it does, and are remembered.
    """
    from buzzbox import app
    from buzzbox.hardware.loop import monotonic_us
    from buzzbox.modes.kiosk.offer import suits_the_box

    wanted = _games(games)
    if pack is not None:
        _check_the_pack(pack, wanted)
    settings = _quiet_hours(quiet) | ({"volume": VOLUMES.index(volume)} if volume else {})

    def opening(capabilities: Capabilities, recalled: Recalled, virtual: bool) -> Session:
        offered = [game for game in wanted if suits_the_box(game, capabilities)]
        if not offered and not capabilities.missing:
            names = listed(game.name for game in wanted)
            raise InputError(f"this box lacks the keys or screens for {names}.")
        if not capabilities.host_key:
            tell("This box has no host key, so the service menu cannot be opened.")
        start = (recalled.memory, new_seed(), monotonic_us())
        session = app.kiosk_session(
            capabilities,
            offered or wanted,
            *start,
            settings,
            fixed=bool(games),
            packs=recalled.packs,
            pack=pack or "",
        )
        settings.clear()  # a kiosk that is put together again keeps what has been set since
        return session

    _run(click.get_current_context().obj, opening, unattended=True)


def _class_named(name: str, request: Request, bots: int | None) -> Content:
    from buzzbox.classroom.classes import find_class
    from buzzbox.classroom.lesson import SchoolClass, suits_a_class
    from buzzbox.storage.database import opened_to_read

    if request.game.with_a_pack:
        raise InputError(f"a class plays {request.game.id} with a pack. Add --pack NAME.")
    if not suits_a_class(request.game):
        raise InputError(f"{request.game.id} cannot be played by a class. Leave out --class.")
    if bots:
        raise InputError("a class plays without bots. Leave out --bots.")
    with opened_to_read(data_folder()) as db:
        return SchoolClass.read(db, find_class(db, name)).as_content()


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


def _check_the_pack(name: str, games: list[AnyGame]) -> None:
    from buzzbox.hardware.system import is_an_appliance
    from buzzbox.packs.store import PackStore

    if not any(game.variant_of for game in games):
        raise InputError("--pack is for quiz. Add it to --games.")
    if is_an_appliance():
        return  # nobody is there to read a refusal, so it names the fault and plays on
    pack = PackStore(data_folder()).named(name)
    if not any(question.choices for question in pack.questions):
        raise InputError(f"a kiosk asks only questions with choices, and {pack.name!r} has none.")


def _games(names: str | None) -> list[AnyGame]:
    short = [game for game in with_variants(all_games()) if game.for_visitors is not None]
    known, wanted = (
        {game.name: game for game in short},
        re.findall(r"[^\s,;]+", (names or "").lower()),
    )
    for name in wanted:
        if name not in known:
            exists = any(game.id == name for game in all_games())
            problem = f"{name} is not for a kiosk" if exists else f"there is no game {name!r}"
            raise InputError(f"{problem}. {near_miss(name, known)}")
    return [known[name] for name in dict.fromkeys(wanted)] or short


def _quiet_hours(text: str | None) -> dict[str, int]:
    if text is None:
        return {}
    hour = r"\s*([01]?[0-9]|2[0-4])(?:[:.]00)?\s*"
    found = re.fullmatch(f"{hour}[-\u2013]{hour}", "0-0" if text.lower() == "never" else text)
    if not found:
        raise InputError(f"--quiet takes whole hours, such as 22-8, or never. Not {text!r}.")
    return {"quiet_from": int(found[1]) % 24, "quiet_until": int(found[2]) % 24}
