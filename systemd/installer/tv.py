"""`--tv`: a second service, with a user of its own, that shows the TV's page on the HDMI port."""

import secrets
from contextlib import ExitStack

from . import files
from .errors import InputError
from .machine import SHIPPED, TV_UNIT, Machine, run

PACKAGES = (
    *("cage", "chromium", "kbd", "libgl1-mesa-dri", "libpam-systemd"),
    "xwayland",  # cage only recommends it, but does not start without
    *("fonts-ipafont-gothic", "fonts-noto-color-emoji"),  # the pages bring their other type
)


def is_on(machine: Machine) -> bool:
    return machine.tv_copies[TV_UNIT].exists()


def check(machine: Machine) -> None:
    """A desktop would fight for the screen."""
    if not (machine.units / "display-manager.service").is_symlink():
        return
    if run("systemctl", f"--root={machine.root}", "get-default").stdout == "graphical.target\n":
        raise InputError(
            "this Pi boots into a desktop, and --tv needs the screen to itself. Have it boot to "
            "the console with `sudo systemctl set-default multi-user.target`, and run this again."
        )


def switch(machine: Machine, undo: ExitStack, *, on: bool) -> None:
    """Changes what the next boot does. A screen that is showing stays as it is."""
    root = f"--root={machine.root}"
    was_on = is_on(machine)
    if was_on and not on:
        run("systemctl", root, "disable", TV_UNIT)
        undo.callback(run, "systemctl", root, "enable", TV_UNIT, check=False)
    for name, path in machine.tv_copies.items():
        files.change(undo, path, files.read(SHIPPED / name) if on else None)
    if not (on and machine.screen_token.exists()):
        token = f"{secrets.token_urlsafe(32)}\n" if on else None
        files.change(undo, machine.screen_token, token, 0o600)
    if on:
        run("systemd-sysusers", root, machine.tv_copies["tv-sysusers.conf"].name)
        if not was_on:
            undo.callback(run, "systemctl", root, "disable", TV_UNIT, check=False)
        run("systemctl", root, "enable", TV_UNIT)
