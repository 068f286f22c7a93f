"""Holds the five rule cards, which explain only what the options put in play."""

from buzzbox_engines.contract import RuleCard
from buzzbox_engines.emblems import CUP
from buzzbox_engines.poli.art import CHORDS, ICONS, icons
from buzzbox_engines.poli.cards import Card
from buzzbox_engines.poli.options import Options
from buzzbox_engines.widgets import Picture, Shape, Text, Tile, Tiles, note, row
from buzzbox_engines.words import plain, say


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    return (shipping(options), swapping(options), raiding(options), robbing(options), ENDING)


def shipping(options: Options) -> RuleCard:
    if options.simple:
        words = say(
            "On your turn, draw two cards, and ship three or more of one spice. Bigger sets pay "
            "more, and a rainbow is any spice."
        )
        brief = say("On your turn, ship 3 or more alike. A rainbow is any spice")
    else:
        words = say(
            "On your turn, draw two cards, and ship three or more of one spice. Bigger sets pay "
            "more, and a rainbow is any spice. One of each of the seven pays 30."
        )
        brief = say("On your turn, ship 3 or more alike, or all 7 spices")
    return RuleCard("ship", words, (icons((Card.CITRUS, Card.CITRUS, Card.RAINBOW)), note(brief)))


def swapping(options: Options) -> RuleCard:
    if options.simple:
        words = say(
            "On other turns, swap your cards with the five that lie face up, as often as you like."
        )
        brief = say("Not your turn? Swap with the top row, as often as you like")
        return RuleCard("swap", words, (icons((Card.SESAME, Card.POPPY)), note(brief)))
    words = say(
        "On other turns, swap with the five cards that lie face up. At any time, taste "
        "chili to draw, ginger to peek, or nori for five new cards there."
    )
    brief = say("Not your turn? Swap with the top row. Taste these at any time")
    return RuleCard("swap", words, (icons((Card.CHILI, Card.GINGER, Card.NORI)), note(brief)))


def raiding(options: Options) -> RuleCard:
    if options.simple:
        words = say(
            "Play a poli card at any time to raid. Everyone else must press its two buttons at "
            "once."
        )
    else:
        words = say(
            "Play poli, boss or dog at any time to raid. Everyone else must press that card's "
            "two buttons at once."
        )
    chords = tuple(
        Tile(ICONS[card], plain("+".join(CHORDS[card]))) for card in options.action_cards
    )
    brief = say("Play one to raid. The others press its two keys at once")
    return RuleCard("raid", words, (Tiles(chords, Shape.BARE), note(brief)))


def robbing(options: Options) -> RuleCard:
    if options.simple and not options.quiet:
        words = say(
            "The raider robs the slowest, from their hand or their ship. Do not guess: that "
            "locks your buttons."
        )
        brief = say("The slowest is robbed. A guess locks you out")
        return RuleCard("rob", words, (icons((Card.POLI,)), Text(brief)))
    if options.quiet:
        words = say(
            "The raider robs the slowest. Any raid may come in silence, as a small picture in "
            "your corner. Do not guess: that locks your buttons."
        )
    else:
        words = say(
            "The raider robs the slowest. The dog may come in silence, as a small picture in "
            "your corner. Do not guess: that locks your buttons."
        )
    silent = options.action_cards if options.quiet else (Card.DOG,)
    brief = say("The slowest is robbed. Watch your corner, but do not guess")
    return RuleCard("rob" if options.quiet else "dog", words, (icons(silent), note(brief)))


ENDING = RuleCard(
    "end",
    say("When the deck runs out, every hand is shipped, and the most points wins."),
    (row(Picture(CUP), note(say("Deck empty? All hands ship. The most points wins"))),),
)
