"""The installer's command line. Bad input exits with 2, and a step that fails with 1."""

import os
import signal
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields
from pathlib import Path
from typing import NoReturn

from .errors import InputError, StepError
from .install import Wishes, install
from .machine import Machine, say
from .uninstall import uninstall

STOPS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `install.sh --help`.")


def _path(text: str) -> Path:
    if not text:  # as from an unset variable, which must not come to mean this folder
        raise InputError("--box and --root need a path, not an empty word.")
    return Path(os.path.realpath(text))


def _parse() -> Namespace:
    parser = Parser(
        prog="install.sh",
        description="Make this Raspberry Pi boot into Buzzbox, or upgrade it. "
        "Whatever no flag names stays as it is.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    box = parser.add_mutually_exclusive_group().add_argument
    box("--preset", metavar="NAME", help="make box.toml as `buzzbox init --preset` does")
    box("--box", metavar="FILE", type=_path, help="use a copy of this box.toml")
    add("--seats", metavar="N", type=int, help="how many seats, with --preset")
    add("--keys", metavar="1|3", type=int, help="how many at each seat, with --preset pico")
    add("--replace-box", action="store_true", help="replace the box.toml that is there")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--kiosk", action="store_const", const=True, help="boot into the kiosk")
    mode("--lobby", action="store_const", const=False, dest="kiosk", help="boot into the lobby")
    add("--network", action=BooleanOptionalAction, help="let the service listen on TCP")
    add("--tv", action=BooleanOptionalAction, help="show the TV's page on the HDMI port")
    add("--hotspot", action=BooleanOptionalAction, help="make a Wi-Fi network for the phones")
    add("--country", metavar="CODE", help="the Wi-Fi country, such as GB, with --hotspot")
    add("--uninstall", action="store_true", help="remove Buzzbox, but keep data and settings")
    add("--purge", action="store_true", help="with --uninstall, remove those too")
    add("--root", metavar="DIR", type=_path, default="/", help="try it out on a scratch folder")
    return parser.parse_args()


def _check(flags: Namespace, wishes: Wishes) -> None:
    if flags.uninstall and wishes != Wishes():
        raise InputError("--uninstall goes only with --purge and --root.")
    if flags.purge and not flags.uninstall:
        raise InputError("--purge goes with --uninstall.")
    for flag, value in wishes.sizes.items():
        if value is not None and not wishes.preset:
            raise InputError(f"{flag} goes with --preset.")
    if wishes.country is not None and not wishes.hotspot:
        raise InputError("--country goes with --hotspot.")
    if wishes.replace_box and not (wishes.box or wishes.preset):
        raise InputError("--replace-box goes with --preset or --box.")
    if wishes.box and not wishes.box.is_file():
        raise InputError(f"{wishes.box}: there is no such file.")
    if not flags.root.is_dir():
        raise InputError(f"{flags.root}: there is no such folder.")


def _stop(*_: object) -> None:
    for number in STOPS:  # a second one must not cut the undoing short
        signal.signal(number, signal.SIG_IGN)
    raise StepError("interrupted.")


def main() -> None:
    os.umask(0o022)  # the service's user must be able to read what is installed
    for number in STOPS:
        signal.signal(number, _stop)
    try:
        flags = _parse()
        wishes = Wishes(*(getattr(flags, field.name) for field in fields(Wishes)))
        _check(flags, wishes)
        machine = Machine(flags.root)
        machine.check()
        with machine.locked():
            if flags.uninstall:
                uninstall(machine, purge=flags.purge)
            else:
                install(machine, wishes)
    except StepError as error:
        say(f"install.sh: {error}")
        sys.exit(error.status)
    except OSError as error:
        say(f"install.sh: {error.filename or 'a step failed'}: {error.strerror}.")
        sys.exit(StepError.status)


if __name__ == "__main__":
    main()
