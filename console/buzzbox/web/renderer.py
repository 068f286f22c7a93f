"""Renders a screen as the JSON that pages draw, with players' names for seats and no secrets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from enum import Enum, StrEnum
from functools import cached_property
from typing import Any, TypeVar, assert_never

from buzzbox.core.display import Screen
from buzzbox.core.menus import moves_a_cursor
from buzzbox.i18n.languages import Language, isolated
from buzzbox.i18n.naming import Naming
from buzzbox.web import protocol
from buzzbox_engines import widgets
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Binding, Item, SceneData, View
from buzzbox_engines.words import Message, SeatLabel, Secret, plain, say

HIDDEN = "\u2022" * 4

Rendered = TypeVar("Rendered")


@dataclass(frozen=True)
class PageRenderer:
    """Renders for one audience. One that is `open_to_all` has not given the PIN."""

    names: Mapping[Seat, str]
    language: Language
    open_to_all: bool = False
    stand_ins: tuple[Seat, ...] = ()  # where a bot plays for someone who has left
    teams: tuple[str, ...] = ()  # their names, from team 1 on
    _shared: dict[int, tuple[object, Any]] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def names_in_play(self) -> dict[int, str]:
        """The name to show for each seat. A bot's moves are never put down to a person."""
        names: dict[int, str] = {int(seat): name for seat, name in self.names.items()}
        for seat in self.names.keys() & self.stand_ins:
            names[seat] = self.language.spell(say("{who} (bot)", who=self.names[seat]))
        return names

    def screen(self, screen: Screen) -> protocol.Screen:
        view = screen.view
        return protocol.Screen(
            body=self.body(view.body[1:] if view.tip else view.body),  # the banner has the tip
            keys=[self._key(key) for key in screen.keys if not moves_a_cursor(key.action)],
            menu=self.menu(screen),
            number_pad=view.number_pad is not None,
            lamp=view.lamp,
            inverted=view.inverted,
            large_labels=view.large_labels,
            badge=self._icon(view.badge) if view.badge else None,
            notice=screen.notice and self.words(screen.notice),
            hint=screen.hint and replace(self, stand_ins=()).words(screen.hint),
            bar=screen.bar,
            finish=view.finish and self._finish(*view.finish),
            scene=self.scene(view.scene) if view.scene else None,
            teams=self.teams,
            practice=self._practice(view) if view.tip or view.skip else None,
        )

    def scene(self, scene: SceneData) -> protocol.Scene:
        return self._once(scene, lambda: protocol.Scene(scene.name, self._as_json(scene.data)))

    def menu(self, screen: Screen) -> protocol.Menu | None:
        if (page := screen.page) is None:
            return None
        items = [self._item(item, at == page.selected) for at, item in enumerate(page.items)]
        title, inline = page.title and self.words(page.title), screen.view.menu
        return protocol.Menu(
            title, bool(inline and inline.inline), items, [a.id for a in page.path], page.tapped
        )

    def words(self, message: Message) -> str:
        naming = Naming(self._of_seat, self._of_team, self._unless_secret)
        return self.language.spell(naming(message))

    def extras(self, items: Iterable[Item]) -> list[protocol.Extra]:
        return [protocol.Extra(i.action.id, self._label(i), self.extras(i.items)) for i in items]

    def body(self, body: Iterable[widgets.Widget]) -> list[protocol.Widget]:
        drawn = map(self._widget, body)
        return [each for each in drawn if not isinstance(each, protocol.Text) or each.text]

    def _once(self, part: object, render: Callable[[], Rendered]) -> Rendered:
        """Renders what many phones share only for the first of them."""
        if id(part) not in self._shared:
            self._shared[id(part)] = part, render()  # it is kept, so that its id stays its own
        rendered: Rendered = self._shared[id(part)][1]
        return rendered

    def _as_json(self, value: object) -> object:
        """Spells out a scene's data. `tools/page_types.py` gives the scripts the same types."""
        match value:
            case StrEnum():
                return value.value
            case Enum():
                return value.name.lower()
            case Secret():
                return self._unless_secret(value)
            case None | int() | float() | str():
                return value
            case Message():
                return self.words(value)
            case Action():
                return value.id
            case widgets.Name(text):
                return None if self.open_to_all else text
            case widgets.Icon():
                return self._icon(value)
            case Mapping():
                return {str(self._as_json(key)): self._as_json(v) for key, v in value.items()}
            case tuple(_fields=names):  # type: ignore[misc]
                return dict(zip(names, map(self._as_json, value), strict=True))
            case tuple() | list():
                return [*map(self._as_json, value)]
            case _ if is_dataclass(value):
                return {f.name: self._as_json(getattr(value, f.name)) for f in fields(value)}
        raise TypeError(f"a scene cannot be given a {type(value).__name__}")

    def _of_seat(self, seat: int) -> Message | None:
        names = self.names_in_play
        return plain(isolated(names[seat], self.language)) if seat in names else None

    def _of_team(self, team: int) -> Message | None:
        return plain(isolated(self.teams[team - 1], self.language)) if self.teams else None

    def _unless_secret(self, value: int | str) -> int | str:
        if isinstance(value, Secret) and (self.open_to_all or value.seen_on != "unlocked pages"):
            return HIDDEN
        return value

    def _practice(self, view: View) -> protocol.Practice:
        tip = self.words(view.tip) if view.tip else ""
        return protocol.Practice(tip, view.skip.id if view.skip else None)

    def _label(self, item: Item) -> str:
        names = (widget.text for widget in item.preview if isinstance(widget, widgets.Name))
        return ": ".join([self.words(item.label), *names])

    def _icon(self, icon: widgets.Icon) -> protocol.Icon:
        return protocol.Icon(self.words(icon.text), icon.rows)

    def _face(self, face: widgets.Face) -> protocol.Face:
        return self._icon(face) if isinstance(face, widgets.Icon) else self.words(face)

    def _widget(self, widget: widgets.Widget) -> protocol.Widget:
        match widget:
            case widgets.Text(message, size):
                return protocol.Text(self.words(message), size.name.lower())
            case widgets.Big(message):
                return protocol.Big(self.words(message))
            case widgets.Name(text):
                hidden = self.open_to_all and bool(text)
                return protocol.Name("" if hidden else text, hidden)
            case widgets.Picture(icon, lean):
                return protocol.Picture(self._icon(icon), lean)
            case widgets.Row(parts):
                return protocol.Row(self.body(parts))
            case widgets.Column(parts):
                return protocol.Column(self.body(parts))
            case widgets.Tiles(tiles, shape, title):
                drawn = [self._tile(tile) for tile in tiles]
                return protocol.Tiles(drawn, shape.name.lower(), title and self.words(title))
            case widgets.Track(spaces):
                return protocol.Track(
                    [protocol.Space([*map(self._icon, s.pieces)], s.marked) for s in spaces]
                )
            case widgets.Grid(lines):
                return protocol.Grid(
                    [protocol.Line([*map(self._face, n.cells)], n.marked) for n in lines]
                )
            case widgets.NumberLine(numbers, origin, to):
                return protocol.NumberLine(numbers, origin, to)
        assert_never(widget)

    def _tile(self, tile: widgets.Tile) -> protocol.Tile:
        meaning = tile.face.meaning if isinstance(tile.face, Message) else None
        owner = Seat(meaning.seat) if isinstance(meaning, SeatLabel) else None
        caption = self._face(tile.caption) if tile.caption else None
        ids = [action.id for action in tile.actions]
        return protocol.Tile(self._face(tile.face), caption, tile.marked, ids, owner)

    def _key(self, key: Binding) -> protocol.Binding:
        label, gesture = self.words(key.label), key.gesture.name.lower()
        return protocol.Binding(key.action.id, key.key, label, gesture, key.hold_ms, key.partner)

    def _item(self, item: Item, selected: bool) -> protocol.Item:
        item_id, label, preview = self._once(
            item, lambda: (item.action.id, self.words(item.label), self.body(item.preview))
        )
        return protocol.Item(item_id, label, bool(item.items), preview, selected)

    def _finish(self, verdict: Verdict, marked: tuple[Seat, ...]) -> protocol.Finish:
        notes = dict.fromkeys(verdict.early, self.words(say("early")))
        notes |= dict.fromkeys(verdict.absent, self.words(say("no press")))
        notes |= dict.fromkeys(filter(verdict.too_close, verdict.order), self.words(say("tie")))
        lanes = []
        for seat in (*verdict.order, *verdict.early, *verdict.absent):
            name, time_us = self.words(seat_name(seat)), verdict.times_us.get(seat)
            lanes.append(protocol.Lane(seat, name, seat in marked, time_us, notes.get(seat)))
        return protocol.Finish(verdict.band_us, lanes)
