"""Each version gets a venv of its own, so that the running one is untouched until the switch."""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

from . import files
from .errors import InputError, StepError
from .machine import Machine, run, say
from .wheel import digest_of

PACKAGES = ("espeak-ng", "polkitd", "python3-evdev", "python3-lgpio", "python3-pip")
LOCK = "buzzbox/systemd/requirements.lock"


def install_packages(machine: Machine, *names: str) -> None:
    """With nothing missing, this needs no network."""
    query = ("dpkg-query", f"--admindir={machine.root / 'var/lib/dpkg'}", "--show")
    shown = run(*query, "--showformat=${Package}=${db:Status-Status} ", *names, check=False)
    if missing := [name for name in names if f"{name}=installed" not in shown.stdout.split()]:
        say(f"Installing {', '.join(missing)}.")
        apt = ("apt-get", "--quiet", "--option", "DPkg::Lock::Timeout=300")
        machine.live(*apt, "update")
        machine.live(*apt, "install", "--yes", "--no-install-recommends", *missing)


def release_of(wheel: Path, machine: Machine, undo: ExitStack) -> Path:
    digest, current = digest_of(wheel), machine.current.resolve()
    if _is_sound(current, digest):
        return current
    version = wheel.name.split("-")[1]
    say(f"Installing Buzzbox {version} and its libraries.")
    machine.programs.mkdir(parents=True, exist_ok=True)
    release = Path(mkdtemp(prefix=f"{version}-", dir=machine.programs))
    undo.callback(files.remove, release)
    release.chmod(0o755)
    run(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", release)
    with ZipFile(wheel) as archive:
        lock = archive.extract(LOCK, wheel.parent)
    run(release / "bin/python", "-m", "pip", "install", "--quiet", "--constraint", lock, wheel)
    run(release / "bin/buzzbox", "games")
    files.point(release / "systemd", next(release.glob("lib/*/site-packages/buzzbox/systemd")))
    files.write(release / "digest", digest)
    return release


def add_extra(release: Path, wheel: Path, extra: str, module: str) -> None:
    """With that module already there, this needs no network."""
    python, lock = release / "bin/python", release / "systemd/requirements.lock"
    if run(python, "-I", "-c", f"import {module}", check=False).returncode:
        say(f"Installing the libraries for {extra}.")
        run(python, "-m", "pip", "install", "--quiet", "--constraint", lock, f"{wheel}[{extra}]")


def ask(*command: str | Path) -> str:
    """Runs a release's program, whose word on bad input is passed on as it is."""
    done = run(*command, check=False)
    if done.returncode == InputError.status:
        raise InputError(done.stderr.strip().removeprefix("buzzbox: "))
    if done.returncode:
        raise StepError(f"the new Buzzbox failed:\n{done.stderr.rstrip()}")
    return done.stdout


def _is_sound(release: Path, digest: str) -> bool:
    try:
        same = files.read(release / "digest") == digest
        return same and run(release / "bin/buzzbox", "games", check=False).returncode == 0
    except OSError:
        return False
