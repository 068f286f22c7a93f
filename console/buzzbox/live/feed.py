"""Follows a session from its pipeline, and hands the live events to the listeners."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from buzzbox.hardware.pipeline import Attachment, Pipeline
from buzzbox.live.commentator import Commentator, News
from buzzbox.live.events import LiveEvent
from buzzbox.session.events import Event, GameStarted, Record, Step
from buzzbox.session.match import Match, Stage
from buzzbox.session.session import Session
from buzzbox_engines.events import HOST, Act

# When it happened; the session's event, or None for a step of the game; and the match after it.
Note = tuple[int, Event | None, Match | None]


class Listener:
    """Takes live events. The table's own thread calls it, so in real time it must never wait."""

    @property
    def wants_events(self) -> bool:
        return True

    @property
    def wants_to_see(self) -> bool:
        return False

    def hear(self, events: Sequence[LiveEvent]) -> None:
        """Takes the events of one turn, in order."""

    def see(self, game: Commentator | None) -> None:
        """Looks at how the game stands, whenever that may have changed."""


class Feed:
    """Numbers and times the events. It lasts while a kiosk is put together again."""

    def __init__(self, listeners: list[Listener]) -> None:
        self.listeners, self._numbers = listeners, count(1)
        self._zero_us: int | None = None

    @contextmanager
    def following(self, pipeline: Pipeline) -> Iterator[None]:
        if not self.listeners:
            yield
            return
        if self._zero_us is None:
            self._zero_us = pipeline.session.now_us
        follower = _Follower(pipeline.session, self.listeners, self._event)
        pipeline.attachments.append(follower)
        try:
            yield
        finally:
            follower.stop()

    def _event(self, news: News, game: str, at_us: int) -> LiveEvent:
        return news.kind(at_us - (self._zero_us or 0), next(self._numbers), game, *news.fields)


class _Follower(Attachment):
    """During a turn it only notes what happens. The work waits until the lamps have been lit."""

    def __init__(
        self,
        session: Session,
        listeners: Sequence[Listener],
        make_event: Callable[[News, str, int], LiveEvent],
    ) -> None:
        self._session, self._listeners, self._make_event = session, listeners, make_event
        self._game: Commentator | None = None
        self._notes: list[Note] = []
        self._is_on = self._has_a_listener
        self._have_seen: list[Listener] = []  # how the game stands now
        session.recorders.append(self._note)
        if (match := session.match) and match.setup.counts:  # `play` has started it already
            self._note(GameStarted(match.setup.game.name, match.setup.people, match.setup.bots))

    @property
    def _has_a_listener(self) -> bool:
        return any(each.wants_events or each.wants_to_see for each in self._listeners)

    def before_turn(self, now_us: int) -> None:
        """With nobody listening it does no work, so it must catch up when somebody comes."""
        if self._is_on == self._has_a_listener:
            return
        self._is_on, self._game, self._notes = not self._is_on, None, []
        if self._is_on and (match := self._session.match) and match.setup.counts:
            self._game = Commentator(self._session, match)
            _missed = [*self._game.opening()]
            self._game.winners = match.state.inner.winners

    def after_turn(self, now_us: int) -> None:
        notes, self._notes = self._notes, []
        for at_us, event, match in notes:
            if isinstance(event, GameStarted) and match:
                self._game = Commentator(self._session, match)
                self._tell(self._game.opening(), at_us)
            elif self._game and event:
                self._tell(self._game.hear(event), at_us)
            elif self._game and match and self._game.winners is None:
                self._tell(self._game.step(match), at_us)
        match = self._session.match
        if self._game and not (match and match.setup.counts):
            self._game, self._have_seen = None, []
        elif self._game and self._game.match.stage is Stage.COUNTDOWN and self._session.running:
            # The countdown's end is no step, but it may be the first cue.
            self._tell(self._game.step(self._session.running), self._session.now_us)
        watching = [listener for listener in self._listeners if listener.wants_to_see]
        for listener in watching:
            if notes or listener not in self._have_seen:
                listener.see(self._game)
        self._have_seen = watching

    def stop(self) -> None:
        self.after_turn(self._session.now_us)
        if self._game:
            self._tell(self._game.end("interrupted"), self._session.now_us)
        self._is_on = False

    def _note(self, record: Record) -> None:
        """A step's own record holds secrets, so only the match that it led to is kept."""
        if not (self._is_on and isinstance(record, Event | Step)):
            return
        session, event = self._session, record if isinstance(record, Event) else None
        note = (session.now_us, event, session.match)
        # A crowd's answers that come in one turn share one look, as they share one drawing.
        is_a_rush = session.capabilities.has_a_crowd and self._notes and _is_a_players_move(note)
        if is_a_rush and _is_a_players_move(self._notes[-1]):
            self._notes.pop()
        self._notes.append(note)

    def _tell(self, news: Iterable[News], at_us: int) -> None:
        assert self._game is not None
        game = self._game.match.setup.game.name
        if events := [self._make_event(each, game, at_us) for each in news]:
            for listener in self._listeners:
                if listener.wants_events:
                    listener.hear(events)


def _is_a_players_move(note: Note) -> bool:
    _, event, match = note
    return bool(not event and match and isinstance(match.last, Act) and match.last.seat != HOST)
