"""The closed set of things that a view is built from, so that each renderer is written once."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from buzzbox_engines.words import Message

MOST_LINES = 8


@dataclass(frozen=True, slots=True)
class Icon:
    """A 1-bit picture: `#` is lit. `text` stands in for it where there are no pixels."""

    text: str
    rows: tuple[str, ...]

    @staticmethod
    def drawn(text: str, art: str) -> Icon:
        return Icon(text, tuple(art.split()))

    def beside(self, other: Icon, text: str) -> Icon:
        pairs = zip(self.rows, other.rows, strict=True)
        return Icon(text, tuple(f"{left}.{right}" for left, right in pairs))

    def times(self, count: int) -> Icon:
        return Icon(self.text * count, tuple(".".join([row] * count) for row in self.rows))


Face = Message | Icon


class Size(Enum):
    SMALL = auto()
    NORMAL = auto()
    BOLD = auto()


@dataclass(frozen=True, slots=True)
class Text:
    """Words that wrap."""

    message: Message
    size: Size = Size.NORMAL


@dataclass(frozen=True, slots=True)
class Big:
    """A number or a word, as large as the room left allows."""

    message: Message


@dataclass(frozen=True, slots=True)
class Picture:
    """An icon, as large as the room left allows. `lean` (-1 or 1) draws it as a card on a pile."""

    icon: Icon
    lean: int = 0


@dataclass(frozen=True, slots=True)
class Tile:
    face: Face
    caption: Face | None = None
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Tiles:
    """A row of boxes, or of discs."""

    tiles: tuple[Tile, ...]
    discs: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    cells: tuple[Face, ...]
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    """Scores and times: up to `MOST_LINES` lines, with their cells in columns."""

    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Row:
    widgets: tuple[Widget, ...]


@dataclass(frozen=True, slots=True)
class Column:
    widgets: tuple[Widget, ...]


Widget = Text | Big | Picture | Tiles | Grid | Row | Column


def row(*widgets: Widget) -> Row:
    return Row(widgets)


def column(*widgets: Widget) -> Column:
    return Column(widgets)


def heading(message: Message) -> Text:
    return Text(message, Size.BOLD)


def note(message: Message) -> Text:
    return Text(message, Size.SMALL)
