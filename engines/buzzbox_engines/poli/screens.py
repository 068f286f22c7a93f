"""Draws the table's view, and the raids. A seat's hand is in `strip.py`."""

from dataclasses import replace

from buzzbox_engines.common import race_times, void_view, winners_view
from buzzbox_engines.emblems import BAD, CUP, GOOD
from buzzbox_engines.events import Action, Key, Seat
from buzzbox_engines.poli import raids, speech
from buzzbox_engines.poli.art import BARK, CHORDS, CLINK, ICONS, KNOCK, SIREN, YOUR_TURN, icons
from buzzbox_engines.poli.cards import (
    NAMES,
    SPICES,
    Card,
    Cards,
    points,
    score,
    usefulness,
    without,
)
from buzzbox_engines.poli.options import Options
from buzzbox_engines.poli.sight import RaidSight, Sight
from buzzbox_engines.poli.state import Stage
from buzzbox_engines.poli.strip import strip_view, wrong_keys
from buzzbox_engines.seats import seat_name, seat_names, seat_tag
from buzzbox_engines.views import Binding, Gesture, Item, Menu, View
from buzzbox_engines.widgets import (
    Big,
    Grid,
    Line,
    Picture,
    Shape,
    Text,
    Tile,
    Tiles,
    column,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, plain, say

SHOUTS = {Card.DOG: say("DOG!"), Card.POLI: say("POLI!"), Card.BOSS: say("BOSS!")}
ALARMS = {Card.DOG: BARK, Card.POLI: SIREN, Card.BOSS: KNOCK}
SHIPPED = GOOD.heard_as("coins")


def gestures(options: Options) -> tuple[Binding, ...]:
    return tuple(
        Binding(first, Action("gesture", card), NAMES[card], Gesture.CHORD, partner=second)
        for card, (first, second) in CHORDS.items()
        if card in options.action_cards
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
        view,
        bindings=gestures(sight.options),
        badge=ICONS[raid.card] if raid and raid.awaited else None,
    )


def keys_for(card: Card) -> Tiles:
    return Tiles(tuple(Tile(plain(key), marked=key in CHORDS[card]) for key in Key), Shape.DISC)


def alarm_view(sight: Sight, raid: RaidSight) -> View:
    one, other = CHORDS[raid.card]
    together = say("Press {one} and {other} together", one=one, other=other)
    seated = sight.viewer in sight.shipments
    advice = say("Locked: no raid was on") if sight.locked else together
    advice = wrong_keys(sight.fumbled) if sight.fumbled else advice
    body = (Big(SHOUTS[raid.card]), keys_for(raid.card), note(advice))
    return View(
        body,
        gestures(sight.options) * seated,
        lamp=not seated,
        sound=ALARMS[raid.card].again(raid.number),
    )


def table_view(sight: Sight) -> View:
    """It has no music, whose stopping would tell of a raid before the screen did."""
    raid, news = sight.raid, sight.news
    if raid and raid.victim:
        words = say("{who} robs {victim}", who=seat_name(raid.user), victim=seat_name(raid.victim))
    else:
        words = news.words if news else say("{who}'s turn", who=seat_name(sight.turn))
    scores = tuple(
        Tile(plain(score(shipments)), seat_tag(seat), marked=seat == sight.turn)
        for seat, shipments in sight.shipments.items()
    )
    sandbox = row(icons(sight.sandbox), note(say("deck {count}", count=sight.deck)))
    sound = (SHIPPED if news.kind == "ship" else CLINK).again(news.number) if news else None
    body = (sandbox, Tiles(scores), note(words))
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
    """Lists the dearest shipment first, and the names that the robber holds most of."""
    kinds = sorted(sight.options.kinds, key=lambda c: (c not in SPICES, -sight.hand.count(c)))
    names = tuple(Item(NAMES[card], raids.name_action(card)) for card in kinds)
    dearest = sorted(enumerate(sight.shipments[victim]), key=lambda each: -points(each[1]))
    shipped = tuple(
        Item(from_a_shipment(card, cards), raids.open_action(place, card))
        for place, cards in dearest
        for card in sorted(dict.fromkeys(cards), key=lambda c: -usefulness(c, sight.hand))
    )
    # Translators: take this many cards, at random.
    at_random = say("{count} from their hand", count=min(raid.victims_cards, 2))
    blind = Item(at_random if raid.victims_cards else say("Take nothing"), raids.AT_RANDOM)
    by_name = Item(say("Guess what they hold"), Action("names"), items=names)
    from_the_hand = (blind, by_name) if raid.victims_cards else () if shipped else (blind,)
    title = heading(say("Rob {who}", who=seat_name(victim)))
    menu = Menu(f"seize-{sight.viewer}", (*shipped, *from_the_hand))
    # The rules let an empty hand be robbed too, though the menu does not suggest it.
    return View((title,), menu=menu, lamp=True, touches=(blind.action, *by_name.actions))


def from_a_shipment(card: Card, shipment: Cards) -> Message:
    lost = points(shipment) - points(without(shipment, (card,)))
    # Translators: take this card from their shipment, which costs them so many points.
    return say("{card}: they lose {points}", card=NAMES[card], points=lost)


def final_view(sight: Sight, winners: tuple[Seat, ...]) -> View:
    ranked = sorted(sight.shipments, key=lambda seat: -score(sight.shipments[seat]))
    lines = tuple(
        Line((seat_name(seat), plain(score(sight.shipments[seat]))), marked=seat in winners)
        for seat in ranked
    )
    words = column(Picture(CUP), heading(seat_names(winners)))
    return replace(winners_view(winners, sight.viewer), body=(row(Grid(lines), words),))
