"""Defines `buzzbox new-game`, which copies `plugins/template/` under a new name."""

import shutil
from pathlib import Path

import click

from buzzbox.cli import flags
from buzzbox.errors import InputError
from buzzbox.setup.stdio import tell

TEMPLATE = Path(__file__).parents[1] / "plugins/template"
KINDS = (".css", ".js", ".md", ".py", ".svg", ".toml")  # and so not what pip or a tool has cached


@click.command("new-game")
@click.argument("name")
def new_game(name: str) -> None:
    """Start a game of your own, in the new folder NAME.

    It holds a Python package with a small working game, whose id is NAME, and its tests.
    """
    from buzzbox.plugins.loading import problem_with_id

    folder = Path(name)
    if problem := problem_with_id(name, flags.all_games()):
        raise InputError(f"{problem}.")
    try:
        folder.mkdir()
    except FileExistsError:
        raise InputError(f"{name} exists, and was left as it is. Choose another name.") from None
    except OSError as error:
        raise InputError(f"{name}: cannot make that folder: {error.strerror}.") from None
    try:
        for source in (path for path in TEMPLATE.rglob("*") if path.suffix in KINDS):
            target = folder / _renamed(str(source.relative_to(TEMPLATE)), name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(_renamed(source.read_text("utf-8"), name), "utf-8")
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise InputError(f"{name}: cannot write it: {error.strerror}.") from None
    tell(f"Wrote a game in {name}. Its README.md says what is where.")
    tell(f"To play it: buzzbox --plugin {name} play {name}")


def _renamed(text: str, name: str) -> str:
    words = name.replace("_", "-").split("-")
    text = text.replace("buzzbox_newgame", "_".join(["buzzbox", *words]))
    return text.replace("NEW-TITLE", " ".join(words).capitalize()).replace("NEW-GAME", name)
