import subprocess
import sys

import pytest

from buzzbox.i18n.languages import ENGLISH
from buzzbox.i18n.text import left_to_right
from buzzbox.render.bitmaps import name_bitmap, printable
from buzzbox.terminal.widgets import draw
from buzzbox_engines.widgets import Name

SCRIPTS = ("Zoë Müller", "Łucja Nguyễn", "Αλέξης", "Дмитрий", "髙﨑 さくら", "پگاه ژاله")


def pixels(text, width=128):
    image = name_bitmap(text, width, 16)
    return image.size, image.tobytes()


def test_persian_is_joined_up_and_runs_right_to_left():
    # Seen as it starts a word, alef as it ends one, then reh and alef alone.
    assert left_to_right("سارا") == "\ufe8d\ufead\ufe8e\ufeb3"


def test_a_non_joiner_parts_two_letters_and_takes_no_room():
    # Heh ends before it, and zain stands alone after it.
    assert left_to_right("مه\u200cز") == "\ufeaf\ufeea\ufee3"


def test_a_heh_keeps_its_hamza_however_it_was_typed():
    assert left_to_right("ن\u0647\u0654") == left_to_right("ن\u06c0") == "\ufba5\ufee7"


@pytest.mark.parametrize("text", SCRIPTS)
def test_every_letter_has_a_glyph_of_its_own(text):
    letters = set(left_to_right(text)) - {" "}
    drawn = {pixels(f"{letter}Ł") for letter in (*letters, "\N{SNOWMAN}")}
    assert len(drawn) == len(letters) + 1


@pytest.mark.parametrize("text", SCRIPTS)
@pytest.mark.parametrize("width", [40, 71, 128])
def test_a_long_name_is_shortened_to_fit(text, width):
    assert name_bitmap(text * 9, width, 16).width <= width
    (line,) = draw(Name(text * 30), width // 2, 1, ENGLISH)
    assert line.cell_len <= width // 2
    assert line.plain[0 if text == SCRIPTS[-1] else -1] == "…"


def test_it_is_the_end_of_a_name_that_gives_way_to_an_ellipsis():
    assert pixels("見本太郎花子", 40) == pixels("見本太…", 40)
    assert pixels("Maximiliana", 48) == pixels("Maximil…", 48)
    assert left_to_right("سارا…")[0] == "…"


def test_a_name_stays_text():
    assert printable("A\x1b[2J\r\n\u202e{b}\x00") == "A {b}"
    assert draw(Name("[bold]{0}"), 40, 1, ENGLISH)[0].plain == "[bold]{0}"
    assert pixels("Zoe\u0308") == pixels("Zoë")
    assert pixels("\x07") == pixels("?")


def test_a_latin_name_loads_no_shaper_and_only_the_three_latin_faces():
    program = (
        "import sys; from buzzbox.render import bitmaps, frame;"
        "bitmaps.name_bitmap('Zoe', 128, 16);"
        "from buzzbox.render.fonts import _face;"
        "print(_face.cache_info().currsize, {'bidi', 'arabic_reshaper'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "3 set()\n"
