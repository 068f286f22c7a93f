"""Draws a screen for a panel of 128 x 32: at once if it can, and otherwise as pages that turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from buzzbox.core.display import Screen
from buzzbox.render import bitmaps
from buzzbox.render.bitmaps import HEIGHT, SHORT_HEIGHT, WIDTH, Bitmap, TextStyle, blank, paste
from buzzbox.render.fonts import BOLD, NORMAL, SMALL
from buzzbox.render.frame import (
    LABEL_WIDTH,
    LEGEND_HEIGHT,
    PITCH,
    OverflowingError,
    finished,
    key_labels,
    key_legend,
    notice_legend,
    position,
    preview_of,
    with_the_bar,
)
from buzzbox.render.layouts import MARGIN, Drawn, Layout, Piece, best_layout, lines_of
from buzzbox.render.names import named_first
from buzzbox.render.widgets import shortened_stack
from buzzbox_engines.widgets import Column, Grid, Row, Size, Text, Widget, note
from buzzbox_engines.words import Message

ROOM = SHORT_HEIGHT - LEGEND_HEIGHT
MOST_PIECES = 6  # on one page. More would take long to arrange, and longer to read


@lru_cache(maxsize=64)
def short_frames(screen: Screen, *, strict: bool = False) -> tuple[Bitmap, ...]:
    """Returns a screen's pages, of which the last always has the keys' labels.

    Only what is too wide for any panel is shortened. With `strict`, it raises instead.
    """
    *named, numbered = named_first(screen)
    fewest = _frames(numbered, may_shorten=not strict)
    for each in named:  # names are worth no extra page
        try:
            if len(frames := _frames(each, may_shorten=False)) <= len(fewest):
                return frames
        except OverflowingError:
            continue
    return fewest


def _frames(screen: Screen, *, may_shorten: bool) -> tuple[Bitmap, ...]:
    style, badge = TextStyle(screen.language), screen.view.badge
    width = WIDTH - len(badge.rows[0]) - 1 if badge else WIDTH
    whole = _pieces(screen, style, may_shorten)
    # The last page has less room, and should show more than the keys' labels.
    heights = [SHORT_HEIGHT] * (len(whole) - 1) + [ROOM if screen.keys else SHORT_HEIGHT]
    pieces = tuple(
        part
        for piece, height in zip(whole, heights, strict=False)
        for part in _in_parts(piece, width, height, style, may_shorten)
    )
    legends = [(room, legend) for room, legend in _legends(screen) if legend.width <= WIDTH]
    if not legends:
        if not may_shorten and (screen.hint or key_legend(screen).width > WIDTH):
            raise OverflowingError(f"the legend is too wide: {screen}")
        hint = not screen.view.large_labels and screen.hint and notice_legend(screen, shorten=True)
        legend = hint or key_legend(screen, shorten=True)
        legends = [(SHORT_HEIGHT - legend.height, legend)]
    ways = [(_pages(pieces, width, room, style), legend) for room, legend in legends]
    pages, legend = min(ways, key=lambda way: len(way[0]))
    is_one_press_away = screen.keys and not (screen.page or screen.view.large_labels)
    if pages[1:] and is_one_press_away and legend.height == LEGEND_HEIGHT:
        pages = _with_the_question_on_each(pieces, width, style) or pages
    return tuple(_frame(screen, pages, at, legend, width) for at in range(len(pages)))


def _legends(screen: Screen) -> Iterator[tuple[int, Bitmap]]:
    """Yields the legends that would do, best first, each with the rows that it leaves."""
    if screen.view.large_labels:
        if labels := key_labels(screen):
            for strip in _answers(labels):
                gap = strip.height > LEGEND_HEIGHT  # or a die would run into it
                yield SHORT_HEIGHT - strip.height - gap, with_the_bar(strip, screen.bar)
        else:
            yield ROOM - 3, blank(0, 0)  # so the picture stays as small as when there are labels
            yield SHORT_HEIGHT, blank(0, 0)
        return
    if notice := notice_legend(screen):
        yield SHORT_HEIGHT - notice.height, notice
    if not screen.hint or screen.notice:  # a notice keeps coming back, so it can wait for room
        legend = key_legend(screen)
        yield SHORT_HEIGHT - legend.height, legend


def _answers(labels: tuple[str, ...]) -> Iterator[Bitmap]:
    """Yields strips of labels that are the question, largest first. A long one takes more room."""
    for font in BOLD, NORMAL, SMALL:
        images = [bitmaps.cropped_text(label, font) for label in labels]
        widths = [image.width + 2 for image in images]
        if sum(widths) > WIDTH + 1:
            continue
        if max(widths) * len(widths) <= WIDTH + 1:
            widths = [1] * len(widths)
        edges = [(WIDTH + 1) * x // sum(widths) for x in accumulate(widths, initial=0)]
        margin = 0 if font is SMALL else 2
        height = max(LEGEND_HEIGHT, *(image.height + margin for image in images))
        strip = bitmaps.inverted(blank(WIDTH, height))
        for image, left, right in zip(images, edges, edges[1:], strict=False):
            x, y = (left + right - image.width) // 2, (height - image.height + 1) // 2
            paste(strip, image, x, y, dark=True)
            strip.paste(0, (right - 1, 0, right, height))
        yield strip


def _pieces(screen: Screen, style: TextStyle, may_shorten: bool) -> tuple[Piece, ...]:
    """Returns what to show. Of a list, that is its title and the entry at the cursor."""
    if not screen.page or screen.body is not None:
        return screen.body or ()
    if preview := preview_of(screen.page):
        return preview
    title = (note(screen.page.title),) if screen.page.title else screen.view.body
    return (*title, _entry(screen.page.item.label, style, may_shorten))


def _entry(label: Message, style: TextStyle, may_shorten: bool) -> Drawn:
    sizes = (style.text_line(label, font) for font in (NORMAL, SMALL))
    image = bitmaps.first_to_fit(sizes, LABEL_WIDTH, PITCH)
    if image.width > LABEL_WIDTH:
        if not may_shorten:
            raise OverflowingError(f"an entry is {image.width} wide: {label}")
        image = style._replace(widest=LABEL_WIDTH).text_line(label, SMALL)
    bar = bitmaps.inverted(blank(LABEL_WIDTH + 2, max(PITCH + 1, image.height)))
    x, y = (bar.width - image.width + 1) // 2, (bar.height - image.height + 1) // 2
    paste(bar, image, x, y, dark=True)
    return Drawn.of(bar)


def _in_parts(
    piece: Piece, width: int, height: int, style: TextStyle, may_shorten: bool
) -> Iterator[Piece]:
    """Yields a piece whole if a page can hold it, and otherwise in parts that one can."""
    has_parts = isinstance(piece, Row | Column) or (isinstance(piece, Grid) and piece.lines[1:])
    if best_layout((piece,), width, height if has_parts else SHORT_HEIGHT, style):
        yield piece
        return
    parts: list[Piece]
    match piece:
        case Row(widgets) | Column(widgets):
            parts = [*widgets]
        case Grid(lines) if len(lines) > 1:
            half = (len(lines) + 1) // 2
            parts = [replace(piece, lines=lines[:half]), replace(piece, lines=lines[half:])]
        case Text(message):
            words = lines_of(style.spell(message), SMALL, width)
            if any(bitmaps.width_of(line, SMALL) > width for line in words):
                parts = _in_bands(piece, width, style, may_shorten)
            else:
                parts = [Drawn.of(bitmaps.text_line(line, SMALL)) for line in words]
        case Drawn():
            yield Drawn.of(bitmaps.cut(piece.image, width, SHORT_HEIGHT))  # a badge is in its way
            return
        case _:
            parts = _in_bands(piece, width, style, may_shorten)
    for part in parts:
        yield from _in_parts(part, width, height, style, may_shorten)


def _in_bands(widget: Widget, width: int, style: TextStyle, may_shorten: bool) -> list[Piece]:
    """Draws a widget as a panel of 64 rows would, and cuts it across, in a gap if there is one."""
    if not may_shorten:
        raise OverflowingError(f"no page can hold {widget}")
    image = shortened_stack([widget], width, HEIGHT, style._replace(largest=Size.SMALL))
    bands: list[Piece] = []
    top = 0
    while top < image.height:
        cuts = range(top + SHORT_HEIGHT, top + LEGEND_HEIGHT, -1)
        gaps = (y for y in cuts if not image.crop((0, y, image.width, y + 1)).getbbox())
        bottom = min(next(gaps, cuts[0]), image.height)
        bands.append(Drawn.of(image.crop((0, top, image.width, bottom))))
        top = bottom
    return bands


def _pages(pieces: tuple[Piece, ...], width: int, room: int, style: TextStyle) -> list[Layout]:
    """Deals pieces onto the fewest pages, and then the best. The last page has only `room`."""
    if len(pieces) <= MOST_PIECES and (whole := best_layout(pieces, width, room, style)):
        return [whole]
    ways: dict[int, list[Layout]] = {0: []}  # to show so many pieces, on pages of full height

    def best_way(end: int, height: int) -> list[Layout]:
        starts = (start for start in range(max(end - MOST_PIECES, 0), end + 1) if start in ways)
        lasts = ((start, best_layout(pieces[start:end], width, height, style)) for start in starts)
        found = ([*ways[start], last] for start, last in lasts if last)
        return min(
            found, key=lambda way: (len(way), not way[-1].height, -sum(p.merit for p in way))
        )

    for end in range(1, len(pieces) + 1):
        ways[end] = best_way(end, SHORT_HEIGHT)
    return best_way(len(pieces), room)


def _with_the_question_on_each(
    pieces: tuple[Piece, ...], width: int, style: TextStyle
) -> list[Layout] | None:
    """Where a press may answer, tries to let only the heading and the keys' labels take turns."""
    whole = len(pieces) <= MOST_PIECES and best_layout(pieces, width, SHORT_HEIGHT, style)
    question = pieces[2:] and best_layout(pieces[1:], width, ROOM, style)
    return [whole, question] if whole and question else None


def _frame(screen: Screen, pages: list[Layout], at: int, legend: Bitmap, width: int) -> Bitmap:
    body = pages[at].paint(width - 2 * MARGIN)
    if body.height + legend.height > SHORT_HEIGHT:
        legend = blank(0, 0)
    room, image = SHORT_HEIGHT - legend.height, blank(WIDTH, SHORT_HEIGHT)
    x, y = position(body, room, 0 if screen.view.badge else screen.drift)
    paste(image, body, min(x, width - body.width), y)
    _mark_the_place(image, 0, at, len(pages))
    if (page := screen.page) and screen.body is None:
        _mark_the_place(image, WIDTH - 1, page.selected, len(page.items))
    return finished(screen, image, legend)


def _mark_the_place(image: Bitmap, x: int, place: int, count: int) -> None:
    """Draws a scroll bar's thumb down one edge, unless something else is there."""
    if count > 1 and not image.crop((x, 0, x + 1, ROOM)).getbbox():
        length = max((ROOM - 1) // count, 2)
        top = (ROOM - 1 - length) * place // (count - 1)
        image.paste(255, (x, top, x + 1, top + length))
