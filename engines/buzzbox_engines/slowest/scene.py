"""Tells the pages of Last one loses what to draw, and where everyone finished."""

from typing import NamedTuple

from buzzbox_engines.common import placed
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Key, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.slowest.sight import Sight
from buzzbox_engines.slowest.state import Phase, State
from buzzbox_engines.words import Message, milliseconds, say


class Racer(NamedTuple):
    """Says how one player stands."""

    seat: Seat
    lost: int
    lives: int | None  # those that are left, or None if nobody is knocked out
    early: bool
    wrong_key: bool  # which counts as early


class Lane(NamedTuple):
    """Holds one player's part in a race. With no time, they were early or did not press."""

    seat: Seat
    time_us: int | None
    place: int | None
    early: bool
    tied: bool
    lost: bool


class Data(NamedTuple):
    """Holds all that the scene draws."""

    phase: Phase
    attempt: int
    round: int
    rounds: int  # 0 in a knockout
    racers: tuple[Racer, ...]
    names_a_key: bool
    key: Key | None
    may_press: bool
    lanes: tuple[Lane, ...]
    band_us: int
    void_reason: Message | None
    winners: tuple[Seat, ...]


def describe(sight: Sight) -> Data:
    phase, verdict, lives = sight.phase, sight.verdict, sight.options.lives
    # The cue would reach each phone at another time, so none is told of it, or of a decoy.
    at_a_seat = sight.viewer > 0
    if at_a_seat and phase in (Phase.DECOY, Phase.GO):
        phase = Phase.READY
    return Data(
        phase=phase,
        attempt=sight.attempt,
        round=sight.played + (verdict is None or not (sight.losers or len(sight.losses) == 1)),
        rounds=sight.rounds,
        racers=tuple(
            Racer(
                seat,
                lost,
                None if sight.rounds else lives - lost,
                seat in sight.early,
                seat in sight.wrong_key,
            )
            for seat, lost in sight.losses.items()
        ),
        names_a_key=sight.options.choice,
        key=None if at_a_seat and verdict is None else sight.key,
        may_press=sight.may_press,
        lanes=lanes(verdict, sight.losers) if verdict else (),
        band_us=verdict.band_us if verdict else 0,
        void_reason=sight.void_reason,
        winners=sight.winners,
    )


def lanes(verdict: Verdict, losers: tuple[Seat, ...]) -> tuple[Lane, ...]:
    def lane(seat: Seat) -> Lane:
        if (time_us := verdict.times_us.get(seat)) is None:
            return Lane(seat, None, None, seat in verdict.early, False, seat in losers)
        ahead = sum(other < time_us - verdict.band_us for other in verdict.times_us.values())
        return Lane(seat, time_us, ahead + 1, False, verdict.too_close(seat), seat in losers)

    return tuple(map(lane, (*verdict.order, *verdict.early, *verdict.absent)))


def placings(state: State) -> list[Placing]:
    """In a knockout, whoever lasted longest comes first."""

    def worded(seat: Seat) -> Message:
        if state.solo and (times_us := state.times_us.get(seat)):
            return say("{time} ms", time=milliseconds(min(times_us)))
        if state.rounds:
            return say("Rounds lost: {lost}", lost=state.losses[seat])
        if seat in state.out_in_round:
            return say("Out in round {round}", round=state.out_in_round[seat])
        return say("Lives left: {lives}", lives=state.options.lives - state.losses[seat])

    lasted = {seat: state.out_in_round.get(seat, -lost) for seat, lost in state.losses.items()}
    figures = {seat: -lost for seat, lost in state.losses.items()}
    return placed(lasted, state.winners or (), worded, figures)
