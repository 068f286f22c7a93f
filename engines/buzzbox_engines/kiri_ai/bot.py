"""Plays a samurai. It weighs each play against all that the other could hold, one clash ahead."""

from collections import Counter
from collections.abc import Iterable

from buzzbox_engines.chance import dice_for
from buzzbox_engines.contract import BotSettings, Level, Thought
from buzzbox_engines.events import MS
from buzzbox_engines.kiri_ai import classic, stances
from buzzbox_engines.kiri_ai.duel import Card, Field, Pair, Play
from buzzbox_engines.kiri_ai.rules import STARTS, action_for, choices
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.kiri_ai.state import Phase, Samurai

WHIMS_IN_TEN = {Level.EASY: 7, Level.NORMAL: 3, Level.HARD: 0}
WON, LIFE, EDGE, ATTACK_IN_HAND = 1000, 200, 120, 45
SPECIAL = {Card.LIGHTNING: 130, Card.DODGE: 30, Card.KESA: 20, Card.ZAN_TETSU: 20, Card.COUNTER: 10}
THREAT = 40
UNPREDICTABLE_BY = 12  # plays this close in worth are picked between at random


def think(memory: BotSettings, sight: Sight) -> Thought[BotSettings]:
    mine = sight.mine
    if (
        not mine
        or sight.phase not in (Phase.PLACING, Phase.CHOOSING)
        or sight.seen[sight.side].ready
    ):
        return Thought(memory)
    dice = dice_for(memory.seed, 2 * sight.turn + len(mine.chosen))
    delay_us = dice.between(700, 1800) * MS
    if sight.phase is Phase.PLACING:
        return Thought(memory, dice.pick(tuple(STARTS)), delay_us)
    plays = tuple(play for _, play in choices(mine, in_classic=sight.classic).values())
    if sight.teaching:
        play = sight.teaching.wanted[len(mine.chosen)]
    elif dice.below(10) < WHIMS_IN_TEN[memory.level]:
        play = dice.pick(plays)
    else:
        weigh = weigh_classic if sight.classic else weigh_stances
        worths = weigh(sight, mine, dict.fromkeys(plays))
        play = max(plays, key=lambda each: worths[each] + dice.below(UNPREDICTABLE_BY))
    return Thought(memory, action_for(mine, play, in_classic=sight.classic), delay_us)


def paired(sight: Sight, mine: Play, theirs: Play) -> Pair[Play]:
    return (theirs, mine) if sight.side else (mine, theirs)


def lead(field: Field, side: int) -> int:
    mine, theirs = field.lives[side], field.lives[1 - side]
    return LIFE * (mine - theirs) if mine and theirs else WON if mine else -WON


def weigh_classic(sight: Sight, mine: Samurai, plays: Iterable[Play]) -> dict[Play, int]:
    side, them = sight.side, sight.seen[1 - sight.side]
    unseen = (
        Counter([them.announced]) if them.announced else Counter(classic.DECK) - Counter(them.spent)
    )
    answers = {
        answer: copies * 4 // len(classic.plays_of(card))
        for card, copies in unseen.items()
        for answer in classic.plays_of(card)
    }

    def worth(play: Play, answer: Play) -> int:
        clash = classic.clash(sight.field, paired(sight, play, answer), sight.starter)
        if not any(clash.after.lives):
            return {side: WON, None: 0}.get(sight.wins_a_double_fall, -WON)
        if not all(clash.after.lives):
            return lead(clash.after, side)
        edge = classic.clean_hitter(clash) if sight.edge is None else sight.edge
        attacks = sum(card in classic.ATTACKS for card in mine.hand) - (
            play.card in classic.ATTACKS
        )
        # Close in with a hand full of attacks, and keep away without.
        eagerness = ATTACK_IN_HAND * (attacks - clash.after.lives[1 - side] + 1) // 2
        return (
            lead(clash.after, side)
            + {side: EDGE, None: 0}.get(edge, -EDGE)
            + ATTACK_IN_HAND * attacks
            + eagerness * min(max(classic.REACH + 2 - clash.after.distance, 0), 2)
            - SPECIAL.get(play.card, 0)
        )

    total = sum(answers.values())
    return {p: sum(worth(p, a) * odds for a, odds in answers.items()) // total for p in plays}


def weigh_stances(sight: Sight, mine: Samurai, plays: Iterable[Play]) -> dict[Play, int]:
    side, them = sight.side, sight.seen[1 - sight.side]
    my_special = next(card for card in (*mine.hand, *mine.gone) if card in stances.SPECIALS)
    specials = [card for card in stances.SPECIALS if card is not my_special and not them.spent]
    answers = {
        answer: 1 if card in specials else 2
        for card in (*stances.HAND, *specials)
        if card is not them.locked
        for answer in stances.plays_of(card)
    }
    fields = Counter({sight.field: 1})
    for first in mine.chosen:
        fields = Counter()
        for answer, odds in answers.items():
            fields[stances.clash(sight.field, paired(sight, first, answer)).after] += odds

    def worth(field: Field, play: Play, answer: Play) -> int:
        after = (
            stances.clash(field, paired(sight, play, answer)).after if all(field.lives) else field
        )
        return lead(after, side) + THREAT * threat(after, side) - SPECIAL.get(play.card, 0)

    likeliest = fields.most_common(3)
    total = sum(answers.values()) * sum(chance for _, chance in likeliest)
    return {
        play: sum(
            worth(field, play, answer) * odds * chance
            for field, chance in likeliest
            for answer, odds in answers.items()
        )
        // total
        for play in plays
    }


def threat(field: Field, side: int) -> int:
    """Returns how well placed this side is to strike next, less how well the other is."""
    ready = [
        2 if stances.stance_of(field, each) is stances.HEAVEN else 1 for each in (side, 1 - side)
    ]
    return 2 * (field.distance in (0, ready[0])) - (field.distance in (0, ready[1]))
