"""Plays the two short rounds of the river's guided game, with everything stacked.

In the first, the first player keeps the map, and wins a relic that their keystones fit. In the
second they meet P, pay for a reroll and pick the map, and he shoots and misses.
"""

from collections.abc import Sequence

from buzzbox_engines.agent_p import encounters, river
from buzzbox_engines.agent_p.agent import Agent, Health
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.runner import Runner
from buzzbox_engines.agent_p.state import Moment, News, Player, Relic, World
from buzzbox_engines.agent_p.things import Beast, Thing
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.words import say

SLOTS = (Thing.ROUND, Thing.SQUARE)
AREAS = {1: (Thing.PEAKED,), 2: SLOTS, 3: (), 4: (), 5: ()}
FIRST_AREAS = (2, 1)  # for each player. P's 2 stamina take him only from area 5 to area 3
HIS_FIRST_CARD, MEETING_AREA = 5, 3
HIS_ROLL, LOW_ROLL, OTHER_ROLL, REROLLED, A_MISS = (4, 1), 2, 3, 6, (5, 2)
THE_SUM = say("Relic 3 + stones 2+2 = 7")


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
        holder=seats[0],
        agent=Agent(stamina=2),
        areas=AREAS,
        relic_deck=(Relic(Beast.BIRD, SLOTS), Relic(Beast.MONKEY, (Thing.PEAKED, Thing.ROUND))),
        guided=True,
    )


def play_round(runner: Runner) -> None:
    if runner.world.round == 0:
        runner.show(river.THE_AIM)
        play_with_his_card(runner, HIS_FIRST_CARD)
        runner.show(runner.screens[-1].news._replace(text=THE_SUM, sound=None, moment=Moment.SUM))
    else:
        others = [OTHER_ROLL] * (len(runner.world.players) - 1)
        runner.dice = LoadedDice(*HIS_ROLL, LOW_ROLL, *others, REROLLED, *A_MISS)
        river.set_area(runner, MEETING_AREA, (Thing.GADGET,))
        play_with_his_card(runner, MEETING_AREA)
        river.finish(runner)
    river.return_cards(runner)


def play_with_his_card(runner: Runner, card: int) -> None:
    encounters.begin_round(runner)
    runner.change(agent=runner.world.agent._replace(deck=(card,)))
    river.play_the_cards(runner)
    river.award_the_relic(runner)


def asked_of(world: World, news: News, seat: Seat) -> Action:
    """Returns the answer that the story needs. Any other is refused, and the tip says why."""
    place = list(world.players).index(seat)
    if news.moment is Moment.KAYAK:
        return Action("paddle", FIRST_AREAS[place] if world.round == 1 else MEETING_AREA)
    if news.throw:
        return river.REROLL if news.throw.rolls[seat] == LOW_ROLL else river.STAND
    return Action("pick", Thing.MAP)
