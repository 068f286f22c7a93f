"""Whatever a view holds stays on the panel, and what is left out is marked by an ellipsis."""

import random
import re
from dataclasses import replace

import pytest
from PIL import Image

from buzzbox.core.display import Screen
from buzzbox.core.menus import Page
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.render import bitmaps
from buzzbox.render.fonts import SMALL
from buzzbox.render.frame import frame
from buzzbox.render.short import short_frames
from buzzbox_engines.events import Action, Key
from buzzbox_engines.views import Binding, Item, View
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
    Icon,
    Line,
    Name,
    NumberLine,
    Picture,
    Row,
    Shape,
    Size,
    Space,
    Text,
    Tile,
    Tiles,
    Track,
    note,
)
from buzzbox_engines.words import plain
from tests.screens import assert_fits

LETTERS = {
    "en": "abcdefghijklmnopqrstuvwxyzWMÅÉ",
    "ja": "あいうえおっゃーカタナ漢字勝負、。「」",
    "fa": "آابپتثجچحخدرزژسشصضطعغفقکگلمنوهی\u200c",
}
ODD_LETTERS = "0123456789+-.:{}\u0301\u00a0\n\t☃😀Ж한"
ACTION = Action("any")
every_language = pytest.mark.parametrize("code", LANGUAGES)


class Maker(random.Random):
    """Makes screens out of any widgets, with any words and numbers in them."""

    def __init__(self, code):
        super().__init__(code)
        self.code = code

    def some(self, make, *counts):
        return tuple(make() for _ in range(self.choice(counts)))

    def maybe(self, make):
        return make() if self.random() < 0.25 else None

    def text(self):
        letters = self.choice([LETTERS[self.code]] * 3 + ["".join(LETTERS.values()) + ODD_LETTERS])
        letters += " " * self.choice((0, len(letters) // 5))
        return "".join(self.choices(letters, k=self.choice((0, 1, 2, 3, 5, 8, 14, 27, 60, 200))))

    def number(self):
        return self.randrange(-9, 10 ** self.choice((1, 2, 4, 12, 30)))

    def words(self):
        return plain(self.maybe(self.number) or self.text())

    def icon(self, sizes=(5, 9, 16, 70)):
        return Icon(plain("icon"), ("#" * self.choice(sizes),) * self.choice(sizes))

    def face(self):
        return self.maybe(self.icon) or self.words()

    def tile(self):
        return Tile(self.face(), self.maybe(self.face), self.random() < 0.3)

    def widget(self, depth=2):
        first, cells = self.number(), self.randint(1, 4)
        makers = [
            lambda: Text(self.words(), self.choice(list(Size))),
            lambda: Big(self.words()),
            lambda: Name(self.text()),
            lambda: NumberLine(tuple(range(first - 2, first + 4)), first, first + 1),
            lambda: Picture(self.icon(), self.choice((-1, 0, 1))),
            lambda: Tiles(self.some(self.tile, 1, 2, 3, 6, 20), self.choice(list(Shape))),
            lambda: Track(self.some(lambda: Space(self.some(self.icon, 0, 1, 2)), 1, 5, 20)),
            lambda: Grid(
                self.some(lambda: Line(self.some(self.face, cells), self.random() < 0.3), 1, 3, 8)
            ),
            lambda: Row(self.some(lambda: self.widget(depth - 1), 1, 2, 2, 3, 9)),
            lambda: Column(self.some(lambda: self.widget(depth - 1), 1, 2, 3)),
        ]
        return self.choice(makers if depth else makers[:-2])()

    def page(self):
        items = self.some(lambda: Item(self.words(), ACTION), 1, 3, 12)
        selected = self.randrange(len(items))
        if preview := self.maybe(lambda: self.some(self.widget, 1, 2)):
            items = tuple(replace(item, preview=preview) for item in items)
        return Page(self.maybe(self.words), items, selected)

    def screen(self):
        view = View(
            self.some(self.widget, 0, 1, 1, 1, 2, 2, 3, 8),
            badge=self.maybe(lambda: self.icon((5, 9))),
            large_labels=self.random() < 0.2,
        )
        keys = tuple(Binding(key, ACTION, self.words()) for key in list(Key)[: self.randint(0, 3)])
        return Screen(
            view,
            keys,
            self.maybe(self.page),
            notice=self.maybe(self.words),
            drift=self.randrange(12),
            language=LANGUAGES[self.code],
        )


@pytest.fixture
def clipped(monkeypatch):
    """Lists each picture whose ink was pasted over the edge of another, which Pillow allows."""
    found, paste = [], Image.Image.paste

    def watched(onto, source, box=None, mask=None):
        picture = source if isinstance(source, Image.Image) else mask
        if picture and box and (inked := picture.getbbox()):
            left, top, right, foot = (at + box[side % 2] for side, at in enumerate(inked))
            if min(left, top) < 0 or right > onto.width or foot > onto.height:
                found.append(f"{picture.size} at {box} on {onto.size}")
        paste(onto, source, box, mask)

    monkeypatch.setattr(Image.Image, "paste", watched)
    return found


@pytest.mark.sweep
@every_language
def test_nothing_is_drawn_over_an_edge(code, clipped):
    maker = Maker(code)
    for _ in range(60):
        screen = maker.screen()
        assert (frame(screen).size, clipped) == ((128, 64), []), screen


PLACES = {
    "text": lambda words: Screen(View((Text(words),))),
    "big": lambda words: Screen(View((Big(words),))),
    "row": lambda words: Screen(View((Row((Big(plain(7)), Text(words))),))),
    "cell": lambda words: Screen(View((Grid((Line((plain(1), words)),) * 2),))),
    "tile": lambda words: Screen(View((Tiles((Tile(plain(1)), Tile(words))),))),
    "item": lambda words: Screen(View(), page=Page(None, (Item(words, ACTION),), 0)),
    "title": lambda words: Screen(View(), page=Page(words, (Item(plain(1), ACTION),), 0)),
    "key": lambda words: Screen(View(), (Binding(Key.A, ACTION, words),)),
    "large key": lambda words: Screen(View(large_labels=True), (Binding(Key.A, ACTION, words),)),
    "notice": lambda words: Screen(View(), notice=words),
}
TOO_LONG = {"en": "many words " * 40, "ja": "ながい言葉" * 40, "fa": "واژه های بسیار " * 40}


def shows(image, wanted):
    """Whether `wanted` is anywhere in `image`, light on dark or dark on light."""
    margin = image.crop((0, 0, image.width + wanted.width, image.height + wanted.height))
    pixels, between_rows = margin.convert("L").tobytes(), b".{%d}" % image.width
    for each in wanted, bitmaps.inverted(wanted):
        dots = each.convert("L").tobytes()
        rows = (dots[at : at + each.width] for at in range(0, len(dots), each.width))
        if re.search(between_rows.join(rows), pixels, re.DOTALL):
            return True
    return False


@every_language
@pytest.mark.parametrize("place", PLACES)
def test_words_that_cannot_fit_end_in_an_ellipsis_and_fail_the_language_tests(code, place):
    screen = replace(PLACES[place](plain(TOO_LONG[code])), language=LANGUAGES[code])
    ellipsis = bitmaps.text_line("…", SMALL).crop((0, 0, 5, 7))
    assert ellipsis.getbbox()
    assert shows(frame(screen), ellipsis)
    assert not shows(frame(PLACES[place](plain("0"))), ellipsis)
    with pytest.raises(AssertionError, match="too much for a panel"):
        assert_fits(screen)


def test_a_word_that_is_too_long_for_a_line_is_wrapped_and_loses_nothing():
    image = frame(Screen(View((Big(plain("abcdefghijklmnopqrstuvwxyz0123")),))))
    assert shows(image, bitmaps.cropped_text("abcdefghijklmnopqrstuvwxy", SMALL))
    assert shows(image, bitmaps.cropped_text("z0123", SMALL))


def test_long_words_leave_room_for_those_that_follow():
    image = frame(Screen(View((Text(plain(TOO_LONG["en"])), note(plain("Once more!"))))))
    assert shows(image, bitmaps.cropped_text("Once more!", SMALL))


def test_a_badge_covers_no_words():
    badge = Icon(plain("badge"), ("#" * 9,) * 9)
    lines = [note(plain(letter * 25)) for letter in "abcdefg"]
    assert shows(
        frame(Screen(View(tuple(lines), badge=badge))), bitmaps.cropped_text("a" * 25, SMALL)
    )


@pytest.mark.sweep
@every_language
def test_any_screen_at_all_is_drawn_within_32_rows(code, clipped):
    maker = Maker(code)
    for _ in range(20):
        screen = maker.screen()
        assert {page.size for page in short_frames(screen)} == {(128, 32)}
        assert clipped == [], screen
