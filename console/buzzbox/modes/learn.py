"""Offers a table a guided round before its first go at a game, and then starts the real one."""

from dataclasses import replace
from enum import Enum, auto

from buzzbox.core.display import Hint
from buzzbox.modes import scenes, screens
from buzzbox.session.commands import (
    ClearTable,
    Command,
    HostCommand,
    PlayerCommand,
    Role,
    StartMatch,
)
from buzzbox.session.events import Event, GameBroke, GameStarted, PlayerArrived, SeatsSwapped
from buzzbox.session.match import Match, Stage
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import NEWS_US, Session
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, MOST_SEATS, SECOND, TABLE, Key, Seat
from buzzbox_engines.speech import HUSH
from buzzbox_engines.views import Binding, Gesture, Item, SceneData, Speech, View, hold, tap
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import say

ASK_S = 10
LONGEST_ROUND_US = 150 * SECOND  # a guided round has no clocks, so someone idle could hold it up
FOR_REAL_US = 3 * SECOND
SKIP_HOLD_MS = 600


class Learn(HostCommand, frozen=True):
    """Has the people of this setup learn its game. Afterwards `then` is sent, to start it."""

    setup: Setup
    then: Command
    ask_first: bool = True


class LearnGame(PlayerCommand, frozen=True):
    """Asks the lobby for a game's guided round, and then the game."""

    stages = (None,)
    game: str


class KnowIt(Command, frozen=True):
    """Says whether the sender knows the game already. The host answers for everyone."""

    knows: bool


class SkipToTheGame(Command, frozen=True):
    """Asks to end a guided round. From phones, it takes more than half of those who are in it."""


class StopLearning(HostCommand, frozen=True):
    """Gives up the learning, and the game that was to follow it."""


class Phase(Enum):
    """Says how far the learning has got."""

    ASKING = auto()
    GUIDING = auto()
    DONE = auto()


LEARN, SKIP = KnowIt(knows=False), KnowIt(knows=True)
ANSWERS = (
    tap(LEARN, say("learn")),
    hold(SKIP, say("skip"), SKIP_HOLD_MS),
    Binding(Key.C, SKIP, say("skip"), Gesture.TAP),
)


def start_or_learn(session: Session, setup: Setup, again: Command) -> None:
    """Starts a match, unless the game is new here. Then it is taught, and `again` is sent."""
    is_new = setup.game.guide and setup.game.id not in session.memory.learned
    if is_new and not setup.is_a_demo:
        session.demand(Learn(setup, again))
    else:
        session.demand(StartMatch(setup))


class LearnMode(Mode):
    """Asks who is new to a game, and takes them through its guided round."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._learning: Learn | None = None
        self._phase, self._until_us, self._seconds_left = Phase.ASKING, 0, 0
        self._knows: dict[Seat, bool] = {}
        self._skipping: set[Seat] = set()
        self._newcomers: dict[str, set[Seat]] = {}  # by game, who has come since it was offered

    def handle(self, command: Command, seat: Seat) -> bool:
        session, learning = self._session, self._learning
        match command:
            case Learn(setup, _, ask_first):
                setup.check(session.capabilities)  # nobody learns what cannot be played
                session.send(ClearTable())
                session.memory.learned.add(setup.game.id)
                self._newcomers[setup.game.id] = set()
                self._learning, self._knows, self._skipping = command, {}, set()
                self._seconds_left = ASK_S
                self._begin(Phase.ASKING, SECOND)
                if not ask_first:
                    self._close_the_question(command)
            case StopLearning():
                self._learning = None
            case KnowIt(knows) if learning and self._phase is Phase.ASKING:
                people = self._here(learning.setup)
                self._knows |= {each: knows for each in people if seat in (HOST, each)}
                if self._knows.keys() >= people:
                    self._close_the_question(learning)
            case SkipToTheGame() if learning and session.match:
                self._ask_to_skip(session.match, seat)
            case _:
                return False
        return True

    def on_event(self, event: Event) -> None:
        if isinstance(event, GameStarted | GameBroke):
            self._learning = None
        if isinstance(event, GameStarted) and self._session.match:
            setup = self._session.match.setup
            self._session.memory.learned.add(setup.game.id)
            self._newcomers.get(setup.game.id, set()).difference_update(setup.people)
        if isinstance(event, PlayerArrived):
            self._count_a_newcomer(event.seat)
        if isinstance(event, SeatsSwapped):
            pair = {event.seat, event.other}
            for newcomers in self._newcomers.values():
                if len(newcomers & pair) == 1:
                    newcomers.symmetric_difference_update(pair)

    def _count_a_newcomer(self, seat: Seat) -> None:
        """A game is new again once half of the players have come since it was offered."""
        joined = self._session.players.joined
        for game, newcomers in self._newcomers.items():
            newcomers.add(seat)
            # The game that is being taught must start next, without a second question.
            is_being_taught = self._learning and self._learning.setup.game.id == game
            if 2 * len(newcomers.intersection(joined)) >= len(joined) and not is_being_taught:
                self._session.memory.learned.discard(game)

    @property
    def due_us(self) -> int | None:
        match = self._session.match
        if self._learning is None:
            return None
        if self._phase is not Phase.GUIDING:
            return self._until_us
        guide = self._learning.setup.game.guide
        if match and match.stage is Stage.APPLAUSE and match.state.view(TABLE).tip:
            return None  # the last tip has yet to be read
        if match is None or match.state.over or (guide and guide.is_done(match.state.inner)):
            return self._session.now_us
        return match.zero_us + LONGEST_ROUND_US if match.stage is Stage.RUNNING else None

    def tick(self) -> None:
        assert self._learning is not None
        if self._phase is Phase.GUIDING:
            self._end_the_round()
        elif self._phase is Phase.DONE:
            self._start_the_game(self._learning)
        elif self._seconds_left > 1:
            self._seconds_left, self._until_us = self._seconds_left - 1, self._until_us + SECOND
        else:
            self._close_the_question(self._learning)

    def views(self) -> Views | None:
        if self._learning is None:
            return None
        if match := self._session.match:
            return self._guiding(match)
        if self._phase is Phase.ASKING:
            return self._asking(self._learning.setup)
        setup, capabilities = self._learning.setup, self._session.capabilities
        words, pausing = say("Now for real!"), screens.how_to_pause(setup, capabilities)
        view = View((Big(words), note(say("To pause")), note(pausing)), speech=Speech((words,)))
        return dict.fromkeys(capabilities.viewers, scenes.titled(view, setup.game, note=words))

    # The question.

    def _asking(self, setup: Setup) -> Views:
        session, knows, title = self._session, self._knows, heading(setup.game.title)
        people, seconds = tuple(sorted(self._here(setup))), self._seconds_left
        question, clock = (
            say("New to it? Learn it in a minute"),
            say("{seconds} s", seconds=seconds),
        )

        def scene(answer: bool | None, *, in_full: bool) -> SceneData:
            answers = tuple(scenes.Answer(seat, knows.get(seat)) for seat in people if in_full)
            data = scenes.Question(
                scenes.cover(setup.game),
                seconds if in_full else None,
                answers,
                answer,
                *((LEARN.id, SKIP.id) if answer is None else (None, None)),
            )
            return SceneData("learn", lambda: data)

        asked = View((title, Text(question), note(clock)), ANSWERS, speech=Speech((question,)))
        waiting = View((title, Text(say("Waiting for the others"))))
        # A crowd's phones are not told of each other's answers, nor of every second.
        few = len(people) <= MOST_SEATS
        own = {
            answer: replace(asked if answer is None else waiting, scene=scene(answer, in_full=few))
            for answer in (None, True, False)
        }
        soon = say("You are in the next game")
        later = scenes.titled(View((title, Text(soon))), setup.game, note=soon)
        views = {seat: screens.join_view(seat) for seat in session.capabilities.viewers}
        views |= dict.fromkeys(views.keys() & session.players.joined, later)
        views |= {seat: own[knows.get(seat)] for seat in people}
        return views | dict.fromkeys((TABLE, HOST), replace(asked, scene=scene(None, in_full=True)))

    def _close_the_question(self, learning: Learn) -> None:
        """Those who gave no answer learn it too, unless most know it and nobody asked to."""
        setup, knows = learning.setup, self._knows
        people = self._here(setup)
        learners = {each for each in people if not knows.get(each)}
        is_wanted = not all(knows.values()) or 2 * len(learners) > len(people)
        guided = self._guided(setup, learners | (people & {setup.host}))
        if is_wanted and learners and self._session.send(StartMatch(guided)) is None:
            self._begin(Phase.GUIDING, 0)
        else:
            self._start_the_game(learning)

    def _guided(self, setup: Setup, people: set[Seat]) -> Setup:
        """Bots make up the numbers, so that someone who will have rivals has one to learn with."""
        game, capabilities = setup.game, self._session.capabilities
        has_rivals = len(setup.players + setup.bots) > 1 and not setup.needs.no_bots
        rivals = 2 - len(people - {setup.host}) if has_rivals else 0
        bots = max(game.seats[0] - len(people), rivals, 0)
        # Teams and handicaps go by seat, and the seats are not the same.
        options = {name: v for name, v in setup.options.items() if not isinstance(v, tuple)}
        guided = Setup.fitted(capabilities, game, options, (*sorted(people),), bots, Level.EASY)
        return replace(guided, content=setup.content, guided=True, closed=True)

    # The guided round.

    def _guiding(self, match: Match) -> Views:
        session, game = self._session, match.setup.game
        skip = Item(say("Skip to the game"), SkipToTheGame())
        views = screens.match_views(session, match, (skip,))
        if match.stage is Stage.PAUSED:
            return views
        words = say("The others are learning it. The game is next")
        waiting = scenes.titled(View((heading(game.title), Text(words))), game, note=words)
        views |= dict.fromkeys(
            views.keys() & {*session.players.joined} - {*session.people}, waiting
        )
        for viewer in views.keys() & {TABLE, HOST, *session.people}:
            if match.stage is Stage.COUNTDOWN:
                views[viewer] = self._counting_down(match, views[viewer])
            else:
                views[viewer] = replace(views[viewer], skip=skip.action)
        return views

    def _counting_down(self, match: Match, usual: View) -> View:
        body = (*usual.body[:-1], note(say("Practice. Pause to skip")))
        view = replace(usual, body=body, speech=HUSH)
        game, about = match.setup.game, scenes.NOTHING_COUNTS
        return scenes.titled(view, game, countdown=match.countdown, note=about)

    def _ask_to_skip(self, match: Match, seat: Seat) -> None:
        """Keys reach this only through a pause, for which two players or the host have asked."""
        session, learners = self._session, self._here(match.setup)
        self._skipping = (self._skipping | {seat}) & learners
        count, needed = len(self._skipping), len(learners) // 2 + 1
        if session.role_of(seat) >= Role.WIRED or count >= needed or not learners:
            self._end_the_round()
        else:
            words = say("To skip: {count} of {needed}", count=count, needed=needed)
            session.hint = Hint.at(session.now_us, words, NEWS_US)

    def _end_the_round(self) -> None:
        self._session.send(ClearTable())
        self._begin(Phase.DONE, FOR_REAL_US)

    def _start_the_game(self, learning: Learn) -> None:
        self._learning = None
        self._session.send(ClearTable())
        self._session.send(learning.then)

    def _here(self, setup: Setup) -> set[Seat]:
        """Returns those of a game's people who have not gone since it was set up."""
        capabilities = self._session.capabilities
        return {*setup.people} & {*self._session.players.joined} - capabilities.away

    def _begin(self, phase: Phase, for_us: int) -> None:
        self._phase, self._until_us = phase, self._session.now_us + for_us
