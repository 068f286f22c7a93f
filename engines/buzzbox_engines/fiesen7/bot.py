"""Plays a seat. It keeps the count and the turn in its head, and now and then loses them."""

from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level, Thought
from buzzbox_engines.events import HOST, MS, Action, Seat, seat_after
from buzzbox_engines.fiesen7.cards import HIGHEST, Call, Card, Played, mistake_in, say_action
from buzzbox_engines.fiesen7.sight import Sight, Top
from buzzbox_engines.fiesen7.state import Phase

CARDS_PER_SLIP = {Level.EASY: 10, Level.NORMAL: 25, Level.HARD: 80}
PACE_MS = {Level.EASY: (1000, 1600), Level.NORMAL: (750, 1200), Level.HARD: (600, 800)}
BLURT_US = 300 * MS  # sooner than any bot's flip
RECAP_US = 4000 * MS  # for people to read it
TEACHING_US = 3500 * MS  # in a guided round, for people to read the tip about its move
BETWEEN_TAPS_US = 180 * MS
FLIPS = {"keys": Action("key", 0), "taps": Action("tap"), "aloud": Action("flip")}

Plan = tuple[Action | None, int]
WAIT: Plan = (None, 0)


class Slip(Enum):
    """Names a mistake that the bot has decided to make."""

    WRONG_CALL = auto()
    FREEZE = auto()
    JUMP = auto()
    ACCUSE = auto()


class Memory(NamedTuple):
    """Holds what the bot remembers of the round, and the mistake that it will make next."""

    level: Level
    seed: int
    flips: int = 0
    top: Played | None = None
    slip: Slip | None = None  # the one it will make on this card


def think(memory: Memory, sight: Sight) -> Thought[Memory]:
    if sight.viewer == HOST:
        return Thought(memory)
    if sight.top is None:
        memory = memory._replace(top=None, slip=None)
    elif sight.flips != memory.flips:
        memory = count(memory, sight, sight.top)
    # The same rolls until the next flip, so that the bot keeps its mind as the screen changes.
    return Thought(memory, *plan(memory, sight, Dice(memory.seed)))


def count(memory: Memory, sight: Sight, top: Top) -> Memory:
    dice, odds = Dice(memory.seed + 1), CARDS_PER_SLIP[memory.level]
    position = memory.top.position + memory.top.card.counts if memory.top else 0
    played, seats = Played(top.seat, top.card, position), tuple(sight.stacks)
    slip = None
    if sight.viewer == top.seat and dice.below(10 * odds) < 6:
        slip = Slip.FREEZE if dice.one_in(6) else Slip.WRONG_CALL
    elif sight.viewer == follower(played, sight):
        slip = Slip.FREEZE if dice.one_in(10 * odds) else None
    elif dice.below(10 * odds * (len(seats) - 1)) < 3:
        slip = Slip.JUMP
    if sight.options.mode == "aloud" and not slip and dice.one_in(6 * odds * len(seats)):
        slip = Slip.ACCUSE
    return Memory(memory.level, dice.word(), sight.flips, played, None if sight.teaching else slip)


def follower(played: Played, sight: Sight) -> Seat:
    return seat_after(tuple(sight.stacks), played.seat, played.card.counts)


def plan(memory: Memory, sight: Sight, dice: Dice) -> Plan:
    me, top, slip, options = sight.viewer, memory.top, memory.slip, sight.options
    pace_us = min(dice.between(*PACE_MS[memory.level]), (options.clock_ms or 3000) // 2) * MS
    if sight.teaching:
        pace_us = TEACHING_US
    if me == sight.leader:
        return FLIPS[options.mode], pace_us + 500 * MS
    if sight.recap and me == sight.recap.due:
        return Action("ready"), RECAP_US
    if sight.disputed and me == sight.disputed[-1].seat:
        return own_up(sight.disputed[-1], sight.sound), 1500 * MS
    if not top or not sight.top or sight.unseen:
        return WAIT
    if sight.phase is Phase.WORD and me == top.seat:
        return Action("word", dice.below(3)), pace_us
    if sight.phase not in (Phase.FLIP, Phase.CALL, Phase.LAST_CARD):
        return WAIT
    dither_us = (options.clock_ms + 500) * MS if slip is Slip.FREEZE else 0
    right = top.right_call(sight.sound)
    if me == top.seat and sight.top.said is None and (right or slip is Slip.WRONG_CALL):
        said = wrong_call(top, sight, dice) if slip is Slip.WRONG_CALL else right
        return make_call(said, sight, pace_us + dither_us if right else BLURT_US)
    misheard = sight.top.said not in (None, right) or slip is Slip.ACCUSE
    if options.mode == "aloud" and me != top.seat and misheard:
        return Action("accuse", sight.flips), dice.between(350, 550) * MS
    if sight.phase is not Phase.FLIP or (sight.teaching and sight.teaching.reading):
        return WAIT
    if me == follower(top, sight):
        return FLIPS[options.mode], pace_us + dither_us + (
            400 * MS if options.mode == "aloud" else 0
        )
    return (FLIPS[options.mode], BLURT_US) if slip is Slip.JUMP else WAIT


def wrong_call(top: Played, sight: Sight, dice: Dice) -> Call:
    right = top.right_call(sight.sound)
    if sight.choices:
        return dice.pick([call for call in sight.choices if call != right])
    if top.card not in (Card.SINGLE, Card.DOUBLE):
        return top.numbers
    return top._replace(position=top.position + dice.pick((-1, 1))).numbers


def make_call(said: Call, sight: Sight, delay_us: int) -> Plan:
    if sight.options.mode == "keys":
        lost_count = said not in sight.choices
        return Action("key", 0 if lost_count else sight.choices.index(said)), delay_us
    if sight.options.mode == "aloud":
        return say_action(said), BLURT_US
    if isinstance(said[-1], str):
        return Action("cough", sight.flips), delay_us
    if sight.taps >= min(said[-1], HIGHEST):
        return WAIT
    return Action("tap"), BETWEEN_TAPS_US if sight.taps else delay_us


def own_up(played: Played, sound: str) -> Action:
    right = played.right_call(sound)
    if played.said is None or played.said == right:
        return Action("confirm", "right")
    return Action("confirm", mistake_in(played.said, right))
