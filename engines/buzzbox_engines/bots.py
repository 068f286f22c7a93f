"""Seats a game's bot, and plays whole games between bots."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import GameError, Level, Outcome
from buzzbox_engines.events import DEFAULT_TIE_US, HOST, Act, Action, Event, Seat, Shown, Tick
from buzzbox_engines.play import AnyGame, GameState

BOTS_FOR_ONE_PERSON = 2  # unless the game brings an opponent


class Plan(NamedTuple):
    """Says what a bot will do, and when."""

    at_us: int
    action: Action


@dataclass(frozen=True, slots=True)
class Bot:
    """Holds a game's bot at one seat, with what it has seen and what it means to do."""

    seat: Seat
    memory: object
    sight: object = None
    plan: Plan | None = None

    @staticmethod
    def seated(game: AnyGame, seat: Seat, level: Level, seed: int) -> Bot:
        # Mixed twice, so that no bot rolls the same numbers as the game or as its neighbour.
        return Bot(seat, game.new_bot(level, Dice(Dice(~seed).word() + seat).word()))

    def watching(self, state: GameState) -> Bot:
        sight = state.look(self.seat)
        if sight == self.sight:
            return self
        memory, action, delay_us = state.game.think(self.memory, sight)
        if action is None or state.over:
            return Bot(self.seat, memory, sight)
        if self.plan and self.plan.action == action:
            return Bot(self.seat, memory, sight, self.plan)
        return Bot(self.seat, memory, sight, Plan(state.at_us + delay_us, action))


@dataclass(frozen=True, slots=True)
class GameWithBots:
    """Holds a game together with the bots that sit at it."""

    state: GameState
    bots: tuple[Bot, ...]

    @staticmethod
    def gather(state: GameState, seats: tuple[Seat, ...], level: Level, seed: int) -> GameWithBots:
        bots = (Bot.seated(state.game, seat, level, seed) for seat in seats)
        return GameWithBots(state, tuple(bot.watching(state) for bot in bots))

    def next_event(self, band_us: int = DEFAULT_TIE_US) -> Event | None:
        """What happens next if no person does anything."""
        due_us = self.state.deadline_us
        event: Event | None = None if due_us is None else Tick(max(due_us, self.state.at_us))
        for bot in self.bots:
            if bot.plan and (event is None or bot.plan.at_us < event.at_us):
                event = Act(bot.plan.at_us, bot.seat, bot.plan.action, band_us)
        return event

    def next_event_alone(self) -> Event | None:
        """The same, with no box round the game: every cue is shown at once."""
        cues = self.state.cues
        return Shown(self.state.at_us, cues[0].id) if cues else self.next_event()

    def step(self, event: Event) -> Outcome[GameWithBots]:
        state, facts = self.state.step(event)
        done = (event.seat, (event.at_us, event.action)) if isinstance(event, Act) else None
        bots = (replace(b, plan=None) if (b.seat, b.plan) == done else b for b in self.bots)
        return Outcome(GameWithBots(state, tuple(bot.watching(state) for bot in bots)), facts)


def self_play(state: GameState, level: Level, seed: int) -> Iterator[Outcome[GameState]]:
    """Each step of a game between bots, with a bot for a host and every cue shown at once."""
    with_bots = GameWithBots.gather(state, (HOST, *state.seats), level, seed)
    while not with_bots.state.over:
        event = with_bots.next_event_alone()
        if event is None:
            raise GameError(f"{state.game.id} has stalled: no deadline, and no bot will act.")
        with_bots, facts = with_bots.step(event)
        yield Outcome(with_bots.state, facts)
