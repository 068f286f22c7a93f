"""An evening at the box: its matches and their pauses. Between them is a lobby, or a kiosk."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from buzzbox.core.capabilities import Capabilities, Output
from buzzbox.core.display import Levels, brightness_after
from buzzbox.core.lane import earliest
from buzzbox.modes.lobby import state as lobby_rules
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.asides import Aside, Signing
from buzzbox.session.attendance import Attendance, Departure
from buzzbox.session.chronicle import Chronicle
from buzzbox.session.guests import for_a_guest
from buzzbox.session.intervals import match_view
from buzzbox.session.match import STAND_IN, Match, Stage
from buzzbox.session.memory import Memory
from buzzbox.session.notices import Hint
from buzzbox.session.records import Ending, Failed
from buzzbox.session.scores import Score
from buzzbox.session.service import Service
from buzzbox.session.setup import Setup
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Cue, Outcome
from buzzbox_engines.events import HOST, JOIN, LEAVE, SECOND, TABLE, Act, Action, Event, Fact, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item, View
from buzzbox_engines.words import Message, say

NEWS_US = 5 * SECOND


class Evening(ABC):
    def __init__(
        self,
        lobby: Lobby,
        seed: int,
        on_fact: Callable[[Fact], None] = lambda fact: None,
        memory: Memory | None = None,
    ) -> None:
        self.memory = memory or Memory()
        self.lobby = replace(lobby, classes=self.memory.journal.classes)
        self.match: Match | None = None
        self.switched_off = False
        self.pressed_us = 0
        self.attendance = Attendance()
        self._notices: Sequence[Message] = []  # what the table says is wrong with the box
        self._seed = seed
        self._on_fact = on_fact
        self._hint: Hint | None = None
        self._aside: Aside | None = None
        self._chronicle = Chronicle(self.memory, lobby.capabilities)

    @abstractmethod
    def _between_games(self, band_us: int) -> dict[Seat, View]: ...

    @abstractmethod
    def _act_between_games(self, act: Act) -> None: ...

    @abstractmethod
    def _ways_on(self, match: Match) -> tuple[Item, ...]:
        """What a pause's or a result's menu offers besides the game itself."""

    @abstractmethod
    def _play_again(self, match: Match, at_us: int) -> None: ...

    @property
    def hints(self) -> list[Hint]:
        return [self._hint] if self._hint and not self._aside else []

    @property
    def running(self) -> Match | None:
        return self.match if self.match and self.match.stage is Stage.RUNNING else None

    @property
    def racing(self) -> tuple[Seat, ...]:
        return self.running.state.inner.racing if self.running else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return self.running.state.cues if self.running else ()

    @property
    def secret(self) -> bool:
        return bool(self.running and self.people and self.running.setup.needs.own_screens)

    @property
    def due_us(self) -> int | None:
        if self._aside:
            return self._aside.due_us(self.pressed_us)
        departure = self._departure()
        due_us = self.match.due_us if self.match else None
        return earliest(due_us, departure.at_us) if departure else due_us

    @property
    def people(self) -> tuple[Seat, ...]:
        return self.match.setup.people if self.match else self.lobby.people

    @property
    def members(self) -> tuple[Seat, ...]:
        """Those who may pause a match and work its menus: its people, and those who wait."""
        return tuple({*self.people, *self.lobby.people})

    @property
    def bots(self) -> tuple[Seat, ...]:
        return self.match.setup.bots if self.match else ()

    @property
    def idle(self) -> bool:
        return not self.people and self._aside is None

    def offers_a_pause_to(self, seat: Seat) -> bool:
        """Whether a phone gets a Pause button. In a lesson, pausing is the teacher's business."""
        match = self.running
        return bool(match and not match.setup.school_class and seat in self.members and self.people)

    def catch_up(self, notices: Callable[[], Sequence[Message]], at_us: int) -> bool:
        """With what changes by itself. Returns whether the views may have changed with it."""
        news = self.memory.journal.classes is not self.lobby.classes
        if news:
            self.lobby = replace(self.lobby, classes=self.memory.journal.classes)
            if self.match and self.lobby.has_lost_a_pupil(self.match.setup):
                self._leave(at_us)  # a child who has been erased must not be called by name
        if self._aside and (now := notices()) != self._notices:
            self._notices, news = now, True
        return news

    def close(self) -> None:
        """The box is stopping. A game is left open, so that it can be resumed."""
        self._chronicle.break_off()

    def levels(self, now_us: int) -> Levels:
        return Levels(brightness_after(now_us - self.pressed_us), self.memory.settings.volume)

    def refit(self, capabilities: Capabilities, at_us: int) -> None:
        self.attendance.see_phones(capabilities.away, at_us)
        newcomers = capabilities.guests - self.lobby.capabilities.guests
        people = tuple(sorted(capabilities.keys.keys() & {*self.lobby.people, *newcomers}))
        self.lobby = replace(self.lobby, capabilities=capabilities, people=people)

    def views(self, band_us: int) -> dict[Seat, View]:
        views, led = self._views(band_us), self._led_by_the_host()
        for seat in () if self.running else self.lobby.capabilities.guests:
            views[seat] = for_a_guest(views[seat], seat, led=led)
        return views

    def _led_by_the_host(self) -> bool:
        """Players who had to pause by themselves may have no host any more, only an open page."""
        match = self.match
        if match and match.setup.school_class:
            return True
        players_paused = match and match.stage is Stage.PAUSED and match.paused_by != HOST
        return self.lobby.capabilities.hosted and not players_paused

    def _views(self, band_us: int) -> dict[Seat, View]:
        capabilities, people = self.lobby.capabilities, self.people
        if self._aside:
            return {viewer: self._aside.view(viewer) for viewer in capabilities.viewers}
        if self.match is None:
            return self._between_games(band_us)
        ways_on, members = self._ways_on(self.match), self.members
        views = {
            v: match_view(self.match, v, self.lobby, members, ways_on) for v in capabilities.viewers
        }
        if self.secret and Output("screen", people[0]) not in capabilities.outputs:
            # One person against bots has nothing to hide from the table, and borrows its screen.
            table = views[TABLE]
            views[TABLE] = replace(views[people[0]], sound=table.sound, lamp=table.lamp)
        return views

    def start(self, setup: Setup, at_us: int) -> None:
        """Raises `SetupError` if this box cannot play it."""
        seed, opening = self._seed, setup.start(self.lobby.capabilities, self._seed)
        self._seed = Dice(seed).word()
        match = Match.begin(setup, opening, seed, at_us)
        self.attendance.play_begins(at_us)
        self._chronicle.begin(match, seed)
        self._take(Outcome(match, opening.facts))

    def tick(self, at_us: int, band_us: int) -> None:
        if self._aside:
            self._aside.tick(at_us)
            self._aside = self._aside if self._aside.open else None
        elif (departure := self._departure()) and departure.at_us <= at_us:
            self._do_without(departure, at_us)
        elif self.match:
            self._take(self.match.tick(band_us))
            self._admit_a_latecomer(at_us)

    def tell(self, event: Event) -> None:
        if self.match:
            self._take(self.match.step(event))

    def pause(self, at_us: int, by: Seat | None = None) -> None:
        if self.running:
            self._take(self.running.paused(at_us, by))

    def pressed(self, seat: Seat, at_us: int) -> None:
        self.pressed_us = at_us
        self.attendance.pressed(seat, at_us)

    def act(self, act: Act) -> None:
        if act.action in (JOIN, LEAVE):
            self._come_or_go(act)
        elif self._aside:
            self._aside.act(act)
            self._aside = self._aside if self._aside.open else None
        elif self.match is None:
            self._act_between_games(act)
        elif act.seat in (HOST, *(self.people if self.running else self.members)):
            self._in_the_match(self.match, act)
            self._admit_a_latecomer(act.at_us)

    def recover(self, error: Exception, at_us: int) -> None:
        self.memory.journal.write(Failed(error))
        self.memory.unfinished = None  # taking it up may be what failed
        self._leave(at_us, "failed")

    def _come_or_go(self, act: Act) -> None:
        self.lobby = lobby_rules.step(self.lobby, act.seat, act.action)
        self._admit_a_latecomer(act.at_us)
        if act.action == JOIN and self.match and act.seat not in self.people:
            self._hint = Hint.at(act.at_us, say("{who} plays next", who=seat_name(act.seat)))

    def _in_the_match(self, match: Match, act: Act) -> None:
        match match.stage, act.action.name:
            case Stage.PAUSED | Stage.DONE, "lobby":
                self._leave(act.at_us)
            case Stage.DONE, "rematch":
                self._play_again(match, act.at_us)
            case Stage.DONE, "sign" if unsigned := self._chronicle.unsigned:
                score = next((each for each in unsigned if each.seat == act.seat), unsigned[0])
                self._aside = Signing(score, self._sign, self._chronicle.last_initials(score.seat))
            case Stage.PAUSED, "left" if (seat := Seat(int(act.action.value))) in match.may_leave:
                self.lobby = lobby_rules.step(self.lobby, seat, LEAVE)
                stand_in = Action(STAND_IN, int(match.setup.level))
                self._take(match.step_in_a_pause(seat, stand_in, act.at_us))
            case Stage.PAUSED, "resume":
                self._resume(match, act.at_us)
            case Stage.PAUSED, _ if act.action in match.state.view(HOST).actions:
                self._take(match.step_in_a_pause(HOST, act.action, act.at_us))
            case _:
                self.tell(act)

    def _resume(self, match: Match, at_us: int) -> None:
        self.match = match.resumed(at_us)
        self.attendance.play_begins(at_us)

    def _departure(self) -> Departure | None:
        if self.lobby.capabilities.away and (match := self.running):
            return self.attendance.next_departure(match)
        return None

    def _do_without(self, departure: Departure, at_us: int) -> None:
        who = seat_name(departure.seat)
        if departure.action is None:
            self.pause(at_us)
        else:
            self.tell(Act(at_us, departure.seat, departure.action))
        by_a_bot = departure.seat in self.bots
        news = say("A bot plays for {who}", who=who) if by_a_bot else say("{who} has gone", who=who)
        self._hint = Hint.at(at_us, news, NEWS_US)

    def _sign(self, score: Score, initials: str) -> None:
        if score in (board := self.memory.high_scores.best(score.game, score.day)):
            words = say("{name}: No. {place} today!", name=initials, place=board.index(score) + 1)
            self._hint = Hint.at(self.pressed_us, words)
        self._chronicle.sign(score, initials)

    def _admit_a_latecomer(self, at_us: int) -> None:
        capabilities = self.lobby.capabilities
        for seat in self.lobby.people:
            if (match := self.running) is None:
                return
            if seat in match.absent and seat not in capabilities.away:
                self.tell(Act(at_us, seat, JOIN))
                self._hint = Hint.at(at_us, say("{who} is back", who=seat_name(seat)))
            elif match.would_admit(seat, capabilities):
                self.tell(Act(at_us, seat, JOIN))

    def _leave(self, at_us: int, ending: Ending = "abandoned") -> None:
        self._chronicle.close(ending)
        self.match = self._aside = self._hint = None

    def _open_the_service_menu(self) -> None:
        self._aside = Service(
            self.memory,
            self.lobby.capabilities,
            lambda: self.lobby.capabilities.invitation,
            lambda: self._notices,
            self._switch_off,
        )

    def _switch_off(self) -> None:
        self.switched_off = True

    def _take(self, outcome: Outcome[Match]) -> None:
        self.match = outcome.state
        self._chronicle.follow(*outcome)
        for fact in outcome.facts:
            self._on_fact(fact)
