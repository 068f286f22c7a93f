"""Plug-ins' scenes on real pages: the one from `new-game`, and some whose scripts fail."""

import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from buzzbox.i18n.languages import ENGLISH
from tests.browser.checks import barriers, flaws
from tests.browser.party import PATIENCE_MS, Party, RunningBox
from tests.browser.tables import Table
from tests.plugins import load, write_ten

# Each fails on its second line.
FAULTY = {
    "typo": "// A scene.\nexport const tv = (;",
    "throws": "export const tv = (data) =>\n  data.presses.length ? data.no.such : 'Fine';",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    # The kit has styles for a class of this name, which must not reach the scene.
    subprocess.run([sys.executable, "-m", "buzzbox", "new-game", "hearts"], cwd=folder, check=True)
    for name, script in FAULTY.items():
        (folder / name / "static").mkdir(parents=True)
        (folder / name / "static/scene.js").write_text(script)
        write_ten(folder / name, f"id='{name}', scene=box.Scene(__name__)", name="__init__.py")
    return folder


@pytest.fixture(scope="module")
def box(folder):
    with ExitStack() as parts:
        box = RunningBox(parts, folder, ENGLISH)
        box.command += [f"--plugin={name}" for name in ("hearts", *FAULTY)]
        yield box


@pytest.fixture
def party(parts, browser, folder, box):
    """Unlike the usual one, it does not mind complaints."""
    return Party(parts, browser, folder, ENGLISH, box)


def test_the_new_game_is_played_by_touch(party, folder):
    table = Table(party, load(folder / "hearts"), phones=3, rounds=1)
    [phone] = table.phones
    table.wait_until(lambda: table.state.puffs == 2)
    table.tap(phone.locator(".buzzer"))
    expect(phone.locator(".buzzer")).to_have_text("+2")
    expect(table.tv.locator("li.safe").first).to_contain_text("Ana+2")
    for page in table.tv, phone:
        assert flaws(page) == barriers(page) == []


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_script_gives_way_to_widgets_and_is_logged(party, folder, name):
    table = Table(party, load(folder / name), phones=1)
    table.tap(table.phones[0].locator(".buzzer"))
    expect(table.tv.locator(".scene.panel")).to_have_text("1")
    log, place = folder / "buzzbox.log", f"({folder / name}/static/scene.js, line 2)."
    for _ in range(PATIENCE_MS // 50):
        if log.exists() and place in log.read_text():
            break
        table.tv.wait_for_timeout(50)
    [logged] = [line for line in log.read_text().splitlines() if place in line]
    assert f"The plug-in {name} failed on a page" in logged
