"""Goes back to the game or the night that was cut off, by itself once its phones are back."""

from dataclasses import replace
from enum import Enum, auto

from buzzbox.core.menus import CHOOSE_HOLD_MS
from buzzbox.modes.lobby import LobbyEntries
from buzzbox.modes.night.commands import ResumeNight
from buzzbox.modes.night.mode import NightMode
from buzzbox.modes.screens import PIP, page
from buzzbox.session import commands, events
from buzzbox.session.commands import Command, PlayerCommand, WiredCommand
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.seats import seat_name, seat_names
from buzzbox_engines.views import Item, View, hold, tap
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import plain, say

WAIT_US = 20 * SECOND  # for the next phone, after each that comes back
COUNTDOWN_FROM = 5
UNCLAIMED_US = 30 * 60 * SECOND  # the date may be wrong, so this is timed from the box's start


class CarryOn(PlayerCommand, frozen=True):
    """Brings back the saved table, with its night or its game. A game comes back paused."""

    stages = (None,)


class StopWaiting(WiredCommand, frozen=True):
    """Plays on without the phones that are not back."""


class NotNow(WiredCommand, frozen=True):
    """Leaves the wait for the lobby, which still offers to resume."""


class Step(Enum):
    """Says how far the box has got with going on by itself."""

    WATCHING = auto()  # from the lobby
    WAITING = auto()
    COUNTING = auto()
    DECLINED = auto()


class ResumeMode(Mode, LobbyEntries):
    """Looks after `memory.table` until it has come back, or has been given up.

    Its phones have their seats from the start, as phones that are away. The wired seats are given
    their players only as it comes back, since nothing shows who is sitting at them now.
    """

    def __init__(self, session: Session, night: NightMode) -> None:
        self._session, self._night, table = session, night, session.memory.table
        self._phones = table.phones if table else {}
        self._unseated = {*self._phones}
        self._back: set[Seat] = set()
        self._newcomers: set[Seat] = set()
        self._leavers: set[Seat] = set()  # of the game that is being brought back
        self._step, self._until_us, self._count = Step.WATCHING, 0, 0
        self._given_up_us = session.now_us + UNCLAIMED_US
        self._knew_the_date = session.memory.calendar.is_set  # so the table is not yesterday's
        cut_off, wired = night.cut_off(), session.capabilities.keys.keys()
        if cut_off and cut_off.points.keys() - wired and not (table and table.night):
            session.memory.night = None  # nobody knows whose points they were

    def entries(self) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        memory = self._session.memory
        if self._night.cut_off():
            return (page(say("Resume the night"), ResumeNight(), say("It was cut off")),), ()
        if self._is_a_class:
            return (), ()  # its own mode offers it, by name
        if saved := memory.unfinished:
            game, who = saved.setup.game.title, seat_names(saved.setup.people)
            about = say("{game} was cut off, with {who}", game=game, who=who)
            action = CarryOn() if memory.table else commands.ResumeSaved()
            return (page(say("Resume"), action, about),), ()
        if memory.table and not self._phones:
            return (page(say("Resume"), CarryOn(), say("With the same names and teams")),), ()
        return (), ()

    def handle(self, command: Command, seat: Seat) -> bool:
        match command:
            case CarryOn():
                self._carry_on()
            case ResumeNight() if self._night.cut_off():
                self._seat_the_rest()
                return False  # the night does the rest
            case StopWaiting() if self._step is Step.WAITING:
                self._count_down()
            case NotNow():
                self._step = Step.DECLINED
            case _:
                return False
        return True

    def on_event(self, event: events.Event) -> None:
        memory = self._session.memory
        if isinstance(event, events.GameStarted) and (match := self._session.match):
            leavers, self._leavers = self._leavers & {*match.setup.people, *match.stand_ins}, set()
            for seat in sorted(leavers):
                self._session.send(commands.RemovePlayer(seat))
        if memory.table is None:
            return
        match event:
            case events.PlayerArrived(seat):
                self._phones.pop(seat, None)
                self._newcomers.add(seat)
            case events.PlayerRemoved(seat):
                self._phones.pop(seat, None)
                self._back.discard(seat)
                self._newcomers.discard(seat)
            case events.PlayerJoined(seat) if seat in self._phones.keys() - self._back:
                self._back.add(seat)
            case events.SeatsSwapped(seat, other):
                moves = {seat: other, other: seat}
                self._phones = {moves.get(at, at): phone for at, phone in self._phones.items()}
                self._back = {moves.get(at, at) for at in self._back}
                self._newcomers = {moves.get(at, at) for at in self._newcomers}
                if memory.unfinished and moves.keys() & memory.unfinished.phone_seats:
                    memory.unfinished = None  # they would have each other's hands
                return
            case _:
                return
        self._take_stock()

    def poll(self) -> bool:
        """Gives the saved phones' seats their players, as soon as the session has those seats."""
        session, table = self._session, self._session.memory.table
        if self._has_the_screens:
            session.hint = None  # the lobby's "press to join" would hide the keys' labels
        if not (table and self._unseated and self._unseated <= session.capabilities.guests):
            return False
        self._unseated.clear()
        for saved in table.seats:
            if saved.phone:
                session.players.seat_again(saved.seat, replace(saved.player, joined=False))
        return True

    @property
    def due_us(self) -> int | None:
        if self._session.memory.table is None or self._unseated:
            return None
        if self._has_moved_on or (self._is_the_same_table and not self._has_play_to_resume):
            return self._session.now_us
        if self._brings_the_class_back:
            return self._session.now_us
        return self._until_us if self._has_the_screens else self._given_up_us

    def tick(self) -> None:
        if self._brings_the_class_back and not self._has_moved_on:
            self._carry_on()
        elif self._has_moved_on or not (self._has_the_screens and self._has_play_to_resume):
            self._let_go()
        elif self._step is Step.COUNTING and self._count > 1:
            self._count, self._until_us = self._count - 1, self._until_us + SECOND
        elif self._step is Step.COUNTING:
            self._play_on()
        elif len(self._back) >= len(self._missing):
            self._count_down()
        else:
            self._step = Step.WATCHING  # most may have gone home

    def views(self) -> Views | None:
        session = self._session
        if not self._has_the_screens or self._has_moved_on:
            return None
        title = say("Welcome back!")
        if self._step is Step.COUNTING:
            body = (heading(title), Big(plain(self._count)), note(say("Play goes on")))
            shown = View(body, sound=PIP.again(self._count))
        else:
            first, *others = sorted(self._missing)
            who = say("Waiting for {who}", who=seat_name(first))
            if others:
                who = say("Waiting for {who} + {more}", who=seat_name(first), more=len(others))
            shown = View((heading(title), Text(who)))
        keys = [hold(NotNow(), say("lobby"), CHOOSE_HOLD_MS)]
        if self._step is Step.WAITING:
            keys.insert(0, tap(StopWaiting(), say("go on")))

        phones, on_keys = session.capabilities.guests, replace(shown, bindings=tuple(keys))
        return {each: shown if each in phones else on_keys for each in session.capabilities.viewers}

    @property
    def _has_the_screens(self) -> bool:
        return self._step in (Step.WAITING, Step.COUNTING)

    @property
    def _has_moved_on(self) -> bool:
        return self._session.match is not None or self._night.phase is not None

    @property
    def _has_play_to_resume(self) -> bool:
        table, memory = self._session.memory.table, self._session.memory
        return bool(table and ((table.night and memory.night) or memory.unfinished))

    @property
    def _is_a_class(self) -> bool:
        saved = self._session.memory.unfinished
        return saved is not None and saved.setup.supervised

    @property
    def _brings_the_class_back(self) -> bool:
        """It comes with its first tablet, so that no child is left in the lobby, and paused.

        Only the teacher knows whether the same children still have the tablets.
        """
        return self._is_a_class and self._knew_the_date and self._is_the_same_table

    @property
    def _is_the_same_table(self) -> bool:
        """One old phone among new guests must not bring last week's game down on them."""
        return len(self._back) > len(self._newcomers)

    @property
    def _missing(self) -> set[Seat]:
        return {seat for seat, phone in self._phones.items() if phone.expected} - self._back

    def _take_stock(self) -> None:
        if self._step in (Step.COUNTING, Step.DECLINED) or self._has_moved_on or self._is_a_class:
            return
        if not (self._is_the_same_table and self._has_play_to_resume):
            self._step = Step.WATCHING
        elif self._missing:
            self._step, self._until_us = Step.WAITING, self._session.now_us + WAIT_US
        else:
            self._count_down()

    def _count_down(self) -> None:
        self._step, self._count = Step.COUNTING, COUNTDOWN_FROM
        self._until_us = self._session.now_us + SECOND

    def _play_on(self) -> None:
        """A game that people had paused stays so, as does one whose host's page is not back."""
        session, table = self._session, self._session.memory.table
        self._carry_on()
        match = session.match
        was_running = table is not None and table.game == "running"
        if match and was_running and not match.setup.missing(session.capabilities):
            session.send(commands.Resume())

    def _carry_on(self) -> None:
        self._seat_the_rest()
        if self._night.cut_off():
            self._session.send(ResumeNight())
        elif self._session.memory.unfinished:
            self._session.send(commands.ResumeSaved())

    def _seat_the_rest(self) -> None:
        session, table = self._session, self._session.memory.table
        session.memory.table, self._step = None, Step.WATCHING
        if table is None:
            return
        if session.memory.unfinished:
            self._leavers = {*session.memory.unfinished.phone_seats} - self._phones.keys()
        session.memory.learned |= table.learned
        session.players.team_names = table.team_names | session.players.team_names
        for saved in table.seats:
            if not saved.phone and saved.seat in session.capabilities.keys:
                joined = saved.player.joined or saved.seat in session.players.joined
                session.players.seat_again(saved.seat, replace(saved.player, joined=joined))
        session.emit(events.TableCameBack())

    def _let_go(self) -> None:
        """Does without what was cut off. Other people than its own do without the table too."""
        session, memory = self._session, self._session.memory
        if self._is_a_class or (memory.table and memory.table.phones):
            memory.unfinished = memory.night = None
        if self._is_the_same_table:
            self._seat_the_rest()
            return
        memory.table, self._step = None, Step.WATCHING
        for seat in sorted(self._phones.keys() - self._back):
            session.send(commands.RemovePlayer(seat))
