"""The docs' examples work, and their tables keep up with the code."""

import re
from pathlib import Path

import pytest

import buzzbox_engines
from buzzbox.config.validate import read_box
from buzzbox_engines.options import options_of
from buzzbox_engines.registry import GAMES
from tools.wiring_diagram import MIXED_PANELS, diagrams

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md"))]


def page(name):
    (path,) = (PROJECT / "docs").rglob(name)
    return path.read_text(encoding="utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_games_page_names_each_option_and_preset(game):
    names = [*options_of(game.options), *(preset.id for preset in game.presets)]
    assert [name for name in names if f"`{name}`" not in page(f"{game.id}.md")] == []


def test_the_reference_lists_the_public_names_and_its_example_runs(capsys):
    assert [
        name for name in buzzbox_engines.__all__ if f"`{name}" not in page("reference.md")
    ] == []
    exec(example("reference.md", "python"), {})
    assert capsys.readouterr().out == "(1,)\n"


def test_the_example_box_is_sound(tmp_path):
    (tmp_path / "box.toml").write_text(example("box.md", "toml"), encoding="utf-8")
    assert read_box(tmp_path / "box.toml").capabilities.keys == {1: 3, 2: 1}
    (tmp_path / "box.toml").write_text(example("panels.md", "toml"), encoding="utf-8")
    assert read_box(tmp_path / "box.toml") == MIXED_PANELS


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_the_wiring_diagrams_are_the_presets_own():
    for name, svg in diagrams().items():
        assert page(name) == svg, "run `make pictures`"
