"""Defines the world on Agent P's table, and the state of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from buzzbox_engines.agent_p.agent import Agent, Chase, Health, Kind, P, Roll, Who
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.things import KEYSTONES, Beast, Thing
from buzzbox_engines.contract import Cue
from buzzbox_engines.events import Action, Fact, Seat
from buzzbox_engines.views import Sound
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import Message

ROUNDS = 8
SLOTS_EACH = 2
RELIC_POINTS, KEYSTONE_POINTS = 3, 2


class Relic(NamedTuple):
    """Holds a relic's animal, and the keystones that fit its slots."""

    beast: Beast
    slots: tuple[Thing, ...]


class Player(NamedTuple):
    """Holds a player's health and everything that they own."""

    health: Health = Health()
    relics: int = 0
    rounds_held: int = 0  # the map, running
    played: tuple[int, ...] = ()  # the kayak cards that are out, latest last
    powers: tuple[Beast, ...] = ()  # of relics, not yet used
    slots: tuple[Thing, ...] = ()
    keystones: tuple[Thing, ...] = ()
    gems: int = 0
    fake_maps: int = 0

    def room_for(self, keystone: Thing) -> int:
        """Counts the free slots for a keystone. Below zero, that many are waiting for one."""
        return self.slots.count(keystone) - self.keystones.count(keystone)

    @property
    def matched(self) -> int:
        return sum(min(self.slots.count(k), self.keystones.count(k)) for k in KEYSTONES)


class World(NamedTuple):
    """Holds all that is on the table. Beside a real copy, only P, map and damage are known."""

    options: Options
    seed: int
    players: Mapping[Seat, Player]
    holder: Who
    agent: Agent = Agent()
    round: int = 0
    places: Mapping[Seat, int] = {}  # empty until the kayak cards are shown
    his_place: int | None = None
    areas: Mapping[int, tuple[Thing, ...]] = {}
    relic_deck: tuple[Relic, ...] = ()
    guided: bool = False  # it is the river's stacked game, in practice.py

    @property
    def still_in(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in self.players.items() if not player.health.out)

    def players_at(self, area: int | None) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.still_in if self.places.get(seat) == area)

    @property
    def map_place(self) -> int | None:
        return self.his_place if self.holder == P else self.places.get(self.holder)

    def can_use(self, seat: Seat, beast: Beast) -> bool:
        player = self.players[seat]
        if beast in (Beast.SNAKE, Beast.CHAMELEON) and not player.health.damage:
            return False
        if not self.options.river:  # which relics they have won is not known
            return player.relics > 0
        return beast in player.powers and (beast is not Beast.CHAMELEON or player.gems > 0)

    def score(self, who: Who) -> int:
        owner = self.agent if who == P else self.players[who]
        return RELIC_POINTS * owner.relics + KEYSTONE_POINTS * owner.matched + owner.gems


class Throw(NamedTuple):
    """Holds the dice that are on the table."""

    his: Roll | None
    rolls: Mapping[Seat, int] = {}
    gun: bool = False


class Moment(StrEnum):
    """Names what a screen is about, so that the TV and phones can act it out."""

    OPENING = auto()
    KAYAK = auto()  # the players choose their cards
    CARD = auto()  # P plays his
    CHASE = auto()
    LOOT = auto()  # P empties the areas at the ends of his chase
    ALONE = auto()  # a lone visitor takes everything
    SCRAMBLE = auto()
    ROLL = auto()  # a scramble's dice may still change
    RANKED = auto()
    PICKING = auto()
    PICKED = auto()
    FOUND_FAKE = auto()
    FOUND_RATIONS = auto()
    FOUND_GEM = auto()
    AIM = auto()
    TRADE = auto()  # P pays stamina for a gem and a shot
    SHOT = auto()
    DODGING = auto()
    DODGED = auto()
    WOUND = auto()
    HEAL = auto()
    FAKING = auto()
    FAKED = auto()
    RELIC = auto()
    SUM = auto()  # a guided game adds up its first relic
    TAKE_BACK = auto()
    ERRAND = auto()  # anything else that the companion asks or says
    OVER = auto()


class News(NamedTuple):
    """Describes what a screen says and shows."""

    text: Message
    to_move: Message | None = None  # what to move, beside a real copy
    areas: tuple[int, ...] = ()  # where it happens
    throw: Throw | None = None
    icon: Icon | None = None  # shown instead of the river
    sound: Sound | None = None
    struck: tuple[Seat, ...] = ()
    prize: tuple[Kind, ...] = ()  # of the scramble that is being rolled for
    # Only the TV and phones use the rest.
    moment: Moment = Moment.ERRAND
    cast: tuple[Who, ...] = ()  # whom it is about
    things: tuple[Thing | Kind, ...] = ()  # what was taken, or a new relic's slots
    beast: Beast | None = None
    chase: Chase | None = None


class Answer(NamedTuple):
    """Records which seat answered a question, and how."""

    seat: Seat
    action: Action


class Screen(NamedTuple):
    """Holds one thing to show: news, or with `choices` a question."""

    world: World
    news: News
    facts: tuple[Fact, ...]
    choices: Mapping[Seat, tuple[Action, ...]] = {}
    winners: tuple[Who, ...] | None = None


class Progress(NamedTuple):
    """Records how far a round has got, so that it can be run again with one more answer."""

    opening: World  # of the round that has got as far as a question
    answers: tuple[Answer, ...]
    screens: tuple[Screen, ...]  # since the last answer, up to that question or the end


@dataclass(frozen=True, slots=True)
class State:
    """Holds everything about a game in progress, secrets included."""

    progress: Progress
    secret: int  # where the cursors start, so that clicks do not give a kayak card away
    steps: int = 0
    history: tuple[Progress, ...] = ()  # what undo goes back to, latest last
    erred: tuple[Seat, ...] = ()  # in a guided game, those whose last answer was refused
    deadline_us: int | None = None
    cues: tuple[Cue, ...] = ()  # nothing here is against the clock
    racing: tuple[Seat, ...] = ()

    @property
    def screen(self) -> Screen:
        return self.progress.screens[0]

    @property
    def options(self) -> Options:
        return self.screen.world.options

    @property
    def winners(self) -> tuple[Who, ...] | None:
        return self.screen.winners
