"""All that is on the table. Beside a real copy, the box knows only P, the map and the damage."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from buzzbox_engines.agent_p.agent import Agent, Health, Kind, P, Who
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.events import Seat

ROUNDS = 8
SLOTS_EACH = 2
RELIC_POINTS, KEYSTONE_POINTS = 3, 2


class Thing(StrEnum):
    """A panel has no colours, so keystones come in three shapes."""

    MAP = "map"
    GADGET = "gadget"
    ROUND = "round"
    SQUARE = "square"
    PEAKED = "peaked"
    STAMINA = "stamina"

    @property
    def kind(self) -> Kind:
        return Kind.KEYSTONE if self in KEYSTONES else Kind(self.value)


KEYSTONES = (Thing.ROUND, Thing.SQUARE, Thing.PEAKED)


class Beast(StrEnum):
    CHAMELEON = "chameleon"
    SNAKE = "snake"
    MONKEY = "monkey"
    BIRD = "bird"


class Relic(NamedTuple):
    beast: Beast
    slots: tuple[Thing, ...]


class Player(NamedTuple):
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
        """Below zero, that many are waiting for a slot."""
        return self.slots.count(keystone) - self.keystones.count(keystone)

    @property
    def matched(self) -> int:
        return sum(min(self.slots.count(k), self.keystones.count(k)) for k in KEYSTONES)


class World(NamedTuple):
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
        hoard = self.agent if who == P else self.players[who]
        return RELIC_POINTS * hoard.relics + KEYSTONE_POINTS * hoard.matched + hoard.gems
