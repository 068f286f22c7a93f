"""Tells the pages of The Poli Have Come what to draw, and where everyone finished."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from buzzbox_engines.common import placed
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.poli import raids, screens, strip
from buzzbox_engines.poli.cards import (
    FEWEST_TO_SHIP,
    POINTS,
    SET_OF_SEVEN_POINTS,
    SPICES,
    Card,
    Cards,
    holds,
    points,
    score,
    shipments_of,
    without,
)
from buzzbox_engines.poli.rules import ship_from, swap_action
from buzzbox_engines.poli.sight import RaidSight, Sight
from buzzbox_engines.poli.state import Move, Stage, State, Step, Task
from buzzbox_engines.words import Message, say


class Shipment(NamedTuple):
    """Holds cards that score together."""

    cards: Cards
    points: int


class Trader(NamedTuple):
    """Says how one player stands."""

    seat: Seat
    points: int
    hand_size: int
    shipments: tuple[Shipment, ...]


class Reaction(NamedTuple):
    """Holds how quickly one player answered a raid. With no time, they never did."""

    seat: Seat
    time_us: int | None
    gap_us: int  # behind the quickest


class Raid(NamedTuple):
    """Holds what this viewer is shown of a raid."""

    user: Seat
    card: Card
    loud: bool
    stage: Stage
    awaited: bool
    wasted: bool
    victim: Seat | None
    tied: bool  # others were as slow as the victim
    reactions: tuple[Reaction, ...]  # quickest first


class Shipping(NamedTuple):
    """Offers one way to ship."""

    shipment: Shipment
    action: Action


class Holding(NamedTuple):
    """Holds the cards of one name in the viewer's hand, and all that can be done with them now."""

    card: Card
    copies: int
    swaps: tuple[Action | None, ...]  # for each place in the sandbox
    ships: tuple[Shipping, ...]  # with the most rainbows first
    taste: Action | None
    peeks: tuple[tuple[Seat, Action], ...]
    announce: Action | None
    sneak: Action | None


class Peek(NamedTuple):
    """Holds the hand that ginger has shown."""

    seat: Seat
    cards: Cards
    done: Action


class Opening(NamedTuple):
    """Offers one card of one of the victim's shipments."""

    card: Card
    points_lost: int
    action: Action


class Loot(NamedTuple):
    """Offers the three ways to rob the victim."""

    at_random: Action
    names: tuple[tuple[Card, Action], ...]
    openings: tuple[Opening, ...]


class Own(NamedTuple):
    """Holds what only a player's own phone has. Gestures are chords, so none is here."""

    hand: tuple[Holding, ...]
    seven: Shipping | None
    end_turn: Action | None
    still_here: Action | None  # keeps the turn from ending by itself
    locked: bool
    fumbled: Card | None  # the raid that was answered wrongly, while that locks the pads
    waits: bool  # a guided round asks for none of their cards just now
    before_raids: bool  # a guided round has yet to speak of them
    peek: Peek | None
    loot: Loot | None


class LastShipping(NamedTuple):
    """Holds what one hand scored when the deck ran out."""

    seat: Seat
    points_before: int
    points: int
    shipments: tuple[Shipment, ...]
    left: Cards


class Data(NamedTuple):
    """Holds all that the scene draws."""

    turn: Seat
    turns: int
    turn_is_done: bool
    deck: int
    sandbox: Cards
    prices: tuple[tuple[int, int], ...]  # a number of cards, and its points
    seven_points: int | None  # None if the deck has too few spices
    kinds: Cards  # that are in play
    traders: tuple[Trader, ...]
    moves: tuple[Move, ...]
    raid: Raid | None
    void_reason: Message | None
    own: Own | None
    finale: tuple[LastShipping, ...]  # the winners' come last
    winners: tuple[Seat, ...]


def describe(sight: Sight) -> Data:
    raid = sight.raid
    return Data(
        turn=sight.turn,
        turns=sight.turns,
        turn_is_done=sight.turn_is_done,
        deck=sight.deck,
        sandbox=sight.sandbox,
        prices=tuple(enumerate(POINTS))[FEWEST_TO_SHIP:],
        seven_points=None if sight.options.simple else SET_OF_SEVEN_POINTS,
        kinds=sight.options.kinds,
        traders=tuple(
            Trader(seat, score(shipments), sight.hand_sizes[seat], priced(shipments))
            for seat, shipments in sight.shipments.items()
        ),
        moves=sight.moves,
        # A void raid will be run again, and may be a silent one.
        raid=describe_raid(raid) if raid and not raid.void_reason else None,
        void_reason=raid.void_reason if raid else None,
        own=describe_own(sight) if sight.viewer in sight.shipments else None,
        finale=finale(sight),
        winners=sight.winners or (),
    )


def priced(shipments: Iterable[Cards]) -> tuple[Shipment, ...]:
    return tuple(Shipment(cards, points(cards)) for cards in shipments)


def describe_raid(raid: RaidSight) -> Raid:
    reactions: list[Reaction] = []
    if verdict := raid.verdict:
        reactions += (Reaction(s, us, verdict.gap_us(s)) for s, us in verdict.times_us.items())
        reactions += (Reaction(seat, None, 0) for seat in verdict.absent)
    return Raid(
        user=raid.user,
        card=raid.card,
        loud=raid.loud,
        stage=raid.stage,
        awaited=raid.awaited,
        wasted=raid.wasted,
        victim=raid.victim,
        tied=verdict is not None and len(verdict.losers) > 1,
        reactions=tuple(reactions),
    )


def describe_own(sight: Sight) -> Own:
    """Offers a move only while the seat's view does, so phones and keys have the same choices."""
    on_offer = set(screens.draw(sight).untimed)

    def offered(action: Action) -> Action | None:
        return action if action in on_offer else None

    def shipping(cards: Cards) -> Shipping | None:
        action = offered(ship_from(sight.hand, cards)) if holds(sight.hand, cards) else None
        return Shipping(Shipment(cards, points(cards)), action) if action else None

    def holding(card: Card, copies: int) -> Holding:
        swaps = (swap_action(place, wanted, card) for place, wanted in enumerate(sight.sandbox))
        peeks = ((seat, Action("peek", seat)) for seat in sight.shipments if card is Card.GINGER)
        return Holding(
            card=card,
            copies=copies,
            swaps=tuple(map(offered, swaps)),
            ships=tuple(filter(None, map(shipping, reversed(shipments_of(sight.hand, card))))),
            taste=offered(Action("taste", card)),
            peeks=tuple((seat, action) for seat, action in peeks if offered(action)),
            announce=offered(Action("announce", card)),
            sneak=offered(Action("sneak", card)),
        )

    seen, victim = offered(Action("seen")), sight.raid.victim if sight.raid else None
    return Own(
        hand=tuple(holding(card, copies) for card, copies in Counter(sight.hand).items()),
        seven=shipping(SPICES),
        end_turn=offered(strip.FINISH_TURN),
        still_here=offered(strip.STILL_HERE),
        locked=sight.locked,
        fumbled=sight.fumbled,
        waits=bool(
            sight.lesson and sight.lesson.tasks.get(sight.viewer) not in (Task.SWAP, Task.SHIP)
        ),
        before_raids=bool(sight.lesson and sight.lesson.step in (Step.AIM, Step.TURNS)),
        peek=Peek(*sight.peek, seen) if sight.peek and seen else None,
        loot=loot(sight, victim) if victim and offered(raids.AT_RANDOM) else None,
    )


def loot(sight: Sight, victim: Seat) -> Loot:
    openings = tuple(
        Opening(
            card, points(cards) - points(without(cards, (card,))), raids.open_action(place, card)
        )
        for place, cards in enumerate(sight.shipments[victim])
        for card in dict.fromkeys(cards)
    )
    names = tuple((card, raids.name_action(card)) for card in sight.options.kinds)
    return Loot(raids.AT_RANDOM, names, openings)


def finale(sight: Sight) -> tuple[LastShipping, ...]:
    lasts = []
    for seat, (shipped, left) in sight.last_calls.items():
        gained = score(shipped)
        before = score(sight.shipments[seat]) - gained
        lasts.append(LastShipping(seat, before, gained, priced(shipped), left))
    return tuple(sorted(lasts, key=lambda last: last.points_before + last.points))


def placings(state: State) -> list[Placing]:
    scores = {seat: score(shipments) for seat, shipments in state.shipments.items()}
    return placed(
        scores, state.winners or (), lambda seat: say("Points: {points}", points=scores[seat])
    )
