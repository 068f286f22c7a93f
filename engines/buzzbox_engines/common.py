"""Draws the screens that the games share, so that they mean the same in all of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from buzzbox_engines.contract import Placing
from buzzbox_engines.emblems import CUP, FANFARE, PERSON
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.seats import (
    big_seat,
    seat_names,
    seat_number,
    seat_numbers,
)
from buzzbox_engines.sounds import CLOCK, CLOCK_MS
from buzzbox_engines.speech import winning
from buzzbox_engines.views import View
from buzzbox_engines.widgets import (
    MOST_LINES,
    Big,
    Face,
    Grid,
    Line,
    Picture,
    Shape,
    Text,
    Tile,
    Tiles,
    column,
    heading,
    row,
)
from buzzbox_engines.words import Message, exact_milliseconds, milliseconds, plain, say

MOST_WINNERS_LISTED = 8

Who = TypeVar("Who", bound=Seat | str)


def signs(*faces: Face) -> Tiles:
    return Tiles(tuple(map(Tile, faces)), Shape.BARE)


def winners_view(winners: Sequence[Seat], viewer: Seat, name: Message | None = None) -> View:
    """Draws the end of a game. `name` is what to call the winners, if not by their seats."""
    if not winners:
        return View((Big(say("No winner")),), speech=winning(()))
    if len(winners) == 1 and name is None:
        # Translators: under a seat's large number, or a player's name.
        words = column(*big_seat(winners[0]), heading(say("wins!")))
    else:
        summed_up = name or len(winners) > MOST_WINNERS_LISTED
        who = Big(name or seat_names(winners)) if summed_up else heading(seat_numbers(winners))
        words = column(heading(say("Winners")), who)
    body = (row(Picture(CUP), words),)
    return View(body, lamp=viewer in winners, sound=FANFARE, speech=winning(winners, name))


def clock_music(seconds_left: int | None) -> str | None:
    """Gives the clock that tightens, once an answer's time is nearly up."""
    return CLOCK if seconds_left and seconds_left * 1000 <= CLOCK_MS else None


def void_view(reason: Message) -> View:
    return View((heading(say("No verdict")), Text(reason), Text(say("Once more!"))))


def gap_in_words(gap_us: int) -> Message:
    if gap_us >= 10 * SECOND:
        return say("+{gap}s", gap=gap_us // SECOND)
    return say("+{gap}ms", gap=milliseconds(gap_us))


def race_times(verdict: Verdict, losers: Sequence[Seat]) -> Grid:
    lines = []
    for seat in (*verdict.order, *verdict.early, *verdict.absent):
        if seat not in verdict.times_us:
            # Translators: in place of a time: pressed before the signal.
            time, gap = (say("early") if seat in verdict.early else say("no press")), plain("")
        else:
            time = plain(exact_milliseconds(verdict.times_us[seat]))
            behind = f"+{exact_milliseconds(verdict.gap_us(seat))}" if verdict.gap_us(seat) else ""
            # Translators: after a gap such as +0.041 that is too close to call. Three letters fit.
            gap = say("{gap} tie", gap=behind) if verdict.too_close(seat) else plain(behind)
        lines.append(Line((seat_number(seat), time, gap), marked=seat in losers))
    # A figure heads the seats: beside the longest times, there is no room for a word.
    # Translators: column headings: milliseconds, and how far behind the quickest. Keep them short.
    headings = (PERSON, say("ms"), say("behind") if len(verdict.order) > 1 else plain(""))
    header = [Line(headings)] if len(lines) < MOST_LINES else []
    return Grid((*header, *lines))


def placed(
    scores: Mapping[Who, int],
    winners: Sequence[Seat | str],
    worded: Callable[[Who], Message],
    figures: Mapping[Who, int] | None = None,
) -> list[Placing]:
    """Ranks by score, highest first. Winners lead whatever theirs is, as ties get broken.

    `figures` are what is shown, where that is not what ranks.
    """
    ranks = {who: (who not in winners, 0 if who in winners else -n) for who, n in scores.items()}
    places = {who: 1 + sum(other < rank for other in ranks.values()) for who, rank in ranks.items()}
    return [
        Placing(who, places[who], worded(who), (figures or scores)[who])
        for who in sorted(ranks, key=ranks.__getitem__)
    ]
