import os
import termios

import pytest

from buzzbox.setup.stdio import counted, wrapped, write

CURE = (
    "no permission to open /dev/i2c-1. Run `sudo adduser $USER i2c`, or see "
    "micropython.org/download and then judge it: buzzbox judge race.csv --cue-us 2000000"
)


@pytest.mark.parametrize("columns", range(20, 100, 3))
def test_no_word_command_or_address_is_broken(columns):
    lines = wrapped(CURE, columns, "-> ")
    assert " ".join(line[3:] for line in lines) == CURE
    for whole in ("`sudo adduser $USER i2c`,", "buzzbox judge race.csv --cue-us 2000000"):
        assert any(whole in line for line in lines)
    assert columns < 42 or max(map(len, lines)) <= columns


def test_wide_letters_take_two_columns():
    assert wrapped("ja 日本語", 8) == ["ja", "日本語"]


def test_a_terminal_gets_lines_of_its_own_width_and_a_pipe_gets_one():
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 50))
    for (reader, writer), lines in (((screen, terminal), wrapped(CURE, 50)), (os.pipe(), [CURE])):
        with os.fdopen(reader) as shown, os.fdopen(writer, "w") as stream:
            write(CURE, stream)
            assert [shown.readline().rstrip() for _ in lines] == lines


def test_one_of_a_thing_is_not_a_plural():
    assert [counted(number, "seat") for number in range(3)] == ["0 seats", "1 seat", "2 seats"]
