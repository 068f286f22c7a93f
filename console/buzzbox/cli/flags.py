"""Defines the flags that several commands share, and finds the files and games that they name."""

from __future__ import annotations

import json
import os
import random
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from buzzbox.errors import InputError
from buzzbox.setup.stdio import tell
from buzzbox_engines.contract import Level, Preset
from buzzbox_engines.events import SECOND, Fact
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import GAMES, game_named
from buzzbox_engines.words import listed, near_miss

if TYPE_CHECKING:
    from buzzbox.config.schema import BoxConfig, MqttConfig
    from buzzbox.packs.store import Pack
    from buzzbox.session.session import Session
    from buzzbox.session.setup import Setup

Command = Callable[..., None]

HERE = Path("box.toml")
USUAL_BOT_SEATS = 4
USUAL_MINUTES = 30

bots_flag = click.option(
    "--bots", type=click.IntRange(0), metavar="N", help="How many seats are bots."
)
facts_flag = click.option(
    "--facts", is_flag=True, help="Print what happens, one JSON object a line."
)
minutes_flag = click.option(
    "--minutes",
    type=click.IntRange(1, 240),
    metavar="N",
    help="About how long the night lasts: 30 unless given.",
)
# It may come before the command or after it, and contexts share their `meta`.
events_flag = click.option(
    "--events",
    metavar="FILE",
    expose_value=False,
    callback=lambda context, flag, name: name is None or context.meta.update(events=name),
    help="Add live events to FILE, one JSON object a line. - is standard output.",
)
yes_flag = click.option("--yes", is_flag=True, help="Do not ask first.")
force_flag = click.option("--force", is_flag=True, help="Replace the file if there is one.")


@dataclass(frozen=True)
class BoxFlag:
    """Holds `--box`, and reads the file that it names. Every command finds one in its context."""

    path: Path | None

    def named(self) -> BoxConfig | None:
        """Returns the real box that it describes, if any."""
        config = self._read()
        return None if config and config.is_only_mqtt else config

    def mqtt(self) -> MqttConfig | None:
        config = self._read()
        return config.mqtt if config else None

    def _read(self) -> BoxConfig | None:
        if self.path is None:
            return None
        from buzzbox.config.validate import read_box

        return read_box(self.path)

    def or_the_usual(self) -> BoxFlag:
        if self.path:
            return self
        if HERE.exists():
            return BoxFlag(HERE)
        from platformdirs import user_config_path

        path = user_config_path("buzzbox") / HERE
        return BoxFlag(path if path.exists() else None)


def global_flag(name: str) -> Any:
    return click.get_current_context().find_root().params[name]


def named_data_folder() -> Path | None:
    folder: Path | None = global_flag("data")
    return folder


def data_folder() -> Path:
    """Finds the data folder, and finishes any restore that was cut off there."""
    from buzzbox.storage.restoring import settle

    if (folder := named_data_folder()) is None:
        from platformdirs import user_data_path

        folder = user_data_path("buzzbox")
    settle(folder)
    return folder


def events_file() -> str | None:
    context = click.get_current_context(silent=True)
    return context.meta.get("events") if context else None


def has_a_terminal() -> bool:
    """Tells whether the terminal can be a screen, which it cannot while it takes the events."""
    if events_file() == "-":
        return False
    return sys.platform != "win32" and all(s and s.isatty() for s in (sys.stdin, sys.stdout))


def json_flag(about: str) -> Callable[[Command], Command]:
    return click.option("--json", "as_json", is_flag=True, help=about)


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def confirm(question: str, *, not_done: str) -> None:
    """Raises unless the answer is yes. It may come down a pipe, and silence is no."""
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    if (sys.stdin.readline() if sys.stdin else "").strip().lower() not in ("y", "yes"):
        click.echo(err=True)
        raise InputError(f"nothing was {not_done}. Answer y, or give --yes.")


def check_writable(path: Path, *, force: bool) -> None:
    """Refuses a file that cannot be written. Call it before any work that would be wasted."""
    if path.is_dir() or not path.parent.is_dir():
        why = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise InputError(f"{path}: cannot write it: {why}.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path}: cannot write it: no permission.")
    is_in_the_way = (path.exists() or path.is_symlink()) and not force
    if is_in_the_way and not (can_ask() and click.confirm(f"{path} exists. Replace it?", err=True)):
        raise InputError(f"{path} exists, and was left as it is. --force replaces it.")


def show(line: str) -> None:
    """Prints a line, escaping the letters that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding))


def write_whole(path: Path, content: str | bytes) -> None:
    """Writes all of it, or leaves the file as it was."""

    def write(to: Path) -> int:
        return (
            to.write_text(content, "utf-8") if isinstance(content, str) else to.write_bytes(content)
        )

    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            write(target)
            return
        write(draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path}: cannot write it: {error.strerror}.") from None


@dataclass(frozen=True)
class Request:
    """Holds the game that `play`, `demo` or `simulate` was asked for, and how to set it up."""

    game: AnyGame
    seats: int | None
    seed: int
    level: Level
    preset: Preset | None
    changes: Mapping[str, object]
    pack: Pack | None = None
    rounds: tuple[int, ...] = ()  # of the pack, counted from 1

    @property
    def options(self) -> Mapping[str, object]:
        return {**(self.preset.options if self.preset else {}), **self.changes}

    def start_in(self, session: Session, setup: Setup, *, learn: bool = False) -> None:
        """Starts it in a lobby's session, with questions dealt from its pack if it has one."""
        from buzzbox.modes.learn import Learn
        from buzzbox.packs.mode import ChoosePack, ChooseRound
        from buzzbox.session.commands import StartMatch

        chosen = (ChoosePack(self.pack.name), *map(ChooseRound, self.rounds)) if self.pack else ()
        start = StartMatch(setup)
        for command in *chosen, Learn(setup, start, ask_first=False) if learn else start:
            if reason := session.send(command):
                raise InputError(reason)

    def bot_seats(self, wanted: int | None = None) -> int:
        """Says how many play when bots play alone."""
        seats = self.seats or wanted or min(USUAL_BOT_SEATS, self.game.seats[-1])
        self.game.check_seats(seats)
        return seats


def all_games() -> Sequence[AnyGame]:
    """Lists the games. The commands get them here, and hand them to the rest of the console."""
    from buzzbox.plugins.loading import load_plugins

    shared = click.get_current_context().meta
    if "games" not in shared:
        files, left_out = global_flag("plugins"), shared.setdefault("plugins left out", [])
        plugins = load_plugins(files, GAMES, lambda why: tell(f"buzzbox: {why}"), left_out.append)
        shared["games"] = (*GAMES, *plugins)
    games: Sequence[AnyGame] = shared["games"]
    return games


def plugins_left_out() -> list[str]:
    """Names the plug-ins that failed to load."""
    all_games()
    names = click.get_current_context().meta.get("plugins left out", ())
    return ["".join(filter(str.isprintable, name)) for name in names]


def _game_to_play(name: str) -> AnyGame:
    """Finds a game by its id. Whoever gave a plug-in's file instead is told how to load it."""
    try:
        return game_named(name, all_games())
    except SetupError:
        file = f"{name}.py" if os.path.isfile(f"{name}.py") else name  # noqa: PTH113 (never raises)
        is_a_game = file.endswith(".py") or os.path.isfile(f"{file}/pyproject.toml")  # noqa: PTH113
        if global_flag("plugins") or not is_a_game:
            raise
        command = f"buzzbox --plugin {shlex.quote(file)} {click.get_current_context().info_name} ID"
        raise InputError(f"there is no game {name!r}. To load a plug-in: {command}.") from None


def new_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


@dataclass(frozen=True)
class NightRequest:
    """Holds what `demo night` was asked for."""

    seats: int | None
    seed: int
    level: Level


def game_flags(command: Command, *, or_a_night: bool = False) -> Command:
    """Adds the flags, and hands them to the command as one `request`."""

    @click.argument("game")
    @click.option("--seats", type=int, metavar="N", help="How many play, bots included.")
    @click.option("--seed", type=int, metavar="S", help="The same seed gives the same game.")
    @click.option("--preset", metavar="NAME", help="Start from a preset; `games` lists them.")
    @click.option("--set", "settings", multiple=True, metavar="OPTION=VALUE", help="Set an option.")
    @click.option(
        "--level", type=click.Choice(Level, case_sensitive=False), default="normal", help="Of bots."
    )
    @click.option(
        "--pack", "pack_name", metavar="NAME", help="For quiz: ask this pack's questions."
    )
    @click.option("--round", "round_names", multiple=True, metavar="NAME", help="Only this round.")
    @wraps(command)
    def with_request(
        game: str,
        seats: int | None,
        seed: int | None,
        preset: str | None,
        settings: tuple[str, ...],
        level: Level,
        pack_name: str | None,
        round_names: tuple[str, ...],
        **others: Any,
    ) -> None:
        seed = new_seed() if seed is None else seed
        if game.lower() == "night":
            if not or_a_night:
                raise InputError("a night is not one game. `buzzbox night` starts one.")
            if preset or settings or pack_name or round_names:
                raise InputError("--preset, --set, --pack and --round are for one game.")
            command(NightRequest(seats, seed, level), **others)
            return
        rules, pack = _game_to_play(game), None
        if pack_name is not None:
            from buzzbox.packs.dealing import usual_style
            from buzzbox.packs.store import PackStore

            if rules.with_a_pack is None:
                raise InputError(f"{rules.id} takes no pack. Leave out --pack.")
            rules, pack = rules.with_a_pack, PackStore(data_folder()).named(pack_name)
            preset = preset or usual_style(pack)
        rounds = tuple({_round_named(name, pack) for name in round_names})
        if seats is not None:
            rules.check_seats(seats)
        start_from = rules.preset(preset) if preset else None
        changes = dict(map(_pair, settings))
        request = Request(rules, seats, seed, level, start_from, changes, pack, rounds)
        rules.read_options(request.options)
        command(request, **others)

    return with_request


def _round_named(name: str, pack: Pack | None) -> int:
    if pack is None:
        raise InputError("--round is a round of a pack. Add --pack.")
    rounds = [each.casefold() for each in pack.rounds]
    if name.strip().casefold() not in rounds:
        raise InputError(f"{pack.name} has no round {name!r}. {near_miss(name, pack.rounds)}")
    return rounds.index(name.strip().casefold()) + 1


def _pair(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise InputError(f"--set takes OPTION=VALUE, not {setting!r}.")
    return name.strip().lower().replace("-", "_"), value


def result_in_words(winners: Sequence[int | str]) -> str:
    if not winners:
        return "no winner"
    return f"won by {'' if isinstance(winners[0], str) else 'seat '}{listed(winners)}"


def minutes_and_seconds(span_us: float) -> str:
    return "{}:{:02}".format(*divmod(round(span_us / SECOND), 60))


def print_fact(fact: Fact, game: int = 1) -> None:
    print(json.dumps({"game": game, "at_us": fact.at_us, "fact": fact.name, **fact.fields}))
