"""`buzzbox kiosk`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import click

from buzzbox.cli.flags import new_seed
from buzzbox.core.capabilities import Capabilities
from buzzbox.errors import InputError
from buzzbox.setup.stdio import tell
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import GAMES
from buzzbox_engines.words import listed, near_miss

if TYPE_CHECKING:
    from buzzbox.session.evening import Evening
    from buzzbox.session.memory import Memory

VOLUMES = ("off", "low", "medium", "full")


@click.command()
@click.option("--games", metavar="A,B", help="Offer only these games.")
@click.option("--volume", type=click.Choice(VOLUMES, case_sensitive=False))
@click.option(
    "--quiet", metavar="FROM-UNTIL", help="Dark and silent hours, such as 22-8, or never."
)
def kiosk(games: str | None, volume: str | None, quiet: str | None) -> None:
    """Run unattended: attract passers-by, and play short games with them.

    Hold the host key for 2 s for the service menu. --volume and --quiet change the same settings
    as it does, and are remembered.
    """
    from buzzbox.cli.running import run_box
    from buzzbox.hardware.loop import monotonic_us
    from buzzbox.modes.kiosk.attract import playable
    from buzzbox.modes.kiosk.kiosk import Kiosk

    wanted = _games(games)
    settings = _quiet_hours(quiet) | ({"volume": VOLUMES.index(volume)} if volume else {})

    def programme(capabilities: Capabilities, memory: Memory, virtual: bool) -> Evening:
        while settings:
            memory.change_setting(*settings.popitem())
        offered = [
            setup.game for setup in playable(wanted, capabilities, (min(capabilities.keys),))
        ]
        if not offered and not capabilities.missing:
            raise InputError(
                f"this box lacks the keys or screens for {listed(g.id for g in wanted)}."
            )
        if not capabilities.host_key:
            tell("This box has no host key, so the service menu cannot be opened.")
        return Kiosk(capabilities, offered or wanted, new_seed(), memory, monotonic_us())

    run_box(click.get_current_context().obj, programme, unattended=True)


def _games(names: str | None) -> list[AnyGame]:
    short = [game for game in GAMES if game.for_visitors is not None]
    known, wanted = (
        {game.id: game for game in short},
        re.findall(r"[^\s,;]+", (names or "").lower()),
    )
    for name in wanted:
        if name not in known:
            exists = any(game.id == name for game in GAMES)
            problem = f"{name} is not for a kiosk" if exists else f"there is no game {name!r}"
            raise InputError(f"{problem}. {near_miss(name, known)}")
    return [known[name] for name in dict.fromkeys(wanted)] or short


def _quiet_hours(text: str | None) -> dict[str, int]:
    if text is None:
        return {}
    hour = r"\s*([01]?[0-9]|2[0-4])(?:[:.]00)?\s*"
    found = re.fullmatch(f"{hour}[-\u2013]{hour}", "0-0" if text.lower() == "never" else text)
    if not found:
        raise InputError(f"--quiet takes whole hours, such as 22-8, or never. Not {text!r}.")
    return {"quiet_from": int(found[1]) % 24, "quiet_until": int(found[2]) % 24}
