"""A page spells what a message means, and never guesses it from the words."""

import pytest

from buzzbox.i18n.languages import ENGLISH
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.seats import big_seat, seat_label, seat_name, seat_names, seat_number, seat_tag
from buzzbox_engines.widgets import Shape, Tile, Tiles
from buzzbox_engines.words import Secret, plain, say

UNLOCKED = PageRenderer({1: "Ann"}, ENGLISH)
OPEN = PageRenderer({1: "Ann"}, ENGLISH, open_to_all=True)


@pytest.mark.parametrize(
    ("message", "on_the_box", "on_a_page"),
    [
        (seat_name(1), "Seat 1", "Ann"),
        (seat_number(1), "1", "Ann"),
        (seat_tag(1), "#1", "Ann"),
        (seat_name(2), "Seat 2", "Seat 2"),
        (seat_names([1, 2]), "Seats 1, 2", "Ann, 2"),
        (seat_names([2, 3]), "Seats 2, 3", "Seats 2, 3"),
        (say("{who} is out!", who=seat_name(1)), "Seat 1 is out!", "Ann is out!"),
        (say("Seat {seat}", seat=1), "Seat 1", "Seat 1"),
    ],
)
def test_a_name_takes_the_place_only_of_what_means_its_seat(message, on_the_box, on_a_page):
    assert (str(message), UNLOCKED.words(message)) == (on_the_box, on_a_page)


def test_a_name_needs_no_word_before_it():
    assert [each.text for each in UNLOCKED.body(big_seat(1))] == ["Ann"]
    assert [each.text for each in UNLOCKED.body(big_seat(2))] == ["Seat", "2"]


def test_a_tile_has_an_owner_only_if_it_says_so():
    (drawn,) = UNLOCKED.body([Tiles((Tile(seat_label(1)), Tile(plain(1))), Shape.DISC)])
    assert [(tile.face, tile.owner) for tile in drawn.tiles] == [("1", 1), ("1", None)]


@pytest.mark.parametrize(
    ("value", "unlocked", "open_to_all"),
    [
        (Secret("1234", seen_on="no page"), "••••", "••••"),
        (Secret("1234", seen_on="unlocked pages"), "1234", "••••"),
        ("1234", "1234", "1234"),
    ],
)
def test_a_secret_says_who_may_see_it(value, unlocked, open_to_all):
    message = say("{outer}", outer=say("{pin}", pin=value))
    assert (str(message), ENGLISH.spell(message)) == ("1234", "1234")
    assert (UNLOCKED.words(message), OPEN.words(message)) == (unlocked, open_to_all)
