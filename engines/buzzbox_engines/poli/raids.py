"""Runs a raid, from the laying of an action card to the seizure."""

from collections import Counter
from dataclasses import replace

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, SECOND, Act, Action, Fact, Seat, clockwise_from, fact
from buzzbox_engines.poli.cards import KINDS, NAMES, SPICES, Card, Cards, points, score, without
from buzzbox_engines.poli.state import CUE_IDS_A_RAID, UNHURRIED_US, Move, Raid, Stage, State
from buzzbox_engines.race import Race
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import Message, in_a_list, say

CLASH_US = 250 * MS
WRONG_GESTURE_LOCK_US = 1 * SECOND
NO_CARD_LOCK_US = 5 * SECOND
NOTICE_US = 2500 * MS
SEIZE_WITHIN_US = 15 * SECOND
AT_RANDOM = Action("seize")


def name_action(card: Card) -> Action:
    return Action("name", card)


def open_action(place: int, card: Card) -> Action:
    return Action("open", f"{place} {card}")


def lay(state: State, seat: Seat, card: Card, at_us: int, *, loud: bool) -> Outcome[State]:
    if card not in state.hands[seat] or not (loud or card is Card.DOG or state.options.quiet):
        return Outcome(state)
    raid = state.raid
    if raid is None:
        others = clockwise_from(state.seats, seat)[1:]
        raid = Raid(
            seat, card, loud, at_us + CLASH_US, Race(others, cue_us=0), unhurried=bool(state.lesson)
        )
        return Outcome(replace(state.with_hand(seat, loses=(card,)), raid=raid))
    if raid.stage is Stage.LAID:
        state = replace(state.with_hand(raid.user, gains=(raid.card,)), raid=None)
        state = state.recording(Move("clash", raid.user, other=seat))
        clash = fact("clash", seats=(raid.user, seat), cards=(raid.card, card))
        return Outcome(state.telling("clash", say("Two at once: both go back")), (clash,))
    state = replace(state.with_hand(seat, loses=(card,)), discards=(*state.discards, card))
    state = replace(state, raid=replace(raid, wasted=(*raid.wasted, seat)))
    state = state.telling(
        # Translators: they played a raid card during another raid, and lose it.
        "late",
        say("{who} wastes a {card}", who=seat_name(seat), card=NAMES[card]),
    )
    return Outcome(state, (fact("late", seat=seat, card=card),))


def move_on(state: State, raid: Raid, at_us: int) -> Outcome[State]:
    match raid.stage:
        case Stage.LAID | Stage.VOID:
            started: tuple[Fact, ...] = ()
            if raid.stage is Stage.LAID:
                started = (fact("raid", user=raid.user, card=raid.card),)
            raid = replace(raid, stage=Stage.RACING, number=state.raids + 1, void_reason=None)
            return Outcome(replace(state, raid=raid, raids=raid.number), started)
        case Stage.RACING:
            losers = raid.verdict.losers
            victim = next(seat for seat in raid.race.seats if seat in losers)  # these run clockwise
            raid = replace(raid, stage=Stage.TIMES, until_us=at_us + NOTICE_US, victim=victim)
            slowest = fact("slowest", seat=victim, times_us=raid.verdict.times_us)
            return Outcome(replace(state, raid=raid), (slowest,))
        case Stage.TIMES:
            until_us = at_us - NOTICE_US + (UNHURRIED_US if raid.unhurried else SEIZE_WITHIN_US)
            return Outcome(
                replace(state, raid=replace(raid, stage=Stage.SEIZING, until_us=until_us))
            )
    return seize(state, raid, AT_RANDOM)


def on_cue_shown(state: State, raid: Raid, cue: int, at_us: int) -> State:
    seats = raid.race.seats if raid.loud else (Seat(cue % CUE_IDS_A_RAID),)
    shown_us = {**raid.shown_us, **dict.fromkeys(seats, at_us)}
    return replace(state, raid=replace(raid, shown_us=shown_us))


def void(state: State, raid: Raid, reason: Message, at_us: int) -> Outcome[State]:
    afresh = Raid(
        raid.user, raid.card, raid.loud, at_us + NOTICE_US, Race(raid.race.seats, cue_us=0)
    )
    afresh = replace(afresh, stage=Stage.VOID, void_reason=reason, wasted=raid.wasted)
    state = replace(state, raid=replace(afresh, unhurried=raid.unhurried))
    return Outcome(replace(state, locked_until_us={}), (fact("void", reason=str(reason)),))


def gesture(state: State, act: Act, card: Card) -> Outcome[State]:
    seat, at_us, raid, counted = act.seat, act.at_us, state.raid, False
    if seat in state.locked_until_us or (raid and (seat == raid.user or raid.stage is Stage.VOID)):
        pass
    elif raid is None or seat not in raid.shown_us or act.made_us < raid.shown_us[seat]:
        state = lock(state, seat, at_us + NO_CARD_LOCK_US)
    elif raid.stage is Stage.RACING and raid.race.waits_for(seat):
        counted = card is raid.card and at_us <= raid.last_chance_us(seat)
        if counted:
            race = raid.race.pressed(seat, at_us, act.band_us)
            state = replace(state, raid=replace(raid, race=race))
        elif card is not raid.card:
            state = lock(state, seat, at_us + WRONG_GESTURE_LOCK_US, raid.card)
    return Outcome(state, (fact("gesture", seat=seat, gesture=card, counted=counted),))


def lock(state: State, seat: Seat, until_us: int, fumbled: Card | None = None) -> State:
    locks = {**state.locked_until_us, seat: until_us}
    return replace(state, locked_until_us=locks, fumbled={**state.fumbled, seat: fumbled})


def seize(state: State, raid: Raid, how: Action) -> Outcome[State]:
    victim = raid.victim or raid.user
    hand, dice, named = state.hands[victim], Dice(state.seed), None
    points_before = score(state.shipments[victim])
    if how == AT_RANDOM:
        method, cards = "random", dice.shuffled(hand)[:2]
    elif named := next((card for card in KINDS if how == name_action(card)), None):
        wanted = (named, Card.RAINBOW) if named in SPICES else (named,)
        method, cards = "name", tuple(card for card in hand if card in wanted)
    elif opened := open_a_shipment(state, victim, how):
        method, (state, cards) = "shipment", opened
    else:
        return Outcome(state)
    state = state.with_hand(victim, loses=cards).with_hand(raid.user, gains=cards)
    if not state.hands[victim] and not state.shipments[victim]:
        state = state.drawing(victim, 1)
    state = replace(state, seed=dice.seed, raid=None, discards=(*state.discards, raid.card))
    move = Move("rob_hand", raid.user, cards, victim)
    if method == "shipment":
        lost = points_before - score(state.shipments[victim])
        move = move._replace(kind="rob_shipment", points=lost)
    state = state.recording(move)
    # Translators: count is a number of cards.
    words = say(
        "{who} took {count} from {victim}",
        who=seat_name(raid.user),
        count=len(cards),
        victim=seat_name(victim),
    )
    state = state.telling("seize", words, (raid.user, victim), in_detail(raid.user, cards))
    seized = fact("seize", user=raid.user, victim=victim, method=method, named=named, cards=cards)
    return Outcome(state, (seized,))


def open_a_shipment(state: State, victim: Seat, how: Action) -> tuple[State, Cards] | None:
    """Moves the card to its owner's hand, with the rest of the shipment if that cannot stand."""
    shipments = state.shipments[victim]
    for place, shipment in enumerate(shipments):
        for card in shipment:
            if how == open_action(place, card):
                rest = without(shipment, (card,))
                kept = (
                    *shipments[:place],
                    *([rest] if points(rest) else []),
                    *shipments[place + 1 :],
                )
                state = replace(state, shipments={**state.shipments, victim: kept})
                return state.with_hand(victim, gains=(card,) if points(rest) else shipment), (card,)
    return None


def in_detail(robber: Seat, cards: Cards) -> Message:
    who = seat_name(robber)
    if not cards:
        return say("{who} got nothing", who=who)
    each = (
        say("{card}\u00d7{count}", count=count, card=NAMES[card]) if count > 1 else NAMES[card]
        for card, count in Counter(cards).items()
    )
    return say("{who} took {things}", who=who, things=in_a_list(each))
