"""Defines what browsers may send. Anything else costs a browser its socket."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from buzzbox.web.protocol.fields import (
    LARGEST_NUMBER,
    Count,
    Id,
    PhoneMs,
    RowId,
    SeatNumber,
    Small,
    Tagged,
    TypedName,
)
from buzzbox_engines.events import MOST_SEATS, Key, Seat
from buzzbox_engines.questions import LONGEST_TYPED


class FromBrowser(Tagged, forbid_unknown_fields=True):
    """A message that nobody has vouched for, so each of its fields has bounds."""


class Hello(FromBrowser):
    """A phone asks for a new seat with the join code, or for its old one with its token."""

    token: Id | None = None
    code: Id | None = None
    name: TypedName = ""

    def __post_init__(self) -> None:
        if (self.token is None) == (self.code is None):
            raise ValueError("either a token or a code")


class Pong(FromBrowser):
    """A phone answers ping number `n`, at its own time `t`."""

    n: Count
    t: PhoneMs


class KeyEdge(FromBrowser, tag="key"):
    """A key on a phone went down or came up, at its own time `t`."""

    key: Key
    down: bool
    t: PhoneMs


class Pick(FromBrowser):
    """A phone or the host chooses an item of the menu that it was shown."""

    id: Id


class Answer(FromBrowser):
    """A phone gives one of its view's answers, with any `text` for it, at its own time `t`."""

    id: Id
    t: PhoneMs
    text: Annotated[str, Meta(max_length=LONGEST_TYPED)] = ""


class Number(FromBrowser):
    """A phone answers on its number pad."""

    value: Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Typed(FromBrowser):
    """A phone tells what is in its text box: at each change, and once more when it is `done`."""

    text: Annotated[str, Meta(max_length=16)]
    done: bool


class Reading(FromBrowser):
    """A phone has opened a game's rules, or closed them."""

    open: bool


class Pause(FromBrowser):
    """A phone or the host asks to pause the game."""


class Leave(FromBrowser):
    """A phone gives up its seat."""


class Pin(FromBrowser):
    """A key of the virtual box went down or came up. Seat 0 is the table."""

    seat: Annotated[Seat, Meta(ge=0, le=MOST_SEATS)]
    key: Key
    down: bool


class Do(FromBrowser):
    """A phone or the host does something that its view offers, and that is no race."""

    id: Id


class Away(FromBrowser):
    """The teacher says that a pupil is away or, with `away` false, that they are back."""

    pupil: RowId
    away: bool


class MoveOn(FromBrowser, tag="move-on"):
    """The teacher passes over one question of one pupil. With no class there is no `pupil`."""

    pupil: RowId | None
    question: RowId


class Rename(FromBrowser):
    """The host names the player at a seat."""

    seat: SeatNumber
    name: TypedName


class Hide(FromBrowser):
    """The host hides the name of the player at a seat, or shows it again."""

    seat: SeatNumber
    hidden: bool


class Unsign(FromBrowser):
    """The host takes these initials off every board of high scores."""

    initials: Id


class Move(FromBrowser):
    """The host moves a phone to another seat, swapping it with any phone that is there."""

    seat: SeatNumber
    to: SeatNumber


class Remove(FromBrowser):
    """The host sends a player away from the table."""

    seat: SeatNumber


class Give(FromBrowser):
    """The host gives the player at `seat` to the phone at `to`, whose own player goes."""

    seat: SeatNumber
    to: SeatNumber


class Claim(FromBrowser):
    """A phone takes up the offer of the player that it had in another browser."""


class PutInTeam(FromBrowser, tag="team"):
    """The host puts the player at a seat in a team, or with 0, in none."""

    seat: SeatNumber
    team: Small


class Shuffle(FromBrowser):
    """The host deals everyone into so many teams, or with 0, dissolves the teams."""

    count: Small


class NameTeam(FromBrowser, tag="name_team"):
    """The host names a team."""

    team: Small
    name: TypedName


class Lesson(FromBrowser):
    """The host starts a lesson, with a class's list or without one."""

    class_id: Count | None
    game: Id
    preset: Id


class FollowUp(FromBrowser, tag="follow-up"):
    """The host starts a short lesson on one need, for the pupils whom a report names."""

    class_id: Count
    game: Id
    need: Id
    year: Annotated[int, Meta(ge=0, le=4)]
    pupils: Annotated[list[Count], Meta(min_length=1)]


class ChoosePack(FromBrowser, tag="pack"):
    """The host chooses the pack that the next quiz is dealt from."""

    name: Id


class Date(FromBrowser):
    """The host sets the box's clock."""

    year: Annotated[int, Meta(ge=2000, le=2099)]
    month: Small
    day: Small
    hour: Small
    minute: Small

    def __post_init__(self) -> None:
        datetime(self.year, self.month, self.day, self.hour, self.minute)  # raises if there is none


class Address(FromBrowser):
    """The host chooses which of the box's addresses guests are shown."""

    address: Id


class Setting(FromBrowser):
    """The host changes a volume, a quiet hour, or how races are cued."""

    name: Id
    value: Small


class Off(FromBrowser):
    """The host switches the box off."""


class Buzzer(FromBrowser):
    """A phone chooses the sound of its player's buzz."""

    name: Id


class Speaking(FromBrowser):
    """A phone, or the TV that has the sound, has begun or finished a timed `Speech`."""

    take: Annotated[int, Meta(ge=-(2**53), le=2**53)]
    finished: bool


class TakeSound(FromBrowser, tag="take_sound"):
    """A TV asks to make the table's sound. If nobody has clicked, it asks only `if_free`."""

    if_free: bool


class Mute(FromBrowser):
    """A TV hands the table's sound back."""


FromPhone = (
    Claim
    | Pong
    | KeyEdge
    | Pick
    | Do
    | Answer
    | Number
    | Typed
    | Reading
    | Pause
    | Leave
    | Buzzer
    | Speaking
)
FromTv = TakeSound | Mute | Speaking
FromHost = (
    Pick
    | Do
    | Pause
    | Rename
    | Hide
    | Unsign
    | Move
    | Remove
    | Give
    | PutInTeam
    | Shuffle
    | NameTeam
    | Away
    | MoveOn
    | Lesson
    | FollowUp
    | ChoosePack
    | Date
    | Address
    | Setting
    | Off
)
