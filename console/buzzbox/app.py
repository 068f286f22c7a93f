"""Puts the parts together: memory, session, modes, hardware and pages. Nothing else does."""

import logging
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from buzzbox.classroom.lesson import ClassRecords, LessonMode
from buzzbox.config.schema import BoxConfig, MqttConfig
from buzzbox.core.capabilities import TABLE_SCREEN, Capabilities, Invitation
from buzzbox.errors import InputError, PartError
from buzzbox.hardware import system
from buzzbox.hardware.kiosk import KioskHardware
from buzzbox.hardware.loop import RealTime, monotonic_us
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.wiring import Hardware, laptop_speaker, open_speaker
from buzzbox.i18n.languages import LANGUAGES, Language, Words
from buzzbox.live.feed import Feed, Listener
from buzzbox.live.file import STANDARD_OUTPUT, EventFile
from buzzbox.live.outbox import Direct, Forgiving, Outbox
from buzzbox.modes.choices import Choices
from buzzbox.modes.learn import LearnMode
from buzzbox.modes.lobby import LobbyMode
from buzzbox.modes.manners import MannersMode
from buzzbox.modes.night.mode import NightMode
from buzzbox.modes.resuming import ResumeMode
from buzzbox.packs.mode import PackMode
from buzzbox.packs.records import PackRecords
from buzzbox.packs.store import PackStore
from buzzbox.session.commands import ChangeSetting, Join
from buzzbox.session.memory import Memory
from buzzbox.session.session import Session
from buzzbox.session.visits import VisitCounter
from buzzbox.setup.stdio import counted, tell
from buzzbox.storage.database import NewerError
from buzzbox.storage.folder import Logbook, open_memory
from buzzbox.storage.table_file import TableFile
from buzzbox.storage.writer import JournalWriter
from buzzbox.table_keeper import TableKeeper
from buzzbox.textfiles import MB
from buzzbox_engines.events import HOST
from buzzbox_engines.play import AnyGame, with_variants
from buzzbox_engines.words import say

if TYPE_CHECKING:
    from buzzbox.web.bridge import Bridge
    from buzzbox.web.web import Web

SEATS_BESIDE_PHONES = 4
LOOPBACK, USUAL_PORT = "127.0.0.1", 8080


class Party(NamedTuple):
    """Says where `buzzbox party` serves its pages, and how it lets its host in."""

    listen: str
    port: int
    ticket: Callable[[], str]  # gives what unlocks one browser, if one is to be opened
    greet: Callable[[Invitation, Language], None]  # called once the pages are up


@dataclass(frozen=True)
class Launch:
    """Says how the box was asked to run, as the command line found it."""

    games: Sequence[AnyGame]
    folder: Path
    language: Language | None = None
    has_a_terminal: bool = False
    unattended: bool = False
    web: bool = False
    listen: str | None = None
    port: int | None = None
    events: str | None = None  # the file for live events
    mqtt: MqttConfig | None = None
    box: Path | None = None  # where `box.toml` is
    party: Party | None = None


class Recalled(NamedTuple):
    """Holds what a box has read from its data folder."""

    memory: Memory
    classes: ClassRecords
    packs: PackRecords | None = None  # with none, it has only the starter packs
    table_file: TableFile | None = None


# Makes a session with its modes, from the box's parts, its memory, and whether it is virtual.
Opening = Callable[[Capabilities, Recalled, bool], Session]


def lobby_session(
    choices: Choices, games: Sequence[AnyGame], recalled: Recalled, seed: int, now_us: int
) -> Session:
    """Makes a session with the lobby, and the modes that it leads to."""
    session = Session(choices.capabilities, seed, recalled.memory, now_us)
    lobby = LobbyMode(session, with_variants(games), choices)
    lessons = LessonMode(session, lobby, recalled.classes)
    session.modes.append(lobby)  # the packs send it a command as they are made
    packs = PackMode(session, lobby, recalled.packs or PackRecords(games, PackStore(None)), seed)
    manners, night = MannersMode(session, lobby.signing), NightMode(session, lobby)
    learning, resuming = LearnMode(session), ResumeMode(session, night)
    session.modes[:] = (lobby.signing, manners, lessons, packs, learning, resuming, night, lobby)
    lobby.extras += (resuming, packs, lessons, night)
    session.recorders.insert(0, lessons.on_record)  # the journal takes marks before their step
    session.recorders.append(packs.on_record)
    for seat in choices.people:
        session.send(Join(), seat)
    session.hint = None  # nobody pressed, so nobody needs telling
    return session


def kiosk_session(
    capabilities: Capabilities,
    games: Sequence[AnyGame],
    memory: Memory,
    seed: int,
    now_us: int,
    settings: Mapping[str, int],
    *,
    fixed: bool = False,
    packs: PackRecords | None = None,
    pack: str = "",
) -> Session:
    """Makes a kiosk's session. `fixed` games and a `pack` beat those of the owner's settings."""
    from buzzbox.modes.kiosk import KioskMode
    from buzzbox.modes.kiosk.touch import TouchMode
    from buzzbox.packs.kiosk import VisitorsQuiz

    session = Session(capabilities, seed, memory, now_us, unattended=True)
    session.recorders[:] = [VisitCounter(memory.journal.write).write]
    for name, value in settings.items():  # first, since the slides go by the quiet hours
        session.send(ChangeSetting(name, value))
    quiz = VisitorsQuiz(session, packs or PackRecords(games, PackStore(None)), seed, pack)
    kiosk = KioskMode(session, games, quiz, fixed=fixed)
    manners, session.faults = MannersMode(session, kiosk.signing), quiz.faults
    session.modes += (kiosk.signing, TouchMode(session, kiosk), manners, kiosk.report_cards, kiosk)
    return session


def naming_plugins(left_out: Sequence[str], opening: Opening) -> Opening:
    """Has the box itself name the plug-ins that did not load, since its screen hides stderr."""

    def open_and_name(capabilities: Capabilities, recalled: Recalled, virtual: bool) -> Session:
        session = opening(capabilities, recalled, virtual)
        session.warn([say("{name} did not load", name=name) for name in left_out])
        return session

    return open_and_name


def bridge_to(web: "Web", pipeline: Pipeline, *, tv_is_the_screen: bool) -> "Bridge":
    from buzzbox.web.bridge import Bridge

    lessons = (mode for mode in pipeline.session.modes if isinstance(mode, LessonMode))
    return Bridge(web, pipeline, next(lessons, None), tv_is_the_screen=tv_is_the_screen)


def open_feed(launch: Launch, parts: ExitStack, *, in_real_time: bool = True) -> Feed:
    """Opens the file and the broker that are to have the live events, if there are any."""
    listeners: list[Listener] = []
    kind = Outbox if in_real_time else Direct
    if launch.events is not None:
        listeners.append(parts.enter_context(closing(kind(EventFile(launch.events)))))
    if launch.mqtt:
        from buzzbox.live.mqtt import Broker

        try:
            broker = Broker(launch.mqtt)
            listener = Outbox(broker) if in_real_time else Direct(Forgiving(broker))
            listeners.append(parts.enter_context(closing(listener)))
        except PartError as error:
            if not launch.unattended:
                raise
            logging.getLogger("buzzbox").warning("%s The box plays on.", error)
    return Feed(listeners)


def feed_the_web(feed: Feed, web: "Web | None", memory: Memory) -> None:
    if web:
        from buzzbox.web.live import WebListener

        feed.listeners.append(WebListener(web, memory))


@contextmanager
def keeping_the_table(
    pipeline: Pipeline, file: TableFile | None, web: "Web | None"
) -> Iterator[None]:
    """Has the table saved meanwhile. A box that is switched off from its menu forgets it."""
    if file:
        TableKeeper(pipeline, file, web)
    yield
    if file and pipeline.session.switched_off:
        file.save(None)


def _check_own_sounds(folder: Path) -> None:
    """Has the host's sounds prepared before they are needed, and logs those that cannot be."""
    from buzzbox.sound.library import Library

    for problem in Library(folder).problems(Words()):
        logging.getLogger("buzzbox").warning("%s", problem)


@contextmanager
def remembering(config: BoxConfig, launch: Launch) -> Iterator[tuple[Recalled, Logbook]]:
    """Opens the data folder, and has the journal's thread running meanwhile."""
    folder, classes, language = launch.folder, ClassRecords(launch.games), LANGUAGES[config.lang]
    with ExitStack() as parts:
        logbook = parts.enter_context(Logbook(folder))
        packs = PackRecords(launch.games, PackStore(folder))
        writer = JournalWriter(folder, config.journal.cap_mb * MB, [classes, packs])
        memory = Memory(writer, system.WallCalendar(), language=language, box_language=language)
        table_file = TableFile(folder)
        try:
            resume_on = None if launch.unattended else _capabilities_of(config, launch)
            memory = open_memory(folder, writer, memory, launch.games, resume_on, parts, table_file)
        except NewerError:
            if not launch.unattended:  # or else the writer will refuse it too, and say so
                raise
        memory.language = launch.language or memory.language
        parts.enter_context(closing(writer)).start()
        parts.enter_context(closing(table_file)).start()
        if (folder / "sounds").is_dir():
            Thread(target=_check_own_sounds, args=(folder,), daemon=True).start()
        yield Recalled(memory, classes, packs, None if launch.unattended else table_file), logbook


def run_real_box(config: BoxConfig, launch: Launch, opening: Opening) -> None:
    """Runs the box that `box.toml` describes until it is switched off. Raises `PartError`."""
    in_the_terminal = config.table.oled is None and launch.has_a_terminal
    with remembering(config, launch) as (recalled, logbook), ExitStack() as lasting:
        feed = open_feed(launch, lasting)
        web = _serve(config, launch, recalled, lasting, virtual=False)
        feed_the_web(feed, web, recalled.memory)
        again = True
        while again:
            with ExitStack() as parts:
                kind = KioskHardware if launch.unattended else Hardware
                hardware = kind(config, monotonic_us, parts)
                pipeline = _pipeline_on(hardware, launch, opening, recalled)
                wanted = config.table.speaker_name
                speaker = open_speaker(wanted, launch.folder, parts, is_fitted=True)
                pipeline.outputs.speaker = speaker
                shell = RealTime(pipeline, pipeline.turn)
                if web:
                    no_screen = not (config.table.oled or in_the_terminal)
                    bridge_to(web, pipeline, tv_is_the_screen=no_screen).listen_on(shell)
                parts.enter_context(feed.following(pipeline))
                parts.enter_context(keeping_the_table(pipeline, recalled.table_file, web))
                hardware.watch(shell, pipeline.session)
                if in_the_terminal:
                    from buzzbox.terminal.window import TableWindow

                    logbook.held = logbook.held or []
                    TableWindow(shell).run()
                else:
                    shell.run()
                again = hardware.replaced
        system.notify("STOPPING=1")
    if pipeline.session.switched_off and system.is_an_appliance():
        system.power_off()  # only now that the panels are blank and the journal is closed


def run_virtual_box(launch: Launch, opening: Opening, like: BoxConfig | None = None) -> None:
    """Runs a box on mock hardware, in the terminal or on the page `/box`.

    One that is `like` a real box has its keys and screens, and seats people as it would.
    """
    from buzzbox.hardware.virtual.box import (
        MOST_FULL_SEATS,
        VirtualBox,
        imitation_of,
        virtual_config,
    )
    from buzzbox.terminal.keyboard import BOUND

    seats = SEATS_BESIDE_PHONES if launch.web else MOST_FULL_SEATS
    config = imitation_of(like) if like else virtual_config(seats, seat_panels=True)
    if not (launch.has_a_terminal or launch.web or launch.events == STANDARD_OUTPUT):
        # A wrong flag is the first thing to mend, and opening the session finds it.
        opening(config.capabilities, Recalled(Memory(), ClassRecords(launch.games)), not like)
        because = "" if like else "there is no box.toml, and "
        raise InputError(
            f"{because}the virtual box needs a terminal (on Windows, in WSL). "
            "`buzzbox --web` and `buzzbox demo GAME` need neither."
        )
    with remembering(config, launch) as (recalled, logbook), ExitStack() as parts:
        one_terminal = not launch.web and len(config.oleds) > 1
        capabilities = replace(_capabilities_of(config, launch), one_terminal=one_terminal)
        feed = open_feed(launch, parts)
        session = opening(capabilities, recalled, not like)
        why = "box.toml has no seats" if launch.mqtt else "There is no box.toml"
        if not (launch.party or like):
            tell(f"{why}, so this is the virtual box.")
        web = _serve(config, launch, recalled, parts, virtual=True)
        feed_the_web(feed, web, recalled.memory)
        virtual = VirtualBox(config, session, BOUND, monotonic_us, parts)
        speaker = open_speaker(laptop_speaker(), launch.folder, parts, is_fitted=False)
        virtual.pipeline.outputs.speaker = speaker
        shell = RealTime(virtual.pipeline, virtual.turn)
        parts.enter_context(feed.following(virtual.pipeline))
        parts.enter_context(keeping_the_table(virtual.pipeline, recalled.table_file, web))
        if web:  # the page `/box` takes the terminal's place, which keeps the links in sight
            from buzzbox.web.virtual_page import VirtualBoxPage

            bridge = bridge_to(web, virtual.pipeline, tv_is_the_screen=False)
            bridge.listen_on(shell)
            VirtualBoxPage(virtual, bridge)
            if not launch.party:
                _print(f"Box:    http://{web.invitation.address}/box?pin={web.invitation.pin}")
            shell.run()
        elif not launch.has_a_terminal:
            tell("With --events -, it has no screen and no keys. Add --web to play.")
            shell.run()
        else:
            from buzzbox.terminal.window import VirtualBoxWindow

            logbook.held = []
            title = say("virtual box (like box.toml)") if like else say("virtual box (no box.toml)")
            VirtualBoxWindow(virtual, shell, title, playable=True).run()


def _capabilities_of(config: BoxConfig, launch: Launch) -> Capabilities:
    """A terminal, or else the TV's page, stands in for a table's screen."""
    capabilities = replace(config.capabilities, has_pages=launch.web)
    if launch.has_a_terminal or launch.web:
        return replace(capabilities, outputs=capabilities.outputs | {TABLE_SCREEN})
    return capabilities


def _pipeline_on(
    hardware: Hardware, launch: Launch, opening: Opening, recalled: Recalled
) -> Pipeline:
    config = hardware.config
    sources, outputs = hardware.sources(), hardware.outputs()
    capabilities = _capabilities_of(config, launch)
    for caveat in filter(None, (source.caveat for source in sources)):
        tell(caveat)
    if not any(output.kind == "screen" for output in capabilities.outputs):
        tell("With no OLED and no terminal, nothing will show the lobby.")
    session = opening(hardware.working(capabilities), recalled, False)
    working = len({switch.seat for source in sources for switch in source.switches} - {HOST})
    tell(f"The box is on, with {counted(working, 'seat')}. Ctrl-C stops it.")
    return Pipeline(session, sources, outputs, config.timing, monotonic_us)


def _serve(
    config: BoxConfig, launch: Launch, recalled: Recalled, parts: ExitStack, *, virtual: bool
) -> "Web | None":
    """Starts the web process, if it was asked for, and prints the links to its pages."""
    if not launch.web:
        return None
    from buzzbox.web.web import serving

    memory, packs = recalled.memory, recalled.packs
    place = (launch.listen or LOOPBACK, USUAL_PORT if launch.port is None else launch.port)
    seats, lang = list(config.capabilities.keys), memory.language.code
    saved, kiosk = memory.table.phones if memory.table else {}, launch.unattended
    served = serving(
        *place,
        launch.folder,
        seats,
        lang,
        launch.games,
        virtual=virtual,
        kiosk=kiosk,
        box=launch.box,
        saved=saved,
        party=launch.party is not None,
        ticket=launch.party.ticket() if launch.party else "",
    )
    web = parts.enter_context(served)
    web.packs = lambda: packs.packs if packs else ()
    invitation = web.invitation
    if launch.party:
        launch.party.greet(invitation, memory.language)
        return web
    _print(f"TV:     http://{invitation.address}/")
    if system.is_an_appliance():  # these lines go to the system's journal, which others may read
        _print(f"Host:   http://{invitation.address}/host (`buzzbox pin` prints the PIN)")
    else:
        _print(f"Phones: {invitation.join_url}?code={invitation.code}")
        _print(f"Host:   http://{invitation.address}/host?pin={invitation.pin}")
    if not launch.listen:
        tell("Only this machine can open them. For phones, add --listen 0.0.0.0.")
    return web


def _print(link: str) -> None:
    """Unlike `tell`, it never breaks the line."""
    print(link, file=sys.stderr, flush=True)
