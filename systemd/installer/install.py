"""Installs or upgrades. Each step leaves its undoing on a stack, which a failure unwinds."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from . import bootconfig, environment, files
from .errors import InputError, StepError
from .machine import SHIPPED, UNIT, Machine, run, say
from .release import ask, install_packages, release_of
from .wheel import find_source, make_wheel

DEVICE_CLASSES = ("gpio", "gpiomem*", "i2c-dev", "leds")


@dataclass(frozen=True)
class Wishes:
    """None leaves a thing as it is."""

    box: Path | None
    preset: str | None
    seats: int | None
    keys: int | None
    replace_box: bool
    kiosk: bool | None
    network: bool | None

    @property
    def sizes(self) -> dict[str, int | None]:
        return {"--seats": self.seats, "--keys": self.keys}


def install(machine: Machine, wishes: Wishes) -> None:
    if not (wishes.box or wishes.preset or machine.box.exists()):
        raise InputError("say what the box is: `--box FILE`, or `--preset NAME`, such as one-key.")
    source = find_source()
    install_packages(machine)
    with TemporaryDirectory() as scratch, ExitStack() as undo:
        release = release_of(make_wheel(source, Path(scratch)), machine, undo)
        box = _choose_box(machine, wishes, release, Path(scratch))
        needs = ask(release / "bin/python", "-I", SHIPPED / "installer/needs.py", box).split()
        boot = bootconfig.with_lines(
            files.read(machine.config_txt), [n for n in needs if n != "no-screen"]
        )

        state = machine.live("systemctl", "is-active", UNIT, check=False).stdout.strip()
        if state in ("active", "activating"):
            undo.callback(machine.live, "systemctl", "start", "--no-block", UNIT, check=False)
            machine.live("systemctl", "stop", UNIT)
        undo.callback(machine.live, "systemctl", "daemon-reload", check=False)
        must_reboot = files.change(undo, machine.config_txt, boot)
        _write_settings(machine, wishes, box, undo)
        _switch_to(release, machine, undo)
        if state == "active" and not must_reboot:
            _start_or_fail(machine, undo)
        elif not must_reboot:  # it was not working before, so a failure now would prove nothing
            machine.live("systemctl", "start", "--no-block", UNIT)
        undo.pop_all()
    for path in set(machine.programs.iterdir()) - {release, machine.current}:
        files.remove(path)
    mode = "kiosk" if environment.is_kiosk(files.read(machine.environment)) else "lobby"
    first = "I2C's settings changed: `sudo reboot`, then" if must_reboot else "Next:"
    say(f"Buzzbox is installed, and boots into the {mode}. {first} `buzzbox doctor`.")
    if warning := bootconfig.multiplexer_warning(boot, needs):
        say(warning)
    if "no-screen" in needs and not environment.serves_pages(files.read(machine.environment)):
        say(
            "But this box has no OLED, and a service has no terminal, so nothing will show. Wire "
            f"one, and add `oled = {{ bus = 1 }}` under [table] in {machine.box}. Or show it on a "
            "TV: run `install.sh --network`, and set `BUZZBOX_FLAGS=--web --listen 0.0.0.0` in "
            f"{machine.environment}."
        )


def _choose_box(machine: Machine, wishes: Wishes, release: Path, scratch: Path) -> Path:
    """The same command line, run again, must not cost the owner their changes."""
    offered, wiring = wishes.box, ""
    if wishes.preset:
        offered = scratch / "box.toml"
        sizes = (f"{flag}={value}" for flag, value in wishes.sizes.items() if value is not None)
        init = ("init", f"--preset={wishes.preset}", *sizes)
        wiring = ask(release / "bin/buzzbox", "--box", offered, *init)
    if offered is None:
        return machine.box
    if machine.box.exists() and not wishes.replace_box:
        if files.read(offered) != files.read(machine.box):
            say(f"{machine.box} is different, and is kept. --replace-box replaces it.")
        return machine.box
    print(wiring, end="", flush=True)
    return offered


def _write_settings(machine: Machine, wishes: Wishes, box: Path, undo: ExitStack) -> None:
    before = files.read(machine.box) if machine.box.exists() else None
    if before not in (None, files.read(box)):
        files.change(undo, machine.box.with_suffix(".toml.old"), before)
    files.change(undo, machine.box, files.read(box))
    base = machine.environment if machine.environment.exists() else SHIPPED / "service.env"
    files.change(undo, machine.environment, environment.with_kiosk(files.read(base), wishes.kiosk))
    if wishes.network is not None or machine.network.exists():
        text = None if wishes.network is False else files.read(SHIPPED / "network.conf")
        files.change(undo, machine.network, text)


def _switch_to(release: Path, machine: Machine, undo: ExitStack) -> None:
    root = f"--root={machine.root}"
    os.sync()  # or a power cut could leave `current` pointing at empty files
    before = machine.current.resolve() if machine.current.exists() else None
    files.point(machine.current, release)
    undo.callback(files.point, machine.current, before)
    for name, path in machine.copies.items():
        mode = 0o755 if name.endswith(".sh") else 0o644
        files.change(undo, path, files.read(SHIPPED / name), mode)
    run("systemd-sysusers", root, machine.copies["sysusers.conf"].name)
    _give_data_to_service(machine)
    if before is None:
        undo.callback(run, "systemctl", root, "disable", UNIT, check=False)
    run("systemctl", root, "enable", UNIT)
    machine.live("systemctl", "daemon-reload")
    machine.live("udevadm", "control", "--reload")
    matches = (f"--subsystem-match={name}" for name in DEVICE_CLASSES)
    machine.live("udevadm", "trigger", "--action=add", "--settle", *matches)


def _give_data_to_service(machine: Machine) -> None:
    if (ids := machine.service_ids()) is None:
        raise StepError("systemd-sysusers did not make the user buzzbox.")
    machine.data.mkdir(parents=True, exist_ok=True)
    run("chown", "-Rh", "{}:{}".format(*ids), f"{machine.data}/.")
    machine.data.chmod(0o2770)


def _start_or_fail(machine: Machine, undo: ExitStack) -> None:
    """A new version may migrate the data and then fail, and the old one would refuse that data."""
    copy = machine.programs / "data-before-upgrade"
    files.remove(copy)
    try:
        run("cp", "--archive", f"{machine.data}/.", copy)
    except BaseException:
        files.remove(copy)
        raise
    undo.callback(_put_back, copy, machine)
    say("Starting it.")
    if machine.live("systemctl", "start", UNIT, check=False).returncode:
        raise StepError(
            "the service did not start, so the box is put back as it was. "
            "`journalctl -u buzzbox` says why."
        )


def _put_back(copy: Path, machine: Machine) -> None:
    machine.live("systemctl", "stop", UNIT, check=False)
    files.empty(machine.data)
    run("cp", "--archive", f"{copy}/.", machine.data)
    os.sync()
    files.remove(copy)
