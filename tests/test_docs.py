"""The docs' examples work, and their tables keep up with the code."""

import re

import pytest

import buzzbox_engines
from buzzbox.config.validate import read_box
from buzzbox_engines.options import options_of
from buzzbox_engines.registry import GAMES
from tests.manual import PAGES, PROJECT, anchors_in, prose_of
from tools.wiring_diagram import MIXED_PANELS, diagrams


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
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(path)):
        target = path.parent / file if file else path
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_some_other_page_links_to_each_page():
    linked = {
        (path.parent / file).resolve()
        for path in PAGES
        for file in re.findall(r"\]\(([^)#]+\.md)", prose_of(path))
    }
    assert {path.name for path in PAGES if path.resolve() not in linked} <= {"README.md"}


def test_the_wiring_diagrams_are_the_presets_own():
    for name, svg in diagrams().items():
        assert page(name) == svg, "run `make pictures`"
