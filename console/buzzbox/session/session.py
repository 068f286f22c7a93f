"""Defines the session, which owns the players and the match.

It has no clock, thread or file, and knows no game, class or kiosk. Its modes decide what happens
between matches.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.display import Hint
from buzzbox.core.lane import earliest
from buzzbox.i18n.languages import Language
from buzzbox.session import commands, events
from buzzbox.session.attendance import Attendance, Departure, PauseRequest, PauseRequests
from buzzbox.session.commands import Command, CommandError, Role
from buzzbox.session.events import Ending, Event, Record
from buzzbox.session.match import STAND_IN, Match, Stage
from buzzbox.session.memory import Memory
from buzzbox.session.mode import Mode
from buzzbox.session.players import Players, Standing
from buzzbox.session.setup import Content, Setup
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import GameError, Outcome
from buzzbox_engines.events import (
    DEFAULT_TIE_US,
    HOST,
    JOIN,
    SECOND,
    SPEAKING,
    SPOKEN,
    TABLE,
    Act,
    Action,
    Intent,
    Seat,
)
from buzzbox_engines.events import Event as GameEvent
from buzzbox_engines.options import SetupError
from buzzbox_engines.seats import seat_name
from buzzbox_engines.teams import OWN_TEAM, takes_the_players_teams
from buzzbox_engines.words import Message, say

NEWS_US = 5 * SECOND
WARNING_US = 30 * SECOND


class Session:
    """Runs one match at a time. Commands go in through `send`, and events come out to `listeners`.

    Its attributes are there to be read. Only the dispatcher sets any: the time, band and notices.
    """

    def __init__(
        self,
        capabilities: Capabilities,
        seed: int,
        memory: Memory,
        now_us: int = 0,
        *,
        unattended: bool = False,
    ) -> None:
        self.capabilities, self.memory = capabilities, memory
        self.players = Players(capabilities, seed)
        self.match: Match | None = None
        self.modes: list[Mode] = []  # the first that takes a command, or gives views, wins
        self.overlay: Mode | None = None
        self.listeners: list[Callable[[Event], None]] = []
        self.recorders: list[Callable[[Record], None]] = [memory.journal.write]
        self.now_us = self.pressed_us = now_us  # how far play has got, and its last press
        self.band_us = DEFAULT_TIE_US
        self.widest_band_us: int | None = None
        self.lost_parts: Callable[[], Sequence[Message]] = tuple
        self.faults: Callable[[], Sequence[Message]] = tuple  # that only the owner is told of
        self.visitors_language: Language | None = None  # for one visit to a kiosk
        self.open_lists: Callable[[Seat], Sequence[Intent]] = lambda seat: ()  # in its menu
        self.hint: Hint | None = None
        self.warnings: Sequence[Message] = ()
        self.warn_until_us = 0
        self.pauses = PauseRequests()
        self.switched_off = False
        self._seed, self.unattended = seed, unattended
        self._attendance = Attendance()
        self._to_emit: deque[Record] = deque()
        self._changed = False

    # The two doors.

    def send(self, command: Command, seat: Seat = HOST) -> str | None:
        """Carries out a command from a seat. If it is refused, this returns the reason."""
        try:
            if self.role_of(seat) < command.role:
                raise CommandError(f"That needs the role {command.role.name.lower()}.")
            if (self.match and self.match.stage) not in command.stages:
                raise CommandError("That cannot be done now.")
            if not any(mode.handle(command, seat) for mode in self._all_modes):
                self._handle(command, seat)
        except (CommandError, SetupError) as error:
            self.emit(events.Refused(command, seat, str(error)))
            self._changed = True  # a mode may have something to say about it
            return str(error)
        self._settle()
        return None

    def demand(self, command: Command) -> None:
        """Sends a command, and raises `CommandError` if it is refused. Modes' handlers use it."""
        if reason := self.send(command):
            raise CommandError(reason)

    def emit(self, *records: Record) -> None:
        """Hands records to the journal, and those that are events to everyone else too."""
        already_emitting = bool(self._to_emit)  # what a listener sets off must wait its turn
        self._to_emit += records
        while self._to_emit and not already_emitting:
            for recorder in self.recorders:
                recorder(self._to_emit[0])
            if isinstance(event := self._to_emit[0], Event):
                for mode in self._all_modes:
                    mode.on_event(event)
                for listener in self.listeners:
                    listener(event)
            self._to_emit.popleft()

    def role_of(self, seat: Seat) -> Role:
        match = self.match
        if seat == HOST:
            return Role.HOST
        if match and seat not in self.members:
            return Role.GUEST
        if seat not in self.capabilities.guests:
            return Role.WIRED
        if match and match.setup.supervised:
            return Role.GUEST
        # Players who had to pause by themselves may have no host any more, only an open page.
        paused_by_players = match and match.stage is Stage.PAUSED and match.paused_by != HOST
        in_charge = self.capabilities.hosted and not (self.unattended or paused_by_players)
        return Role.GUEST if in_charge else Role.PLAYER

    # How things stand.

    @property
    def language(self) -> Language:
        return self.visitors_language or self.memory.language

    @property
    def running(self) -> Match | None:
        return self.match if self.match and self.match.stage is Stage.RUNNING else None

    @property
    def people(self) -> tuple[Seat, ...]:
        """Those who are in the match, or else those who have joined."""
        return self.match.setup.people if self.match else self.players.joined

    @property
    def members(self) -> tuple[Seat, ...]:
        """Those who may pause the match and work its menus. In public, passers-by may not."""
        return self.people if self.unattended else (*self.people, *self.players.joined)

    @property
    def standings(self) -> list[Standing]:
        """Everyone's wins, but for those whose seat a bot has in this match."""
        bots = {*self.match.setup.bots} - {*self.match.stand_ins} if self.match else set()
        return [standing for standing in self.players.standings if standing[0] not in bots]

    @property
    def idle(self) -> bool:
        return not self.people and self.overlay is None

    def offers_a_pause_to(self, seat: Seat) -> bool:
        """Whether a phone gets a Pause button."""
        match = self.running
        return bool(match and not match.setup.supervised and seat in self.members)

    # What the dispatcher tells it.

    @property
    def due_us(self) -> int | None:
        if self.overlay:
            return self.overlay.due_us
        departure = self._departure()
        return earliest(
            *(mode.due_us for mode in self.modes),
            self.match.due_us if self.match else None,
            departure.at_us if departure else None,
            self.pauses.due_us,
        )

    def tick(self) -> None:
        """Does one thing that was due."""
        modes = [self.overlay] if self.overlay else self.modes
        if mode := next((mode for mode in modes if self._is_due(mode.due_us)), None):
            mode.tick()
        elif (departure := self._departure()) and self._is_due(departure.at_us):
            self._do_without(departure)
        elif self.match and self._is_due(self.match.due_us):
            self._take(self.match.tick(self.band_us))
        self._settle()

    def poll(self) -> bool:
        """Returns whether anything has changed since the last poll."""
        polls = [mode.poll() for mode in self._all_modes]
        changed, self._changed = self._changed, False
        return changed or any(polls)

    def report(self, event: GameEvent) -> None:
        """Tells the game of a cue that has been shown, or of timing that cannot be trusted."""
        self._play(event)
        self._settle()

    def report_speech(self, report: commands.ReportSpeech, seat: Seat) -> None:
        """Tells the game that a voice has begun or finished. A late report is ignored."""
        match = self.match
        if match is None or seat not in (HOST, *match.setup.people):
            return
        view = match.state.view(TABLE if seat == HOST else seat)
        speech = view.speech if seat == HOST else view.own_speech
        if not (speech and speech.timed and speech.take == report.take):
            return
        action = Action(SPOKEN if report.finished else SPEAKING, report.take)
        if match.stage is Stage.RUNNING:
            self.report(Act(self.now_us, seat, action, self.band_us))
        elif match.stage is Stage.PAUSED and report.finished:  # the pause has cut it short
            self._take(match.step_in_a_pause(seat, action, self.now_us))

    def pressed(self, seat: Seat) -> None:
        """Notes that someone is there. Passers-by must not keep a deserted game going."""
        if self.match is None or seat == HOST or seat in self.members:
            self.pressed_us = self.now_us
            self._attendance.pressed(seat, self.now_us)

    def hold(self, seat: Seat, *, down: bool) -> None:
        """Notes that a seat's first key has gone down or up, since holding it asks for a pause."""
        if down:
            self._ask_to_pause(seat, held=True)
        else:
            self.pauses.let_go(seat, self.now_us)

    def refit(self, capabilities: Capabilities) -> None:
        self.capabilities = capabilities
        self.players.refit(capabilities)
        self._attendance.see_phones(capabilities.away, self.now_us)
        self._changed = True

    def warn(self, warnings: Sequence[Message]) -> None:
        """Has the screens show these for a while. The host's page and service menu keep them."""
        self.warnings, self.warn_until_us = warnings, self.now_us + WARNING_US

    def recover(self, error: Exception) -> None:
        """Clears the table after an exception in a game's rules, bots or views."""
        self._to_emit.clear()
        self.emit(self._failure(error))
        self.memory.unfinished = None  # bringing it back may be what failed
        self._clear("failed")
        self.emit(events.GameBroke())
        self._changed = True

    def _failure(self, error: Exception) -> events.Failed:
        """Names a plug-in even if it was our own code that choked on what it gave."""
        if isinstance(error, GameError):
            return events.Failed(error, str(error))
        if self.match and (game := self.match.setup.game).plugin_file:
            words = f"The plug-in {game.id} ({game.plugin_file}) failed: {error!r}."
            return events.Failed(error, words)
        return events.Failed(error)

    # Commands.

    def _handle(self, command: Command, seat: Seat) -> None:
        match = self.match
        if event := self.players.handle(command, seat) or self.memory.handle(command):
            self.emit(event)
            if isinstance(event, events.PlayerRemoved):
                self._go_on_without(event.seat)
            return
        match command:
            case commands.Move(action, late_us) if match:
                self._move(match, Act(self.now_us, seat, action, self.band_us, late_us))
            case commands.Answer(action_id, made_us) if match:
                for action in match.state.view(seat).answers:
                    if action.id == action_id:
                        self._handle(commands.Move(action, self.now_us - made_us), seat)
            case commands.StartMatch(setup):
                self._start(setup)
            case commands.ChangeContent(content) if match:
                self._change_content(match, content)
            case commands.ResumeSaved():
                self._resume_the_saved_match()
            case commands.Pause() if seat == HOST or self.offers_a_pause_to(seat):
                self._ask_to_pause(seat, held=False)
            case commands.Interrupt() if match:
                self._take(match.paused(self.now_us))
            case commands.Resume() if match and match.stage is Stage.PAUSED:
                self.match = match.resumed(self.now_us)
                self._attendance.play_begins(self.now_us)
                self.emit(events.GameResumed())
            case commands.ReplaceWithBot(leaver) if match and leaver in match.may_leave:
                self.send(commands.Leave(), leaver)
                stand_in = Action(STAND_IN, int(match.setup.level))
                self._take(match.step_in_a_pause(leaver, stand_in, self.now_us))
                self.hint = Hint.at(
                    self.now_us, say("A bot plays for {who}", who=seat_name(leaver))
                )
            case commands.ClearTable():
                self.memory.unsigned = []
                self._clear("abandoned")
            case commands.SetTieBand(widest_us) if widest_us is None or widest_us > 0:
                self.widest_band_us = widest_us
            case commands.SwitchOff():
                self.switched_off = True
            case commands.Show():
                pass
            case _:
                raise CommandError("That cannot be done now.")

    def _move(self, match: Match, act: Act) -> None:
        if match.stage is Stage.RUNNING and act.seat in (HOST, *match.setup.people):
            self._play(act)
        elif (
            match.stage is Stage.PAUSED
            and self.role_of(act.seat) >= Role.WIRED
            and act.action in match.state.view(HOST).actions
        ):
            self._take(match.step_in_a_pause(HOST, act.action, act.at_us))
        else:
            raise CommandError("That is no move now.")

    def _ask_to_pause(self, seat: Seat, *, held: bool) -> None:
        if (match := self.running) and self.people and (seat == HOST or seat in self.members):
            if seat == HOST or not match.setup.is_a_lesson:
                alone = self._attendance.may_pause_alone(seat, match, self.now_us)
                self.pauses.add(PauseRequest(seat, self.now_us, held, alone))
            elif seat not in self.capabilities.guests:
                self.pauses.add_in_a_lesson(seat, self.now_us)

    # The match.

    def _start(self, setup: Setup) -> None:
        seed, opening = self._seed, setup.start(self.capabilities, self._seed)
        self._clear("abandoned")
        self._seed, self.match = Dice(seed).word(), Match.begin(setup, opening, seed, self.now_us)
        self._attendance.play_begins(self.now_us)
        if not setup.counts:  # so no event or record is made of it
            return
        self.players.send_to_the_back(setup.people)
        calendar = self.memory.calendar
        opened = events.MatchOpened(setup, seed, str(calendar.now()), calendar.is_set)
        started = events.GameStarted(setup.game.name, setup.people, setup.bots)
        self.emit(opened, events.Step(0, None, opening.facts), started)
        if not setup.is_a_demo:
            self.memory.unfinished = None
            self.memory.wear.games_unused.update(self.capabilities.seat_switches)
            self.emit(events.Kept("tally", self.players.standings), self._unused_keys())

    def _resume_the_saved_match(self) -> None:
        if (saved := self.memory.unfinished) is None:
            raise CommandError("No game was cut off.")
        # The match comes back paused, so it can wait for a host's page that is not open yet.
        opening = saved.setup.start(replace(self.capabilities, host_key=True), saved.seed)
        match = Match.begin(saved.setup, opening, saved.seed, self.now_us).after(saved.events)
        self.match, self.memory.unfinished, setup = match.resumed(self.now_us), None, match.setup
        wired = self.capabilities.keys.keys() - self.capabilities.guests
        self.players.restore(each for each in saved.standings if each[0] in wired)
        started = events.GameStarted(setup.game.name, setup.people, setup.bots)
        self.emit(events.MatchReopened(saved.game_id), started)
        self._take(self.match.paused(self.now_us))
        for seat in setup.people:
            if seat not in self.capabilities.away:
                self.send(commands.Join(), seat)

    def _change_content(self, match: Match, content: Content) -> None:
        takes = match.setup.game.takes
        for action in takes.changes(match.state.inner, content.value) if takes else ():
            self._take(outcome := match.step_at_any_stage(HOST, action, self.now_us))
            match = outcome.state
        self.match = match.renamed(content)

    def _play(self, event: GameEvent) -> None:
        if self.match:
            self._take(self.match.step(event))

    def _take(self, outcome: Outcome[Match]) -> None:
        """Makes this the match, and emits how it differs from the one before."""
        before, (match, facts) = self.match, outcome
        self.match = match
        if before is None or match.last is before.last or not match.setup.counts:
            return
        self.emit(events.Step(match.steps, match.last, facts))
        if match.stand_ins != before.stand_ins:
            self.emit(events.StandInsChanged(match.stand_ins))
        if match.stage is Stage.PAUSED and before.stage is not Stage.PAUSED:
            self.emit(events.GamePaused(match.paused_by))
        if match.state.over:
            game, winners = match.setup.game.name, match.state.inner.winners
            result = (match.state.at_us, winners, match.contestants, match.ranks, match.scores)
            ended = events.GameEnded(game, "finished", *result)
            self.players.count(ended.contestants, winners or ())
            self.emit(ended, *self.memory.enter_scores(ended), self._unused_keys())

    def _clear(self, ending: Ending) -> None:
        match, self.match, self.overlay, self.hint = self.match, None, None, None
        if match and match.setup.counts and not match.state.over:
            ended = events.GameEnded(match.setup.game.name, ending, match.state.at_us)
            self.emit(ended, self._unused_keys())

    def _settle(self) -> None:
        """Does what any change may have made possible: a pause that waited, or a seat to fill."""
        self._changed = True
        request, match = self.pauses.granted(self.now_us), self.running
        if request and match and not match.pause_must_wait(request.since_us):
            self._take(match.paused(self.now_us, request.seat))
        for seat in self._joined_but_not_playing():
            match = self.running
            if match and seat in match.absent and seat not in self.capabilities.away:
                self._play(Act(self.now_us, seat, JOIN))
                self.hint = Hint.at(self.now_us, say("{who} is back", who=seat_name(seat)))
            elif match and match.would_admit(seat, self.capabilities):
                self._admit(seat, match)
        if not self.running:
            self.pauses.clear()

    def _admit(self, seat: Seat, match: Match) -> None:
        if match.setup.is_a_lesson:
            self._attendance.spare_came(self.now_us)
        self._play(Act(self.now_us, seat, JOIN))
        self.players.send_to_the_back(self.people)
        if (team := self.players[seat].team) and takes_the_players_teams(match.setup.game):
            self._play(Act(self.now_us, seat, Action(OWN_TEAM, team)))

    def _go_on_without(self, seat: Seat) -> None:
        """Takes a removed player out of the match, or ends one that cannot do without them."""
        self.memory.unsigned = [each for each in self.memory.unsigned if each.seat != seat]
        if (match := self.match) is None or seat not in (*match.setup.people, *match.stand_ins):
            return
        setup = match.setup
        is_needed = setup.needs.no_bots or (seat == setup.host and not self.capabilities.host_key)
        if not setup.supervised and (setup.players == (seat,) or is_needed):
            self.send(commands.ClearTable())
        else:
            self._take(match.without(seat, self.now_us))

    def _joined_but_not_playing(self) -> list[Seat]:
        if (match := self.running) is None:
            return []
        playing = {*match.state.seats} - match.absent
        return [seat for seat in self.players.joined if seat not in playing]

    def _departure(self) -> Departure | None:
        if self.capabilities.away and (match := self.running):
            return self._attendance.next_departure(match, has_a_host=self.capabilities.host_key)
        return None

    def _do_without(self, departure: Departure) -> None:
        who = seat_name(departure.seat)
        if departure.action is None:
            self.send(commands.Interrupt())
        else:
            self._play(Act(self.now_us, departure.seat, departure.action))
        news = say("{who} has gone", who=who)
        if self.match and departure.seat in self.match.stand_ins:
            news = say("A bot plays for {who}", who=who)
        self.hint = Hint.at(self.now_us, news, NEWS_US)

    @property
    def _all_modes(self) -> list[Mode]:
        return [self.overlay, *self.modes] if self.overlay else self.modes

    def _is_due(self, due_us: int | None) -> bool:
        return due_us is not None and due_us <= self.now_us

    def _unused_keys(self) -> Record:
        unused = self.memory.wear.games_unused.items()
        return events.Kept("unused_keys", [(*switch, games) for switch, games in unused])
