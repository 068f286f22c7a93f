"""Finds and imports plug-ins: the files that were named, and installed packages' entry points."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, NamedTuple

from buzzbox_engines.contract import Game, GameError
from buzzbox_engines.play import AnyGame, with_variants

ENTRY_POINTS = "buzzbox.games"
LONGEST_ID = 20
RESERVED_IDS = ("night", "questions", "engines")  # two entries of the lobby, and our own package


class Loaded(NamedTuple):
    """Holds what a plug-in offers as its game, and the file that it is in."""

    game: object
    file: Path


Source = tuple[str, Callable[[], Loaded]]  # what to call it, and what loads it


def load_plugins(
    files: Iterable[Path],
    built_in: Sequence[AnyGame],
    tell: Callable[[str], None],
    left_out: Callable[[str], None] = lambda name: None,
) -> list[AnyGame]:
    """Returns the games that load. Whatever is wrong with the rest is told, and never raised.

    `left_out` is given a name for each of those, short enough for a panel.
    """
    unique = {os.path.realpath(path): path for path in files}.values()
    named: list[Source] = [
        (str(path), partial(_from_a_file, path, at)) for at, path in enumerate(unique)
    ]
    games: list[AnyGame] = []
    named_ids: set[str] = set()
    for at, (name, load) in enumerate((*named, *_installed(tell, left_out))):
        from buzzbox.plugins.guard import guarded
        from buzzbox.plugins.problems import in_words

        try:
            with redirect_stdout(sys.stderr):  # what it prints must not spoil our JSON
                game, file = load()
            if not isinstance(game, Game):
                raise GameError(f"it gives a {type(game).__name__}, where a Game is needed")
            if at >= len(named) and game.id in named_ids:
                continue  # it is installed, and the copy that was named takes its place
            if any((each.id, each.plugin_file) == (game.id, str(file)) for each in games):
                continue  # it was named by its folder and by its file
            if problem := problem_with_id(game.id, (*built_in, *games)):
                raise GameError(problem)
            games.append(guarded(game, file))
            if at < len(named):
                named_ids.add(game.id)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            tell(f"The plug-in {name} was not loaded: {in_words(error)}")
            left_out((Path(name).name or name) if at < len(named) else name.partition(" (")[0])
    return games


def problem_with_id(name: object, games: Iterable[AnyGame]) -> str | None:
    """An id also names a folder, a style and a Python package."""
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name):
        return (
            f"{name!r:.40} cannot be a game's id. Begin with a letter, and use only a to z, "
            "digits and single hyphens, as in my-game"
        )
    if len(name) > LONGEST_ID:
        return f"a game's id has {LONGEST_ID} characters at most, and this has {len(name)}"
    for game in with_variants(games):
        if game.id == name:
            return f"the id {name!r} is taken by {game.plugin_file or 'a built-in game'}"
    return f"the id {name!r} is taken by Buzzbox itself" if name in RESERVED_IDS else None


def _from_a_file(path: Path, number: int) -> Loaded:
    if path.is_dir():  # a package, or the project that `new-game` wrote round one
        inside = [each for each in path.glob("*/__init__.py") if each.parent.name != "tests"]
        found = [*path.glob("__init__.py")] or inside
        if len(found) != 1:
            raise GameError("it is a folder, but not of one package. Name the game's .py file")
        path = found[0]
    if not path.is_file():
        raise GameError("there is no such file")
    # Not the file's own name, or one called random.py would take that module's place.
    name, path = f"buzzbox_plugin_{number}", path.resolve()
    if path.suffix != ".py" or not (spec := spec_from_file_location(name, path)) or not spec.loader:
        raise GameError("it is not a Python file, whose name ends in .py")
    for stale in [each for each in sys.modules if each.startswith(f"{name}.")]:
        del sys.modules[stale]
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return Loaded(_game_in(module), path)


def _game_in(module: object) -> object:
    if not hasattr(module, "GAME"):
        raise GameError("it has no GAME. End it with GAME = Game(...)")
    return module.GAME


def _installed(tell: Callable[[str], None], left_out: Callable[[str], None]) -> Iterator[Source]:
    """Reads only the packages that mention us: `importlib.metadata` is slow even to import."""
    for folder in _packages_with_games():
        from importlib.metadata import Distribution

        try:
            entries = Distribution.at(folder).entry_points.select(group=ENTRY_POINTS)
        except (TypeError, ValueError) as error:
            tell(f"The plug-ins in {folder} were not loaded: its entry points are bad ({error}).")
            left_out(Path(folder).stem)
            continue
        for entry in entries:
            yield f"{entry.name} ({entry.value})", partial(_from_an_entry_point, entry)


def _packages_with_games() -> list[str]:
    found: dict[str, str] = {}  # by name. The first on the path is the one that is imported
    for folder in sys.path:
        with suppress(OSError):
            for name in sorted(os.listdir(folder or ".")):  # noqa: PTH208 (twice as quick)
                if name.endswith((".dist-info", ".egg-info")):
                    with suppress(OSError):
                        listed = Path(folder, name, "entry_points.txt")
                        if ENTRY_POINTS.encode() in listed.read_bytes():
                            found.setdefault(re.split(r"[-.]", name)[0], str(listed.parent))
    return [*found.values()]


def _from_an_entry_point(entry: Any) -> Loaded:
    loaded = entry.load()
    file = Path(sys.modules[entry.module].__file__ or "").resolve()
    return Loaded(loaded if entry.attr else _game_in(loaded), file)
