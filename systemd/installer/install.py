"""Installs or upgrades. Each step leaves its undoing on a stack, which a failure unwinds."""

import json
import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from . import bootconfig, environment, files, hotspot, tv
from .errors import InputError, StepError
from .machine import SHIPPED, TV_UNIT, UNIT, USER, Machine, run, say
from .release import PACKAGES, add_extra, ask, install_packages, release_of
from .wheel import find_source, make_wheel

DEVICE_CLASSES = ("gpio", "gpiomem*", "i2c-dev", "leds", "spidev")


@dataclass(frozen=True)
class Wishes:
    """None leaves a thing as it is."""

    box: Path | None = None
    preset: str | None = None
    seats: int | None = None
    keys: int | None = None
    replace_box: bool = False
    kiosk: bool | None = None
    network: bool | None = None
    tv: bool | None = None
    hotspot: bool | None = None
    country: str | None = None

    @property
    def sizes(self) -> dict[str, int | None]:
        return {"--seats": self.seats, "--keys": self.keys}


@dataclass(frozen=True)
class Needs:
    """Says what the parts in `box.toml` need of the machine."""

    boot_lines: list[str]
    has_a_screen: bool
    spi: bool
    mqtt: bool
    has_a_password: bool


def install(machine: Machine, wishes: Wishes) -> None:
    if not (wishes.box or wishes.preset or machine.box.exists()):
        raise InputError("say what the box is: `--box FILE`, or `--preset NAME`, such as one-key.")
    had_tv = tv.is_on(machine)
    has_tv = had_tv if wishes.tv is None else wishes.tv
    has_hotspot = hotspot.is_on(machine) if wishes.hotspot is None else wishes.hotspot
    has_pages = has_tv or has_hotspot
    if has_pages and wishes.network is False:
        flag = "tv" if has_tv else "hotspot"
        raise InputError(f"--{flag} needs the network. With --no-network, give --no-{flag}.")
    if wishes.tv:
        tv.check(machine)
    wifi = hotspot.kept_or_new(machine) if has_hotspot else None
    country = hotspot.country_for(machine, wishes.country) if wishes.hotspot else None
    source = find_source()
    more = (*(tv.PACKAGES if has_tv else ()), *(hotspot.PACKAGES if wifi else ()))
    install_packages(machine, *PACKAGES, *more)
    with TemporaryDirectory() as scratch, ExitStack() as undo:
        wheel = make_wheel(source, Path(scratch))
        release = release_of(wheel, machine, undo)
        box = _choose_box(machine, wishes, release, Path(scratch))
        needs = _provide_for(box, machine, wishes, release, wheel)
        boot = bootconfig.with_lines(files.read(machine.config_txt), needs.boot_lines)
        if country:  # which also turns the radio on. It is true of the place, so it is not undone
            machine.live("raspi-config", "nonint", "do_wifi_country", country)

        state = machine.live("systemctl", "is-active", UNIT, check=False).stdout.strip()
        if state in ("active", "activating"):
            undo.callback(machine.live, "systemctl", "start", "--no-block", UNIT, check=False)
            machine.live("systemctl", "stop", UNIT)
        undo.callback(machine.live, "systemctl", "daemon-reload", check=False)
        must_reboot = files.change(undo, machine.config_txt, boot)
        _write_settings(machine, wishes, box, undo)
        network = files.read(SHIPPED / "network.conf") if has_pages or needs.mqtt else None
        files.change(undo, machine.needed_network, network)
        tv.switch(machine, undo, on=has_tv)
        wifi_changes = hotspot.switch(machine, undo, wifi)
        _switch_to(release, machine, undo)
        if state == "active" and not must_reboot:
            _start_or_fail(machine, undo)
        elif not must_reboot:  # it was not working before, so a failure now would prove nothing
            machine.live("systemctl", "start", "--no-block", UNIT)
        undo.pop_all()
    if had_tv:  # an upgrade brings new pages
        machine.live("systemctl", "try-restart" if has_tv else "stop", TV_UNIT, check=False)
    for path in set(machine.programs.iterdir()) - {release, machine.current}:
        files.remove(path)
    if needs.has_a_password:  # the folder, as an editor may not keep a file's mode
        run("chgrp", str(_service_ids(machine)[1]), machine.settings)
        machine.settings.chmod(0o750)
    waiting = {
        "config.txt": must_reboot,
        "the screen": has_tv and not had_tv,
        "the Wi-Fi": wifi_changes,
    }
    _report(machine, needs, [what for what, waits in waiting.items() if waits], has_pages=has_pages)
    for line in hotspot.news(machine, wifi) if wifi_changes else ():
        say(line)


def _provide_for(box: Path, machine: Machine, wishes: Wishes, release: Path, wheel: Path) -> Needs:
    """Asks the new release what the box needs, and installs its libraries."""
    answer = ask(release / "bin/python", "-I", SHIPPED / "installer/needs.py", box)
    needs = Needs(**json.loads(answer))
    if needs.mqtt and wishes.network is False:
        raise InputError("box.toml has [mqtt], which needs the network. Leave out --no-network.")
    if needs.mqtt:
        add_extra(release, wheel, "mqtt", "paho.mqtt")
    if needs.spi:
        install_packages(machine, "python3-spidev")  # pip's needs a compiler
    return needs


def _report(machine: Machine, needs: Needs, waiting: list[str], *, has_pages: bool) -> None:
    settings = files.read(machine.environment)
    mode = "kiosk" if environment.is_kiosk(settings) else "lobby"
    first = f"To apply the rest ({', '.join(waiting)}): `sudo reboot`, then" if waiting else "Next:"
    say(f"Buzzbox is installed, and boots into the {mode}. {first} `buzzbox doctor`.")
    if warning := bootconfig.multiplexer_warning(files.read(machine.config_txt), needs.boot_lines):
        say(warning)
    if has_pages and not environment.listens_everywhere(settings):
        say(f"--tv and --hotspot need every address: take --listen out of {machine.environment}.")
    if not (needs.has_a_screen or has_pages or environment.serves_pages(settings)):
        say(
            "But this box has no OLED, and a service has no terminal, so nothing will show. Wire "
            f"one, and add `oled = {{ bus = 1 }}` under [table] in {machine.box}. Or plug in a TV, "
            "and run `install.sh --tv`."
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


def _service_ids(machine: Machine) -> tuple[int, int]:
    if (ids := machine.ids_of(USER)) is None:
        raise StepError("systemd-sysusers did not make the user buzzbox.")
    return ids


def _give_data_to_service(machine: Machine) -> None:
    machine.data.mkdir(parents=True, exist_ok=True)
    run("chown", "-Rh", "{}:{}".format(*_service_ids(machine)), f"{machine.data}/.")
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
