"""Describes a game that is ready to start, and says whether this box can play it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from buzzbox.core.capabilities import TABLE_SCREEN, Capabilities, Output
from buzzbox_engines.contract import Cue, Kit, Level, Needs, Outcome, RuleCard
from buzzbox_engines.events import Seat, first_seats
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame, GameState
from buzzbox_engines.words import Message, say


class Content(NamedTuple):
    """Holds what a game is started with besides its options, such as a class's pupils."""

    id: int  # by which its owner knows it
    value: object
    supervised: bool = False  # an adult is in charge, so phones do not steer and no bot stands in


@dataclass(frozen=True)
class Setup:
    """Holds a game with its options, and the seats of the people and bots who are to play it."""

    game: AnyGame
    options: Mapping[str, object]
    people: tuple[Seat, ...]
    bots: tuple[Seat, ...]
    level: Level
    content: Content | None = None
    is_a_demo: bool = False  # bots work the people's keys
    guided: bool = False  # it is the game's guided round
    closed: bool = False  # those who are not in it are waiting their turn, and are no latecomers

    @staticmethod
    def fitted(
        capabilities: Capabilities,
        game: AnyGame,
        options: Mapping[str, object],
        people: tuple[Seat, ...],
        bots: int,
        level: Level,
    ) -> "Setup":
        """Seats the bots in the first free places, and fills in what depends on the box."""
        free = sorted({*first_seats(len(people) + bots)} - {*people})
        own_screens = all(Output("screen", seat) in capabilities.outputs for seat in people)
        own_screens &= not capabilities.one_terminal
        phones = tuple(seat for seat in people if seat in capabilities.guests)
        keys = capabilities.fewest_keys(people)
        kit = Kit(people, keys, capabilities.host_key, own_screens, phones)
        options = {**game.defaults_for(kit), **options}
        return Setup(game, options, people, tuple(free[:bots]), level)

    @cached_property
    def needs(self) -> Needs:
        return self.game.needs(self.game.read_options(self.options))

    @cached_property
    def host(self) -> Seat:
        return Seat(self.game.host_seat(self.game.read_options(self.options)))

    @property
    def players(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.people if seat != self.host)

    @property
    def rule_cards(self) -> tuple[RuleCard, ...]:
        return tuple(self.game.how_to_play(self.game.read_options(self.options)))

    @property
    def counts(self) -> bool:
        """Whether it is recorded and scored, which a match of bots or a guided round is not."""
        return bool(self.people) and not self.guided

    @property
    def supervised(self) -> bool:
        return self.content is not None and self.content.supervised

    @property
    def is_a_lesson(self) -> bool:
        """Whether a class is practising, and so the players may be too young to read."""
        return self.supervised and self.game.is_practice

    def is_open_to(self, seat: Seat, capabilities: Capabilities) -> bool:
        """Whether a latecomer may get in. Practice takes only a lesson's spare tablets."""
        if self.closed or self.game.admit is None:
            return False
        return not self.game.is_practice or (self.is_a_lesson and seat in capabilities.guests)

    def start(self, capabilities: Capabilities, seed: int) -> Outcome[GameState]:
        """Raises `SetupError`, which says what is wrong or missing."""
        seats, content = self._on(capabilities)
        return GameState.start(self.game, self.options, seats, seed, content, guided=self.guided)

    def check(self, capabilities: Capabilities) -> None:
        """Raises what `start` would, if it can without importing the game's rules."""
        if self.game.check is None:
            self.start(capabilities, seed=0)
        else:
            self.game.check(self.game.read_options(self.options), *self._on(capabilities))

    def _on(self, capabilities: Capabilities) -> tuple[tuple[Seat, ...], object]:
        """Returns the seats and the content to start with, unless this box cannot play it."""
        seats = tuple(sorted(self.people + self.bots))
        if gone := [seat for seat in self.people if seat not in capabilities.keys]:
            raise SetupError(f"There is no seat {gone[0]}.")
        self.game.check_seats(len(seats))
        if self.needs.no_bots and self.bots:
            raise SetupError(f"{self.game.id} needs a person at every seat for these options.")
        if missing := self.missing(capabilities):
            raise SetupError(f"{self.game.name} needs {missing}.")
        return seats, self.content.value if self.content else None

    def missing(self, capabilities: Capabilities) -> Message | None:
        needs = self.needs
        if max(capabilities.keys.values()) < needs.keys:
            return say("{count} keys at each seat", count=needs.keys)
        if needs.own_screens and len(self.people) > 1 and not capabilities.has_seat_screens:
            return say("a screen at each seat")
        for seat in self.people:
            if capabilities.keys[seat] < needs.keys:
                return say("{count} keys at seat {seat}", count=needs.keys, seat=seat)
            shared = len(self.people) > 1 and Output("screen", seat) not in capabilities.outputs
            if needs.own_screens and shared:
                return say("a private screen at seat {seat}", seat=seat)
            if (needs.screen or needs.own_screens) and not capabilities.carriers(Cue(0, seat)):
                return say("a screen on the table or at seat {seat}", seat=seat)
        if needs.host_key and not capabilities.host_key:
            return say("a host key, or a seat as its host")
        if needs.table_screen and TABLE_SCREEN not in capabilities.outputs:
            return say("a table screen for these options")
        if needs.tall_screen and capabilities.short_table and not capabilities.has_pages:
            return say("a taller screen, or a TV")
        if needs.signal and not capabilities.carriers(Cue(0)):
            return say("a cue lamp, a table screen or a piezo")
        return None
