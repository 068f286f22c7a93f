"""Tells a viewer everything but when the cue will come, and which key it will name."""

from collections.abc import Mapping
from typing import NamedTuple

from buzzbox_engines.events import TABLE, Key, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.slowest.options import Options
from buzzbox_engines.slowest.state import Lesson, Phase, State
from buzzbox_engines.words import Message


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    options: Options
    phase: Phase
    attempt: int
    played: int
    rounds: int
    losses: Mapping[Seat, int]
    in_race: bool
    may_press: bool
    cued: bool
    key: Key | None
    early: tuple[Seat, ...]
    pressed: tuple[Seat, ...]  # in time, as their lamps show. Only the table is told
    wrong_key: tuple[Seat, ...]
    fooled: tuple[Seat, ...]  # by the duck
    verdict: Verdict | None
    losers: tuple[Seat, ...]
    knocked_out: tuple[Seat, ...]  # by this round
    solo_times_us: tuple[int, ...]
    tie_break_us: Mapping[Seat, int]
    void_reason: Message | None
    winners: tuple[Seat, ...]
    lesson: Lesson | None


def look(state: State, viewer: Seat) -> Sight:
    return Sight(
        viewer=viewer,
        options=state.options,
        phase=state.phase,
        attempt=state.attempt,
        played=state.played,
        rounds=state.rounds,
        losses=state.losses,
        in_race=viewer in state.race.seats,
        may_press=bool(state.racing) and state.race.waits_for(viewer),
        cued=state.race.cue_us is not None,
        key=state.key if state.phase in (Phase.GO, Phase.VERDICT, Phase.TIMES) else None,
        early=state.race.early,
        pressed=tuple(state.race.stamps_us) if viewer == TABLE else (),
        wrong_key=state.wrong_key,
        fooled=state.fooled,
        verdict=state.race.verdict if state.phase in (Phase.VERDICT, Phase.TIMES) else None,
        losers=state.losers,
        knocked_out=tuple(seat for seat in state.losers if seat not in state.still_in),
        solo_times_us=state.times_us.get(state.still_in[0], ()) if state.solo else (),
        tie_break_us=state.tie_break_us if state.phase is Phase.OVER else {},
        void_reason=state.void_reason if state.phase is Phase.VOID else None,
        winners=state.winners or (),
        lesson=state.lesson,
    )
