"""`buzzbox games`."""

import json
import textwrap

import click

from buzzbox_engines.options import Value, options_of
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import GAMES
from buzzbox_engines.words import listed


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print them as a JSON list.")
def games(as_json: bool) -> None:
    """List the games, with their presets and options."""
    if as_json:
        print(json.dumps([_described(game) for game in GAMES], indent=2))
    else:
        print("\n\n".join(_in_words(game) for game in GAMES))


def _described(game: AnyGame) -> dict[str, object]:
    return {
        "id": game.id,
        "title": str(game.title),
        "min_seats": game.seats[0],
        "max_seats": game.seats[-1],
        "presets": [{"id": preset.id, "options": preset.options} for preset in game.presets],
        "options": [
            {"name": name, "default": each.default, "allowed": each.allowed, "about": each.about}
            for name, each in options_of(game.options).items()
        ],
    }


def _in_words(game: AnyGame) -> str:
    lines = [
        f"{game.id}: {game.title} ({game.seats_in_words} seats). {game.pitch}",
        f"  presets: {listed(preset.id for preset in game.presets)}",
    ]
    for name, option in options_of(game.options).items():
        setting = f"  {name}={_typed(option.default)}".ljust(28)
        about = f"{option.about} Takes {option.allowed}."
        lines += textwrap.wrap(about, 79, initial_indent=setting, subsequent_indent=" " * 28)
    return "\n".join(lines)


def _typed(value: Value) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
