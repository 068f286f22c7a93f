"""Buzzbox works away from its checkout, with nothing but what it declares."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.firmware.repl import Repl

PROJECT = Path(__file__).parents[2]
# The README's test and the installer's use pip, which takes many times as long.
UV_INSTALL = (sys.executable, "-m", "uv", "pip", "install", "--quiet")


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "build", "--installer", "uv", "--outdir", folder, PROJECT],
        check=True,
    )
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    return f"git+{PROJECT.as_uri()}"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.py")}


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_installs_and_plays(tmp_path, package):
    programs = tmp_path / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", programs.parent], check=True)
    subprocess.run([*UV_INSTALL, "--python", programs / "python", package(tmp_path)], check=True)

    def run(*command):
        return subprocess.check_output(
            [programs / command[0], *command[1:]], cwd=tmp_path, text=True
        )

    assert str(tmp_path) in run("python", "-c", "import buzzbox; print(buzzbox.__file__)")
    if package is wheel:
        run("buzzbox", "new-game", "my-game")
        beside_it = ("--python", programs / "python", tmp_path / "my-game", "pytest")
        subprocess.run([*UV_INSTALL, *beside_it], check=True)
        shutil.rmtree(tmp_path / "my-game/buzzbox_my_game")  # so it is the installed one that runs
        assert "3 passed" in run("pytest", "my-game")
        assert any(programs.parent.glob("lib/*/site-packages/buzzbox_my_game/static/scene.js"))
    games = json.loads(run("buzzbox", "games", "--json"))
    assert (games[-1]["id"] == "my-game") == (package is wheel)
    for game in games if package is wheel else ():  # both ways build the same wheel
        facts = run("buzzbox", "demo", game["id"], "--preset", game["presets"][0]["id"], "--facts")
        assert json.loads(facts.splitlines()[-1])["fact"] == "end"
    run("buzzbox", "demo", "slowest", "--set", "lives=1", "--facts", "--frames", "frames")
    assert any(tmp_path.glob("frames/table-*.png"))
    assert any(programs.parent.glob("lib/*/site-packages/buzzbox/render/fonts/LICENSE"))
    with Repl(tmp_path / "flash") as pico:
        run("buzzbox", "firmware", "install", "--port", pico.port)
    assert contents(pico.flash) == contents(PROJECT / "firmware")
