"""Pico boards in `box.toml`."""

import re

import pytest

from buzzbox.config.validate import read_box
from buzzbox.core.edges import HOST_KEY, Switch
from buzzbox.errors import InputError
from buzzbox_engines.events import HOST, Key
from tests.test_docs import page

MIXED = """\
[[board]]
id = "E661"
[[board]]
port = "/dev/ttyACM1"

[[seat]]
pico = { board = 1, keys = [0, 1, 22] }
[[seat]]
pico = { board = 2, keys = [0] }
[[seat]]
keys = [22]

[table]
pico = { board = 2, host_key = 18 }
"""


def test_each_board_has_pin_numbers_of_its_own(tmp_path):
    (tmp_path / "box.toml").write_text(MIXED)
    config = read_box(tmp_path / "box.toml")
    assert [place[1:] for place in config.board_places] == [
        ("e661", None, {Switch(1, Key.A): 0, Switch(1, Key.B): 1, Switch(1, Key.C): 22}),
        (None, "/dev/ttyACM1", {Switch(2, Key.A): 0, HOST_KEY: 18}),
    ]
    assert config.key_pins == {Switch(3, Key.A): 22}
    assert config.capabilities.keys == {1: 3, 2: 1, 3: 1}


@pytest.mark.parametrize(
    ("written", "instead", "message"),
    [
        ("1, 22]", "1, 23]", "seat 1 pico keys is '23', but must be a whole number from 0 to 22"),
        ("1, 22]", "1]", "seat 1 has 2 keys"),
        ("= 18", "= 0", "GP0 of board 2 is used twice: by seat 2 key A and by host key"),
        ("board = 1, ", "", "seat 1 pico needs a board number"),
        ("board = 1", "board = 3", "seat 1 pico is on board 3"),
        ("board = 1, keys = [0, 1, 22]", "board = 2, keys = [1]", "board 1 has no keys"),
        ('id = "E661"', "", "board 1 needs an id or a port"),
        ("E661", "left", "board 1 id is 'left', but must be hex digits"),
        ('port = "/dev/ttyACM1"', 'id = "e661"', "the id 'e661' is used twice"),
        ("keys = [22]", "keys = [22]\npico = { keys = [5] }", "both keys and pico"),
        ("[table]", "[table]\nhost_key = 4", "host key is on both a pin and a Pico"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, written, instead, message):
    (tmp_path / "box.toml").write_text(MIXED.replace(written, instead))
    with pytest.raises(InputError, match=f"box.toml: .*{message}"):
        read_box(tmp_path / "box.toml")


def test_the_manuals_examples_are_sound(tmp_path):
    seats_on_each_board = []
    for example in re.findall(r"```toml\n(.*?)```", page("box.md"), re.DOTALL):
        (tmp_path / "box.toml").write_text(example)
        for place in read_box(tmp_path / "box.toml").board_places:
            seats_on_each_board.append({switch.seat for switch in place.key_pins})
    assert seats_on_each_board == [{1, HOST}, {1}, {2}]
