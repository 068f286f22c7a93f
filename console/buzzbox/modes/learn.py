"""Offers a table a guided round before its first go at a game, and then starts the real one."""

from dataclasses import replace
from enum import Enum, auto

from buzzbox.modes import scenes, screens
from buzzbox.session.commands import (
    ClearTable,
    Command,
    HostCommand,
    PlayerCommand,
    StartMatch,
)
from buzzbox.session.events import Event, GameBroke, GameStarted
from buzzbox.session.match import Stage
from buzzbox.session.session import Mode, Session, Views
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, SECOND, TABLE, Key, Seat
from buzzbox_engines.views import Binding, Gesture, Item, Speech, View
from buzzbox_engines.widgets import Big, Text, heading
from buzzbox_engines.words import say

ASK_US = 10 * SECOND
LONGEST_ROUND_US = 150 * SECOND  # a guided round has no clocks, so someone idle could hold it up
FOR_REAL_US = 3 * SECOND
SKIP_HOLD_MS = 600


class Learn(HostCommand, frozen=True):
    """Has the people of this setup learn its game. Afterwards `then` is sent, to start it."""

    setup: Setup
    then: Command
    ask_first: bool = True


class KnowIt(Command, frozen=True):
    """Says whether the sender knows the game already. The host answers for everyone."""

    knows: bool


class SkipToTheGame(PlayerCommand, frozen=True):
    """Ends a guided round that has been paused."""

    stages = (Stage.PAUSED,)


class StopLearning(HostCommand, frozen=True):
    """Gives up the learning, and the game that was to follow it."""


class Phase(Enum):
    """Says how far the learning has got."""

    ASKING = auto()
    GUIDING = auto()
    DONE = auto()


def start_or_learn(session: Session, setup: Setup, again: Command) -> None:
    """Starts a match, unless the game is new here. Then it is taught, and `again` is sent."""
    is_new = setup.game.guide and setup.game.id not in session.memory.learned
    session.demand(Learn(setup, again) if is_new and not setup.is_a_demo else StartMatch(setup))


class LearnMode(Mode):
    """Asks who is new to a game, and takes them through its guided round."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._learning: Learn | None = None
        self._phase, self._until_us = Phase.ASKING, 0
        self._knows: dict[Seat, bool] = {}

    def handle(self, command: Command, seat: Seat) -> bool:
        session, learning = self._session, self._learning
        match command:
            case Learn(setup, _, ask_first):
                setup.start(session.capabilities, seed=0)  # nobody learns what cannot be played
                session.send(ClearTable())
                session.memory.learned.add(setup.game.id)
                self._learning, self._knows = command, {}
                self._begin(Phase.ASKING, ASK_US if ask_first else 0)
            case KnowIt(knows) if learning and self._phase is Phase.ASKING:
                people = learning.setup.people
                self._knows |= {each: knows for each in people if seat in (HOST, each)}
                if len(self._knows) == len(people):
                    self.tick()
            case StopLearning():
                self._learning = None
            case SkipToTheGame() if learning:
                self._start_the_game(learning)
            case _:
                return False
        return True

    def on_event(self, event: Event) -> None:
        if isinstance(event, GameStarted | GameBroke):
            self._learning = None
        if isinstance(event, GameStarted) and self._session.match:
            self._session.memory.learned.add(self._session.match.setup.game.id)

    @property
    def due_us(self) -> int | None:
        match = self._session.match
        if self._learning is None:
            return None
        if self._phase is not Phase.GUIDING or match is None:
            return self._until_us
        guide = match.setup.game.guide
        if match.state.over or (guide and guide.is_done(match.state.inner)):
            return self._session.now_us
        return match.zero_us + LONGEST_ROUND_US if match.stage is Stage.RUNNING else None

    def tick(self) -> None:
        session, learning = self._session, self._learning
        assert learning is not None
        if self._phase is Phase.GUIDING:
            session.send(ClearTable())
            self._begin(Phase.DONE, FOR_REAL_US)
        elif self._phase is Phase.ASKING and self._start_the_round(learning.setup):
            self._begin(Phase.GUIDING, 0)
        else:
            self._start_the_game(learning)

    def views(self) -> Views | None:
        session = self._session
        if self._learning is None:
            return None
        if session.match:
            skip = Item(say("Skip to the game"), SkipToTheGame())
            views = screens.match_views(session, session.match, (skip,))
            if session.match.stage in (Stage.RUNNING, Stage.APPLAUSE):
                for viewer in views.keys() & {TABLE, HOST, *session.people}:
                    views[viewer] = replace(views[viewer], skip=SkipToTheGame())
            return views
        game, viewers = self._learning.setup.game, session.capabilities.viewers
        if self._phase is Phase.DONE:
            words = say("Now for real!")
            view = View((heading(game.title), Big(words)), speech=Speech((words,)))
            return dict.fromkeys(viewers, scenes.titled(view, game, note=words))
        return self._asking(self._learning.setup)

    def _asking(self, setup: Setup) -> Views:
        question = say("New to it? Learn it in a minute")
        keys = (
            Binding(Key.A, KnowIt(knows=False), say("learn"), Gesture.TAP),
            Binding(Key.A, KnowIt(knows=True), say("skip"), Gesture.HOLD, SKIP_HOLD_MS),
            Binding(Key.C, KnowIt(knows=True), say("skip"), Gesture.TAP),
        )
        asked = View((heading(setup.game.title), Text(question)), keys, speech=Speech((question,)))
        waiting = View((heading(setup.game.title), Text(say("Waiting for the others"))))
        joined, views = self._session.players.joined, {}
        for viewer in self._session.capabilities.viewers:
            if viewer in (TABLE, HOST, *setup.people):
                views[viewer] = waiting if viewer in self._knows else asked
            else:
                views[viewer] = waiting if viewer in joined else screens.join_view(viewer)
        return views

    def _start_the_round(self, setup: Setup) -> bool:
        """Those who gave no answer learn it too, unless most know it and nobody asked to."""
        capabilities, knows = self._session.capabilities, self._knows
        learners = {each for each in setup.people if not knows.get(each)}
        if all(knows.values()) and 2 * len(knows) >= len(setup.people):
            return False
        here = capabilities.keys.keys() - capabilities.away
        people = tuple(sorted((learners | {setup.host}) & here))
        bots = max(setup.game.seats[0] - len(people), 0)
        # Teams and handicaps go by seat, and the seats are not the same.
        options = {name: v for name, v in setup.options.items() if not isinstance(v, tuple)}
        guided = Setup.fitted(capabilities, setup.game, options, people, bots, Level.EASY)
        guided = replace(guided, content=setup.content, guided=True, closed=True)
        return bool(people) and self._session.send(StartMatch(guided)) is None

    def _start_the_game(self, learning: Learn) -> None:
        self._learning = None
        self._session.send(ClearTable())
        self._session.send(learning.then)

    def _begin(self, phase: Phase, for_us: int) -> None:
        self._phase, self._until_us = phase, self._session.now_us + for_us
