"""Defines the orders that the table gives a `Player`, and the news that comes back."""

from msgspec import Struct, json


class Message(Struct, frozen=True, tag=True):
    """Travels between the table and the speaker's process as one line of JSON."""


class Play(Message, frozen=True):
    """Starts an effect: the recording of that name, or else the notes."""

    name: str
    notes: tuple[tuple[int, int], ...]
    alone: bool = False  # all else stops for it
    tickets: tuple[int, ...] = ()  # of the cues that it gives


class Say(Message, frozen=True):
    """Cuts short what is being said, and says this instead."""

    sentences: tuple[str, ...] = ()
    lang: str = ""
    after_ms: int = 0
    take: int | None = None  # with one, its beginning and its end are reported
    expect: tuple[str, ...] = ()


class SetMusic(Message, frozen=True):
    """Fades the music out, and the one that is named in."""

    name: str | None


class SetGains(Message, frozen=True):
    """Sets how loud each kind of sound is, from 0 to 1."""

    music: float
    effects: float
    voice: float


class Sounded(Message, frozen=True):
    """Says when a cue's first sample leaves the device, which may be a moment from now."""

    at_us: int
    tickets: tuple[int, ...]


class Spoke(Message, frozen=True):
    """Says when a timed speech begins, or ends."""

    at_us: int
    take: int
    finished: bool


class Opened(Message, frozen=True):
    """Says that the sound device is playing."""

    device: str


class Failed(Message, frozen=True):
    """Says why there is no sound, and which devices there are."""

    problem: str
    devices: tuple[str, ...] = ()


class Logged(Message, frozen=True):
    """Carries a warning to the box's log."""

    text: str


Order = Play | Say | SetMusic | SetGains
News = Sounded | Spoke | Opened | Failed | Logged


def as_line(message: Message) -> bytes:
    return json.encode(message) + b"\n"
