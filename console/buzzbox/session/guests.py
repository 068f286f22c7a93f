"""Anyone with the join code may bring a phone, so between games a phone is offered less."""

from dataclasses import replace

from buzzbox_engines.events import Seat
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import Text
from buzzbox_engines.words import say

# By their actions' names. Whatever is not listed stays with the wired seats and the host.
ALWAYS = frozenset(("scores", "how", "sign", "letters", "letter", "rub-out", "leave"))
WITH_NO_HOST = ALWAYS | {"game", "resume", "rematch", "another", "lobby", "who-left"}
ABOUT_CLASSES = ("lesson", "classes")


def for_a_guest(view: View, seat: Seat, *, led: bool) -> View:
    """Its menu has a cursor of its own, so that forty thumbs do not fight over one."""
    if view.menu is None:
        return view
    allowed = ALWAYS if led else WITH_NO_HOST
    items = tuple(_without_classes(i) for i in view.menu.items if i.action.name in allowed)
    if view.menu.name == "service" or not items:
        return View((Text(say("The host is busy with the box")),))
    body = view.body or ((Text(say("The host is choosing a game")),) if led else ())
    return replace(view, body=body, menu=Menu(f"{view.menu.name}-{seat}", items, view.menu.start))


def _without_classes(item: Item) -> Item:
    return replace(item, items=tuple(i for i in item.items if i.action.name not in ABOUT_CLASSES))
