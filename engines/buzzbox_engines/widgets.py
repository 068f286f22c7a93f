"""Defines the closed set of widgets that views are built from. Each renderer draws them all."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from buzzbox_engines.events import Intent
from buzzbox_engines.words import Message, plain

MOST_LINES = 8


@dataclass(frozen=True, slots=True)
class Icon:
    """Holds a 1-bit picture, where `#` is lit. `text` stands in where there are no pixels."""

    text: Message
    rows: tuple[str, ...]

    @staticmethod
    def drawn(text: Message, art: str) -> Icon:
        return Icon(text, tuple(art.split()))

    @staticmethod
    def sheet(texts: Iterable[Message], art: str) -> tuple[Icon, ...]:
        """Reads several icons that are drawn side by side, with spaces between them."""
        rows = [line.split() for line in art.strip().splitlines()]
        return tuple(map(Icon, texts, zip(*rows, strict=True)))

    def beside(self, other: Icon, text: Message) -> Icon:
        pairs = zip(self.rows, other.rows, strict=True)
        return Icon(text, tuple(f"{left}.{right}" for left, right in pairs))

    def mirrored(self) -> Icon:
        return Icon(self.text, tuple(row[::-1] for row in self.rows))

    def times(self, count: int) -> Icon:
        """Repeats an icon whose text is a sign, such as a heart."""
        rows = tuple(".".join([row] * count) for row in self.rows)
        return Icon(plain(str(self.text) * count), rows)


Face = Message | Icon


class Size(Enum):
    """Names a size of type."""

    SMALL = auto()
    NORMAL = auto()
    BOLD = auto()


@dataclass(frozen=True, slots=True)
class Text:
    """Shows words, which wrap."""

    message: Message
    size: Size = Size.NORMAL


@dataclass(frozen=True, slots=True)
class Big:
    """Shows a number or a word, as large as the remaining room allows."""

    message: Message


@dataclass(frozen=True, slots=True)
class Name:
    """Shows a person's name, in any script, on one line: as large as fits, or else shortened."""

    text: str


@dataclass(frozen=True, slots=True)
class NumberLine:
    """Shows numbers in rising order, with a hop from `origin` to its neighbour `to`."""

    numbers: tuple[int, ...]
    origin: int
    to: int

    def near_the_hop(self, reach: int) -> tuple[int, ...]:
        """Keeps only `reach` numbers on each side of the hop, for a narrow screen."""
        first = self.numbers.index(min(self.origin, self.to))
        return self.numbers[max(first - reach, 0) : first + 2 + reach]


@dataclass(frozen=True, slots=True)
class Picture:
    """Shows an icon as large as fits. `lean` (-1 or 1) draws it as a card on a pile."""

    icon: Icon
    lean: int = 0


@dataclass(frozen=True, slots=True)
class Tile:
    """Holds one face in a row of `Tiles`, with its caption and the actions that select it."""

    face: Face
    caption: Face | None = None
    marked: bool = False
    actions: tuple[Intent, ...] = ()  # in an inline menu, it is marked while the cursor is on one


class Shape(Enum):
    """Names the outline that is drawn round each tile."""

    BOX = auto()
    DISC = auto()
    BARE = auto()


@dataclass(frozen=True, slots=True)
class Tiles:
    """Shows tiles side by side: cards, dice or choices."""

    tiles: tuple[Tile, ...]
    shape: Shape = Shape.BOX
    title: Message | None = None  # for screens with room to spare


@dataclass(frozen=True, slots=True)
class Space:
    """Holds one space of a `Track`, with the pieces on it."""

    pieces: tuple[Icon, ...] = ()
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Track:
    """Shows a line of spaces, with pieces standing on them."""

    spaces: tuple[Space, ...]


@dataclass(frozen=True, slots=True)
class Line:
    """Holds the cells of one line of a `Grid`."""

    cells: tuple[Face, ...]
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    """Shows scores or times: up to `MOST_LINES` lines, with their cells in columns."""

    lines: tuple[Line, ...]
    size: Size = Size.BOLD  # at most


@dataclass(frozen=True, slots=True)
class Row:
    """Lays widgets out side by side."""

    widgets: tuple[Widget, ...]


@dataclass(frozen=True, slots=True)
class Column:
    """Lays widgets out one above another."""

    widgets: tuple[Widget, ...]


Widget = Text | Big | Name | NumberLine | Picture | Tiles | Track | Grid | Row | Column


def row(*widgets: Widget) -> Row:
    return Row(widgets)


def column(*widgets: Widget) -> Column:
    return Column(widgets)


def heading(message: Message) -> Text:
    return Text(message, Size.BOLD)


def note(message: Message) -> Text:
    return Text(message, Size.SMALL)
