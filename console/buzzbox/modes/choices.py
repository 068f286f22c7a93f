"""Holds how each game is set up in the lobby, and defines the commands that change that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.session.commands import PlayerCommand
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level, Preset
from buzzbox_engines.events import Seat, first_seats
from buzzbox_engines.options import Option, Value, of_seat, options_of
from buzzbox_engines.play import AnyGame
from buzzbox_engines.teams import TEAMS, takes_the_players_teams

MOST_BOTS = 7


class StartGame(PlayerCommand, frozen=True):
    """Starts a game as the lobby has it set up."""

    moves_on = True
    stages = (None,)
    game: str


class ChoosePreset(PlayerCommand, frozen=True):
    """Sets a game's options to one of its presets."""

    game: str
    preset: str


class StepOption(PlayerCommand, frozen=True):
    """Moves an option on to its next value, for this seat if each has its own."""

    game: str
    option: str
    seat: Seat = Seat(1)


class AddBots(PlayerCommand, frozen=True):
    """Adds so many bots to those that this game has, or takes them away."""

    game: str
    count: int


class ToggleWhoPlays(PlayerCommand, frozen=True):
    """Has a player sit out of a game that cannot take everyone, or gives them a place in it."""

    stages = (None,)
    game: str
    seat: Seat


class NextLevel(PlayerCommand, frozen=True):
    """Makes the bots a step harder, or from the hardest, easy."""


@dataclass(frozen=True)
class Choice:
    """Says how one game is set up: a preset, or none, and what has been changed since."""

    preset: Preset | None
    changes: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Choices:
    """Holds all that has been chosen in the lobby, beside the box and the people that it is for."""

    capabilities: Capabilities
    people: tuple[Seat, ...] = ()
    bots: int = 0
    level: Level = Level.NORMAL
    by_game: Mapping[str, Choice] = field(default_factory=dict)
    teams: Mapping[Seat, int] = field(default_factory=dict)  # the people's
    in_line: tuple[Seat, ...] = ()  # the people again, with whoever has waited longest first
    sitting_out: frozenset[Seat] = frozenset()  # of a game that cannot take everyone
    bots_unasked: bool = False  # they are only company, until someone adds or removes one
    rivals: int = 0  # bots for someone who is alone, until they add or remove one
    is_a_demo: bool = False  # bots work the people's keys

    def choice(self, game: AnyGame) -> Choice:
        """Returns how a game is set up: at first, the shortest preset that this box can play."""
        if choice := self.by_game.get(game.id):
            return choice
        for preset in game.presets:
            if not self.choosing(game, Choice(preset)).setup(game).missing(self.capabilities):
                return Choice(preset)
        return Choice(game.presets[0])

    def choosing(self, game: AnyGame, choice: Choice) -> "Choices":
        return replace(self, by_game={**self.by_game, game.id: choice})

    def who_plays(self, game: AnyGame) -> tuple[Seat, ...]:
        """If more have joined than it takes, those who have waited longest, and are willing."""
        if len(self.people) <= game.seats[-1]:
            return self.people
        line = [*filter({*self.people}.__contains__, self.in_line)] or self.people
        willing = [seat for seat in line if seat not in self.sitting_out] or line
        return tuple(sorted(willing[: game.seats[-1]]))

    def setup(self, game: AnyGame) -> Setup:
        choice, people = self.choice(game), self.who_plays(game)
        options = {**(choice.preset.options if choice.preset else {}), **choice.changes}
        bots = self._bots_for(game)
        setup = Setup.fitted(self.capabilities, game, options, people, bots, self.level)
        setup = replace(setup, is_a_demo=self.is_a_demo, closed=people != self.people)
        return self._for_its_seats(replace(setup, bots=()) if setup.needs.no_bots else setup)

    def rematches(self, setup: Setup) -> tuple[Setup, ...]:
        """Gives it with those whose turn it is, without any who have gone, and then as it was."""
        capabilities, game = self.capabilities, setup.game
        wired = capabilities.keys.keys() - capabilities.guests
        people = tuple(sorted({*wired.intersection(setup.people), *self.people}))
        is_too_many = len(people) > game.seats[-1]
        people = self.who_plays(game) if is_too_many else people
        if not people:
            return (setup,)
        again = setup
        if people != setup.people:
            bots = _bots_beside(people, game, len(setup.bots))
            again = Setup.fitted(capabilities, game, setup.options, people, bots, setup.level)
        return self._for_its_seats(replace(again, closed=is_too_many)), setup

    def with_more_bots(self, game: AnyGame, count: int) -> "Choices":
        bots = min(max(self._bots_for(game) + count, 0), MOST_BOTS)
        return replace(self, bots=bots, bots_unasked=False, rivals=0)

    def value(self, game: AnyGame, name: str) -> Value:
        value: Value = getattr(game.read_options(self.setup(game).options), name)
        return value

    def next_value(self, game: AnyGame, name: str, seat: Seat) -> object:
        option, value = options_of(game.options)[name], self.value(game, name)
        if not isinstance(value, tuple):
            return not value if isinstance(value, bool) else _after(value, option)
        padded = value + (0,) * (seat - len(value))
        return (*padded[: seat - 1], _after(of_seat(value, seat), option), *padded[seat:])

    def changing(self, game: AnyGame, name: str, value: object) -> "Choices":
        choice = self.choice(game)
        others = {other: kept for other, kept in choice.changes.items() if other != name}
        unchanged = self.choosing(game, replace(choice, changes=others))
        if unchanged.value(game, name) == value:  # so that the preset gets its name back
            return unchanged
        return self.choosing(game, replace(choice, changes={**others, name: value}))

    def _bots_for(self, game: AnyGame) -> int:
        wanted = 0 if self.bots_unasked and game.brings_an_opponent else self.bots
        if self.rivals and len(self.people) == 1 and not game.brings_an_opponent:
            wanted = self.rivals
        return _bots_beside(self.who_plays(game), game, wanted)

    def _for_its_seats(self, setup: Setup) -> Setup:
        """Someone who has left takes their handicap with them, and people bring their teams."""
        last, options = max(setup.people + setup.bots, default=0), dict(setup.options)
        options |= {name: v[:last] for name, v in options.items() if isinstance(v, tuple)}
        if takes_the_players_teams(setup.game):
            chosen = getattr(setup.game.read_options(options), TEAMS)
            teams = [self.teams.get(s, of_seat(chosen, s)) for s in first_seats(last)]
            if any(teams) or chosen:
                options[TEAMS] = tuple(teams)
        return replace(setup, options=options)


def _bots_beside(people: tuple[Seat, ...], game: AnyGame, wanted: int) -> int:
    """Bots make up the numbers, and give way to people."""
    fewest, most = game.seats[0] - len(people), game.seats[-1] - len(people)
    return max(min(wanted, most), fewest, 0)


def _after(value: int | str, option: Option) -> int | str:
    steps: list[int | str] = list(option.steps)
    return steps[(steps.index(value) + 1) % len(steps)] if value in steps else steps[0]
