"""Runs the service menu, an overlay for whoever looks after the box."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.display import Levels
from buzzbox.core.edges import Switch
from buzzbox.modes import part_tests
from buzzbox.modes.screens import LANGUAGE, pages
from buzzbox.modes.sound_check import SoundCheck
from buzzbox.session.commands import (
    ChangeSetting,
    ClearScores,
    Command,
    HostCommand,
    RemoveInitials,
    Resume,
    SetDate,
    ShowOnTheBox,
    SwitchOff,
    WiredCommand,
)
from buzzbox.session.events import Event, Refused
from buzzbox.session.memory import SETTINGS, HighScores, LocalTime, Settings
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.views import Item, Menu, View, asked_first
from buzzbox_engines.widgets import Text, heading
from buzzbox_engines.words import Message, plain, say

PATIENCE_US = 120 * SECOND
VOLUMES = (say("off"), say("soft"), say("medium"), say("full"))
YEARS, HOURS = range(2026, 2050), range(24)
TESTS: dict[str, Callable[[Capabilities, int], part_tests.PartTest]] = {
    "keys": part_tests.KeyTest,
    "lamps": part_tests.LampTest,
    "panels": part_tests.PanelTest,
}


class OpenService(WiredCommand, frozen=True):
    """Opens the service menu."""


class CloseService(WiredCommand, frozen=True):
    """Goes back to the games."""


class TestParts(WiredCommand, frozen=True):
    """Starts one of `TESTS`."""

    kind: str


class ShowPin(HostCommand, frozen=True):
    """Shows the PIN on the table's screen."""


class LowerSetting(WiredCommand, frozen=True):
    """Turns a setting down a step, or from its lowest to its highest."""

    name: str


class DraftDate(WiredCommand, frozen=True):
    """Changes one part of the date that the menu offers to set."""

    part: str
    value: int


class SetDraftedDate(WiredCommand, frozen=True):
    """Sets the box's clock to that date."""


class Service(Mode):
    """Shows the box's faults, tests its parts, and changes its settings."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._test: part_tests.PartTest | None = None
        self._back_at: tuple[Command, ...] = ()  # where the cursor goes after a test
        self._date_changes: dict[str, int] = {}
        self._lost_parts = session.lost_parts()
        self._sound_check = SoundCheck(session)

    def handle(self, command: Command, seat: Seat) -> bool:
        session, now_us = self._session, self._session.now_us
        match command:
            case part_tests.TryKey(key) if isinstance(self._test, part_tests.KeyTest):
                self._test.pressed(Switch(seat, key), now_us)
            case part_tests.StopTest() | Resume() if self._test:
                self._test = None
            case CloseService() | Resume():
                session.overlay = None
            case TestParts(kind) if kind in TESTS:
                self._open(TESTS[kind](session.capabilities, now_us), command)
            case ShowPin() if invitation := session.capabilities.invitation:
                self._open(part_tests.PinPage(invitation.pin, now_us), command)
            case LowerSetting(name) if name in SETTINGS:
                lower = getattr(session.memory.settings, name) - 1
                session.send(ChangeSetting(name, lower % len(SETTINGS[name])))
            case DraftDate(part, value) if value in _choices(self._drafted_date()).get(part, ()):
                self._date_changes[part] = value
            case SetDraftedDate():
                session.send(SetDate(*self._drafted_date()))
                self._date_changes = {}
            case _:
                return False
        return True

    def on_event(self, event: Event) -> None:
        self._sound_check.on_event(event)
        if isinstance(event, Refused) and event.command == ShowPin():
            self._open(part_tests.PinPage(None, self._session.now_us), event.command)

    def poll(self) -> bool:
        before, self._lost_parts = self._lost_parts, self._session.lost_parts()
        return self._sound_check.poll() or before != self._lost_parts

    @property
    def due_us(self) -> int:
        return self._test.due_us if self._test else self._session.pressed_us + PATIENCE_US

    def tick(self) -> None:
        if self._test is None:
            self._session.overlay = None
        elif not self._test.goes_on_at(self._session.now_us):
            self._test = None

    def levels(self) -> Levels | None:
        if isinstance(self._test, part_tests.LampTest) and self._test.sounder:
            return Levels(volume=self._session.memory.settings.volume, sounder=self._test.sounder)
        return None

    def views(self) -> Views:
        memory, capabilities = self._session.memory, self._session.capabilities
        if self._test:
            return {viewer: self._test.view(viewer) for viewer in capabilities.viewers}
        worn = memory.wear.complaints(capabilities.seat_switches)
        off = asked_first(say("Yes, shut down"), SwitchOff())
        items = (
            faults_item(
                [*self._lost_parts, *self._session.warnings, *self._session.faults(), *worn]
            ),
            *([Item(say("The host's PIN"), ShowPin())] if capabilities.invitation else []),
            Item(say("Test the keys"), TestParts("keys")),
            *_lamp_test_items(capabilities),
            Item(say("Test the panels"), TestParts("panels")),
            _sound_item(memory.settings, capabilities),
            replace(LANGUAGE, preview=()),
            _date_item(memory.calendar.now(), self._drafted_date()),
            *_scores_items(memory.high_scores),
            Item(say("Shut down"), ShowOnTheBox("off"), items=off),
            Item(say("Back to the games"), CloseService()),
        )
        menu = Menu("service", items, self._back_at)
        view = View((heading(say("Service")),), menu=menu)
        return self._sound_check.heard_in(dict.fromkeys(capabilities.viewers, view))

    def _open(self, test: part_tests.PartTest, entry: Command) -> None:
        self._test, self._back_at = test, (entry,)

    def _drafted_date(self) -> LocalTime:
        """The parts that have not been changed run on meanwhile."""
        time = self._session.memory.calendar.now()._replace(**self._date_changes)
        return time._replace(day=min(time.day, time.days_in_the_month))


def faults_item(faults: Sequence[Message]) -> Item:
    said = faults or [say("No fault, and no long-unused key")]
    items = pages("fault", [(say("Faults"), (Text(fault),)) for fault in said])
    return Item(say("Faults: {count}", count=len(faults)), ShowOnTheBox("faults"), items=items)


def _lamp_test_items(capabilities: Capabilities) -> tuple[Item, ...]:
    """The test ends with the piezo and the speaker, which may be all that there is to test."""
    kinds = {output.kind for output in capabilities.outputs} - {"screen"}
    label = say("Test the lamps") if "lamp" in kinds else say("Test the sound")
    return (Item(label, TestParts("lamps")),) if kinds else ()


def _sound_item(settings: Settings, capabilities: Capabilities) -> Item:
    start, end = settings.quiet_from, settings.quiet_until
    hours = say("never") if start == end else say("{start}:00-{end}:00", start=start, end=end)
    quiet = (
        _number(say("From"), ChangeSetting, "quiet_from", start, HOURS),
        _number(say("Until"), ChangeSetting, "quiet_until", end, HOURS),
        Item(say("Never"), ChangeSetting("quiet_until", start), closes=True),
    )
    volumes = {
        "volume": say("Volume: {volume}", volume=VOLUMES[settings.volume]),
        "effects": say("Effects: {volume}", volume=VOLUMES[settings.effects]),
    }
    if capabilities.plays_recordings:
        volumes["music"] = say("Music: {volume}", volume=VOLUMES[settings.music])
        volumes["voice"] = say("Voice: {volume}", volume=VOLUMES[settings.voice])
    cue = say("Races: by sound") if settings.cue_by_sound else say("Races: by sight")
    items = (
        *(Item(label, LowerSetting(name)) for name, label in volumes.items()),
        Item(say("Quiet: {hours}", hours=hours), ShowOnTheBox("quiet"), items=quiet),
        Item(cue, LowerSetting("cue_by_sound")),
    )
    return Item(say("Sound"), ShowOnTheBox("sound"), items=items)


def _scores_items(scores: HighScores) -> tuple[Item, ...]:
    if not scores:
        return (Item(say("No high scores"), ShowOnTheBox("clear")),)
    names = tuple(Item(plain(each), RemoveInitials(each), closes=True) for each in scores.names)
    label = say("Rub out a name") if names else say("No names to rub out")
    clear = asked_first(say("Yes, clear them"), ClearScores())
    return (
        Item(label, ShowOnTheBox("names"), items=names),
        Item(say("Clear high scores"), ShowOnTheBox("clear"), items=clear),
    )


def _date_item(now: LocalTime, draft: LocalTime) -> Item:
    labels = (say("Year"), say("Month"), say("Day"), say("Hour"), say("Minute"))
    parts = zip(labels, _choices(draft).items(), draft, strict=True)
    items = [_number(label, DraftDate, part, at, values) for label, (part, values), at in parts]
    items.append(Item(say("Set this date"), SetDraftedDate(), closes=True))
    return Item(plain(str(now)), ShowOnTheBox("date"), items=tuple(items))


def _choices(draft: LocalTime) -> dict[str, range]:
    days, minutes = range(1, draft.days_in_the_month + 1), range(0, 60, 5)
    return {"year": YEARS, "month": range(1, 13), "day": days, "hour": HOURS, "minute": minutes}


def _number(
    label: Message, command: Callable[[str, int], Command], name: str, value: int, values: range
) -> Item:
    """Makes a list that starts at the present value, since the right one is mostly a bit later."""
    in_turn = sorted(values, key=lambda each: each < value)
    items = tuple(Item(plain(each), command(name, each), closes=True) for each in in_turn)
    return Item(say("{label}: {value}", label=label, value=value), ShowOnTheBox(name), items=items)
