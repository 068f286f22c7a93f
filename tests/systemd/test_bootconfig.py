import pytest

from buzzbox.box.i2c import I2C_FAST, I2C_ON, MULTIPLEXER
from systemd.installer.bootconfig import BEGIN, END, with_lines
from systemd.installer.errors import InputError

STOCK = "#dtparam=i2c_arm=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
ALL = [I2C_ON, I2C_FAST, MULTIPLEXER]


def test_the_lines_apply_to_every_model_though_the_file_ends_in_a_section():
    assert with_lines(STOCK, ALL).splitlines()[-6:] == [BEGIN, "[all]", *ALL, END]


@pytest.mark.parametrize("text", [STOCK, STOCK.replace("\n", "\r\n"), ""])
def test_twice_is_as_once_and_removal_gives_the_file_back(text):
    once = with_lines(text, ALL)
    assert with_lines(once, ALL) == once != text
    assert with_lines(once, []) == text


def test_a_last_line_with_no_ending_is_not_joined_to_the_block():
    assert with_lines("arm_boost=1", ALL).splitlines()[:2] == ["arm_boost=1", BEGIN]


def test_the_block_stays_where_it_is_when_the_box_changes():
    text = with_lines(with_lines(STOCK, ALL) + "arm_boost=1\n", [I2C_ON])
    assert text == f"{STOCK}{BEGIN}\n[all]\n{I2C_ON}\n{END}\narm_boost=1\n"


@pytest.mark.parametrize(
    ("theirs", "left_out"),
    [
        ("dtparam=i2c_arm_baudrate=1000000", [I2C_FAST]),
        (f"{MULTIPLEXER},addr=0x71", [MULTIPLEXER]),
        (f"#{MULTIPLEXER}", []),
        (f"[pi5]\n{MULTIPLEXER}", []),
    ],
)
def test_the_owners_speed_and_multiplexer_stand_if_they_are_in_force(theirs, left_out):
    block = with_lines(f"{theirs}\n", ALL).partition(BEGIN)[2]
    assert [line for line in ALL if line not in block] == left_out


def test_a_block_with_no_end_is_refused_rather_than_guessed_at():
    with pytest.raises(InputError, match="without"):
        with_lines(f"{BEGIN}\narm_boost=1\n", ALL)
