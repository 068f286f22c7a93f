"""Runs a box, real or virtual, with its memory, until it is switched off."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import click

from buzzbox.box import system
from buzzbox.box.config import BoxConfig
from buzzbox.box.loop import RealTime, monotonic_us
from buzzbox.box.making_do import MakingDo
from buzzbox.box.remembering import Logbook, open_memory
from buzzbox.box.station import Station
from buzzbox.box.wiring import Hardware
from buzzbox.cli.files import BoxFlag, data_folder, has_a_terminal
from buzzbox.errors import InputError, PartError
from buzzbox.fittings import TABLE_SCREEN, Fittings
from buzzbox.memory.memory import Memory
from buzzbox.store.database import NewerError
from buzzbox.store.journal import MB
from buzzbox.store.scribe import Scribe
from buzzbox.table.evening import Evening

# Given the box's parts, its memory, and whether it is virtual.
Programme = Callable[[Fittings, Memory, bool], Evening]


def run_box(box: BoxFlag, programme: Programme, *, unattended: bool = False) -> None:
    box = box.or_the_usual()
    if config := box.named():
        try:
            _run_real_box(config, programme, unattended)
        except PartError as error:
            raise InputError(f"{box.path}: {error}") from None
    else:
        _run_virtual_box(programme, unattended)


@contextmanager
def remembering(config: BoxConfig, *, unattended: bool = False) -> Iterator[tuple[Memory, Logbook]]:
    folder, calendar = data_folder(), system.WallCalendar()
    with ExitStack() as parts:
        logbook = parts.enter_context(Logbook(folder))
        scribe = Scribe(folder, config.journal.cap_mb * MB)
        try:
            resume_on = None if unattended else _fittings_of(config)
            memory = open_memory(folder, scribe, calendar, resume_on, parts)
        except NewerError:
            if not unattended:
                raise
            memory = Memory(scribe, calendar)  # the scribe will refuse it too, and say so
        parts.enter_context(closing(scribe)).start()
        yield memory, logbook


def _fittings_of(config: BoxConfig) -> Fittings:
    fittings = config.fittings
    if has_a_terminal():
        return replace(fittings, outputs=fittings.outputs | {TABLE_SCREEN})
    return fittings


def _run_real_box(config: BoxConfig, programme: Programme, unattended: bool) -> None:
    with remembering(config, unattended=unattended) as (memory, logbook):
        again = True
        while again:
            with ExitStack() as parts:
                hardware = (MakingDo if unattended else Hardware)(config, monotonic_us, parts)
                evening = _run_on(hardware, programme, memory, logbook)
                again = hardware.replaced
        system.notify("STOPPING=1")
    if evening.switched_off and system.is_an_appliance():
        system.power_off()  # only now that the panels are blank and the journal is closed


def _run_on(hardware: Hardware, programme: Programme, memory: Memory, logbook: Logbook) -> Evening:
    config = hardware.config
    sources, outputs = hardware.sources(), hardware.outputs()
    in_the_terminal = config.table.oled is None and has_a_terminal()
    for caveat in filter(None, (source.caveat for source in sources)):
        click.echo(caveat, err=True)
    if not config.oleds and not in_the_terminal:
        click.echo("With no OLED and no terminal, nothing will show the lobby.", err=True)
    evening = programme(hardware.working(_fittings_of(config)), memory, False)
    station = Station(evening, sources, outputs, config.timing, monotonic_us)
    click.echo(f"The box is on, with {len(config.seat)} seats. Ctrl-C stops it.", err=True)
    if in_the_terminal:
        from buzzbox.virtual.window import TableWindow

        logbook.held = logbook.held or []
        window = TableWindow(station)
        hardware.watch(window.shell, evening)
        window.run()
    else:
        shell = RealTime(station, station.turn)
        hardware.watch(shell, evening)
        shell.run()
    return evening


def _run_virtual_box(programme: Programme, unattended: bool) -> None:
    from buzzbox.virtual.bench import MOST_FULL_SEATS, Bench, virtual_box
    from buzzbox.virtual.keyboard import BOUND

    config = virtual_box(MOST_FULL_SEATS, seat_panels=True)
    if not has_a_terminal():
        programme(config.fittings, Memory(), True)  # a wrong flag is the first thing to mend
        raise InputError(
            "there is no box.toml, and the virtual box needs a terminal (on Windows, in WSL). "
            "`buzzbox demo GAME` needs neither."
        )
    from buzzbox.virtual.bench_window import BenchWindow

    with remembering(config, unattended=unattended) as (memory, logbook), ExitStack() as parts:
        evening = programme(config.fittings, memory, True)
        click.echo("There is no box.toml, so this is the virtual box.", err=True)
        logbook.held = []
        bench = Bench(config, evening, BOUND, monotonic_us, parts)
        BenchWindow(bench, bench.turn, "virtual box (no box.toml)", playable=True).run()
