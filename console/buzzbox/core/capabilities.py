"""Describes what a box has, with nothing about how it is wired."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from buzzbox.core.edges import Switch
from buzzbox_engines.contract import Cue
from buzzbox_engines.events import HOST, MOST_SEATS, TABLE, Key, Seat
from buzzbox_engines.words import Message, say

KINDS = {
    "lamp": say("lamp"),
    "screen": say("screen"),
    "piezo": say("piezo"),
    "speaker": say("speaker"),
}
COLOURED_BUTTONS = 4  # on a Buzz! pad


class Output(NamedTuple):
    """Describes a lamp, a screen, the piezo or the speaker, and whose it is."""

    kind: Literal["lamp", "screen", "piezo", "speaker"]
    viewer: Seat

    @property
    def name(self) -> Message:
        if self.viewer == TABLE:
            return say("Table {kind}", kind=KINDS[self.kind])
        return say("Seat {seat} {kind}", seat=self.viewer, kind=KINDS[self.kind])


CUE_LAMP = Output("lamp", TABLE)
TABLE_SCREEN = Output("screen", TABLE)
PIEZO = Output("piezo", TABLE)
SPEAKER = Output("speaker", TABLE)
SOUNDERS = (PIEZO, SPEAKER)  # the piezo's time is known better


class Hotspot(NamedTuple):
    """Names the Wi-Fi network that the box itself makes."""

    name: str
    password: str


class Invitation(NamedTuple):
    """Holds where the pages are, and the secrets that let guests and the host in."""

    address: str
    code: str
    pin: str
    key: str = ""  # signs the cookies of unlocked browsers
    addresses: tuple[str, ...] = ()  # all that the host may choose from
    token: str = ""  # for the host's commands over HTTP
    hotspot: Hotspot | None = None  # which guests must join to reach `address`

    @property
    def join_url(self) -> str:
        return f"http://{self.address}/seat"


@dataclass(frozen=True)
class Capabilities:
    """Describes the keys, outputs and pages that a box has now."""

    keys: Mapping[Seat, int]
    host_key: bool
    outputs: frozenset[Output]
    pause_key: bool = False
    missing: tuple[Message, ...] = ()  # parts that a kiosk is doing without
    has_pages: bool = False  # which is known before they are being served
    invitation: Invitation | None = None  # to them
    guests: frozenset[Seat] = frozenset()  # the seats that are phones
    away: frozenset[Seat] = frozenset()  # those of them that have gone quiet
    hosted: bool = False  # a host's page is open
    one_terminal: bool = False  # whatever panels it has, people see one screen at a time
    pads: frozenset[Seat] = frozenset()  # the seats that have coloured buttons to answer with
    touch: tuple[Seat, ...] = ()  # the guests that are pads on a kiosk's touch screen, in its order
    tv_is_open: bool = False  # only a kiosk is told this and the next
    tv_has_the_sound: bool = False
    short_table: bool = False  # the table's panel has only 32 rows

    @property
    def viewers(self) -> tuple[Seat, ...]:
        return (TABLE, HOST, *self.keys)

    @property
    def has_a_crowd(self) -> bool:
        """Whether there are too many phones for each to be told about all the others."""
        return len(self.guests) > MOST_SEATS

    @property
    def plays_recordings(self) -> bool:
        """Whether the room may hear more than a piezo's notes."""
        return self.has_pages or SPEAKER in self.outputs

    @property
    def has_seat_screens(self) -> bool:
        return any(Output("screen", seat) in self.outputs for seat in self.keys)

    @property
    def seat_switches(self) -> list[Switch]:
        wired = ((seat, count) for seat, count in self.keys.items() if seat not in self.guests)
        return [Switch(seat, key) for seat, count in wired for key in [*Key][:count]]

    def with_phones(self, seats: Collection[Seat]) -> "Capabilities":
        return replace(
            self,
            keys={**self.keys, **dict.fromkeys(sorted(seats), len(Key))},
            outputs=self.outputs | {Output("screen", seat) for seat in seats},
            guests=frozenset(seats),
        )

    def fewest_keys(self, people: tuple[Seat, ...]) -> int:
        return min(self.keys[seat] for seat in people or self.keys)

    def carriers(self, cue: Cue, *, by_sound: bool = False) -> list[Output]:
        """What could give a cue, best first. Seats' panels never start a race: they take turns."""
        if cue.seat is not None:
            best = [Output("screen", cue.seat), TABLE_SCREEN]
        elif cue.must_be_read:
            best = [TABLE_SCREEN]
        else:
            lights = (CUE_LAMP, TABLE_SCREEN)
            best = [*SOUNDERS, *lights] if by_sound else [*lights, *SOUNDERS]
        return [output for output in best if output in self.outputs]
