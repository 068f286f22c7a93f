"""A screen as the JSON that the pages draw. It is the third renderer, after panel and terminal."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import assert_never

from buzzbox.core.display import Screen
from buzzbox.core.menus import MOVES, Page, id_of
from buzzbox.i18n.languages import Language
from buzzbox.web.link import Note
from buzzbox.web.naming import for_a_page
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Binding, Item
from buzzbox_engines.widgets import (
    Big,
    Column,
    Face,
    Grid,
    Icon,
    Name,
    NumberLine,
    Picture,
    Row,
    Text,
    Tiles,
    Track,
    Widget,
)
from buzzbox_engines.words import Message, say


@dataclass(frozen=True)
class Wire:
    """For one audience. A page never shows the PIN, and an open one no code or pupil either."""

    names: Mapping[Seat, str]
    language: Language
    open_to_all: bool = False
    bots: tuple[Seat, ...] = ()
    stand_ins: tuple[Seat, ...] = ()  # those of the bots that play for someone who has left

    @cached_property
    def names_in_play(self) -> dict[Seat, str]:
        """What a bot does is never put down to the person whose seat it has."""
        names = {seat: name for seat, name in self.names.items() if seat not in self.bots}
        for seat in self.names.keys() & self.stand_ins:
            names[seat] = self.language.spell(say("{who} (bot)", who=self.names[seat]))
        return names

    def screen(self, screen: Screen, viewer: Seat) -> Note:
        view, sound = screen.view, screen.view.sound if viewer == TABLE else None
        inline = bool(view.menu and view.menu.inline)
        return {
            "body": self.widgets(view.body),
            "keys": [self._key(key) for key in screen.keys if key.action.name not in MOVES],
            "menu": screen.page and self._menu(screen.page, inline),
            "number_pad": view.number_pad is not None,
            "lamp": view.lamp,
            "inverted": view.inverted,
            "large_labels": view.large_labels,
            "badge": view.badge and self._face(view.badge),
            "sound": sound and {"notes": sound.notes, "take": sound.take},
            "notice": self.words(screen.notice),
            "hint": screen.hint and replace(self, bots=(), stand_ins=()).words(screen.hint),
            "bar": screen.bar,
            "finish": view.finish and self._finish(*view.finish),
        }

    def words(self, message: Message | None) -> str | None:
        hidden = ("pin", "code") if self.open_to_all else ("pin",)
        return message and self.language.spell(
            for_a_page(message, self.names_in_play, hidden, self.language)
        )

    def extras(self, items: Iterable[Item]) -> list[Note]:
        return [
            {"id": id_of(i.action), "label": self._label(i), "items": self.extras(i.items)}
            for i in items
        ]

    def widgets(self, widgets: Iterable[Widget]) -> list[Note]:
        drawn = (self._widget(widget) for widget in widgets)
        return [each for each in drawn if (each["kind"], each.get("text")) != ("text", "")]

    def _label(self, item: Item) -> str:
        names = (widget.text for widget in item.preview if isinstance(widget, Name))
        return ": ".join([str(self.words(item.label)), *names])

    def _face(self, face: Face | None) -> object:
        return (
            {"text": self.words(face.text), "rows": face.rows}
            if isinstance(face, Icon)
            else self.words(face)
        )

    def _widget(self, widget: Widget) -> Note:
        match widget:
            case Text(message, size):
                return {"kind": "text", "text": self.words(message), "size": size.name.lower()}
            case Big(message):
                return {"kind": "big", "text": self.words(message)}
            case Name(text):
                hidden = self.open_to_all and bool(text)
                return {"kind": "name", "text": "" if hidden else text, "hidden": hidden}
            case Picture(icon, lean):
                return {"kind": "picture", "icon": self._face(icon), "lean": lean}
            case Row(widgets) | Column(widgets):
                return {"kind": type(widget).__name__.lower(), "widgets": self.widgets(widgets)}
            case Tiles(tiles, shape, title):
                each = [
                    {"face": self._face(tile.face), "caption": self._face(tile.caption)}
                    | {"marked": tile.marked, "ids": [id_of(action) for action in tile.actions]}
                    for tile in tiles
                ]
                look = {"shape": shape.name.lower(), "title": self.words(title)}
                return {"kind": "tiles", "tiles": each, **look}
            case Track(spaces):
                each = [
                    {"pieces": [*map(self._face, s.pieces)], "marked": s.marked} for s in spaces
                ]
                return {"kind": "track", "spaces": each}
            case Grid(lines):
                each = [{"cells": [*map(self._face, n.cells)], "marked": n.marked} for n in lines]
                return {"kind": "grid", "lines": each}
            case NumberLine(numbers, origin, to):
                return {"kind": "number_line", "numbers": numbers, "origin": origin, "to": to}
        assert_never(widget)

    def _key(self, key: Binding) -> Note:
        how = {"gesture": key.gesture.name.lower(), "hold_ms": key.hold_ms, "partner": key.partner}
        return {"id": id_of(key.action), "key": key.key, "label": self.words(key.label), **how}

    def _menu(self, page: Page, inline: bool) -> Note:
        items = [
            {"id": id_of(item.action), "label": self.words(item.label), "opens": bool(item.items)}
            | {"preview": self.widgets(item.preview), "selected": place == page.selected}
            for place, item in enumerate(page.items)
        ]
        return {"title": self.words(page.title), "inline": inline, "items": items}

    def _finish(self, verdict: Verdict, marked: tuple[Seat, ...]) -> Note:
        notes = dict.fromkeys(verdict.early, say("early"))
        notes |= dict.fromkeys(verdict.absent, say("no press"))
        notes |= {seat: say("tie") for seat in verdict.order if verdict.too_close(seat)}
        lanes = [
            {"seat": seat, "name": self.words(seat_name(seat)), "marked": seat in marked}
            | {"time_us": verdict.times_us.get(seat), "note": self.words(notes.get(seat))}
            for seat in (*verdict.order, *verdict.early, *verdict.absent)
        ]
        return {"band_us": verdict.band_us, "lanes": lanes}
