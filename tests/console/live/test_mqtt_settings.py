"""`[mqtt]` in box.toml. tests/mqtt has the broker."""

import sys
from pathlib import Path

import pytest

from buzzbox.config.validate import read_box
from buzzbox.errors import InputError
from tests.console.cli.conftest import run  # noqa: F401
from tests.test_docs import example


def read(tmp_path, text):
    (tmp_path / "box.toml").write_text(text)
    return read_box(tmp_path / "box.toml")


def test_the_docs_section_is_a_whole_file_or_part_of_a_real_box(tmp_path):
    alone = read(tmp_path, example("events.md", "toml"))
    assert (alone.is_only_mqtt, alone.mqtt.port_in_use) == (True, 1883)
    wired = read(tmp_path, "[[seat]]\nkeys = [17]\n" + example("events.md", "toml") + "tls = true")
    assert (wired.is_only_mqtt, wired.mqtt.port_in_use) == (False, 8883)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("port = 1883", "mqtt has no host"),
        ('host = "mqtt://hub:1883"', "a name or an address alone"),
        ('host = "hub"\ntopic = "quiz/#"', "no # or \\+"),
        ('host = "hub"\npassword = "x"', "no username"),
        ('host = "hub"\ntls = "yes please"', "true or false"),
        ('host = "hub"\n[table]\npiezo = 18', "not 0"),
    ],
)
def test_a_mistake_is_named(tmp_path, lines, why):
    with pytest.raises(InputError, match=why):
        read(tmp_path, f"[mqtt]\n{lines}\n")


def test_a_missing_library_is_named_with_its_command(run, monkeypatch):  # noqa: F811
    monkeypatch.setitem(sys.modules, "paho.mqtt.client", None)
    Path("box.toml").write_text('[mqtt]\nhost = "127.0.0.1"')
    status, _, message = run("--box box.toml demo slowest")
    assert status == 2
    assert sys.executable in message
    assert "paho-mqtt`" in message
