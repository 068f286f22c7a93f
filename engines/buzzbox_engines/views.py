"""Defines a view: what one viewer is shown, and what their keys would do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from buzzbox_engines.events import Action, Intent, Key, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.widgets import Icon, Widget
from buzzbox_engines.words import Message, say


class Gesture(Enum):
    """Says how a key must be worked for its binding to act."""

    PRESS = auto()  # at the first edge: what a race uses
    TAP = auto()  # at the release, unless it became a hold
    HOLD = auto()  # once the key has been down for `hold_ms`
    CHORD = auto()  # with its `partner`, at the second of the two presses


@dataclass(frozen=True, slots=True)
class Binding:
    """Says what one key does now, and the label that says so."""

    key: Key
    action: Intent
    label: Message
    gesture: Gesture = Gesture.PRESS
    hold_ms: int = 0
    partner: Key | None = None


def any_key(action: Intent, label: Message) -> tuple[Binding, ...]:
    return tuple(Binding(key, action, label) for key in Key)


def tap(action: Intent, label: Message) -> Binding:
    return Binding(Key.A, action, label, Gesture.TAP)


def hold(action: Intent, label: Message, hold_ms: int = 600) -> Binding:
    return Binding(Key.A, action, label, Gesture.HOLD, hold_ms)


@dataclass(frozen=True, slots=True)
class Item:
    """Describes a menu entry. Its `preview` fills the panel, and its `items` open as a list."""

    label: Message
    action: Intent
    preview: tuple[Widget, ...] = ()
    items: Sequence[Item] = ()
    closes: bool = False  # choosing it also goes back up a list
    then: Intent | None = None  # and to this entry of the list above
    verb: Message | None = None  # what choosing it is called
    sound: Sound | None = None  # heard as the table's cursor comes to it
    speech: Speech | None = None  # likewise

    @property
    def actions(self) -> tuple[Intent, ...]:
        inside = (item for item in self.items if item.action != BACK.action)
        return tuple(action for item in inside for action in item.actions) or (self.action,)


BACK = Item(say("Back"), Action("menu-back"), closes=True)  # it ends every list but the first


def asked_first(yes: Message, action: Intent) -> tuple[Item, ...]:
    """Makes a choice of no or yes. No comes first, so that a double press does no harm."""
    return (replace(BACK, label=say("No")), Item(yes, action, closes=True))


def ending_item(label: Message) -> Item:
    """Makes the entry with which a host ends a game early, once they have said yes."""
    return Item(label, Action("ask-to-end"), items=asked_first(say("Yes, end it"), Action("end")))


@dataclass(frozen=True, slots=True)
class Menu:
    """Describes a tree of entries. Viewers whose menus have one name share a cursor."""

    name: str
    items: tuple[Item, ...]
    start: tuple[Intent, ...] = ()  # the way to where the cursor goes when it has nowhere else
    inline: bool = False  # the view's own tiles stand for the items
    sticky: bool = False  # the cursor keeps its place while another view interrupts
    on_move: Intent | None = None  # for a game that must know that someone is still there


@dataclass(frozen=True, slots=True)
class Sound:
    """Describes a sound effect. It plays when it, or its `take`, is new.

    A piezo plays the notes, as (hertz, milliseconds), where 0 Hz is a rest. A speaker or a page
    plays the recording that is named, from `sounds.py`, or with no name, the notes too.
    """

    notes: tuple[tuple[int, int], ...]
    take: int = 0
    name: str = ""
    buzz_of: Seat | None = None  # this player's own buzzer is played instead, and all else stops

    def again(self, take: int) -> Sound:
        return replace(self, take=take)

    def heard_as(self, name: str) -> Sound:
        """Keeps the piezo's notes, and gives a speaker another recording."""
        return replace(self, name=name)


@dataclass(frozen=True, slots=True)
class Speech:
    """Holds sentences to say aloud. When it is new, it cuts short whatever was being said.

    A sentence that the voice cannot read is skipped. With no sentences, it only silences the voice.
    """

    sentences: tuple[Message, ...] = ()
    take: int = 0
    after_ms: int = 0  # to let a sound be heard first
    timed: bool = False  # the game is sent `SPEAKING` and then `SPOKEN`, with the take
    expect: tuple[Message, ...] = ()  # what may be said next, for a slow voice to get ready


@dataclass
class SceneData:
    """Names the scene that draws a view on a page. Its `data` is made only if a page is open."""

    name: str
    make: Callable[[], object]

    @cached_property
    def data(self) -> object:
        return self.make()


@dataclass(frozen=True, slots=True)
class View:
    """Holds what one viewer is shown. The table has no keys, so its bindings are a legend."""

    body: tuple[Widget, ...] = ()
    bindings: tuple[Binding, ...] = ()
    unlisted: tuple[Binding, ...] = ()  # no legend shows these, and they overrule the others
    menu: Menu | None = None
    pause_items: tuple[Item, ...] = ()  # the host's, offered while the game is paused
    spoken: tuple[Action, ...] = ()  # what people say aloud, and bots must tell the box
    number_pad: str | None = None  # the name of an action whose value may be any typed number
    # For a photo finish, with whom to mark in it.
    finish: tuple[Verdict, tuple[Seat, ...]] | None = field(default=None, hash=False)
    lamp: bool = False  # a seat's lamp, or the table's cue lamp
    sound: Sound | None = None  # the room hears the table's sound, speech and music, and no seat's
    speech: Speech | None = None
    music: str | None = None  # one of `sounds.MUSIC`, which plays for as long as views name it
    own_sound: Sound | None = None  # a seat's, for its phone alone, which also vibrates
    own_speech: Speech | None = None
    tip: Message | None = None  # of a guided round. The body has it too, and a scene does not
    skip: Intent | None = None  # asks to end a guided round, and marks every view of one
    badge: Icon | None = None  # in a corner, moving nothing else
    inverted: bool = False
    large_labels: bool = False  # the keys' labels are the question
    touches: tuple[Intent, ...] = ()  # moves that a scene offers, and no key or menu does
    answers: tuple[Action, ...] = ()  # moves that a phone sends by name, with a stamp
    scene: SceneData | None = field(default=None, compare=False)  # panels are not redrawn for it

    @property
    def actions(self) -> tuple[Action, ...]:
        items = (*(self.menu.items if self.menu else ()), *self.pause_items)
        chosen = [action for item in items for action in item.actions]
        bound = [binding.action for binding in self.bindings]
        offered = dict.fromkeys([*bound, *chosen, *self.spoken, *self.touches, *self.answers])
        return tuple(each for each in offered if isinstance(each, Action))

    @property
    def untimed(self) -> tuple[Intent, ...]:
        """What a page may ask for by name. A press or a chord may race, so it needs a stamp."""
        chosen = (a for item in (self.menu.items if self.menu else ()) for a in item.actions)
        slow = (b.action for b in self.bindings if b.gesture in (Gesture.TAP, Gesture.HOLD))
        return (*chosen, *slow, *self.touches, *filter(None, [self.skip]))
