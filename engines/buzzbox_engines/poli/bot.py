"""Plays a seat. It collects one spice, ships before it is robbed, and raids at random times."""

from typing import NamedTuple

from buzzbox_engines.chance import Dice, dice_for
from buzzbox_engines.contract import Level, Thought
from buzzbox_engines.events import MS, SECOND, Action
from buzzbox_engines.poli import raids
from buzzbox_engines.poli.cards import (
    ACTION_CARDS,
    SPICES,
    Card,
    largest_shipment,
    points,
    usefulness,
)
from buzzbox_engines.poli.rules import best_swap, ship_from
from buzzbox_engines.poli.sight import RaidSight, Sight
from buzzbox_engines.poli.state import Stage, Task

REACTION_US = {Level.EASY: 1300 * MS, Level.NORMAL: 750 * MS, Level.HARD: 450 * MS}
NOTICING_US = {Level.EASY: 3500 * MS, Level.NORMAL: 1800 * MS, Level.HARD: 700 * MS}  # the mean
PONDERING_MS = {Level.EASY: (4000, 9000), Level.NORMAL: (2500, 6000), Level.HARD: (1200, 3000)}
RAIDS_PER_FUMBLE = {Level.EASY: 5, Level.NORMAL: 10, Level.HARD: 30}
SHIPS_AT = {Level.EASY: 3, Level.NORMAL: 4, Level.HARD: 6}
TIP_US = 3500 * MS

Plan = tuple[Action | None, int]


class Memory(NamedTuple):
    """Holds the bot's level and seed, and whether it has fumbled a gesture."""

    level: Level
    seed: int
    fumbled: int = 0  # the last raid in which it was locked out


def think(memory: Memory, sight: Sight) -> Thought[Memory]:
    raid = sight.raid
    if raid and sight.locked:
        memory = memory._replace(fumbled=raid.number)
    if sight.viewer not in sight.shipments or (raid and raid.stage in (Stage.VOID, Stage.TIMES)):
        return Thought(memory)
    if raid and raid.awaited:
        return Thought(memory, *answer(memory, sight, raid))
    if raid and raid.victim and raid.user == sight.viewer:
        dice = dice_for(memory.seed, -raid.number)
        return Thought(memory, seizure(sight, raid, dice), 1500 * MS)
    if sight.lesson:
        return Thought(memory, *as_asked(sight, sight.lesson.tasks.get(sight.viewer)))
    if sight.peek:
        return Thought(memory, Action("seen"), 1 * SECOND)
    return Thought(memory, *trade(memory, sight, dice_for(memory.seed, sight.turns)))


def answer(memory: Memory, sight: Sight, raid: RaidSight) -> Plan:
    if sight.locked or not raid.shown:
        return None, 0
    dice, usual_us = dice_for(memory.seed, -raid.number), REACTION_US[memory.level]
    if memory.fumbled == raid.number:
        return Action("gesture", raid.card), usual_us // 2
    delay_us = usual_us + dice.exponential(
        usual_us // 2 if raid.loud else NOTICING_US[memory.level]
    )
    # A guided round refuses a wrong gesture with no lockout, so the bot would never try again.
    fumbles = dice.one_in(RAIDS_PER_FUMBLE[memory.level]) and not sight.lesson
    card = dice.pick(sight.options.action_cards) if fumbles else raid.card
    return Action("gesture", card), delay_us


def seizure(sight: Sight, raid: RaidSight, dice: Dice) -> Action:
    shipments = sight.shipments[raid.victim or raid.user]
    if shipments and not dice.one_in(3):
        place = max(range(len(shipments)), key=lambda at: points(shipments[at]))
        return raids.open_action(
            place, max(shipments[place], key=lambda c: usefulness(c, sight.hand))
        )
    if raid.victims_cards > 3 and dice.one_in(2):
        spices = (card for card in sight.options.kinds if card in SPICES)
        return raids.name_action(max(spices, key=sight.hand.count))
    return raids.AT_RANDOM


def as_asked(sight: Sight, task: Task | None) -> Plan:
    """Does its part in a guided round, slowly enough for the tip about it to be read."""
    match task:
        case Task.SWAP:
            return best_swap(sight.hand, None, sight.sandbox), TIP_US
        case Task.SHIP:
            return ship_from(sight.hand, largest_shipment(sight.hand)), TIP_US
        case Task.RAID:
            return Action("announce", next(c for c in sight.hand if c in ACTION_CARDS)), TIP_US
    return None, 0


def trade(memory: Memory, sight: Sight, dice: Dice) -> Plan:
    hand, level = sight.hand, memory.level
    delay_us = dice.between(*PONDERING_MS[level]) * MS
    springs, announces, tastes = dice.one_in(4), dice.one_in(3), dice.one_in(5)
    if sight.turn == sight.viewer:
        best = largest_shipment(hand)
        if len(best) >= SHIPS_AT[level]:
            return ship_from(hand, best), 1200 * MS
        return (Action("end-turn") if sight.deck and not sight.turn_is_done else None), 1500 * MS
    if swap := best_swap(hand, sight.offer, sight.sandbox):
        return swap, delay_us
    card = next((card for card in hand if card in ACTION_CARDS), None)
    if card and springs and not sight.raid:
        silent = (card is Card.DOG or sight.options.quiet) and not announces
        return Action("sneak" if silent else "announce", card), delay_us // 2
    spare = next((c for c in (Card.CHILI, Card.NORI, Card.GINGER) if hand.count(c) == 1), None)
    if spare and tastes:
        other = dice.pick([seat for seat in sight.shipments if seat != sight.viewer])
        return Action("peek", other) if spare is Card.GINGER else Action(
            "taste", spare
        ), delay_us // 2
    return None, 0
