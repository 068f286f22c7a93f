"""Draws the screen that everyone shares, with the cue lamp and what the room hears."""

from collections.abc import Sequence
from dataclasses import replace

from buzzbox_engines.common import clock_music, gap_in_words
from buzzbox_engines.emblems import BAD, DING, GO, GOOD, HEART, TICK
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.pack_quiz import art, keys, moves, paging, reading, speech
from buzzbox_engines.pack_quiz.paging import LETTERS, PAGE_LINES
from buzzbox_engines.pack_quiz.reading import Body
from buzzbox_engines.pack_quiz.sight import Asked, Floor, Kind, Sight, Table
from buzzbox_engines.pack_quiz.state import Phase, Standing
from buzzbox_engines.questions import Style
from buzzbox_engines.seats import seat_name, seat_names, seat_number, seat_tag
from buzzbox_engines.sounds import THINKING_MUSIC
from buzzbox_engines.teams import team_name
from buzzbox_engines.views import Binding, Sound, View, any_key
from buzzbox_engines.widgets import (
    Big,
    Face,
    Grid,
    Line,
    Name,
    Picture,
    Shape,
    Text,
    Tile,
    Tiles,
    Widget,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, plain, say

HURRY_S = 3
MOST_DISCS, MOST_LISTED = 8, 4
STANDINGS_LINES, STANDINGS_PAGE_S = 6, 2
GUESS_PX = 66


def draw(sight: Sight, table: Table) -> View:
    return replace(screen(sight, table), speech=speech.reading(sight, table), music=music(sight))


def music(sight: Sight) -> str | None:
    """There is none over a clip, and none to think by while a race is on or someone speaks.

    One piece runs on from the thinking to the standings, since a change of name restarts it.
    """
    if sight.phase in (Phase.REVEAL, Phase.STANDINGS):
        return THINKING_MUSIC
    if sight.asked is None or sight.asked.has_a_clip:
        return None
    all_think = sight.phase in (Phase.OPEN, Phase.CLOSING) and sight.floor is None
    return clock_music(sight.seconds_left) or (THINKING_MUSIC if all_think else None)


def screen(sight: Sight, table: Table) -> View:
    asked, floor = sight.asked, sight.floor
    if sight.phase is Phase.NAMING:
        return naming(table)
    if asked is None:
        return View(reading.round_card(sight), sound=art.JINGLE.again(sight.number))
    if sight.phase is Phase.REVEAL:
        return reveal(sight, table, asked)
    if sight.phase is Phase.STANDINGS:
        return View((standings(sight, table),))
    if floor and floor.answering:
        return answering(sight, table, asked, floor, floor.answering)
    if floor:
        return race(sight, asked, floor)
    if sight.phase is Phase.READING:
        body = (*reading.question(sight, asked), *reading.small_print(asked))
        return View(body, sound=art.ASK.again(sight.number))
    return all_answer(sight, table, asked)


def naming(table: Table) -> View:
    sound = art.LOCKED_IN.again(len(table.pupils))
    if table.naming:
        return View(menu=keys.pupil_menu(table.naming, table.names), sound=sound)
    latest = next(reversed([*table.pupils]), None)
    if latest and latest in table.keys:
        body = (note(seat_name(latest)), Name(table.pupils[latest]), named(table))
        return View(body, keys.not_me(latest), sound=sound)
    return View((heading(say("Find your name")), named(table)), sound=sound)


def named(table: Table) -> Text:
    return note(say("Named: {count} of {all}", count=len(table.pupils), all=len(table.points)))


# While all answer.


def all_answer(sight: Sight, table: Table, asked: Asked) -> View:
    """Says who has locked in, and never what."""
    locked = art.LOCKED_IN.again(1000 * sight.number + len(table.answered))
    if sight.phase is Phase.CLOSING:
        if table.awaited:
            return View((Big(say("Time!")),), sound=art.TIME_UP.again(sight.number))
        return View((row(Picture(art.PADLOCK), Big(say("All in!"))),), sound=locked)
    draw_body = reading.choices if asked.choices else reading.question
    sound = hurrying(sight) or (locked if table.answered else GO.again(sight.number))
    everyone = (*table.answered, *table.awaited)
    body = draw_body(sight, asked, *locked_in(table))
    return View(body, legend(sight, table, asked, everyone), lamp=True, sound=sound)


def locked_in(table: Table) -> tuple[Face, ...]:
    """A small table is told the seats, since it may have no lamps."""
    if not table.answered:
        return ()
    if max(table.points) <= MOST_LISTED:
        return (art.SMALL_TICK, plain(" ".join(map(str, sorted(table.answered)))))
    return (art.SMALL_TICK, plain(len(table.answered)))


def hurrying(sight: Sight) -> Sound | None:
    left = sight.seconds_left
    return art.HURRY.again(left) if left and left <= HURRY_S else None


def legend(sight: Sight, table: Table, asked: Asked, seats: Sequence[Seat]) -> tuple[Binding, ...]:
    """Explains the keys of whoever has the fewest."""
    fewest = min((table.keys[seat] for seat in seats if seat in table.keys), default=0)
    if not (fewest and asked.choices):
        return ()
    letters = " ".join(LETTERS[: len(asked.choices)])
    # Translators: a pad's coloured buttons, such as "A B C D". They must run left to right.
    colours = any_key(moves.STEP, say("From the top: {letters}", letters=letters))
    return keys.choice_keys(sight, asked, fewest) or colours


# The style `buzz`.


def race(sight: Sight, asked: Asked, floor: Floor) -> View:
    sound = (BAD if floor.wrong else GO).again(1000 * sight.number + len(floor.wrong))
    wrong = (plain(reading.TRIED), seat_tag(floor.wrong[-1])) if floor.wrong else ()
    body = (reading.status(sight, *wrong), reading.latest_words(asked, PAGE_LINES))
    return View(body, keys.BUZZING, lamp=True, sound=hurrying(sight) or sound)


def answering(sight: Sight, table: Table, asked: Asked, floor: Floor, seat: Seat) -> View:
    buzzer = replace(DING, take=1000 * sight.number + len(floor.wrong), buzz_of=seat)
    sound = hurrying(sight) or buzzer
    who = say("{who} (tie)", who=seat_tag(seat)) if floor.tied else seat_name(seat)
    if asked.kind is Kind.CHOICE:
        body = reading.choices(sight, asked, who)
        return View(body, legend(sight, table, asked, (seat,)), sound=sound)
    has_keys = seat in table.keys
    if sight.phase is Phase.OWNING:
        body = (reading.status(sight, who), reading.answer(sight, " / ".join(asked.answers)))
        body += (note(say("Is that what you said?")),)
        return View(body, keys.marking(seat) if has_keys else (), sound=sound)
    body = (reading.status(sight), buzzes(floor, seat), note(say("Say your answer")))
    return View(body, keys.SHOWING if has_keys and not sight.hosted else (), sound=sound)


def buzzes(floor: Floor, first: Seat) -> Widget:
    """Shows who answers, and how far behind the next were."""
    behind = sorted((gap_us, seat) for seat, gap_us in floor.gaps_us.items() if seat != first)
    lines = tuple(
        Line((seat_number(seat), say("tie") if seat in floor.tied else gap_in_words(gap_us)))
        for gap_us, seat in behind[:3]
        if gap_us < 10 * SECOND
    )
    return row(Big(seat_number(first)), Grid(lines)) if lines else Big(seat_name(first))


# After a question.


def reveal(sight: Sight, table: Table, asked: Asked) -> View:
    answer = reading.answer(sight, paging.the_answer(asked.choices, asked.answers))
    if sight.struck:
        return View((answer, note(say("Struck out: no points"))))
    if not table.said:
        return View((answer, Text(say("Nobody answered"))), sound=BAD.again(-sight.number))
    if sight.style is Style.CLOSEST:
        return View((answer, nearest(table)), sound=GOOD.again(sight.number))
    sound = GOOD if any(said.right for said in table.said) else BAD
    body = (answer, who_was_right(table, asked), *lives_lost(sight, table))
    return View(body, sound=sound.again(-sight.number))


def who_was_right(table: Table, asked: Asked) -> Widget:
    """Fills the disc of each seat that was right, with the letter that it chose beneath."""
    given = {seat: said for said in table.said for seat in said.seats}
    if max(table.points) > MOST_DISCS:
        right = sum(said.right for said in given.values())
        count = Text(say("{right} of {all} right", right=right, all=len(given)))
        return row(Picture(TICK if right else art.CROSS), count)
    letters = dict(zip(asked.choices, LETTERS, strict=False))
    tiles = []
    for seat in sorted(table.points):
        caption: Face = plain("-")
        if said := given.get(seat):
            caption = art.SMALL_TICK if said.right else plain(letters.get(said.text, reading.TRIED))
        tiles.append(Tile(seat_number(seat), caption, marked=bool(said and said.right)))
    return Tiles(tuple(tiles), Shape.DISC)


def lives_lost(sight: Sight, table: Table) -> Body:
    if sight.style is not Style.LAST_ONE_OUT or not table.gains:
        return ()
    losers = sorted(table.gains)
    who = seat_names(losers) if len(losers) < 3 else say("{count} seats", count=len(losers))
    if any(said.right and losers[0] in said.seats for said in table.said):
        return (note(say("Slowest: {who}", who=who)),)
    return (Grid((Line((plain(-1), HEART, who)),)),)


def nearest(table: Table) -> Grid:
    guesses = [(seat, said.text) for said in table.said for seat in said.seats][:MOST_LISTED]
    return Grid(
        tuple(
            Line(
                (
                    seat_tag(seat),
                    plain(paging.shortened(text, room_px=GUESS_PX)),
                    change(table.gains.get(seat, 0)),
                ),
                marked=text == guesses[0][1],
            )
            for seat, text in guesses
        )
    )


def change(points: int) -> Message:
    """A large one is in thousands, to leave room for the score beside it."""
    if abs(points) >= 10_000:
        thousands = f"{round(points / 1000):+}"
        return say("{thousands}k", thousands=thousands)
    return plain(f"{points:+}" if points else "")


def side_name(standing: Standing) -> Message:
    team = standing.team
    return team_name(team) if team else seat_name(standing.members[0])


def standings(sight: Sight, table: Table) -> Grid:
    """Lists the best six, and after a moment the next six."""
    turned = sight.seconds_in >= STANDINGS_PAGE_S and len(table.standings) > STANDINGS_LINES
    lines = []
    for each in table.standings[STANDINGS_LINES * turned :][:STANDINGS_LINES]:
        cells = (side_name(each), change(each.change), reading.score(sight, each.score))
        lines.append(Line(cells, marked=each.place == 1 and each.score > 0))
    return Grid(tuple(lines))
