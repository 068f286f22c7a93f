"""What may be known: everything but when the cue will come, and which key it will name."""

from collections.abc import Mapping
from typing import NamedTuple

from buzzbox_engines.events import Key, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.slowest.options import Options
from buzzbox_engines.slowest.rules import Phase, State
from buzzbox_engines.words import Message


class Sight(NamedTuple):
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
    verdict: Verdict | None
    losers: tuple[Seat, ...]
    solo_times_us: tuple[int, ...]
    void_reason: Message | None
    winners: tuple[Seat, ...]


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
        key=state.key if state.phase is Phase.GO else None,
        early=state.race.early,
        verdict=state.race.verdict if state.phase in (Phase.VERDICT, Phase.TIMES) else None,
        losers=state.losers,
        solo_times_us=state.solo_times_us,
        void_reason=state.void_reason if state.phase is Phase.VOID else None,
        winners=state.winners or (),
    )
