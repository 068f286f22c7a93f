"""Draws the table's view, each seat's hand, the raids and the how-to-play cards."""

from collections.abc import Iterator
from dataclasses import replace

from buzzbox_engines.common import race_times, signs, void_view, winners_view
from buzzbox_engines.emblems import BAD, CUP, GOOD
from buzzbox_engines.events import Action, Key, Seat
from buzzbox_engines.poli import raids, speech
from buzzbox_engines.poli.art import BARK, CLINK, END_TURN, ICONS, KNOCK, SIREN, YOUR_TURN
from buzzbox_engines.poli.cards import (
    ACTION_CARDS,
    KINDS,
    NAMES,
    SPICES,
    Card,
    Cards,
    holds,
    points,
    score,
    shipments_of,
)
from buzzbox_engines.poli.rules import proposed_gift, ship_action, swap_action, take_action
from buzzbox_engines.poli.sight import RaidSight, Sight
from buzzbox_engines.poli.state import Options, Stage
from buzzbox_engines.seats import seat_name, seat_names, seat_number
from buzzbox_engines.views import Binding, Gesture, Item, Menu, View
from buzzbox_engines.widgets import (
    Big,
    Face,
    Grid,
    Line,
    Picture,
    Shape,
    Text,
    Tile,
    Tiles,
    Widget,
    column,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, in_a_list, plain, say

CHORDS = {Card.DOG: (Key.A, Key.B), Card.POLI: (Key.A, Key.C), Card.BOSS: (Key.B, Key.C)}
SHOUTS = {Card.DOG: say("DOG!"), Card.POLI: say("POLI!"), Card.BOSS: say("BOSS!")}
ALARMS = {Card.DOG: BARK, Card.POLI: SIREN, Card.BOSS: KNOCK}
SHIPPED = GOOD.heard_as("coins")
GESTURES = tuple(
    Binding(first, Action("gesture", card), NAMES[card], Gesture.CHORD, partner=second)
    for card, (first, second) in CHORDS.items()
)


def draw(sight: Sight) -> View:
    if sight.winners is not None:
        return final_view(sight, sight.winners)
    raid, seated = sight.raid, sight.viewer in sight.shipments
    if raid and raid.void_reason:
        return void_view(raid.void_reason)
    if raid and raid.verdict and raid.victim and raid.stage is Stage.TIMES:
        title = note(
            say("{card}: {who} is robbed", card=NAMES[raid.card], who=seat_name(raid.victim))
        )
        body = (title, race_times(raid.verdict, [raid.victim]))
        finish, sound = (raid.verdict, (raid.victim,)), BAD.again(raid.number)
        robbed, words = (
            sight.viewer == raid.victim,
            speech.robbed(raid.victim, raid.verdict, raid.number),
        )
        own = BAD if robbed else None
        return View(body, finish=finish, lamp=robbed, sound=sound, speech=words, own_sound=own)
    if raid and raid.loud and raid.stage is Stage.RACING and (raid.awaited or not seated):
        return alarm_view(sight, raid)
    if not seated:
        return table_view(sight)
    if raid and raid.victim and raid.user == sight.viewer:
        return seize_view(sight, raid, raid.victim)
    view = peek_view(sight, *sight.peek) if sight.peek else strip_view(sight)
    return replace(
        view, bindings=GESTURES, badge=ICONS[raid.card] if raid and raid.awaited else None
    )


def keys_for(card: Card) -> Tiles:
    return Tiles(tuple(Tile(plain(key), marked=key in CHORDS[card]) for key in Key), Shape.DISC)


def alarm_view(sight: Sight, raid: RaidSight) -> View:
    one, other = CHORDS[raid.card]
    together = say("Press {one} and {other} together", one=one, other=other)
    seated = sight.viewer in sight.shipments
    advice = say("Locked out! Wait...") if sight.locked else together
    body = (Big(SHOUTS[raid.card]), keys_for(raid.card), note(advice))
    return View(
        body, GESTURES * seated, lamp=not seated, sound=ALARMS[raid.card].again(raid.number)
    )


def icons(cards: Cards) -> Tiles:
    return signs(*(ICONS[card] for card in cards))


def table_view(sight: Sight) -> View:
    """It has no music, whose stopping would tell of a raid before the screen did."""
    raid, news = sight.raid, sight.news
    if raid and raid.victim:
        words = say("{who} robs {victim}", who=seat_name(raid.user), victim=seat_name(raid.victim))
    else:
        words = news.words if news else say("{who}'s turn", who=seat_name(sight.turn))
    scores = tuple(
        Tile(seat_number(seat), plain(score(shipments)), marked=seat == sight.turn)
        for seat, shipments in sight.shipments.items()
    )
    sandbox = row(icons(sight.sandbox), note(say("deck {count}", count=sight.deck)))
    sound = (SHIPPED if news.kind == "ship" else CLINK).again(news.number) if news else None
    body = (sandbox, Tiles(scores, Shape.DISC), note(words))
    turn = YOUR_TURN.again(sight.turns) if sight.turns else YOUR_TURN.heard_as("shuffle")
    return View(body, sound=sound or turn)


def peek_view(sight: Sight, other: Seat, hand: Cards) -> View:
    tiles = tuple(Tile(ICONS[card], plain(hand.count(card))) for card in dict.fromkeys(hand))
    cards = Tiles(tiles, Shape.BARE) if tiles else Text(say("no cards"))
    done = Item(say("Only you see this"), Action("seen"), verb=say("done"))
    # Translators: above the cards that were in their hand.
    title = Text(say("{who} held", who=seat_name(other)))
    return View((title, cards), menu=Menu(f"peek-{sight.viewer}", (done,), inline=True))


def seize_view(sight: Sight, raid: RaidSight, victim: Seat) -> View:
    names = tuple(Item(NAMES[card], raids.name_action(card)) for card in KINDS)
    shipped = tuple(
        Item(from_a_shipment(card, shipment), raids.open_action(place, card))
        for place, shipment in enumerate(sight.shipments[victim])
        for card in dict.fromkeys(shipment)
    )
    items = (
        # Translators: take two cards at random from a hand of this many.
        Item(say("2 of their {count}", count=raid.victims_cards), raids.AT_RANDOM),
        Item(say("Name a card"), Action("names"), items=names),
        *([Item(say("From a shipment"), Action("shipments"), items=shipped)] if shipped else []),
    )
    title = heading(say("Rob {who}", who=seat_name(victim)))
    return View((title,), menu=Menu(f"seize-{sight.viewer}", items), lamp=True)


def from_a_shipment(card: Card, shipment: Cards) -> Message:
    if shipment == SPICES:
        # Translators: take this card from their shipment of all seven spices.
        return say("{card}, from all 7", card=NAMES[card])
    # Translators: take this card from their shipment that is worth so much.
    return say("{card}, from {points} pts", card=NAMES[card], points=points(shipment))


def final_view(sight: Sight, winners: tuple[Seat, ...]) -> View:
    ranked = sorted(sight.shipments, key=lambda seat: -score(sight.shipments[seat]))
    lines = tuple(
        Line((seat_name(seat), plain(score(sight.shipments[seat]))), marked=seat in winners)
        for seat in ranked
    )
    words = column(Picture(CUP), heading(seat_names(winners)))
    return replace(winners_view(winners, sight.viewer), body=(row(Grid(lines), words),))


# A seat's own screen: the sandbox, the hand and End turn, as one strip


FINISH_TURN, STILL_HERE = Action("end-turn"), Action("browse")
END = Item(say("End your turn"), FINISH_TURN, verb=say("end"))
WAIT = Item(say("Nothing to do yet"), STILL_HERE, verb=say("wait"))
TASTES = {Card.CHILI: say("Taste: draw a card"), Card.NORI: say("Taste: new sandbox")}


def strip_view(sight: Sight) -> View:
    on_turn = sight.turn == sight.viewer
    takes = [() if on_turn else tuple(swaps(sight, place)) for place in range(len(sight.sandbox))]
    uses = {card: tuple(uses_of(sight, card)) for card in dict.fromkeys(sight.hand)}
    seven = tuple(ships([SPICES])) if on_turn and holds(sight.hand, SPICES) else ()
    end = (END,) if on_turn and not sight.turn_is_done and sight.deck else ()

    sandbox = [tile(ICONS[card], items) for card, items in zip(sight.sandbox, takes, strict=True)]
    last = tile(END_TURN, end) if end else Tile(plain(sight.deck))
    hand = [
        tile(ICONS[card], items + seven * (card in SPICES), plain(sight.hand.count(card)))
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
    items = (*sum(takes, ()), *seven, *sum(uses.values(), ()), *end) or (WAIT,)
    # A cursor with nowhere to be goes where a stray press does least harm.
    rest = END if end else items[0]
    menu = Menu(
        f"hand-{sight.viewer}", items, (rest.action,), inline=True, sticky=True, on_move=STILL_HERE
    )
    return View(body, menu=menu, lamp=on_turn, touches=touches(sight))


def touches(sight: Sight) -> tuple[Action, ...]:
    """A phone swaps with one move. On its turn, it says when it is touched, as a cursor does."""
    if sight.turn == sight.viewer:
        return (STILL_HERE,)
    return tuple(
        swap_action(place, wanted, gift)
        for gift in dict.fromkeys(sight.hand)
        for place, wanted in enumerate(sight.sandbox)
        if gift is not wanted
    )


def tile(face: Face, items: tuple[Item, ...], caption: Message | None = None) -> Tile:
    return Tile(face, caption, actions=tuple(item.action for item in items))


def status(sight: Sight) -> Message:
    total = score(sight.shipments[sight.viewer])
    if sight.locked:
        return say("Your gestures are locked")
    if sight.raid and sight.raid.user == sight.viewer:
        return say("Your {card} is out", card=NAMES[sight.raid.card])
    if not sight.deck:
        return say("Deck empty: last raid!")
    if sight.turn == sight.viewer:
        yours = say("YOUR TURN  {total} pts", total=total)
        return say("Ending your turn...") if sight.turn_is_done else yours
    if sight.news and sight.news.kind in ("seize", "clash", "late"):
        return sight.news.words
    # Translators: total is the reader's own score.
    return say("{who}'s turn. You: {total}pts", who=seat_name(sight.turn), total=total)


def swaps(sight: Sight, place: int) -> Iterator[Item]:
    wanted = sight.sandbox[place]
    if gift := proposed_gift(sight.hand, sight.offer, wanted):
        label = say("Get {wanted} for {gift}", wanted=NAMES[wanted], gift=NAMES[gift])
        yield Item(label, take_action(place, wanted), verb=say("swap"))


def ships(shipments: list[Cards]) -> Iterator[Item]:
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
        yield Item(label, ship_action(cards), verb=say("ship"))


def uses_of(sight: Sight, card: Card) -> Iterator[Item]:
    name, on_turn = NAMES[card], sight.turn == sight.viewer
    if card is Card.DOG or (card in ACTION_CARDS and sight.options.quiet):
        yield Item(say("Sneak the {card} in", card=name), Action("sneak", card), verb=say("raid"))
    if card in ACTION_CARDS:
        yield Item(say("Call the {card}!", card=name), Action("announce", card), verb=say("raid"))
    if on_turn and card in SPICES:
        yield from ships(shipments_of(sight.hand, card))
    if not on_turn:
        words = (
            say("Offering {card}", card=name)
            if card is sight.offer
            else say("Give {card} next swap", card=name)
        )
        yield Item(words, Action("offer", card), verb=say("offer"))
    if card in TASTES:
        yield Item(TASTES[card], Action("taste", card), verb=say("taste"))
    if card is Card.GINGER:
        others = (seat for seat in sight.shipments if seat != sight.viewer)
        hands = tuple(Item(seat_name(seat), Action("peek", seat), closes=True) for seat in others)
        yield Item(say("Taste: a peek"), Action("taste", card), items=hands, verb=say("taste"))


# How to play


def raid_card(card: Card, words: Message) -> tuple[Widget, ...]:
    return (row(Picture(ICONS[card]), note(words)), keys_for(card))


def how_to_play(options: Options) -> tuple[tuple[Widget, ...], ...]:
    sneaky = (heading(say("Sneaky raids")), Text(say("Any raid may come as an icon in the corner")))
    return (
        (
            icons((Card.CHILI,) * 3),
            Text(say("On your turn, ship 3 or more of a spice. More pays more")),
        ),
        (icons(SPICES), Text(say("One of each of the seven pays 30"))),
        (
            icons((Card.NORI, Card.NORI, Card.RAINBOW)),
            Text(say("A rainbow is wild, but not among the seven")),
        ),
        (heading(say("Not your turn?")), Text(say("Swap with the top row, as often as you like"))),
        (
            icons((Card.CHILI, Card.GINGER, Card.NORI)),
            Text(say("Taste them to draw, to peek, or for a new sandbox")),
        ),
        (icons(ACTION_CARDS), Text(say("Play one at any time to raid the others"))),
        raid_card(Card.POLI, say("Poli! Hands up: press both")),
        raid_card(Card.BOSS, say("Boss! Hand on heart: press both")),
        raid_card(Card.DOG, say("Dog in the corner? Press both")),
        *([sneaky] if options.quiet else []),
        (heading(say("Be quick")), Text(say("The slowest is robbed. A guess locks you out"))),
        (heading(say("Your loot")), Text(say("2 cards, all of one name, or 1 shipped card"))),
        (heading(say("Deck empty?")), Text(say("All hands ship. The most points wins"))),
    )
