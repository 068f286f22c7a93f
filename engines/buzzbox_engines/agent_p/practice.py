"""Plays the two short rounds of the river's guided game, with everything stacked.

In the first, P chases the map and shoots its holder. In the second, the first player meets him,
pays for a reroll, picks the map and wins a relic.
"""

from collections.abc import Sequence

from buzzbox_engines.agent_p import art, encounters, river
from buzzbox_engines.agent_p.agent import Agent, Health
from buzzbox_engines.agent_p.runner import Runner
from buzzbox_engines.agent_p.state import (
    Beast,
    Moment,
    News,
    Options,
    Player,
    Relic,
    Thing,
    World,
)
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.words import say

STONES = (Thing.ROUND, Thing.SQUARE)
AREAS = {1: STONES, 2: STONES, 3: (), 4: (Thing.PEAKED,), 5: (Thing.GADGET,)}
FIRST_AREAS = (2, 1)  # for each player. P's 2 stamina take him only from area 5 to area 3
HIS_CARDS = (5, 4)
A_HIT, HIS_ROLL, LOW_ROLL, HIGH_ROLL, REROLLED = (1, 3), (4, 2), 2, 5, 6


class LoadedDice(Dice):
    """Rolls these numbers, in order."""

    def __init__(self, *rolls: int) -> None:
        super().__init__(0)
        self._rolls = iter(rolls)

    def between(self, low: int, high: int) -> int:
        return next(self._rolls)


def opening(options: Options, seats: Sequence[Seat]) -> World:
    return World(
        options,
        seed=0,
        players=dict.fromkeys(seats, Player(Health(river.FIRST_STAMINA))),
        holder=seats[-1],  # a lone learner's bot, if there is one, takes the hit
        agent=Agent(stamina=2),
        areas=AREAS,
        relic_deck=(Relic(Beast.MONKEY, STONES), Relic(Beast.BIRD, STONES)),
        guided=True,
    )


def play_round(runner: Runner) -> None:
    is_first = runner.world.round == 0
    if is_first:
        runner.show(river.THE_AIM)
        runner.dice = LoadedDice(*A_HIT)
    else:
        others = [HIGH_ROLL] * (len(runner.world.players) - 1)
        runner.dice = LoadedDice(*HIS_ROLL, LOW_ROLL, *others, REROLLED)
    encounters.begin_round(runner)
    card = HIS_CARDS[runner.world.round - 1]
    runner.change(agent=runner.world.agent._replace(deck=(card,)))
    river.play_the_cards(runner)
    river.award_the_relic(runner)
    if not is_first:
        text = say("A relic is 3\u00a0points, and a keystone that fits it is 2")
        runner.show(News(text, icon=art.AGENT, moment=Moment.OPENING))
        river.finish(runner)
    river.return_cards(runner)


def asked_of(world: World, news: News, seat: Seat) -> Action:
    """Returns the answer that the story needs. Any other is refused, and the tip says why."""
    place = list(world.players).index(seat)
    if news.moment is Moment.KAYAK:
        return Action("paddle", FIRST_AREAS[place] if world.round == 1 else HIS_CARDS[1])
    if news.throw:
        return river.REROLL if news.throw.rolls[seat] == LOW_ROLL else river.STAND
    return Action("pick", Thing.MAP)
