"""Every game's screens on a panel of 32 rows: nothing is lost, and a cue is there at once."""

import re
from dataclasses import replace
from functools import cache

import pytest

from buzzbox.core.display import Screen
from buzzbox.render import bitmaps
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL
from buzzbox.render.frame import OverflowingError, key_labels
from buzzbox.render.short import short_frames
from buzzbox.testing.playing import bot_game
from buzzbox.testing.screens import screens_of
from buzzbox_engines.events import TABLE, Action
from buzzbox_engines.views import View, any_key
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
    Icon,
    Picture,
    Row,
    Shape,
    Text,
    Tile,
    Tiles,
    Track,
    note,
)
from buzzbox_engines.words import plain, say
from tests.engines.cases import every_game
from tests.screens import LANGUAGES_DRAWN

FONTS = (SMALL, NORMAL, BOLD, LARGE, BOLD.times(2), LARGE.times(2))
SAMPLES = 6


def faces_in(widgets):
    for widget in widgets:
        match widget:
            case Text(face) | Big(face) | Picture(face):
                yield face
            case Tiles(tiles):
                yield from (face for tile in tiles for face in (tile.face, tile.caption) if face)
            case Track(spaces):
                yield from (piece for space in spaces for piece in space.pieces)
            case Grid(lines):
                yield from (cell for line in lines for cell in line.cells)
            case Row(children) | Column(children):
                yield from faces_in(children)


@cache
def pattern(face, size):
    """Matches a word or an icon exactly, in the bytes of a page."""
    image = bitmaps.icon(face, size) if isinstance(face, Icon) else bitmaps.text_line(face, size)
    image = image.crop(image.getbbox())
    pixels = image.convert("L").tobytes()
    rows = [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]
    return re.compile((b".{%d}" % max(128 - image.width, 0)).join(rows), re.DOTALL)


def missing_from(pages, screen):
    """Looks for each icon, and for the longest word of each message, pixel by pixel."""
    wanted = [*faces_in(screen.body or ()), *key_labels(screen)]
    if screen.body is None:
        wanted += faces_in(screen.page.item.preview or [Text(screen.page.item.label)])
    haystacks = [i.convert("L").tobytes() for p in pages for i in (p, bitmaps.inverted(p))]
    for face in wanted:
        sizes = (1, 2)
        if not isinstance(face, Icon):
            words = face if isinstance(face, str) else screen.language.spell(face)
            face, sizes = max(re.findall("[A-Za-z0-9]+", words), key=len, default=""), FONTS
        if face and not any(pattern(face, n).search(each) for n in sizes for each in haystacks):
            yield face


def drawn(view):
    for screen in [*screens_of(view)][-2:]:
        for language in LANGUAGES_DRAWN:
            each = replace(screen, language=language)
            yield each, short_frames(each, strict=True)


@every_game
def test_nothing_is_lost_and_a_cue_is_on_one_page(game, options, seats):
    states = [step.state for step in bot_game(game, options, seats, 3)]
    for state in states[:: len(states) // SAMPLES + 1]:
        for viewer in TABLE, seats[0]:
            for screen, pages in drawn(state.view(viewer)):
                assert {page.size for page in pages} == {(128, 32)}
                assert [*missing_from(pages, screen)] == []
    for state in [state for state in states if state.cues][: 2 * SAMPLES]:
        for viewer in {TABLE, state.cues[0].seat or TABLE}:
            for screen, pages in drawn(state.view(viewer)):
                if badge := screen.view.badge:  # which is then the cue
                    assert all(pattern(badge, 1).search(p.convert("L").tobytes()) for p in pages)
                else:
                    assert len(pages) == 1


def test_the_search_misses_what_is_not_there():
    screen = Screen(View(tuple(note(plain(f"Line{n} of a long story")) for n in "ABCDEF")))
    first, second = short_frames(screen)
    assert [*missing_from([first, second], screen)] == []
    assert [*missing_from([first], screen)][-1] == "LineF"


def test_a_question_stays_while_its_heading_and_its_key_take_turns():
    answers = Tiles(tuple(Tile(plain(n)) for n in (-15001, -16000, -15000)), Shape.BARE)
    body = (note(plain("Maximiliana, count down")), Big(plain("-13000 -14000 ?")), answers)
    screen = Screen(View(body), any_key(Action("press"), say("press when it is lit")))
    missing = [[*missing_from([page], screen)] for page in short_frames(screen)]
    assert missing == [["press"], ["Maximiliana"]]


def test_a_picture_too_tall_for_a_page_is_shown_in_bands():
    tower = Icon(plain("tower"), (f"#{'.' * 98}#",) * 50)
    screen = Screen(View((Picture(tower),)))
    with pytest.raises(OverflowingError):
        short_frames(screen, strict=True)
    assert sum(page.crop((2, 0, 128, 32)).histogram()[255] for page in short_frames(screen)) == 100
