"""Defines `buzzbox demo`, in which bots play a game on the virtual box."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli import flags
from buzzbox.cli.play import launch_from_the_flags
from buzzbox.core.edges import EXACT
from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.setup.stdio import counted
from buzzbox_engines.events import MS, SECOND, TABLE, Seat, first_seats
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox.render.bitmaps import Bitmap
    from buzzbox.sound.tape import Tape


@click.command()
@flags.game_flags
@flags.bots_flag
@flags.facts_flag
@click.option("--frames", type=Path, metavar="DIR", help="Save each panel's frames there, as PNGs.")
@click.option("--audio", type=Path, metavar="FILE.wav", help="Save what the room would hear.")
def demo(
    request: flags.Request, bots: int | None, facts: bool, frames: Path | None, audio: Path | None
) -> None:
    """Watch bots play a game by bouncing mock pins.

    With --facts, --frames or --audio, or with no terminal, it runs in virtual time. The game is
    saved only where --data names a folder.
    """
    from buzzbox import app
    from buzzbox.classroom.lesson import ClassRecords
    from buzzbox.hardware.loop import RealTime, monotonic_us
    from buzzbox.hardware.outputs.speaker import Speaker
    from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock, on_mock_pins, virtual_config
    from buzzbox.hardware.virtual.demo import Demo
    from buzzbox.hardware.wiring import laptop_speaker, open_speaker
    from buzzbox.modes.choices import Choices
    from buzzbox.packs.records import PackRecords
    from buzzbox.packs.store import PackStore
    from buzzbox.session.commands import ClearTable
    from buzzbox.session.events import Record, Step
    from buzzbox.session.memory import Memory
    from buzzbox.session.setup import Setup

    if audio:
        flags.check_writable(audio, force=True)
    described = click.get_current_context().obj.named()
    seats = request.bot_seats(
        bots or (described and min(len(described.seat), request.game.seats[-1]))
    )
    if bots and bots > seats:
        raise InputError(f"--bots {bots} is more than --seats {seats}.")
    config = on_mock_pins(described) if described else virtual_config(seats, seat_panels=True)
    if seats > len(config.seat):
        raise InputError(f"this box has {counted(len(config.seat), 'seat')}, not {seats}.")
    live, virtual_clock = flags.has_a_terminal() and not (facts or frames or audio), VirtualClock()
    clock = monotonic_us if live else virtual_clock
    on_frame = _saver(frames, clock) if frames else None
    everyone = first_seats(seats)
    capabilities = replace(config.capabilities, one_terminal=live)
    setup = Setup.fitted(capabilities, request.game, request.options, everyone, 0, request.level)
    launch = launch_from_the_flags()

    def print_the_facts(record: Record) -> None:
        for fact in record.facts if facts and isinstance(record, Step) else ():
            flags.print_fact(fact)

    with ExitStack() as parts:
        memory = Memory(language=launch.language or LANGUAGES[(described or config).lang])
        packs = PackRecords(launch.games, PackStore(launch.folder if request.pack else None))
        recalled = app.Recalled(memory, ClassRecords(launch.games), packs)
        if flags.named_data_folder():
            recalled, _ = parts.enter_context(app.remembering(described or config, launch))
        choices = Choices(capabilities)
        session = app.lobby_session(choices, launch.games, recalled, request.seed, clock())
        session.recorders.append(print_the_facts)
        request.start_in(session, replace(setup, is_a_demo=True))
        parts.callback(session.send, ClearTable())  # nobody would want to resume it
        virtual = VirtualBox(config, session, EXACT, clock, parts)
        show = Demo(virtual, request.seed)
        tape, speaker = audio and _tape(launch.folder, clock), None
        if tape:
            speaker = Speaker(tape, is_fitted=False)
        elif live:
            speaker = open_speaker(laptop_speaker(), launch.folder, parts, is_fitted=False)
        if speaker:
            speaker.times_speech = False
            virtual.pipeline.outputs.speaker = speaker
        zero_us = session.match.zero_us if session.match else 0
        if live:
            from buzzbox.terminal.window import VirtualBoxWindow

            VirtualBoxWindow(
                virtual,
                RealTime(virtual.pipeline, show.turn),
                say("demo of {game}", game=request.game.name),
                playable=False,
            ).run()
        else:
            show.run_in_virtual_time(virtual_clock, on_frame)
        if audio and tape:
            flags.write_whole(audio, tape.wav(zero_us))
        match = session.match
    if match and (winners := match.state.inner.winners) is not None:
        result = flags.result_in_words(winners)
        seconds = match.state.at_us // SECOND
        click.echo(
            f"{request.game.name}, seed {request.seed}: {result} after {seconds} s", err=facts
        )


def _tape(folder: Path, clock: Callable[[], int]) -> Tape:
    from buzzbox.sound.library import Library
    from buzzbox.sound.player import Player
    from buzzbox.sound.tape import Tape
    from buzzbox.sound.voice import Voice

    return Tape(Player(Library(folder), Voice(folder)), clock)


def _saver(folder: Path, clock: Callable[[], int]) -> Callable[[Seat, Bitmap], None]:
    def save(viewer: Seat, picture: Bitmap) -> None:
        panel = "table" if viewer == TABLE else f"seat{viewer}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            picture.save(folder / f"{panel}-{clock() // MS:08}.png")
        except OSError as error:
            raise InputError(f"{folder}: cannot save frames there: {error.strerror}.") from None

    return save
