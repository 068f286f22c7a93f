"""Defines what the web process tells the box. Microseconds are on the clock that they share."""

from __future__ import annotations

from typing import Literal

from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.web.protocol.fields import (
    Id,
    SeatNumber,
    Tagged,
)
from buzzbox.web.protocol.from_browsers import (
    FromHost,
)
from buzzbox_engines.events import Key, Seat

ControlName = Literal[
    "start", "open", "right", "wrong", "next", "points", "undo", "pause", "resume", "end"
]


class Ready(Tagged):
    """The first message: the pages are being served."""


class Log(Tagged):
    """A line for the box's log."""

    text: str


class Watchers(Tagged):
    """Says how many host's pages and virtual boxes are open."""

    host: int
    box: int


class Followers(Tagged):
    """Says how many sockets are open to the live events, and to the overlay."""

    events: int
    overlay: int


class Control(Tagged):
    """Passes on one of the host's commands, which came by name with the right token."""

    number: int
    name: ControlName
    game: Id = ""
    pack: Id = ""
    preset: Id = ""
    seat: SeatNumber | None = None
    by: Literal[1, -1] = 1


class TvsOpen(Tagged, tag="tvs"):
    """Tells a kiosk how many pages are showing the table."""

    count: int


class HostSent(Tagged, tag="host"):
    """Passes on what an unlocked host's page asked for."""

    command: FromHost


class KioskSent(Tagged, tag="kiosk"):
    """Passes on the settings that the owner has saved, which are too long for a socket."""

    settings: KioskSettings


class Restart(Tagged, tag="restart"):
    """Says that a backup is to be restored, for which the box must stop and start again."""

    port: int


class SoundMoved(Tagged, tag="sound"):
    """Says that the table's sound has gone to a page, or to another, or back to the box."""

    to_a_page: bool


class TvSpeaking(Tagged, tag="tv_speaking"):
    """Passes on a `Speaking` from the TV that has the sound."""

    take: int
    finished: bool


class PinSent(Tagged, tag="pin"):
    """Passes on a `Pin`."""

    seat: Seat
    key: Key
    down: bool
    heard_us: int


class AboutPhone(Tagged):
    """News of one phone, by the number that the web process gave it."""

    phone: int


class Join(AboutPhone):
    """A new phone has given the right code, and needs a seat."""

    name: str
    rude: bool = False
    fingerprint: str = ""  # of its token


class PadJoin(AboutPhone, tag="pad"):
    """A kiosk's touch screen needs a seat for the pad at this place, counted from 0."""

    place: int


class Online(AboutPhone):
    """The phone's socket has opened."""


class Offline(AboutPhone):
    """The phone's socket has closed."""


class PhonePong(AboutPhone, tag="pong"):
    """Passes on a `Pong`, with when its ping left and when it came back."""

    phone_ms: float
    sent_us: int
    heard_us: int


class PhoneKey(AboutPhone, tag="key"):
    """Passes on a `KeyEdge`, with when it arrived."""

    key: Key
    down: bool
    phone_ms: float
    heard_us: int


class PhonePick(AboutPhone, tag="pick"):
    """Passes on a `Pick`."""

    id: str


class PhoneDo(AboutPhone, tag="do"):
    """Passes on a `Do`."""

    id: str


class PhoneAnswer(AboutPhone, tag="answer"):
    """Passes on an `Answer`, with when it arrived, and whether its text is too rude to show."""

    id: str
    phone_ms: float
    heard_us: int
    text: str = ""
    rude: bool = False


class PhoneNumber(AboutPhone, tag="number"):
    """Passes on a `Number`."""

    value: int


class PhoneTyped(AboutPhone, tag="typed"):
    """Passes on a `Typed`, with whether it is too rude to show."""

    text: str
    done: bool
    rude: bool = False


class PhoneReading(AboutPhone, tag="reading"):
    """Passes on a `Reading`."""

    open: bool


class PhonePause(AboutPhone, tag="pause"):
    """Passes on a `Pause`."""


class PhoneLeave(AboutPhone, tag="leave"):
    """Passes on a `Leave`."""


class PhoneClaim(AboutPhone, tag="claim"):
    """Passes on a `Claim`."""


class PhoneBuzzer(AboutPhone, tag="buzzer"):
    """Passes on a `Buzzer`."""

    name: str


class PhoneSpeaking(AboutPhone, tag="speaking"):
    """Passes on a `Speaking`."""

    take: int
    finished: bool


PhoneRequest = (
    PhonePick | PhoneDo | PhoneNumber | PhoneTyped | PhoneReading | PhonePause | PhoneLeave
)
PhoneNews = PhoneClaim | Join | Online | Offline | PhonePong | PhoneKey | PhoneAnswer | PhoneRequest
KioskNews = PadJoin | TvsOpen
SoundNews = SoundMoved | TvSpeaking | PhoneBuzzer | PhoneSpeaking
ToBox = (
    Ready
    | Log
    | Watchers
    | Followers
    | Control
    | HostSent
    | KioskSent
    | Restart
    | PinSent
    | PhoneNews
    | KioskNews
    | SoundNews
)
