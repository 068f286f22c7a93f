"""Plays a player's seat. Beside a real copy it stands in for a person, and invents its entries."""

from buzzbox_engines.agent_p import agent, practice
from buzzbox_engines.agent_p.agent import Kind, P
from buzzbox_engines.agent_p.companion import END
from buzzbox_engines.agent_p.river import REROLL, STAND
from buzzbox_engines.agent_p.rules import ONWARD
from buzzbox_engines.agent_p.sight import Sight
from buzzbox_engines.agent_p.state import ROUNDS
from buzzbox_engines.agent_p.things import KEYSTONES, Beast, Thing
from buzzbox_engines.chance import Dice, dice_for
from buzzbox_engines.contract import BotSettings, Level, Thought
from buzzbox_engines.events import MS, Action

CARELESS_IN_TEN = {Level.EASY: 8, Level.NORMAL: 2, Level.HARD: 0}
# In tenths of a point. The map is a relic with its slots, gained and also denied to P.
WORTH = {Thing.MAP: 100, Thing.GADGET: 14, Thing.STAMINA: 9}
FITTING, SPARE, SHOT = 20, 9, 25
BEATS_P_IN_TEN = (4, 5, 6, 7, 7, 8)  # roughly, by the rerolls that can be paid for


def think(memory: BotSettings, sight: Sight) -> Thought[BotSettings]:
    world = sight.world
    if sight.viewer not in world.players or (world.options.river and not sight.choices):
        return Thought(memory)
    dice = dice_for(memory.seed, sight.steps)
    if not world.options.river:
        if sight.viewer != next(iter(world.players)):
            return Thought(memory)
        action = invented_entry(sight, dice)
    elif world.guided:
        action = practice.asked_of(world, sight.news, sight.viewer)
    elif dice.below(10) < CARELESS_IN_TEN[memory.level]:
        action = dice.pick(sight.choices)
    else:
        action = max(dice.shuffled(sight.choices), key=lambda action: action_value(sight, action))
    return Thought(memory, action, dice.between(1500, 3500) * MS)


def invented_entry(sight: Sight, dice: Dice) -> Action:
    if END in sight.choices and sight.world.round > ROUNDS:
        return END
    choices = [choice for choice in sight.choices if choice != END] or [ONWARD]
    counting = choices[0].name in tuple(Kind)
    return dice.pick(choices[:2] if counting else choices)


def action_value(sight: Sight, action: Action) -> int:
    stamina = sight.world.players[sight.viewer].health.stamina
    for_the_map = Kind.MAP in sight.news.prize
    match action:
        case Action("paddle" | "take-back", int(area)):
            return sum(prospect(sight, area, card) for card in sight.world.agent.deck)
        case Action("pick", str(thing)):
            return worth(sight, Thing(thing))
        case Action(Beast.SNAKE | Beast.CHAMELEON):
            return 10_000
        case Action(Beast.MONKEY):
            return 2 if for_the_map else 0
    if action in (REROLL, STAND):
        return 1 if action == STAND else 3 * (for_the_map or stamina > 3)
    return int(action.name != "no")


def worth(sight: Sight, thing: Thing) -> int:
    if thing not in KEYSTONES:
        return WORTH[thing]
    return FITTING if sight.world.players[sight.viewer].room_for(thing) > 0 else SPARE


def prospect(sight: Sight, area: int, card: int) -> int:
    """Returns what going to `area` is worth if P plays `card`."""
    world, seat = sight.world, sight.viewer
    things = sum(worth(sight, thing) for thing in world.areas[area])
    holding = world.holder == seat
    run = agent.chase(card, world.agent.stamina, seat, {seat: area}) if holding else None
    if run:
        loot = [t.kind for each in agent.looted(run, (area,)) for t in world.areas[each]]
        things -= SHOT * agent.after_taking(world.agent._replace(stamina=run.left), loot).gadgets
    if (run.reached if run else card) != area:
        return things + WORTH[Thing.MAP] if holding else things
    odds = BEATS_P_IN_TEN[min(world.players[seat].health.stamina, len(BEATS_P_IN_TEN) - 1)]
    return things // 3 + WORTH[Thing.MAP] * (world.holder in (seat, P)) * odds // 10
