from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox.core.display import Display, Screen
from buzzbox.core.menus import Page
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.text import left_to_right, wrapped
from buzzbox.render import bitmaps
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL, glyph
from buzzbox.render.frame import frame
from buzzbox.terminal.picture import Snapshot, picture
from buzzbox_engines.events import HOST, TABLE, Action, Key
from buzzbox_engines.views import Binding, Item, View
from buzzbox_engines.words import plain
from tools import persian

PERSIAN = LANGUAGES["fa"]


def in_lines_of(letters, text):
    return wrapped(text, lambda line: len(line) <= letters)


def test_english_breaks_at_spaces_and_a_long_word_stays_whole():
    assert in_lines_of(9, "take 2\u00a0cards unquestionably") == [
        *("take", "2\u00a0cards", "unquestionably")
    ]


def test_japanese_breaks_between_phrases_and_starts_no_line_with_a_stop():
    assert in_lines_of(9, "カードをめくって数を言う。次の人へ") == [
        "カードをめくって",
        "数を言う。次の人へ",
    ]
    assert in_lines_of(5, "それは お手つき") == ["それは", "お手つき"]
    assert in_lines_of(4, "あいうえ。") == ["あいう", "え。"]


@given(st.text("あっア席。、 ab", max_size=30), st.integers(1, 12))
def test_wrapping_loses_nothing_but_spaces(text, letters):
    assert "".join(in_lines_of(letters, text)).replace(" ", "") == text.replace(" ", "")


def test_a_persian_line_runs_right_to_left_even_from_a_latin_name_and_its_brackets_turn():
    assert left_to_right("P (\u0648)") == "(\ufeed) P"


def test_figures_take_persian_digits_and_keep_their_sign_on_the_left():
    twelve = "\u06f1\u06f2"
    assert left_to_right(f"\u0648 {PERSIAN.figures(-12)}") == f"-{twelve} \ufeed"
    assert left_to_right(PERSIAN.figures("12 ? 12")) == f"{twelve} ? {twelve}"
    assert PERSIAN.figures("10.0.0.1/seat") == "10.0.0.1/seat"


@pytest.mark.parametrize("font", [SMALL, NORMAL, BOLD, LARGE], ids=lambda font: font.faces[1])
def test_no_two_persian_letters_look_alike_in_any_form(font):
    letters = {}
    for form in (chr(code) for code, _ in persian.glyphs(8)):
        image, letter = glyph(form, font.faces).image, normalize("NFKC", form)
        assert image.getbbox() or form.isspace()
        assert letters.setdefault((image.size, image.tobytes()), letter) == letter


@pytest.mark.parametrize("font", [SMALL, NORMAL, BOLD, LARGE], ids=lambda font: font.faces[1])
def test_a_persian_word_is_one_unbroken_stroke(font):
    word = bitmaps.cropped_text("\u0633\u0644\u0633\u0644\u0647", font)
    assert all(word.crop((x, 0, x + 1, word.height)).getbbox() for x in range(word.width))


def test_in_persian_each_label_stays_over_its_key():
    words = "\u0622\u0628", "\u0645\u0646", "\u0634\u06cc\u0631"
    keys = tuple(Binding(k, Action(k), plain(word)) for k, word in zip(Key, words, strict=True))
    screen = Screen(View(), keys, language=PERSIAN)
    for third, word in enumerate(words):
        label = bitmaps.inverted(frame(screen).crop((43 * third, 55, 43 * third + 42, 64)))
        assert label.crop(label.getbbox()) == bitmaps.cropped_text(word, SMALL)
    display = Display({TABLE: screen, HOST: replace(screen, keys=()), 1: screen}, (), (1,), ())
    hints = picture(Snapshot(display, plain(""), "keyboard"), None, 80, 24)[-3].plain
    assert "[a] {}  [s] {}  [d] {}".format(*map(left_to_right, words)) in hints


def test_in_persian_a_list_stands_to_the_right():
    page = Page(None, (Item(plain("-"), Action("one")), Item(plain("-"), Action("two"))), 0)
    second_entry = (0, 16, 128, 26)
    left, right = (
        frame(Screen(View(), page=page, language=LANGUAGES[code])).crop(second_entry).getbbox()[0]
        for code in ("en", "fa")
    )
    assert (left < 8, right > 116) == (True, True)
