"""Takes out what the installer put in. apt's packages and the devices' groups are shared."""

from contextlib import ExitStack, suppress

from . import bootconfig, files, hotspot, tv
from .machine import TV_UNIT, TV_USER, UNIT, USER, Machine, run, say


def uninstall(machine: Machine, *, purge: bool) -> None:
    boot = files.read(machine.config_txt)
    if (without := bootconfig.with_lines(boot, [])) != boot:
        files.write(machine.config_txt, without)
    if tv.is_on(machine):
        machine.live("systemctl", "stop", TV_UNIT)
    tv.switch(machine, ExitStack(), on=False)
    if hotspot.switch(machine, ExitStack(), None):
        say(*hotspot.news(machine, None))
    if machine.copies[UNIT].exists():
        machine.live("systemctl", "stop", UNIT)
        run("systemctl", f"--root={machine.root}", "disable", UNIT)
    for path in (
        *machine.copies.values(),
        machine.network,
        machine.needed_network,
        machine.programs,
    ):
        files.remove(path)
    with suppress(OSError):  # it may hold the owner's own changes
        machine.dropins.rmdir()
    machine.live("systemctl", "daemon-reload")
    machine.live("udevadm", "control", "--reload")
    if purge:
        _purge(machine)
        say("Buzzbox is removed, with its data, its settings and its user.")
    else:
        say(f"Buzzbox is removed. {machine.data} and {machine.settings} stay, unless you --purge.")


def _purge(machine: Machine) -> None:
    files.remove(machine.settings)
    files.remove(machine.dropins)
    files.remove(machine.units / f"{TV_UNIT}.d")
    files.empty(machine.data)
    with suppress(OSError):  # a mount point
        machine.data.rmdir()
    for user in (USER, TV_USER):
        if machine.ids_of(user):  # by force, as the screen's session takes a while to close
            run("userdel", "--force", "--prefix", machine.root, user)
        run("groupdel", "--prefix", machine.root, user, check=False)  # userdel may have taken it
