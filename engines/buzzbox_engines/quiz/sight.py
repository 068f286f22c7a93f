"""Tells a viewer what they may know. Nobody is shown as first until a tie can be ruled out."""

from collections.abc import Mapping
from typing import NamedTuple

from buzzbox_engines import undoing
from buzzbox_engines.events import HOST, Action, Seat
from buzzbox_engines.quiz.options import Options
from buzzbox_engines.quiz.state import Happening, Lesson, News, Phase, State
from buzzbox_engines.seats import seat_name
from buzzbox_engines.teams import team_name
from buzzbox_engines.words import Message, say


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    options: Options
    phase: Phase
    question: int
    arming: int
    points: Mapping[Seat, int]
    teams: Mapping[Seat, int]
    live: bool  # the arming has been shown, so a press counts
    may_buzz: bool
    locked_until_us: Mapping[Seat, int]  # of those who were early on this question, latest first
    wrong: tuple[Seat, ...]
    passing_on: bool  # from a wrong answer to the next in the queue
    answering: Seat | None
    tied: tuple[Seat, ...]
    queue_us: Mapping[Seat, int]  # how far each is behind the first press
    band_us: int
    seconds_left: int
    news: News | None
    undo: Action | None
    last_change: News | None  # which is what it would take back
    is_won: bool  # unless the host undoes that in time
    void_reason: Message | None
    winners: tuple[Seat, ...]
    lesson: Lesson | None

    @property
    def hosting(self) -> bool:
        return self.viewer == (self.options.host or HOST)

    @property
    def undo_label(self) -> Message:
        if (news := self.last_change) is None:
            return say("Undo")
        if news.seat is None:
            return say("Undo: skipping")
        if news.what is Happening.CHANGED_TEAM:
            return undoing.a_team(news.seat)
        if news.what is Happening.ADJUSTED:
            return undoing.points(news.seat, news.change)
        return undoing.a_mark(news.seat, news.change, right=news.what is Happening.RIGHT)

    def side_name(self, seat: Seat) -> Message:
        team = self.teams[seat]
        return team_name(team) if team else seat_name(seat)


def look(state: State, viewer: Seat) -> Sight:
    answering = state.phase is Phase.ANSWERING
    live = answering or (state.phase is Phase.ARMED and not state.cues)
    has_a_queue = answering or state.passing_on
    stamps_us = state.race.stamps_us if has_a_queue else {}
    return Sight(
        viewer=viewer,
        options=state.options,
        phase=state.phase,
        question=state.question,
        arming=state.arming,
        points=state.points,
        teams=state.teams,
        live=live,
        may_buzz=live and state.race.waits_for(viewer),
        locked_until_us={seat: state.locked_until_us[seat] for seat in state.early},
        wrong=state.wrong,
        passing_on=state.passing_on,
        answering=state.answering if answering or state.phase is Phase.MARKED else None,
        tied=state.tied if answering else (),
        queue_us={seat: at_us - (state.first_us or 0) for seat, at_us in stamps_us.items()},
        band_us=state.race.band_us if has_a_queue else 0,
        seconds_left=state.seconds_left if answering else 0,
        news=state.news,
        undo=state.undoing,
        last_change=state.last_change.news if state.last_change and state.undoing else None,
        is_won=state.target_reached,
        void_reason=state.void_reason if state.phase is Phase.VOID else None,
        winners=state.winners or (),
        lesson=state.lesson,
    )
