"""Draws the duel's views."""

from buzzbox_engines.common import winners_view
from buzzbox_engines.emblems import HEART
from buzzbox_engines.events import Intent
from buzzbox_engines.kiri_ai import art, classic, speech, stances
from buzzbox_engines.kiri_ai.art import ICONS, track
from buzzbox_engines.kiri_ai.duel import SIDES, Blow, Card, Clash, Play, Stance, with_side
from buzzbox_engines.kiri_ai.rules import STARTS, TAKE_BACK, choices, pairs, reach
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.kiri_ai.state import Phase, Samurai
from buzzbox_engines.seats import seat_name, seat_tag
from buzzbox_engines.sounds import THINKING_MUSIC
from buzzbox_engines.views import Item, Menu, Sound, View
from buzzbox_engines.widgets import (
    Face,
    Grid,
    Line,
    Picture,
    Shape,
    Size,
    Tile,
    Tiles,
    Widget,
    column,
    note,
    row,
)
from buzzbox_engines.words import Message, plain, say

# Translators: the two stances: sword up, and sword down.
STANCES = {Stance.HEAVEN: say("Heaven"), Stance.EARTH: say("Earth")}


def draw(sight: Sight) -> View:
    if sight.phase is Phase.OVER:
        return winners_view(sight.winners, sight.viewer)
    if sight.clash:
        return reveal_view(sight, sight.clash)
    if sight.mine is None or sight.seen[sight.side].ready:
        waited_for = [
            seat for seat, seen in zip(sight.seats, sight.seen, strict=True) if not seen.ready
        ]
        waiting = note(
            say("Waiting for {who}", who=seat_name(waited_for[0]))
            if len(waited_for) == 1
            else say("Waiting for both")
        )
        body = (scores(sight), track(sight.field), situation(sight), waiting)
        return View(body, speech=speech.specials(sight), music=THINKING_MUSIC)
    if sight.phase is Phase.PLACING:
        return placing_view(sight, sight.mine)
    return choosing_view(sight, sight.mine)


def who(sight: Sight, side: int) -> Message:
    if sight.mine:
        return say("You") if side == sight.side else say("Foe")
    return seat_tag(sight.seats[side])


def scores(sight: Sight) -> Grid:
    hearts: list[Face] = [HEART.times(n) if n else plain("-") for n in sight.field.lives]
    if sight.tie_to_show is not None:
        # Translators: points to the side that wins if both fall together. Five letters fit.
        middle = say("tie→") if sight.tie_to_show else say("←tie")
    elif sight.mine and sight.field.stances:
        middle = STANCES[sight.field.stances[sight.side]]
    else:
        middle = plain("-") if sight.classic else say("round {turn}", turn=sight.turn)
    cells = (who(sight, 0), hearts[0], middle, hearts[1], who(sight, 1))
    return Grid((Line(cells),), Size.SMALL)


def situation(sight: Sight) -> Widget:
    field = sight.field
    for seat, seen in zip(sight.seats, sight.seen, strict=True):
        if seen.announced:
            card = play_name(Play(seen.announced))
            # Translators: they announce a special card before it is played.
            return note(say("{who} calls {card}!", who=seat_name(seat), card=card))
    if sight.phase is Phase.PLACING:
        return note(say("Choosing where to start"))
    if sight.mine and (locked := sight.seen[1 - sight.side].locked):
        return note(say("Foe can't play {card}", card=art.ICONS[locked].text))
    if field.stances:
        # Cells, so that each stance stays on its samurai's side in any language.
        left, right = (STANCES[stance] for stance in field.stances)
        apart = say("{distance} apart", distance=field.distance)
        return Grid((Line((left, apart, right)),), Size.SMALL)
    if field.distance <= classic.REACH:
        return note(say("{distance} apart: in reach", distance=field.distance))
    return note(say("{distance} apart: out of reach", distance=field.distance))


def cursor_at(items: tuple[Item, ...], number: int) -> tuple[Intent]:
    return (items[number % len(items)].action,)


def placing_view(sight: Sight, mine: Samurai) -> View:
    special = note(say("Your special: {card}", card=play_name(Play(mine.hand[-1]))))
    items = []
    for action, (stance, space) in STARTS.items():
        place = sight.field.size + 1 - space if sight.side else space
        field = sight.field._replace(places=with_side(sight.field.places, sight.side, place))
        label = say("{stance}, space {space}", stance=STANCES[stance], space=space)
        preview = (special, track(stances.with_stance(field, sight.side, stance)), note(label))
        items.append(Item(label, action, preview, verb=say("start")))
    return View(menu=Menu(f"place-{sight.viewer}", (*items,), cursor_at((*items,), mine.cursor)))


def choosing_view(sight: Sight, mine: Samurai) -> View:
    every = choices(mine, in_classic=sight.classic)
    # Keys step through one set of moves, however many move cards are held.
    on_offer = {
        action: (place, play)
        for action, (place, play) in every.items()
        if play.card is not Card.MOVE or place == mine.hand.index(Card.MOVE)
    }
    # Translators: what a key does now: play this card, or pick it as the first or second.
    verb = say("play") if sight.classic else say("2nd") if mine.chosen else say("1st")
    items = tuple(
        Item(play_label(play), action, verb=verb) for action, (_, play) in on_offer.items()
    )
    start = cursor_at(items, mine.cursor >> 8 * len(mine.chosen))
    tiles = []
    for place, card in enumerate(mine.hand):
        actions = tuple(action for action, (at, _) in on_offer.items() if at == place)
        if card is Card.MOVE:  # a tile for each, so that the cursor is seen to go on
            tiles += [Tile(plain(f"{every[a][1].steps:+}"), actions=(a,)) for a in actions]
            continue
        face: Face = art.ICONS[card] if actions else plain("x" if card is mine.locked else "1")
        tiles.append(Tile(face, actions=actions))
    if mine.chosen:
        back = say("Take back {first}", first=play_name(mine.chosen[0]))
        items += (Item(back, TAKE_BACK, verb=say("undo")),)
    theirs = sight.seen[1 - sight.side]
    name = f"duel-{sight.viewer}-{sight.turn}-{len(mine.chosen)}-{theirs.announced}"
    body = (scores(sight), track(sight.field), situation(sight), Tiles((*tiles,), Shape.BARE))
    touches = tuple(a for a in every if a not in on_offer) if sight.classic else tuple(pairs(mine))
    return View(body, menu=Menu(name, items, start, inline=True), lamp=True, touches=touches)


def reveal_view(sight: Sight, clash: Clash) -> View:
    striking = sight.phase is Phase.BLOWS
    sides = [
        column(
            Picture(art.ICONS[play.card]),
            note(play_name(play)),
            note(BLOWS[blow] if striking and blow else plain("...")),
        )
        for play, blow in zip(clash.plays, clash.blows, strict=True)
    ]
    swept = reach(clash, 0) + reach(clash, 1) if striking else ()
    field = track(sight.field, frozenset(swept))
    hurt = [
        sight.seats[s] for s in SIDES if striking and clash.after.lives[s] < clash.before.lives[s]
    ]
    sound = sound_of(sight.phase, clash).again(sight.clashes)
    misses = [
        (seat, BLOWS[blow]) for seat, blow in zip(sight.seats, clash.blows, strict=True) if blow
    ]
    # The second to choose may announce a special just as the cards are turned up.
    words = speech.blows(hurt, misses, sight.clashes) if striking else speech.specials(sight)
    body, is_hurt = (scores(sight), field, row(*sides)), sight.viewer in hurt
    return View(
        body, lamp=is_hurt, sound=sound, speech=words, own_sound=art.CUT if is_hurt else None
    )


def sound_of(phase: Phase, clash: Clash) -> Sound:
    if phase is not Phase.BLOWS:
        return art.DRUM if phase is Phase.CARDS else art.FOOTSTEP
    if clash.after.lives != clash.before.lives:
        return art.CUT
    return art.CLANG if Blow.BLOCKED in clash.blows or Blow.PARRIED in clash.blows else art.SWISH


# What each play and each blow is called


_LABELS = {
    Card.HEAD: say("Head cut"),
    Card.SIDE: say("Side cut"),
    Card.LEG: say("Leg cut"),
    Card.BLOCK_HIGH: say("Head block"),
    Card.BLOCK_SIDE: say("Side block"),
    Card.BLOCK_LOW: say("Leg block"),
    Card.LIGHTNING: say("Lightning: 2 hits, once"),
    Card.DODGE: say("Dodge everything, once"),
    # Translators: a cut, the stance that it needs, and how many spaces it reaches.
    Card.HIGH: say("High: Heaven, 2 away"),
    Card.LOW: say("Low: Earth, 1 away"),
    Card.BALANCED: say("Balanced: same space"),
    Card.KESA: say("Kesa: Heaven, 0-1 away"),
    Card.ZAN_TETSU: say("Zan-Tetsu: Earth, 2-3"),
    Card.COUNTER: say("Counter: turn a hit back"),
}
BLOWS = {
    # Translators: this and the other outcomes stand under a card's name. 12 letters fit.
    Blow.HIT: say("hits!"),
    Blow.DOUBLE_HIT: say("hits twice!"),
    # Translators: a lightning cut that was half blocked.
    Blow.HALF_BLOCKED: say("1 of 2 hits"),
    Blow.BLOCKED: say("blocked"),
    Blow.DODGED: say("dodged"),
    Blow.TOO_FAR: say("too far"),
    Blow.TOO_CLOSE: say("too close"),
    Blow.WRONG_STANCE: say("wrong stance"),
    Blow.PARRIED: say("parried"),
    Blow.COUNTERED: say("countered!"),
}


def play_name(play: Play) -> Message:
    if play.card in _LABELS:
        return ICONS[play.card].text
    if play.steps > 0:
        return say("forward {steps}", steps=play.steps)
    return say("back {steps}", steps=-play.steps) if play.steps else say("new stance")


def play_label(play: Play) -> Message:
    if play.card in _LABELS:
        return _LABELS[play.card]
    if play.card is Card.STEP:
        return say("Approach: forward 1") if play.steps > 0 else say("Retreat: back 1")
    if play.steps > 0:
        return say("Move forward {steps}", steps=play.steps)
    return say("Move back {steps}", steps=-play.steps) if play.steps else say("Change stance")
