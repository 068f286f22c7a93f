import json
from types import SimpleNamespace

import pytest

from buzzbox import app
from buzzbox_engines.registry import GAMES
from tests.boxes import one_key_box

HINT = "sounds/sirene.mp3: No sound has that name. Did you mean siren?"


@pytest.fixture
def data(tmp_path):
    (tmp_path / "buzzbox/sounds").mkdir(parents=True)
    (tmp_path / "buzzbox/sounds/sirene.mp3").touch()
    return tmp_path / "buzzbox"


def test_doctor_warns_of_a_misnamed_sound(run, data):
    checks = json.loads(run("--data buzzbox doctor --json")[1])["checks"]
    found = [(each["status"], each["detail"]) for each in checks if each["check"] == "own sounds"]
    assert found == [("warning", HINT)]


def test_so_does_the_log_as_the_box_starts(data, monkeypatch):
    def at_once(target, args, daemon):
        return SimpleNamespace(start=lambda: target(*args))

    monkeypatch.setattr(app, "Thread", at_once)
    with app.remembering(one_key_box(), app.Launch(GAMES, data)):
        assert HINT in (data / "buzzbox.log").read_text()
