"""Tells a viewer the field, their own cards, and those of the other's that have been shown."""

from typing import NamedTuple

from buzzbox_engines.events import Seat
from buzzbox_engines.kiri_ai.classic import MOST_HITS
from buzzbox_engines.kiri_ai.duel import Card, Clash, Field, Pair, Play
from buzzbox_engines.kiri_ai.rules import is_announced
from buzzbox_engines.kiri_ai.state import Phase, Samurai, State
from buzzbox_engines.words import Message


class SamuraiSight(NamedTuple):
    """Holds what anyone may know of a samurai."""

    ready: bool
    announced: Card | None
    locked: Card | None
    spent: tuple[Card, ...]


class Teaching(NamedTuple):
    """Holds what a guided round asks of the viewer."""

    wanted: tuple[Play, ...]
    mistaken: bool
    last_tip: Message


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    seats: Pair[Seat]
    classic: bool
    phase: Phase
    field: Field
    turn: int
    starter: int
    edge: int | None
    wins_a_double_fall: int | None
    mine: Samurai | None  # without its deck
    seen: Pair[SamuraiSight]
    clash: Clash | None
    clashes: int
    revealed: tuple[Clash, ...]
    winners: tuple[Seat, ...]
    teaching: Teaching | None

    @property
    def side(self) -> int:
        return self.seats.index(self.viewer)

    @property
    def tie_to_show(self) -> int | None:
        """Returns who wins if both fall, once one clash could fell both."""
        return self.wins_a_double_fall if max(self.field.lives) <= MOST_HITS else None


def look(state: State, viewer: Seat) -> Sight:
    mine = state.samurai[state.seats.index(viewer)] if viewer in state.seats else None
    return Sight(
        viewer=viewer,
        seats=state.seats,
        classic=state.classic,
        phase=state.phase,
        field=state.field,
        turn=state.turn,
        starter=state.starter,
        edge=state.edge,
        wins_a_double_fall=state.wins_a_double_fall,
        mine=mine and mine._replace(deck=()),
        seen=(from_outside(state, state.samurai[0]), from_outside(state, state.samurai[1])),
        clash=state.clash,
        clashes=state.clashes,
        revealed=state.revealed,
        winners=state.standing
        if state.lesson and state.phase is Phase.OVER
        else state.winners or (),
        teaching=teaching(state, viewer),
    )


def teaching(state: State, viewer: Seat) -> Teaching | None:
    if not (lesson := state.lesson):
        return None
    if viewer not in state.seats:
        return Teaching((), False, lesson.last_tips[0])
    side = state.seats.index(viewer)
    wanted = lesson.script[state.turn - 1][side][0]
    return Teaching(wanted, lesson.mistaken[side], lesson.last_tips[0])


def from_outside(state: State, samurai: Samurai) -> SamuraiSight:
    placing = state.phase is Phase.PLACING
    ready = bool(samurai.start) if placing else len(samurai.chosen) == state.to_choose
    announced = next((play.card for play in samurai.chosen if is_announced(play)), None)
    return SamuraiSight(ready, announced, samurai.locked, samurai.used + samurai.gone)
