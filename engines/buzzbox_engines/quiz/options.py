"""Defines the quiz's options and presets."""

from collections.abc import Mapping
from dataclasses import dataclass

from buzzbox_engines.contract import Kit, Needs, Preset
from buzzbox_engines.events import Seat
from buzzbox_engines.options import SetupError, Value, check_per_seat, option
from buzzbox_engines.teams import MOST_TEAMS
from buzzbox_engines.words import say


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

    target: int = option(
        10,
        say("Points to win"),
        "The score that ends the game.",
        steps=(3, 5, 10, 20, 0),
        limits=(1, 99),
        zero=say("none"),
    )
    answer_s: int = option(
        10,
        say("Time to answer"),
        "An answer clock that runs out marks wrong.",
        steps=(5, 10, 20, 30, 0),
        limits=(1, 600),
        zero=say("no clock"),
    )
    penalty: int = option(
        0, say("Wrong costs"), "Points lost for a wrong answer.", steps=(0, 1), limits=(0, 9)
    )
    teams: tuple[int, ...] = option(
        (),
        say("Team"),
        "A team shares its score, and has one answer to each question.",
        steps=(0, 1, 2, 3, 4),
        limits=(1, MOST_TEAMS),
        zero=say("none"),
        rare=True,
    )
    host: int = option(
        0,
        say("Host seat"),
        "The seat that hosts instead of playing.",
        steps=(0, 1, 2, 3, 4, 5, 6),
        limits=(1, 99),
        zero=say("host key"),
        rare=True,
        is_a_seat=True,
    )
    lockout_ms: int = option(
        250,
        say("Lockout"),
        "How long a press before arming locks that seat out.",
        steps=(0, 250, 500, 1000),
        limits=(0, 5000),
        rare=True,
    )


PRESETS = (
    Preset("quick", say("First to 5"), {"target": 5}),
    Preset("classic", say("First to 10"), {}),
    Preset("open", say("Until you stop"), {"target": 0, "answer_s": 0}),
)


def defaults_for(kit: Kit) -> Mapping[str, Value]:
    return {"host": kit.people[0]} if kit.people and not kit.host_key else {}


def needs(options: Options) -> Needs:
    return Needs(host_key=not options.host, signal=True)


def check(options: Options, seats: tuple[Seat, ...], content: object = None) -> None:
    if options.host and options.host not in seats:
        raise SetupError(
            f"host is seat {options.host}, but nobody sits there.",
            say("The host is seat {seat}, but nobody sits there", seat=options.host),
        )
    check_per_seat("teams", options.teams, seats)
