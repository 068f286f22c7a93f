"""Tells a viewer what they may know. Nobody is shown as first until a tie can be ruled out."""

from collections.abc import Mapping
from typing import NamedTuple

from buzzbox_engines.events import HOST, Seat
from buzzbox_engines.quiz.state import Options, Phase, State
from buzzbox_engines.seats import seat_name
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
    may_buzz: bool
    wrong: tuple[Seat, ...]
    answering: Seat | None
    tied: tuple[Seat, ...]
    queue_us: Mapping[Seat, int]  # how far each is behind the first press
    band_us: int
    seconds_left: int
    can_undo: bool
    void_reason: Message | None
    winners: tuple[Seat, ...]

    @property
    def hosting(self) -> bool:
        return self.viewer == (self.options.host or HOST)

    def side_name(self, seat: Seat) -> Message:
        team = self.teams[seat]
        return say("Team {team}", team=team) if team else seat_name(seat)


def look(state: State, viewer: Seat) -> Sight:
    answering = state.phase is Phase.ANSWERING
    live = answering or (state.phase is Phase.ARMED and not state.cues)
    stamps_us = state.race.stamps_us if answering else {}
    return Sight(
        viewer=viewer,
        options=state.options,
        phase=state.phase,
        question=state.question,
        arming=state.arming,
        points=state.points,
        teams=state.teams,
        may_buzz=live and state.race.waits_for(viewer),
        wrong=state.wrong,
        answering=state.answering if answering or state.phase is Phase.MARKED else None,
        tied=state.tied if answering else (),
        queue_us={seat: at_us - (state.first_us or 0) for seat, at_us in stamps_us.items()},
        band_us=state.race.band_us if answering else 0,
        seconds_left=state.seconds_left if answering else 0,
        can_undo=bool(state.history),
        void_reason=state.void_reason if state.phase is Phase.VOID else None,
        winners=state.winners or (),
    )
