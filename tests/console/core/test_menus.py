from buzzbox.core.menus import CHOOSE, NEXT, PREVIOUS, Cursors
from buzzbox_engines.events import MS, Action
from buzzbox_engines.views import Item, Menu
from buzzbox_engines.words import plain


def item(name, *inside):
    return Item(plain(name), Action(name), items=tuple(map(item, inside)))


def showing(*items):
    cursors, menu = Cursors(), Menu("menu", items)
    cursors.show([menu], 0)
    return cursors, menu


def move(cursors, how, at_ms=0, seat=1):
    return cursors.move(seat, Action(how, "menu"), at_ms * MS)


def test_a_list_wraps_and_ends_in_back():
    cursors, menu = showing(item("tea"), item("cake", "lemon", "plum"))
    for how in (PREVIOUS, CHOOSE, PREVIOUS):
        assert move(cursors, how) is None
    assert str(cursors.page(menu).item.label) == "Back"
    move(cursors, CHOOSE)
    move(cursors, NEXT)
    assert move(cursors, CHOOSE) == Action("tea")


def test_the_cursor_stays_on_its_action_when_the_list_changes():
    cursors, _ = showing(item("tea"), item("cake"))
    move(cursors, NEXT)
    cursors.show([Menu("menu", (item("soup"), item("tea"), item("cake")))], 0)
    assert move(cursors, CHOOSE) == Action("cake")


def test_when_its_action_is_taken_away_choose_is_ignored_for_300_ms():
    cursors, _ = showing(item("tea"), item("cake"))
    move(cursors, NEXT)
    cursors.show([Menu("menu", (item("tea"), item("soup")))], 1000 * MS)
    assert move(cursors, CHOOSE, 1299) is None
    assert move(cursors, CHOOSE, 1300) == Action("tea")


def test_two_seats_that_choose_together_go_one_page_deep_but_one_may_hurry():
    cursors, _ = showing(item("cake", "lemon"))
    move(cursors, CHOOSE, 0, seat=1)
    assert move(cursors, CHOOSE, 100, seat=2) is None
    assert move(cursors, CHOOSE, 100, seat=1) == Action("lemon")
