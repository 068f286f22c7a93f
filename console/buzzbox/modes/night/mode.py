"""Takes a night from game to game by itself, so that nobody has to look after it."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import msgspec
from msgspec import structs

from buzzbox.modes.learn import StopLearning, start_or_learn
from buzzbox.modes.lobby import LobbyEntries, LobbyMode
from buzzbox.modes.night import commands as asks
from buzzbox.modes.night import scene, screens
from buzzbox.modes.night.planning import NEAR_ENOUGH_US, Entry, Planner
from buzzbox.modes.night.podium import Podium
from buzzbox.modes.night.screens import Interval, Phase
from buzzbox.modes.night.state import Night
from buzzbox.modes.scenes import NightOffer
from buzzbox.session import commands, events
from buzzbox.session.commands import Command, CommandError, Role
from buzzbox.session.match import APPLAUSE_US, Match, Stage
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox_engines.events import HOST, SECOND, Seat
from buzzbox_engines.teams import takes_the_players_teams
from buzzbox_engines.views import Item

SHOWN_FOR_US = {
    Phase.LIST: 10 * SECOND,
    Phase.CALL: 5 * SECOND,
    Phase.RESULT: 0,  # unless there is one to show
    Phase.STANDINGS: 7 * SECOND,
    Phase.VOTE: 10 * SECOND,
}
SCANNING_US = 30 * SECOND  # on the list, after a phone joins: its friends are still typing
RESULT_US = APPLAUSE_US + 4 * SECOND
LAST_VOTE_US = 2 * SECOND  # once all have voted. On one key, a vote may take three taps
COMINGS_AND_GOINGS = (
    events.PlayerJoined | events.PlayerLeft | events.PlayerArrived | events.PlayerRemoved
)
EDITING_US = 60 * SECOND  # after the last press


class NightMode(Mode, LobbyEntries):
    """Runs the night that is on, if there is one, and offers one in the lobby."""

    def __init__(self, session: Session, lobby: LobbyMode) -> None:
        self._session, self._planner = session, Planner(lobby)
        self.phase: Phase | None = None  # None while no night is on
        self.night = Night(0, ())
        self._until_us: int | None = None
        self._timed_from_us: int | None = None  # None while the night's clock is stopped
        self._unasked: dict[str, set[Seat]] = {}  # by game: who has yet to be offered its round
        self._editing = False
        self._listed: list[Entry] = []
        self._ballot: list[Entry] = []
        self._votes: dict[Seat, str] = {}
        self._vote_closes_us = 0
        self._clock = scene.Clock(0, 0)
        self._page = 0  # of the podium

    def entries(self) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        if not self._planner.entries:
            return (), ()
        return screens.lobby_items(), ()

    def night_offer(self) -> NightOffer | None:
        if not self._planner.entries:
            return None
        lengths = tuple((each, asks.StartNight(each).id) for each in sorted(asks.LENGTHS))
        resume = asks.ResumeNight().id if self.cut_off() else None
        return NightOffer(screens.PLAY_A_NIGHT.id, lengths, resume)

    @property
    def hosts_commands(self) -> list[Command]:
        """What the host's page may ask for. It can start a night before anyone has joined."""
        if self.phase is None:
            return [*map(asks.StartNight, asks.LENGTHS), asks.ResumeNight()]
        return [*screens.steering(self._listed), asks.SkipGame(), asks.EndNight()]

    def desk(self) -> scene.Desk | None:
        """Returns what the host's page shows of the night, if one is on."""
        if self.phase is None:
            return None
        night = structs.replace(self.night, spent_us=self._spent_us)
        return scene.Desk(
            scene.programme(night, self._listed, editing=self._editing),
            scene.table(screens.sides_of(self._session, night)),
            None if self.phase is Phase.PODIUM else night.minutes_left,
            asks.SkipGame().id if self._is_in_a_round else None,
        )

    def handle(self, command: Command, seat: Seat) -> bool:
        match command:
            case asks.StartNight(minutes) if self.phase is None:
                self._start(minutes)
            case asks.ResumeNight() if self.phase is None and (night := self.cut_off()):
                self._resume(night)
            case _ if self.phase is None:
                return False
            case asks.Vote(game) if self.phase is Phase.VOTE and seat in self._session.people:
                self._vote(seat, game)
            case asks.StartHeat():
                self._start_the_heat()
            case asks.NightCommand() if self._may_steer(seat):
                self._steer(command)
            case commands.Quit() if self._may_steer(seat):
                self._session.send(commands.ClearTable())
            case commands.Quit() | commands.Rematch():
                raise CommandError("A night is on.")
            case _:
                return False
        return True

    def on_event(self, event: events.Event) -> None:
        match = self._session.match
        match event:
            case events.GameStarted() if self.phase is not Phase.PLAY:
                self._close()  # someone has started something else
            case events.GameEnded(ending=ending) if self.phase is Phase.PLAY:
                self._score(match if ending == "finished" else None)
            case events.GameBroke() if self.phase is Phase.PLAY:  # in its guided round
                self._score(None)
            case events.GamePaused() if self.phase:
                self._run_the_clock(running=False)
            case events.GameResumed() if self.phase:
                self._run_the_clock(running=True)
            case events.SeatsSwapped(seat, other):
                self._reseat({seat: other, other: seat})
            case events.PlayerArrived(seat) | events.PlayerRemoved(seat):
                self._reseat({seat: None})
        if self.phase is Phase.PODIUM and not self.night.points:
            self._close()  # they have all gone home
        if self.phase is Phase.LIST and isinstance(event, COMINGS_AND_GOINGS):
            self._look_ahead()
            by_phone = isinstance(event, events.PlayerArrived)
            wait_us = SCANNING_US if by_phone else SHOWN_FOR_US[Phase.LIST]  # more may be coming
            self._wait(max(wait_us, (self._until_us or 0) - self._session.now_us))

    @property
    def due_us(self) -> int | None:
        session = self._session
        if self._editing:
            return session.pressed_us + EDITING_US
        if self.phase is None or not (session.players.joined or session.match):
            return None
        return self._until_us

    def tick(self) -> None:
        if self._editing:
            self._steer(asks.GoOn())
        elif self.phase is Phase.PODIUM:
            self._turn_to(self._page + 1)
        elif self.phase is Phase.CALL:
            self._start_the_heat()
        elif self.phase is Phase.RESULT or (self.night.round and self.night.round.heats):
            self._session.send(commands.ClearTable())
            self._call_a_heat()
        elif self.phase is not Phase.VOTE or not self._ballot:
            self._open_the_ballot()
        else:
            votes = Counter(self._votes.values())
            self._begin_a_round(max(self._ballot, key=lambda entry: votes[entry.key]))

    def views(self) -> Views | None:
        session = self._session
        if self.phase is None:
            return None
        if match := session.match:
            most = self._entry.most if self.night.round else 0
            return screens.match_views(session, match, self.night, most)
        if self.phase is Phase.PODIUM:
            may_leave = [*filter(self._may_steer, session.capabilities.guests)]
            return Podium(session, self.night).views(self._page, may_leave)
        interval = Interval(
            self.phase,
            self.night,
            self._listed,
            self._ballot,
            self._votes,
            self._entry if self.phase is Phase.CALL else None,
            self._editing,
            self._may_steer,
            self._clock,
        )
        return screens.interval_views(session, interval)

    # From one phase to the next.

    def _start(self, minutes: int) -> None:
        night = Night(minutes, tuple(self._planner.entries))
        if self._session.people and not self._planner.ballot(night):
            raise CommandError("No game of a night suits these players on this box.")
        self.night, self._session.memory.night = night, None
        self._timed_from_us = None  # until its first game
        self._session.memory.unfinished = None
        self._enter(Phase.LIST)
        self._look_ahead()

    def _resume(self, night: Night) -> None:
        session, saved = self._session, self._session.memory.unfinished
        self.night, session.memory.night = night, None
        self._timed_from_us = session.now_us
        if night.round and night.round.game not in self._planner.entries:
            self.night = structs.replace(night, round=None)
        if saved and self.night.round and self.night.round.heats:
            self._enter(Phase.PLAY)
            session.memory.unfinished = saved._replace(setup=replace(saved.setup, closed=True))
            session.send(commands.ResumeSaved())
            played_us = session.match.state.at_us if session.match else 0  # since it was last saved
            self.night = structs.replace(self.night, spent_us=self.night.spent_us + played_us)
        elif self.night.round and self.night.round.is_the_last and not self.night.round.heats:
            self._finish()  # only its podium was to come
        else:
            self._enter(Phase.STANDINGS if night.rounds else Phase.LIST)
        self._look_ahead()

    def _open_the_ballot(self) -> None:
        self._look_ahead()
        if not self._ballot:
            self._finish()
        elif len(self._ballot) == 1:
            self._begin_a_round(self._ballot[0])
        else:
            self._enter(Phase.VOTE)
            self._vote_closes_us = self._session.now_us + SHOWN_FOR_US[Phase.VOTE]

    def _begin_a_round(self, entry: Entry) -> None:
        self._run_the_clock(running=True)
        people = self._session.players.joined
        last = self.night.left_us - entry.length_us(len(people)) < NEAR_ENOUGH_US
        self.night = self.night.beginning(entry.key, people, entry.most, last=last)
        self._call_a_heat()

    def _call_a_heat(self) -> None:
        if self._fit_the_heat():
            self._enter(Phase.CALL)
        elif self.night.round and self.night.round.is_the_last and not self.night.chosen:
            self._finish()
        else:
            self._enter(Phase.STANDINGS)

    def _start_the_heat(self) -> None:
        if not (heat := self._fit_the_heat()):
            self._call_a_heat()
            return
        self._enter(Phase.PLAY)
        try:
            setup = self._planner.setup(self._entry, heat)
            self._offer_to_each_heat(setup.game.id, heat)
            start_or_learn(self._session, setup, asks.StartHeat())
        except CommandError:  # someone has come whose keys or screen will not do
            self._score(None)

    def _offer_to_each_heat(self, game: str, heat: tuple[Seat, ...]) -> None:
        """A game that was new to the table is new again to a heat with someone not yet asked."""
        learned = self._session.memory.learned
        if game not in learned:
            self._unasked[game] = {*self._session.players.joined}
        if unasked := self._unasked.get(game, set()).intersection(heat):
            self._unasked[game] -= unasked
            learned.discard(game)

    def _fit_the_heat(self) -> tuple[Seat, ...]:
        if self.night.round is None:
            return ()
        self.night = self.night.with_those_here(self._session.players.joined, self._entry.most)
        return self.night.round.heats[0] if self.night.round and self.night.round.heats else ()

    def _score(self, match: Match | None) -> None:
        """A match that was given up, or that broke, scores nothing."""
        now = self.night.round
        assert now is not None
        if match:
            own = {*now.heats[0]} - match.helped
            feats = (feat for feat in match.setup.game.feats(match.facts) if feat.seat in own)
            self.night = self.night.noting(feats)
        in_teams = match.setup.people if match and takes_the_players_teams(match.setup.game) else ()
        teams = {seat: self._session.players[seat].team for seat in in_teams}
        self.night = self.night.after(match.state.placings if match else (), teams)
        self._run_the_clock(running=True)
        self._enter(Phase.RESULT)
        self._until_us = self._session.now_us + (RESULT_US if match else 0)

    def _finish(self) -> None:
        session = self._session
        self._run_the_clock(running=False)
        if not self.night.points:
            self._close()
            return
        self._enter(Phase.PODIUM)
        self._turn_to(0)
        session.send(commands.ClearTable())
        sides = screens.sides_of(session, self.night)
        winners = tuple(sorted(seat for side in sides if side.place == 1 for seat in side.seats))
        points = dict(sorted(self.night.points.items()))
        session.emit(events.NightEnded(points, winners, self.night.spent_us))

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._wait(Podium(self._session, self.night).shown_for_us(page))

    def _close(self) -> None:
        if self.phase or self._session.memory.night:
            self.phase, self._editing, self._session.memory.night = None, False, None
            self._save()

    def _enter(self, phase: Phase) -> None:
        self.phase, self._editing, self._votes = phase, False, {}
        self._wait(SHOWN_FOR_US.get(phase))
        self._save()

    def _wait(self, for_us: int | None) -> None:
        self._until_us = None if for_us is None else self._session.now_us + for_us
        self._clock = scene.Clock(self._clock.take + 1, -(-(for_us or 0) // SECOND))

    # What people ask for.

    def _vote(self, seat: Seat, game: str) -> None:
        keys = [entry.key for entry in self._ballot]
        if not game:
            before = keys.index(self._votes[seat]) if seat in self._votes else -1
            game = keys[(before + 1) % len(keys)]
        if game not in keys:
            raise CommandError(f"{game!r} is not on the ballot.")
        self._votes[seat] = game
        if self._votes.keys() >= {*self._session.people}:
            self._wait(min(self._vote_closes_us - self._session.now_us, LAST_VOTE_US))

    def _may_steer(self, seat: Seat) -> bool:
        session = self._session
        if self.phase is Phase.PODIUM and self._until_us is not None:
            return seat == HOST  # until everyone has seen all of it
        is_paused = session.match is not None and session.match.stage is Stage.PAUSED
        anyone_may = is_paused or self.phase in (Phase.LIST, Phase.PODIUM)
        return session.role_of(seat) >= (Role.PLAYER if anyone_may else Role.WIRED)

    def _steer(self, command: asks.NightCommand) -> None:
        night, phase = self.night, self.phase
        match command:
            case asks.EndNight() if phase is Phase.PODIUM:
                self._close()
            case asks.EndNight():
                self._give_up_the_round()
                self._finish()
            case asks.SkipGame() if self._is_in_a_round:
                self._give_up_the_round()
                self._run_the_clock(running=True)
                self._open_the_ballot()
            case asks.SkipGame():
                raise CommandError("No game is on.")
            case asks.EditNight() | asks.GoOn() if phase in (Phase.PLAY, Phase.RESULT):
                raise CommandError("That cannot be done now.")
            case _ if phase is Phase.PODIUM:
                raise CommandError("The night is over.")
            case asks.EditNight():
                self._editing = True
                self._run_the_clock(running=False)
                self._look_ahead()
            case asks.GoOn():
                self._editing = False
                self._run_the_clock(running=phase is not Phase.LIST)
                self._until_us = self._session.now_us
            case asks.PlayNext(game) if entry := next(
                (each for each in self._planner.suitable(night) if each.key == game), None
            ):
                self._play_next(entry)
            case asks.ToggleGame(game) if game in night.rotation:
                left_out = night.left_out ^ {game}
                if all(entry.key in left_out for entry in self._listed):
                    raise CommandError("A night needs a game.")
                self._change(structs.replace(night, left_out=left_out))
            case asks.ToggleVotes():
                self._change(structs.replace(night, votes=not night.votes))
            case _:
                raise CommandError("The night has no such game.")

    def _play_next(self, entry: Entry) -> None:
        night, is_called = self.night, self.phase is Phase.CALL
        if self.phase in (Phase.PLAY, Phase.RESULT) or (is_called and night.gained):
            self._change(structs.replace(night, chosen=entry.key))
        else:  # it takes the place of any that has been called, and its number too
            self.night = structs.replace(night, rounds=night.rounds - is_called)
            self._begin_a_round(entry)

    def _give_up_the_round(self) -> None:
        if self._is_in_a_round:
            self.night = self.night.skipping()
        self.phase = Phase.STANDINGS  # so that the match is not scored as it is cleared
        self._session.send(StopLearning())
        self._session.send(commands.ClearTable())

    def _change(self, night: Night) -> None:
        self.night, self._votes = night, {}
        if self.phase in (Phase.LIST, Phase.STANDINGS, Phase.VOTE):
            self._steer(asks.EditNight())  # or the next game would begin under their finger
        self._look_ahead()
        self._save()

    def _reseat(self, moves: dict[Seat, Seat | None]) -> None:
        if self.phase is None:
            if cut_off := self.cut_off():  # or a newcomer would have a leaver's points
                saved = msgspec.to_builtins(cut_off.reseated(moves), str_keys=True)
                self._session.memory.night = saved
                self._session.emit(events.KeptAtOnce("night", saved))
            return
        self.night = self.night.reseated(moves)
        self._votes = {to: v for seat, v in self._votes.items() if (to := moves.get(seat, seat))}
        self._save()

    # Keeping track.

    @property
    def _entry(self) -> Entry:
        assert self.night.round is not None
        return self._planner.entries[self.night.round.game]

    @property
    def _is_in_a_round(self) -> bool:
        return self.phase is not Phase.PODIUM and bool(self.night.round and self.night.round.heats)

    @property
    def _spent_us(self) -> int:
        from_us = self._timed_from_us
        return self.night.spent_us + (0 if from_us is None else self._session.now_us - from_us)

    def _look_ahead(self) -> None:
        self._run_the_clock(running=self._timed_from_us is not None)
        self._listed = self._planner.suitable(self.night)
        if not self._session.players.joined:
            self._listed = [*self._planner.entries.values()]
        self._ballot = self._planner.ballot(self.night)

    def _run_the_clock(self, *, running: bool) -> None:
        self.night = structs.replace(self.night, spent_us=self._spent_us)
        self._timed_from_us = self._session.now_us if running else None

    def _save(self) -> None:
        is_on = self.phase not in (None, Phase.PODIUM)
        night = msgspec.to_builtins(self.night, str_keys=True) if is_on else None
        self._session.emit(events.KeptAtOnce("night", night))

    def cut_off(self) -> Night | None:
        """Returns the night that was on when the box stopped, while it can be resumed."""
        with suppress(msgspec.ValidationError):
            return msgspec.convert(self._session.memory.night, Night, str_keys=True)
        return None
