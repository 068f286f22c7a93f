"""Lists every screen that a view can come to, and checks that it fits a panel and a terminal."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from buzzbox.core.display import Display, Screen
from buzzbox.core.menus import Page, menu_bindings
from buzzbox.i18n.languages import ENGLISH, Language
from buzzbox.render.frame import OverflowingError, frame
from buzzbox.terminal.picture import Snapshot, picture
from buzzbox_engines.events import HOST, TABLE, Key, Seat
from buzzbox_engines.views import BACK, Item, Menu, View
from buzzbox_engines.widgets import note
from buzzbox_engines.words import Message, plain

_ANY_PREVIEW = (note(plain("")),)
_TEMPLATE = re.compile(r"template=(.*?), args=")
_ANY_PIXEL, _ANY_DIGIT = bytes.maketrans(b"#", b"."), bytes.maketrans(b"#123456789", b".000000000")
_fit_a_panel, _fit_a_terminal = set[int](), set[int]()  # hashes of outlines


def pages_of(items: Sequence[Item], title: Message | None = None) -> Iterator[Page]:
    for selected, item in enumerate(items):
        yield Page(title, items, selected)
        yield from pages_of(item.items, item.label)


def screens_of(view: View) -> Iterator[Screen]:
    for keys in (3,) if any(binding.partner for binding in view.bindings) else (1, 3):
        if view.menu:
            for page in pages_of(view.menu.items):
                yield Screen(view, menu_bindings(view.menu, page, keys) + view.bindings, page)
        elif keys == 3 or not view.large_labels:
            yield Screen(view, tuple(b for b in view.bindings if keys == 3 or b.key == Key.A))


def assert_fits(
    screen: Screen, languages: Sequence[Language], *, in_the_terminal: bool = False
) -> None:
    for language in languages:
        drawn = only_what_is_drawn(screen, language)
        _assert_fits_the_panel(drawn)
        if in_the_terminal:
            _assert_fits_the_terminal(replace(drawn, bar=0, drift=0))


def only_what_is_drawn(screen: Screen, language: Language) -> Screen:
    """Leaves out what takes up no room, so that the caches below hit often and quickly."""
    view, page = screen.view, screen.page
    if page:
        items = (_as_drawn(item, chosen=at == page.selected) for at, item in enumerate(page.items))
        page = Page(page.title, tuple(items), page.selected)
    view = View(
        view.body,
        menu=view.menu and Menu("", (), inline=view.menu.inline),
        badge=view.badge,
        inverted=view.inverted,
        large_labels=view.large_labels,
    )
    screen = replace(screen, names=None)  # they give way to numbers, which are what must fit
    return replace(screen, view=view, page=page, bar=min(screen.bar, 1), language=language)


def _as_drawn(item: Item, *, chosen: bool) -> Item:
    """Of an item that is not chosen, only its label shows, and whether it has a preview."""
    if item is BACK:
        return item
    if chosen:
        return Item(item.label, item.action, item.preview)
    return Item(item.label, BACK.action, _ANY_PREVIEW if item.preview else ())


def outline(screen: Screen, *, digits_are_alike: bool) -> int:
    """Screens take the same room if only their icons' pixels differ, or digits of one width."""
    whole = repr(screen)
    masked = whole.encode().translate(_ANY_DIGIT if digits_are_alike else _ANY_PIXEL)
    return hash((masked, *_TEMPLATE.findall(whole)))


@lru_cache(maxsize=20_000)
def _assert_fits_the_panel(screen: Screen) -> None:
    key = outline(screen, digits_are_alike=screen.language.digits == ENGLISH.digits)
    if key not in _fit_a_panel:
        try:
            frame(screen, strict=True)
        except OverflowingError as error:
            raise AssertionError(
                f"in {screen.language.name}, this is too much for a panel, which has about five "
                f"lines of 21 letters:\n{_as_text(screen)}"
            ) from error
        _fit_a_panel.add(key)


@lru_cache(maxsize=20_000)
def _assert_fits_the_terminal(screen: Screen) -> None:
    if (outlined := outline(screen, digits_are_alike=True)) in _fit_a_terminal:
        return
    _assert_terminal_fits(_snapshot(screen))
    _fit_a_terminal.add(outlined)


def _as_text(screen: Screen) -> str:
    lines = picture(_snapshot(screen), None, 80, 24)
    return "\n".join(dict.fromkeys(map(str, lines)))


def _snapshot(screen: Screen) -> Snapshot:
    # The host has one key, and is given a line of hints only where that is all there is.
    host = screen if all(key.key == Key.A for key in screen.keys) else replace(screen, keys=())
    display = Display({TABLE: screen, HOST: host, Seat(1): screen}, (), (Seat(1),), ())
    return Snapshot(display, plain(""), "keyboard")


def assert_terminal_fits(shot: Snapshot, languages: Sequence[Language]) -> None:
    for language in languages:
        screens = {v: replace(each, language=language) for v, each in shot.display.screens.items()}
        _assert_terminal_fits(replace(shot, display=replace(shot.display, screens=screens)))


def _assert_terminal_fits(shot: Snapshot) -> None:
    lines = picture(shot, frame(shot.display.screens[TABLE]) if shot.pixels else None, 80, 24)
    size = max(line.cell_len for line in lines), len(lines)
    if size != (80, 24):
        raise AssertionError("\n".join(["this overflows an 80 x 24 terminal:", *map(str, lines)]))
