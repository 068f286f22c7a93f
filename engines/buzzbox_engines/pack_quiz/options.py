"""Defines the options and presets of a quiz with a pack."""

from dataclasses import dataclass

from buzzbox_engines.contract import Needs, Preset, ShortGame
from buzzbox_engines.events import Seat
from buzzbox_engines.options import SetupError, check_per_seat, option
from buzzbox_engines.questions import LONGEST_PAPER, Paper, Style
from buzzbox_engines.teams import MOST_TEAMS
from buzzbox_engines.words import say

STYLES = {
    Style.EVERYONE: say("Everyone answers"),
    Style.BUZZ: say("First to buzz"),
    Style.CLOSEST: say("Closest guess"),
    Style.LAST_ONE_OUT: say("Last one out"),
}


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

    length: int = option(
        10,
        say("Questions"),
        "How many questions are asked.",
        steps=(5, 10, 15, 20, 30, 50, 0),
        limits=(1, LONGEST_PAPER),
        zero=say("all"),
    )
    shuffle: bool = option(True, say("Shuffle"), "Ask the questions in a random order.")
    style: str = option(
        Style.EVERYONE.value,
        say("Style"),
        "How questions are answered and scored.",
        words={style.value: label for style, label in STYLES.items()},
        rare=True,
    )
    lives: int = option(
        3, say("Lives"), "In last one out.", steps=(1, 2, 3, 5), limits=(1, 5), rare=True
    )
    teams: tuple[int, ...] = option(
        (),
        say("Team"),
        "A team shares its score.",
        steps=(0, 1, 2, 3, 4),
        limits=(1, MOST_TEAMS),
        zero=say("none"),
        rare=True,
    )


PRESETS = tuple(
    Preset(
        style.value,
        label,
        {"style": style.value} | ({"length": 30} if style is Style.LAST_ONE_OUT else {}),
    )
    for style, label in STYLES.items()
)
FOR_A_NIGHT = tuple(
    ShortGame(Preset(style.value, STYLES[style], {"style": style.value, "length": 8}), 140)
    for style in (Style.EVERYONE, Style.BUZZ)
)


def needs(options: Options) -> Needs:
    return Needs(table_screen=True, tall_screen=True)


def no_pack() -> SetupError:
    return SetupError("there is no pack to play.", say("There is no pack to play"))


def check(options: Options, seats: tuple[Seat, ...], paper: Paper | None) -> None:
    if paper is None:
        raise no_pack()
    if not paper.questions:
        raise SetupError(
            f"none of the questions of {paper.pack} can be asked in the style {options.style} "
            "on this box. Try another --preset, or --web for phones.",
            say("No question suits this style and this box"),
        )
    check_per_seat("teams", options.teams, seats)
