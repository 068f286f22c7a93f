import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest

from tests.systemd.real.scratch import PROJECT, SHIPPED, Pi


def copy(source, target):
    """The installer replaces a release and never edits one, so copies can share its files."""
    target.mkdir()
    for folder in source.iterdir():
        link = ["--link"] if folder.name == "opt" else []
        subprocess.run(["cp", "--archive", *link, folder, target], check=True)


@pytest.fixture(scope="session")
def virtual():
    """Not pytest's own folder, which the service's user could not enter."""
    assert os.geteuid() == 0, "These tests change owners and users: run `make test-service`."
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="session")
def first_install(virtual):
    pi = Pi(virtual / "pi").flash()
    done = pi.install("--preset", "three-key", "--seats", "3", using=SHIPPED)
    copy(pi.root, virtual / "image")
    return done


@pytest.fixture
def pi(virtual, first_install):
    """Just installed from the checkout. It is always in one place, as a venv cannot be moved."""
    shutil.rmtree(virtual / "pi")
    copy(virtual / "image", virtual / "pi")
    return Pi(virtual / "pi")


@pytest.fixture
def running_pi(pi):
    pi.write("stand-ins/state", "active\n")
    pi.write("var/lib/buzzbox/scores", "Ann won")
    os.chown(pi.data / "scores", pi.id_of("buzzbox"), -1)
    pi.calls()
    return pi


@pytest.fixture
def fresh_pi(tmp_path):
    return Pi(tmp_path / "a Pi").flash()


@pytest.fixture(scope="session")
def wheel(virtual):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--wheel-dir", virtual, PROJECT], check=True)
    return next(virtual.glob("*.whl"))


@pytest.fixture
def newer(wheel, tmp_path):
    """The `systemd` folder of another version, as it comes out of a wheel."""
    with ZipFile(wheel) as archive:
        for member in archive.infolist():
            Path(archive.extract(member, tmp_path / "site")).chmod(member.external_attr >> 16)
    folder = tmp_path / "site/buzzbox/systemd"
    with (folder / "buzzbox.service").open("a") as unit:
        unit.write("# newer\n")
    return folder
