"""Defines what the outputs are handed: each viewer's screen, the cues, and the levels."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from buzzbox.core.capabilities import Output
from buzzbox.core.menus import Page
from buzzbox.i18n.languages import ENGLISH, Language
from buzzbox_engines.events import SECOND, Intent, Seat
from buzzbox_engines.views import Binding, Sound, Speech, View
from buzzbox_engines.widgets import Column, Row, Tiles, Widget, note
from buzzbox_engines.words import Message

LOUDEST = 3
GAINS = (0.0, 0.25, 0.5, 1.0)  # of each volume: 6 dB a step
HINT_US = 2 * SECOND
# A still picture burns into an OLED within weeks, so panels that nobody is using fade.
DIM_AFTER_US = 5 * 60 * SECOND
DARK_AFTER_US = 30 * 60 * SECOND


class Brightness(Enum):
    """Says how brightly the panels are lit."""

    FULL = auto()
    DIM = auto()
    DARK = auto()


def brightness_after(idle_us: int) -> Brightness:
    if idle_us >= DARK_AFTER_US:
        return Brightness.DARK
    return Brightness.DIM if idle_us >= DIM_AFTER_US else Brightness.FULL


def next_fade_us(pressed_us: int, now_us: int) -> int | None:
    times_us = (pressed_us + DIM_AFTER_US, pressed_us + DARK_AFTER_US)
    return next((at_us for at_us in times_us if at_us > now_us), None)


class Hint(NamedTuple):
    """Holds words that take the place of the keys' labels for a while."""

    words: Message
    from_us: int
    until_us: int
    also_for: tuple[Seat, ...] = ()  # besides the table

    @staticmethod
    def at(at_us: int, words: Message, for_us: int = HINT_US) -> "Hint":
        return Hint(words, at_us, at_us + for_us)


@dataclass(frozen=True, eq=False)  # it is made once for each change, and is then quick to compare
class Names:
    """Holds what the players and the teams are called, for a panel or a terminal to put in."""

    seats: Mapping[int, Message]
    teams: tuple[Message, ...]  # from team 1 on


@dataclass(frozen=True, slots=True)
class Screen:
    """Holds a view, with what the controls add to it."""

    view: View
    keys: tuple[Binding, ...] = ()  # the view's and its menu's, for the keys that are fitted
    page: Page | None = None
    bar: int = 0  # steps filled by a hold
    notice: Message | None = None  # something is wrong with the box
    drift: int = 0  # each value but 0 puts the picture somewhere else, against burn-in
    language: Language = ENGLISH
    hint: Message | None = None
    names: Names | None = None

    @property
    def sound(self) -> Sound | None:
        return (self.page and self.page.item.sound) or self.view.sound

    @property
    def speech(self) -> Speech | None:
        return (self.page and self.page.item.speech) or self.view.speech

    @property
    def body(self) -> tuple[Widget, ...] | None:
        """What to draw, with an inline menu's cursor in it. None while a list is open instead."""
        if self.page is None:
            return self.view.body
        if self.page.title or not (self.view.menu and self.view.menu.inline):
            return None
        item = self.page.item
        return (*(_with_cursor(widget, item.action) for widget in self.view.body), note(item.label))


def _with_cursor(widget: Widget, action: Intent) -> Widget:
    match widget:
        case Tiles(tiles):
            tiles = tuple(replace(t, marked=True) if action in t.actions else t for t in tiles)
            return replace(widget, tiles=tiles)
        case Row(widgets) | Column(widgets):
            return replace(widget, widgets=tuple(_with_cursor(each, action) for each in widgets))
    return widget


class Signal(NamedTuple):
    """Carries a cue on its way. Whoever drives `output` answers with a `Report`."""

    ticket: int
    output: Output


class Report(NamedTuple):
    """An output has shown the cues with these tickets, or has failed, or works again."""

    output: Output
    at_us: int
    tickets: tuple[int, ...]
    working: bool = True


class Gains(NamedTuple):
    """Says how loudly a speaker or a page plays each kind of sound, from 0 to 1."""

    music: float = 1.0
    effects: float = 1.0
    voice: float = 1.0


class Levels(NamedTuple):
    """Says how bright and how loud the whole box is, and where its pictures stand."""

    brightness: Brightness = Brightness.FULL
    volume: int = LOUDEST
    drift: int = 0
    gains: Gains = Gains()
    sounder: Output | None = None  # one that is being tested makes the sound, whoever else could


AWAKE = Levels()


@dataclass(frozen=True, slots=True)
class Display:
    """Holds all that the box shows at one moment."""

    screens: Mapping[Seat, Screen]
    signals: tuple[Signal, ...]
    people: tuple[Seat, ...]
    bots: tuple[Seat, ...]
    secret: bool = False  # whether one seat must not see another's screen
    levels: Levels = AWAKE
    chooser: Seat | None = None  # who last worked a menu
    borrower: Seat | None = None  # whose own view is on the table's screen
    starter: Output | None = None  # what is giving a race's cue, which nothing else may beat
