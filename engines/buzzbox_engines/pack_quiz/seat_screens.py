"""Draws a wired seat's own panel, and gives it its keys and its lamp, which need no panel."""

from buzzbox_engines.emblems import BELL, TICK
from buzzbox_engines.pack_quiz import art, keys, moves, paging, reading
from buzzbox_engines.pack_quiz.keypad import SIGNS
from buzzbox_engines.pack_quiz.sight import Asked, Floor, Kind, Own, Sight
from buzzbox_engines.pack_quiz.state import Given, Phase
from buzzbox_engines.questions import Style
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import (
    Big,
    Grid,
    Icon,
    Line,
    Name,
    Picture,
    Shape,
    Text,
    Tile,
    Tiles,
    heading,
    note,
    row,
)
from buzzbox_engines.words import plain, say


def draw(sight: Sight, own: Own) -> View:
    asked = sight.asked
    if own.names:
        return View(menu=keys.pupil_menu(sight.viewer, own.names), lamp=True)
    if sight.phase is Phase.NAMING:
        if own.pupil is None:
            return View((heading(seat_name(sight.viewer)), Text(say("Wait for your turn"))))
        return View((note(seat_name(sight.viewer)), Name(own.pupil)), keys.not_me(sight.viewer))
    if asked is None:
        return View(reading.round_card(sight))
    if sight.phase in (Phase.REVEAL, Phase.STANDINGS):
        return marked(sight, own, asked)
    if not own.is_playing:
        return View((heading(reading.title(sight)), Text(say("You are watching"))))
    if sight.floor and not own.may_answer:
        return waiting_to_buzz(sight, own, sight.floor)
    if own.may_answer:
        return answering(sight, own, asked)
    if own.given:
        return locked_in(asked, own.given)
    if sight.phase is Phase.CLOSING:
        return View((Big(say("Time!")),))
    return View((*reading.question(sight, asked), *reading.small_print(asked)))


def waiting_to_buzz(sight: Sight, own: Own, floor: Floor) -> View:
    """It stands still through a race: panels are drawn one by one, and would favour one seat."""
    if floor.answering:
        words = say("{side} answers", side=seat_name(floor.answering))
    elif own.given:
        words = say("Not this time")
    else:
        words = say("Read the table's screen")
    icon = art.CROSS if own.given else BELL
    body = (heading(reading.title(sight)), row(Picture(icon), Text(words)))
    return View(body, keys.BUZZING if own.may_buzz else ())


def answering(sight: Sight, own: Own, asked: Asked) -> View:
    has_buzzed = sight.floor is not None
    if asked.kind is Kind.CHOICE:
        body = reading.choices(sight, asked, cursor=own.cursor)
        return View(body, keys.choice_keys(sight, asked, own.keys), lamp=has_buzzed)
    if asked.kind is Kind.NUMBER:
        return number_pad(sight, own, asked)
    if asked.kind is Kind.TEXT:  # a latecomer on keys, in a game that was dealt for phones
        return View((*reading.question(sight, asked), note(say("This one needs a phone"))))
    if sight.phase is Phase.OWNING:
        body = (reading.status(sight), reading.answer(sight, " / ".join(asked.answers)))
        body += (note(say("Is that what you said?")),)
        return View(body, keys.marking(sight.viewer), lamp=True)
    body = (reading.status(sight), reading.latest_words(asked, 3), heading(say("Say your answer")))
    return View(body, keys.SHOWING if moves.may_show(sight) else (), lamp=True)


SIGN_ITEMS = tuple(Item(label, moves.digit(sign)) for sign, (_, label) in SIGNS.items())
SIGN_TILES = Tiles(
    tuple(Tile(face, actions=(moves.digit(sign),)) for sign, (face, _) in SIGNS.items()), Shape.BARE
)


def number_pad(sight: Sight, own: Own, asked: Asked) -> View:
    so_far = Line((plain(f"{own.draft}_"), art.CLOCK, plain(sight.seconds_left or 0)))
    body = (reading.passage(sight, asked.text, 2), Grid((so_far,)), SIGN_TILES)
    return View(body, menu=Menu(f"digits-{sight.viewer}-{sight.number}", SIGN_ITEMS, inline=True))


def locked_in(asked: Asked, given: Given) -> View:
    letters = dict(zip(asked.choices, paging.LETTERS, strict=False))
    answer = Big(plain(letters.get(given.text) or paging.shortened(given.text, room_px=80)))
    return View((row(Picture(art.PADLOCK), answer), note(say("Locked in"))), lamp=True)


def marked(sight: Sight, own: Own, asked: Asked) -> View:
    """The lamp stays lit for a seat that was right, or near enough to score."""
    did_well = not sight.struck and (own.gain > 0 or bool(own.given and own.given.right))
    if sight.phase is Phase.STANDINGS and own.standing:
        place = say("Place {place} of {all}", place=own.standing.place, all=sight.sides)
        score = reading.score(sight, own.standing.score)
        return View((heading(place), Picture(score) if isinstance(score, Icon) else Big(score)))
    answer = reading.passage(
        sight, paging.the_answer(asked.choices, asked.answers), paging.ANSWER_LINES
    )
    if sight.struck or not (own.given or own.gain):
        return View((note(say("The answer")), answer))
    if sight.style is not Style.LAST_ONE_OUT:
        gain = plain(f"{own.gain:+}") if own.gain else say("No points")
    else:
        gain = say("Safe") if not own.gain else say("Slowest") if did_well else say("Life lost")
    verdict = row(Picture(TICK if did_well else art.CROSS), Big(gain))
    return View((verdict, answer), lamp=did_well and own.gain >= 0)
