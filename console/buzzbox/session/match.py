"""Plays one game, and turns the box's time into game time, which stops during a pause."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from buzzbox.core.capabilities import Capabilities
from buzzbox.session.setup import Content, Setup
from buzzbox_engines.bots import Bot, GameWithBots
from buzzbox_engines.contract import Cue, Level, Outcome, Pausing, Placing
from buzzbox_engines.events import (
    HOST,
    JOIN,
    LEAVE,
    MS,
    SECOND,
    UNSEAT,
    Act,
    Action,
    Event,
    Fact,
    Seat,
    Tick,
    Void,
)
from buzzbox_engines.play import GameState
from buzzbox_engines.views import Item
from buzzbox_engines.words import say

COUNTDOWN_FROM = 3
COUNTDOWN_STEP_US = 700 * MS
APPLAUSE_US = 4 * SECOND
STAND_IN = "stand-in"  # the action that hands its seat to a bot, whose level is its value
TAKE_OVER = "take-over"  # the same, but for good: the bot is then a player like any other


class Stage(Enum):
    """Says how far a match has got."""

    COUNTDOWN = auto()
    RUNNING = auto()
    PAUSED = auto()
    APPLAUSE = auto()
    DONE = auto()


@dataclass(frozen=True)
class Match:
    """Holds a game with its bots and its clock. It is frozen: each step gives a new one."""

    setup: Setup
    play: GameWithBots
    zero_us: int  # the box's time at which game time was, or will be, zero
    stage: Stage = Stage.COUNTDOWN
    countdown: int = COUNTDOWN_FROM
    facts: tuple[Fact, ...] = ()
    steps: int = 0
    last: Event | None = None
    absent: frozenset[Seat] = frozenset()  # people who have left, and may come back
    helped: frozenset[Seat] = frozenset()  # people for whom a bot has stood in, at any time
    gone: frozenset[Seat] = frozenset()  # people who have been removed since it ended
    paused_by: Seat | None = None  # None is the box itself

    @staticmethod
    def begin(setup: Setup, opening: Outcome[GameState], seed: int, at_us: int) -> Match:
        play = GameWithBots.gather(opening.state, setup.bots, setup.level, seed)
        return Match(setup, play, at_us + COUNTDOWN_FROM * COUNTDOWN_STEP_US, facts=opening.facts)

    def after(self, events: Iterable[Event]) -> Match:
        """Replays a saved match's events. The bots see them too, and so remember what they knew."""
        match = self
        for event in events:
            match = match._play(event).state
        return match

    @property
    def state(self) -> GameState:
        return self.play.state

    @property
    def racing(self) -> tuple[Seat, ...]:
        return self.state.inner.racing if self.stage is Stage.RUNNING else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return self.state.cues if self.stage is Stage.RUNNING else ()

    @property
    def pause_items(self) -> tuple[Item, ...]:
        """The game's own entries for the host. A guided round has nothing to end or to correct."""
        return () if self.setup.guided else self.state.view(HOST).pause_items

    @property
    def is_secret(self) -> bool:
        """Whether one person must not see another's screen now."""
        setup = self.setup
        return self.stage is Stage.RUNNING and bool(setup.people) and setup.needs.own_screens

    @property
    def contestants(self) -> tuple[Seat, ...]:
        """Those whose win or loss counts: whoever has the seat at the end."""
        return () if self.setup.is_a_demo or self.setup.game.is_practice else self.setup.players

    @property
    def winners(self) -> tuple[Seat | str, ...]:
        return tuple(who for who in self.state.inner.winners or () if who not in self.gone)

    @property
    def placings(self) -> tuple[Placing, ...]:
        return tuple(each for each in self.state.placings if each.who not in self.gone)

    @property
    def ranks(self) -> dict[Seat, int]:
        """The results for the high scores, lowest best, of those whom no bot has helped."""
        if (contest := self.setup.game.contest) is None:
            return {}
        values, sign = contest.scores(self.facts), 1 if contest.is_a_time else -1
        unaided = (seat for seat in self.contestants if seat not in self.helped)
        return {seat: sign * values[seat] for seat in unaided if values.get(seat)}

    @property
    def scores(self) -> dict[Seat | str, int] | None:
        """The final scores, best first, if the game keeps any."""
        placings = self.state.placings
        return {each.who: each.figure for each in placings if each.figure is not None} or None

    @property
    def due_us(self) -> int | None:
        match self.stage:
            case Stage.COUNTDOWN:
                return self.zero_us - (self.countdown - 1) * COUNTDOWN_STEP_US
            case Stage.RUNNING if event := self.play.next_event():
                return self.zero_us + event.at_us
            case Stage.APPLAUSE:
                return self.zero_us + self.state.at_us + APPLAUSE_US
        return None

    def tick(self, band_us: int) -> Outcome[Match]:
        """Does the one thing that was due."""
        if self.stage is Stage.COUNTDOWN:
            stage = Stage.RUNNING if self.countdown == 1 else Stage.COUNTDOWN
            return Outcome(replace(self, stage=stage, countdown=self.countdown - 1))
        if self.stage is Stage.RUNNING and (event := self.play.next_event(band_us)):
            return self._play(event)
        return Outcome(replace(self, stage=Stage.DONE))

    def step(self, event: Event) -> Outcome[Match]:
        if self.stage is not Stage.RUNNING:
            return Outcome(self)
        return self._play(replace(event, at_us=event.at_us - self.zero_us))

    def pause_must_wait(self, asked_us: int) -> bool:
        """Whether a verdict is on its way that a pause would spare someone."""
        return self._pausing(asked_us) is Pausing.WAIT

    def paused(self, at_us: int, by: Seat | None = None) -> Outcome[Match]:
        """Stops the clock where it is. Nothing that has happened is taken back."""
        void = self._pausing(at_us) is not Pausing.FREEZE
        match, facts = self.step(Void(at_us, say("The game was paused")) if void else Tick(at_us))
        if match.state.over:
            return Outcome(match, facts)
        pause = Fact("pause", {"by": by}, match.state.at_us)
        return Outcome(replace(match, stage=Stage.PAUSED, paused_by=by), (pause, *facts))

    def step_in_a_pause(self, seat: Seat, action: Action, at_us: int) -> Outcome[Match]:
        """Plays an action at the game time at which the clock stopped."""
        match = replace(self, zero_us=at_us - self.state.at_us)
        return match._play(Act(self.state.at_us, seat, action))

    def without(self, seat: Seat, at_us: int) -> Outcome[Match]:
        """Goes on without someone who has gone for good, with a bot if the game needs the seat."""
        setup = self.setup
        if self.state.over:
            setup = replace(setup, people=tuple(each for each in setup.people if each != seat))
            return Outcome(replace(self, setup=setup, stage=Stage.DONE, gone=self.gone | {seat}))
        action = UNSEAT if setup.game.unseats else Action(TAKE_OVER, int(setup.level))
        action = LEAVE if setup.supervised else action  # a pupil's work is kept
        return self.step_at_any_stage(seat, action, at_us)

    def step_at_any_stage(self, seat: Seat, action: Action, at_us: int) -> Outcome[Match]:
        """Plays an action that cannot wait for the clock to run."""
        if self.state.over:
            return Outcome(self)
        if self.stage is Stage.RUNNING:
            return self.step(Act(at_us, seat, action))
        return self._play(Act(self.state.at_us, seat, action))

    def renamed(self, content: Content) -> Match:
        """Takes on newer content, and shows its names."""
        state, takes = self.state, self.setup.game.takes
        if takes:
            state = replace(state, inner=takes.renamed(state.inner, content.value))
        setup, play = replace(self.setup, content=content), replace(self.play, state=state)
        return replace(self, setup=setup, play=play)

    def resumed(self, at_us: int) -> Match:
        return replace(self, stage=Stage.RUNNING, zero_us=at_us - self.state.at_us)

    @property
    def may_leave(self) -> tuple[Seat, ...]:
        """The people whose place a bot could take."""
        setup = self.setup
        if setup.supervised or setup.needs.no_bots or len(setup.people) < 2:
            return ()
        return setup.players

    @property
    def stand_ins(self) -> tuple[Seat, ...]:
        """The seats at which a bot is playing for someone who has left."""
        return tuple(seat for seat in self.setup.bots if seat in self.absent)

    def would_admit(self, seat: Seat, capabilities: Capabilities) -> bool:
        if not self.setup.is_open_to(seat, capabilities):
            return False
        if seat in self.state.seats or self.state.admitting(seat) is None:
            return False
        return not replace(self.setup, people=(*self.setup.people, seat)).missing(capabilities)

    def _pausing(self, asked_us: int) -> Pausing:
        if not self.state.inner.racing:
            return Pausing.FREEZE
        return self.setup.game.pausing(self.state.inner, asked_us - self.zero_us)

    def _play(self, event: Event) -> Outcome[Match]:
        match, news = self._reseated(event) if isinstance(event, Act) else Outcome(self)
        play, facts = match.play.step(event)
        setup, facts = match.setup, facts + news
        if play.state.seats != self.state.seats:
            people = tuple(seat for seat in play.state.seats if seat not in setup.bots)
            setup = replace(setup, people=people)
        played = replace(
            match,
            setup=setup,
            play=play,
            stage=Stage.APPLAUSE if play.state.over else self.stage,
            facts=self.facts + facts,
            steps=self.steps + 1,
            last=event,
        )
        return Outcome(played, facts)

    def _reseated(self, act: Act) -> Outcome[Match]:
        """Coming and going are steps like any other, so a resumed game remembers them."""
        seat, bots, setup = act.seat, self.play.bots, self.setup
        if act.action == JOIN and seat in self.absent:
            match, name = replace(self, absent=self.absent - {seat}), "returned"
            bots = tuple(bot for bot in bots if bot.seat != seat)
        elif act.action == LEAVE:
            match, name = replace(self, absent=self.absent | {seat}), "left"
        elif act.action.name == STAND_IN:
            match = replace(self, absent=self.absent | {seat}, helped=self.helped | {seat})
            name, level = "left", Level(int(act.action.value))
            bots += (Bot.seated(setup.game, seat, level, self.steps),)
        elif act.action == UNSEAT or act.action.name == TAKE_OVER:
            match, name = replace(self, absent=self.absent - {seat}), "removed"
            bots = tuple(bot for bot in bots if bot.seat != seat)
            if act.action != UNSEAT:
                bots += (Bot.seated(setup.game, seat, Level(int(act.action.value)), self.steps),)
        else:
            return Outcome(self)
        bot_seats = tuple(sorted(bot.seat for bot in bots))
        people = tuple(each for each in self.state.seats if each not in bot_seats)
        setup = replace(setup, people=people, bots=bot_seats)
        match = replace(match, setup=setup, play=GameWithBots(self.state, bots))
        return Outcome(match, (Fact(name, {"seat": seat}, act.at_us),))
