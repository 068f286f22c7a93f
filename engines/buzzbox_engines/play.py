"""Runs any game's rules: meets its deadlines, stamps its facts, and stops at its end."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from buzzbox_engines.contract import Cue, Game, Outcome, Placing, State
from buzzbox_engines.events import HOST, JOIN, UNSEAT, Act, Event, Fact, Seat, Tick
from buzzbox_engines.options import SetupError
from buzzbox_engines.views import SceneData, Speech, View
from buzzbox_engines.widgets import note
from buzzbox_engines.words import Message

AnyGame = Game[Any, Any, Any, Any]


def with_variants(games: Iterable[AnyGame]) -> tuple[AnyGame, ...]:
    """Lists the games as the lobby offers them, where one with a pack has a place of its own."""
    return tuple(each for game in games for each in (game, game.with_a_pack) if each)


def possible_winners(game: AnyGame, seats: Iterable[Seat]) -> set[Seat | str]:
    """Gives the seats, and the opponent that a game brings, if it does."""
    return {*seats, "P"} if game.brings_an_opponent else {*seats}


def _with_a_tip(speech: Speech | None, tip: Message) -> Speech:
    """Says the tip in place of the game's own words, or after those that the game waits for."""
    if speech is None or not speech.timed:
        return Speech((tip,))
    return (
        speech if tip in speech.sentences else replace(speech, sentences=(*speech.sentences, tip))
    )


@dataclass(frozen=True, slots=True)
class GameState:
    """Holds any game in progress: its own state, with its seats and its time."""

    game: AnyGame
    seats: tuple[Seat, ...]
    inner: State
    at_us: int = 0
    guided: bool = False

    @staticmethod
    def start(
        game: AnyGame,
        options: Mapping[str, object],
        seats: tuple[Seat, ...],
        seed: int,
        content: object = None,
        *,
        guided: bool = False,
    ) -> Outcome[GameState]:
        game.check_seats(len(seats))
        if guided and game.guide and game.guide.takes and content:
            inner, facts = game.guide.takes.start(game.read_options(options), seats, seed, content)
        elif guided and game.guide:
            inner, facts = game.guide.start(game.read_options(options), seats, seed)
        elif not content:
            inner, facts = game.start(game.read_options(options), seats, seed)
        elif game.takes:
            inner, facts = game.takes.start(game.read_options(options), seats, seed, content)
        else:
            raise SetupError(f"{game.id} cannot be played by a class.")
        return Outcome(GameState(game, seats, inner, guided=guided), facts)

    @property
    def over(self) -> bool:
        return self.inner.winners is not None

    @property
    def deadline_us(self) -> int | None:
        return None if self.over else self.inner.deadline_us

    @property
    def cues(self) -> tuple[Cue, ...]:
        return () if self.over else self.inner.cues

    def look(self, viewer: Seat) -> object:
        return self.game.look(self.inner, viewer)

    def view(self, viewer: Seat) -> View:
        game, sight = self.game, self.look(viewer)
        view = game.draw(sight)
        if self.guided and game.guide and (tip := game.guide.tip(sight)):
            body = (note(tip), *game.guide.under_the_tip(sight, view.body))
            view = replace(view, body=body, tip=tip)
            if not game.guide.is_quiet(sight):
                own_speech = view.own_speech and _with_a_tip(view.own_speech, tip)
                view = replace(view, speech=_with_a_tip(view.speech, tip), own_speech=own_speech)
        if game.scene is None:
            return view
        scene = SceneData(f"games/{game.id}", partial(game.scene.describe, sight))
        return replace(view, scene=scene)

    @property
    def placings(self) -> tuple[Placing, ...]:
        """Where everyone finished. A game that does not say has its winners, and then the rest."""
        if self.game.placings:
            return tuple(self.game.placings(self.inner))
        winners = self.inner.winners or ()
        others = [Placing(seat, len(winners) + 1) for seat in self.seats if seat not in winners]
        return (*(Placing(who, 1) for who in winners), *others)

    def step(self, event: Event) -> Outcome[GameState]:
        if event.at_us < self.at_us:
            raise ValueError(f"events must come in order: {event.at_us} is before {self.at_us}")
        state = self
        facts: list[Fact] = []
        while (due_us := state.deadline_us) is not None and due_us <= event.at_us:
            state = state._apply(Tick(max(due_us, state.at_us)), facts)
        stranger = isinstance(event, Act) and event.seat not in (HOST, *self.seats)
        if (
            isinstance(event, Act)
            and event.action == JOIN
            and (more := state.admitting(event.seat))
        ):
            facts.append(Fact("join", {"seat": event.seat}, event.at_us))
            state = replace(more, at_us=event.at_us)
        elif isinstance(event, Tick) or stranger or state.over:
            state = GameState(self.game, self.seats, state.inner, event.at_us, self.guided)
        elif isinstance(event, Act) and event.action == UNSEAT:
            seats = tuple(seat for seat in self.seats if seat != event.seat)
            state = replace(state._apply(event, facts), seats=seats)
        else:
            state = state._apply(event, facts)
        return Outcome(state, tuple(facts))

    def admitting(self, seat: Seat) -> GameState | None:
        room = seat > HOST and seat not in self.seats and len(self.seats) + 1 in self.game.seats
        if room and self.game.admit and (inner := self.game.admit(self.inner, seat)):
            return replace(self, seats=tuple(sorted((*self.seats, seat))), inner=inner)
        return None

    def _apply(self, event: Event, facts: list[Fact]) -> GameState:
        guide = self.game.guide if self.guided else None
        step = guide.step if guide and guide.step else self.game.step
        inner, new = step(self.inner, event)
        facts.extend(Fact(each.name, each.fields, event.at_us) for each in new)
        return GameState(self.game, self.seats, inner, event.at_us, self.guided)
