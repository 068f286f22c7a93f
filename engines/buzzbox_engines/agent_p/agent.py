"""Holds P's rules, in the order of his rule sheet. Both modes play him by these alone."""

from collections.abc import Container, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Final, Literal, NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Seat

P: Final = "P"
Who = Seat | Literal["P"]

ROUNDS_TO_A_DECK = 3
FULL_STAMINA, STAMINA_TO_A_GADGET = 5, 3
CUBE_SPACES = (4, 1)  # where the first and the second hit put the damage cube
DEADLY_DAMAGE = 3
SOLO_STREAK = 3


class Kind(StrEnum):
    """Names a kind of thing that P can take, in the order in which he wants them."""

    MAP = "map"
    GADGET = "gadget"
    KEYSTONE = "keystone"
    STAMINA = "stamina"


class Agent(NamedTuple):
    """Holds P's deck and everything that he owns."""

    deck: tuple[int, ...] = ()
    stamina: int = 1
    gadgets: int = 0  # not yet fired
    gems: int = 0
    keystones: int = 0  # not yet on a relic
    relics: int = 0
    matched: int = 0


class Roll(NamedTuple):
    """Holds one roll of P's two dice."""

    d6: int
    d4: int

    @property
    def higher(self) -> int:
        return max(self)


class Chase(NamedTuple):
    """Records how far P paddled after the map's holder, and the stamina that it cost."""

    origin: int
    target: int
    reached: int
    stamina: int
    left: int


class Health(NamedTuple):
    """Holds a player's stamina and damage."""

    stamina: int = 0
    damage: int = 0
    uncapped: bool = False  # by a Snake, until the round ends

    @property
    def out(self) -> bool:
        return self.damage == DEADLY_DAMAGE


def d6(dice: Dice) -> int:
    return dice.between(1, 6)


def roll(dice: Dice) -> Roll:
    return Roll(d6(dice), dice.between(1, 4))


# The kayak and the chase


def shuffle_if_due(agent: Agent, round_number: int, areas: int, dice: Dice) -> Agent:
    if (round_number - 1) % ROUNDS_TO_A_DECK:
        return agent
    return agent._replace(deck=dice.shuffled(range(1, areas + 1)))


def play_card(agent: Agent) -> tuple[Agent, int]:
    return agent._replace(deck=agent.deck[1:]), agent.deck[0]


def chase(origin: int, stamina: int, holder: Who, places: Mapping[Seat, int]) -> Chase | None:
    if holder == P or places[holder] == origin:
        return None
    target = places[holder]
    steps = min(abs(target - origin), stamina)
    reached = origin + steps if target > origin else origin - steps
    return Chase(origin, target, reached, stamina, stamina - steps)


def looted(run: Chase, occupied: Container[int]) -> tuple[int, ...]:
    """Returns the areas that P empties. Those that he only passes through are left alone."""
    return tuple(area for area in dict.fromkeys((run.origin, run.reached)) if area not in occupied)


# Scrambles


def ranking(his: Roll, rolls: Mapping[Seat, int], players: Sequence[Seat]) -> tuple[Who, ...]:
    """Puts P among `players`, who come best first. He goes before any that he ties with."""
    ahead = sum(rolls[seat] > his.higher for seat in players)
    return (*players[:ahead], P, *players[ahead:])


def pick(offered: Sequence[Kind]) -> tuple[Kind, ...]:
    best = next(kind for kind in Kind if kind in offered)
    return (best,) * offered.count(best)


def after_taking(agent: Agent, things: Iterable[Kind]) -> Agent:
    for thing in things:
        agent = agent._replace(
            gadgets=agent.gadgets + (thing is Kind.GADGET),
            keystones=agent.keystones + (thing is Kind.KEYSTONE),
            stamina=agent.stamina + (thing is Kind.STAMINA),
        )
        if agent.stamina == FULL_STAMINA:
            left = FULL_STAMINA - STAMINA_TO_A_GADGET
            agent = agent._replace(stamina=left, gadgets=agent.gadgets + 1, gems=agent.gems + 1)
    return agent


# The end of a round


def end_of_round(agent: Agent, *, has_map: bool, slots_each: int) -> Agent:
    relics = agent.relics + has_map
    placed = min(agent.keystones, relics * slots_each - agent.matched)
    waiting, matched = agent.keystones - placed, agent.matched + placed
    return agent._replace(relics=relics, keystones=waiting, matched=matched)


def takes_a_card_back(players: int, rounds_held: int) -> bool:
    return players == 1 and rounds_held >= SOLO_STREAK


def may_come_back(played: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(played[:-1]))


# The machine gun, and what helps against him


def targets(holder: Who, players: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return players if holder == P else (holder,)


def hits(shot: Roll, *, hard: bool) -> bool:
    return shot.d6 <= shot.d4 if hard else shot.d6 < shot.d4


def cap(damage: int, *, soft: bool) -> int:
    """Returns the most stamina allowed. The cube blocks its space, or if `soft` those above."""
    return (FULL_STAMINA, *(space - (not soft) for space in CUBE_SPACES), 0)[damage]


def gain(health: Health, stamina: int, *, soft: bool) -> Health:
    total = health.stamina + stamina
    return health._replace(
        stamina=total if health.uncapped else min(total, cap(health.damage, soft=soft))
    )


def hurt(health: Health, *, soft: bool) -> Health:
    return gain(Health(health.stamina, health.damage + 1), 0, soft=soft)


def healed(health: Health, *, snake: bool) -> Health:
    """Heals one hit, by a Snake or a Chameleon. A stamina fills the space that the cube left."""
    damage = health.damage - 1
    return Health(health.stamina + 1, damage, uncapped=snake and damage == 0)


def after_the_round(health: Health, *, soft: bool) -> Health:
    return gain(health._replace(uncapped=False), 0, soft=soft)


def after_a_monkey(his: Roll, dice: Dice) -> Roll:
    return his._replace(d6=d6(dice))


def falls_for_a_fake_map(rolled: int) -> bool:
    return rolled % 2 == 0
