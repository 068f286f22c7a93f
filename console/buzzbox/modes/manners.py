"""Keeps one guest from hurrying the rest: going on waits, for a while, until they are ready."""

from typing import NamedTuple

from buzzbox.core.display import Hint
from buzzbox.modes.scenes import HOW_TO_PLAY
from buzzbox.modes.signing import SigningMode
from buzzbox.session import commands, events
from buzzbox.session.commands import Command, CommandError
from buzzbox.session.match import APPLAUSE_US
from buzzbox.session.mode import Mode
from buzzbox.session.session import Session
from buzzbox_engines.events import HOST, SECOND, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import say

LONGEST_WAIT_US = 20 * SECOND
RESULT_US = 5 * SECOND
PAUSE_US = 5 * SECOND


class Request(NamedTuple):
    """Holds a command that is waiting for the others."""

    command: Command
    seat: Seat
    since_us: int


class MannersMode(Mode):
    """Holds back a command that `moves_on`, and sends it once nobody is busy. The host never waits.

    People are busy while they read the rules or sign a score, and for a moment after a result.
    """

    def __init__(self, session: Session, signing: SigningMode) -> None:
        self._session, self._signing = session, signing
        self._request: Request | None = None
        self._reading: set[Seat] = set()
        self._looking: set[Seat] = set()  # at a result or a pause, and not yet asking to go on
        self._looking_until_us = 0
        self._is_sending = False

    def handle(self, command: Command, seat: Seat) -> bool:
        session = self._session
        if isinstance(command, commands.ReadRules):
            self._reading = self._reading | {seat} if command.reading else self._reading - {seat}
            return True
        if self._is_sending or session.overlay or session.running:
            return False
        if seat == HOST:
            if command.moves_on or isinstance(command, commands.ClearTable):
                self._request = None
            return False
        if command.moves_on:
            return self._hold_back(command, seat)
        if self._request and isinstance(command, commands.PlayerCommand):
            raise CommandError("A game is about to start as it is.")
        return False

    def on_event(self, event: events.Event) -> None:
        session = self._session
        match event:
            case events.GameEnded(ending="finished"):
                self._give_time({*session.people}, APPLAUSE_US + RESULT_US)
            case events.GamePaused(by) if by and by != HOST and session.capabilities.guests:
                self._give_time({by}, PAUSE_US)  # keys share one menu, and see each other use it
            case events.GameStarted() | events.GameResumed() | events.GameBroke():
                self._request, self._looking = None, set()
                self._reading.clear()
            case events.PlayerRemoved(seat) | events.PlayerArrived(seat):
                self._reading.discard(seat)
                if self._request and self._request.seat == seat:
                    self._request = None
            case events.SeatsSwapped():
                self._request, self._reading = None, set()

    @property
    def due_us(self) -> int | None:
        if self._request is None:
            return None
        if self._busy(self._request.seat):
            return self._request.since_us + LONGEST_WAIT_US
        return self._looking_until_us if self._still_looking() else self._session.now_us

    def tick(self) -> None:
        assert self._request is not None
        (command, seat, _), self._request, self._looking = self._request, None, set()
        self._is_sending = True
        try:
            if seat in self._session.capabilities.keys:
                self._session.send(command, seat)
        finally:
            self._is_sending = False

    def hints(self) -> list[Hint]:
        if self._request is None:
            return []
        _, seat, since_us = self._request
        if not (awaited := sorted(self._busy(seat)) or sorted(self._still_looking())):
            return []
        words = say("Waiting for {who}", who=seat_name(awaited[0]))
        return [Hint(words, since_us, since_us + LONGEST_WAIT_US, also_for=(seat,))]

    def _hold_back(self, command: Command, seat: Seat) -> bool:
        """The first to ask says what comes next. Whoever asks after them is only ready for it."""
        self._looking.discard(seat)
        self._reading.discard(seat)
        request, session = self._request, self._session
        if request is None and not (self._busy(seat) or self._still_looking()):
            self._looking = set()
            return False
        if request is None or request.seat == seat:
            self._request = Request(command, seat, request.since_us if request else session.now_us)
        session.hint = None
        return True

    def _give_time(self, seats: set[Seat], for_us: int) -> None:
        self._request, self._looking = None, seats
        self._looking_until_us = self._session.now_us + for_us

    def _still_looking(self) -> set[Seat]:
        return (
            self._looking & self._here if self._session.now_us < self._looking_until_us else set()
        )

    def _busy(self, asker: Seat) -> set[Seat]:
        in_a_menu = {seat for seat in self._here if HOW_TO_PLAY in self._session.open_lists(seat)}
        return (self._reading | in_a_menu | self._signing.signers) & self._here - {asker}

    @property
    def _here(self) -> set[Seat]:
        session = self._session
        return {*session.members} - session.capabilities.away
