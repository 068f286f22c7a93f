"""The lobby's state, and what each of its actions does."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.session.setup import SchoolClass, Setup
from buzzbox_engines.contract import Level, Preset
from buzzbox_engines.events import MS, Action, Seat, clockwise_from
from buzzbox_engines.options import Option, Value, of_seat, options_of
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import game_named

MOST_BOTS = 7
NARROWER_BANDS_US = (None, 1 * MS, 100)


@dataclass(frozen=True)
class Choice:
    """How one game is set up: a preset, or none, and what has been changed since."""

    preset: Preset | None
    changes: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Lobby:
    capabilities: Capabilities
    people: tuple[Seat, ...] = ()
    bots: int = 0
    level: Level = Level.NORMAL
    choices: Mapping[str, Choice] = field(default_factory=dict)
    widest_band_us: int | None = None  # where the host has narrowed it
    bots_unasked: bool = False  # they are only company, until someone adds or removes one
    classes: tuple[SchoolClass, ...] = ()

    def choice(self, game: AnyGame) -> Choice:
        """Until one is made, it is the shortest preset that this box can play."""
        if choice := self.choices.get(game.id):
            return choice
        choices = [Choice(preset) for preset in game.presets]
        setups = (self.choosing(game, each).setup(game) for each in choices)
        fitting = (
            c for c, s in zip(choices, setups, strict=True) if not s.missing(self.capabilities)
        )
        return next(fitting, choices[0])

    def choosing(self, game: AnyGame, choice: Choice) -> "Lobby":
        return replace(self, choices={**self.choices, game.id: choice})

    def bots_for(self, game: AnyGame) -> int:
        wanted = 0 if self.bots_unasked and game.brings_an_opponent else self.bots
        return _bots_beside(self.people, game, wanted)

    def setup(self, game: AnyGame, starter: Seat | None = None) -> Setup:
        """If more have joined than it takes, the starter plays, with the next seats clockwise."""
        order = (
            clockwise_from(self.people, starter)
            if starter and starter in self.people
            else self.people
        )
        choice, people = self.choice(game), tuple(sorted(order[: game.seats[-1]]))
        options = {**(choice.preset.options if choice.preset else {}), **choice.changes}
        setup = Setup.fitted(
            self.capabilities, game, options, people, self.bots_for(game), self.level
        )
        setup = replace(setup, bots=()) if setup.needs.no_bots else setup
        # Someone who has left takes their handicap or their team with them.
        last = max(setup.people + setup.bots)
        trimmed = {name: v[:last] for name, v in setup.options.items() if isinstance(v, tuple)}
        return replace(setup, options={**setup.options, **trimmed})

    def lesson(self, game: AnyGame, school_class: SchoolClass | None) -> Setup:
        """A teacher who has pressed one key wants every seat. Joining at several picks those."""
        picked = len(self.people) > 1 or not self.capabilities.guests.isdisjoint(self.people)
        picked |= self.capabilities.one_terminal and bool(self.people)
        seats = (
            self.people
            if picked
            else tuple(sorted(self.capabilities.keys.keys() - self.capabilities.guests))
        )
        setup = replace(self, people=seats, bots=0).setup(game)
        return replace(setup, school_class=school_class)

    def up_to_date(self, setup: Setup) -> Setup:
        """With its class as it is now, which may be with nobody in it."""
        if (then := setup.school_class) is None:
            return setup
        now = next((each for each in self.classes if each.id == then.id), then._replace(pupils=()))
        return replace(setup, school_class=now)

    def has_lost_a_pupil(self, setup: Setup) -> bool:
        then, now = (each.school_class for each in (setup, self.up_to_date(setup)))
        return bool(then and now and {p.id for p in then.pupils} - {p.id for p in now.pupils})

    def rematches(self, setup: Setup) -> tuple[Setup, ...]:
        """With whoever has come and without phones that have gone, or else as it was."""
        stayed = (s for s in setup.people if s not in self.capabilities.guests)
        people = tuple(sorted({*stayed, *self.people}))
        if setup.school_class or people in ((), setup.people):
            return (self.up_to_date(setup),)
        bots = _bots_beside(people, setup.game, len(setup.bots))
        afresh = Setup.fitted(
            self.capabilities, setup.game, setup.options, people, bots, setup.level
        )
        return afresh, setup

    def value(self, game: AnyGame, name: str) -> Value:
        value: Value = getattr(game.read_options(self.setup(game).options), name)
        return value


def _bots_beside(people: tuple[Seat, ...], game: AnyGame, wanted: int) -> int:
    """Bots make up the numbers, and give way to people."""
    fewest, most = game.seats[0] - len(people), game.seats[-1] - len(people)
    return max(min(wanted, most), fewest, 0)


def step(lobby: Lobby, seat: Seat, action: Action) -> Lobby:
    """An action's value is a path, such as `slowest/handicap_ms/2`."""
    match action.name, str(action.value).split("/"):
        case "join", _:
            return replace(lobby, people=tuple(sorted({*lobby.people, seat})))
        case "leave", _:
            return replace(lobby, people=tuple(other for other in lobby.people if other != seat))
        case "add-bot" | "remove-bot" as change, [game_id]:
            bots = lobby.bots_for(game_named(game_id)) + (1 if change == "add-bot" else -1)
            return replace(lobby, bots=min(max(bots, 0), MOST_BOTS), bots_unasked=False)
        case "level", _:
            return replace(lobby, level=Level((lobby.level + 1) % len(Level)))
        case "band", _:
            following = NARROWER_BANDS_US.index(lobby.widest_band_us) + 1
            return replace(lobby, widest_band_us=(*NARROWER_BANDS_US, None)[following])
        case "preset", [game_id, preset_id]:
            game = game_named(game_id)
            return lobby.choosing(game, Choice(game.preset(preset_id)))
        case "option", [game_id, name, *which_seat]:
            return _change_option(lobby, game_named(game_id), name, which_seat)
    return lobby


def _change_option(lobby: Lobby, game: AnyGame, name: str, which_seat: list[str]) -> Lobby:
    option, value = options_of(game.options)[name], lobby.value(game, name)
    changed: object
    if isinstance(value, tuple):
        seat = Seat(int(which_seat[0]))
        padded = value + (0,) * (seat - len(value))
        changed = (*padded[: seat - 1], _after(of_seat(value, seat), option), *padded[seat:])
    else:
        changed = not value if isinstance(value, bool) else _after(value, option)
    choice = lobby.choice(game)
    others = {other: kept for other, kept in choice.changes.items() if other != name}
    unchanged = lobby.choosing(game, replace(choice, changes=others))
    if unchanged.value(game, name) == changed:  # so that the preset gets its name back
        return unchanged
    return lobby.choosing(game, replace(choice, changes={**others, name: changed}))


def _after(value: int | str, option: Option) -> int | str:
    steps: list[int | str] = list(option.steps)
    return steps[(steps.index(value) + 1) % len(steps)] if value in steps else steps[0]
