"""The firmware compiles for the chip, has sound types, and leaves the heap alone."""

import sys

import pytest

from tests.firmware.real.tools import HERE, NODE, NODE_ENV, STUBS, output_of
from tests.firmware.simulated import FIRMWARE

SOURCES = sorted(FIRMWARE.glob("*.py"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_it_compiles_for_the_rp2040(source, tmp_path):
    compiled = tmp_path / "out.mpy"
    output_of(sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, source)
    assert compiled.read_bytes().startswith(b"M")


def test_its_types_are_sound_against_the_picos_stubs(tmp_path):
    options = ["--config-file", HERE / "mypy.ini", "--cache-dir", tmp_path]
    report = output_of(
        sys.executable, "-m", "mypy", *options, *SOURCES, env={"PICO_STUBS": str(STUBS)}
    )
    assert f"no issues found in {len(SOURCES)} source files" in report


def test_no_path_allocates_with_31_bit_integers():
    stand_ins = [HERE.parent / "chip.py", HERE.parent / "cable.py"]
    scripts = [HERE / "wasm.cjs", HERE / "on_wasm.py"]
    assert output_of(NODE, *scripts, *SOURCES, *stand_ins, env=NODE_ENV).splitlines() == [
        "2**30 allocates: True",
        "start sends HE",
        "edges sends EEEEEEE",
        "ping sends W",
        "resend sends EEEEEEE",
        "overrun sends L",
        "heartbeat sends W",
        "noise sends ",
        "stranger sends H",
        "silence sends H",
    ]
