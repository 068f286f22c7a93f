"""Works any menu with one key or with three."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from buzzbox_engines.events import MS, Action, Intent, Key, Seat
from buzzbox_engines.views import BACK, Binding, Item, Menu, hold, tap
from buzzbox_engines.words import Message, say

CHOOSE_HOLD_MS = 600
GRACE_US = 300 * MS
PREVIOUS, NEXT, CHOOSE, UP = MOVES = ("menu-previous", "menu-next", "menu-choose", "menu-up")
PICK = "menu-pick"  # a tap on an item, whose id is the action's value
DO = "do"  # a tap on something in a scene, which names an action in the same way


def moves_a_cursor(intent: Intent) -> bool:
    return isinstance(intent, Action) and intent.name in MOVES


class Page(NamedTuple):
    """Holds the list of a menu that is open, and the entry under its cursor."""

    title: Message | None  # None at the top, where the view's own body is the title
    items: Sequence[Item]
    selected: int
    path: tuple[Intent, ...] = ()  # the entries that were opened to reach it
    tapped: bool = False  # whether a finger or a mouse, and not a key, moved the cursor last

    @property
    def item(self) -> Item:
        return self.items[self.selected]


def menu_bindings(menu: Menu, page: Page, keys: int) -> tuple[Binding, ...]:
    previous, following, choose = (Action(move, menu.name) for move in (PREVIOUS, NEXT, CHOOSE))
    verb = page.item.verb or say("choose")
    if keys == 1:
        return (
            tap(following, say("next")),
            hold(choose, verb, CHOOSE_HOLD_MS),
        )
    return (
        Binding(Key.A, previous, say("prev")),
        Binding(Key.B, following, say("next")),
        Binding(Key.C, choose, verb),
    )


@dataclass
class _Cursor:
    """It holds actions, never indexes, so it stays on its entry when the list changes round it."""

    menu: Menu
    path: tuple[Intent, ...]
    deaf_until_us: int = 0
    turned_by: Seat | None = None  # who changed the page, and so cannot be surprised by it
    tapped: bool = False

    def follow(self) -> tuple[Page, tuple[Intent, ...]]:
        """The page that the path leads to, and the path as far as it still goes."""
        page = Page(None, self.menu.items, 0)
        way: tuple[Intent, ...] = ()
        for depth, action in enumerate(self.path):
            if depth:
                items = page.item.items
                has_a_way_back = any(item.action == BACK.action for item in items)
                page = Page(page.item.label, items if has_a_way_back else (*items, BACK), 0, way)
            actions = [item.action for item in page.items]
            if action not in actions:
                break
            page, way = page._replace(selected=actions.index(action)), (*way, action)
            if not page.item.items or depth + 1 == len(self.path):
                return page, way
        return page, (*way, page.item.action)


class Cursors:
    """Keeps the place in each menu that is on offer."""

    def __init__(self) -> None:
        self._cursors: dict[str, _Cursor] = {}
        self._parked: dict[str, tuple[Intent, ...]] = {}
        self._chooser: tuple[Seat, int] | None = None

    def show(self, menus: Iterable[Menu], at_us: int) -> None:
        """These are now the menus on offer."""
        earlier, self._cursors = self._cursors, {}
        for menu in menus:
            parked = self._parked.pop(menu.name, None)
            cursor = earlier.get(menu.name) or _Cursor(menu, parked or menu.start)
            cursor.menu = menu
            _, way = cursor.follow()
            if cursor.path[:1] != way[:1]:
                way = _Cursor(menu, menu.start).follow()[1]
            if menu.name not in earlier and self._chooser and self._chooser[1] == at_us:
                cursor.deaf_until_us, cursor.turned_by = at_us + GRACE_US, self._chooser[0]
            elif parked or (cursor.path and way != cursor.path):
                cursor.deaf_until_us, cursor.turned_by = at_us + GRACE_US, None
            cursor.path = way
            self._cursors[menu.name] = cursor
        for name in earlier.keys() - self._cursors.keys():
            if earlier[name].menu.sticky:
                self._parked[name] = earlier[name].path[:1]

    def page(self, menu: Menu) -> Page:
        cursor = self._cursors[menu.name]
        return cursor.follow()[0]._replace(tapped=cursor.tapped)

    def pick(self, seat: Seat, menu: Menu, item_id: str, at_us: int) -> Intent | None:
        """A tap names what it was aimed at, so it needs no moment of grace."""
        cursor = self._cursors[menu.name]
        page, way = cursor.follow()
        for item in page.items:
            if item.action.id == item_id:
                cursor.path, cursor.deaf_until_us = (*way[:-1], item.action), 0
                chosen = self.move(seat, Action(CHOOSE, menu.name), at_us)
                cursor.tapped = True
                return chosen or menu.on_move
        return None

    def move(self, seat: Seat, move: Action, at_us: int) -> Intent | None:
        """Returns the action that was chosen, if one was."""
        cursor = self._cursors.get(str(move.value))
        if cursor is None:
            return None
        page, way = cursor.follow()
        cursor.tapped = False
        if move.name == UP:
            cursor.path = way[:-1] or way
            return None
        if move.name != CHOOSE:
            index = (page.selected + (1 if move.name == NEXT else -1)) % len(page.items)
            cursor.path = (*way[:-1], page.items[index].action)
            return cursor.menu.on_move
        if at_us < cursor.deaf_until_us and seat != cursor.turned_by:
            return None
        item, self._chooser = page.item, (seat, at_us)
        if item.items or item.closes:
            above = (*way[:-2], item.then) if item.then else way[:-1]
            cursor.path = (*way, item.items[0].action) if item.items else above
            cursor.deaf_until_us, cursor.turned_by = at_us + GRACE_US, seat
        return None if item.items or item.action == BACK.action else item.action
