import json
import subprocess
import sys
from pathlib import Path

import pytest

from buzzbox.hardware.outputs.panel import I2C_FAST, I2C_ON
from systemd.installer.bootconfig import BEGIN, END, multiplexer_warning, with_lines
from systemd.installer.errors import InputError
from tests.sweeps import sweep

STOCK = "#dtparam=i2c_arm=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
MULTIPLEXER = "dtoverlay=i2c-mux,pca9548,base=32"
OLD_MULTIPLEXER = "dtoverlay=i2c-mux,pca9548,base=22"
NEEDS = Path(__file__).parents[2] / "systemd/installer/needs.py"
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


@pytest.mark.parametrize(
    ("bus", "lines"),
    [
        (1, []),
        (22, [OLD_MULTIPLEXER]),
        sweep(29, [OLD_MULTIPLEXER]),
        (32, [MULTIPLEXER]),
        sweep(39, [MULTIPLEXER]),
    ],
)
def test_the_multiplexer_is_numbered_as_the_box_expects(tmp_path, bus, lines):
    box = tmp_path / "box.toml"
    box.write_text(f"[[seat]]\nkeys = [17]\noled = {{ bus = {bus} }}\n")
    needs = json.loads(subprocess.check_output([sys.executable, "-P", NEEDS, box]))
    assert needs["boot_lines"] == [I2C_ON, I2C_FAST, *lines]


@pytest.mark.parametrize(
    ("theirs", "wanted", "warned"),
    [
        (OLD_MULTIPLEXER, ALL, True),
        ("dtoverlay=i2c-mux,pca9548", ALL, True),
        (OLD_MULTIPLEXER, [OLD_MULTIPLEXER], False),
        (OLD_MULTIPLEXER, [I2C_ON], False),
        ("dtoverlay=i2c-mux,base=32,pca9548,addr=0x71", ALL, False),
        (with_lines("", [OLD_MULTIPLEXER]), ALL, False),  # the installer's own, which it rewrites
    ],
)
def test_an_owners_multiplexer_with_other_bus_numbers_is_pointed_out(theirs, wanted, warned):
    warning = multiplexer_warning(f"{theirs}\n", wanted)
    assert ("base=32" in warning and theirs in warning) if warned else warning is None
