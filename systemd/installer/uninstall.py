"""Takes out what the installer put in. apt's packages and the devices' groups are shared."""

from contextlib import suppress

from . import bootconfig, files
from .machine import UNIT, USER, Machine, run, say


def uninstall(machine: Machine, *, purge: bool) -> None:
    boot = files.read(machine.config_txt)
    if (without := bootconfig.with_lines(boot, [])) != boot:
        files.write(machine.config_txt, without)
    if machine.copies[UNIT].exists():
        machine.live("systemctl", "stop", UNIT)
        run("systemctl", f"--root={machine.root}", "disable", UNIT)
    for path in (*machine.copies.values(), machine.network, machine.programs):
        files.remove(path)
    with suppress(OSError):  # it may hold the owner's own changes
        machine.network.parent.rmdir()
    machine.live("systemctl", "daemon-reload")
    machine.live("udevadm", "control", "--reload")
    if purge:
        _purge(machine)
        say("Buzzbox is removed, with its data, its settings and its user.")
    else:
        say(f"Buzzbox is removed. {machine.data} and {machine.settings} stay, unless you --purge.")


def _purge(machine: Machine) -> None:
    files.remove(machine.settings)
    files.remove(machine.network.parent)
    files.empty(machine.data)
    with suppress(OSError):  # a mount point
        machine.data.rmdir()
    if machine.service_ids():
        run("userdel", "--prefix", machine.root, USER)
    run("groupdel", "--prefix", machine.root, USER, check=False)  # userdel may have taken it
