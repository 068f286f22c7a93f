"""Runs a box, real or virtual, with its memory, until it is switched off."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from buzzbox.cli.flags import BoxFlag, data_folder, global_flag, has_a_terminal
from buzzbox.config.schema import BoxConfig
from buzzbox.core.capabilities import TABLE_SCREEN, Capabilities
from buzzbox.errors import InputError, PartError
from buzzbox.hardware import system
from buzzbox.hardware.kiosk import KioskHardware
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.wiring import Hardware
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.evening import Evening
from buzzbox.session.memory import Memory
from buzzbox.setup.stdio import counted, tell
from buzzbox.storage.database import NewerError
from buzzbox.storage.folder import Logbook, open_memory
from buzzbox.storage.writer import JournalWriter
from buzzbox.textfiles import MB
from buzzbox_engines.events import HOST
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox.web.web import Web

SEATS_BESIDE_PHONES = 4
# Given the box's parts, its memory, and whether it is virtual.
Programme = Callable[[Capabilities, Memory, bool], Evening]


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
        writer = JournalWriter(folder, config.journal.cap_mb * MB)
        language = LANGUAGES[config.lang]
        memory = Memory(writer, calendar, language=language, box_language=language)
        try:
            resume_on = None if unattended else _capabilities_of(config)
            memory = open_memory(folder, writer, memory, resume_on, parts)
        except NewerError:
            if not unattended:  # or else the writer will refuse it too, and say so
                raise
        memory.language = global_flag("lang") or memory.language
        parts.enter_context(closing(writer)).start()
        yield memory, logbook


def _capabilities_of(config: BoxConfig) -> Capabilities:
    """A terminal, or else the TV's page, stands in for a table's screen."""
    capabilities = config.capabilities
    if has_a_terminal() or global_flag("web"):
        return replace(capabilities, outputs=capabilities.outputs | {TABLE_SCREEN})
    return capabilities


def _web(
    config: BoxConfig, memory: Memory, *, virtual: bool
) -> AbstractContextManager["Web | None"]:
    if not global_flag("web"):
        return nullcontext()
    from buzzbox.cli.serving import serving

    return serving(config, memory.language, virtual=virtual)


def _run_real_box(config: BoxConfig, programme: Programme, unattended: bool) -> None:
    with (
        remembering(config, unattended=unattended) as (memory, logbook),
        _web(config, memory, virtual=False) as web,
    ):
        again = True
        while again:
            with ExitStack() as parts:
                hardware = (KioskHardware if unattended else Hardware)(config, monotonic_us, parts)
                pipeline = _pipeline_on(hardware, programme, memory)
                in_the_terminal = config.table.oled is None and has_a_terminal()
                shell = RealTime(pipeline, pipeline.turn)
                if web:
                    from buzzbox.web.bridge import Bridge

                    Bridge.into(
                        shell, web, tv_is_the_screen=not (config.table.oled or in_the_terminal)
                    )
                hardware.watch(shell, pipeline.table.evening)
                if in_the_terminal:
                    from buzzbox.terminal.window import TableWindow

                    logbook.held = logbook.held or []
                    TableWindow(shell).run()
                else:
                    shell.run()
                again = hardware.replaced
        system.notify("STOPPING=1")
    if pipeline.table.evening.switched_off and system.is_an_appliance():
        system.power_off()  # only now that the panels are blank and the journal is closed


def _pipeline_on(hardware: Hardware, programme: Programme, memory: Memory) -> Pipeline:
    config = hardware.config
    sources, outputs, capabilities = (
        hardware.sources(),
        hardware.outputs(),
        _capabilities_of(config),
    )
    for caveat in filter(None, (source.caveat for source in sources)):
        tell(caveat)
    if not any(output.kind == "screen" for output in capabilities.outputs):
        tell("With no OLED and no terminal, nothing will show the lobby.")
    evening = programme(hardware.working(capabilities), memory, False)
    working = len({switch.seat for source in sources for switch in source.switches} - {HOST})
    tell(f"The box is on, with {counted(working, 'seat')}. Ctrl-C stops it.")
    return Pipeline(evening, sources, outputs, config.timing, monotonic_us)


def _run_virtual_box(programme: Programme, unattended: bool) -> None:
    from buzzbox.hardware.virtual.box import MOST_FULL_SEATS, VirtualBox, virtual_config
    from buzzbox.terminal.keyboard import BOUND

    on_the_web = global_flag("web")
    config = virtual_config(
        SEATS_BESIDE_PHONES if on_the_web else MOST_FULL_SEATS, seat_panels=True
    )
    if not has_a_terminal() and not on_the_web:
        programme(config.capabilities, Memory(), True)  # a wrong flag is the first thing to mend
        raise InputError(
            "there is no box.toml, and the virtual box needs a terminal (on Windows, in WSL). "
            "`buzzbox --web` and `buzzbox demo GAME` need neither."
        )
    with remembering(config, unattended=unattended) as (memory, logbook), ExitStack() as parts:
        evening = programme(replace(config.capabilities, one_terminal=not on_the_web), memory, True)
        tell("There is no box.toml, so this is the virtual box.")
        web = parts.enter_context(_web(config, memory, virtual=True))
        virtual = VirtualBox(config, evening, BOUND, monotonic_us, parts)
        shell = RealTime(virtual.pipeline, virtual.turn)
        if web:  # the page `/box` takes the terminal's place, which keeps the links in sight
            from buzzbox.web.bridge import Bridge
            from buzzbox.web.virtual_page import VirtualBoxPage

            shell.turn = VirtualBoxPage(
                virtual, Bridge.into(shell, web, tv_is_the_screen=False)
            ).turn
            tell(f"Box:    http://{web.invitation.address}/box?pin={web.invitation.pin}")
            shell.run()
        else:
            from buzzbox.terminal.window import VirtualBoxWindow

            logbook.held = []
            VirtualBoxWindow(virtual, shell, say("virtual box (no box.toml)"), playable=True).run()
