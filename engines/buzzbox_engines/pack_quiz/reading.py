"""Draws the parts that the panels share: the status line, the question, its choices and answer."""

from collections.abc import Sequence

from buzzbox_engines.emblems import HEART
from buzzbox_engines.pack_quiz import art, paging
from buzzbox_engines.pack_quiz.options import STYLES
from buzzbox_engines.pack_quiz.paging import LETTERS, PAGE_LINES, ChoiceLine
from buzzbox_engines.pack_quiz.sight import Asked, Sight
from buzzbox_engines.questions import Style
from buzzbox_engines.widgets import Big, Face, Grid, Line, Size, Text, Widget, heading, note
from buzzbox_engines.words import Message, plain, say

Body = tuple[Widget, ...]

MOST_PAGE_MARKS = 7
TRIED = "\N{MULTIPLICATION SIGN}"


def title(sight: Sight) -> Message:
    return say("Question {number}", number=sight.number)


def round_card(sight: Sight) -> Body:
    """The first opens the game, and says how many questions this box had to leave out."""
    if sight.number > 1:
        return (note(say("Next round")), Text(plain(paging.shortened(sight.round, PAGE_LINES))))
    lines = [STYLES[sight.style], say("Questions: {count}", count=sight.length)]
    if sight.left_out:
        lines.append(say("Left out: {count}", count=sight.left_out))
    # Bold type has no mark for where a line may break, so a long name is in plain type.
    name = paging.shortened(sight.pack, 2)
    is_short = len(paging.lines_of(name)) == 1
    return (heading(plain(name)) if is_short else Text(plain(name)), *map(Text, lines))


def status(sight: Sight, *cells: Face, page: int = 0, pages: int = 1) -> Grid:
    """Draws the top line: which page or question this is, any `cells`, and the clock."""
    marks = (art.page_marks(page, pages),) if 1 < pages <= MOST_PAGE_MARKS else ()
    if sight.seconds_left is not None:
        cells += (art.CLOCK, plain(sight.seconds_left))
    number, length = sight.number, sight.length
    if not cells:
        cells = (say("Question {number} of {length}", number=number, length=length),)
    elif not marks:
        cells = (say("{number}/{length}", number=number, length=length), *cells)
    return Grid((Line((*marks, *cells)),), Size.SMALL)


def passage(sight: Sight, text: str, most_lines: int, size: Size = Size.NORMAL) -> Text:
    """Shows a text of any length in so many lines, a page at a time."""
    page = paging.turned_to(paging.pages_of(text, most_lines), sight.seconds_in)
    return Text(plain(paging.text_of(page)), size)


def question(sight: Sight, asked: Asked, *cells: Face) -> Body:
    page = paging.turned_to(paging.pages_of(asked.text), sight.seconds_in)
    top = status(sight, *cells, page=page.number, pages=page.of)
    return (top, Text(plain(paging.text_of(page))))


def small_print(asked: Asked) -> Body:
    if asked.media:
        return (note(say("Watch the TV")),)
    return (note(say("Points x{times}", times=asked.points)),) if asked.points != 1 else ()


def latest_words(asked: Asked, most_lines: int) -> Text:
    return Text(plain(paging.joined(paging.lines_of(asked.text)[-most_lines:])))


def choices(sight: Sight, asked: Asked, *cells: Face, cursor: int | None = None) -> Body:
    """The choices stand still if they can, and the question has whatever lines they leave."""
    pages = paging.choice_pages(asked.choices)
    lines, number, _ = paging.turned_to(pages, sight.seconds_in)
    if cursor is not None:
        number = next(at for at, page in enumerate(pages) if cursor in dict(page))
        lines = pages[number]
    spare = PAGE_LINES - len(lines) if len(pages) == 1 else 0
    above = (passage(sight, asked.text, spare, Size.SMALL),) if spare and asked.text else ()
    top = status(sight, *cells, page=number, pages=len(pages))
    return (top, *above, _lettered(lines, asked.tried, cursor))


def _lettered(lines: Sequence[ChoiceLine], tried: Sequence[int], cursor: int | None) -> Grid:
    drawn = []
    for at, (choice, text) in enumerate(lines):
        letter = TRIED if choice in tried else LETTERS[choice]
        goes_on = at and lines[at - 1].choice == choice
        words = f"   {text}" if goes_on else f"{letter}: {text}"
        drawn.append(Line((plain(words),), marked=choice == cursor))
    return Grid(tuple(drawn))


def answer(sight: Sight, text: str) -> Widget:
    if len(paging.lines_of(text)) == 1:
        return Big(plain(" ".join(text.split())))
    return passage(sight, text, paging.ANSWER_LINES)


def score(sight: Sight, points: int) -> Face:
    if sight.style is not Style.LAST_ONE_OUT:
        return plain(points)
    # Translators: in place of a player's lives, when none is left.
    return say("out") if points < 1 else HEART.times(points) if points <= 5 else plain(points)
