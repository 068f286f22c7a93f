"""Draws Agent P's views."""

from dataclasses import replace

from buzzbox_engines.agent_p import agent, art, speech
from buzzbox_engines.agent_p.agent import Kind, P, Roll, Who
from buzzbox_engines.agent_p.companion import END
from buzzbox_engines.agent_p.rules import ONWARD, UNDO
from buzzbox_engines.agent_p.sight import Sight
from buzzbox_engines.agent_p.state import Moment, Player, Throw
from buzzbox_engines.agent_p.things import KEYSTONES, Beast, Thing
from buzzbox_engines.agent_p.words import BEASTS, POWERS, addressed, in_words
from buzzbox_engines.emblems import BAD, CUP, FANFARE
from buzzbox_engines.events import Action, Key, Seat
from buzzbox_engines.seats import seat_name, seat_names, seat_tag
from buzzbox_engines.sounds import THINKING_MUSIC
from buzzbox_engines.speech import winning
from buzzbox_engines.views import Binding, Item, Menu, View
from buzzbox_engines.widgets import (
    Face,
    Grid,
    Icon,
    Line,
    Picture,
    Shape,
    Size,
    Text,
    Tile,
    Tiles,
    Widget,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, in_a_list, plain, say, side_by_side

UNDER_MORE = (Beast.SNAKE, Beast.CHAMELEON, Beast.MONKEY, END.name)
# Not C: in the menu that may follow, one press too many would choose something.
NEXT_KEYS = tuple(Binding(key, ONWARD, say("next")) for key in (Key.A, Key.B))


def draw(sight: Sight) -> View:
    news = sight.news
    text = addressed(news.text, sight.you)
    if sight.winners is not None:
        words = winning(sight.winners) if sight.winners else None
        return replace(result_view(sight, text, sight.winners), speech=words)
    if not sight.world.options.river:
        view = companion_view(sight, text)
    elif sight.choices:
        view = question_view(sight, text)
    else:
        view = news_view(sight, text)
    return replace(
        view,
        sound=news.sound and news.sound.again(sight.steps),
        speech=speech.announcement(sight),
        music=THINKING_MUSIC if news.moment is Moment.KAYAK else None,
        own_sound=BAD if sight.viewer in news.struck else None,
    )


def news_view(sight: Sight, text: Message) -> View:
    news, body = sight.news, list[Widget]()
    if sight.waiting_for:
        text = say("Waiting for {who}", who=seat_names(sight.waiting_for))
    if news.throw:
        body = [dice_tiles(sight, news.throw), Text(text)]
        if news.throw.gun and news.throw.his:
            body.append(note(why_it_hit(sight, news.throw.his)))
    elif news.icon:
        body = [Picture(news.icon), Text(text)]
    else:
        body = [river_tiles(sight), note(text)]
    keys, touches = (NEXT_KEYS, (ONWARD,)) if sight.can_go_on else ((), ())
    return View((standings(sight), *body), keys, lamp=sight.viewer in news.struck, touches=touches)


def why_it_hit(sight: Sight, shot: Roll) -> Message:
    if not agent.hits(shot, hard=sight.world.options.hard):
        return say("His triangle die is too low")
    return say("Equal dice hit too") if shot.d6 == shot.d4 else say("His triangle die is higher")


def tiles_for(sight: Sight, actions: tuple[Action, ...], *more: Tile) -> Tiles:
    tiles = (Tile(face_and_label(sight, action)[0], actions=(action,)) for action in actions)
    return Tiles((*tiles, *more), Shape.BARE)


def items_for(sight: Sight, actions: tuple[Action, ...]) -> tuple[Item, ...]:
    return tuple(Item(face_and_label(sight, action)[1], action) for action in actions)


def question_view(sight: Sight, text: Message) -> View:
    choices, name = sight.choices, f"p-{sight.viewer}-{sight.steps}"
    items, start = items_for(sight, choices), choices[0]
    body: tuple[Widget, ...]
    if choices[0].name in ("paddle", "take-back"):
        body = (river_tiles(sight), note(text))
        items += (bag(sight.world.players[sight.viewer]),)
        cards = [choice for choice in choices if choice.name == choices[0].name]
        start = cards[sight.cursor % len(cards)]
        name = f"p-{sight.viewer}-{sight.world.round}-{start.name}"
    elif sight.news.throw:
        body = (dice_tiles(sight, sight.news.throw), tiles_for(sight, choices))
    else:
        body = (Text(text), tiles_for(sight, choices))
    menu = Menu(name, items, (start,), inline=True)
    return View((standings(sight), *body), menu=menu, lamp=True)


def bag(player: Player) -> Item:
    def counts(label: Message, sign: int) -> Line:
        icons = art.SLOTS if sign > 0 else art.THINGS
        each = (art.counted(icons[k], max(sign * player.room_for(k), 0)) for k in KEYSTONES)
        return Line((label, *each))

    others = say("Gems {gems}   Fake maps {fakes}", gems=player.gems, fakes=player.fake_maps)
    stones = Grid((counts(say("Free slots"), 1), counts(say("Spare stones"), -1)), Size.SMALL)
    pages: list[tuple[Message, tuple[Widget, ...]]] = [
        (say("Treasure"), (heading(say("Your bag")), stones, note(others)))
    ]
    for beast in dict.fromkeys(player.powers):
        pages.append((POWERS[beast], (Picture(art.BEASTS[beast]), Text(POWERS[beast]))))
    items = (
        Item(label, Action("bag", number), preview, closes=True, verb=say("done"))
        for number, (label, preview) in enumerate(pages, 1)
    )
    return Item(say("Look in your bag"), Action("bag"), items=tuple(items))


def companion_view(sight: Sight, text: Message) -> View:
    news, choices = sight.news, sight.choices or (ONWARD,)
    under_more = tuple(choice for choice in choices if choice.name in UNDER_MORE)
    choices = tuple(choice for choice in choices if choice not in under_more)
    if sight.can_undo:
        choices += (UNDO,)
    items, more = items_for(sight, choices), list[Tile]()
    if under_more:
        label = say("More: end the game") if under_more == (END,) else say("More: use a relic")
        items += (Item(label, Action("more"), items=items_for(sight, under_more)),)
        more = [Tile(art.MORE, actions=(Action("more"),))]
    words = addressed(news.to_move, sight.you) if news.to_move else None
    body: list[Widget] = [note(text), Text(words)] if words else [Text(text)]
    if news.throw:
        body[0] = row(dice_tiles(sight, news.throw, captions=False), note(text))
    elif sight.choices and sight.choices[0].name == "went":
        body = [standings(sight), Text(text)]
    body.append(tiles_for(sight, choices, *more))
    menu = Menu(f"p-{sight.steps}", items, inline=True)
    return View(tuple(body), menu=menu, lamp=sight.viewer in news.struck)


def result_view(sight: Sight, text: Message, winners: tuple[Who, ...]) -> View:
    world, picture = sight.world, Picture(sight.news.icon or CUP)
    sound = BAD.heard_as("defeat") if P in winners else FANFARE
    if not world.options.river:
        return View((picture, heading(text)), lamp=sight.viewer in winners, sound=sound)
    lines = [Line((plain(""), art.RELIC, art.THINGS[KEYSTONES[0]], art.GEM, say("pts")))]
    everyone: tuple[Who, ...] = (*world.players, P)
    for who in everyone:
        owner = world.agent if who == P else world.players[who]
        total = plain(world.score(who)) if who in (P, *world.still_in) else say("out")
        counts: list[Face] = [plain(n) for n in (owner.relics, owner.matched, owner.gems)]
        lines.append(Line((pawn(sight, who), *counts, total), who in winners))
    body = (row(picture, heading(text)), Grid(tuple(lines), Size.NORMAL))
    return View(body, lamp=sight.viewer in winners, sound=sound)


# The parts of a screen: the standings, the river and the dice


KEY = say("●■▲ keystones    + stamina    ? gadget")


def pawn(sight: Sight, who: Who) -> Icon:
    if who == P:
        return art.HAT
    figure = art.PAWN if who == (sight.you or next(iter(sight.world.players))) else art.RIVAL
    return Icon(say("You") if who == sight.you else seat_tag(who), figure.rows)


def standings(sight: Sight) -> Grid:
    world = sight.world

    def standing(who: Who, figure: Icon, *more: Icon) -> Icon:
        icons = [figure, *more]
        if who == world.holder:
            icons.append(art.MAP)
        return art.in_a_row(icons, in_a_list(icon.text for icon in icons), gap=2)

    def scoring(who: Who) -> Icon:
        figure, score = pawn(sight, who), world.score(who)
        if who != P and who not in world.still_in:
            return art.counted(figure, "x")
        if not world.options.river:
            return figure
        text = say("{what}: {points} pts", what=figure.text, points=score)
        return Icon(text, art.counted(figure, score).rows)

    cells: list[Face] = []
    for seat, player in world.players.items():
        more = [art.counted(art.HEART, agent.DEADLY_DAMAGE - player.health.damage)]
        if world.options.river:
            stamina = art.counted(art.BOLT, player.health.stamina, say("stamina"))
            more = [stamina, *more] if seat == sight.you else []
        cells.append(standing(seat, scoring(seat), *more))
    his = [art.counted(art.BOLT, world.agent.stamina, say("stamina"))]
    if not world.options.river:
        his.append(art.counted(art.RELIC, world.agent.relics))
    return Grid((Line((*cells, standing(P, scoring(P), *his))),), Size.SMALL)


def river_tiles(sight: Sight) -> Tiles:
    """Draws the areas. Before the cards are shown, "P?" marks those still in P's deck."""
    world, tiles = sight.world, []
    out = world.players[sight.you].played if sight.you and not world.places else ()
    for area, things in world.areas.items():
        here: list[Who] = [*world.players_at(area)]
        if area == world.his_place:
            here.append(P)
        pawns = [pawn(sight, who) for who in here]
        if not world.places and area in world.agent.deck:
            pawns = [Icon(plain("P?"), art.counted(art.HAT, "?").rows)]
        pawns = pawns or [art.BLANK]
        caption = art.in_a_row(pawns, side_by_side(each.text for each in pawns))
        face = art.area_icon("x" if area in out else area, things)
        actions = (Action("paddle", area), Action("take-back", area))
        tiles.append(Tile(face, caption, area in sight.news.areas, actions))
    return Tiles(tuple(tiles), title=KEY)


def dice_tiles(sight: Sight, throw: Throw, *, captions: bool = True) -> Tiles:
    def of(seat: Seat) -> Face | None:
        if not captions:
            return None
        return say("You") if seat == sight.you else seat_tag(seat)

    tiles = [Tile(art.d6(rolled), of(seat)) for seat, rolled in throw.rolls.items()]
    if throw.his and throw.gun:
        d6, d4 = throw.his
        sign = "<" if d6 < d4 else ">" if d6 > d4 else "="
        tiles = [Tile(art.d6(d6)), Tile(art.SIGNS[sign]), Tile(art.d4(d4))]
    elif throw.his:
        both = (art.d6(throw.his.d6), art.d4(throw.his.d4))
        face = art.in_a_row(both, in_a_list(die.text for die in both))
        # Translators: the higher of P's two dice.
        tiles.append(Tile(face, say("P: {higher}", higher=throw.his.higher) if captions else None))
    return Tiles(tuple(tiles), Shape.BARE)


# How each answer looks in a menu


PICKS = {
    Thing.MAP: say("The map: wins a relic"),
    Thing.GADGET: say("Gadget: fake map or food"),
    Thing.STAMINA: say("Stamina: one more reroll"),
}
LEFT: dict[str, tuple[Icon, Message]] = {
    Kind.MAP: (art.MAP, say("The map")),
    Kind.GADGET: (art.THINGS[Thing.GADGET], say("Gadgets")),
    Kind.KEYSTONE: (art.THINGS[Thing.ROUND], say("Keystones")),
    Kind.STAMINA: (art.BOLT, say("Stamina")),
    "nothing": (art.NO, say("Nothing")),
}


def face_and_label(sight: Sight, action: Action) -> tuple[Face, Message]:
    """Returns a face for an action's tile, and the label shown while the cursor is on it."""
    match action:
        case Action("paddle" | "went", area):
            return plain(area), say("Area {area}", area=area)
        case Action("take-back", card):
            return plain(card), say("Card {card}", card=card)
        case Action("rolled", pips):
            return plain(pips), say("Rolled {pips}", pips=pips)
        case Action(Kind.GADGET | Kind.STAMINA as kind, int(count)):
            return plain(count), in_words([Kind(kind)] * count) if count else say("None")
        case Action("pick", str(thing)):
            return art.THINGS[Thing(thing)], pick_label(sight, Thing(thing))
        case Action("left", str(kind)):
            icon, label = LEFT[kind]
            return Icon(label, icon.rows), label
        case Action("seat", who):
            label = say("{who}", who=seat_name(who if isinstance(who, str) else Seat(who)))
            return plain(who), addressed(label, sight.you)
        case Action("fake", int(seat)) if not sight.you:
            return plain(seat), say("Yes, by {who}", who=seat_name(Seat(seat)))
        case Action("fake"):
            return art.YES, say("Play a fake map")
        case Action("reroll"):
            # Translators: roll the die again, or next keep it. Four letters fit.
            return say("Roll"), say("Reroll for 1 stamina")
        case Action("stand"):
            return say("Keep"), say("Keep your roll")
        case Action("onward"):
            return Icon(say("Done"), art.YES.rows), say("Done")
        case Action("undo"):
            return art.UNDO, say("Undo the last step")
        case Action("end"):
            return art.NO, say("End the game")
        case Action("no"):
            return art.NO, say("No")
    return power_choice(sight, Beast(action.name), Seat(int(action.value)))


def power_choice(sight: Sight, beast: Beast, seat: Seat) -> tuple[Face, Message]:
    face = art.BEASTS[beast]
    if sight.you:
        return face, POWERS[beast]
    # Translators: a relic, named after its animal.
    return face, say("{who}'s {beast}", who=seat_name(seat), beast=BEASTS[beast])


def pick_label(sight: Sight, thing: Thing) -> Message:
    if thing not in KEYSTONES:
        return PICKS[thing]
    if sight.world.players[sight.viewer].room_for(thing) > 0:
        return say("Keystone: fits, 2 points")
    return say("Keystone: no slot yet")
