"""Offers Buzzbox's games as pure state machines. Only the names in `__all__` are public."""

from collections.abc import Mapping

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import HOST, Act, Action, Event, Fact, Seat, Shown, Tick, first_seats
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import GameState
from buzzbox_engines.registry import GAMES, game_named

__all__ = [
    "HOST",
    "Act",
    "Action",
    "Fact",
    "GameState",
    "Seat",
    "SetupError",
    "Shown",
    "Tick",
    "actions",
    "deadline_us",
    "game_ids",
    "pending_cue",
    "start",
    "step",
]


def game_ids() -> list[str]:
    return [game.id for game in GAMES]


def start(
    game: str, *, seats: int, seed: int, options: Mapping[str, object] | None = None
) -> Outcome[GameState]:
    """Returns the opening state and its facts. Raises `SetupError`, which says what is wrong."""
    rules = game_named(game)
    rules.check_seats(seats)
    return GameState.start(rules, options or {}, first_seats(seats), seed)


def step(state: GameState, event: Event) -> Outcome[GameState]:
    """Returns the next state and its facts. Deadlines up to the event's time are met first."""
    return state.step(event)


def actions(state: GameState, seat: Seat) -> tuple[Action, ...]:
    """Returns everything that a seat, or the `HOST`, may try now, faults included."""
    return state.view(seat).actions


def deadline_us(state: GameState) -> int | None:
    """Returns the time at which the game next needs a `Tick`."""
    return state.deadline_us


def pending_cue(state: GameState) -> int | None:
    """Returns the id of a cue for which the game awaits a `Shown`, if there is one."""
    return state.cues[0].id if state.cues else None
