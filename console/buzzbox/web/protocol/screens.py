"""Defines a screen as pages draw it. The engines' widgets.py says what each widget means."""

from __future__ import annotations

from typing import Any

from msgspec import Struct

from buzzbox_engines.events import Key, Seat


class Icon(Struct):
    """A 1-bit picture, in which `#` is lit."""

    text: str
    rows: tuple[str, ...]


Face = str | Icon


class Drawn(Struct, tag_field="kind", tag=str.lower):
    """A widget. Its `kind` is its class's name in lower case, unless the class gives a tag."""


class Text(Drawn):
    """Words that wrap."""

    text: str
    size: str


class Big(Drawn):
    """A number or a word, as large as fits."""

    text: str


class Name(Drawn):
    """A pupil's name, which is `hidden` from a page that has not been unlocked."""

    text: str
    hidden: bool


class Picture(Drawn):
    """An icon, as large as fits."""

    icon: Icon
    lean: int


class Row(Drawn):
    """Widgets side by side."""

    widgets: list[Widget]


class Column(Drawn):
    """Widgets one above another."""

    widgets: list[Widget]


class Tile(Struct):
    """One of a strip of tiles."""

    face: Face
    caption: Face | None
    marked: bool
    ids: list[str]  # of the menu's items that it stands for
    owner: Seat | None  # whose name goes under it


class Tiles(Drawn):
    """A strip of cards, discs or bare icons."""

    tiles: list[Tile]
    shape: str
    title: str | None


class Space(Struct):
    """One space of a track."""

    pieces: list[Icon]
    marked: bool


class Track(Drawn):
    """A line of spaces, with pieces standing on them."""

    spaces: list[Space]


class Line(Struct):
    """One line of a grid."""

    cells: list[Face]
    marked: bool


class Grid(Drawn):
    """Scores or times, in columns."""

    lines: list[Line]


class NumberLine(Drawn, tag="number_line"):
    """Numbers in rising order, with a hop from `origin` to `to`."""

    numbers: tuple[int, ...]
    origin: int
    to: int


Widget = Text | Big | Name | Picture | Row | Column | Tiles | Track | Grid | NumberLine


class Binding(Struct):
    """What a key does now."""

    id: str
    key: Key
    label: str
    gesture: str
    hold_ms: int
    partner: Key | None


class Item(Struct):
    """An entry of a menu."""

    id: str
    label: str
    opens: bool  # another list
    preview: list[Widget]
    selected: bool


class Menu(Struct):
    """The list that is open. If it is `inline`, the screen's tiles stand for its items."""

    title: str | None
    inline: bool
    items: list[Item]
    path: list[str]  # the ids of the entries that were opened to reach it
    tapped: bool  # whether a finger or a mouse, and not a key, moved the cursor last


class Lane(Struct):
    """One seat's press in a photo finish."""

    seat: Seat
    name: str
    marked: bool
    time_us: int | None
    note: str | None


class Finish(Struct):
    """A photo finish, in which presses within `band_us` of each other tie."""

    band_us: int
    lanes: list[Lane]


class Scene(Struct):
    """Names the script that draws this screen in place of its widgets, and gives it its data."""

    name: str
    data: Any


class Practice(Struct):
    """The banner of a guided round: its tip now, and the id of what asks to skip the rest."""

    tip: str
    skip: str | None


class Rule(Struct):
    """A rule card. Its `picture` is one of the scene's `rulePictures`."""

    picture: str
    words: str


class Screen(Struct):
    """All that one viewer is shown, spelt out in the box's language."""

    body: list[Widget]
    keys: list[Binding]
    menu: Menu | None
    number_pad: bool
    lamp: bool
    inverted: bool
    large_labels: bool
    badge: Icon | None
    notice: str | None
    hint: str | None
    bar: int
    finish: Finish | None
    scene: Scene | None
    practice: Practice | None
    teams: tuple[str, ...]  # their names, from team 1 on
