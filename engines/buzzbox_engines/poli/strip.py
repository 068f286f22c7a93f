"""Draws a seat's own screen as one strip, whose cursor waits on the likeliest move.

The cursor goes to `Menu.start` only when its entry has gone. So it follows the game while it is
left alone, and stays where a player has put it, as on an action card.
"""

from collections.abc import Iterable, Iterator

from buzzbox_engines.events import Action
from buzzbox_engines.poli.art import CHORDS, END_TURN, ICONS
from buzzbox_engines.poli.cards import (
    ACTION_CARDS,
    FEWEST_TO_SHIP,
    NAMES,
    SPICES,
    Card,
    Cards,
    holds,
    largest_shipment,
    points,
    score,
    shipments_of,
)
from buzzbox_engines.poli.rules import (
    best_swap,
    proposed_gift,
    ship_action,
    ship_from,
    swap_action,
    take_action,
)
from buzzbox_engines.poli.sight import Sight
from buzzbox_engines.seats import seat_name, seat_number
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import Face, Shape, Tile, Tiles, Widget, note
from buzzbox_engines.words import Message, in_a_list, plain, say

FINISH_TURN, STILL_HERE = Action("end-turn"), Action("browse")
END = Item(say("End your turn"), FINISH_TURN, verb=say("end"))
WAIT = Item(say("Just watching"), STILL_HERE, verb=say("wait"))
TASTES = {Card.CHILI: say("Taste: draw a card"), Card.NORI: say("Taste: new sandbox")}


def strip_view(sight: Sight) -> View:
    def allowed(items: Iterable[Item]) -> tuple[Item, ...]:
        return tuple(item for item in items if is_allowed(sight, item.action))

    on_turn, likely = sight.turn == sight.viewer, likely_move(sight)
    takes = {card: allowed(swaps(sight, card)) for card in sight.sandbox}
    uses = {card: allowed(uses_of(sight, card)) for card in kinds_held(sight)}
    seven = allowed(ships(sight.hand, [SPICES])) if on_turn and holds(sight.hand, SPICES) else ()
    gifts = allowed(gift_choice(sight, likely))
    end = allowed([END]) if on_turn and not sight.turn_is_done and sight.deck else ()
    wait = (WAIT,) if likely == STILL_HERE else ()

    sandbox = [
        tile(ICONS[card], takes[card] if place == sight.sandbox.index(card) else ())
        for place, card in enumerate(sight.sandbox)
    ]
    last = tile(END_TURN, end) if end else tile(plain(sight.deck), wait)
    hand = [
        tile(ICONS[card], items + gifts + seven * (card in SPICES), plain(sight.hand.count(card)))
        for card, items in uses.items()
    ]
    scores = in_a_list(
        say("{label}: {value}", label=seat_number(seat), value=score(piles))
        for seat, piles in sight.shipments.items()
    )
    # Translators: the sandbox is the row of face-up cards to swap with.
    title = say("Sandbox   (deck {deck}; scores {scores})", deck=sight.deck, scores=scores)
    body: tuple[Widget, ...] = (
        Tiles((*sandbox, last), Shape.BARE, title),
        Tiles(tuple(hand) or (Tile(plain("-"), plain(0)),), Shape.BARE, say("Your hand")),
        note(status(sight)),
    )
    items = (*sum(takes.values(), ()), *end, *wait, *sum(uses.values(), ()), *seven, *gifts)
    menu = Menu(
        f"hand-{sight.viewer}", items, (likely,), inline=True, sticky=True, on_move=STILL_HERE
    )
    touched = touches(sight) + (() if sight.lesson else tuple(long_ways(sight)))
    has_no_task = sight.lesson and sight.viewer not in sight.lesson.tasks
    return View(body, menu=None if has_no_task else menu, lamp=on_turn, touches=touched)


def is_allowed(sight: Sight, action: object) -> bool:
    """A guided round offers only the kind of move that it is teaching."""
    if sight.lesson is None:
        return True
    task = sight.lesson.tasks.get(sight.viewer)
    return task is not None and isinstance(action, Action) and action.name in task.value


def likely_move(sight: Sight) -> Action:
    """It goes by what the player can see. Only in a guided round is it ever a raid."""
    moves: list[Action | None] = []
    if sight.turn != sight.viewer:
        moves.append(best_swap(sight.hand, sight.offer, sight.sandbox))
    elif not sight.turn_is_done and sight.deck:
        largest = largest_shipment(sight.hand)
        # The smallest set pays so little that it is more often kept, to grow.
        moves += (
            ship_from(sight.hand, largest) if len(largest) > FEWEST_TO_SHIP else None,
            FINISH_TURN,
        )
    if sight.lesson:
        moves += (Action("announce", card) for card in sight.hand if card in ACTION_CARDS)
    return next((move for move in moves if move and is_allowed(sight, move)), STILL_HERE)


def kinds_held(sight: Sight) -> list[Card]:
    """The strip is a ring, so raids at one end and the largest set at the other are both near."""
    return sorted(
        dict.fromkeys(sight.hand), key=lambda c: (c not in ACTION_CARDS, sight.hand.count(c))
    )


def gift_choice(sight: Sight, then: Action) -> Iterator[Item]:
    kinds = kinds_held(sight)
    if sight.turn != sight.viewer and len(kinds) > 1:
        offers = tuple(Item(NAMES[c], Action("offer", c), closes=True, then=then) for c in kinds)
        yield Item(say("Give what?"), Action("offers"), items=offers)


def touches(sight: Sight) -> tuple[Action, ...]:
    """A phone swaps with one move. On its turn, it says when it is touched, as a cursor does."""
    if sight.turn == sight.viewer:
        return (STILL_HERE,)
    each = (
        swap_action(place, wanted, gift)
        for gift in dict.fromkeys(sight.hand)
        for place, wanted in enumerate(sight.sandbox)
        if gift is not wanted
    )
    return tuple(swap for swap in each if is_allowed(sight, swap))


def long_ways(sight: Sight) -> Iterator[Action]:
    """Keeps for a caller of `actions()` the moves that the menu merges, or leaves out."""
    hand = sight.hand
    if sight.turn == sight.viewer:
        yield from (ship_action(cards) for spice in SPICES for cards in shipments_of(hand, spice))
        if holds(hand, SPICES):
            yield ship_action(SPICES)
        return
    yield from (Action("offer", card) for card in dict.fromkeys(hand))
    for place, wanted in enumerate(sight.sandbox):
        if proposed_gift(hand, sight.offer, wanted):
            yield take_action(place, wanted)


def tile(face: Face, items: tuple[Item, ...], caption: Message | None = None) -> Tile:
    return Tile(face, caption, actions=tuple(item.action for item in items))


def status(sight: Sight) -> Message:
    total = score(sight.shipments[sight.viewer])
    if sight.fumbled:
        return wrong_keys(sight.fumbled)
    if sight.locked:
        return say("Locked: no raid was on")
    if sight.raid and sight.raid.wasted:
        return say("Too late: a raid was on")
    if sight.raid and sight.raid.user == sight.viewer:
        return say("Your {card} is out", card=NAMES[sight.raid.card])
    if not sight.deck:
        return say("Deck empty: last raid!")
    if sight.turn == sight.viewer:
        yours = say("YOUR TURN  {total} pts", total=total)
        return say("Ending your turn...") if sight.turn_is_done else yours
    if sight.beaten:
        return say("That card had just gone")
    if sight.news and sight.news.kind in ("seize", "clash", "late"):
        return sight.news.words
    # Translators: total is the reader's own score.
    return say("{who}'s turn. You: {total}pts", who=seat_name(sight.turn), total=total)


def wrong_keys(card: Card) -> Message:
    one, other = CHORDS[card]
    return say("No! {card} is {one}+{other}", card=NAMES[card], one=one, other=other)


def swaps(sight: Sight, wanted: Card) -> Iterator[Item]:
    """Equal cards in the sandbox are one entry, which takes the first of them."""
    place, gift = sight.sandbox.index(wanted), proposed_gift(sight.hand, sight.offer, wanted)
    if gift and sight.turn != sight.viewer:
        label = say("Get {wanted} for {gift}", wanted=NAMES[wanted], gift=NAMES[gift])
        yield Item(label, take_action(place, wanted), verb=say("swap"))


def ships(hand: Cards, shipments: list[Cards]) -> Iterator[Item]:
    for cards in shipments:
        wild = cards.count(Card.RAINBOW)
        what = say("{count} {card}", count=len(cards) - wild, card=NAMES[cards[0]])
        # Translators: what is cards such as "2 nori", and wild a number of rainbows.
        what = say("{what}+{wild} wild", what=what, wild=wild) if wild else what
        label = say(
            "{what}: {points} pts",
            # Translators: one of each of the seven spices.
            what=say("All 7") if cards == SPICES else what,
            points=points(cards),
        )
        yield Item(label, ship_from(hand, cards), verb=say("ship"))


def uses_of(sight: Sight, card: Card) -> Iterator[Item]:
    name, on_turn = NAMES[card], sight.turn == sight.viewer
    if card is Card.DOG or (card in ACTION_CARDS and sight.options.quiet):
        yield Item(say("Sneak the {card} in", card=name), Action("sneak", card), verb=say("raid"))
    if card in ACTION_CARDS:
        yield Item(
            say("Raid with the {card}", card=name), Action("announce", card), verb=say("raid")
        )
    if card in TASTES:
        yield Item(TASTES[card], Action("taste", card), verb=say("taste"))
    if card is Card.GINGER:
        others = (seat for seat in sight.shipments if seat != sight.viewer)
        hands = tuple(Item(seat_name(seat), Action("peek", seat), closes=True) for seat in others)
        yield Item(say("Taste: a peek"), Action("taste", card), items=hands, verb=say("taste"))
    if on_turn and card in SPICES:
        yield from ships(sight.hand, shipments_of(sight.hand, card))
