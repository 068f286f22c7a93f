"""What the table hands to its outputs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from buzzbox.controls.menus import Page
from buzzbox.fittings import Output
from buzzbox_engines.events import Seat
from buzzbox_engines.views import Binding, View
from buzzbox_engines.words import Message


@dataclass(frozen=True, slots=True)
class Screen:
    """A view, with what the controls add to it."""

    view: View
    keys: tuple[Binding, ...] = ()  # the view's and its menu's, for the keys that are fitted
    page: Page | None = None
    bar: int = 0  # steps filled by a hold
    notice: Message | None = None  # something is wrong with the box


class Signal(NamedTuple):
    """A cue on its way. Whoever drives `output` answers with a `Report`."""

    ticket: int
    output: Output


class Report(NamedTuple):
    """An output has shown the cue with this ticket, or has failed, or works again."""

    output: Output
    at_us: int
    ticket: int | None
    working: bool = True


@dataclass(frozen=True, slots=True)
class Scene:
    screens: Mapping[Seat, Screen]
    signal: Signal | None
    people: tuple[Seat, ...]
    bots: tuple[Seat, ...]
