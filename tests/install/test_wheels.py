"""The lock installs from wheels alone, so that nobody needs a compiler."""

import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
PLATFORMS = {
    "Raspberry Pi OS 12, 64-bit": "aarch64-manylinux_2_36",
    "Mac with Apple silicon": "aarch64-apple-darwin",
    "Mac with Intel": "x86_64-apple-darwin",
    "Windows": "x86_64-pc-windows-msvc",
}


def resolve_to_wheels(platform, python, *files):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--no-annotate"]
    command += ["--only-binary", ":all:", "--python-platform", platform, "--python-version", python]
    return subprocess.run([*command, *files], cwd=PROJECT, capture_output=True, text=True)


def pins(text):
    return {line.split()[0] for line in text.splitlines()}


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("platform", PLATFORMS.values(), ids=PLATFORMS)
def test_all_that_buzzbox_needs_is_locked_and_has_a_wheel(platform, python):
    resolved = resolve_to_wheels(platform, python, "pyproject.toml", "requirements.lock")
    assert resolved.returncode == 0, resolved.stderr
    assert pins(resolved.stdout) <= pins((PROJECT / "requirements.lock").read_text())


def test_a_version_without_a_wheel_is_noticed(tmp_path):
    (lock := tmp_path / "requirements.txt").write_text("cbor2==6.3.0\n")
    resolved = resolve_to_wheels(PLATFORMS["Mac with Intel"], "3.11", lock)
    assert "cbor2==6.3.0 has no usable wheels" in resolved.stderr
