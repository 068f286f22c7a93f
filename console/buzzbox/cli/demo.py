"""`buzzbox demo`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli.flags import (
    Request,
    bots_flag,
    facts_flag,
    game_flags,
    global_flag,
    has_a_terminal,
    named_data_folder,
    print_fact,
    result_in_words,
)
from buzzbox.core.edges import EXACT
from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.memory import Memory
from buzzbox.session.setup import Setup
from buzzbox.setup.stdio import counted
from buzzbox_engines.events import MS, SECOND, TABLE, Seat, first_seats
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox.render.bitmaps import Bitmap


@click.command()
@game_flags
@bots_flag
@facts_flag
@click.option("--frames", type=Path, metavar="DIR", help="Save each panel's frames there, as PNGs.")
def demo(request: Request, bots: int | None, facts: bool, frames: Path | None) -> None:
    """Watch bots play a game by bouncing mock pins.

    With --facts, with --frames or with no terminal, it runs in virtual time. The game is saved only
    where --data names a folder.
    """
    from buzzbox.hardware.loop import RealTime, monotonic_us
    from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock, on_mock_pins, virtual_config
    from buzzbox.hardware.virtual.demo import Demo, DemoNight

    described = click.get_current_context().obj.named()
    seats = request.bot_seats(
        bots or (described and min(len(described.seat), request.game.seats[-1]))
    )
    if bots and bots > seats:
        raise InputError(f"--bots {bots} is more than --seats {seats}.")
    config = on_mock_pins(described) if described else virtual_config(seats, seat_panels=True)
    if seats > len(config.seat):
        raise InputError(f"this box has {counted(len(config.seat), 'seat')}, not {seats}.")
    live, virtual_clock = has_a_terminal() and not facts and not frames, VirtualClock()
    clock = monotonic_us if live else virtual_clock
    on_frame = _saver(frames, clock) if frames else None
    everyone = first_seats(seats)
    capabilities = replace(config.capabilities, one_terminal=live)
    setup = Setup.fitted(capabilities, request.game, request.options, everyone, 0, request.level)
    with ExitStack() as parts:
        memory = Memory(language=global_flag("lang") or LANGUAGES[(described or config).lang])
        if named_data_folder():
            from buzzbox.cli.running import remembering

            memory, _ = parts.enter_context(remembering(described or config))
        on_fact = print_fact if facts else lambda _: None
        evening = DemoNight(Lobby(capabilities), request.seed, on_fact, memory)
        evening.start(setup, clock())
        parts.callback(evening.close)
        virtual = VirtualBox(config, evening, EXACT, clock, parts)
        show = Demo(virtual, request.seed)
        if live:
            from buzzbox.terminal.window import VirtualBoxWindow

            VirtualBoxWindow(
                virtual,
                RealTime(virtual.pipeline, show.turn),
                say("demo of {game}", game=request.game.id),
                playable=False,
            ).run()
        else:
            show.run_in_virtual_time(virtual_clock, on_frame)
    if evening.match and (winners := evening.match.state.inner.winners) is not None:
        result = result_in_words(winners)
        seconds = evening.match.state.at_us // SECOND
        click.echo(f"{request.game.id}, seed {request.seed}: {result} after {seconds} s", err=facts)


def _saver(folder: Path, clock: Callable[[], int]) -> Callable[[Seat, Bitmap], None]:
    def save(viewer: Seat, picture: Bitmap) -> None:
        panel = "table" if viewer == TABLE else f"seat{viewer}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            picture.save(folder / f"{panel}-{clock() // MS:08}.png")
        except OSError as error:
            raise InputError(f"{folder}: cannot save frames there: {error.strerror}.") from None

    return save
