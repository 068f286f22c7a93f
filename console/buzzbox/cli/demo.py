"""Defines `buzzbox demo`, in which bots play a game or a night on the virtual box."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli import flags
from buzzbox.cli.play import launch_from_the_flags
from buzzbox.core.edges import EXACT
from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.setup.stdio import counted
from buzzbox_engines.events import MOST_SEATS, MS, SECOND, TABLE, Fact, Seat, first_seats
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox.render.bitmaps import Bitmap
    from buzzbox.session.events import Record
    from buzzbox.session.session import Session
    from buzzbox.sound.tape import Tape


@click.command()
@partial(flags.game_flags, or_a_night=True)
@flags.minutes_flag
@flags.bots_flag
@flags.facts_flag
@flags.events_flag
@click.option("--frames", type=Path, metavar="DIR", help="Save each panel's frames there, as PNGs.")
@click.option("--audio", type=Path, metavar="FILE.wav", help="Save what the room would hear.")
def demo(
    request: flags.Request | flags.NightRequest,
    minutes: int | None,
    bots: int | None,
    facts: bool,
    frames: Path | None,
    audio: Path | None,
) -> None:
    """Watch bots play a game, or a whole `night`, by bouncing mock pins.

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
    from buzzbox.session.memory import Memory

    box, events = click.get_current_context().obj, flags.events_file()
    if facts and events == "-":
        raise InputError("--events - and --facts both need standard output. Leave one out.")
    if audio:
        flags.check_writable(audio, force=True)
    described = box.named()
    seats = _seats(request, bots, described and len(described.seat))
    if bots and bots > seats:
        raise InputError(f"--bots {bots} is more than --seats {seats}.")
    config = on_mock_pins(described) if described else virtual_config(seats, seat_panels=True)
    if seats > len(config.seat):
        raise InputError(f"this box has {counted(len(config.seat), 'seat')}, not {seats}.")
    live, virtual_clock = flags.has_a_terminal() and not (facts or frames or audio), VirtualClock()
    clock = monotonic_us if live else virtual_clock
    on_frame = _saver(frames, clock) if frames else None
    capabilities = replace(config.capabilities, one_terminal=live)
    choices = Choices(capabilities, first_seats(seats), level=request.level, is_a_demo=True)
    launch = replace(launch_from_the_flags(), events=events, mqtt=box.mqtt())
    one_game = request if isinstance(request, flags.Request) else None
    name, has_a_pack = (one_game.game.name, one_game.pack) if one_game else ("night", True)
    with ExitStack() as parts:
        memory = Memory(language=launch.language or LANGUAGES[(described or config).lang])
        packs = PackRecords(launch.games, PackStore(launch.folder if has_a_pack else None))
        recalled = app.Recalled(memory, ClassRecords(launch.games), packs)
        if flags.named_data_folder():
            recalled, _ = parts.enter_context(app.remembering(described or config, launch))
        session = app.lobby_session(choices, launch.games, recalled, request.seed, clock())
        reporter = _Reporter(session, prints=facts, is_a_night=not one_game)
        _start(session, request, minutes)
        parts.callback(session.send, ClearTable())  # nobody would want to resume it
        virtual = VirtualBox(config, session, EXACT, clock, parts)
        feed = app.open_feed(launch, parts, in_real_time=live)
        parts.enter_context(feed.following(virtual.pipeline))
        show = Demo(virtual, request.seed)
        tape, speaker = audio and _tape(launch.folder, clock), None
        if tape:
            speaker = Speaker(tape, is_fitted=False)
        elif live:
            speaker = open_speaker(laptop_speaker(), launch.folder, parts, is_fitted=False)
        if speaker:
            speaker.times_speech = False
            virtual.pipeline.outputs.speaker = speaker
        if live:
            from buzzbox.terminal.window import VirtualBoxWindow

            VirtualBoxWindow(
                virtual,
                RealTime(virtual.pipeline, show.turn),
                say("demo of {game}", game=name),
                playable=False,
            ).run()
        else:
            show.run_in_virtual_time(virtual_clock, on_frame)
        if audio and tape:
            flags.write_whole(audio, tape.wav(reporter.zero_us))
    if reporter.result:
        click.echo(f"{name}, seed {request.seed}: {reporter.result}", err=facts or events == "-")


def _seats(
    request: flags.Request | flags.NightRequest, bots: int | None, fitted: int | None
) -> int:
    if isinstance(request, flags.Request):
        return request.bot_seats(bots or (fitted and min(fitted, request.game.seats[-1])))
    seats = (bots or fitted or flags.USUAL_BOT_SEATS) if request.seats is None else request.seats
    if not 1 <= seats <= MOST_SEATS:
        raise InputError(f"a night takes 1 to {MOST_SEATS} seats, not {seats}.")
    return seats


def _start(
    session: Session, request: flags.Request | flags.NightRequest, minutes: int | None
) -> None:
    from buzzbox.modes.night.commands import GoOn, StartNight
    from buzzbox.session.setup import Setup

    if isinstance(request, flags.NightRequest):
        for command in StartNight(minutes or flags.USUAL_MINUTES), GoOn():
            if reason := session.send(command):
                raise InputError(reason)
    elif minutes:
        raise InputError("--minutes is for `demo night`.")
    else:
        game, people = request.game, session.people
        setup = Setup.fitted(session.capabilities, game, request.options, people, 0, request.level)
        request.start_in(session, replace(setup, is_a_demo=True))


class _Reporter:
    """Prints the facts, and notes the result. A night's facts are timed from its own start."""

    def __init__(self, session: Session, *, prints: bool, is_a_night: bool) -> None:
        self._session, self._prints, self._is_a_night = session, prints, is_a_night
        self.zero_us, self.result, self._games = session.now_us, "", 0
        session.recorders.append(self._hear)

    def _hear(self, record: Record) -> None:
        from buzzbox.session.events import GameEnded, NightEnded, Step

        match, facts = self._session.match, []
        if isinstance(record, Step) and match:
            self._games += record.number == 0
            self.zero_us = self.zero_us if self._is_a_night else match.zero_us
            after_us = match.zero_us - self.zero_us
            facts = [replace(fact, at_us=fact.at_us + after_us) for fact in record.facts]
        elif isinstance(record, NightEnded):
            fields = {"points": record.points, "winners": record.winners}
            facts = [Fact("standings", fields, self._session.now_us - self.zero_us)]
        for fact in facts if self._prints else ():
            flags.print_fact(fact, self._games)
        last_word = NightEnded if self._is_a_night else GameEnded
        if isinstance(record, last_word) and record.winners is not None:
            seconds = record.length_us // SECOND
            self.result = f"{flags.result_in_words(record.winners)} after {seconds} s"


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
